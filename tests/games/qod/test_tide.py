"""Shifting the Tide of Battle. What it does to a roll is in test_conditions.py."""

import pytest

from tests.table import Table, abc
from tracker.errors import Refusal
from tracker.model import balance


def tide(encounter):
    return encounter.options.tide * (1 if encounter.options.tide_side == "party" else -1)


def test_it_passes_through_zero_to_the_other_side():
    table, seen = Table("qod", tide=1), []
    for side in ("foes", "foes", "foes", "party"):
        seen.append((*table.do(balance.shift, side), tide(table.encounter)))
    assert seen == [
        ("Tide of Battle is even", 0),
        ("Tide of Battle is +1 for the foes", -1),
        ("Tide of Battle is +2 for the foes", -2),
        ("Tide of Battle is +1 for the foes", -1),
    ]


def test_it_stops_at_the_largest_number():
    with pytest.raises(Refusal, match="goes up to 1,000,000"):
        Table("qod", tide=1_000_000).do(balance.shift, "party")


def test_another_game_has_none():
    with pytest.raises(Refusal, match="Ettes Eternal has no number"):
        abc("ettes").do(balance.shift, "party")
