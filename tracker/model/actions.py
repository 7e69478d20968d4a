"""The one way in which an encounter changes."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from msgspec.structs import replace

from tracker.model import groups, interpreter, turns
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import LoggingReferee
from tracker.model.plans import Plan
from tracker.model.recorder import Recorder
from tracker.model.validation import validate_change
from tracker.rules.resolution import Strike

Action = Callable[[Draft], object]


def for_each(ids: Iterable[int], change: Callable[..., object], **arguments: Any) -> Action:
    """One action that makes the same change to several combatants."""
    return partial(_change_each, tuple(ids), partial(change, **arguments))


def _change_each(ids: tuple[int, ...], change: Callable[[Draft, int], object], draft: Draft) -> None:
    for who in ids:
        change(draft, who)


def use_ability(draft: Draft, plan: Plan) -> list[Strike]:
    """A member of a mob is the active one for as long as it acts, so that what it starts is timed by it."""
    who, active = plan.user.id, draft.active
    in_turn = who in draft.combatants and groups.is_acting(draft, draft[who])
    if in_turn:
        draft.active = who
    strikes = interpreter.use(draft, plan)
    if in_turn:
        draft.active = active
    if plan.ability.ends_turn and (in_turn or who == draft.active) and not draft.power:
        interpreter.settle(draft)
        turns.end_own_turn(draft, who)
    return strikes


def perform(encounter: Encounter, action: Action, referee: LoggingReferee) -> Encounter:
    """The encounter after `action`, with what it logged. It may raise Refusal or Unanswered."""
    referee.annotate(round=encounter.round)
    draft = Draft(encounter, referee, Recorder(referee.entries, len(encounter.log)))
    action(draft)
    interpreter.settle(draft)
    if draft.running and draft.active is None:
        # The active one was removed, or a stalled fight has someone on their feet again.
        turns.advance(draft)
    turns.bring_in_mob(draft)
    turns.roll_ahead_of_hidden(draft)
    after = replace(draft.snapshot(), log=encounter.log.extended(referee.entries))
    validate_change(encounter, after)
    return after
