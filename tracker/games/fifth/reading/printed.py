"""A stat block with its parts told apart, but still in its own words."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Section = Literal["trait", "action", "bonus action", "reaction", "legendary", "lair"]


class Entry(NamedTuple):
    section: Section
    name: str
    """With what is in brackets after it: “Fire Breath (Recharge 5–6)”, “Wing Attack (Costs 2 Actions)”."""
    text: str
    """Without markup. Its paragraphs are lines, and no other line is broken."""


@dataclass
class Printed:
    """What is not given is empty."""

    name: str
    kind: str = ""
    """Such as “Large dragon (chromatic), chaotic evil”."""
    armor_class: str = ""
    """Such as “17 (natural armor)”."""
    hitpoints: str = ""
    """Such as “135 (18d10 + 36)”."""
    initiative: str = ""
    """The bonus: “+7 (17)”."""
    speed: str = ""
    scores: dict[str, int] = field(default_factory=dict)
    """By STR, DEX, CON, INT, WIS and CHA."""
    saves: str = ""
    """Such as “Dex +5, Con +10”."""
    skills: str = ""
    vulnerable: str = ""
    resistant: str = ""
    immune: str = ""
    """Types of damage and conditions, with commas and semicolons as printed."""
    challenge: str = ""
    """Such as “1/4 (50 XP)”."""
    remarks: list[str] = field(default_factory=list)
    """Lines that no rule needs, each with its label: senses, languages, gear."""
    legendary_intro: str = ""
    """The words under that heading, which may say how many it has."""
    entries: list[Entry] = field(default_factory=list)
    strays: list[str] = field(default_factory=list)
    """Whatever fitted nowhere."""
    is_player: bool = False
    source: str = ""
