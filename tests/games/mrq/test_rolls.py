import pytest

from tests.rules.helpers import check, resolve, result
from tests.table import abc


@pytest.mark.parametrize(
    ("skill", "roll", "grade"),
    [
        (69, 6, "critical"),
        (69, 7, "success"),
        (70, 7, "critical"),
        (69, 69, "success"),
        (69, 70, "failure"),
        (69, 99, "failure"),
        (69, 100, "fumble"),
        (9, 1, "critical"),
        (9, 2, "success"),
        (0, 1, "critical"),
        (0, 5, "success"),
        (0, 6, "failure"),
        (-20, 5, "success"),
        (150, 15, "critical"),
        (150, 16, "success"),
        (150, 95, "success"),
        (150, 96, "failure"),
        (150, 99, "failure"),
        (150, 100, "fumble"),
    ],
)
def test_a_skill_roll(skill, roll, grade):
    assert check(abc("mrq"), "A", {"check": roll}, score=skill) == grade


@pytest.mark.parametrize(
    ("roll", "grade"), [(8, "critical"), (9, "success"), (80, "success"), (81, "failure")]
)
def test_a_modifier_moves_the_number_and_its_tenth(roll, grade):
    assert check(abc("mrq"), "A", {"check": roll}, score=60, modifier=20) == grade


@pytest.mark.parametrize(
    ("roll", "expected"),
    [(6, ("hit", 8)), (7, ("hit", 3)), (60, ("hit", 3)), (61, ("miss", 0)), (100, ("miss", 0))],
)
def test_an_undefended_attack(roll, expected):
    sword = {"kind": "melee", "skill": 60, "damage": "1d8"}
    reply = resolve(system="mrq", attack=sword, rolls={"attack": roll, "damage": 3})
    assert (result(reply), reply["critical"]) == (expected, roll == 6)


@pytest.mark.parametrize(
    ("roll", "answer", "expected"), [(70, 41, ("hit", 3)), (71, 41, ("miss", 0)), (70, 40, ("hit", 1))]
)
def test_each_side_has_its_own_modifier(roll, answer, expected):
    reply = resolve(
        system="mrq",
        attack={"kind": "melee", "skill": 60, "damage": "1d8"},
        defender={"dodge": 60},
        choices={"reaction": "dodge", "modifier": 10, "defense_modifier": -20},
        rolls={"attack": roll, "reaction": answer, "damage": 3},
    )
    assert result(reply) == expected


@pytest.mark.parametrize(
    ("line", "first", "second", "hp"),
    [
        ("A blessed adv", 80, 50, 16),
        ("A blessed adv", 50, 80, 16),
        ("A blind dis", 50, 80, 20),
        ("A blind dis", 80, 50, 20),
        ("B prone vsadv", 80, 50, 16),
        ("A blind -20", 40, 99, 16),
        ("A blind -20", 41, 1, 20),
        ("B prone vs+20", 80, 99, 16),
        ("B prone vs+20", 81, 1, 20),
    ],
)
def test_a_condition_may_carry_a_bonus_or_a_second_roll(line, first, second, hp):
    table = abc("mrq")
    table.type(line)
    table.attack(
        "A", "B", using={"kind": "melee", "skill": 60, "damage": "4"}, attack=first, attack_again=second
    )
    assert table["B"].hp == hp
