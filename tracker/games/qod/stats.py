"""Quest of Destiny's stat block, attacks and options."""

from typing import Annotated, ClassVar, Literal

from tracker.dice.notation import MAX_DICE, Dice
from tracker.rules import attack, checks
from tracker.rules.combatant import MAX_RECOVERY
from tracker.rules.effects import Effect
from tracker.schema.fields import Block, Name, Score, dice_default, label, number, words

PHYSICAL = ("bludgeoning", "chopping", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("annihilation", "bleed", "caustic", "cold", "entaxic", "entropic", "fire", "force", "hellfire"),
    *("holy", "lightning", "necrotic", "nethercold", "poison", "psychic", "radiant", "sonic", "vile"),
)
Injury = Literal["moderate", "severe", "critical", "lethal"]
_DEFENCES = ("Reflex", "Touch")


class Stats(Block, frozen=True):
    glance_ac: Annotated[int, number("Glance AC", "Defences")] = 0
    hit_ac: Annotated[int, number("Hit AC", "Defences", "Equal to Glance AC without armour")] = 0
    defenses: Annotated[
        dict[Name, Score], label("Other defences", "Defences", "e.g. Reflex 14, Touch 11")
    ] = {}
    immune: Annotated[tuple[Name, ...], label("Immune to", "Protection", "e.g. poison, psychic")] = ()
    resistance: Annotated[dict[Name, Score], label("Resistance %", "Protection", "e.g. fire 50, all 10")] = {}
    reduction: Annotated[dict[Name, Score], label("Reduction", "Protection", "e.g. slashing 2, all 1")] = {}
    initiative_order: Annotated[
        int, number("Initiative Order", "Turns", "Higher acts first in a segment")
    ] = 0
    resilience: Annotated[int, number("Resilience", "At 0 hitpoints")] = 0
    simple: Annotated[bool, label("Simple monster", "At 0 hitpoints", "It dies, with no Injury Check")] = (
        False
    )
    skills: Annotated[dict[Name, Score], label("Skills and saves", "Checks", "e.g. Stealth 6, Will 3")] = {}


class Harm(Block, frozen=True):
    """Each of these is −10 on an Injury Check."""

    moderate: Annotated[int, number("Moderate", "Injuries", low=0)] = 0
    severe: Annotated[int, number("Severe", "Injuries", low=0)] = 0
    critical: Annotated[int, number("Critical", "Injuries", low=0)] = 0
    lethal: Annotated[int, number("Lethal", "Injuries", low=0)] = 0
    maladies: Annotated[int, number("Other maladies", "Injuries", low=0)] = 0


class ExtraDamage(Block, frozen=True):
    title: ClassVar[str] = "Extra damage"

    damage: Annotated[Dice, label("Damage")] = dice_default("0")
    type: Annotated[str, words("Type", suggest="damage_types")] = "fire"

    def __str__(self) -> str:
        return f"{self.damage} {self.type}"


class Power(attack.Attack, kw_only=True, frozen=True):
    bonus: Annotated[int, number("Attack bonus", "To hit")] = 0
    damage_bonus: Annotated[int, number("Damage bonus", "Damage")] = 0
    damage_type: Annotated[str, words("Damage type", "Damage", suggest="damage_types")] = ""
    recovery: Annotated[int, number("Recovery Time", "Time", "In segments", 1, MAX_RECOVERY)] = 5
    casting_time: Annotated[int, number("Casting Time", "Time", "In segments", 0, MAX_RECOVERY)] = 0
    on_miss: Annotated[tuple[Effect, ...], label("Effects on a miss")] = ()

    @property
    def miss_effects(self) -> tuple[Effect, ...]:
        return self.on_miss

    @property
    def recovery_time(self) -> int:
        return self.recovery

    @property
    def casting_segments(self) -> int:
        return self.casting_time


class Weapon(Power, tag="weapon", kw_only=True, frozen=True):
    title: ClassVar[str] = "Weapon"
    dice_field: ClassVar[str] = "weapon_die"

    arn: Annotated[int, number("Armor Negation", "To hit")] = 0
    defense: Annotated[str, words("Against", "To hit", "Empty for armour class", suggest=_DEFENCES)] = ""
    weapon_die: Annotated[Dice, label("Weapon die", "Damage")] = dice_default("0")
    weapon_dice: Annotated[int, number("Times [xWD]", "Damage", low=0, high=MAX_DICE)] = 1
    crit_chance: Annotated[int, number("Critical Chance %", "Critical Strike")] = 0
    crit_damage: Annotated[Dice, label("Critical Damage", "Critical Strike")] = dice_default("0")
    extra: Annotated[tuple[ExtraDamage, ...], label("Extra damage")] = ()

    def __post_init__(self) -> None:
        self.weapon_die.times(self.weapon_dice)  # Refuses too many dice now, not in mid-fight.


class Magic(Power, tag="magic", kw_only=True, frozen=True):
    title: ClassVar[str] = "Magic"

    defense: Annotated[str, words("Against", "To hit", required=True, suggest=_DEFENCES)] = "Reflex"
    damage: Annotated[Dice, label("Dice", "Damage")] = dice_default("0")
    bonus_multiple: Annotated[int, number("Bonus multiple", "Damage", low=-1000, high=1000)] = 1
    miss_percent: Annotated[int, number("On a miss %", "Damage", low=0, high=1000)] = 0
    heals: Annotated[bool, label("Heals instead", "Damage", "No attack roll is made")] = False

    @property
    def is_healing(self) -> bool:
        return self.heals


class Choices(attack.Choices, frozen=True):
    advantage: Annotated[int, number("Advantages", low=0, high=1000)] = 0
    disadvantage: Annotated[int, number("Disadvantages", low=0, high=1000)] = 0


class Options(attack.Options, frozen=True):
    critical_on_glance: Annotated[
        Literal["full", "halved"],
        label(
            "Critical Damage on a glance", names={"full": "Added in full", "halved": "Halved with the rest"}
        ),
    ] = "full"
    tide: Annotated[int, number("Amount", "Tide of Battle", "Added to attack totals and defences", low=0)] = 0
    tide_side: Annotated[Literal["party", "foes"], label("Favours", "Tide of Battle")] = "party"


class Save(checks.Check, frozen=True):
    dice: Annotated[Dice, label("Dice")] = dice_default("d20")
    target: Annotated[int, number("Target", hint="Empty to just roll")] | None = None
    again: Annotated[bool, label("A save tried again", hint="It takes 2 segments")] = False

    @property
    def segments(self) -> int:
        return 2 if self.again else 0
