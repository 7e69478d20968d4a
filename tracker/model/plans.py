"""An ability as the GM declares it: who uses it on whom, and with what ticked."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from tracker.model import groups
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter, Waiting
from tracker.rules import hitpoints
from tracker.rules.ability import Ability, Option, TickedOn, is_called
from tracker.rules.attack import Attack, Bout
from tracker.rules.combatant import Combatant
from tracker.rules.common import abilities_of, common_to, not_replaced
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.referee import Path
from tracker.rules.resolution import Overrule, Strike, Ticked, bout_between, resolve
from tracker.rules.vocabulary import Give, Save, Use, with_outcomes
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
    path: Path = ()
    """Under which its rolls are kept, where one action carries out several plans."""


def usual_ability(state: State, user: Combatant) -> Ability | None:
    """Its last, or else its first, of those that suit whose turn it is. Never one that everyone has."""
    between = bool(state.now[0]) and not groups.is_acting(state, user)
    return min(
        user.abilities,
        key=lambda each: (each.between_turns != between, each.name != user.last_attack),
        default=None,
    )


def usual_attack(user: Combatant, *, riposte: bool = False) -> Attack | None:
    attacks = [each for each in user.abilities if isinstance(each, Attack) and not each.is_friendly]
    fitting = [each for each in attacks if each.ripostes or not riposte]
    return min(fitting, key=lambda each: each.name != user.last_attack, default=None)


def ability_named(game: Game, user: Combatant, name: str) -> Ability | None:
    return next((each for each in abilities_of(game, user) if same_word(each.name, name)), None)


def used_by(game: Game, user: Combatant, step: Use) -> Ability | None:
    return ability_named(game, user, step.ability) if step.ability else usual_attack(user)


def abilities_used(game: Game, user: Combatant, ability: Ability) -> list[Ability]:
    """Itself, and all that its steps may lead it to use."""
    found = [ability]
    for each in found:
        for step in with_outcomes(each.every_step):
            if isinstance(step, Use) and (used := used_by(game, user, step)) and used not in found:
                found.append(used)
    return found


def bound_to_attack(state: State, user: Combatant) -> Combatant | None:
    """The giver of an effect that says so, while that one stands."""
    givers = [each.effect.source for each in effective(state.game, user).on("must_attack")]
    standing = (each for each in _everyone(state) if each.id in givers and not state.game.is_down(each))
    return next(standing, None) if givers else None


def likely_target(state: State, user: Combatant, ability: Ability | None) -> Combatant | None:
    rows = state.listed() if isinstance(state, Encounter) else state.combatants.values()
    everyone = [each for each in rows if not each.schedule]
    if ability and ability.targets == "self":
        return user
    if ability and ability.is_friendly:
        steps = with_outcomes(ability.every_step)
        mends = ability.heals or any(
            isinstance(each, Give) and each.effect.name in state.game.states for each in steps
        )
        friends = [each for each in everyone if each.side == user.side and not each.dead]
        return min(
            friends,
            key=lambda each: hitpoints.health(each) if mends else each.id == user.id,
            default=None,
        )
    ending = state.active if ability and ability.between_turns else None
    others = [each for each in everyone if each.side != user.side]
    return bound_to_attack(state, user) or min(
        (each for each in others or everyone if each.id != user.id),
        key=lambda each: (
            state.game.is_down(each),
            bool(user.schedule) and each.side != "party",
            each.id != ending,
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


def waiting_with(state: State, user: Combatant, ability: Ability) -> Waiting | None:
    own = (each for each in due_now(state) if each.who == user.id)
    return next((each for each in own if same_word(each.ability.name, ability.name)), None)


def declare(state: State, user: Combatant, ability: Ability, targets: Sequence[int] = ()) -> Plan:
    """On the likely target unless some are given. If it has that ability waiting, this resolves it."""
    waiting = waiting_with(state, user, ability)
    plan = plan_for_waiting(state, waiting) if waiting else Plan(user, ability, (), state.game.choices_type())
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
    time = plan.ability.casting_segments
    if not (time and state.now[0] and plan.user.id) or plan.at_once or resolved_by(state, plan):
        return False
    return state.order.casting_due(plan.user, state.now, time) is not None


def options_for(game: Game, combatant: Combatant, ability: Ability, on: TickedOn = "attack") -> list[Option]:
    """Those that it may tick as it uses `ability`, or as that is used on it. Its own come first."""
    hostile = isinstance(ability, Attack) and not ability.is_friendly
    if on == "defense" and not hostile:
        return []
    if on == "save" and not any(
        isinstance(step, Save) and step.to == "target" and not step.by_user for step in ability.every_step
    ):
        return []

    def fitting(options: Sequence[Option]) -> list[Option]:
        return [
            each
            for each in options
            if each.on == on and is_called(each.using, ability.names)
            if hostile or on == "save" or each.using or (each.out_of_turn and not ability.between_turns)
        ]

    own = fitting(combatant.options)
    return [*own, *not_replaced(fitting(common_to(game, combatant).options), own)]


def options_against(game: Game, target: Combatant, ability: Ability) -> list[Option]:
    return options_for(game, target, ability, "defense") + options_for(game, target, ability, "save")


def ticked_by(
    game: Game, combatant: Combatant, ability: Ability, plan: Plan, on: TickedOn = "attack"
) -> list[Ticked]:
    if not plan.ticked:
        return []
    return [
        Ticked(option, min(times, option.most))
        for option in options_for(game, combatant, ability, on)
        if (times := plan.ticked.get((combatant.id, option.name), 0)) > 0
    ]


def bout_with(state: State, plan: Plan, user: Combatant, attack: Attack, defender: Combatant) -> Bout:
    ours = ticked_by(state.game, user, attack, plan)
    theirs = ticked_by(state.game, defender, attack, plan, "defense")
    return bout_between(
        state.game, user, attack, defender, plan.choices, state.options, plan.riposte, ours, theirs
    )


def strike(
    draft: Draft, plan: Plan, user: Combatant, attack: Attack, defender: Combatant, overrule: Overrule
) -> Strike:
    bout = bout_with(draft, plan, user, attack, defender)
    if attack.picks and draft.referee.asks_the_gm:
        bout = replace(bout, others=draft.combatants.values())
    return resolve(draft.game, bout, draft.referee, overrule)


def bouts(state: State, plan: Plan) -> list[Bout]:
    """One for each target, if the ability is an attack."""
    if not isinstance(attack := plan.ability, Attack):
        return []
    return [bout_with(state, plan, plan.user, attack, state[who]) for who in plan.targets]
