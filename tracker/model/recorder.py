"""Files an action's events with its lines in the log, and notes which line followed from which."""

from collections.abc import Callable
from typing import Any

from msgspec import json
from msgspec.structs import asdict, replace

from tracker.model.log import Entry
from tracker.model.log_events import Aftermath, Change, Damaged, Link, LogEvent
from tracker.rules.combatant import Combatant
from tracker.rules.locations import find_location
from tracker.rules.vocabulary import Event

_OF_ITS_FALL: tuple[Event, ...] = ("drops", "ends")
_OF_ANOTHERS_FALL: tuple[Event, ...] = ("ally_drops", "kills")
_OF_THE_TARGET: tuple[Event, ...] = ("is_hit", "is_critically_hit", "is_damaged", "is_healed")


class Recorder:
    """The odds and the forecast keep no log, so their drafts have no recorder."""

    def __init__(self, entries: list[Entry], first_line: int) -> None:
        """`entries` is the list that the referee adds to."""
        self.entries, self._first = entries, first_line
        self.falls: dict[int, int] = {}
        """The line at which each combatant has fallen in this action."""
        self._spare: dict[int, tuple[int, LogEvent]] = {}

    @property
    def next_line(self) -> int:
        return self._first + len(self.entries)

    def amend(self, line: int, **fields: Any) -> None:
        self.entries[line - self._first] = replace(self.entries[line - self._first], **fields)

    def record(self, who: int, event: LogEvent | Change) -> None:
        """Of the line that has just been announced."""
        self.amend(self.next_line - 1, target=who, event=event)

    def record_change(
        self, kind: type[Change], amount: int, location: str, before: Combatant, after: Combatant
    ) -> int:
        """Returns its line."""
        self.record(before.id, change_between(kind, amount, location, before, after))
        return self.next_line - 1

    def record_if_it_follows(self, who: int, event: LogEvent) -> None:
        """For an event that is only ever taken back along with its cause."""
        self._spare[self.next_line - 1] = (who, event)

    def record_aftermath(self, line: int, before: Combatant, after: Combatant) -> None:
        """`before` and `after` the game's rules had their say."""
        if before is after:
            return
        was, now = as_stored(before.state), as_stored(after.state)
        changed = [name for name in was if was[name] != now[name]]
        aftermath = Aftermath(
            after.dead and not before.dead,
            tuple(old for old in before.effects if not any(map(old.is_like, after.effects))),
            {name: was[name] for name in changed},
            {name: now[name] for name in changed},
        )
        if aftermath != Aftermath():
            self.amend(line, aftermath=aftermath)

    def link(self, start: int, cause: int | None, link: Link) -> None:
        """The lines from `start` on follow from `cause`, unless they have a nearer one."""
        for line in self._lines(start, lambda entry: entry.follows is None) if cause is not None else ():
            self.amend(line, follows=cause, link=link)
            if line in self._spare:
                who, event = self._spare.pop(line)
                self.amend(line, target=who, event=event)

    def _lines(self, start: int, fits: Callable[[Entry], bool]) -> list[int]:
        return [line for line, entry in enumerate(self.entries[start - self._first :], start) if fits(entry)]

    def link_attack(self, start: int) -> None:
        """Once the attack that was logged from `start` on is over, with all its riders and triggers."""
        if blows := self._lines(start, lambda entry: isinstance(entry.event, Damaged)):
            self.link(blows[0] + 1, blows[0], "hit")

    def link_trigger(self, start: int, on: Event, effect: str, bearer: int, other: int | None) -> None:
        """The lines from `start` on are a trigger's work."""
        for line in self._lines(start, lambda entry: entry.follows is None):
            if isinstance(event := self.entries[line - self._first].event, Change) and not event.effect:
                self.amend(line, event=replace(event, effect=effect))
        if on in _OF_THE_TARGET:
            self.link(start, self._last_change(bearer, start), "reaction")
        elif on in (*_OF_ITS_FALL, *_OF_ANOTHERS_FALL):
            self.link_to_fall(start, bearer if on in _OF_ITS_FALL else other or 0)

    def link_to_fall(self, start: int, who: int) -> None:
        if (fall := self.falls.get(who, start)) < start:
            self.link(start, fall, "fall")

    def _last_change(self, who: int, before: int) -> int | None:
        for line in reversed(range(self._first, before)):
            entry = self.entries[line - self._first]
            if entry.target == who and isinstance(entry.event, Change):
                return line
        return None


def change_between(
    kind: type[Change], amount: int, location: str, before: Combatant, after: Combatant
) -> Change:
    was, now = hp_at(before, location), hp_at(after, location)
    return kind(
        amount=amount, location=location, was=was, now=now, temp_was=before.temp_hp, temp_now=after.temp_hp
    )


def hp_at(combatant: Combatant, location: str) -> int:
    place = find_location(combatant.locations, location)
    return place.hp if place else combatant.hp


def as_stored(state: Any) -> dict[str, Any]:
    """With lists for tuples, so that it is the same once it has been saved and opened."""
    return {name: json.decode(json.encode(value)) for name, value in asdict(state).items()}
