import pytest

from tests.rules.helpers import left
from tests.table import Table


@pytest.mark.parametrize(
    ("stats", "magic"),
    [
        ({"power": 14}, 14),
        ({"power": 14, "magic_points": 9}, 9),
        ({"power": 14, "magic_points": 0}, 0),
        ({"magic_points": 6}, 6),
        ({}, 0),
    ],
)
def test_magic_points_equal_pow_unless_they_are_given(stats, magic):
    table = Table("mrq")
    table.add("A", stats=stats)
    assert left(table, "A", "MP") == magic


@pytest.mark.parametrize("turns", ["game", "rounds"])
def test_a_tie_of_strike_ranks_goes_to_the_higher_dex_before_the_party(turns):
    table = Table("mrq", turns=turns)
    table.add("Hero", side="party", initiative=15, stats={"dex": 11})
    table.add("Quick", initiative=15, stats={"dex": 12})
    table.add("Even", initiative=15, stats={"dex": 11})
    table.add("Early", initiative=16, stats={"dex": 3})
    table.start()
    assert table.names == ["Early", "Quick", "Hero", "Even"]
