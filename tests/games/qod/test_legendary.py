import pytest

from tests.games.qod.helpers import warnings
from tests.rules.helpers import left, said
from tests.table import Table
from tracker.model import lifecycle

LASH = {"kind": "weapon", "name": "Lash", "weapon_die": "3", "recovery": 9}
BITE = {"kind": "weapon", "name": "Bite", "weapon_die": "8"}


def lair(**stats):
    """It is Ada's turn. The Wyrm's is in segment 5."""
    table = Table("qod")
    table.add("Ada", 99, side="party", initiative=1, recovery=10)
    table.add("Wyrm", initiative=5, recovery=10, stats={"legendary": True, **stats}, attacks=[LASH, BITE])
    table.start()
    return table


def test_its_automatic_action_comes_in_anothers_turn_and_takes_no_time():
    table = lair()
    assert warnings(table, "Wyrm", "Lash", "Ada") == []
    table.type("Wyrm uses Lash on Ada")
    assert (table["Ada"].hp, left(table, "Wyrm", "Auto")) == (96, 0)
    table.next(2)
    assert table["Wyrm"].due == (2, 5)


def test_it_has_one_each_round():
    table = lair()
    table.type("Wyrm uses Lash on Ada")
    assert said(warnings(table, "Wyrm", "Lash", "Ada"), "not have enough Automatic Action")
    table.next(2)
    assert (table.encounter.now, warnings(table, "Wyrm", "Lash", "Ada")) == ((2, 1), [])


def test_it_may_come_in_its_own_turn_beside_its_attack():
    table = lair()
    table.next()
    table.attack("Wyrm", "Ada", using="Bite")
    table.attack("Wyrm", "Ada", using="Lash", ticking={("Wyrm", "Automatic Action"): 1})
    table.next()
    assert (table["Ada"].hp, table["Wyrm"].due, left(table, "Wyrm", "Auto")) == (88, (1, 10), 0)


@pytest.mark.parametrize("condition", ["paralyzed", "asleep", "stunned 9"])
def test_it_has_it_even_when_it_cannot_act(condition):
    table = lair()
    table.type(f"Wyrm {condition}")
    assert warnings(table, "Wyrm", "Lash", "Ada") == []


def test_it_may_be_kept_to_one_power():
    table = lair(automatic_power="Lash")
    assert warnings(table, "Wyrm", "Lash", "Ada") == []
    assert warnings(table, "Wyrm", "Bite", "Ada") == ["It is not Wyrm's turn."]


def test_it_costs_a_simple_monster_no_action_points():
    table = lair(simple=True)
    table.type("Wyrm uses Lash on Ada")
    assert (left(table, "Wyrm", "AP"), left(table, "Wyrm", "Auto")) == (3, 0)


def test_nobody_else_has_one():
    assert warnings(lair(legendary=False), "Wyrm", "Lash", "Ada") == ["It is not Wyrm's turn."]


def test_it_has_none_while_it_is_surprised():
    table = Table("qod")
    table.add("Ada", side="party", initiative=1, recovery=10)
    table.add("Wyrm", initiative=5, stats={"legendary": True})
    table.do(lifecycle.start, ambushers=[table["Ada"].id])
    assert left(table, "Wyrm", "Auto") == 0
    table.next()
    assert (table.encounter.now, left(table, "Wyrm", "Auto")) == ((2, 1), 1)
