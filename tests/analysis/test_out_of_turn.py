"""What a forecast does outside a combatant's turn."""

import pytest

from tests.analysis.test_tactics import blow, ending, fight
from tests.table import Table
from tracker.analysis.forecast import forecast


@pytest.mark.parametrize(("terms", "rounds"), [({"refill": "round"}, 3), ({"refill": "fight"}, 6)], ids=str)
def test_an_option_is_taken_only_if_it_returns_each_round(terms, rounds):
    option = {"name": "Again", "out_of_turn": True, "limit": 1, **terms}
    assert ending(fight(blow(10), options=[option])) == ("party", rounds)


def test_legendary_actions_shorten_a_fight():
    def mean_rounds(actions):
        table = Table("ettes")
        claw = {"kind": "melee", "weapon_die": "1d6"}
        table.add("Boss", stats={"melee": 90, "legendary_actions": actions}, attacks=[claw])
        table.add("Post", 60, count=3, side="party")
        *_, tally = forecast(table.encounter, 10, 1, "spread", cores=1)
        return sum(number * runs for number, runs in tally.rounds.items()) / 10

    assert mean_rounds(3) < 0.7 * mean_rounds(0)
