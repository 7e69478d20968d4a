"""What powers cost, and what rests give back."""

import pytest

from tests.rules.helpers import left
from tests.table import Table
from tracker.model import cautions, lifecycle, roster
from tracker.notation import stat_text

POOLS = ("Energy", "Short Rest uses", "Extended Rest uses")
ADEPT = """Adept (party)
Hitpoints 30. Energy 5. Short Rest uses 2. Extended Rest uses 1. Initiative 1.
Magic Flare: 3 Energy; 1d4 fire
Magic Gust: 1 Short Rest; 1d4 cold
Magic Quake: 1 Extended Rest; 1d4 force
Magic Spark: 1d4 lightning, Recovery Time 10
Magic Glare: waits 2 rounds; 1d4 radiant, Recovery Time 10
"""


@pytest.fixture
def table():
    table = Table("qod")
    table.do(roster.add, stat_text.read_combatants(table.game, ADEPT))
    table.add("Post", 999, initiative=2, recovery=1000)
    table.start()
    return table


def pools(table):
    return tuple(left(table, "Adept", name) for name in POOLS)


def warnings(table, power):
    return cautions.against(table.encounter, table.plan("Adept", "Post", using=power))


@pytest.mark.parametrize(
    ("power", "after"),
    [("Flare", (2, 2, 1)), ("Gust", (5, 1, 1)), ("Quake", (5, 2, 0)), ("Spark", (5, 2, 1))],
)
def test_a_power_spends_energy_or_a_use_from_its_pool_and_one_at_will_spends_nothing(table, power, after):
    table.attack("Adept", "Post", using=power)
    assert pools(table) == after


def test_a_power_that_cannot_be_paid_for_warns_and_goes_ahead(table):
    table.attack("Adept", "Post", using="Flare", attack=10, damage=1)
    table.next(2)
    assert warnings(table, "Flare") == ["Adept does not have enough Energy."]
    table.attack("Adept", "Post", using="Flare", attack=10, damage=1)
    assert (table["Post"].hp, pools(table)) == (997, (0, 2, 1))


def test_an_at_will_power_may_have_to_wait_some_rounds(table):
    table.attack("Adept", "Post", using="Glare")
    table.next(2)
    assert (table.encounter.now, warnings(table, "Glare")) == ((2, 1), ["Adept must still wait for Glare."])
    table.next()
    assert (table.encounter.now, warnings(table, "Glare")) == ((3, 1), [])


@pytest.mark.parametrize(("long", "after", "hp"), [(False, (5, 2, 0), 0), (True, (5, 2, 1), 30)])
def test_a_short_rest_returns_energy_and_its_uses_and_an_extended_one_all_but_injuries(
    table, long, after, hp
):
    for power in ("Flare", "Gust", "Quake"):
        table.attack("Adept", "Post", using=power)
    table.type("Adept -30", injury=12)
    table.do(lifecycle.finish)
    assert pools(table) == (2, 1, 0)
    table.do(lifecycle.rest, long=long)
    assert (pools(table), table["Adept"].hp, table["Adept"].state.moderate) == (after, hp, 1)
