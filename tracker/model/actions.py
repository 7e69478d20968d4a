"""The one way in which an encounter changes."""

from collections.abc import Callable

from msgspec.structs import replace

from tracker.model import turns
from tracker.model.encounter import Encounter
from tracker.model.fight import Fight
from tracker.model.narrator import Narrator

Action = Callable[[Fight], object]


def perform(encounter: Encounter, action: Action, narrator: Narrator) -> Encounter:
    """The encounter after `action`, with what it logged. It may raise Refusal or Unanswered."""
    narrator.file_as(round=encounter.round)
    fight = Fight(encounter, narrator)
    action(fight)
    if fight.running and fight.active is None:
        turns.advance(
            fight
        )  # The active one was removed, or a stalled fight has someone on their feet again.
    return replace(fight.snapshot(), log=encounter.log.extended(narrator.entries))
