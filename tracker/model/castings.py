"""What becomes of a casting as the turns pass."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tracker.model import effects, plans
from tracker.model.draft import Draft
from tracker.model.encounter import Waiting
from tracker.rules.combatant import Combatant

_due: Any = attrgetter("due")


def due_before(draft: Draft, combatant: Combatant) -> Waiting | None:
    """Only on a timeline has a casting a moment of its own."""
    if draft.order.timeline:
        return next((each for each in draft.castings if _due(each) <= _due(combatant)), None)
    for each in draft.castings:
        if _is_stopped(draft, draft[each.who]):
            _lose(draft, each)
    return None


def _is_stopped(draft: Draft, caster: Combatant) -> bool:
    return draft.game.is_down(caster) or bool(effects.cannot_act(draft.game, caster))


def _lose(draft: Draft, casting: Waiting) -> None:
    caster = draft[casting.who]
    why = "has fallen" if draft.game.is_down(caster) else "cannot act"
    draft.referee.announce(
        "{} {}, and its {} is lost|: {}", caster, why, draft.order.casting_name, casting.ability
    )
    draft.stop_waiting(casting)


def takes_action(draft: Draft, who: int) -> bool:
    """Off a timeline a casting takes up its caster's actions. True if the one just begun has no other use."""
    casting = (
        None if draft.order.timeline else next((each for each in draft.castings if each.who == who), None)
    )
    if casting is None:
        return False
    if _due(casting) <= draft.now or draft.game.is_down(draft[who]):
        # The one that is due must be the first of the castings, whatever others are overdue.
        first = replace(casting, due=draft.castings[0].due)
        draft.waiting = (first, *(each for each in draft.waiting if each is not casting))
        comes_up(draft, first)
        return False
    draft.put(replace(draft[who], attacked=True))
    draft.referee.announce("{} goes on casting|: {}", draft[who], casting.ability)
    return not (draft.rest.reminders or plans.due_now(draft))


def comes_up(draft: Draft, casting: Waiting) -> bool:
    """False if it is lost."""
    caster = draft[casting.who]
    if _is_stopped(draft, caster):
        _lose(draft, casting)
        return False
    draft.active, draft.power = caster.id, "due"
    draft.referee.annotate(kind="turn")
    draft.referee.announce("{}'s {} is ready|: {}", caster, draft.order.casting_name, casting.ability)
    return True
