import pytest

from tests.rules.helpers import left, persistent
from tests.table import abc
from tracker.games.catalogue import GAMES

SKILLS = {"melee": 60, "ranged": 60, "spellcasting": 60}


def lands(lines, kind="melee", **dice):
    table = abc("ettes", stats=SKILLS | {"agility": 61})
    for line in lines:
        table.type(line)
    table.attack("A", "B", using={"kind": kind, "damage_bonus": 1}, **dice)
    return table["B"].hp < 20


def test_the_games_conditions_are_known():
    assert set(GAMES["ettes"].conditions) >= {
        *("Asleep", "Blind", "Deafened", "Invisible", "Restrained", "Slowed", "Paralyzed", "Stunned"),
        *("Prone", "Regeneration", "Charmed", "Confused", "Frightened"),
    }


@pytest.mark.parametrize(
    ("condition", "points"), [("paralyzed", (0, 0)), ("stunned", (5, 0)), ("slowed", (5, 2))]
)
def test_paralyzed_and_stunned_take_points_away_while_they_last(condition, points):
    table = abc("ettes")
    table.type(f"B {condition}")
    for _ in range(2):
        assert (left(table, "B", "action_points"), left(table, "B", "reaction_points")) == points
        table.next()
    table.type(f"B -{condition}")
    table.next(2)
    assert (left(table, "B", "action_points"), left(table, "B", "reaction_points")) == (5, 2)


@pytest.mark.parametrize(
    ("lines", "kind", "edge"),
    [
        ([], "melee", "none"),
        (["A prone"], "melee", "disadvantage"),
        (["A prone"], "ranged", "disadvantage"),
        (["A prone"], "spell", "none"),
        (["B prone"], "melee", "advantage"),
        (["B prone"], "ranged", "disadvantage"),
        (["B prone"], "spell", "none"),
        (["A prone", "B prone"], "melee", "none"),
        (["A prone", "B prone"], "ranged", "disadvantage"),
        (["A shaken"], "melee", "none"),
        (["A shaken dis"], "melee", "disadvantage"),
        (["A invisible adv"], "melee", "advantage"),
        (["B invisible vsdis"], "melee", "disadvantage"),
        (["B asleep vsadv"], "spell", "advantage"),
    ],
    ids=str,
)
def test_conditions_give_an_attack_advantage_or_disadvantage(lines, kind, edge):
    found = [lands(lines, kind, attack=first, attack_again=second) for first, second in [(50, 80), (80, 50)]]
    assert found == {"none": [True, False], "advantage": [True, True], "disadvantage": [False, False]}[edge]


@pytest.mark.parametrize(("line", "target"), [("A shaken -20", 40), ("B restrained vs+10", 70)])
def test_a_conditions_bonus_moves_the_attacks_target(line, target):
    assert [lands([line], attack=roll) for roll in (target, target + 1)] == [True, False]


def test_a_conditions_penalty_counts_on_its_bearers_reaction():
    found = [lands(["B slowed -20"], react="dodge", attack=50, reaction=roll) for roll in (41, 42)]
    assert found == [False, True]


@pytest.mark.parametrize("condition", ["Charmed", "Confused", "Frightened"])
@pytest.mark.parametrize(("roll", "stays"), [(40, False), (41, True)])
def test_a_willpower_check_as_its_turn_ends_clears_it(condition, roll, stays):
    table = abc("ettes", stats={"willpower": 40, "endurance": 90})
    table.type(f"B {condition}")
    table.next(clear=1)
    assert table.conditions("B") == [condition]
    table.next(clear=roll)
    assert table.conditions("B") == [condition] * stays


def test_willpower_clears_no_other_condition():
    table = abc("ettes", stats={"willpower": 90})
    table.type("A blind")
    table.next(clear=1)
    assert table.conditions("A") == ["Blind"]


@pytest.mark.parametrize(
    ("kind", "skill"),
    [("bleed", 40), ("poison", 40), ("shock", 40), ("rot", 40), ("fire", 70), ("ice", 70), ("acid", 70)],
)
@pytest.mark.parametrize("over", [0, 1])
def test_after_persistent_damage_a_free_endurance_or_agility_check_ends_it(kind, skill, over):
    table = abc("ettes", stats={"endurance": 40, "agility": 70})
    table.type(f"A {kind} 1d4")
    table.next(persistent=3, clear=skill + over)
    assert (table["A"].hp, persistent(table, "A")) == (17, [f"{kind} 1d4"] * over)
    assert left(table, "A", "action_points") == 5


def test_each_type_of_persistent_damage_has_a_check_of_its_own():
    table = abc("ettes", stats={"endurance": 40})
    table.type("A bleed 2")
    table.type("A poison 3")
    table.next(clear=[40, 41])
    assert persistent(table, "A") == ["poison 3"]


def test_two_action_points_end_one_persistent_damage_without_a_roll():
    table = abc("ettes")
    table.type("A bleed 2")
    table.type("A fire 3")
    table.type("A -fire pay", clear=90)
    assert (persistent(table, "A"), left(table, "A", "action_points")) == (["bleed 2"], 3)
