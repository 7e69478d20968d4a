"""Invented monsters in the format of 5e-database. Their figures vary, so that no cache of words flatters."""

import json
from random import Random
from typing import Any

from tracker.games.fifth.stats import CHALLENGES, CREATURE_TYPES, DAMAGE_TYPES

_SCORES = ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")


def _monster(number: int, random: Random) -> dict[str, Any]:
    it = f"The gloam{number}"

    def damage() -> str:
        count, sides, plus = random.randint(1, 9), random.choice((4, 6, 8, 10, 12)), random.randint(1, 9)
        mean = count * (sides + 1) // 2 + plus
        return f"{mean} ({count}d{sides} + {plus}) {random.choice(DAMAGE_TYPES)} damage"

    def save() -> str:
        return f"a DC {random.randint(10, 22)} {random.choice(_SCORES).capitalize()} saving throw"

    def attack(name: str, rider: str) -> dict[str, Any]:
        hit = f"+{random.randint(2, 14)} to hit, reach {random.choice((5, 10, 15))} ft., one target"
        return {"name": name, "desc": f"Melee Weapon Attack: {hit}. Hit: {damage()}{rider}."}

    actions = [
        {
            "name": "Multiattack",
            "desc": f"{it} makes three attacks: one with its beak and two with its hooks.",
        },
        attack("Beak", f" plus {damage()}"),
        attack("Hook", f". If the target is a creature, it must succeed on {save()} or be knocked prone"),
        {
            "name": "Murk",
            "desc": f"{it} spews murk in a 30-foot cone. Each creature in that area must make {save()}, "
            f"taking {damage()} on a failed save, or half as much damage on a successful one.",
            "usage": {"type": "recharge on roll", "dice": "1d6", "min_value": 5},
        },
    ]
    traits = [
        {"name": "Dusk Walker", "desc": f"{it} leaves no tracks between sunset and moonrise."},
        {"name": "Hollow Bones", "desc": f"{it} takes no harm from a fall of less than {number} feet."},
    ]
    dice, (top, _, bottom) = random.randint(2, 20), random.choice(CHALLENGES).partition("/")
    return {
        **{"index": f"gloam-{number}", "name": f"Gloam {number}", "size": "Large", "alignment": "unaligned"},
        "type": random.choice(CREATURE_TYPES),
        "armor_class": [{"type": "natural", "value": random.randint(10, 20)}],
        **{"hit_points": dice * 11 // 2 + 9, "hit_dice": f"{dice}d10", "hit_points_roll": f"{dice}d10+9"},
        "speed": {"walk": "30 ft.", "fly": "60 ft."},
        **{score: random.randint(3, 24) for score in _SCORES},
        "proficiencies": [{"value": 5, "proficiency": {"index": "skill-stealth", "name": "Skill: Stealth"}}],
        "damage_resistances": [random.choice(DAMAGE_TYPES)],
        "senses": {"darkvision": "60 ft.", "passive_perception": 12},
        "challenge_rating": int(top) / int(bottom) if bottom else int(top),
        "special_abilities": traits,
        "actions": actions,
    }


def bestiary(count: int, seed: int) -> str:
    random = Random(seed)
    return json.dumps([_monster(number, random) for number in range(count)], indent=2)
