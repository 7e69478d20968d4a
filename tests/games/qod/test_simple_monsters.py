import pytest

from tests.rules.helpers import left, turns
from tests.table import Table
from tracker.model import groups
from tracker.model.turns import set_recovery

BITE = {"kind": "weapon", "name": "Bite", "weapon_die": "1", "recovery": 4}
MAUL = {"kind": "weapon", "name": "Maul", "weapon_die": "2", "recovery": 9}


def pack(*names, group="", **stats):
    """Simple monsters that act first, in segment 1, and Ada, who is slow."""
    table = Table("qod")
    for name in names:
        table.add(name, initiative=1, group=group, stats={"simple": True, **stats}, attacks=[BITE, MAUL])
    table.add("Ada", 99, side="party", initiative=10, recovery=50, attacks=[BITE])
    table.start()
    return table


@pytest.mark.parametrize("attack", [None, "Bite", "Maul"])
def test_it_has_one_recovery_time_whatever_it_does(attack):
    table = pack("Hound", simple_recovery=6)
    if attack:
        table.attack("Hound", "Ada", using=attack)
    assert turns(table, 2)[1] == ("Hound", 1, 7)


def test_without_one_of_its_own_it_has_that_of_its_first_attack():
    table = pack("Hound")
    table.attack("Hound", "Ada", using="Maul")
    assert turns(table, 3)[1:] == [("Hound", 1, 5), ("Hound", 1, 9)]


def test_without_attacks_either_it_keeps_the_time_that_it_had():
    table = Table("qod")
    table.add("Slime", initiative=1, recovery=8, stats={"simple": True})
    table.start()
    assert turns(table, 2)[1] == ("Slime", 1, 9)


def test_a_casting_time_puts_off_its_power_but_not_its_turn():
    table = pack("Hound", simple_recovery=6)
    table.attack("Hound", "Ada", using={"kind": "magic", "casting_time": 2, "recovery": 9})
    table.next()
    assert (table.encounter.castings[0].due, table["Hound"].due) == ((1, 3), (1, 7))


def test_a_group_has_one_recovery_time_whatever_each_does():
    table = pack("A", "B", group="pack", simple_recovery=6)
    table.attack("A", "Ada", using="Bite")
    table.next()
    table.attack("B", "Ada", using="Maul")
    assert turns(table, 3)[1:] == [("A", 1, 7), ("B", 1, 7)]


def test_a_group_of_several_kinds_goes_by_its_first_and_each_keeps_its_own_stats():
    table = pack("A", group="pack", simple_recovery=6)
    table.add("B", group="pack", stats={"simple": True, "simple_recovery": 3}, attacks=[MAUL])
    table.next()
    assert (table.active, groups.wait(table.encounter, table["B"])) == ("B", 6)
    table.attack("B", "Ada")
    assert turns(table, 3)[1:] == [("A", 1, 7), ("B", 1, 7)]


def test_the_gm_changes_the_whole_groups_recovery_time_for_good():
    table = pack("A", "B", group="pack")
    table.next()
    table.do(set_recovery, table["B"].id, 3)
    table.attack("B", "Ada", using="Maul")
    assert turns(table, 5)[1:] == [("A", 1, 4), ("B", 1, 4), ("A", 1, 7), ("B", 1, 7)]


def test_it_has_three_action_points_a_turn_and_carries_none_over():
    table = pack("Hound")
    assert (left(table, "Hound", "AP"), left(table, "Ada", "AP")) == (3, 0)
    table.attack("Hound", "Ada", using={"kind": "action", "name": "Sniff"} | {"costs": [{"amount": 1}]})
    assert left(table, "Hound", "AP") == 2
    table.next()
    assert (table.active, left(table, "Hound", "AP")) == ("Hound", 3)
