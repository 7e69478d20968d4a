"""Fifth edition's stat block and options."""

import re
from typing import Annotated, Any, Literal

from tracker.dice.notation import Dice
from tracker.rules import attack
from tracker.rules.combatant import Combatant
from tracker.rules.modifier import Edge
from tracker.schema.fields import FILLED, Block, Name, Score, label, number, words

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
CREATURE_TYPES = (
    *("aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey"),
    *("fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead"),
)
CHALLENGES = ("0", "1/8", "1/4", "1/2", *map(str, range(1, 31)))
Size = Literal["tiny", "small", "medium", "large", "huge", "gargantuan"]
_SLOTS = re.compile(r"([0-9]{1,2}( ?/ ?[0-9]{1,2}){0,8})?")


def _score(short: str) -> Any:
    return number(short, "Abilities", low=0, high=99, on_card=True)


class Stats(Block, frozen=True):
    armor_class: Annotated[int, number("Armour Class")] = 10
    level: Annotated[int, number("Level", hint="A character's", low=1, high=20, on_card=True)] | None = None
    challenge: Annotated[
        str, words("Challenge", hint="A monster's: 1/4, 5", suggest=CHALLENGES, on_card=True, filters="range")
    ] = ""
    size: Annotated[Size, label("Size", ordered=True)] = "medium"
    creature_type: Annotated[str, words("Type", suggest=CREATURE_TYPES, filters="one")] = ""
    speed: Annotated[str, words("Speed", hint="Shown, not enforced", on_card=True)] = ""
    strength: Annotated[int, _score("STR")] = 10
    dexterity: Annotated[int, _score("DEX")] = 10
    constitution: Annotated[int, _score("CON")] = 10
    intelligence: Annotated[int, _score("INT")] = 10
    wisdom: Annotated[int, _score("WIS")] = 10
    charisma: Annotated[int, _score("CHA")] = 10
    saves: Annotated[dict[Name, Score], label("Saving throws", "Bonuses", "e.g. DEX 5, WIS 3")] = {}
    skills: Annotated[dict[Name, Score], label("Skills", "Bonuses", "e.g. Stealth 6")] = {}
    initiative_bonus: Annotated[int, number("Initiative bonus", "Bonuses", "Empty for its DEX")] | None = None
    immune: Annotated[tuple[Name, ...], label("Immune to", "Protection", "e.g. poison, Charmed")] = ()
    resistant: Annotated[tuple[Name, ...], label("Resistant to", "Protection", "e.g. cold, nonmagical")] = ()
    vulnerable: Annotated[tuple[Name, ...], label("Vulnerable to", "Protection", "e.g. fire")] = ()
    slots: Annotated[str, words("Spell slots", "Spells", "From level 1 up: 4/3/2")] = ""
    pact_slots: Annotated[bool, label("Slots return at any rest", "Spells", when={"slots": FILLED})] = False
    legendary_actions: Annotated[int, number("Legendary actions", "Legendary", "A round", 0, 100)] = 0
    legendary_resistances: Annotated[int, number("Legendary Resistances", "Legendary", "A day", 0, 100)] = 0
    rest_dice: Annotated[Dice, label("Hit Dice for rests", "Characters", "e.g. 5d10")] | None = None
    death_saves: Annotated[bool, label("Makes death saves", "Characters", "The party always does")] = False

    def __post_init__(self) -> None:
        if self.challenge and self.challenge not in CHALLENGES:
            raise ValueError("a challenge is 0, 1/8, 1/4, 1/2 or a whole number up to 30")
        if not _SLOTS.fullmatch(self.slots):
            raise ValueError("spell slots are up to nine numbers, from level 1 up: 4/3/2")
        if self.rest_dice and (
            self.rest_dice.flat or self.rest_dice.drops or min(self.rest_dice.signed_sides) < 0
        ):
            raise ValueError("Hit Dice for rests are dice alone, such as 5d10 or 3d10+2d6")

    @property
    def slots_by_level(self) -> tuple[int, ...]:
        return tuple(map(int, self.slots.split("/"))) if self.slots else ()


class State(Block, frozen=True):
    successes: Annotated[int, number("Successes", "Death saves", "Three stabilise it", 0, 3)] = 0
    failures: Annotated[int, number("Failures", "Death saves", "Three kill it", 0, 3)] = 0


Creature = Combatant[Stats, Any, State]


class Choices(attack.Choices, frozen=True):
    defense_modifier: Annotated[int, number("Armour Class modifier", hint="Cover is 2 or 5")] = 0
    edge: Annotated[Edge, label("Attack with", names={"none": "Usual dice"})] = "none"


class Options(attack.Options, frozen=True):
    hit_dice: Annotated[
        Literal["spent", "by_hand"],
        label("Hit Dice at a short rest", names={"spent": "Spent while they help", "by_hand": "Left to you"}),
    ] = "spent"
