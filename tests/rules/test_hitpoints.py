"""Hitpoints, in every game."""

import pytest

from tests.rules.helpers import persistent
from tests.table import SURVIVES, abc
from tracker.model import roster


def test_damage_comes_off_current_hitpoints(system):
    table = abc(system, hp=27)
    table.type("B -8")
    table.type("B -6")
    assert table["B"].hp == 13


def test_a_single_pool_stops_at_zero(system):
    table = abc(system, **SURVIVES.get(system, {}))
    table.type("B -30")
    assert table["B"].hp == 0
    table.type("B +3")
    assert table["B"].hp == 3


def test_damage_that_rolls_below_zero_does_not_heal(system):
    table = abc(system)
    table.type("B -5")
    table.type("B -1d6-4", amount=1)
    assert table["B"].hp == 15


@pytest.mark.parametrize(("healing", "hp"), [(4, 19), (5, 20), (6, 20)])
def test_healing_stops_at_the_maximum(system, healing, hp):
    table = abc(system)
    table.type("B -5")
    table.type(f"B +{healing}")
    assert table["B"].hp == hp


def test_temporary_hitpoints_are_lost_first(system):
    table = abc(system)
    table.type("B -14")
    table.type("B temp 7")
    table.type("B -4")
    assert (table["B"].hp, table["B"].temp_hp) == (6, 3)
    table.type("B -5")
    assert (table["B"].hp, table["B"].temp_hp) == (4, 0)


@pytest.mark.parametrize(("second", "kept"), [(4, 5), (5, 5), (6, 6)])
def test_the_higher_temporary_hitpoints_stay(system, second, kept):
    table = abc(system)
    table.type("B temp 5")
    table.type(f"B temp {second}")
    assert table["B"].temp_hp == kept


def test_the_dead_lose_their_effects(system):
    table = abc(system)
    table.type("B bleed 2")
    table.type("B blind")
    table.do(roster.edit, table["B"].id, dead=True)
    assert (persistent(table, "B"), table.conditions("B")) == ([], [])


def test_healing_does_nothing_for_the_dead_until_they_are_brought_back(system):
    table = abc(system)
    table.do(roster.edit, table["B"].id, dead=True, hp=0)
    table.type("B +5")
    assert (table["B"].hp, table["B"].dead) == (0, True)
    table.do(roster.edit, table["B"].id, dead=False)
    table.type("B +5")
    assert table["B"].hp == 5


def test_regeneration_heals_as_its_bearers_turn_starts_up_to_the_maximum(system):
    table = abc(system)
    table.type("B -5")
    table.type("B regeneration 3")
    seen = [table["B"].hp]
    for _ in range(4):
        table.next()
        seen.append(table["B"].hp)
    assert seen == [15, 18, 18, 18, 20]


def test_the_fallen_still_regenerate(system):
    table = abc(system, **SURVIVES.get(system, {}))
    table.type("B -20")
    table.type("B regeneration 3")
    table.next()
    assert (table.active, table["B"].hp) == ("B", 3)
