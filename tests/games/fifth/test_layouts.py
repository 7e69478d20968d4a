"""The creatures and their sentences are our own."""

import contextlib
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.errors import Refusal
from tracker.games.fifth.reading.formats import FORMATS
from tracker.games.fifth.reading.layout import MAX_LINES, NO_NAME, stat_blocks
from tracker.games.fifth.reading.printed import Entry, Printed

SCORES = {"STR": 18, "DEX": 8, "CON": 16, "INT": 6, "WIS": 12, "CHA": 7}
ROWS = "STR DEX CON INT WIS CHA\n18 (+4) 8 (-1) 16 (+3) 6 (-2) 12 (+1) 7 (-2)"
FROST = "Frost from the first hard night of winter stiffens the hulk and halves its Speed."
RAKE = "Melee Weapon Attack: +6 to hit, reach 10 ft., one target. Hit: 8 (2d8 - 1) slashing damage."
SILT = "Silt fills a 15-foot cone, and whoever stands there must make a DC 13 Constitution saving throw."
INTRO = "The hulk can take 2 legendary actions a round."
OLD = f"""Fen Hulk
Large plant (reed), chaotic neutral
Armor Class 15 (matted reeds)
Hit Points 68 (8d10 + 24)
Speed 20 ft., swim 30 ft.
{ROWS}
Saving Throws Str +6, Dex -1, Con +5, Wis +3, Cha +0
Skills Athletics +6, Sleight of Hand +1, Stealth +1
Damage Vulnerabilities fire
Damage Resistances cold; bludgeoning and piercing from nonmagical attacks
Damage Immunities poison
Condition Immunities blinded, poisoned
Senses darkvision 60 ft., tremorsense 30 ft., passive Perception 11
Languages understands Sylvan but never answers in it
Challenge 1/2 (100 XP)
Dread of the Frost. {FROST}
Actions
Rake. {RAKE}
Silt Spray (Recharges after a Short or Long Rest). {SILT}
Legendary Actions
{INTRO}
Thresh (Costs 2 Actions). The hulk uses Rake."""
HULK = Printed(
    "Fen Hulk",
    "Large plant (reed), chaotic neutral",
    "15 (matted reeds)",
    "68 (8d10 + 24)",
    speed="20 ft., swim 30 ft.",
    scores=SCORES,
    saves="Str +6, Dex -1, Con +5, Wis +3, Cha +0",
    skills="Athletics +6, Sleight of Hand +1, Stealth +1",
    vulnerable="fire",
    resistant="cold; bludgeoning and piercing from nonmagical attacks",
    immune="poison; blinded, poisoned",
    challenge="1/2 (100 XP)",
    remarks=[
        "Senses darkvision 60 ft., tremorsense 30 ft., passive Perception 11",
        "Languages understands Sylvan but never answers in it",
    ],
    legendary_intro=INTRO,
    entries=[
        Entry("trait", "Dread of the Frost", FROST),
        Entry("action", "Rake", RAKE),
        Entry("action", "Silt Spray (Recharges after a Short or Long Rest)", SILT),
        Entry("legendary", "Thresh (Costs 2 Actions)", "The hulk uses Rake."),
    ],
)
TABLE = (
    "MOD SAVE MOD SAVE MOD SAVE\nStr 18 +4 +6 Dex 8 −1 −1 Con 16 +3 +5\nInt 6 −2 −2 Wis 12 +1 +1 Cha 7 −2 −2"
)
NEW = f"""Lamp Thief
Medium or Small Fey, Neutral
AC 14 Initiative −1 (9)
HP 22 (4d8 + 4)
Speed 30 ft.
{TABLE}
Immunities Radiant; Blinded
Gear Hooked Pole
CR 1 (XP 200; PB +2)
Actions
Pole. Melee Attack Roll: +6, reach 10 ft.
Hit: 7 (1d6 + 4) Piercing damage.
Bonus Actions
Snuff. Dexterity Saving Throw: DC 12, one
creature with a lamp.
Failure: Its lamp goes out.
Reactions
Duck. Trigger: A light is lit. Response: It hides."""
TOP = "Eel\nTiny beast, unaligned\nArmor Class 12\nHit Points 2\nChallenge 0 (10 XP)\n"
LABELS = ("Armor Class", "Hit Points", "Speed", "Saving Throws", "Skills", "Damage Vulnerabilities")
LABELS += (
    "Damage Resistances",
    "Damage Immunities",
    "Condition Immunities",
    "Senses",
    "Languages",
    "Challenge",
)


