"""What an ability costs, and when it is used outside its user's turn."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from tracker.model import groups, plans
from tracker.model.plans import Plan, State
from tracker.rules import points
from tracker.rules.ability import Ability, Option, is_called
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Active, effective
from tracker.rules.game import Game
from tracker.rules.makeup import makeup
from tracker.rules.resolution import Ticked
from tracker.rules.resource import Cost


def own_costs(thing: Ability | Option) -> tuple[Cost, ...]:
    """All but the game's price, which is not paid again by an ability that another one uses."""
    return (*thing.costs, Cost(points.USES + thing.name)) if thing.limit else thing.costs


def of_options(ticked: Iterable[Ticked]) -> list[Cost]:
    return [Cost(cost.points, cost.amount * each.times) for each in ticked for cost in own_costs(each.option)]


def is_in(game: Game, payer: Combatant, cost: Cost, name: str) -> bool:
    """Whether it is in those points, by whichever of their names."""
    one, other = points.find(game, payer, cost.points), name and points.find(game, payer, name)
    return bool(one and other and one.key == other.key)


def changes(game: Game, user: Combatant, ability: Ability, ticked: Sequence[Ticked] = ()) -> list[Active]:
    """The modifiers that make it dearer or cheaper."""
    if not (ticked or "cost" in makeup(game, user).words):
        return []
    view = effective(game, user, None, ability, [each.as_effect for each in ticked])
    names = (*ability.names, *(each.option.name for each in ticked))
    return [each for each in view.on("cost") if is_called(each.modifier.using, names)]


def changed(game: Game, payer: Combatant, costs: Sequence[Cost], by: Iterable[Active]) -> tuple[Cost, ...]:
    """Each changes the first cost in its points, and to no less than 0."""
    result = list(costs)
    for each in by:
        for place, cost in enumerate(result):
            if is_in(game, payer, cost, each.modifier.name):
                result[place] = Cost(cost.points, max(0, cost.amount + each.amount))
                break
    return tuple(result)


def of_ability(
    state: State, user: Combatant, ability: Ability, riposte: bool = False, ticked: Sequence[Ticked] = ()
) -> tuple[Cost, ...]:
    """Without the costs of the options that are `ticked`."""
    made = makeup(state.game, user)
    if riposte or ticked or "cost" in made.words:
        return _worked_out(state, user, ability, riposte, ticked)
    # It is kept with its ability, so that no other can have that id.
    if (known := made.known.get(id(ability))) is None:
        known = made.known[id(ability)] = _worked_out(state, user, ability, False, ()), ability
    costs: tuple[Cost, ...] = known[0]
    return costs


def _worked_out(
    state: State, user: Combatant, ability: Ability, riposte: bool, ticked: Sequence[Ticked]
) -> tuple[Cost, ...]:
    game = state.game
    times = {each.option.name: each.times for each in ticked}
    usual = state.options.riposte_price if riposte else game.price(user, ability, times)
    costs = (*(() if user.schedule else usual), *own_costs(ability))  # An event has no such points.
    if ticked and any(each.option.out_of_turn for each in ticked):
        costs = tuple(each for each in costs if not is_in(game, user, each, state.order.action_points))
    return changed(game, user, costs, by) if (by := changes(game, user, ability, ticked)) else costs


def of_plan(state: State, plan: Plan) -> tuple[Cost, ...]:
    ticked = plans.ticked_by(state.game, plan.user, plan.ability, plan)
    return (*of_ability(state, plan.user, plan.ability, plan.riposte, ticked), *of_options(ticked))


def shortfalls(
    state: State, user: Combatant, ability: Ability, costs: Iterable[Cost] | None = None
) -> list[str]:
    """What the user lacks for an ability, at its usual costs unless others are given."""
    ready = [Cost(points.USES + ability.name)] if ability.wait and not ability.limit else []
    return points.shortfalls(
        state.game, user, (*(of_ability(state, user, ability) if costs is None else costs), *ready)
    )


def interrupts(state: State, plan: Plan) -> bool:
    """Whether it is declared in another's turn, with nothing of its own to allow that."""
    user, game = plan.user, state.game
    if not (state.now[0] and user.id) or groups.is_acting(state, user):
        return False
    return not (plan.riposte or _is_a_reaction(game, user, plan.ability) or plans.resolved_by(state, plan))


def _is_a_reaction(game: Game, user: Combatant, ability: Ability) -> bool:
    return any(is_in(game, user, cost, game.attack_types[0].reaction_points) for cost in ability.costs)


def is_for_others_turns(game: Game, user: Combatant, ability: Ability) -> bool:
    return ability.between_turns or _is_a_reaction(game, user, ability)


def with_usual_timing(state: State, plan: Plan) -> Plan:
    """One that interrupts takes the first option for that which it can pay for, unless the GM has chosen."""
    user, game = plan.user, state.game
    if user.delaying or not interrupts(state, plan):
        return plan
    ways = [each for each in plans.options_for(game, user, plan.ability) if each.out_of_turn]
    priced = [each for each in ways if own_costs(each)]
    if not priced or any((user.id, each.name) in plan.ticked for each in ways):
        return plan
    way = next((each for each in priced if not points.shortfalls(game, user, own_costs(each))), priced[-1])
    return replace(plan, ticked={**plan.ticked, (user.id, way.name): 1})
