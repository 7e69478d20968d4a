"""The one way in which an encounter changes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.model import turns
from tracker.model.encounter import Encounter
from tracker.model.fight import Fight
from tracker.model.narrator import Narrator
from tracker.model.validation import validate_change

Action = Callable[[Fight], object]


def for_each(ids: Iterable[int], change: Callable[..., object], **arguments: Any) -> Action:
    """One action that makes the same change to several combatants."""
    return partial(_change_each, tuple(ids), partial(change, **arguments))


def _change_each(ids: tuple[int, ...], change: Callable[[Fight, int], object], fight: Fight) -> None:
    for who in ids:
        change(fight, who)


def perform(encounter: Encounter, action: Action, narrator: Narrator) -> Encounter:
    """The encounter after `action`, with what it logged. It may raise Refusal or Unanswered."""
    narrator.file_as(round=encounter.round)
    fight = Fight(encounter, narrator)
    action(fight)
    if fight.running and fight.active is None:
        # The active one was removed, or a stalled fight has someone on their feet again.
        turns.advance(fight)
    turns.roll_ahead_of_hidden(fight)
    after = replace(fight.snapshot(), log=encounter.log.extended(narrator.entries))
    validate_change(encounter, after)
    return after
