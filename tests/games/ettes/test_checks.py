import pytest

from tests.rules.helpers import check, resolve
from tests.table import abc


@pytest.mark.parametrize(
    ("skill", "roll", "level"),
    [
        (61, 1, "critical success"),
        (61, 5, "critical success"),
        (61, 6, "major success"),
        (61, 16, "major success"),
        (61, 17, "hard success"),
        (61, 31, "hard success"),
        (61, 32, "normal success"),
        (61, 61, "normal success"),
        (61, 62, "failure"),
        (61, 94, "failure"),
        (61, 95, "critical failure"),
        (61, 100, "critical failure"),
        (64, 16, "major success"),
        (64, 17, "hard success"),
        (64, 32, "hard success"),
        (64, 33, "normal success"),
        (120, 94, "normal success"),
        (120, 95, "critical failure"),
        (0, 5, "critical success"),
        (0, 6, "failure"),
    ],
)
def test_the_levels(skill, roll, level):
    assert check(abc("ettes"), "A", {"check": roll}, score=skill) == level


@pytest.mark.parametrize(
    ("width", "roll", "level"),
    [(8, 8, "critical success"), (8, 9, "major success"), (100, 95, "critical failure")],
)
def test_a_wider_critical_range(width, roll, level):
    assert check(abc("ettes", stats={"critical_range": width}), "A", {"check": roll}, score=60) == level


@pytest.mark.parametrize(
    ("roll", "level"), [(20, "major success"), (21, "hard success"), (80, "normal success"), (81, "failure")]
)
def test_the_modifier_moves_the_target_and_its_fractions(roll, level):
    assert check(abc("ettes"), "A", {"check": roll}, score=60, modifier=20) == level


@pytest.mark.parametrize(("first", "second"), [(10, 70), (70, 10)])
@pytest.mark.parametrize(("edge", "level"), [("advantage", "major success"), ("disadvantage", "failure")])
def test_advantage_keeps_the_better_roll_and_disadvantage_the_worse(first, second, edge, level):
    assert check(abc("ettes"), "A", {"check": first, "check_again": second}, score=60, edge=edge) == level


@pytest.mark.parametrize("conditions", [["blessed adv"], ["blessed adv", "inspired adv"]], ids=str)
@pytest.mark.parametrize("second", [10, 70])
def test_advantage_and_disadvantage_cancel_however_many_there_are(conditions, second):
    table = abc("ettes")
    for condition in conditions:
        table.type(f"A {condition}")
    rolls = {"check": 50, "check_again": second}
    assert check(table, "A", rolls, score=60, edge="disadvantage") == "normal success"


def test_advantage_does_not_stack():
    table = abc("ettes")
    table.type("A blessed adv")
    rolls = {"check": [70, 1], "check_again": [80, 1]}
    assert check(table, "A", rolls, score=60, edge="advantage") == "failure"


@pytest.mark.parametrize(
    ("skill", "level", "counts_as", "damage"),
    [
        (64, "normal", 64, 10),
        (64, "hard", 32, 11),
        (64, "major", 16, 12),
        (64, "critical", 8, 24),
        (61, "hard", 31, 11),
        (61, "major", 16, 12),
        (120, "normal", 94, 16),
    ],
)
def test_an_automatic_success_has_its_level_and_counts_as_its_highest_roll(skill, level, counts_as, damage):
    reply = resolve(
        system="ettes",
        attack={"kind": "melee", "weapon_die": "1d8"},
        attacker={"melee": skill, "critical_range": 8},
        choices={"automatic": level},
        rolls={"attack": 100, "damage": 4},
    )
    assert (reply["rolls"]["attack"], reply["damage"]) == (counts_as, damage)
