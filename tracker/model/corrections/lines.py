"""Which lines can be corrected, and what each of them stands for now."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from tracker.dice.notation import DiceError, parse_dice
from tracker.model.log import Entry, Log
from tracker.model.log_events import Damaged, EffectGained, Healed, LogEvent, TemporaryGained

Correctable = Damaged | Healed | TemporaryGained | EffectGained

_N = "-?[0-9]{1,9}"
_FIGURES = re.compile(rf"(?:hitpoints )?(?:([^→]+?) )?({_N}) → ({_N})(?:, temporary ({_N}) → ({_N}))?")
_TEMPORARY = re.compile(r" gains temporary hitpoints: ([0-9]{1,9})$")
_CONDITION = re.compile(r"\{[0-9]+\} gains (.{1,200}?)(?: ([0-9]{1,4}))?(?: for [0-9,]+ rounds?)?")
_PERSISTENT = re.compile(r"\{[0-9]+\} suffers Persistent (\S+) (.{1,200}?)(?: for [0-9,]+ rounds?)?")


class Fact(NamedTuple):
    """What happened, and to whom."""

    target: int
    event: LogEvent


def as_logged(entry: Entry) -> Fact | None:
    if entry.event:
        return Fact(entry.target, entry.event)
    if entry.kind != "event" or entry.corrects is not None or not entry.who:
        return None
    event = _hitpoints_in_words(entry) if entry.target else _gain_in_words(entry)
    return Fact(entry.target or entry.who[0], event) if event else None


def _hitpoints_in_words(entry: Entry) -> LogEvent | None:
    """Release 1.0 kept only the sentence, and so do rests and First Aid."""
    if not (found := _FIGURES.match(entry.text.rpartition(": ")[2])):
        return None
    was, now, temp_was, temp_now = (int(each or 0) for each in found.groups()[1:])
    if entry.healing != max(0, now - was):  # A rest, which healed several locations.
        return None
    heals = entry.healing or (not entry.damage and " heal" in entry.text)
    return (Healed if heals else Damaged)(
        amount=entry.healing or entry.damage,
        location=found[1] or "",
        was=was,
        now=now,
        temp_was=temp_was,
        temp_now=temp_now,
    )


def _gain_in_words(entry: Entry) -> LogEvent | None:
    if found := _TEMPORARY.search(entry.text):
        return TemporaryGained(amount=int(found[1]), temp_now=int(found[1]))
    if found := _PERSISTENT.fullmatch(entry.public):
        with suppress(DiceError):
            return EffectGained(name=found[2].replace("{{", "{"), persistent=parse_dice(found[1]))
    if found := _CONDITION.fullmatch(entry.public):
        return EffectGained(name=found[1].replace("{{", "{"), value=int(found[2]) if found[2] else None)
    return None


def standing(log: Log, line: int) -> Fact | None:
    """As its latest correction has it. None if it has been struck out."""
    return as_logged(log[log.corrected.get(line, line)])


def original(log: Log, line: int) -> int | None:
    """The line that a correction of this one would correct, if there can be one."""
    corrects = log[line].corrects
    line = corrects if corrects is not None and 0 <= corrects < line else line
    fact = as_logged(log[line]) if log[line].corrects is None else None
    return line if fact and isinstance(fact.event, Correctable) else None


def neighbour(log: Log, line: int, step: int) -> int | None:
    """The nearest line before or after it that can be corrected, and has not been struck out."""
    others = range(line + step, len(log) if step > 0 else -1, step)
    return next((each for each in others if original(log, each) == each and standing(log, each)), None)


def followers(log: Log, line: int) -> Iterator[tuple[int, Entry]]:
    """Those that followed directly from it, and have not been struck out."""
    for later, entry in enumerate(log.since(line + 1), line + 1):
        if entry.follows == line and (standing(log, later) if later in log.corrected else True):
            yield later, entry


def in_force_from(log: Log, line: int) -> int:
    """`line`, or the line after the last reset since, which undid all that came before."""
    for later in reversed(range(line, len(log))):
        if log[later].kind == "round" and not log[later].round:
            return later + 1
    return line


def latest(log: Log) -> int | None:
    """The last that can be corrected. What a fall did to the fallen gives way to the blow."""
    line = neighbour(log, len(log), -1)
    if line is not None and (entry := log[line]).link == "fall" and entry.follows is not None:
        blow = original(log, entry.follows)
        if blow is not None and log[blow].target == entry.target:
            return blow
    return line
