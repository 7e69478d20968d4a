"""Ettes Eternal's answers to a successful attack: its target's reactions, and an ally's Intercept."""

from typing import NamedTuple

from tracker.games.ettes.checks import Level, check, is_player
from tracker.games.ettes.stats import FLOW_POINTS, REACTION_POINTS, Choices, Options, Stats
from tracker.rules import attack, points
from tracker.rules.attack import RIPOSTE
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, effective
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers

Bout = attack.Bout[Stats, Choices, Options]

INTERCEPT, DEFLECT = "intercept", "deflect"
INTERCEPTION = "interception"
"""The name of its roll."""
INTERCEPT_COST, DEFLECT_COST = Cost(REACTION_POINTS, 2), Cost(FLOW_POINTS, 2)
_BLOCKING = {"none": 0, "small": -10, "large": 0, "tower": 10}
_NOBODY = Offer("", "Nobody")


class Success(NamedTuple):
    """The attack's, as an opposed check sees it."""

    level: int
    skill: int
    """Unmodified."""
    is_player: bool


def guards(stats: Stats) -> list[Offer]:
    """Its reactions but Riposte, whatever the attack."""
    found = [
        Offer("dodge", "Dodge", max(stats.agility, stats.athletics), 1),
        Offer("parry", "Parry", stats.melee, 1),
    ]
    if stats.shield or stats.shield_size != "none":
        found.append(Offer("block", "Block", stats.endurance + _BLOCKING[stats.shield_size], 1))
    return found


def offers(bout: Bout, *, in_melee: bool) -> list[Offer]:
    stats = bout.defender.stats
    parries = in_melee and bout.attacker.stats.sizes_above(stats) < 2
    found = [each for each in guards(stats) if parries or each.key != "parry"]
    if parries and not bout.riposte:
        found.append(Offer(RIPOSTE, "Riposte", stats.melee, 2))
    if bout.attacker.modifiers:
        found = [each for each in found if bout.allows(*names_of(each))]
    return [NO_REACTION, *found]


def names_of(reaction: Offer) -> tuple[str, ...]:
    return (RIPOSTE, "parry") if reaction.key == RIPOSTE else (reaction.key,)


def skill_name(reaction: Offer, stats: Stats) -> str:
    if reaction.key == "dodge":
        return "Agility" if stats.agility >= stats.athletics else "Athletics"
    return "Endurance" if reaction.key == "block" else "Melee"


def react(bout: Bout, success: Success, reaction: Offer, referee: Referee) -> tuple[Level, bool]:
    """Its level, and whether it wins."""
    defender, names = bout.defender, names_of(reaction)
    skill = skill_name(reaction, defender.stats)
    modifiers = RollModifiers(REACTION, defender, referee, bout.choices.defense_modifier)
    modifiers.own("defenses", skill, names, bout.names).answering(bout.attacker, bout.names)
    modifiers.tilt(bout.choices.defense_edge, "declared")
    if reaction.key == "block":
        modifiers.add(_BLOCKING[defender.stats.shield_size], f"{defender.stats.shield_size} shield")
    score, unmodified = (
        getattr(stats, skill.lower()) for stats in (defender.stats, defender.combatant.stats)
    )
    if "parry" in names and bout.attacker.stats.sizes_above(defender.stats) > 0:
        referee.note("Against a parry, the larger attacker counts one level higher.")
        success = success._replace(level=success.level + 1)
    modifiers.to_beat = success
    level = check(reaction.title, score, unmodified, modifiers)
    return level, _wins(bout, success, defender.combatant, level, unmodified, referee)


def _wins(bout: Bout, success: Success, rival: Combatant, level: Level, skill: int, referee: Referee) -> bool:
    if level != success.level:
        return level > success.level
    if skill != success.skill:
        wins, reason = skill > success.skill, "the higher skill"
    elif is_player(rival) != success.is_player:
        wins, reason = is_player(rival), "the player's character"
    else:
        wins, reason = True, "the defender"
    referee.note("Equal levels go to {}: {}.", reason, rival if wins else bout.attacker.combatant)
    return wins


def _bystanders(bout: Bout) -> list[Combatant]:
    parties = (bout.attacker.combatant.id, bout.defender.combatant.id)
    return [each for each in bout.others if each.id not in parties and not (each.dead or each.schedule)]


def _pick(name: str, label: str, among: dict[Offer, Combatant], referee: Referee) -> Combatant | None:
    chosen = referee.choose(name, label, [_NOBODY, *among], _NOBODY) if among else _NOBODY
    if chosen.caution:
        referee.note("{} The GM goes ahead.", chosen.caution)
    return among.get(chosen)


def _offer(whom: Combatant, bout: Bout, payer: Combatant, cost: Cost) -> Offer:
    lacking = points.shortfalls(bout.defender.game, payer, [cost])
    return Offer(
        str(whom.id), whom.name, caution=f"{payer} does not have enough {lacking[0]}." if lacking else ""
    )


def intercept(bout: Bout, success: Success, referee: Referee) -> tuple[int, bool]:
    """Who tries to, if anyone, and whether it takes the blow."""
    game, side = bout.defender.game, bout.defender.combatant.side
    allies = [each for each in _bystanders(bout) if each.side == side and not (each.at_zero or each.down)]
    able = {_offer(each, bout, each, INTERCEPT_COST): each for each in allies}
    if (ally := _pick(INTERCEPT, "Intercepted by (2 RP)", able, referee)) is None:
        return 0, False
    view: Effective[Stats] = effective(game, ally, bout.attacker.combatant, bout.attack)
    modifiers = RollModifiers(INTERCEPTION, view, referee).own(
        "defenses", "Agility", (INTERCEPT,), bout.names
    )
    modifiers.to_beat = success
    level = check("Agility to intercept", view.stats.agility, ally.stats.agility, modifiers)
    wins = _wins(bout, success, ally, level, ally.stats.agility, referee)
    referee.note("{} takes the blow." if wins else "{} fails to intercept it.", ally)
    return ally.id, wins


def deflect(bout: Bout, referee: Referee) -> int:
    """To whom a parried blow goes, if anyone."""
    payer, among = bout.defender.combatant, _bystanders(bout) if bout.defender.stats.flow else []
    others = {_offer(each, bout, payer, DEFLECT_COST): each for each in among}
    other = _pick(DEFLECT, "Deflected to (2 FP)", others, referee)
    return other.id if other else 0
