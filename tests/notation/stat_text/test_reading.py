"""What lines mean. The expected values are written from the vocabulary, as in a file."""

import pytest

from tests.abilities.scene import action, damage, effect, gives, stat, trigger
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.rules.reading import combatant_type
from tracker.schema.plain import from_plain

BRAKKA = """\
Brakka (party)
Hitpoints 100. Journeyman. Melee 72, Agility 40, Endurance 70. Armour 3.
Attack Greataxe: melee, d12 slashing, ignores 2 armour
Action Rage: 1 AP, 3 per long rest; self; 20 temporary hitpoints; +4 melee damage until the fight ends
Option Devastating Strike: 2 FP; +5 damage
Trait Brutal Critical: on a critical, persistent 1d6 bleed
Spell Gale: 2 AP, 2 mana; area; 2d6; Athletics or Prone
Points FP: 5, starts at 0
"""


def combatant(system, name="H", hp=40, **fields):
    plain = {"name": name, "hp": hp, "max_hp": hp, "stats": {}, "state": {}, **fields}
    return from_plain(plain, combatant_type(GAMES[system]))


def cost(amount, points):
    return [{"points": points, "amount": amount}]


def sword(**fields):
    return {"attacks": [{"kind": "melee", "name": "Sword", "weapon_die": "d8", **fields}]}


def save(skill, *on_failure, **fields):
    return {"kind": "save", "skill": skill, "on_failure": list(on_failure), **fields}


BLEED = gives("bleed", persistent="1d6")


def test_brakka():
    more_damage = {"on": "damage", "amount": 4, "using": "melee"}
    rage = [{"kind": "temporary", "dice": 20}, gives("Rage", more_damage, lasts="fight")]
    gale = {"targets": "area", "mana_cost": 2, "damage": "2d6", "on_hit": [save("Athletics", gives("Prone"))]}
    axe = {"weapon_die": "d12", "damage_type": "slashing", "armor_ignored": 2}
    assert read_combatants(GAMES["ettes"], BRAKKA) == [
        combatant(
            "ettes",
            "Brakka",
            100,
            side="party",
            stats={"tier": "journeyman", "melee": 72, "agility": 40, "endurance": 70, "armor": 3},
            attacks=[
                {"kind": "melee", "name": "Greataxe", **axe},
                action("Rage", *rage, targets="self", limit=3, costs=cost(1, "AP")),
                {"kind": "spell", "name": "Gale", **gale},
            ],
            options=[
                {
                    "name": "Devastating Strike",
                    "costs": cost(2, "FP"),
                    "modifiers": [{"on": "damage", "amount": 5}],
                }
            ],
            traits=[trigger("Brutal Critical", "critically_hits", BLEED)],
            counters=[{"name": "FP", "maximum": 5, "start": 0}],
        )
    ]