def read(text):
    (block,) = stat_blocks(text)
    printed = block.printed()
    printed.source = ""
    return printed


def relabelled(template):
    text = OLD
    for label in LABELS:
        text = text.replace(f"\n{label} ", "\n" + template.format(label))
    return text


def markdown(template):
    text = relabelled(template).replace("Fen Hulk", "## Fen Hulk").replace(HULK.kind, f"*{HULK.kind}*\n___")
    table = "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|18 (+4)|8 (--1)|16|6 (-2)|12 (+1)|7 (-2)|"
    text = text.replace(ROWS, table).replace("\nActions", "\n### Actions").replace("\nLegen", "\n### Legen")
    for entry in HULK.entries:
        text = text.replace(f"\n{entry.name}. ", f"\n\n***{entry.name}.*** ")
    return text.replace("Melee Weapon Attack:", "_Melee Weapon Attack:_").replace("Hit:", "*Hit:*")


def wrapped(text, width):
    return "\n".join(textwrap.fill(line, width) for line in text.splitlines())


COPIES = {
    "plain": OLD,
    "windows": OLD.replace("\n", "\r\n"),
    "spaced": OLD.replace("\n", "\n\n"),
    "web": relabelled("{}\u00a0").replace(
        ROWS,
        "\n".join(
            f"{name}\t\n{score} ({score // 2 - 5:+})\n".replace("-", "–") for name, score in SCORES.items()
        ),
    ),
    "cells": relabelled("{}\n").replace(ROWS, "\n".join([*SCORES, *map(str, SCORES.values())])),
    "colons": relabelled("{}: "),
    "typeset": OLD.replace("fi", "ﬁ").replace("1/2", "½").replace("2d8 -", "2d8 –").replace("x -1", "x −1"),
    "capitals": OLD.replace("Fen Hulk", "FEN HULK").replace("\nActions", "\nA CTIONS"),
    "hyphens": OLD.replace("slashing", "slash-\ning")
    .replace("15-", "15-\n")
    .replace("winter", "win\u00ad\nter"),
    "quoted": "___\n" + textwrap.indent(markdown("- **{}** "), "> ", lambda line: True),
    "framed": "{{monster,frame\n" + markdown("**{}** :: ") + "\n}}\n\\page",
    **{f"{width} wide": wrapped(OLD, width) for width in range(38, 80, 3)},
}


@pytest.mark.parametrize("copy", COPIES)
def test_however_it_was_copied_it_reads_the_same(copy):
    assert read(COPIES[copy]) == HULK


@pytest.mark.parametrize(
    "table",
    [
        TABLE,
        TABLE.replace(" ", "\n"),
        TABLE.replace("Str", "S tr").replace("Wis", "W IS").replace(" +", "\t+"),
        "STR DEX CON INT WIS CHA\nScore 18 8 16 6 12 7\nMod +4 -1 +3 -2 +1 -2\nSave +6 -1 +5 -2 +1 -2",
    ],
)
def test_the_layout_of_2024(table):
    assert read(NEW.replace(TABLE, table)) == Printed(
        "Lamp Thief",
        "Medium or Small Fey, Neutral",
        "14",
        "22 (4d8 + 4)",
        "-1 (9)",
        "30 ft.",
        SCORES,
        "Str +6, Con +5",
        immune="Radiant; Blinded",
        challenge="1 (XP 200; PB +2)",
        remarks=["Gear Hooked Pole"],
        entries=[
            Entry("action", "Pole", "Melee Attack Roll: +6, reach 10 ft. Hit: 7 (1d6 + 4) Piercing damage."),
            Entry(
                "bonus action",
                "Snuff",
                "Dexterity Saving Throw: DC 12, one creature with a lamp. Failure: Its lamp goes out.",
            ),
            Entry("reaction", "Duck", "Trigger: A light is lit. Response: It hides."),
        ],
    )


