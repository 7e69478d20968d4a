"""An order that the GM has set stays, whatever else changes."""

import pytest
from msgspec.structs import replace

from tests.rules.helpers import turns
from tests.table import Table, abc
from tracker.model import cautions, initiative, lifecycle, roster
from tracker.model.turns import delay, step_in


def lined_up(system="ettes", **numbers):
    table = Table(system, **({"strike_rank": "once"} if system == "mrq" else {}))
    for name, number in numbers.items():
        table.add(name, initiative=number)
    return table


def move(table, name, *, before=None, after=None):
    table.do(initiative.move, table[name].id, table[before or after].id, after=bool(after))


def set_agility(table, name, agility):
    table.do(roster.edit, table[name].id, stats=replace(table[name].stats, agility=agility))


@pytest.mark.parametrize("edited", "ABC")
@pytest.mark.parametrize("number", [9, 12])
def test_it_outlasts_an_edit_of_what_breaks_ties(edited, number):
    table = lined_up(A=15, B=12, C=number)
    move(table, "C", before="B")
    table.reopen()
    for agility in (80, 0, 40):
        set_agility(table, edited, agility)
        assert table.names == ["A", "C", "B"]
    table.do(roster.edit, table[edited].id, side="party")
    assert table.names == ["A", "C", "B"]


def test_a_row_moved_down_stays_below_one_that_is_edited():
    table = lined_up(A=15, B=12, C=9)
    move(table, "A", after="B")
    set_agility(table, "B", 50)
    assert table.names == ["B", "A", "C"]


def test_without_one_an_edit_settles_the_tie_anew():
    table = lined_up(A=12, B=12)
    set_agility(table, "B", 50)
    assert table.names == ["B", "A"]


@pytest.mark.parametrize("system", ["ettes", "mrq"])
def test_a_newcomer_is_placed_by_the_numbers_of_those_who_were_not_moved(system):
    table = lined_up(system, A=15, B=12, C=2)
    move(table, "C", before="B")
    table.add("D", initiative=4)
    assert table.names == ["A", "C", "B", "D"]
    table = lined_up(system, A=15, B=12, C=2)
    move(table, "A", after="C")
    table.add("D", initiative=4)
    assert table.names == ["B", "D", "C", "A"]


def test_stepping_in_is_a_place_set_by_hand():
    table = abc("ettes")
    table.do(delay)
    table.next()
    table.do(step_in, table["A"].id)
    set_agility(table, "A", 50)
    table.add("D", initiative=19)
    assert table.names == ["D", "B", "A", "C"]


def test_a_new_number_ends_it():
    table = lined_up(A=15, B=12, C=9)
    move(table, "C", before="B")
    table.type("C init 8")
    table.add("D", initiative=10)
    assert table.names == ["A", "B", "D", "C"]


def test_it_outlasts_a_change_between_passes_and_rounds():
    table = lined_up("mrq", A=15, B=12, C=9)
    move(table, "C", before="B")
    table.do(lifecycle.set_options, replace(table.encounter.options, turns="rounds"))
    assert table.names == ["A", "C", "B"]


@pytest.mark.parametrize(("system", "kind"), [("qod", "weapon"), ("mrq", "melee")])
def test_an_attack_in_a_turn_that_was_delayed_and_lost_is_not_held_against_the_next(system, kind):
    table = abc(system)
    table.attack("A", "B", using={"kind": kind, "name": "Club"})
    table.do(delay)
    table.next(2)
    assert (table.active, table.encounter.round) == ("A", 2)
    assert cautions.against(table.encounter, table.plan("A", "B", using={"kind": kind, "name": "Club"})) == []


@pytest.mark.parametrize(("first", "then"), [("game", "rounds"), ("rounds", "game")])
def test_one_round_is_still_one_round_after_a_change_of_turn_order(first, then):
    table = Table("qod", turns=first)
    for name, number in (("A", 2), ("B", 4), ("C", 6)):
        table.add(name, initiative=number, recovery=10)
    table.start()
    table.next()
    table.type("A blind 1r")
    table.do(lifecycle.set_options, table.game.options_type(turns=then))
    while turns(table, 1)[0][:2] != ("B", 2):
        assert table.conditions("A") == ["Blind"]
        table.next()
    assert table.conditions("A") == []
