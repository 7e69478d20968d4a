import pytest

from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import TextFault, read_combatants, read_text
from tracker.notation.stat_text.block_reader import MAX_FAULTS
from tracker.notation.stat_text.reader import MAX_TEXT
from tracker.rules.vocabulary import MAX_NESTING

ETTES = GAMES["ettes"]


def fault_in(text):
    with pytest.raises(TextFault) as caught:
        read_combatants(ETTES, text)
    return caught.value


@pytest.mark.parametrize(
    ("line", "marked", "said"),
    [
        ("Melee 72, Armuor 3", "Armuor 3", "Did you mean “Armour”?"),
        ("Stealth 45", "Stealth 45", "Other skills:"),
        ("Melee 72 Agility 40", "Agility 40", "comma"),
        ("Melee 72, Melee 60", "Melee 60", "twice"),
        ("Armour 1,000", "1,000", "whole number"),
        ("Armour 2.5", "2.5", "whole number"),
        ("Critical range 101", "Critical range 101", "the most allowed is 100"),
        ("Hitpoints 3", "Hitpoints 3", "Is a name missing"),
        ("Atack Axe: d8", "Atack Axe: d8", "Did you mean “Attack”?"),
        ("Melee Axe d8, Prone", "Axe d8, Prone", "no colon"),
        ("Melee Axe: 2d0", "2d0", "1 to 1,000 sides"),
        ("Melee Axe: d8, +2 damage", "+2 damage", "how long"),
        ("Melee Axe: d8 past armour", "d8 past armour", "own damage"),
        ("Melee Axe: d8, ignroes 2 armour", "ignroes 2 armour", "Did you mean “ignores”?"),
        ("Melee Axe: d8, Two-handed", "Two-handed", "A description goes in quotes"),
        ("Melee Axe: d8, Melee 72", "Melee 72", "gives"),
        ("Melee Axe: d8 slashing Prone", "slashing Prone", "comma"),
        ("Action Rest: gains 1d4 AP", "gains 1d4 AP", "plain number"),
        ("Action Rage: 2 Luck", "2 Luck", "Points Luck: 3"),
        ("Action Rage: sustaned", "sustaned", "Did you mean “sustained”?"),
        ("Action Rage: on a hit, Prone", "on a hit", "no attack roll"),
        ("Action Trip: Atheltics or Prone", "Atheltics", "Did you mean “Athletics”?"),
        ("Action Trip: Athletics or Prone else half", "else half", "no damage to halve"),
        ("Action Hex: -1 AP for 1 round; -2 Armour for 2 rounds", "-2 Armour for 2 rounds", "would replace"),
        ("Action Hex: Hexed (-1 AP for 1 round", "(", "never closed"),
        ('Action Hex: reminds "it', '"it', "never closed"),
        ("Action Hex: Prone)", ")", "never opened"),
        ("Action Hex: attacks 21 times", "attacks 21 times", "the most allowed is 20"),
        ("Trait Ward: +2 Armuor", "Armuor", "put it in quotes"),
        ("Trait Quiet: +10 Stealth", "Stealth", "not known here as a stat"),
        ("Trait Big: +50% damage", "+50% damage", "percentage"),
        ("Trait Lucky: Advantage damage", "Advantage damage", "only a roll has Advantage"),
        ('Trait Smell: when its turn starts, "Who is near?"', '"Who is near?"', "reminds"),
        ("Option Trip: -10 on its rolls for 2 rounds", "for", "name an effect"),
        ("Effects: Prone, prone", "Effects: Prone, prone", "already has"),
        ("Left: Manna 2", "Manna 2", "Did you mean “Mana”?"),
    ],
)
def test_a_line_is_refused_with_its_place_and_a_hint(line, marked, said):
    fault = fault_in(f"H (foes)\nHitpoints 40\n{line}")
    assert (fault.line, line[fault.column - 1 :][: fault.length]) == (3, marked)
    assert said in str(fault) and fault.hint


@pytest.mark.parametrize(
    ("text", "line", "said"),
    [
        ("", 1, "no stat block"),
        ("Hitpoints 4", 1, "starts with a name"),
        ("Rat\nHitpoints 5/4", 2, "from 0 to the maximum, 4"),
        ("# Rat\n\n# Bat\nHitpoints 4", 1, "“Rat” has no hitpoints"),
        ("# Rat\n\nBat (foes)\nMelee 4", 3, "“Bat” has no hitpoints"),
    ],
)
def test_a_block_is_refused(text, line, said):
    fault = fault_in(text)
    assert fault.line == line and said in str(fault)


def test_every_faulty_line_is_named_and_the_other_blocks_are_read():
    reading = read_text(ETTES, "A (foes)\nHitpoints x\nTrait T: ?\nB (foes)\nHitpoints 2\nC (foes)")
    assert ([each.line for each in reading.faults], [each.name for each in reading.combatants]) == (
        [2, 3, 6],
        ["B"],
    )


def test_steps_may_be_as_deep_as_the_limit():
    assert read_combatants(ETTES, f"H\nHitpoints 4\nAction A: {'Agility or ' * (MAX_NESTING - 1)}Prone")


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Action A: " + "Agility or " * MAX_NESTING + "Prone", "at most 6 deep"),
        ("Action A: " + "Agility or (" * 1500, "at most 6 deep"),
        ("Action A: " + "Hex (on a hit, " * 800, "at most 6 deep"),
        ("Action A: " + "Prone, " * 3000, "at most 5,000 words"),
        ("Action A: " + "Prone, " * 1001, "1,000"),
        ("Action A: " + "1+" * 200_000 + "1", "too long"),
        ("Armour " + "9" * 200_000, "whole number"),
        ("Action A: " + "“" * 200_000, "never closed"),
        ("- " * 200_000 + "x", "cannot read"),
        ("Notes: " + "x" * 50_001, "at most 50,000"),
        ("x" * MAX_TEXT, "at most 1,000,000 characters"),
    ],
    ids=lambda each: each[:24],
)
def test_what_is_past_a_limit_is_refused(line, said):
    assert said in str(fault_in(f"H\nHitpoints 4\n{line}"))


def test_reading_stops_after_so_many_faults():
    faults = read_text(ETTES, "H\nHitpoints 4\n" + "what\n" * 50_000).faults
    assert len(faults) == MAX_FAULTS + 1 and "stopped" in faults[-1].cause
