import pytest

from tests.rules.helpers import persistent, status
from tests.table import Table, abc

CRITICAL, SUCCESS, FAILURE, BOTCH = 5, 50, 51, 100


def dying(*rolls):
    """B has fallen and made these checks, and it is A's turn."""
    table = abc("ettes", "AB", side="party", stats={"endurance": 50})
    table.type("B -20")
    for roll in rolls:
        table.next(2, dying=roll)
    return table


def test_at_zero_a_character_is_dying_and_its_effects_end():
    table = abc("ettes", side="party")
    for line in ("B bleed 2", "B blind", "B regeneration 3", "B -19"):
        table.type(line)
    assert status(table, "B") == []
    table.type("B -1")
    assert status(table, "B") == ["Dying", "0 of 3, 4 checks left"]
    assert (persistent(table, "B"), table.conditions("B")) == ([], [])


def test_the_blow_that_fells_a_character_leaves_no_effects():
    table = abc("ettes", side="party", stats={"melee": 60})
    axe = {"kind": "melee", "weapon_die": "20", "on_hit": [{"kind": "persistent", "amount": "2"}]}
    table.attack("A", "B", using=axe, attack=50)
    assert (table["B"].hp, persistent(table, "B")) == (0, [])


@pytest.mark.parametrize(
    ("roll", "successes"), [(CRITICAL, 2), (6, 1), (SUCCESS, 1), (FAILURE, 0), (BOTCH, 0)]
)
def test_the_endurance_check_comes_as_its_turn_starts(roll, successes):
    table = dying()
    table.next(dying=roll)
    assert (table.active, status(table, "B")) == ("B", ["Dying", f"{successes} of 3, 3 checks left"])


@pytest.mark.parametrize(
    "rolls",
    [
        [SUCCESS] * 3,
        [FAILURE, SUCCESS, SUCCESS, SUCCESS],
        [CRITICAL, SUCCESS],
        [CRITICAL, CRITICAL],
        [FAILURE, FAILURE, SUCCESS, CRITICAL],
    ],
    ids=str,
)
def test_three_successes_make_it_stable_and_it_takes_no_more_turns(rolls):
    table = dying(*rolls)
    table.next(dying=FAILURE)
    assert (status(table, "B"), table["B"].hp, table.active) == (["Stable"], 0, "A")


@pytest.mark.parametrize("rolls", [[FAILURE] * 3, [SUCCESS, SUCCESS, FAILURE]], ids=str)
def test_otherwise_it_dies_as_the_fourth_turn_ends(rolls):
    table = dying(*rolls)
    table.next(dying=FAILURE)
    assert (table.active, table["B"].dead) == ("B", False)
    table.next()
    assert table["B"].dead


def test_damage_removes_a_success_and_gives_one_more_turn():
    table = dying(SUCCESS, SUCCESS, FAILURE)
    table.type("B -1")
    assert status(table, "B") == ["Dying", "1 of 3, 2 checks left"]
    table.next(4, dying=SUCCESS)
    assert status(table, "B") == ["Stable"]


def test_damage_with_no_successes_changes_nothing():
    table = dying(FAILURE)
    table.type("B -50")
    assert status(table, "B") == ["Dying", "0 of 3, 3 checks left"]


def test_damage_while_stable_starts_the_checks_over():
    table = dying(CRITICAL, SUCCESS)
    table.type("B -1")
    assert status(table, "B") == ["Dying", "0 of 3, 4 checks left"]


def test_healing_ends_dying_and_a_second_fall_starts_afresh():
    table = dying(SUCCESS, FAILURE)
    table.type("B +3")
    assert status(table, "B") == []
    table.type("B -3")
    assert status(table, "B") == ["Dying", "0 of 3, 4 checks left"]


def test_falling_to_persistent_damage_is_falling_in_ones_own_turn():
    table = abc("ettes", side="party")
    table.type("A bleed 20")
    table.next()
    assert status(table, "A") == ["Dying", "0 of 3, 3 checks left"]


@pytest.mark.parametrize(("marked", "word", "next_up"), [(False, "Down", "A"), (True, "Dying", "B")])
def test_a_foe_simply_drops_unless_it_is_marked(marked, word, next_up):
    table = Table("ettes")
    table.add("A", initiative=9)
    table.add("B", initiative=5, stats={"dying_checks": marked})
    table.start()
    table.type("B -20")
    table.next(dying=FAILURE)
    assert (status(table, "B")[0], table.active) == (word, next_up)


def test_falling_in_ones_own_turn_makes_it_the_first_of_the_four():
    table = abc("ettes", "AB", side="party")
    table.type("A -20", dying=FAILURE)
    assert status(table, "A") == ["Dying", "0 of 3, 3 checks left"]
    table.next(6, dying=FAILURE)
    assert (table.active, table["A"].dead) == ("A", False)
    table.next()
    assert table["A"].dead


def test_damage_in_the_fourth_turn_still_gives_one_more():
    table = dying(SUCCESS, SUCCESS, FAILURE)
    table.next(dying=FAILURE)
    table.type("B -1")
    table.next(2, dying=CRITICAL)
    assert status(table, "B") == ["Stable"]


def test_stable_as_a_condition_stabilises_the_dying():
    table = dying()
    table.type("B stable")
    assert (status(table, "B"), table.conditions("B")) == (["Stable"], [])
    table.next(10, dying=[BOTCH] * 5)
    assert status(table, "B") == ["Stable"]
