"""Ettes Eternal's attacks: a check, then perhaps a reaction, compared by level."""

from collections.abc import Hashable
from typing import Annotated, ClassVar, get_args

from tracker.dice.notation import MAX_DICE, Dice
from tracker.games.ettes.checks import (
    CRITICAL,
    CRITICAL_FAILURE,
    HARD,
    IN_WORDS,
    NORMAL,
    Level,
    check,
    highest_roll,
    is_player,
)
from tracker.games.ettes.stats import (
    ACTION_POINTS,
    MANA,
    REACTION_POINTS,
    SPELL,
    WEAPON,
    Choices,
    Options,
    Stats,
    Tier,
)
from tracker.rules import attack
from tracker.rules.attack import RIPOSTE, Part, Ruling, Verdict, declare_reaction
from tracker.rules.effective import Effective
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Remind, Step
from tracker.schema.fields import dice_default, label, number, words
from tracker.words import Later

Bout = attack.Bout[Stats, Choices, Options]
Blow = tuple[Level, int]
"""The attack's level, and what its damage is multiplied by."""

REFUNDED = "reaction_refunded"
_TIER_DICE = {
    "1-2-2-3-4": dict(zip(get_args(Tier), (1, 2, 2, 3, 4), strict=True)),
    "1-2-3-4-5": dict(zip(get_args(Tier), (1, 2, 3, 4, 5), strict=True)),
}
_LEVEL_BONUS = {"1-2": (1, 2), "2-4": (2, 4)}


