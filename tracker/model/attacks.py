"""Making an attack in an encounter: paying for it, resolving it and applying it."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects, groups, harm
from tracker.model.draft import Draft
from tracker.model.encounter import Casting, Encounter
from tracker.rules.attack import RIPOSTE, Attack, Bout, Strike
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.referee import Referee
from tracker.rules.resolution import AS_ROLLED, Overrule, resolve
from tracker.words import Later, same_word


class Plan(Struct, frozen=True, gc=False):
    """An attack as the GM has declared it."""

    attacker: Combatant
    """With id 0 if it is a trap or hazard."""
    attack: Attack
    targets: tuple[int, ...]
    choices: Any
    riposte: bool = False
    at_once: bool = False
    """Skip any Casting Time."""
    overrules: Mapping[int, Overrule] = {}


def usual_attack(attacker: Combatant) -> Attack | None:
    """Its last, or else its first."""
    return min(attacker.attacks, key=lambda each: each.name != attacker.last_attack, default=None)


def likely_target(encounter: Encounter, attacker: Combatant, attack: Attack | None) -> Combatant | None:
    game = encounter.game
    if attack and attack.is_healing:
        friends = [each for each in encounter.listed() if each.side == attacker.side and not each.dead]
        return min(friends, key=lambda each: each.hp / each.max_hp, default=None)
    others = [each for each in encounter.listed() if each.id != attacker.id]
    return min(
        others,
        key=lambda each: (
            each.side == attacker.side,
            game.is_down(each),
            each.id != attacker.last_target,
            each.side == "neutral",
            each.hidden,
            each.last_target != attacker.id,
        ),
        default=None,
    )


def completes_casting(state: Encounter | Draft, plan: Plan) -> bool:
    return (
        state.power == "due" and plan.attacker.id == state.active and plan.attack == state.castings[0].attack
    )


def begins_casting(state: Encounter | Draft, plan: Plan) -> bool:
    if not (plan.attack.casting_segments and state.order.timeline and state.now[0] and plan.attacker.id):
        return False
    return not (plan.at_once or completes_casting(state, plan))


def bouts(state: Encounter | Draft, plan: Plan) -> list[Bout]:
    return [
        Bout(plan.attacker, plan.attack, state[who], plan.choices, state.options, plan.riposte)
        for who in plan.targets
    ]


def resolve_bout(game: Game, bout: Bout, plan: Plan, referee: Referee) -> Strike:
    referee.turn_to(bout.defender)
    strike = resolve(game, bout, referee, plan.overrules.get(bout.defender.id, AS_ROLLED))
    referee.turn_to(None)
    return strike


def attack(draft: Draft, plan: Plan) -> list[Strike]:
    if not plan.targets:
        raise Refusal("Choose a target.")
    declared = bouts(draft, plan)
    completing = draft.power and completes_casting(draft, plan)
    if plan.attacker.id and not completing:
        _pay(draft, plan)
    if plan.attack.casting_segments and begins_casting(draft, plan):
        due = draft.order.postponed(draft.now, plan.attack.casting_segments)
        casting = Casting(plan.attacker.id, plan.attack, plan.targets, due)
        draft.castings = tuple(sorted((*draft.castings, casting), key=lambda each: each.due))
        draft.referee.announce(
            "{} begins a power|: {}, due in round {}, segment {}", plan.attacker, plan.attack, *due
        )
        return []
    strikes = []
    for bout in declared:
        strikes.append(resolve_bout(draft.game, bout, plan, draft.referee))
        _apply(draft, strikes[-1])
    if completing:
        draft.castings, draft.power = draft.castings[1:], "resolved"
    return strikes


def _pay(draft: Draft, plan: Plan) -> None:
    attacker, attack = draft[plan.attacker.id], plan.attack
    for pool, points in draft.game.cost(attack, draft.options, plan.riposte).items():
        if points:
            attacker = draft.game.spend(attacker, pool, points)
    if attack.uses:
        counters = [
            replace(each, value=max(0, each.value - 1)) if same_word(each.name, attack.uses) else each
            for each in attacker.counters
        ]
        attacker = replace(attacker, counters=tuple(counters))
    if not plan.riposte:
        attacker = replace(
            attacker,
            last_attack=attack.name,
            last_target=plan.targets[0],
            recovery=attack.recovery_time or attacker.recovery,
            attacked=attacker.attacked or (attacker.id == draft.active and not draft.power),
        )
    draft.put(attacker)
    if attacker.group and attacker.id == draft.active:
        groups.share_recovery(draft, attacker)


_HEADLINES = {
    "hit": "{} hits {}",
    "glance": "{} glances {}",
    "avoided": "{}'s attack is stopped by {}",
    "miss": "{} misses {}",
}


def _apply(draft: Draft, strike: Strike) -> None:
    game, referee, verdict, bout = draft.game, draft.referee, strike.verdict, strike.bout
    attacker, who, landed = bout.attacker, bout.defender.id, verdict.landed
    if verdict.reaction_cost:
        draft.put(game.spend(draft[who], game.reaction_pool, verdict.reaction_cost))
    headline = (
        "{} critically hits {}"
        if verdict.critical and verdict.outcome == "hit"
        else _HEADLINES[verdict.outcome]
    )
    values = (attacker, bout.defender, strike.amount, Later(_remarks, strike))
    if not (strike.amount or verdict.blow is not None):
        if bout.attack.is_healing:
            headline = "{} aids {}" if landed else "{} fails to heal {}"
        referee.announce(headline + "| ({})", attacker, bout.defender, values[-1])
    elif bout.attack.is_healing:
        harm.mend(draft, who, strike.amount, strike.location, "{} heals {} for {}| ({})", *values)
    else:
        referee.annotate(source=attacker.id)
        headline += " for {}| ({})" if landed else ", but deals {}| ({})"
        harm.wound(draft, who, strike.amount, strike.location, headline, *values)
    carried = bout.attack.on_hit if landed else bout.attack.miss_effects
    if carried and not _ended_by_fall(game, bout.defender, draft[who]):
        for effect in carried:
            effects.inflict(draft, who, effect, strike.location)
    attacker, defender = draft.combatants.get(attacker.id, attacker), draft.combatants[who]
    new_attacker, new_defender = game.follow_up(strike, attacker, defender, referee)
    if new_attacker is not attacker:
        draft.put(new_attacker)
    if new_defender is not defender:
        draft.put(new_defender)
    if RIPOSTE in verdict.follow_ups:
        referee.announce("{} may riposte against {}", defender, attacker)


def _ended_by_fall(game: Game, before: Combatant, after: Combatant) -> bool:
    return after.dead or (game.falling_ends_effects and game.is_down(after) and not game.is_down(before))


def _remarks(strike: Strike) -> str:
    verdict = strike.verdict
    remarks = (
        strike.bout.attack.name,
        "riposte" if strike.bout.riposte else "",
        "critical" if verdict.critical and verdict.outcome == "glance" else verdict.remark,
        "overruled by the GM" if strike.overruled else "",
    )
    return ", ".join(filter(None, remarks))


def riposte_plan(state: Encounter | Draft, strike: Strike) -> Plan | None:
    """The counter-attack that an applied strike allows, if the defender has the means."""
    attacker, defender = strike.bout.attacker, strike.bout.defender
    if RIPOSTE not in strike.verdict.follow_ups or not attacker.id or state.game.is_down(state[defender.id]):
        return None
    weapons = sorted(
        (each for each in defender.attacks if each.ripostes),
        key=lambda each: each.name != defender.last_attack,
    )
    if not weapons:
        return None
    return Plan(state[defender.id], weapons[0], (attacker.id,), state.game.choices_type(), riposte=True)


def shortfalls(state: Encounter | Draft, attacker: Combatant, attack: Attack, riposte: bool) -> list[str]:
    """What the attacker lacks to pay for an attack."""
    game, lacking = state.game, []
    for key, points in game.cost(attack, state.options, riposte).items():
        if points and game.left(attacker, key) < points:
            lacking.append(game.pool(key).label)
    if attack.uses:
        lacking += [
            each.name for each in attacker.counters if same_word(each.name, attack.uses) and not each.value
        ]
    return lacking


def warnings(encounter: Encounter, plan: Plan) -> list[str]:
    """Reasons to think again. None of them forbids the attack."""
    attacker, game, found = plan.attacker, encounter.game, []
    if attacker.id and not completes_casting(encounter, plan):
        if game.is_down(attacker):
            found.append(f"{attacker} is down.")
        elif encounter.round and (attacker.id != encounter.active or encounter.power) and not plan.riposte:
            found.append(f"It is not {attacker}'s turn.")
        elif attacker.attacked and not (game.action_pool or plan.riposte):
            found.append(f"{attacker} has already attacked.")
        if not attacker.attacks and plan.attack == game.attack_types[0]():
            found.append(f"{attacker} has no attacks of its own, so this is a blank one to adjust.")
        lacking = shortfalls(encounter, attacker, plan.attack, plan.riposte)
        found += [f"{attacker} has too few {what}." for what in lacking]
    if not plan.attack.is_healing:
        found += [
            f"{encounter[who]} is already down." for who in plan.targets if game.is_down(encounter[who])
        ]
    return found
