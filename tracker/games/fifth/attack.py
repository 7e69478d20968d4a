"""Fifth edition's attacks, a d20 against Armour Class, and its other kinds of ability."""

from collections.abc import Hashable, Sequence
from typing import Annotated, ClassVar, Literal

from tracker.dice.notation import D20, Dice
from tracker.games.fifth import protection
from tracker.games.fifth.checks import d20
from tracker.games.fifth.points import LEGENDARY_ACTIONS, REACTION
from tracker.games.fifth.stats import Choices, Options, Stats
from tracker.rules import attack
from tracker.rules.ability import Ability
from tracker.rules.attack import Part, Ruling, Verdict
from tracker.rules.effective import Effective
from tracker.rules.needs import on_the_dice
from tracker.rules.referee import Referee
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import dice_default, label, number

Bout = attack.Bout[Stats, Choices, Options]
Result = Literal["miss", "parried", "hit", "critical"]
NEAR, FAR = "Within 5 feet", "Beyond 5 feet"
"""Every attack is called one or the other. Each is also the option by which the GM says so."""
SPELL, LEVELLED, BY_STRENGTH = "spell", "levelled", "strength"
SpellLevel = Annotated[int, number("Level", hint="Of its slot; 0 if it takes none", low=0, high=9)]
_IN_WORDS = {"miss": "a miss", "parried": "a miss", "hit": "a hit", "critical": "a critical hit"}


def _to_hit(needed: int, bonus: int, critical_from: int) -> str:
    face = min(max(2, needed - bonus), critical_from)
    if face != needed - bonus:
        return f"needs {face} on the die to hit"
    return f"needs {needed} to hit{on_the_dice(D20, bonus, needed)}"


