"""Paying for an ability: its points, its time, and the wait before it is used again."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.model import effects, groups, plans
from tracker.model.draft import Draft
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.resolution import Ticked
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Effect


def pay(draft: Draft, plan: Plan, target: int | None, *, in_turn: bool) -> None:
    user, ability = draft[plan.user.id], plan.ability
    costs = plans.full_costs(draft, ability, riposte=plan.riposte)
    if plan.ticked:
        costs += _before_roll(plans.ticked_by(user, ability, plan))
    user = points.pay(draft.game, user, costs)
    if in_turn:
        its_turn = user.id == draft.active and not draft.power
        casting = ability.casting_segments if its_turn and plans.begins_casting(draft, plan) else 0
        takes_time = isinstance(ability, Attack) or ability.recovery_time is not None or casting > 0
        user = replace(
            draft.order.having_taken(user, ability.recovery_time, casting),
            last_attack=user.last_attack if ability.targets == "self" else ability.name,
            last_target=user.last_target if ability.is_friendly else target,
            attacked=user.attacked or (takes_time and its_turn),
        )
    draft.put(user)
    if in_turn and user.group and user.id == draft.active:
        groups.share_recovery(draft, user)
    _start_wait(draft, user, ability)


def pay_within(draft: Draft, plan: Plan, user: Combatant, ability: Ability) -> None:
    """For an ability that the plan's own one uses, and for the options that only this one takes."""
    paid = plans.ticked_by(user, plan.ability, plan)
    options = [each for each in plans.ticked_by(user, ability, plan) if each not in paid]
    user = draft.put(points.pay(draft.game, user, plans.own_costs(ability) + _before_roll(options)))
    _start_wait(draft, user, ability)


def _before_roll(ticked: Sequence[Ticked]) -> tuple[Cost, ...]:
    return tuple(plans.costs_of(each for each in ticked if not each.option.after_roll))


def _start_wait(draft: Draft, user: Combatant, ability: Ability) -> None:
    if ability.wait and not user.dead:
        wait = Effect(name=points.not_ready(ability.name), secret=True, lasts="rounds", rounds=ability.wait)
        effects.inflict(draft, user.id, wait)


def pay_after_roll(draft: Draft, payer: Combatant, ticked: Sequence[Ticked]) -> None:
    if late := [each for each in ticked if each.option.after_roll]:
        draft.put(points.pay(draft.game, draft[payer.id], plans.costs_of(late)))
