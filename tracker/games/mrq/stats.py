"""RuneQuest's stat block and options."""

from typing import Annotated, ClassVar, Literal

from tracker.dice.notation import Dice
from tracker.games.mrq import tables
from tracker.rules import attack
from tracker.rules.grid import Grid
from tracker.rules.resource import Cost
from tracker.schema.fields import Block, Name, Score, dice_default, label, number, words
from tracker.words import counted

COMBAT_ACTIONS, REACTIONS, MAGIC_POINTS = "combat_actions", "reactions", "magic_points"
OFF_HAND = "off hand"
LIMBS = ("right arm", "left arm", "right arm/left arm", "head")


class Parry(Block, frozen=True):
    title: ClassVar[str] = "Weapon or shield"

    name: Annotated[str, words("Name", required=True)] = "Shield"
    skill: Annotated[int, number("Skill %")] = 0
    ap: Annotated[int, number("AP")] = 0
    limbs: Annotated[str, words("Held in", hint="Empty for the shield arm", suggest=LIMBS)] = ""

    def __str__(self) -> str:
        return f"{self.name} {self.skill}%, AP {self.ap}"


class Stats(Block, frozen=True):
    strength: Annotated[int, number("STR", "Characteristics", low=0, high=1000)] = 10
    con: Annotated[int, number("CON", "Characteristics", low=0, high=1000)] = 10
    siz: Annotated[int, number("SIZ", "Characteristics", low=0, high=1000)] = 10
    dex: Annotated[int, number("DEX", "Characteristics", low=0, high=1000)] = 10
    intelligence: Annotated[int, number("INT", "Characteristics", low=0, high=1000)] = 10
    power: (
        Annotated[int, number("POW", "Characteristics", "Empty: 10, with no magic points", 0, 1000)] | None
    ) = None
    damage_modifier: Annotated[Dice, label("Damage modifier", "Characteristics", "Such as 1d2 or -1d4")] = (
        dice_default("0")
    )
    magic_points: Annotated[int, number("Magic points", "Characteristics", "Empty: POW", low=0)] | None = None
    dodge: Annotated[int, number("Dodge %", "Defence")] = 0
    armor: Annotated[int, number("Armour", "Defence", "For a single pool; locations have their own")] = 0
    parry: Annotated[int, number("Parry %", "Defence")] = 0
    parry_ap: Annotated[int, number("Parry AP", "Defence")] = 0
    left_handed: Annotated[bool, label("Left-handed", "Defence", "Its shield is on the right arm")] = False
    parries: Annotated[tuple[Parry, ...], label("Other parrying weapons and shields")] = ()
    combat_actions: (
        Annotated[int, number("Combat actions", "Each round", "Empty: from DEX", 1, 20)] | None
    ) = None
    reactions: Annotated[int, number("Reactions", "Each round", "Empty: as actions", 0, 20)] | None = None
    second_weapon: Annotated[
        bool, label("Second weapon or shield", "Each round", "It gives one more action or reaction")
    ] = False
    resilience: Annotated[int, number("Resilience %", "Skills")] = 0
    skills: Annotated[
        dict[Name, Score], label("Other skills", "Skills", "e.g. Persistence 40, Stealth 55")
    ] = {}

    @property
    def actions(self) -> int:
        return self.combat_actions or min(4, max(1, -(-self.dex // 6)))

    @property
    def all_skills(self) -> dict[str, int]:
        untrained = {
            "Acrobatics": self.dex,
            "Athletics": self.strength + self.dex,
            "First Aid": self.intelligence,
            "Persistence": 10 + self.usual_power,
        }
        trained = {name.strip().casefold() for name in self.skills}
        return {
            **{"Resilience": self.resilience, "Dodge": self.dodge, "Parry": self.parry},
            **{name: score for name, score in untrained.items() if name.casefold() not in trained},
            **self.skills,
        }

    @property
    def usual_power(self) -> int:
        return 10 if self.power is None else self.power

    @property
    def magic(self) -> int:
        return (self.power or 0) if self.magic_points is None else self.magic_points


class Wound(Block, frozen=True):
    title: ClassVar[str] = "Wound"

    name: Annotated[str, words("Location", required=True)] = "chest"
    major: Annotated[bool, label("Major", hint="If not, it is serious")] = False
    aided: Annotated[bool, label("Bandaged", hint="It has had First Aid")] = False
    rounds: Annotated[int, number("Rounds to live", hint="Empty if it is not bleeding", low=1)] | None = None

    def __str__(self) -> str:
        bleeding = f", {counted(self.rounds, 'round')} to live" if self.rounds else ""
        grade = "major" if self.major else "serious"
        return f"{self.name}, {grade}{', bandaged' if self.aided else bleeding}"


class Health(Block, frozen=True):
    unconscious: Annotated[bool, label("Unconscious", "Wounds", "From a failed Resilience roll")] = False
    wounds: Annotated[tuple[Wound, ...], label("Serious and major wounds")] = ()


class Options(attack.Options, frozen=True):
    strike_rank: Annotated[
        Literal["each-round", "once"],
        label("Strike Rank", names={"each-round": "Rolled each round", "once": "Rolled once"}),
    ] = "each-round"
    defence_declared: Annotated[
        Literal["before", "after"],
        label(
            "A defence is declared",
            names={"before": "Before the attack is rolled", "after": "After a successful attack"},
        ),
    ] = "before"
    major_wounds: Annotated[
        Literal["down", "rolled"],
        label(
            "A major wound to a vital location",
            names={"down": "Puts it down", "rolled": "Calls for Resilience, or it dies"},
        ),
    ] = "down"
    riposte: Annotated[
        Literal["free", "reaction"],
        label("A riposte", names={"free": "Is free", "reaction": "Uses a reaction"}),
    ] = "free"
    table: Annotated[
        Literal["detailed", "simple", "simple-strict"],
        label("Tables", names={"simple-strict": "Simple, strict (a dodge stops a critical)"}),
    ] = "detailed"
    house_tables: Annotated[
        tuple[Grid, ...],
        label(
            "House tables",
            hint=f"Used instead of the tables above. {tables.CELL_HELP}",
            presets=tables.presets,
        ),
    ] = ()

    @property
    def riposte_price(self) -> tuple[Cost, ...]:
        return (Cost(REACTIONS, 1),) if self.riposte == "reaction" else ()

    def __post_init__(self) -> None:
        if self.house_tables:
            tables.check_tables(self.house_tables)
