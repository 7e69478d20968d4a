"""Reasons to think again about a plan. None of them forbids it."""

from tracker.model import effects, groups, plans, prices
from tracker.model.encounter import Encounter, Waiting
from tracker.model.plans import Plan
from tracker.rules import points
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.referee import Offer
from tracker.rules.resource import Cost


def against(encounter: Encounter, plan: Plan) -> list[str]:
    game, ability, waiting = encounter.game, plan.ability, plans.resolved_by(encounter, plan)
    found = [] if not plan.user.id or (waiting and waiting.due) else _for_user(encounter, plan, waiting)
    targets = {each.id: each for each in encounter.combatants}
    for target in filter(None, map(targets.get, plan.targets)):
        if game.is_down(target) and not ability.is_friendly and target.id != plan.user.id:
            found.append(f"{target} is already down.")
        if ability.targets == "enemy" and target.id == plan.user.id and not waiting:
            found.append(f"{target} is its own target.")
        ticked = plans.ticked_by(game, target, ability, plan, "defense")
        ticked += plans.ticked_by(game, target, ability, plan, "save")
        lacking = points.shortfalls(game, target, prices.of_options(ticked))
        found += [f"{target} does not have enough {what}." for what in lacking]
        if ability.targets == "enemy" and (bound := plans.bound_to_attack(encounter, plan.user)):
            found += [f"{plan.user} must attack {bound}."] * (bound.id != target.id)
        if plan.user.id:
            found += game.cautions(
                effective(game, plan.user, target, ability), ability, effective(game, target)
            )
    return list(dict.fromkeys(found))


def against_defense(encounter: Encounter, plan: Plan, defender: Combatant, chosen: Offer) -> list[str]:
    game, attack = encounter.game, plan.ability
    name = (attack if isinstance(attack, Attack) else game.attack_types[0]).reaction_points
    lacking = points.shortfalls(game, defender, [Cost(name, chosen.cost)])
    return [f"{defender} does not have enough {what}." for what in lacking] + [chosen.caution] * bool(
        chosen.caution
    )


def _for_user(encounter: Encounter, plan: Plan, waiting: Waiting | None) -> list[str]:
    game, user, ability, found = encounter.game, plan.user, plan.ability, []
    ticked = plans.ticked_by(game, user, ability, plan)
    costs = (*ability.costs, *prices.of_options(ticked))
    reactions = game.attack_types[0].reaction_points
    in_turn = not (
        plan.riposte
        or waiting
        or any(each.option.out_of_turn for each in ticked)
        or any(prices.is_in(game, user, cost, reactions) for cost in costs)
    )
    if game.is_down(user):
        found.append(f"{user} is down.")
    elif in_turn and (cause := effects.cannot_act(game, user)):
        found.append(f"{user} cannot act ({cause}).")
    elif ability.between_turns and groups.is_acting(encounter, user):
        found.append(f"{ability} is for the end of another's turn.")
    elif ability.between_turns and (active := encounter.find(encounter.active)) and active.schedule:
        found.append(f"{ability} is for the end of a creature's turn, and {active} is an event.")
    elif in_turn and prices.interrupts(encounter, plan):
        found.append(f"It is not {user}'s turn.")
    elif in_turn and user.attacked and isinstance(ability, Attack) and not encounter.order.action_points:
        found.append(f"{user} has already attacked.")
    if not user.abilities and ability == game.attack_types[0]():
        found.append(f"{user} has no attacks of its own, so this is a blank one to adjust.")
    for what in prices.shortfalls(encounter, user, ability, prices.of_plan(encounter, plan)):
        waits = ability.wait and what == f"uses of {ability}" and user.has(points.not_ready(ability.name))
        found.append(
            f"{user} must still wait for {ability}." if waits else f"{user} does not have enough {what}."
        )
    unknown = [cost.points for cost in costs if not points.find(game, user, cost.points)]
    return found + [f"{user} has no points called {name}." for name in unknown]
