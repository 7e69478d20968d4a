"""The one way in which an encounter changes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.model import interpreter, turns
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.plans import Plan
from tracker.model.recorder import Recorder
from tracker.model.validation import validate_change

Action = Callable[[Draft], object]


def for_each(ids: Iterable[int], change: Callable[..., object], **arguments: Any) -> Action:
    """One action that makes the same change to several combatants."""
    return partial(_change_each, tuple(ids), partial(change, **arguments))


def _change_each(ids: tuple[int, ...], change: Callable[[Draft, int], object], draft: Draft) -> None:
    for who in ids:
        change(draft, who)


def use_ability(draft: Draft, plan: Plan) -> None:
    interpreter.use(draft, plan)
    if plan.ability.ends_turn and draft.active == plan.user.id and not draft.power:
        interpreter.settle(draft)
        turns.next_turn(draft)


def perform(encounter: Encounter, action: Action, referee: LoggingReferee) -> Encounter:
    """The encounter after `action`, with what it logged. It may raise Refusal or Unanswered."""
    referee.annotate(round=encounter.round)
    draft = Draft(encounter, referee, Recorder(referee.entries, len(encounter.log)))
    action(draft)
    interpreter.settle(draft)
    if draft.running and draft.active is None:
        # The active one was removed, or a stalled fight has someone on their feet again.
        turns.advance(draft)
    turns.roll_ahead_of_hidden(draft)
    after = replace(draft.snapshot(), log=encounter.log.extended(referee.entries))
    validate_change(encounter, after)
    return after
