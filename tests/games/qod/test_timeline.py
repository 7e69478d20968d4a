import pytest

from tests.rules.helpers import said, turns
from tests.table import Table, abc
from tracker.model.turns import set_recovery

RITUAL = {"kind": "magic", "name": "Ritual", "damage": "6", "casting_time": 3, "recovery": 5}


@pytest.mark.parametrize("roll", [1, 6, 10])
def test_the_first_turn_is_in_the_segment_that_a_d10_shows(roll):
    table = Table("qod")
    table.add("A", stats={"initiative_order": 7})
    table.start(initiative=roll)
    assert table.encounter.now == (1, roll)


def test_the_earliest_acts_and_within_a_segment_the_higher_initiative_order():
    table = Table("qod")
    table.add("Late", initiative=4, stats={"initiative_order": 9})
    table.add("Low", initiative=3, side="party", stats={"initiative_order": 1})
    table.add("High", initiative=3, stats={"initiative_order": 2})
    table.start()
    assert turns(table, 3) == [("High", 1, 3), ("Low", 1, 3), ("Late", 1, 4)]


@pytest.mark.parametrize(
    ("recovery", "due"), [(1, (1, 7)), (4, (1, 10)), (5, (2, 1)), (7, (2, 3)), (25, (4, 1))]
)
def test_an_attacks_recovery_time_is_the_wait_until_the_next_turn(recovery, due):
    table = abc("qod", "AB", initiative=6)
    table.attack("A", "B", using={"kind": "weapon", "recovery": recovery})
    table.next()
    assert table["A"].due == due


def test_the_gm_can_change_the_recovery_time_that_an_attack_set():
    table = abc("qod")
    table.attack("A", "B", using={"kind": "weapon", "recovery": 7})
    table.do(set_recovery, table["A"].id, 3)
    table.next()
    assert table["A"].due == (1, 5)


def test_the_fast_act_more_often():
    table = Table("qod")
    table.add("Fast", initiative=1, recovery=3)
    table.add("Slow", initiative=2, recovery=9)
    table.start()
    assert turns(table, 6) == [
        *[("Fast", 1, 1), ("Slow", 1, 2), ("Fast", 1, 4)],
        *[("Fast", 1, 7), ("Fast", 1, 10), ("Slow", 2, 1)],
    ]


def test_a_newcomer_waits_as_many_segments_as_its_d10_shows():
    table = abc("qod")
    table.next()
    table.add("D", dice={"initiative": 8})
    assert table["D"].due == (2, 2)


def test_a_power_takes_effect_after_its_casting_time_and_recovers_from_then():
    table = abc("qod")
    table.attack("A", "B", using=RITUAL)
    assert turns(table, 3) == [("A", 1, 2), ("B", 1, 4), ("A", 1, 5)]
    assert table["B"].hp == 20
    table.attack("A", "B", using=RITUAL, attack=10)
    assert table["B"].hp == 14
    assert turns(table, 3) == [("A", 1, 5), ("C", 1, 6), ("A", 1, 10)]


@pytest.mark.parametrize("kind", ["magic", "action"])
def test_a_casters_next_turn_counts_casting_and_recovery(kind):
    table = abc("qod", "AB", initiative=8)
    table.attack("A", "B", using={"kind": kind, "casting_time": 2, "recovery": 6})
    table.next()
    assert (table.encounter.castings[0].due, table["A"].due) == ((1, 10), (2, 6))


def test_a_power_is_paid_for_as_it_is_begun_and_not_again_as_it_takes_effect():
    table = abc("qod", counters=[{"name": "Energy", "value": 3, "maximum": 3}])
    ritual = RITUAL | {"uses": "Energy"}
    table.attack("A", "B", using=ritual)
    assert (table["A"].spent, table["B"].hp) == ({"counter:Energy": 1}, 20)
    table.next(2)
    table.attack("A", "B", using=ritual, attack=10)
    assert (table["A"].spent, table["B"].hp) == ({"counter:Energy": 1}, 14)


def test_a_power_comes_before_the_turns_of_its_segment():
    table = abc("qod", start=False)
    table.add("D", initiative=5, stats={"initiative_order": 99})
    table.start()
    table.attack("A", "B", using=RITUAL)
    assert turns(table, 4)[2:] == [("A", 1, 5), ("D", 1, 5)]


def test_a_power_that_is_let_go_does_nothing():
    table = abc("qod")
    table.attack("A", "B", using=RITUAL)
    table.next(3)
    assert (table.active, table["B"].hp, table.encounter.castings) == ("C", 20, [])


def test_a_power_is_lost_if_its_caster_is_down():
    table = abc("qod")
    table.attack("A", "B", using=RITUAL)
    table.next()
    table.type("A -20")
    assert said(table.next(), "power is lost")
    assert (table.active, table["B"].hp, table.encounter.castings) == ("C", 20, [])


def test_a_duration_of_one_round_is_ten_segments():
    table = abc("qod", "A", initiative=6, recovery=1)
    table.type("A blind 1r")
    table.next(9)
    assert (table.encounter.now, table.conditions("A")) == ((2, 5), ["Blind"])
    table.next()
    assert table.conditions("A") == []


def test_the_dead_are_listed_last():
    table = abc("qod", stats={"simple": True})
    table.type("B -20")
    assert table.names == ["A", "C", "B"]


def test_a_power_that_is_adjusted_as_it_comes_due_resolves_and_is_paid_for_once():
    table = abc("qod", counters=[{"name": "Energy", "maximum": 3}])
    ritual = RITUAL | {"uses": "Energy"}
    table.attack("A", "B", using=ritual)
    table.next(2)
    table.attack("A", "C", using=ritual | {"damage": "9"}, attack=10)
    assert (table["A"].spent, table["C"].hp, table.encounter.castings) == ({"counter:Energy": 1}, 11, [])
