"""Invented creatures, in the layouts that RuneQuest's books and wikis use."""

import re
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.games.mrq.spells import Spell
from tracker.games.mrq.stats import Parry
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.rules.formats import BY_HAND

GAME = GAMES["mrq"]
PRINTED, GENERATOR = GAME.formats()
SCORES = [
    ("STR", "6D6+6", 27),
    ("CON", "4D6+6", 20),
    ("DEX", "2D6+12", 19),
    ("SIZ", "6D6+9", 30),
    ("INT", "5", 5),
    ("POW", "2D6+5", 12),
    ("CHA", "6", 6),
]
PLACES = [
    ("1–2", "Right Hind Leg", "2/10"),
    ("3–4", "Left Hind Leg", "2/10"),
    ("5–7", "Hindquarters", "2/11"),
    ("8–11", "Forequarters", "4/12"),
    ("12", "Right Wing", "–/9"),
    ("13", "Left Wing", "–/9"),
    ("14–15", "Right Front Leg", "2/10"),
    ("16–17", "Left Front Leg", "2/10"),
    ("18–20", "Head", "4/10"),
]
RULES = """Special Rules
Combat Actions:\t3
Strike Rank:\t+12
Movement:\t5m, 11m when flying
Traits:\tNight Sight, Earth Sense
Skills:\tAthletics 75%, Dodge 35%, Lore (Crags, Peaks) 20%, Resilience 65%
Typical Armour:\tFeathers (AP 2, no Skill Penalty)
"""


def rows(table, between="\t"):
    return "".join(between.join(map(str, row)) + "\n" for row in table)


def markdown(header, *table):
    return "\n" + "".join(
        f"| {' | '.join(map(str, row))} |\n" for row in (header, ["---"] * len(header), *table)
    )


BRACKETED = [(name, dice, f"({average})") for name, dice, average in SCORES]
WEAPONS = [
    ("Type", "Weapon Skill", "Damage / AP"),
    ("Beak", "65%", "1D10+1D12"),
    ("Talon", "55%", "1D4+1+1D12"),
]
HEADER = ("D20", "Hit Location", "AP/HP")
TOP, END = f"Crag Griffin\nCharacteristics\n{rows(BRACKETED)}", f"Weapons\n{rows(WEAPONS)}{RULES}"
GRIFFIN = f"{TOP}\nCrag Griffin Hit Locations\n{rows([HEADER, *PLACES])}\n{END}"
LAYOUTS = {
    "tabs": GRIFFIN,
    "spaces": GRIFFIN.replace("\t", "   ").replace("\n", "\r\n"),
    "a cell to a line": GRIFFIN.replace("\t", "\n"),
    "spaced lines": GRIFFIN.replace("\n\n", "\n").replace("\n", "\n\n"),
    "broken lines": GRIFFIN.replace("\t", " ")
    .replace("Earth Sense", "Earth\nSense")
    .replace("Dodge 35", "Dodge\n35")
    .replace(" when", "\nwhen")
    .replace("no Skill P", "no Skill\nP")
    .replace("Front Leg", "Front\nLeg"),
    "side by side": "Crag Griffin\nDice Average 1D20 Hit Location AP/HP\n"
    + rows([(*a, *b) for a, b in zip([*SCORES, (), ()], PLACES, strict=True)], " ")
    + END,
    "two tables of locations": TOP
    + rows([HEADER * 2, *((*a, *b) for a, b in zip(PLACES[:5], [*PLACES[5:], ()], strict=True))])
    + END,
    "whole columns": TOP + rows(zip(HEADER, *PLACES, strict=True), "\n") + END,
    "location first": TOP + rows((name, faces, points) for faces, name, points in [HEADER, *PLACES]) + END,
    "AP and HP apart": TOP + rows([HEADER, *PLACES]).replace("/", "\t") + END,
    "markdown": "## Crag Griffin\n"
    + markdown(*zip(*SCORES, strict=True))
    + markdown(HEADER, *PLACES)
    + "### Weapons"
    + markdown(*WEAPONS)
    + re.sub(r"(?m)^(.*:)\t", r"- **\1** ", RULES),
    "run together": f"Crag Griffin: {', '.join(f'{name} {score}' for name, _, score in SCORES)}\n"
    + rows(PLACES)
    + "Weapons: Beak 65% (1D10+1D12), Talon 55% (1D4+1+1D12)\n"
    + RULES.replace("3\n", "3, ").replace("12\n", "12, ").replace("flying\n", "flying "),
}


def read_all(text, library=lambda name: ()):
    return [item.read(library) for item in PRINTED.in_text(text)]


def read(text, **more):
    (found,) = read_all(text, **more)
    return found