CLOUD = trigger("Cloud", "turn_starts", damage("2d6", "poison"), area=True) | {"lasts": "rounds", "rounds": 3}
NEXT_ATTACK = {"on": "attacks", "edge": "advantage", "when": "against_mark"}
ETTES = {
    "Option Power Strike: 2 AP; +1 weapon die": {
        "options": [
            {
                "name": "Power Strike",
                "costs": cost(2, "AP"),
                "modifiers": [{"on": "weapon_dice", "amount": 1}],
            }
        ]
    },
    "Effect Ward: +2 Armour; for 3 rounds": {
        "conditions": [effect("Ward", stat("Armour", 2), lasts="rounds", rounds=3)]
    },
    "Effect Brace: +3 Armour; for 1 use": {"conditions": [effect("Brace", stat("Armour", 3), uses=1)]},
    "Melee Sword: 1d8; on a hit, -1 AP until its next turn ends": sword(
        on_hit=[gives("Sword", stat("AP", -1), lasts="end")]
    ),
    "Melee Sword: 1d8, ignores 2 armour": sword(armor_ignored=2),
    "Melee Sword: 1d8; on a hit, 1d6 fire damage": sword(on_hit=[damage("1d6", "fire")]),
    "Trait Scales: resists 5 fire": {
        "traits": [effect("Scales", {"on": "resistance", "name": "fire", "amount": 5})]
    },
    "Melee Sword: 1d8; on a critical, persistent 1d6 bleed": sword(on_critical=[BLEED]),
    "Trait Thorns: when it is hit with melee, 2 damage": {
        "traits": [trigger("Thorns", "is_hit", damage(2), using="melee")]
    },
    "Melee Sword: 1d8; on a hit, heals itself half the amount": sword(
        on_hit=[{"kind": "heal", "to": "self", "share": 50}]
    ),
    "Trait Cornered: +2 damage at half hitpoints or less": {
        "traits": [effect("Cornered", {"on": "damage", "amount": 2, "when": "bloodied"})]
    },
    "Action Focus: self; +10 Melee for 1 round": {
        "attacks": [action("Focus", gives("Focus", stat("Melee", 10), lasts="rounds"), targets="self")]
    },
    "Action Feint: Advantage on its attacks against that target for 1 use to itself": {
        "attacks": [action("Feint", gives("Feint", NEXT_ATTACK, uses=1, to="self"))]
    },
    "Action Ward: ally, sustained; Warded (+2 Armour)": {
        "attacks": [action("Ward", gives("Warded", stat("Armour", 2)), targets="ally", sustained=True)]
    },
    "Action Fog: self; Cloud (when its turn starts over an area, 2d6 poison damage) for 3 rounds": {
        "attacks": [action("Fog", {"kind": "give", "effect": CLOUD}, targets="self")]
    },
    "Effect persistent 3 fire: for 2 rounds with no check": {
        "conditions": [effect("fire", persistent=3, lasts="rounds", rounds=2, no_save=True)]
    },
    "Action Drain: -10 maximum hitpoints until a long rest": {
        "attacks": [action("Drain", gives("Drain", {"on": "max_hp", "amount": -10}, lasts="long_rest"))]
    },
    "Trait Squat: immune to Prone": {"traits": [effect("Squat", {"on": "immunity", "name": "Prone"})]},
    "Action Flurry: uses Sword 3 times": {
        "attacks": [action("Flurry", {"kind": "use", "ability": "Sword", "times": 3})]
    },
    "Action Bless: ally, logged as blesses; gives Blessed": {
        "attacks": [action("Bless", gives("Blessed"), targets="ally", verb="blesses")]
    },
    'Trait Stench: when its turn starts, reminds "Who is near?"': {
        "traits": [trigger("Stench", "turn_starts", {"kind": "remind", "text": "Who is near?"})]
    },
    "Trait Echo: when it is healed, heals 1": {
        "traits": [trigger("Echo", "is_healed", {"kind": "heal", "dice": 1})]
    },
    "Action Blast: recharge 5–6; area; Agility or 4d6 fire damage else half": {
        "attacks": [
            action(
                "Blast",
                save("Agility", damage("4d6", "fire"), on_success=[damage("4d6", "fire", half=True)]),
                **{"targets": "area", "limit": 1, "refill": "recharge"},
            )
        ]
    },
    "Melee Sword: 3 AP, plus 1 AP; 1d8": sword(action_cost=3, costs=cost(1, "AP")),
    'Action Hush: ally; +10 "Stealth" for 1 round': {
        "attacks": [action("Hush", gives("Hush", stat("Stealth", 10), lasts="rounds"), targets="ally")]
    },
    "Left: AP 3": {"spent": {"action_points": 2}},
}
OTHERS = {
    ("qod", "Effect Nimble: +2 Reflex; until it saves with Will against 12"): {
        "conditions": [effect("Nimble", stat("Reflex", 2), save="Will", save_target=12)]
    },
    ("qod", "Magic Bolt: 3 energy, waits 2 rounds; 2d6 force, Attack bonus 5, Against Touch"): {
        "attacks": [
            {"kind": "magic", "name": "Bolt", "costs": cost(3, "energy"), "wait": 2, "bonus": 5}
            | {"damage": "2d6", "damage_type": "force", "defense": "Touch"}
        ]
    },
    ("qod", "Resistance %: fire 50, all 10"): {"stats": {"resistance": {"fire": 50, "all": 10}}},
    ("mrq", 'Effect Keen: +15 on its attacks with "Sword", +3 damage with "Sword"'): {
        "conditions": [
            effect(
                "Keen",
                *({"on": on, "amount": by, "using": "Sword"} for on, by in (("attacks", 15), ("damage", 3))),
            )
        ]
    },
    ("mrq", "Action Breath: 7 fire damage to every location"): {
        "attacks": [action("Breath", damage(7, "fire", everywhere=True))]
    },
}


@pytest.mark.parametrize(
    ("system", "line", "fields"),
    [*(("ettes", *each) for each in ETTES.items()), *((*key, fields) for key, fields in OTHERS.items())],
)
def test_a_worked_case_is_one_line_both_ways(system, line, fields):
    text, meant = f"H (foes)\nHitpoints 40.\n{line}", combatant(system, **fields)
    assert read_combatants(GAMES[system], text) == [meant]
    assert write_combatant(GAMES[system], meant) == text