class Attack(attack.Attack, kw_only=True, frozen=True):
    skill_name: ClassVar[str]
    rulings: ClassVar[tuple[Ruling, ...]] = ("miss", "hit", "critical")
    roll_names: ClassVar[tuple[str, ...]] = ("attack", "attack_again", "reaction", "reaction_again", "damage")
    reaction_names: ClassVar[tuple[str, ...]] = ("none", "dodge", "parry", "block", "riposte")
    reaction_points: ClassVar[str] = REACTION_POINTS
    attacker_stats: ClassVar[tuple[str, ...]] = ("tier", "melee", "ranged", "spellcasting", "critical_range")

    damage_bonus: Annotated[int, number("Flat bonus", "Damage")] = 0
    action_cost: Annotated[int, number("Action points", "Cost", low=0, high=100)] = 2

    def skill(self, stats: Stats) -> int:
        raise NotImplementedError

    def dice_and_modifier(self, stats: Stats, options: Options, more_dice: int = 0) -> tuple[Dice, int]:
        raise NotImplementedError

    @property
    def price(self) -> tuple[Cost, ...]:
        return (Cost(ACTION_POINTS, self.action_cost),)

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        level, attacker = self._level(bout, referee), bout.attacker.combatant
        if level < NORMAL:
            return Verdict("miss", remark=IN_WORDS[level])
        rank = (level, self.skill(attacker.stats), is_player(attacker))
        reaction = declare_reaction(bout, "Reaction", referee)
        if reaction.skill is None:
            return Verdict("hit", self._blow(level), level == CRITICAL, IN_WORDS[level], rank=rank)

        skill_name = _reaction_skill(reaction.key, bout.defender.stats)
        modifiers = RollModifiers(REACTION, bout.defender, referee, bout.choices.defense_modifier)
        modifiers.own("defenses", skill_name, (reaction.key, "parry" * (reaction.key == RIPOSTE)), bout.names)
        modifiers.tilt(bout.choices.defense_edge, "declared")
        answer = check(reaction.title, reaction.skill, modifiers)
        if level > answer or (level == answer and self._wins_tie(bout, reaction, referee)):
            blow = self._blow(level, answer == CRITICAL_FAILURE)
            return Verdict("hit", blow, level == CRITICAL, IN_WORDS[level], (), reaction.cost, True, rank)
        follow_ups, cost = [], reaction.cost
        if answer == CRITICAL and level != CRITICAL:
            referee.note("A critical reaction gets its point back.")
            follow_ups.append(REFUNDED)
            cost -= 1
        if reaction.key == RIPOSTE:
            follow_ups.append(RIPOSTE)
        return Verdict("avoided", None, False, reaction.key, tuple(follow_ups), cost, True)

    def _level(self, bout: Bout, referee: Referee) -> Level:
        stats, modifiers = (
            bout.attacker.stats,
            RollModifiers("attack", bout.attacker, referee, bout.choices.modifier),
        )
        if self.is_friendly:
            modifiers.own("checks", self.skill_name, bout.names)
        elif bout.attacker.modifiers or bout.defender.modifiers:
            modifiers.own("attacks", self.skill_name, bout.names).against(bout.defender, bout.names)
        if bout.choices.automatic != "none":
            level = Level[bout.choices.automatic.upper()]
            face = highest_roll(level, self.skill(stats) + modifiers.total, stats.critical_range)
            referee.counts_as("attack", face)
            referee.note("An automatic {}, which counts as {}.", IN_WORDS[level], face)
            return level
        modifiers.tilt(bout.choices.edge, "declared")
        return check(self.skill_name, self.skill(stats), modifiers, for_all=isinstance(self, Spell))

    def _wins_tie(self, bout: Bout, reaction: Offer, referee: Referee) -> bool:
        """By the unmodified skills."""
        attacker, defender = bout.attacker.combatant, bout.defender.combatant
        ours = self.skill(attacker.stats)
        theirs = getattr(defender.stats, _reaction_skill(reaction.key, defender.stats).lower())
        if ours != theirs:
            wins, reason = ours > theirs, "the higher skill"
        elif is_player(attacker) != is_player(defender):
            wins, reason = is_player(attacker), "the player's character"
        else:
            wins, reason = False, "the defender"
        referee.note("Equal levels go to {}: {}.", reason, attacker if wins else defender)
        return bool(wins)

    def _blow(self, level: Level, reaction_botched: bool = False) -> Blow | None:
        if not (self.damage_bonus or getattr(self, self.dice_field)):
            return None
        return level, (3 if reaction_botched else 2) if level == CRITICAL else 1

    def blow_for(self, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        if ruling == "miss":
            return None
        if rolled and rolled.blow and rolled.critical == (ruling == "critical"):
            return rolled.blow
        return self._blow(CRITICAL if ruling == "critical" else NORMAL)

    def parts(self, bout: Bout, blow: Blow, more_dice: int) -> list[Part]:
        dice, modifier = self.dice_and_modifier(bout.attacker.combatant.stats, bout.options, more_dice)
        level_bonus = 0 if blow[0] == NORMAL else _LEVEL_BONUS[bout.options.level_bonus][blow[0] != HARD]
        bonus, weapon = modifier + level_bonus + self.damage_bonus, isinstance(self, Weapon)
        remark = Later(_bonuses_in_words, modifier, level_bonus, self.damage_bonus)
        kind = self.damage_type or (WEAPON if weapon else SPELL)
        return [
            Part(
                "damage",
                self.roll_label,
                kind,
                dice,
                bonus,
                remark,
                armored=weapon,
            )
        ]

    def scale(self, blow: Blow, kind: str, amount: int, referee: Referee) -> int:
        if blow[1] == 2:
            referee.note("A critical doubles {} to {}.", amount, amount * 2)
        elif blow[1] == 3:
            referee.note("A critical against a critical failure triples {} to {}.", amount, amount * 3)
        return amount * blow[1]

    def summary(self, attacker: Effective[Stats], options: Options) -> str:
        dice, modifier = self.dice_and_modifier(attacker.combatant.stats, options)
        text = f"{self.skill_name} {self.skill(attacker.stats)}"
        if dice or self.damage_bonus:
            text += (
                f", {Dice(dice.terms, dice.flat + modifier + self.damage_bonus)} {self.damage_type}".rstrip()
            )
        return text


def _bonuses_in_words(skill: int, level: int, flat: int) -> str:
    return f" (skill {skill:+}, level {level:+}{f', flat {flat:+}' if flat else ''})"


def _reaction_skill(reaction: str, stats: Stats) -> str:
    if reaction == "dodge":
        return "Agility" if stats.agility >= stats.athletics else "Athletics"
    return "Endurance" if reaction == "block" else "Melee"


class Weapon(Attack, kw_only=True, frozen=True):
    dice_field: ClassVar[str] = "weapon_die"
    kind_words: ClassVar[tuple[str, ...]] = (WEAPON,)

    weapon_die: Annotated[Dice, label("Weapon die", "Damage", "The tier gives the number of dice")] = (
        dice_default("0")
    )
    armor_ignored: Annotated[int, number("Armour ignored", "Damage", low=0)] = 0

    def __post_init__(self) -> None:
        if len(self.weapon_die.signed_sides) * 5 > MAX_DICE:
            raise ValueError(f"at the highest tier a weapon die of {self.weapon_die} is over {MAX_DICE} dice")

    @property
    def pierces(self) -> int:
        return self.armor_ignored

    def dice_and_modifier(self, stats: Stats, options: Options, more_dice: int = 0) -> tuple[Dice, int]:
        count = max(0, _TIER_DICE[options.tier_dice][stats.tier] + more_dice)
        return self.weapon_die.times(count), max(self.skill(stats), stats.agility) // 10

    def reactions(self, bout: Bout) -> list[Offer]:
        if self.is_friendly:
            return []
        stats = bout.defender.stats
        offers = [NO_REACTION, Offer("dodge", "Dodge", max(stats.agility, stats.athletics), 1)]
        if self.ripostes:
            offers.append(Offer("parry", "Parry", stats.melee, 1))
        if stats.shield:
            offers.append(Offer("block", "Block", stats.endurance, 1))
        if self.ripostes and not bout.riposte:
            offers.append(Offer(RIPOSTE, "Riposte", stats.melee, 2))
        return offers


class Melee(Weapon, tag="melee", frozen=True):
    title: ClassVar[str] = "Melee"
    skill_name: ClassVar[str] = "Melee"
    ripostes: ClassVar[bool] = True

    def skill(self, stats: Stats) -> int:
        return stats.melee


class Ranged(Weapon, tag="ranged", frozen=True):
    title: ClassVar[str] = "Ranged"
    skill_name: ClassVar[str] = "Ranged"

    def skill(self, stats: Stats) -> int:
        return stats.ranged


class Spell(Attack, tag="spell", kw_only=True, frozen=True):
    title: ClassVar[str] = "Spell"
    meets_defense: ClassVar[bool] = False
    skill_name: ClassVar[str] = "Spellcasting"

    damage: Annotated[Dice, label("Dice", "Damage", "0 for a spell without damage")] = dice_default("0")
    critical_effect: Annotated[str, words("Critical effect", "Damage", "For a spell without damage")] = ""
    mana_cost: Annotated[int, number("Mana", "Cost", low=0)] = 0

    def skill(self, stats: Stats) -> int:
        return stats.spellcasting

    @property
    def price(self) -> tuple[Cost, ...]:
        return Cost(ACTION_POINTS, self.action_cost), Cost(MANA, self.mana_cost)

    def dice_and_modifier(self, stats: Stats, options: Options, more_dice: int = 0) -> tuple[Dice, int]:
        return self.damage.with_more(more_dice), stats.spellcasting // 10

    def steps_after(self, verdict: Verdict) -> tuple[Step, ...]:
        steps = Attack.steps_after(self, verdict)
        if verdict.critical and self.critical_effect:
            return (
                *steps,
                Remind(text=f"has the spell's critical effect: {self.critical_effect}", aloud=True),
            )
        return steps
