"""A group acts as one, whatever befalls or ties with its members."""

import pytest

from tests.rules.helpers import turns
from tests.table import Table
from tracker.model import initiative, roster

BITE = {"kind": "weapon", "name": "Bite", "recovery": 7}


def test_the_rest_roll_strike_rank_again_after_one_dies():
    table = Table("mrq")
    table.add("Wolf", count=3, group="pack", stats={"combat_actions": 1})
    table.start(initiative=2)
    table.do(roster.edit, table["Wolf 2"].id, dead=True)
    table.next(2, initiative=9)
    assert (table.encounter.round, [each.initiative for each in table.encounter.combatants]) == (2, [19] * 3)


@pytest.mark.parametrize("system", ["ettes", "qod"])
def test_nobody_who_ties_with_it_comes_between_its_members(system):
    stat = {"ettes": "agility", "qod": "initiative_order"}[system]
    table = Table(system)
    table.add("Quick", initiative=5, group="pack", stats={stat: 60})
    table.add("Other", initiative=5, stats={stat: 40})
    table.add("Slow", initiative=5, group="pack", stats={stat: 20})
    table.add("Late", initiative=5, stats={stat: 50})
    assert table.names == ["Quick", "Slow", "Late", "Other"]
    table.do(roster.edit, table["Quick"].id, stats=table.game.stats_type(**{stat: 45}))
    assert table.names == ["Late", "Quick", "Slow", "Other"]


def test_a_tie_in_strike_rank_does_not_split_it():
    table = Table("mrq")
    for name, group in (("Wolf", "pack"), ("Bear", ""), ("Cub", "pack")):
        table.add(name, group=group, stats={"combat_actions": 1})
    table.start(initiative=[4, 4])
    table.next(3, initiative=[7, 7])
    assert (table.encounter.round, table.names) == (2, ["Wolf", "Cub", "Bear"])


def test_it_is_moved_whole_and_passed_whole():
    table = Table("ettes")
    table.add("A", initiative=9)
    table.add("Wolf", count=2, initiative=5, group="pack")
    table.do(initiative.move, table["Wolf 1"].id, table["A"].id, after=False)
    assert table.names == ["Wolf 1", "Wolf 2", "A"]
    table.do(initiative.move, table["A"].id, table["Wolf 2"].id, after=False)
    assert table.names == ["A", "Wolf 1", "Wolf 2"]
    table.do(initiative.move, table["Wolf 2"].id, table["Wolf 1"].id, after=False)
    assert table.names == ["A", "Wolf 2", "Wolf 1"]


def test_a_newcomer_to_it_takes_its_number_and_its_place():
    table = Table("ettes")
    table.add("Wolf", initiative=9, group="pack")
    table.add("A", initiative=5)
    table.add("Cub", initiative=1, group="Pack")
    assert (table.names, table["Cub"].initiative) == (["Wolf", "Cub", "A"], 9)


@pytest.fixture
def hounds():
    table = Table("qod")
    table.add("Hound", count=2, initiative=1, group="hounds")
    table.add("Ada", 99, initiative=10, recovery=50)
    table.start()
    return table


@pytest.mark.parametrize("attacker", ["Hound 1", "Hound 2"])
def test_on_a_timeline_it_has_one_recovery_time_whoever_attacks(hounds, attacker):
    for name in ("Hound 1", "Hound 2"):
        if name == attacker:
            hounds.attack(name, "Ada", using=BITE)
        hounds.next()
    assert turns(hounds, 2) == [("Hound 1", 1, 8), ("Hound 2", 1, 8)]


def test_a_member_that_was_dazed_falls_in_again(hounds):
    hounds.type("hound2 dazed 2")
    assert turns(hounds, 4) == [("Hound 1", 1, 1), ("Hound 2", 1, 3), ("Hound 1", 1, 6), ("Hound 2", 1, 6)]


@pytest.mark.parametrize("fallen", ["Hound 1", "Hound 2"])
def test_a_member_that_fell_and_was_healed_acts_with_it(hounds, fallen):
    hounds.next(2)
    hounds.type(f"{fallen} -20")
    while hounds.active != "Ada":
        hounds.next()
    hounds.type(f"{fallen} +20")
    assert turns(hounds, 3)[1:] == [("Hound 1", 2, 1), ("Hound 2", 2, 1)]