def raider(*lines):
    return "\n".join(
        ["Fen Raider", "STR 14 CON 12 DEX 11 SIZ 15 INT 11 POW 9 CHA 8", "Strike Rank: +11", *lines]
    )


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_griffin_comes_in_whole(layout):
    found = read(LAYOUTS[layout])
    griffin, stats = found.content, found.content.stats
    assert found.unread == ()
    assert griffin.name == "Crag Griffin"
    assert (stats.strength, stats.con, stats.dex, stats.siz, stats.intelligence) == (27, 20, 19, 30, 5)
    assert (stats.power, stats.actions, stats.dodge, stats.resilience) == (12, 3, 35, 65)
    assert stats.skills == {"Athletics": 75, "Lore (Crags/Peaks)": 20}
    assert [(each.name, each.up_to, each.armor, each.max_hp, each.vital) for each in griffin.locations] == [
        ("right hind leg", 2, 2, 10, False),
        ("left hind leg", 4, 2, 10, False),
        ("hindquarters", 7, 2, 11, True),
        ("forequarters", 11, 4, 12, True),
        ("right wing", 12, 0, 9, False),
        ("left wing", 13, 0, 9, False),
        ("right front leg", 15, 2, 10, False),
        ("left front leg", 17, 2, 10, False),
        ("head", 20, 4, 10, True),
    ]
    assert [(each.name, each.skill, str(each.damage), each.limbs) for each in griffin.abilities] == [
        ("Beak", 65, "1d10", "head"),
        ("Talon", 55, "1d4+1", ""),
    ]
    assert str(stats.damage_modifier) == "1d12"
    assert [each.name for each in griffin.traits] == ["Night Sight", "Earth Sense"]
    assert griffin.notes == "CHA 6\nMovement: 5m, 11m when flying\nArmour: Feathers (AP 2, no Skill Penalty)"


@pytest.mark.parametrize("layout", LAYOUTS)
def test_several_blocks_are_each_read_as_if_alone(layout):
    texts = [LAYOUTS[layout].replace("Crag Griffin", name) for name in ("Ash", "Old Birch", "Cedar 2")]
    assert [each.content for each in read_all("".join(texts))] == [read(text).content for text in texts]


@pytest.mark.parametrize(
    ("stated", "printed", "own", "modifier", "said"),
    [
        ("+1D2", ["1D8+1D2", "1D4+1+1D2"], ["1d8", "1d4+1"], "1d2", "added only once"),
        ("+1D2", ["1D8", "1D4+1"], ["1d8", "1d4+1"], "1d2", "not to include"),
        ("+1D6", ["1D8+1D6", "2D6"], ["1d8", "1d6"], "1d6", "added only once"),
        ("+1D6", ["2D6"], ["2d6"], "1d6", "not to include"),
        ("–1D4", ["1D6–1D4"], ["1d6"], "-1d4", "added only once"),
        ("", ["1D6–1D2", "1D3–1D2"], ["1d6", "1d3"], "-1d2", "added only once"),
        ("", ["1D8+1"], ["1d8+1"], "0", "rolled as printed"),
        ("", ["1D8+1D4", "1D6+1D10"], ["1d8+1d4", "1d6+1d10"], "0", "rolled as printed"),
        ("+1D4", ["1D8+1D4", "1D20"], ["1d8+1d4", "1d20"], "0", "rolled as printed"),
    ],
)
def test_the_damage_modifier_counts_once(stated, printed, own, modifier, said):
    found = read(
        raider(f"Damage Modifier: {stated}" * bool(stated), *(f"Club 40% {each}" for each in printed))
    )
    assert [str(each.damage) for each in found.content.abilities] == own
    assert str(found.content.stats.damage_modifier) == modifier
    assert said in " ".join(found.notices)


def test_weapons_parry_with_their_ap_and_a_bow_keeps_its_damage():
    found = read(
        raider("War Axe 55% 1D6+1+1D2 / 3", "Round Shield 45% 1D4+1D2 / 8", "Short Bow 35% 1D8 / 2 (60m)")
    )
    assert found.content.stats.parries == (Parry("War Axe", 55, 3, "right arm"), Parry("Round Shield", 45, 8))
    bow = found.content.abilities[2]
    assert (bow.title, str(bow.damage), bow.reach, found.unread) == ("Ranged", "1d8", "60m", ())


def test_the_second_editions_weapons_take_their_skill_from_a_style():
    found = read(
        raider("Combat Styles: Axe and Shield 58%, Sling 31%", "Hand Axe S S 1D6 4/8", "Whip M L 1D3 2/8")
    )
    axe, whip = found.content.abilities
    assert (axe.skill, str(axe.damage), whip.title) == (58, "1d6", "Action")
    assert found.unread == ("Whip M L 1D3 AP 2",)


