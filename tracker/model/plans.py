"""An ability as the GM declares it: who uses it on whom, with what ticked, and what speaks against that."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.draft import Draft
from tracker.model.encounter import Encounter, Waiting
from tracker.rules import points
from tracker.rules.ability import Ability, Option, is_called
from tracker.rules.attack import Attack, Bout
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Path
from tracker.rules.resolution import Overrule, Ticked, bout_between
from tracker.rules.resource import Cost
from tracker.words import same_word

State = Encounter | Draft


class Spot(NamedTuple):
    """One attack, save or amount within an ability. With no path, it is the ability's own attack."""

    target: int
    path: Path = ()


class Plan(Struct, frozen=True, gc=False):
    user: Combatant
    """With id 0 if it is a trap or hazard."""
    ability: Ability
    targets: tuple[int, ...]
    choices: Any
    riposte: bool = False
    at_once: bool = False
    """Skip any Casting Time."""
    overrules: Mapping[Spot, Overrule] = {}
    ticked: Mapping[tuple[int, str], int] = {}
    """How many times each option is taken, by the id of the user or a defender, and its name."""
    waiting: int | None = None
    """The id of what was waiting, if this resolves it."""


def usual_ability(user: Combatant) -> Ability | None:
    """Its last, or else its first."""
    return min(user.abilities, key=lambda each: each.name != user.last_attack, default=None)


def usual_attack(user: Combatant, *, riposte: bool = False) -> Attack | None:
    attacks = [each for each in user.abilities if isinstance(each, Attack) and not each.is_friendly]
    fitting = [each for each in attacks if each.ripostes or not riposte]
    return min(fitting, key=lambda each: each.name != user.last_attack, default=None)


def ability_named(user: Combatant, name: str) -> Ability | None:
    return next((each for each in user.abilities if same_word(each.name, name)), None)


def likely_target(state: State, user: Combatant, ability: Ability | None) -> Combatant | None:
    everyone = state.listed() if isinstance(state, Encounter) else state.combatants.values()
    if ability and ability.targets == "self":
        return user
    if ability and ability.is_friendly:
        friends = [each for each in everyone if each.side == user.side and not each.dead]
        return min(
            friends,
            key=lambda each: each.hp / each.max_hp if ability.heals else each.id == user.id,
            default=None,
        )
    return min(
        (each for each in everyone if each.id != user.id),
        key=lambda each: (
            each.side == user.side,
            state.game.is_down(each),
            each.id != user.last_target,
            each.side == "neutral",
            each.hidden,
            each.last_target != user.id,
        ),
        default=None,
    )


def due_now(state: State) -> list[Waiting]:
    """What waits for the GM, in the order in which it is offered."""
    return [each for each in state.waiting if not each.due] + state.castings[: state.power == "due"]


def plan_for_waiting(state: State, waiting: Waiting) -> Plan:
    user, present = state[waiting.who], {each.id for each in _everyone(state)}
    targets = tuple(who for who in waiting.targets if who in present)
    ticked = {(user.id, name): times for name, times in waiting.ticked.items()}
    choices = state.game.choices_type()
    return Plan(
        user, waiting.ability, targets, choices, waiting.why == "riposte", ticked=ticked, waiting=waiting.id
    )


def _everyone(state: State) -> Iterable[Combatant]:
    return state.combatants.values() if isinstance(state, Draft) else state.combatants


def declare(state: State, user: Combatant, ability: Ability, targets: Sequence[int] = ()) -> Plan:
    """On the likely target unless some are given. If it has that ability waiting, this resolves it."""
    plan = Plan(user, ability, (), state.game.choices_type())
    for waiting in due_now(state):
        if waiting.who == user.id and same_word(waiting.ability.name, ability.name):
            plan = plan_for_waiting(state, waiting)
            break
    if chosen := tuple(targets) or plan.targets:
        return replace(plan, targets=chosen)
    likely = likely_target(state, user, ability)
    return replace(plan, targets=(likely.id,) if likely else ())


def resolved_by(state: State, plan: Plan) -> Waiting | None:
    if plan.waiting is None:
        return None
    return next(
        (each for each in due_now(state) if each.id == plan.waiting and each.who == plan.user.id), None
    )


def begins_casting(state: State, plan: Plan) -> bool:
    if not (plan.ability.casting_segments and state.order.timeline and state.now[0] and plan.user.id):
        return False
    return not (plan.at_once or resolved_by(state, plan))


