"""Hitpoints as they would have gone, had the corrected lines been right at the time.

This is arithmetic alone. What the log does not explain, such as an edit by hand, stays the jump that it was.
"""

from collections import Counter
from typing import NamedTuple

from tracker.model.corrections import lines
from tracker.model.log import Log
from tracker.model.log_events import Adjusted, Change, Damaged, Healed, TemporaryGained
from tracker.model.recorder import hp_at
from tracker.rules.combatant import Combatant
from tracker.rules.locations import find_location


class Step(NamedTuple):
    """One line's damage or healing."""

    location: str
    was: int
    now: int
    felt: int
    """The damage that got past temporary hitpoints."""


class Trace(NamedTuple):
    steps: dict[int, Step]
    owed: Counter[str]
    """By location: the true hitpoints, less those that the log leaves."""
    temp_owed: int


class _Line(NamedTuple):
    line: int
    logged: Change | None
    true: Change | None


def maximum_at(combatant: Combatant, location: str) -> int:
    place = find_location(combatant.locations, location)
    return place.max_hp if place else combatant.max_hp


def _change_to(who: int, fact: lines.Fact | None) -> Change | None:
    return fact.event if fact and fact.target == who and isinstance(fact.event, Change) else None


def _lines_of(log: Log, who: int, start: int) -> list[_Line]:
    found = []
    for line, entry in enumerate(log.since(start), start):
        if entry.corrects is None and (who in entry.who or line in log.corrected):
            logged = _change_to(who, lines.as_logged(entry))
            true = _change_to(who, lines.standing(log, line)) if line in log.corrected else logged
            if logged or true:
                found.append(_Line(line, logged, true))
    return found


def _logged_before(combatant: Combatant, history: list[_Line]) -> list[tuple[int, int]]:
    """For each line: hitpoints where it truly fell, and temporary ones. The next line to say is trusted."""
    hp: dict[str, int] = {}
    temp, found = combatant.temp_hp, []
    for _, logged, true in reversed(history):
        if logged and not isinstance(logged, TemporaryGained):
            hp[logged.location] = logged.was
        if logged and (logged.temp_was or not isinstance(logged, Healed)):
            temp = logged.temp_was
        location = true.location if true else ""
        found.append((hp.get(location, hp_at(combatant, location)), temp))
    return found[::-1]


def trace(log: Log, combatant: Combatant, start: int) -> Trace:
    """`start` must not be after any corrected line that is still in force."""
    history = _lines_of(log, combatant.id, start)
    steps: dict[int, Step] = {}
    owed: Counter[str] = Counter()
    temp_owed = 0
    for (line, logged, true), (hp, temp) in zip(history, _logged_before(combatant, history), strict=True):
        if true and not isinstance(true, Adjusted):
            place, temp_now = true.location, max(0, temp + temp_owed)
            most = max(hp, maximum_at(combatant, place))
            was = min(hp + owed[place], most)
            was = was if place else max(0, was)
            if isinstance(true, TemporaryGained):
                temp_owed = max(temp_now, true.amount) - temp
            else:
                soaked = min(temp_now, true.amount) if isinstance(true, Damaged) else 0
                felt = true.amount - soaked if isinstance(true, Damaged) else 0
                now = was - felt if isinstance(true, Damaged) else min(most, was + true.amount)
                if true is logged and (was, temp_now) == (hp, temp):
                    now = true.now  # Its maximum may have been another then.
                steps[line] = Step(place, was, now if place else max(0, now), felt)
                owed[place], temp_owed = steps[line].now - hp, temp_now - soaked - temp
        if logged:
            owed[logged.location] -= logged.now - logged.was
            temp_owed -= logged.temp_now - logged.temp_was
    return Trace(steps, owed, temp_owed)
