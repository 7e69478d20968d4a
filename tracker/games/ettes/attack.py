"""Ettes Eternal's attack: a check, then perhaps a reaction, compared by level."""

from typing import get_args

from tracker.dice.notation import Dice
from tracker.games.ettes.checks import (
    CRITICAL,
    CRITICAL_FAILURE,
    HARD,
    IN_WORDS,
    NORMAL,
    Level,
    check,
    highest_roll,
)
from tracker.games.ettes.stats import Choices, Melee, Options, Ranged, Spell, Stats, Tier
from tracker.rules import attack
from tracker.rules.attack import RIPOSTE, Damage, Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee

AnyAttack = Melee | Ranged | Spell
Bout = attack.Bout[Stats, AnyAttack, Choices, Options]
Blow = tuple[Level, int]
"""The attack's level, and what its damage is multiplied by."""

WEAPON = "weapon"
REFUNDED = "reaction_refunded"
_TIER_DICE = {
    "1-2-2-3-4": dict(zip(get_args(Tier), (1, 2, 2, 3, 4), strict=True)),
    "1-2-3-4-5": dict(zip(get_args(Tier), (1, 2, 3, 4, 5), strict=True)),
}
_LEVEL_BONUS = {"1-2": (1, 2), "2-4": (2, 4)}


def skill_for(stats: Stats, attack: AnyAttack) -> tuple[str, int]:
    if isinstance(attack, Melee):
        return "Melee", stats.melee
    return ("Ranged", stats.ranged) if isinstance(attack, Ranged) else ("Spellcasting", stats.spellcasting)


def is_player(combatant: Combatant[Stats]) -> bool:
    return combatant.stats.player or combatant.side == "party"


def reactions(bout: Bout) -> list[Offer]:
    if isinstance(bout.attack, Spell):
        return []
    stats = bout.defender.stats
    offers = [NO_REACTION, Offer("dodge", "Dodge", max(stats.agility, stats.athletics), 1)]
    if isinstance(bout.attack, Melee):
        offers.append(Offer("parry", "Parry", stats.melee, 1))
    if stats.shield:
        offers.append(Offer("block", "Block", stats.endurance, 1))
    if isinstance(bout.attack, Melee) and not bout.riposte:
        offers.append(Offer(RIPOSTE, "Riposte", stats.melee, 2))
    return offers


def contest(game: Game, bout: Bout, referee: Referee) -> Verdict:
    skill_name, skill = skill_for(bout.attacker.stats, bout.attack)
    level = _attack_level(bout, skill_name, skill, referee)
    if level < NORMAL:
        return Verdict("miss", remark=IN_WORDS[level])
    reaction = NO_REACTION
    if offers := reactions(bout):
        reaction = referee.choose(REACTION, "Reaction", offers, game.suggest_reaction(bout.defender, offers))
    if reaction.skill is None:
        return Verdict("hit", blow(bout, level), level == CRITICAL, IN_WORDS[level])

    modifiers = Modifiers(bout.defender, bout.choices.defense_modifier)
    modifiers.tilt(bout.choices.defense_edge, "declared")
    answer = check(REACTION, reaction.title, bout.defender, reaction.skill, modifiers, referee)
    if level > answer or (level == answer and _wins_tie(bout, skill, reaction.skill, referee)):
        struck = blow(bout, level, answer == CRITICAL_FAILURE)
        return Verdict("hit", struck, level == CRITICAL, IN_WORDS[level], (), reaction.cost)
    follow_ups, cost = [], reaction.cost
    if answer == CRITICAL and level != CRITICAL:
        referee.note("A critical reaction gets its point back.")
        follow_ups.append(REFUNDED)
        cost -= 1
    if reaction.key == RIPOSTE:
        follow_ups.append(RIPOSTE)
    return Verdict("avoided", None, False, reaction.key, tuple(follow_ups), cost)


def _attack_level(bout: Bout, skill_name: str, skill: int, referee: Referee) -> Level:
    attacker, defender = bout.attacker, bout.defender
    modifiers = Modifiers(attacker, bout.choices.modifier, None if bout.attack.is_healing else defender)
    if bout.choices.automatic != "none":
        level = Level[bout.choices.automatic.upper()]
        face = highest_roll(level, skill + modifiers.total, attacker.stats.critical_range)
        referee.counts_as("attack", face)
        referee.note("An automatic {}, which counts as {}.", IN_WORDS[level], face)
        return level
    modifiers.tilt(bout.choices.edge, "declared")
    if attacker.has("Prone") and not bout.attack.is_healing:
        modifiers.tilt("disadvantage", "Prone")
    if defender.has("Prone") and not isinstance(bout.attack, Spell):
        modifiers.tilt("advantage" if isinstance(bout.attack, Melee) else "disadvantage", "target Prone")
    return check("attack", skill_name, attacker, skill, modifiers, referee)


def _wins_tie(bout: Bout, attack_skill: int, defence_skill: int, referee: Referee) -> bool:
    if attack_skill != defence_skill:
        wins, reason = attack_skill > defence_skill, "the higher skill"
    elif is_player(bout.attacker) != is_player(bout.defender):
        wins, reason = is_player(bout.attacker), "the player's character"
    else:
        wins, reason = False, "the defender"
    referee.note("Equal levels go to {}: {}.", reason, bout.attacker if wins else bout.defender)
    return wins


def blow(bout: Bout, level: Level, reaction_botched: bool = False) -> Blow | None:
    attack = bout.attack
    if not (attack.damage_bonus or (attack.damage if isinstance(attack, Spell) else attack.weapon_die)):
        return None
    return level, (3 if reaction_botched else 2) if level == CRITICAL else 1


def dice_and_modifier(stats: Stats, attack: AnyAttack, options: Options) -> tuple[Dice, int]:
    if isinstance(attack, Spell):
        return attack.damage, stats.spellcasting // 10
    dice = attack.weapon_die.times(_TIER_DICE[options.tier_dice][stats.tier])
    return dice, max(skill_for(stats, attack)[1], stats.agility) // 10


def damage(bout: Bout, blow: Blow, referee: Referee) -> Damage:
    (level, multiple), attack = blow, bout.attack
    dice, modifier = dice_and_modifier(bout.attacker.stats, attack, bout.options)
    level_bonus = 0 if level == NORMAL else _LEVEL_BONUS[bout.options.level_bonus][level != HARD]
    title = "Healing" if attack.is_healing else "Damage"
    roll = referee.roll("damage", title, dice, bout.attacker, modifier + level_bonus + attack.damage_bonus)
    if attack.damage_bonus:
        referee.note(
            "{}: {} (skill {:+}, level {:+}, flat {:+}).",
            title,
            roll,
            modifier,
            level_bonus,
            attack.damage_bonus,
        )
    else:
        referee.note("{}: {} (skill {:+}, level {:+}).", title, roll, modifier, level_bonus)
    if multiple == 2:
        referee.note("A critical doubles it to {}.", roll.total * 2)
    elif multiple == 3:
        referee.note("A critical against a critical failure triples it to {}.", roll.total * 3)
    return (("spell" if isinstance(attack, Spell) else WEAPON, roll.total * multiple),)
