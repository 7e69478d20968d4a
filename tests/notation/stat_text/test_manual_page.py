"""Every example in docs/stat-blocks.md can be read."""

import re

import pytest

from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.notation.stat_text.block_reader import MAX_FAULTS
from tracker.notation.stat_text.reader import MAX_TEXT
from tracker.notation.stat_text.tokens import MAX_TOKENS
from tracker.resources import MANUAL
from tracker.rules.vocabulary import MAX_NESTING

PAGE = (MANUAL / "stat-blocks.md").read_text("utf-8")
STARTS = {
    "line": "",
    "an ability may have": "Melee Axe: ",
    "an option may have": "Option Aim: ",
    "step": "Action Hex: area; ",
    "an effect may have": "Effect Hexed: ",
    "refused": "Trait Keen: ",
}


def table(heading):
    return re.search(rf"(?m)^\| {heading} \|.*\n(\|.*\n)+", PAGE)[0]


@pytest.mark.parametrize("system", ["ettes", "qod", "mrq", "5e"])
def test_the_whole_block(system):
    game, pages = GAMES[system], PAGE + (MANUAL / "fifth-edition.md").read_text("utf-8")
    (combatant,) = read_combatants(game, re.search(rf"(?s)```{system}\n(.*?)```", pages)[1])
    assert combatant.abilities and read_combatants(game, write_combatant(game, combatant)) == [combatant]


@pytest.mark.parametrize(
    "line",
    [start + each for heading, start in STARTS.items() for each in re.findall("`(.*?)`", table(heading))],
)
def test_an_example_is_read_and_makes_a_difference(line):
    game = GAMES["ettes"]
    others = [
        "H",
        *["Hitpoints 40"] * ("Hitpoints" not in line),
        *["Points Luck: 3"] * ("Points" not in line),
        "Melee Sword: d8",
    ]
    (combatant,) = read_combatants(game, "\n".join((*others, line)))
    assert read_combatants(game, write_combatant(game, combatant)) == [combatant]
    if not line.endswith("until removed"):
        start = next(each for each in reversed(STARTS.values()) if line.startswith(each))
        assert read_combatants(game, f"H\nHitpoints 40\nPoints Luck: 3\nMelee Sword: d8\n{start}") != [
            combatant
        ]


def test_the_limits_are_as_stated():
    stated = re.findall(r"(?m)^\| ([\d,]+) ", table("at most"))
    assert stated == [f"{each:,}" for each in (MAX_TEXT, MAX_TOKENS, MAX_NESTING, MAX_FAULTS)]