def test_what_is_not_understood_is_kept_and_marked():
    found = read(
        raider(
            "Sting 40% 1D4+poison",
            "Traits: Marsh Stench (10m, Resilience to resist)",
            "Skills: Stealth 50%, any one Craft",
            "",
            "It sinks into mud, and a STR 15 rescuer is",
            "needed to pull a victim out.",
        )
    )
    assert found.unread == (
        "Marsh Stench (10m, Resilience to resist)",
        "Skills: any one Craft",
        "It sinks into mud, and a STR 15 rescuer is needed to pull a victim out.",
        "Sting: +poison",
    )
    assert write_combatant(GAME, found.content).count(BY_HAND) == 4


def test_a_spell_is_the_librarys_or_else_rolled_and_left_to_the_gm():
    known = Spell(name="Reed Dart", skill=10, magic_cost=1, resisted_by="Persistence")
    text = raider("Skills: Runecasting (Water) 44%", "Spells: Reed Dart, Fog 3, Mire 2 (60%)")
    found = read(text, library=lambda name: [known] * (name == known.name))
    assert [
        (each.name, each.skill, each.magic_cost, each.resisted_by) for each in found.content.abilities
    ] == [
        ("Reed Dart", 44, 1, "Persistence"),
        ("Fog", 44, 3, ""),
        ("Mire", 60, 2, ""),
    ]
    assert found.unread == ("Fog 3", "Mire 2")


def test_a_strike_rank_that_dex_and_int_do_not_give_is_kept():
    found = read(GRIFFIN.replace("+12\nM", "+9\nM"))
    assert [(each.on, each.amount) for each in found.content.traits[-1].modifiers] == [("initiative", -3)]


def test_without_a_table_it_is_a_humanoid_in_its_armour():
    found = read(raider("Armour: Leather (AP 2)"))
    assert [(each.max_hp, each.armor) for each in found.content.locations[2:5]] == [(7, 2), (8, 2), (5, 2)]
    assert "humanoid" in " ".join(found.notices)


def test_a_row_that_cannot_be_read_is_kept_and_its_gap_is_named():
    found = read(GRIFFIN.replace("2/11", "2/?"))
    assert found.unread == ("5-7 Hindquarters 2/?",)
    assert "for 5, 6 and 7 on the d20" in " ".join(found.notices)


def test_characteristics_may_come_in_any_order_or_be_missing():
    _, wraith = read_all(GRIFFIN + "\nWraith\nINT 3D6\nSTR —\nSIZ 13\n1-10 R. Arm -/4\n11-20 Body 1/6")
    stats = wraith.content.stats
    assert (wraith.content.name, stats.intelligence, stats.strength, wraith.unread) == ("Wraith", 11, 0, ())
    assert [each.name for each in wraith.content.locations] == ["right arm", "body"]


def test_a_block_that_has_lost_its_line_breaks():
    assert read(" ".join(GRIFFIN.split())).content == read(GRIFFIN).content


def test_the_second_editions_words():
    found = read(
        raider(
            "Special Rules: Combat Actions: 3, Movement: 8m",
            "Skills: Evade 30%",
            "Common Magic 42%: Fog 2",
            "Combat Styles: Maul 50%, Unarmed 45%",
            "Bite S T 1D4",
        )
    )
    assert (found.content.stats.dodge, found.content.stats.actions, found.unread) == (30, 3, ("Fog 2",))
    assert [(each.name, each.skill) for each in found.content.abilities] == [("Bite", 45), ("Fog", 42)]


def test_a_skill_above_a_heading_is_no_weapon():
    found = read(raider("Skills: Stealth 50%", "Special Abilities"))
    assert (found.content.abilities, found.content.stats.skills) == ((), {"Stealth": 50})


def test_other_layouts_are_not_claimed():
    griffin = read(GRIFFIN).content
    own = write_combatant(GAME, griffin)
    assert read_combatants(GAME, own) == [griffin]
    for text in (
        own,
        "Guard\nSTR 12, CON 11, SIZ 13. Combat actions 2.\nMelee Spear: 1d8, Skill 50%",
        "Name,STR,CON,SIZ,DEX,Weapon\nGuard,12,11,13,9,Spear 50% 1d8",
        "Name\tSTR\tCON\tSIZ\tDEX\nGuard\t3d6\t11\t13\t9",
        "Name: Guard\nHP: 12\nSTR: 12\nCON: 11\nSIZ: 13\nAttack: Spear 50% 1d8",
        "Imp\nArmor Class 13\nHit Points 9 (2d8)\nSTR DEX CON INT WIS CHA\n8 14 10 9 9 9",
    ):
        assert not PRINTED.in_text(text), text


