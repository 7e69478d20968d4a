"""H has 30 hitpoints, and T 100."""

import pytest

from tests.games.fifth.cast import fight
from tracker.model.corrections.action import correct
from tracker.model.corrections.request import Correction


def corrected(who, blows, place, amount):
    """With no amount it is struck out. Returns the table and the report."""
    table, lines, reports = fight("", "", "U (foes)\nHitpoints 9", "P (party)\nHitpoints 9"), [], []
    for blow in blows:
        lines.append(len(table.encounter.log))
        table.enter(f"{who} -{blow}")
    asked = Correction(lines[place], amount=amount, struck=amount is None)
    table.do(lambda draft: reports.append(correct(draft, asked)))
    return table, reports[-1]


@pytest.mark.parametrize(
    ("blows", "amount", "hp", "dead"),
    [
        ([100], 10, 90, False),
        ([100], None, 100, False),
        ([50, 50], 10, 40, False),
        ([10], 100, 0, True),
        ([100], 250, 0, True),
        ([250], 100, 0, True),
    ],
)
def test_a_monster_lives_or_dies_by_the_corrected_blow(blows, amount, hp, dead):
    table, _ = corrected("T", blows, 0, amount)
    assert (table["T"].hp, table["T"].dead) == (hp, dead)


@pytest.mark.parametrize(
    ("blows", "place", "amount", "hp", "status"),
    [
        ([30], 0, 10, 20, []),
        ([60], 0, 10, 20, []),
        ([60], 0, 59, 0, ["Dying", "0 successes, 0 failures"]),
        ([59], 0, 60, 0, ["Dead"]),
        ([10], 0, 59, 0, ["Dying", "0 successes, 0 failures"]),
        ([10], 0, 60, 0, ["Dead"]),
        ([10, 50], 0, 9, 0, ["Dying", "0 successes, 0 failures"]),
        ([10, 49], 0, 11, 0, ["Dead"]),
        ([20, 45], 1, 15, 0, ["Dying", "0 successes, 0 failures"]),
        ([30, 30], 1, 29, 0, ["Dying", "0 successes, 1 failure"]),
        ([30, 29], 1, 30, 0, ["Dead"]),
        ([30, 3, 4, 5], 3, None, 0, ["Dying", "0 successes, 2 failures"]),
        ([30, 3, 4, 5], 0, 1, 17, []),
    ],
)
def test_a_character_ends_as_if_the_blow_had_been_right(blows, place, amount, hp, status):
    table, _ = corrected("H", blows, place, amount)
    hero = table["H"]
    assert (hero.hp, table.game.status(hero), hero.has("Prone")) == (hp, status, "Dying" in status)


def test_a_death_that_the_correction_cannot_undo_is_pointed_out():
    table, report = corrected("H", [30, 3, 4, 5], 1, None)
    assert table["H"].dead
    assert "H's death stands. If this would have spared it, untick Dead." in report.limits