def options_for(combatant: Combatant, ability: Ability, *, defending: bool = False) -> list[Option]:
    """Those that it may tick as it uses `ability`, or as it is attacked with it."""
    hostile = isinstance(ability, Attack) and not ability.is_friendly
    return [
        option
        for option in combatant.options
        if (option.on == "defense") == defending and is_called(option.using, ability.names)
        if hostile or (option.using and not defending)
    ]


def ticked_by(combatant: Combatant, ability: Ability, plan: Plan, *, defending: bool = False) -> list[Ticked]:
    if not plan.ticked:
        return []
    return [
        Ticked(option, min(times, option.most))
        for option in options_for(combatant, ability, defending=defending)
        if (times := plan.ticked.get((combatant.id, option.name), 0)) > 0
    ]


def costs_of(ticked: Iterable[Ticked]) -> list[Cost]:
    return [Cost(cost.points, cost.amount * each.times) for each in ticked for cost in each.option.costs]


def own_costs(ability: Ability) -> tuple[Cost, ...]:
    """All but the game's price, which is not paid again by an ability that another one uses."""
    return (*ability.costs, Cost(points.USES + ability.name)) if ability.limit else ability.costs


def full_costs(state: State, ability: Ability, *, riposte: bool = False) -> tuple[Cost, ...]:
    return (*(state.options.riposte_price if riposte else ability.price), *own_costs(ability))


def shortfalls(
    state: State, user: Combatant, ability: Ability, riposte: bool, more: Iterable[Cost] = ()
) -> list[str]:
    """What the user lacks to pay for an ability."""
    ready = [Cost(points.USES + ability.name)] if ability.wait and not ability.limit else []
    return points.shortfalls(state.game, user, (*full_costs(state, ability, riposte=riposte), *more, *ready))


def bout_with(state: State, plan: Plan, user: Combatant, attack: Attack, defender: Combatant) -> Bout:
    ours, theirs = ticked_by(user, attack, plan), ticked_by(defender, attack, plan, defending=True)
    return bout_between(
        state.game, user, attack, defender, plan.choices, state.options, plan.riposte, ours, theirs
    )


def bouts(state: State, plan: Plan) -> list[Bout]:
    """One for each target, if the ability is an attack."""
    if not isinstance(attack := plan.ability, Attack):
        return []
    return [bout_with(state, plan, plan.user, attack, state[who]) for who in plan.targets]


def warnings(encounter: Encounter, plan: Plan) -> list[str]:
    """Reasons to think again. None of them forbids the ability."""
    game, ability, waiting = encounter.game, plan.ability, resolved_by(encounter, plan)
    found = (
        [] if not plan.user.id or (waiting and waiting.due) else _warnings_for_user(encounter, plan, waiting)
    )
    targets = {each.id: each for each in encounter.combatants}
    for target in filter(None, map(targets.get, plan.targets)):
        if game.is_down(target) and not ability.is_friendly and target.id != plan.user.id:
            found.append(f"{target} is already down.")
        costs = costs_of(ticked_by(target, ability, plan, defending=True))
        found += [f"{target} has too few {what}." for what in points.shortfalls(game, target, costs)]
    return found


def _warnings_for_user(encounter: Encounter, plan: Plan, waiting: Waiting | None) -> list[str]:
    game, user, ability, found = encounter.game, plan.user, plan.ability, []
    options = costs_of(ticked_by(user, ability, plan))
    pools = {cost.points: points.find(game, user, cost.points) for cost in (*ability.costs, *options)}
    reaction_points = game.attack_types[0].reaction_points
    in_turn = not (
        plan.riposte or waiting or any(pool and pool.key == reaction_points for pool in pools.values())
    )
    if game.is_down(user):
        found.append(f"{user} is down.")
    elif in_turn and encounter.round and (user.id != encounter.active or encounter.power):
        found.append(f"It is not {user}'s turn.")
    elif in_turn and user.attacked and isinstance(ability, Attack) and not encounter.order.action_points:
        found.append(f"{user} has already attacked.")
    if not user.abilities and ability == game.attack_types[0]():
        found.append(f"{user} has no attacks of its own, so this is a blank one to adjust.")
    for what in shortfalls(encounter, user, ability, plan.riposte, options):
        waits = ability.wait and what == f"uses of {ability}" and user.has(points.not_ready(ability.name))
        found.append(f"{user} must still wait for {ability}." if waits else f"{user} has too few {what}.")
    return found + [f"{user} has no points called {name}." for name, pool in pools.items() if pool is None]