@pytest.mark.parametrize(
    ("system", "loose", "usual"),
    [
        ("ettes", "ARMOR:3;melee   72 , tier Expert", "Expert. Melee 72. Armour 3."),
        ("ettes", "- **Attack Bow:** *ranged*, `D8 + 1`", "Ranged Bow: 1d8+1"),
        (
            "ettes",
            "> 1. **Weapon Axe**: d8 slashing ignoring 1 armor.",
            "Melee Axe: 1d8 slashing, ignores 1 armour",
        ),
        ("ettes", "Melee Axe: d8, 1d6 fire and Prone", "Melee Axe: 1d8; on a hit, 1d6 fire damage, Prone"),
        ("ettes", "Action Hex: −1 AP, −2 Armour for a round", "Action Hex: -1 AP and -2 Armour for 1 round"),
        (
            "ettes",
            "Action Gust: Agility save or 2d6 and Prone, half on a success",
            "Action Gust: Agility or 2d6 damage and Prone else half",
        ),
        (
            "ettes",
            "Trait Spiky: when hit in melee: 2 damage",
            "Trait Spiky: when it is hit with melee, 2 damage",
        ),
        (
            "ettes",
            "Trait Keen: on a kill, optional, 1 RP, attacks",
            "Trait Keen: when it drops someone if it chooses paying 1 RP, attacks",
        ),
        ("ettes", "Effect Ward: +2 Armour for 3 rounds", "Effect Ward: +2 Armour; for 3 rounds"),
        ("ettes", "Conditions: Prone, Regeneration 5", "Effect Prone\nEffect Regeneration 5"),
        ("ettes", "Trait Sword and Board: “It’s heavy”", 'Trait "Sword and Board": "It’s heavy"'),
        (
            "ettes",
            "Melee Axe: d8\nTrait Keen: +3 axe damage",
            "Melee Axe: 1d8\nTrait Keen: +3 damage with axe",
        ),
        (
            "ettes",
            "Action Breath: recharge 5–6; ally; 2d6 healing",
            "Action Breath: recharge 5; ally; heals 2d6",
        ),
        ("ettes", "**Notes:** 6'2\" tall (party)", "Notes: 6'2\" tall (party)"),
        (
            "ettes",
            "action hex: athletics or Hexed; Hexed for 2 rounds",
            "Action hex: athletics or Hexed; gives Hexed for 2 rounds",
        ),
        ("qod", "AC 12/16, Reflex 14", "Glance AC 12, Hit AC 16.\nOther defences: Reflex 14"),
        ("qod", "Spell Bolt: +5 to hit, 2d6", "Magic Bolt: 2d6, Attack bonus 5"),
        ("mrq", "Trait Keen: +15% to attacks with the weapon", "Trait Keen: +15 on its weapon attacks"),
    ],
)
def test_other_spellings(system, loose, usual):
    one, other = (
        read_combatants(GAMES[system], f"H (foes)\nHitpoints 40\n{each}") for each in (loose, usual)
    )
    assert one == other


def test_markdown_and_gaps_divide_a_text_into_blocks():
    text = (
        "\ufeff# The cave\r\n\r\n## Melee Master\r\n\r\n**HP:** 9/12\r\n\r\nShield\r\n"
        "### Attacks\r\n* Melee Bite: d4\r\n"
        "---\r\n```text\r\nShield Maiden\r\nHit points 7\r\nRat (neutral)\r\nHitpoints 1\r\n```\r\n"
    )
    found = read_combatants(GAMES["ettes"], text)
    assert [(each.name, each.side, each.hp, each.max_hp) for each in found] == [
        ("Melee Master", "foes", 9, 12),
        ("Shield Maiden", "foes", 7, 7),
        ("Rat", "neutral", 1, 1),
    ]
    assert found[0].stats.shield and found[0].abilities[0].name == "Bite"


def test_the_written_maximum_is_its_own_and_a_trait_adds_to_it():
    (tough,) = read_combatants(GAMES["ettes"], "H\nHitpoints 20\nTrait Tough: +10 maximum hitpoints")
    assert (tough.hp, tough.max_hp) == (30, 30)
    assert "Hitpoints 20." in write_combatant(GAMES["ettes"], tough)


def test_a_body_comes_from_its_locations_or_else_from_the_stats():
    game = GAMES["mrq"]
    listed, usual = read_combatants(
        game, "Eel\nLocation head: 2/4, vital, d20 up to 5\nLocation tail: 6\n\nMan\nCON 10, SIZ 10"
    )
    assert [(each.name, each.hp, each.max_hp, each.up_to) for each in listed.locations] == [
        ("head", 2, 4, 5),
        ("tail", 6, 6, 20),
    ]
    assert (listed.hp, listed.max_hp, len(usual.locations)) == (8, 10, 7)


@pytest.mark.parametrize(
    "words",
    [
        *("+1 weapon die", "-1 weapon die", "+2 weapon dice", "+1 segment of delay", "+2 segments of delay"),
        *(
            f"{levels} on its attacks"
            for levels in ("+1 success level", "-1 success level", "+2 success levels")
        ),
    ],
)
def test_one_of_a_thing_is_written_in_the_singular(words):
    game = GAMES["ettes"]
    (read,) = read_combatants(game, f"H\nHitpoints 9\nTrait Knack: {words}")
    assert f"Trait Knack: {words}" in write_combatant(game, read).splitlines()


@pytest.mark.parametrize(("limit", "refill"), [("3/day", "long_rest"), ("3 / short rest", "short_rest")])
def test_a_limit_may_have_a_stroke_for_per(limit, refill):
    (read,) = read_combatants(GAMES["ettes"], f"H\nHitpoints 9\nAction Rally: 1 AP, {limit}; ally; heals 2")
    assert (read.abilities[0].limit, read.abilities[0].refill) == (3, refill)