def weapon(name, damage, **more):
    usual = {"ap": 4, "hp": 7, "size": "M", "reach": "L", "add_damage_modifier": True, "type": "1h-melee"}
    return {"name": name, "damage": damage, **usual, **more}


GENERATED = {
    "name": "Reed Warden",
    "stats": [{"STR": 15}, {"CON": 12}, {"SIZ": 14}, {"DEX": 12}, {"INT": 10}, {"POW": 9}, {"CHA": 7}],
    "skills": [{"Evade": 41}, {"Endurance": 52}, {"Willpower": 38}, {"Folk Magic": 33}],
    "folk_spells": ["Damp"],
    "theism_spells": ["Flood"],
    "hit_locations": [
        {"name": "Tail", "range": "01-08", "hp": 5, "ap": 1},
        {"name": "Chest", "range": "09-19", "hp": 8, "ap": 3},
        {"name": "Head", "range": "20", "hp": 6, "ap": 0},
    ],
    "combat_styles": [
        {"name": "Brawler", "value": 30, "weapons": [weapon("GAFF ", "1d8+1", effects="Impale, Entangle")]},
        {
            "name": "Warden",
            "value": 57,
            "weapons": [
                weapon("Gaff", "1d8+1", effects="Impale, Entangle"),
                weapon("Blowpipe", "1d2", type="ranged", add_damage_modifier=False, range="5/10/20"),
            ],
        },
    ],
    "attributes": {"action_points": 2, "damage_modifier": "+1d2", "strike_rank": "9(11-2)", "movement": "6"},
    "features": ["Ability: ***Slimy*** Hard to hold."],
    "spirits": [{"name": "Eel ghost"}],
    "natural_armor": False,
}


def test_a_generated_enemy_becomes_runequests():
    (found,) = (item.read(lambda name: ()) for item in GENERATOR.in_json([GENERATED]))
    warden, stats = found.content, found.content.stats
    assert (stats.dodge, stats.resilience, stats.skills["Persistence"], stats.actions) == (41, 52, 38, 2)
    assert [(each.up_to, each.armor, each.max_hp) for each in warden.locations] == [
        (8, 1, 5),
        (19, 3, 8),
        (20, 0, 6),
    ]
    gaff, pipe, damp, flood = warden.abilities
    assert (gaff.skill, str(gaff.damage), gaff.impales, str(stats.damage_modifier)) == (
        57,
        "1d8+1",
        True,
        "1d2",
    )
    assert (pipe.title, pipe.reach, damp.skill, flood.title) == ("Ranged", "5/10/20", 33, "Action")
    assert gaff.reach == "long reach"
    assert warden.traits[-1].modifiers[0].amount == -2
    assert set(found.unread) == {
        "Slimy Hard to hold.",
        "Damp",
        "Flood",
        "Spirits: name Eel ghost",
        "Gaff: Entangle",
    }


@pytest.mark.parametrize("data", [[], None, 3, [{"name": "Imp", "hit_points": 9}], {"Name": "Imp", "HP": {}}])
def test_other_json_is_not_claimed(data):
    assert not GENERATOR.in_json(data)


PIECES = st.sampled_from(
    [*"\n\t|%/()-:,0²٣", "STR ", "1D0", "999D999", "9" * 5000, "a " * 3000, "1-2 " * 999, "(" * 3000]
)


@settings(max_examples=150)
@given(
    st.sampled_from(list(LAYOUTS.values())),
    st.lists(st.tuples(st.integers(0, 900), st.integers(0, 30), PIECES | st.text(max_size=4)), max_size=5),
)
def test_a_mutated_block_is_read_or_refused(text, edits):
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    for item in PRINTED.in_text(text):
        with suppress(Refusal):
            found = item.read(lambda name: ())
            assert write_combatant(GAME, found.content).count(BY_HAND.strip()) >= len(found.unread)


def mutated(data, value):
    junk = st.sampled_from(
        [None, True, -1, 0, 10**30, 1.5, "", " ", "x" * 300, "1d0", [], {}, [[1]], {"": 1}]
    )
    if not data.draw(st.integers(0, 24).map(lambda roll: roll != 7)):
        return data.draw(junk)
    if isinstance(value, dict):
        return {key: mutated(data, each) for key, each in value.items()}
    return [mutated(data, each) for each in value] if isinstance(value, list) else value


@settings(max_examples=40)
@given(st.data())
def test_a_mutated_file_is_read_or_refused(data):
    for item in GENERATOR.in_json(mutated(data, [GENERATED])):
        with suppress(Refusal):
            assert item.read(lambda name: ()).content.locations
