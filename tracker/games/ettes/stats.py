"""Ettes Eternal's stat block and options."""

from typing import Annotated, Literal, get_args

from tracker.rules import attack
from tracker.rules.modifier import Edge
from tracker.schema.fields import Block, Name, Score, label, number

Tier = Literal["apprentice", "journeyman", "expert", "master", "legendary"]
Role = Literal["character", "mook", "standard", "lieutenant", "boss"]
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
ShieldSize = Literal["none", "small", "large", "tower"]
_SIZES = get_args(Size)
_ROLES = {"character": "Character", "standard": "Standard enemy"}
_SHIELDS = {"none": "None", "small": "Small", "large": "Large", "tower": "Tower"}
ACTION_POINTS, REACTION_POINTS, MANA = "action_points", "reaction_points", "mana"
FLOW_POINTS = "flow_points"
SHIELD_ARMOR = {"none": 0, "small": 1, "large": 2, "tower": 3}
WEAPON, SPELL = "weapon", "spell"


class Stats(Block, frozen=True):
    tier: Annotated[Tier, label("Tier", filters="range")] = "apprentice"
    role: Annotated[
        Role,
        label(
            "Role",
            hint="An enemy's dice are as listed, and a mook's damage is flat",
            names=_ROLES,
        ),
    ] = "character"
    level: Annotated[int, number("Level", hint="Empty for the first of its tier", low=1, high=20)] | None = (
        None
    )
    size: Annotated[Size, label("Size", ordered=True)] = "medium"
    melee: Annotated[int, number("Melee", "Skills")] = 0
    ranged: Annotated[int, number("Ranged", "Skills")] = 0
    spellcasting: Annotated[int, number("Spellcasting", "Skills")] = 0
    agility: Annotated[int, number("Agility", "Skills")] = 0
    athletics: Annotated[int, number("Athletics", "Skills")] = 0
    endurance: Annotated[int, number("Endurance", "Skills")] = 0
    willpower: Annotated[int, number("Willpower", "Skills")] = 0
    critical_range: Annotated[int, number("Critical range", "Skills", low=0, high=100)] = 5
    skills: Annotated[
        dict[Name, Score], label("Other skills", "Skills", "e.g. Stealth 45, Perception 60")
    ] = {}
    armor: Annotated[int, number("Armour", "Defence")] = 0
    shield: Annotated[bool, label("Shield", "Defence", "It can block")] = False
    shield_size: Annotated[
        ShieldSize,
        label("Shield size", "Defence", "It can block, and adds 1, 2 or 3 to Armour", names=_SHIELDS),
    ] = "none"
    action_points: Annotated[int, number("Action points", "Points", low=0, high=100)] = 5
    reaction_points: Annotated[int, number("Reaction points", "Points", low=0, high=100)] = 2
    mana: Annotated[int, number("Mana", "Points", low=0)] = 0
    flow: Annotated[bool, label("Flow", "Points", "It earns Flow Points, and has the Flow actions")] = False
    legendary_actions: Annotated[int, number("Legendary Actions", "Legendary", low=0, high=100)] = 0
    legendary_resistances: Annotated[int, number("Legendary Resistances", "Legendary", low=0, high=100)] = 0
    player: Annotated[bool, label("Player's character", "Standing", "Wins ties. The party always counts")] = (
        False
    )
    dying_checks: Annotated[bool, label("Makes Dying checks", "Standing", "The party always does")] = False

    def sizes_above(self, other: "Stats") -> int:
        return 0 if self.size == other.size else _SIZES.index(self.size) - _SIZES.index(other.size)


class State(Block, frozen=True):
    successes: Annotated[int, number("Successes", "Dying", "Three stabilise it", low=0, high=3)] = 0
    checks_left: Annotated[int, number("Checks left", "Dying", low=0)] = 4
    suffered: Annotated[
        tuple[Name, ...], label("Suffered in this fight", "Repeats", "e.g. Prone, Prone: it is then immune")
    ] = ()
    checked: bool = False
    """It has made this turn's Dying check."""


class Choices(attack.Choices, frozen=True):
    edge: Annotated[Edge, label("Attack with", names={"none": "Usual dice"})] = "none"
    defense_edge: Annotated[Edge, label("React with", names={"none": "Usual dice"})] = "none"
    automatic: Annotated[
        Literal["none", "normal", "hard", "major", "critical"],
        label("Automatic success", names={"none": "No"}),
    ] = "none"


class Options(attack.Options, frozen=True):
    tier_dice: Annotated[
        Literal["1-2-2-3-4", "1-2-3-4-5"],
        label("Weapon dice by tier", names={"1-2-3-4-5": "1-2-3-4-5 (a later printing)"}),
    ] = "1-2-2-3-4"
    level_bonus: Annotated[
        Literal["1-2", "2-4"],
        label(
            "Level bonus",
            names={"1-2": "Hard +1, major +2", "2-4": "Hard +2, major +4 (an earlier printing)"},
        ),
    ] = "1-2"
