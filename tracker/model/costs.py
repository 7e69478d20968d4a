"""Paying for an ability: its points, its time, and the wait before it is used again."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.model import effects, groups, plans, prices, timers
from tracker.model.draft import Draft
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack, Bout, Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Active
from tracker.rules.resolution import Ticked
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Effect


def pay(draft: Draft, plan: Plan, target: int | None, *, in_turn: bool) -> None:
    game, user, ability = draft.game, draft[plan.user.id], plan.ability
    ticked = plans.ticked_by(game, user, ability, plan) if plan.ticked else ()
    costs = prices.of_ability(draft, user, ability, plan.riposte, ticked)
    if ticked or "cost" in draft.in_play:
        _note_changes(draft, user, costs, prices.changes(game, user, ability, ticked))
        costs += _before_roll(ticked)
        in_turn = in_turn and not any(each.option.out_of_turn for each in ticked)
    if costs:
        if isinstance(ability, Attack) and (later := ability.paid_after_roll):
            costs = tuple(each for each in costs if not prices.is_in(game, user, each, later))
        user = points.pay(game, user, costs)
    its_turn = in_turn and groups.is_acting(draft, user)
    user = draft.put(_having_acted(draft, plan, user, target, its_turn=its_turn) if in_turn else user)
    if in_turn and user.group and (its_turn or user.id == draft.active):
        groups.share_action(draft, user)
    if ability.wait:
        _start_wait(draft, user, ability)


def _note_changes(draft: Draft, user: Combatant, costs: Sequence[Cost], changes: Sequence[Active]) -> None:
    for each in changes:
        if any(prices.is_in(draft.game, user, cost, each.modifier.name) for cost in costs):
            draft.referee.note("Its cost in {} has {}.", each.modifier.name, each)
            if each.effect.uses:
                draft.referee.used += ((user.id, each.effect.name),)


def _having_acted(
    draft: Draft, plan: Plan, user: Combatant, target: int | None, *, its_turn: bool
) -> Combatant:
    """With the time that it has taken, and what it will offer next time."""
    ability, last_attack = plan.ability, user.last_attack
    casting, recovery = ability.casting_segments, ability.recovery_time
    if casting and not (its_turn and plans.begins_casting(draft, plan)):
        casting = 0
    if ability.name != last_attack and ability.targets != "self":
        is_common = any(each is ability for each in draft.game.common(user.stats).abilities)
        last_attack = last_attack if is_common else ability.name
    takes_time = isinstance(ability, Attack) or recovery is not None or casting > 0
    return replace(
        draft.order.having_taken(user, recovery, casting),
        last_attack=last_attack,
        last_target=user.last_target if ability.is_friendly else target,
        attacked=user.attacked or (takes_time and its_turn),
    )


def pay_within(draft: Draft, plan: Plan, user: Combatant, ability: Ability) -> None:
    """For an ability that the plan's own one uses, and for the options that only this one takes."""
    paid = plans.ticked_by(draft.game, user, plan.ability, plan)
    options = [each for each in plans.ticked_by(draft.game, user, ability, plan) if each not in paid]
    user = draft.put(points.pay(draft.game, user, prices.own_costs(ability) + _before_roll(options)))
    _start_wait(draft, user, ability)


def _before_roll(ticked: Sequence[Ticked]) -> tuple[Cost, ...]:
    return tuple(prices.of_options(each for each in ticked if not each.option.after_roll))


def _start_wait(draft: Draft, user: Combatant, ability: Ability) -> None:
    """It has no line of its own, which would come before the ability's and be taken for its result."""
    if ability.wait and not user.dead:
        wait = Effect(name=points.not_ready(ability.name), secret=True, lasts="rounds", rounds=ability.wait)
        effects.put_on(draft, user.id, replace(wait, timer=timers.timer_for(draft, wait, user.id)))


def pay_after_roll(draft: Draft, payer: Combatant, ticked: Sequence[Ticked]) -> None:
    if late := [each for each in ticked if each.option.after_roll]:
        draft.put(points.pay(draft.game, draft[payer.id], prices.of_options(late)))


def pay_by_roll(draft: Draft, plan: Plan, attack: Attack, verdict: Verdict) -> None:
    """The points of which the roll decides how many are spent."""
    game, user, name = draft.game, draft[plan.user.id], attack.paid_after_roll
    ticked = plans.ticked_by(game, user, attack, plan)
    costs = prices.of_ability(draft, user, attack, plan.riposte, ticked) + _before_roll(ticked)
    owed = sum(each.amount for each in costs if prices.is_in(game, user, each, name))
    if owed and (pool := points.find(game, user, name)):
        charged = attack.charge(verdict, owed)
        draft.put(points.pay(game, user, [Cost(name, charged)]))
        if charged != owed:
            draft.referee.announce("|{}'s {} costs {} {}, not {}", user, attack, charged, pool.short, owed)


def pay_for_defense(draft: Draft, bout: Bout, verdict: Verdict, ticked: Sequence[Ticked]) -> None:
    game, price = draft.game, [Cost(bout.attack.reaction_points, verdict.reaction_cost)]
    if ticked:
        price += prices.of_options(ticked)
    draft.put(points.pay(game, draft[bout.defender.combatant.id], price))
    for who, cost in verdict.owed:
        draft.put(points.pay(game, draft[who], [cost]))
