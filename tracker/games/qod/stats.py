"""Quest of Destiny's stat block and options."""

from typing import Annotated, Literal

from msgspec.structs import replace

from tracker.rules import attack
from tracker.rules.ability import MAX_SEGMENTS
from tracker.rules.balance import Balance
from tracker.schema.fields import FILLED, Block, Name, Score, label, number, words

PHYSICAL = ("bludgeoning", "chopping", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("annihilation", "bleed", "caustic", "cold", "entaxic", "entropic", "fire", "force", "hellfire"),
    *("holy", "lightning", "necrotic", "nethercold", "poison", "psychic", "radiant", "sonic", "vile"),
)
Injury = Literal["moderate", "severe", "critical", "lethal"]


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
    simple: Annotated[bool, label("Simple monster", "Monsters", "3 AP a turn; dies at 0 hitpoints")] = False
    simple_recovery: (
        Annotated[
            int,
            number(
                "Fixed Recovery Time",
                "Monsters",
                "Empty for its first attack's",
                1,
                MAX_SEGMENTS,
                when={"simple": FILLED},
            ),
        ]
        | None
    ) = None
    legendary: Annotated[bool, label("Legendary", "Monsters", "One Automatic Action a round")] = False
    automatic_power: Annotated[
        str,
        words(
            "Automatic power",
            "Monsters",
            "Empty for any",
            suggest="ability_names",
            must_match=True,
            when={"legendary": FILLED},
        ),
    ] = ""
    energy: Annotated[int, number("Energy", "Powers", "Returns at any rest", low=0)] = 0
    short_rest_uses: Annotated[int, number("Short Rest uses", "Powers", low=0)] = 0
    extended_rest_uses: Annotated[int, number("Extended Rest uses", "Powers", low=0)] = 0
    skills: Annotated[dict[Name, Score], label("Skills and saves", "Checks", "e.g. Stealth 6, Will 3")] = {}


class State(Block, frozen=True):
    moderate: Annotated[int, number("Moderate", "Injuries", low=0)] = 0
    severe: Annotated[int, number("Severe", "Injuries", low=0)] = 0
    critical: Annotated[int, number("Critical", "Injuries", low=0)] = 0
    lethal: Annotated[int, number("Lethal", "Injuries", low=0)] = 0
    maladies: Annotated[int, number("Other maladies", "Injuries", low=0)] = 0
    recovery: Annotated[int, number("", low=1, high=MAX_SEGMENTS)] = 5
    """The Recovery Time of its last action."""
    saving: Annotated[int, number("", low=0, high=MAX_SEGMENTS)] = 0
    """Segments of its present action spent on trying saves again."""

    @property
    def afflictions(self) -> int:
        """Each is −10 on an Injury Check."""
        return self.moderate + self.severe + self.critical + self.lethal + self.maladies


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

    @property
    def balance(self) -> Balance:
        return Balance("Tide of Battle", self.tide_side, self.tide)

    def with_balance(self, balance: Balance) -> "Options":
        return replace(self, tide=balance.amount, tide_side=balance.side)
