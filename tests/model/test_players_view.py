import pytest

from tests.table import abc
from tracker.model import players


@pytest.mark.parametrize(("side", "health"), [("party", "17/20"), ("foes", "Hurt"), ("neutral", "Hurt")])
def test_the_players_see_only_the_partys_hitpoints_in_figures(system, side, health):
    table = abc(system, "A", side=side)
    table.type("A -3")
    assert [row.health for row in players.view(table.encounter).rows] == [health]
