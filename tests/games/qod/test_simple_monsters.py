import pytest

from tests.games.qod.helpers import give, try_save, warnings
from tests.rules.helpers import check, left, turns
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


def test_an_effect_can_slow_it_and_the_gm_still_sets_the_whole_wait():
    table = pack("Hound")
    table.type("Hound slowed fixed recovery time+2")
    assert turns(table, 2)[1] == ("Hound", 1, 7)
    table.do(set_recovery, table["Hound"].id, 3)
    table.next()
    assert table["Hound"].due == (1, 10)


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
    table = Table("qod")
    for name, time in (("A", 6), ("B", 3)):
        stats = {"simple": True, "simple_recovery": time}
        table.add(name, initiative=1, group="pack", stats=stats, attacks=[MAUL])
    table.add("Ada", 99, side="party", initiative=10)
    table.start()
    table.next()
    assert (table.active, groups.wait(table.encounter, table["B"])) == ("B", 6)
    table.attack("B", "Ada")
    assert turns(table, 3)[1:] == [("A", 1, 7), ("B", 1, 7)]
    assert [table[name].stats.simple_recovery for name in "AB"] == [6, 3]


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


@pytest.mark.parametrize(
    ("using", "cost"),
    [
        ("Move", 1),
        (BITE, 2),
        ({"kind": "magic"}, 2),
        (MAUL | {"is_special": True}, 3),
        (BITE | {"costs": [{"points": "AP", "amount": 1}]}, 1),
    ],
    ids=["move", "standard", "magic", "special", "own price"],
)
def test_moving_costs_one_a_standard_attack_two_and_a_special_one_three(using, cost):
    table = pack("Hound")
    table.attack("Hound", "Ada", using=using)
    assert left(table, "Hound", "AP") == 3 - cost


def test_it_may_move_and_make_its_standard_attack_but_is_warned_of_a_special_one():
    table = pack("Hound")
    table.attack("Hound", using="Move")
    assert warnings(table, "Hound", BITE, "Ada") == []
    assert warnings(table, "Hound", MAUL | {"is_special": True}, "Ada") == [
        "Hound does not have enough action points."
    ]


def test_anyone_else_pays_no_action_points():
    table = pack("Hound")
    assert table.game.price(table["Ada"], table["Ada"].abilities[0], {}) == ()


def test_it_fails_its_first_save_against_each_effect_without_rolling():
    table = pack("Hound")
    for name in ("Netted", "Cursed"):
        give(table, "Hound", name=name, save="Resilience")
    try_save(table, "Hound", "Netted", 20)
    try_save(table, "Hound", "Cursed", 20)
    assert table.conditions("Hound") == ["Netted", "Cursed"]
    table.reopen()
    try_save(table, "Hound", "Netted", 10)
    assert table.conditions("Hound") == ["Cursed"]


def test_a_save_that_a_power_calls_for_is_its_first_and_the_next_is_rolled():
    table = pack("Hound")
    netted = {"kind": "give", "effect": {"name": "Netted", "save": "Resilience"}}
    net = {"kind": "action", "steps": [{"kind": "save", "skill": "Resilience", "on_failure": [netted]}]}
    table.attack("Ada", "Hound", using=net, save=20)
    assert table.conditions("Hound") == ["Netted"]
    try_save(table, "Hound", "Netted", 10)
    assert table.conditions("Hound") == []


def test_the_gm_may_say_that_a_save_is_not_its_first():
    table = pack("Hound")
    give(table, "Hound", name="Netted", save="Resilience")
    try_save(table, "Hound", "Netted", 10, again=True)
    assert table.conditions("Hound") == []


def test_a_save_costs_one_action_point_and_no_time():
    table = pack("Hound", simple_recovery=6)
    give(table, "Hound", name="Netted", save="Resilience")
    try_save(table, "Hound", "Netted", 1)
    try_save(table, "Hound", "Netted", 1)
    assert (left(table, "Hound", "AP"), turns(table, 2)[1]) == (1, ("Hound", 1, 7))


@pytest.mark.parametrize(("roll", "borne"), [(4, ["Netted"]), (5, [])])
def test_a_save_at_plus_five_costs_three(roll, borne):
    table = pack("Hound")
    give(table, "Hound", name="Netted", save="Resilience")
    try_save(table, "Hound", "Netted", 1)
    table.next()
    try_save(table, "Hound", "Netted", roll, at_plus_five=True)
    assert (left(table, "Hound", "AP"), table.conditions("Hound")) == (0, borne)


def test_a_check_that_is_no_save_is_rolled_and_costs_nothing():
    table = pack("Hound")
    assert check(table, "Hound", {"check": 12}, target=12) == "12 against 12, success"
    assert left(table, "Hound", "AP") == 3