class Attack(attack.Attack, kw_only=True, frozen=True):
    rulings: ClassVar[tuple[Ruling, ...]] = ("miss", "hit", "critical")
    reaction_points: ClassVar[str] = REACTION.name
    doubles_dice: ClassVar[bool] = True

    bonus: Annotated[int, number("To hit")] = 0
    damage: Annotated[Dice, label("Dice", "Damage", "With its flat bonus: 1d8+3")] = dice_default("0")
    critical_from: Annotated[int, number("Critical from", "More", "The least d20 roll", 2, 20)] = 20

    @property
    def is_melee(self) -> bool:
        return False

    @property
    def against(self) -> str:
        return "AC"

    def names_with(self, options: Sequence[str]) -> tuple[str, ...]:
        declared = NEAR in options or FAR in options
        return *self.names, *options, *([] if declared else [NEAR if self.is_melee else FAR])

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        if self.is_friendly:
            return Verdict("hit", self.blow_for("hit", None))
        modifiers = RollModifiers("attack", bout.attacker, referee, bout.choices.modifier)
        if bout.attacker.modifiers or bout.defender.modifiers:
            modifiers.own("attacks", "", bout.names).against(bout.defender, bout.names)
        modifiers.tilt(bout.choices.edge, "declared")
        modifiers.explain()
        if modifiers.result == "rolled":
            result = self._rolled(bout, modifiers, referee)
        else:
            result = "hit" if modifiers.result == "success" else "miss"
        if result == "miss" or result == "parried":
            return Verdict("miss", defended=result == "parried")
        return Verdict("hit", self.blow_for(result, None), result == "critical")

    def _rolled(self, bout: Bout, modifiers: RollModifiers, referee: Referee) -> Result:
        defender, cover = bout.defender, bout.choices.defense_modifier
        defender.explain("Armour Class", referee)
        if cover:
            referee.note("{}'s Armour Class has {:+} (modifier).", defender.combatant, cover)
        template = "Its Armour Class has {}."
        usual = defender.stats.armor_class + cover
        usual += bout.attacker.total("defenses_against", referee, template, bout.names)
        needed = usual + defender.total("defenses", referee, template, bout.names)
        bonus = self.bonus + modifiers.total

        def by_total(total: int) -> Result:
            return "hit" if total >= needed else "parried" if total >= usual else "miss"

        def grade(total: int) -> Result:
            face = total - bonus
            return "critical" if face >= self.critical_from else "miss" if face == 1 else by_total(total)

        referee.needs("attack", _to_hit, needed, bonus, self.critical_from)
        roll = referee.check("attack", "Attack", d20(modifiers), bout.attacker.combatant, grade, bonus)
        result = by_total(roll.total) if roll.finished else grade(roll.total)  # A total hides its die.
        natural = "a natural 1, " * (not roll.finished and roll.natural == 1)
        referee.note("{} against AC {}: {}{}.", roll, needed, natural, _IN_WORDS[result])
        return result

    def blow_for(self, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        return ruling if self.damage and ruling != "miss" else None

    def parts(self, bout: Bout, blow: Hashable, more_dice: int) -> list[Part]:
        remark = f" {self.damage_type}" if self.damage_type and not self.is_friendly else ""
        return [
            Part("damage", self.roll_label, self.damage_type, self.damage.with_more(more_dice), 0, remark)
        ]

    def summary(self, attacker: Effective[Stats], options: Options) -> str:
        said = [f"{self.bonus:+} to hit"] * (not self.is_friendly)
        return ", ".join(said + [f"{self.damage} {self.damage_type}".strip()] * bool(self.damage))


class Weapon(Attack, kw_only=True, frozen=True):
    kind_words: ClassVar[tuple[str, ...]] = ("weapon",)

    magical: Annotated[bool, label("Magical", "Weapon")] = False
    silvered: Annotated[bool, label("Silvered", "Weapon")] = False
    adamantine: Annotated[bool, label("Adamantine", "Weapon")] = False

    @property
    def names(self) -> tuple[str, ...]:
        return *super().names, *protection.weapon_words(self.magical, self.silvered, self.adamantine)


class Melee(Weapon, tag="melee", kw_only=True, frozen=True):
    title: ClassVar[str] = "Melee"

    finesse: Annotated[bool, label("Finesse", "Weapon", "It is made with DEX, and not STR")] = False

    @property
    def names(self) -> tuple[str, ...]:
        return *super().names, *[BY_STRENGTH] * (not self.finesse)

    @property
    def is_melee(self) -> bool:
        return True


class Ranged(Weapon, tag="ranged", frozen=True):
    title: ClassVar[str] = "Ranged"


def _spell_words(level: int) -> tuple[str, ...]:
    return protection.MAGICAL, *[LEVELLED] * bool(level)


class SpellAttack(Attack, tag="spell_attack", kw_only=True, frozen=True):
    title: ClassVar[str] = "Spell attack"
    kind_words: ClassVar[tuple[str, ...]] = (SPELL,)

    level: SpellLevel = 0
    touch: Annotated[bool, label("Touch", hint="It is a melee attack")] = False

    @property
    def is_melee(self) -> bool:
        return self.touch

    @property
    def names(self) -> tuple[str, ...]:
        return *super().names, *_spell_words(self.level), "melee" if self.touch else "ranged"


class Spell(Ability, tag="spell", kw_only=True, frozen=True):
    """One with no attack roll."""

    title: ClassVar[str] = "Spell"
    takes_more_dice: ClassVar[bool] = True

    level: SpellLevel = 0

    @property
    def names(self) -> tuple[str, ...]:
        return *super().names, *_spell_words(self.level)


class Legendary(Ability, tag="legendary", kw_only=True, frozen=True):
    title: ClassVar[str] = "Legendary"
    between_turns: ClassVar[bool] = True

    cost: Annotated[int, number("Legendary actions", hint="How many it takes", low=0, high=100)] = 1

    @property
    def price(self) -> tuple[Cost, ...]:
        return (Cost(LEGENDARY_ACTIONS, self.cost),)
