import pytest

from tests.rules.helpers import said, status
from tests.table import abc


def test_one_hitpoint_needs_no_check():
    table = abc("qod")
    table.type("B -19", injury=1)
    assert status(table, "B") == []


def test_a_simple_monster_dies_at_zero():
    table = abc("qod", stats={"simple": True})
    assert not said(table.type("B -20"), "Injury Check")
    assert status(table, "B") == ["Dead"]


@pytest.mark.parametrize(
    ("face", "resilience", "injuries"),
    [
        (15, 5, []),
        (14, 5, ["moderate injury"]),
        (5, 5, ["moderate injury"]),
        (4, 5, ["severe injury"]),
        (5, -5, ["severe injury"]),
        (4, -5, ["critical injury"]),
        (5, -15, ["critical injury"]),
        (4, -15, ["lethal injury"]),
        (20, -40, []),
        (1, 19, []),
    ],
)
def test_anyone_else_is_disabled_and_makes_an_injury_check(face, resilience, injuries):
    table = abc("qod", stats={"resilience": resilience})
    table.type("B -20", injury=face)
    assert status(table, "B") == ["Disabled", *injuries]


@pytest.mark.parametrize("malady", ["moderate", "severe", "critical", "lethal", "maladies"])
@pytest.mark.parametrize(("face", "passes"), [(9, False), (10, True)])
def test_each_injury_or_malady_is_minus_ten(malady, face, passes):
    table = abc("qod", stats={"resilience": 30}, state={malady: 2})
    assert said(table.type("B -20", injury=face), "passes an Injury Check") == passes


def test_each_further_damage_brings_a_check_that_counts_the_injuries_so_far():
    table = abc("qod")
    table.type("B -20", injury=15)
    for _ in range(3):
        table.type("B -1", injury=15)
    assert status(table, "B") == [
        "Disabled",
        *(f"{grade} injury" for grade in ("lethal", "critical", "severe", "moderate")),
    ]


@pytest.mark.parametrize(("damage", "injury"), [(4, "moderate injury"), (5, "severe injury")])
def test_damage_over_the_healing_value_is_minus_ten_once_disabled(damage, injury):
    table = abc("qod", hp=24)
    table.type("B -24", injury=20)
    table.type(f"B -{damage}", injury=15)
    assert status(table, "B") == ["Disabled", injury]


def test_damage_that_protection_stops_brings_no_check():
    table = abc("qod", stats={"immune": ["fire"]})
    table.type("B -20", injury=20)
    table.type("B -5 fire", injury=1)
    assert status(table, "B") == ["Disabled"]


@pytest.mark.parametrize(("damage", "injuries"), [(5, []), (9, ["moderate injury"]), (10, ["severe injury"])])
def test_only_damage_that_gets_past_temporary_hitpoints_injures(damage, injuries):
    table = abc("qod", hp=24)  # A Healing Value of 4.
    table.type("B -24", injury=20)
    table.type("B temp 5")
    table.type(f"B -{damage}", injury=15)
    assert (table["B"].temp_hp, status(table, "B")) == (0, ["Disabled", *injuries])


def test_persistent_damage_brings_a_check():
    table = abc("qod")
    table.type("B bleed 2")
    table.type("B -20", injury=20)
    table.next(2, injury=15)
    assert status(table, "B") == ["Disabled", "moderate injury"]


def test_healing_ends_being_disabled_and_leaves_the_injury():
    table = abc("qod")
    table.type("B -20", injury=15)
    table.type("B +1")
    assert status(table, "B") == ["moderate injury"]