def test_the_game_reads_a_paste_into_a_creature_that_runs():
    (item,) = [item for each in FORMATS for item in each.in_text(COPIES["41 wide"])]
    hulk = item.read(lambda name: ()).content
    assert (hulk.name, hulk.max_hp, hulk.stats.armor_class, hulk.stats.legendary_actions) == (
        "Fen Hulk",
        68,
        15,
        2,
    )
    assert (hulk.abilities[0].bonus, str(hulk.abilities[0].damage)) == (6, "2d8-1")


def test_each_of_several_blocks_has_its_own_source():
    blocks = stat_blocks(f"{OLD}\n\n{NEW}\n{TOP}")
    assert [(each.name, each.printed().source) for each in blocks] == [
        ("Fen Hulk", OLD),
        ("Lamp Thief", NEW),
        ("Eel", TOP.strip()),
    ]


def test_what_fits_nowhere_is_kept():
    text = OLD.replace("Speed 20", "Morale 9\nSpeed 20").replace("one target.", "one\n212\ntarget.")
    printed = read(f"From the marsh tales.\n{text}\n\nEels nest in it.\nRegional Effects\nWells turn brown.")
    strays = ["From the marsh tales.", "Morale 9", "212", "Eels nest in it.", "Regional Effects"]
    assert printed.strays == [*strays, "Wells turn brown."]
    assert printed.entries == HULK.entries


def test_what_follows_a_frame_is_no_part_of_the_last_action():
    printed = read(COPIES["quoted"] + "\n\n***Old Tales.*** It took 3 attacks to fell one.")
    assert (printed.entries, printed.strays) == (HULK.entries, ["Old Tales. It took 3 attacks to fell one."])


@pytest.mark.parametrize("at", ["Large plant", "Actions\nRake"])
def test_a_challenge_that_is_printed_apart_is_found(at):
    text = OLD.replace("Challenge 1/2 (100 XP)\n", "").replace(at, f"CR 1/2 Lurker\n{at}")
    printed = read(text)
    assert (printed.name, printed.challenge, printed.strays) == ("Fen Hulk", "1/2", ["Lurker"])
    assert printed.entries == HULK.entries


def test_other_letters_stay_as_they_are():
    name = "Żmij № 2² 👩\u200d🔬"
    assert read(OLD.replace("Fen Hulk", name)).name == name


def test_words_after_a_speed_are_no_part_of_it():
    printed = read(OLD.replace("30 ft.\nSTR", "30 ft.\nAbility Table\nSTR"))
    assert (printed.speed, printed.strays) == (HULK.speed, ["Ability Table"])


def test_scores_are_not_guessed_when_one_is_missing():
    printed = read(OLD.replace("8 (-1) ", ""))
    assert (printed.scores, printed.strays) == ({}, [ROWS.replace("8 (-1) ", "").replace("\n", " ")])


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("Wriggle. It is so very slippery that it can use its\nMud Dive. Nothing holds it.", ["Wriggle"]),
        ("Nip. It bites for 1 damage\nLash. Melee Weapon Attack: +2 to hit.", ["Nip", "Lash"]),
        ("Slick. It is wet.\nKeen nose. It smells worms.\nIt digs. Then it eats.", ["Slick", "Keen nose"]),
        ("Nip: Melee Weapon Attack: +2 to hit.\nFlee! It swims off.", ["Nip", "Flee!"]),
        ("Speed Burst. It darts.\nGear Eater. It eats cogs.", ["Speed Burst", "Gear Eater"]),
        ("Jets (1/Day). It picks from the following.\nInk Jet. Dark.\nNip. Ow.", ["Jets (1/Day)", "Nip"]),
    ],
)
def test_a_name_is_told_from_a_sentence(text, names):
    assert [each.name for each in read(TOP + text).entries] == names


