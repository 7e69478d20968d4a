"""Persistent damage, in every game. `clear=90` fails the free check that Ettes gives."""

import pytest

from tests.rules.helpers import persistent, said
from tests.table import SURVIVES, abc


def test_it_is_taken_as_each_of_the_bearers_own_turns_ends(system):
    table = abc(system)
    table.type("B bleed 3")
    seen = []
    for _ in range(5):
        table.next(clear=90)
        seen.append(table["B"].hp)
    assert seen == [20, 17, 17, 17, 14]


def test_its_dice_are_rolled_afresh(system):
    table = abc(system, "A")
    table.type("A bleed 1d6")
    table.next(persistent=6, clear=90)
    table.next(persistent=1, clear=90)
    assert table["A"].hp == 13


def test_different_types_run_side_by_side_and_each_is_logged(system):
    table = abc(system)
    for effect in ("bleed 2", "bleed 4", "fire 3"):
        table.type(f"A {effect}")
    lines = table.next(clear=[90, 90])
    assert table["A"].hp == 13
    assert said(lines, "4 persistent bleed")
    assert said(lines, "3 persistent fire")


@pytest.mark.parametrize(
    ("older", "newer", "kept"),
    [
        ("2", "3", "3"),
        ("3", "2", "3"),
        ("1d12", "2", "2"),
        ("2", "1d12", "2"),
        ("2", "2d6", "2"),
        ("2d6", "2", "2d6"),
        ("2d6", "1d4+2", "1d4+2"),
    ],
)
def test_of_one_type_the_higher_minimum_stays_and_on_a_tie_the_older(system, older, newer, kept):
    table = abc(system)
    table.type(f"B bleed {older}")
    table.type(f"B bleed {newer}")
    assert persistent(table, "B") == [f"bleed {kept}"]


def test_armour_does_not_reduce_it(released_system):
    armour = {"qod": {"hit_ac": 17}, "ettes": {"armor": 5}, "mrq": {"armor": 5, "combat_actions": 1}}
    table = abc(released_system, stats=armour[released_system])
    table.type("A bleed 3")
    table.next(clear=90)
    assert table["A"].hp == 17


def test_it_comes_off_temporary_hitpoints_first(system):
    table = abc(system)
    table.type("A temp 2")
    table.type("A bleed 3")
    table.next(clear=90)
    assert (table["A"].hp, table["A"].temp_hp) == (19, 0)


def test_the_fallen_get_a_turn_only_if_they_have_damage_to_take(system):
    table = abc(system, "ABCD", **SURVIVES.get(system, {}))
    for line in ("B -20", "C -20", *["B stable", "C stable"] * (system in SURVIVES)):
        table.type(line)
    table.type("C bleed 1")
    table.next()
    assert table.active == "C"
