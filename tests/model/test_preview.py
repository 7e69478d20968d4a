from random import Random

import pytest

from tests.games.ettes.cast import fight
from tracker.model.logging_referee import LoggingReferee
from tracker.model.preview import preview


@pytest.mark.parametrize(
    ("check", "result"),
    [
        ("99", "H fails a check against T: Athletics for Shove"),
        ("40", "T fails a save: Athletics against Shove"),
    ],
)
def test_the_result_of_an_action_is_how_its_roll_came_out(check, result):
    table = fight()
    referee = LoggingReferee(Random(1), declared="ask")
    referee.typed_ahead = lambda key: {"check": check, "save": "90"}[key.name]
    shown = preview(table.encounter, table.plan("H", "T", using="Shove"), referee)
    assert shown.in_short == result
    assert shown.besides.startswith("H shoves T")
