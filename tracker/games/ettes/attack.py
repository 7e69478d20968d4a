"""Ettes Eternal's attacks: a check, then perhaps a reaction, compared by level."""

from collections.abc import Hashable
from typing import Annotated, ClassVar, get_args

from msgspec.structs import replace

from tracker.dice.notation import MAX_DICE, Dice
from tracker.games.ettes import reactions
from tracker.games.ettes.checks import (
    CRITICAL,
    CRITICAL_FAILURE,
    HARD,
    IN_WORDS,
    NORMAL,
    Level,
    check,
    is_player,
)
from tracker.games.ettes.reactions import DEFLECT, INTERCEPT, INTERCEPTION, Bout
from tracker.games.ettes.stats import (
    ACTION_POINTS,
    MANA,
    REACTION_POINTS,
    SPELL,
    WEAPON,
    Options,
    Stats,
    Tier,
)
from tracker.rules import attack
from tracker.rules.attack import RIPOSTE, Part, Ruling, Verdict, declare_reaction
from tracker.rules.effective import Effective
from tracker.rules.modifier import Edge
from tracker.rules.referee import Offer, Referee
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.rules.vocabulary import Remind, Step
from tracker.schema.fields import dice_default, label, number, words
from tracker.words import Later

Blow = tuple[Level, int]
"""The attack's level, and what its damage is multiplied by."""

REFUNDED = "reaction_refunded"
REACTION_ATTACK = "Reaction Attack"
_TIER_DICE = {
    "1-2-2-3-4": dict(zip(get_args(Tier), (1, 2, 2, 3, 4), strict=True)),
    "1-2-3-4-5": dict(zip(get_args(Tier), (1, 2, 3, 4, 5), strict=True)),
}
_LEVEL_BONUS = {"1-2": (1, 2), "2-4": (2, 4)}


class Attack(attack.Attack, kw_only=True, frozen=True):
    skill_name: ClassVar[str]
    rulings: ClassVar[tuple[Ruling, ...]] = ("miss", "hit", "critical")
    roll_names: ClassVar[tuple[str, ...]] = ("attack", "attack_again", "reaction", "reaction_again", "damage")
    picks: ClassVar[tuple[str, ...]] = (INTERCEPT, DEFLECT)
    pick_rolls: ClassVar[tuple[str, ...]] = (INTERCEPTION,)
    riposte_names: ClassVar[tuple[str, ...]] = (RIPOSTE, REACTION_ATTACK)
    reaction_names: ClassVar[tuple[str, ...]] = ("none", "dodge", "parry", "block", "riposte")
    reaction_points: ClassVar[str] = REACTION_POINTS
    attacker_stats: ClassVar[tuple[str, ...]] = ("tier", "melee", "ranged", "spellcasting", "critical_range")

    to_hit: Annotated[int, number("To hit", "More", "Such as −20 without proficiency")] = 0
    edge: Annotated[Edge, label("Always has", "More", names={"none": "No Advantage"})] = "none"
    unerring: Annotated[bool, label("Unerring", "More", "An automatic normal success")] = False
    damage_bonus: Annotated[int, number("Flat bonus", "Damage")] = 0
    action_cost: Annotated[int, number("Action points", "Cost", low=0, high=100)] = 2

    def skill(self, stats: Stats) -> int:
        raise NotImplementedError

    def dice_and_modifier(self, stats: Stats, options: Options, more_dice: int = 0) -> tuple[Dice, int]:
        raise NotImplementedError

    @property
    def price(self) -> tuple[Cost, ...]:
        return (Cost(ACTION_POINTS, self.action_cost),)

    @property
    def is_stopped_by_armor(self) -> bool:
        return True

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        level, attacker = self._level(bout, referee), bout.attacker.combatant
        if level < NORMAL:
            return Verdict("miss", remark=IN_WORDS[level])
        success = reactions.Success(level, self.skill(attacker.stats), is_player(attacker))
        hit = Verdict("hit", self._blow(level), level == CRITICAL, IN_WORDS[level], rank=success)
        if bout.others and self.targets == "enemy":
            ally, takes_it = reactions.intercept(bout, success, referee)
            hit = replace(hit, owed=((ally, reactions.INTERCEPT_COST),)) if ally else hit
            if takes_it:
                return replace(hit, struck=ally, remark=f"{hit.remark}, intercepted", defense=(INTERCEPT,))
        reaction = declare_reaction(bout, "Reaction", referee)
        return hit if reaction.skill is None else self._against(reaction, bout, success, hit, referee)

    def _against(
        self, reaction: Offer, bout: Bout, success: reactions.Success, hit: Verdict, referee: Referee
    ) -> Verdict:
        answer, wins = reactions.react(bout, success, reaction, referee)
        level, names = Level(success.level), reactions.names_of(reaction)
        refunded = answer == CRITICAL and level != CRITICAL
        if refunded:
            referee.note("A critical reaction gets its point back.")
        cost, follow_ups = max(0, reaction.cost - refunded), (REFUNDED,) * refunded
        if not wins:
            blow = self._blow(level, answer == CRITICAL_FAILURE)
            return replace(
                hit, blow=blow, follow_ups=follow_ups, reaction_cost=cost, defended=True, defense=names
            )
        follow_ups += (RIPOSTE,) * (reaction.key == RIPOSTE)
        stopped = Verdict(
            "avoided", None, False, reaction.key, follow_ups, cost, True, (), names, 0, hit.owed
        )
        if bout.others and hit.blow and "parry" in names and (other := reactions.deflect(bout, referee)):
            owed = (*hit.owed, (bout.defender.combatant.id, reactions.DEFLECT_COST))
            return replace(stopped, blow=hit.blow, remark="Deflection", struck=other, owed=owed)
        return stopped

    def _level(self, bout: Bout, referee: Referee) -> Level:
        attacker, choices = bout.attacker, bout.choices
        modifiers = RollModifiers("attack", attacker, referee, choices.modifier)
        modifiers.add(self.to_hit, self.name)
        modifiers.tilt(self.edge, self.name)
        if self.is_friendly:
            modifiers.own("checks", self.skill_name, bout.names)
        elif attacker.modifiers or bout.defender.modifiers:
            modifiers.own("attacks", self.skill_name, bout.names).against(bout.defender, bout.names)
        automatic = NORMAL if self.unerring else None
        if choices.automatic != "none":
            automatic = Level[choices.automatic.upper()]
        else:
            modifiers.tilt(choices.edge, "declared")
        skill, unmodified = self.skill(attacker.stats), self.skill(attacker.combatant.stats)
        return check(
            self.skill_name,
            skill,
            unmodified,
            modifiers,
            for_all=isinstance(self, Spell),
            automatic=automatic,
        )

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
        stats = bout.attacker.combatant.stats
        dice, modifier = self.dice_and_modifier(stats, bout.options, more_dice)
        plain = blow[0] == NORMAL or stats.role == "mook"
        level_bonus = 0 if plain else _LEVEL_BONUS[bout.options.level_bonus][blow[0] != HARD]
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
                armored=self.is_stopped_by_armor,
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
        text = f"{self.skill_name} {self.skill(attacker.stats) + self.to_hit}"
        if dice or self.damage_bonus:
            text += (
                f", {Dice(dice.terms, dice.flat + modifier + self.damage_bonus)} {self.damage_type}".rstrip()
            )
        return text


