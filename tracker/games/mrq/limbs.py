"""Which limbs an attack or a parry needs, and whether they can still be used."""

from tracker.games.mrq import wounds
from tracker.games.mrq.stats import Stats
from tracker.games.mrq.wounds import Character
from tracker.rules.locations import find_location

BOTH_ARMS = "right arm/left arm"


def weapon_arm(stats: Stats) -> str:
    return "left arm" if stats.left_handed else "right arm"


def shield_arm(stats: Stats) -> str:
    return "right arm" if stats.left_handed else "left arm"


def caution(character: Character, limbs: str, purpose: str) -> str:
    """`limbs` has a / between any two. One that the body lacks is not missed: a hound bites without arms."""
    for name in limbs.split("/"):
        place = find_location(character.locations, name.strip())
        if place and wounds.is_useless(character, place):
            return f"{character}'s {place.name} is useless, and {purpose} needs it."
    return ""
