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
from tracker.rules.modifier import Modifier
from tracker.rules.resolution import Ticked
from tracker.rules.vocabulary import (
    Effect,
)


def pay(draft: Draft, plan: Plan, target: int, *, in_turn: bool) -> None:
    user, ability = draft[plan.user.id], plan.ability
    costs = plans.full_costs(draft, ability, riposte=plan.riposte)
    if plan.ticked:
        costs += (
            *plans.costs_of(
                each for each in plans.ticked_by(user, ability, plan) if not each.option.after_roll
            ),
        )
    user = points.pay(draft.game, user, costs)
    if in_turn:
        takes_time = isinstance(ability, Attack) or ability.recovery_time is not None
        user = replace(
            draft.order.having_taken(user, ability.recovery_time),
            last_attack=user.last_attack if ability.targets == "self" else ability.name,
            last_target=user.last_target if ability.is_friendly else target,
            attacked=user.attacked or (takes_time and user.id == draft.active and not draft.power),
        )
    draft.put(user)
    if in_turn and user.group and user.id == draft.active:
        groups.share_recovery(draft, user)
    start_wait(draft, user, ability)


def start_wait(draft: Draft, user: Combatant, ability: Ability) -> None:
    if ability.wait and not user.dead:
        none_left = Modifier(on="stat", name=ability.name, limit=0)
        wait = Effect(
            name=plans.not_ready(ability),
            secret=True,
            lasts="rounds",
            rounds=ability.wait,
            modifiers=(none_left,),
        )
        effects.inflict(draft, user.id, wait)


def pay_after_roll(draft: Draft, payer: Combatant, ticked: Sequence[Ticked]) -> None:
    if late := [each for each in ticked if each.option.after_roll]:
        draft.put(points.pay(draft.game, draft[payer.id], plans.costs_of(late)))