def _modifier(stats: Stats, skill: int) -> int:
    return 0 if stats.role == "mook" else skill // 10


def _bonuses_in_words(skill: int, level: int, flat: int) -> str:
    return f" (skill {skill:+}, level {level:+}{f', flat {flat:+}' if flat else ''})"


class Weapon(Attack, kw_only=True, frozen=True):
    dice_field: ClassVar[str] = "weapon_die"
    kind_words: ClassVar[tuple[str, ...]] = (WEAPON,)

    weapon_die: Annotated[
        Dice, label("Weapon die", "Damage", "A character's tier gives the number of dice")
    ] = dice_default("0")
    armor_ignored: Annotated[int, number("Armour ignored", "Damage", low=0)] = 0

    def __post_init__(self) -> None:
        if len(self.weapon_die.signed_sides) * 5 > MAX_DICE:
            raise ValueError(f"at the highest tier a weapon die of {self.weapon_die} is over {MAX_DICE} dice")

    @property
    def pierces(self) -> int:
        return self.armor_ignored

    def dice_and_modifier(self, stats: Stats, options: Options, more_dice: int = 0) -> tuple[Dice, int]:
        modifier = _modifier(stats, max(self.skill(stats), stats.agility))
        if stats.role != "character":
            return self.weapon_die.with_more(more_dice), modifier
        return self.weapon_die.times(max(0, _TIER_DICE[options.tier_dice][stats.tier] + more_dice)), modifier

    def reactions(self, bout: Bout) -> list[Offer]:
        return [] if self.is_friendly else reactions.offers(bout, in_melee=self.ripostes)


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
    takes_more_dice: ClassVar[bool] = True
    skill_name: ClassVar[str] = "Spellcasting"

    damage: Annotated[Dice, label("Dice", "Damage", "0 for a spell without damage")] = dice_default("0")
    critical_effect: Annotated[str, words("Critical effect", "Damage", "For a spell without damage")] = ""
    mana_cost: Annotated[int, number("Mana", "Cost", low=0)] = 0
    meets_armor: Annotated[bool, label("Meets armour", "More", "Few spells do")] = False

    @property
    def is_stopped_by_armor(self) -> bool:
        return self.meets_armor

    def skill(self, stats: Stats) -> int:
        return stats.spellcasting

    @property
    def price(self) -> tuple[Cost, ...]:
        return Cost(ACTION_POINTS, self.action_cost), Cost(MANA, self.mana_cost)

    def dice_and_modifier(self, stats: Stats, options: Options, more_dice: int = 0) -> tuple[Dice, int]:
        return self.damage.with_more(more_dice), _modifier(stats, stats.spellcasting)

    def steps_after(self, verdict: Verdict) -> tuple[Step, ...]:
        steps = Attack.steps_after(self, verdict)
        if verdict.critical and self.critical_effect:
            return (
                *steps,
                Remind(text=f"has the spell's critical effect: {self.critical_effect}", aloud=True),
            )
        return steps
