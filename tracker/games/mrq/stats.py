"""RuneQuest's stat block and options."""

from typing import Annotated, ClassVar, Literal

from tracker.dice.notation import Dice
from tracker.games.mrq import tables
from tracker.rules import attack
from tracker.rules.grid import Grid
from tracker.rules.resource import Cost
from tracker.schema.fields import Block, Name, Score, dice_default, label, number, words

COMBAT_ACTIONS, REACTIONS, MAGIC_POINTS = "combat_actions", "reactions", "magic_points"


class Parry(Block, frozen=True):
    title: ClassVar[str] = "Weapon or shield"

    name: Annotated[str, words("Name", required=True)] = "Shield"
    skill: Annotated[int, number("Skill %")] = 0
    ap: Annotated[int, number("AP")] = 0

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
    parries: Annotated[tuple[Parry, ...], label("Other parrying weapons and shields")] = ()
    combat_actions: (
        Annotated[int, number("Combat actions", "Each round", "Empty: from DEX", 1, 20)] | None
    ) = None
    reactions: Annotated[int, number("Reactions", "Each round", "Empty: as actions", 0, 20)] | None = None
    resilience: Annotated[int, number("Resilience %", "Skills")] = 0
    skills: Annotated[
        dict[Name, Score], label("Other skills", "Skills", "e.g. Persistence 40, Stealth 55")
    ] = {}

    @property
    def actions(self) -> int:
        return self.combat_actions or min(4, max(1, -(-self.dex // 6)))

    @property
    def magic(self) -> int:
        return (self.power or 0) if self.magic_points is None else self.magic_points


class Awareness(Block, frozen=True):
    unconscious: Annotated[bool, label("Unconscious", "Wounds", "From a failed Resilience roll")] = False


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