def test_each_line_of_a_spell_list_is_a_paragraph():
    lines = [
        "The eel knows these, by Wisdom:",
        "At will: glimmer, mud dart, still water, eel call",
        "1/day: mire",
    ]
    entries = read(TOP + wrapped("Spellcasting. " + "\n".join(lines) + "\nSlick. It is wet.", 34)).entries
    assert entries == [
        Entry("trait", "Spellcasting", "\n".join(lines)),
        Entry("trait", "Slick", "It is wet."),
    ]


@pytest.mark.parametrize("bullet", ["• ", ""])
def test_lair_actions_are_numbered(bullet):
    printed = read(
        f"{TOP}Lair Actions\nAt 20 it takes a lair action:\n{bullet}The tide rises.\n{bullet}A fog falls."
    )
    assert printed.remarks == ["Lair actions: At 20 it takes a lair action:"]
    assert printed.entries == [
        Entry("lair", "Lair action 1", "The tide rises."),
        Entry("lair", "Lair action 2", "A fog falls."),
    ]


def test_a_block_may_lack_its_name_or_its_kind():
    assert read(OLD.removeprefix("Fen Hulk\n")).name == NO_NAME
    printed = read(OLD.replace(f"{HULK.kind}\n", ""))
    assert (printed.name, printed.kind, printed.scores) == ("Fen Hulk", "", SCORES)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "Tyrant (foes)\nHitpoints 90. Armour Class 15. Large. STR 19.\nMelee Tusk: 2d8+4 piercing, +7 to hit",
        "Tyrant\nAC 15\nHP 90\nSTR 19, DEX 12, WIS 14\nMelee Tusk: 2d8+4 piercing, +7 to hit",
        "Tyrant\nAC: 15\nHP: 90",
        "Name,AC,HP\nEel,12,2",
        f'Name,Notes\nEel,"{TOP}"',
        "Name\tEel\tPike\nAC\t12\t13\nHP\t2\t9",
        "Marsh troll\nSTR 20 CON 14 SIZ 22 INT 7 POW 9 DEX 10 CHA 5\n"
        "Hit Points 18\nD20 Hit Location AP/HP\n1-3 Leg 2/7",
        "Eel CR 1\nSmall animal, neutral\nAC 14, touch 12, flat-footed 12\nhp 9 (2d8)\nFort +3, Ref +5",
    ],
)
def test_other_text_is_left_to_other_readers(text):
    assert stat_blocks(text) == []


def test_an_endless_block_is_refused():
    with pytest.raises(Refusal, match="at most 2,000 lines"):
        read(TOP + "It swims.\n" * MAX_LINES)


@pytest.mark.parametrize(
    "piece", ["*a ", "_", "(", "[a](", "Aa ", "<b ", "1 ", "> ", "{{", "-", "Str +1, ", "a-\n"]
)
def test_a_long_run_of_anything_is_read(piece):
    run = piece * (900 if "\n" in piece else 20_000)
    assert read(f"**Eel**{TOP[3:]}Saves Dex +1\n{run}\nActions\nNip. {run}").hitpoints == "2"


@settings(max_examples=150)
@given(st.sampled_from([NEW, *COPIES.values()]), st.data())
def test_a_mutated_block_is_read_or_refused(text, data):
    for _ in range(data.draw(st.integers(1, 6))):
        at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 60))
        text = text[:at] + data.draw(st.text("\n\t *_>#|().:-–\u00ad9²٣Aa{}", max_size=5)) + text[at + cut :]
    for block in stat_blocks(text):
        with contextlib.suppress(Refusal):
            printed = block.printed()
            assert printed.name and printed.source
            assert all(entry.name for entry in printed.entries)
            assert block.read(lambda name: ()).content.name
