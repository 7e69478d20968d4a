"""When the defence is declared."""

from fractions import Fraction
from random import Random

import pytest

from tests.analysis.test_forecast import result as forecast
from tests.rules.helpers import left, resolve, result
from tests.table import Table
from tracker.analysis.odds import OddsOf
from tracker.model import plans
from tracker.model.logging_referee import LoggingReferee
from tracker.model.preview import preview

SWORD = {"kind": "melee", "skill": 60, "damage": "5"}


def duel(declared):
    table = Table("mrq", defence_declared=declared)
    for name, rank in [("A", 15), ("B", 10)]:
        table.add(name, initiative=rank, attacks=[SWORD], stats={"parry": 50, "parry_ap": 3})
    table.start()
    return table


@pytest.mark.parametrize(
    ("declared", "roll", "reactions", "hp"),
    [("before", 61, 1, 20), ("after", 61, 2, 20), ("before", 60, 1, 18), ("after", 60, 1, 18)],
)
def test_declared_after_the_roll_a_miss_uses_no_reaction(declared, roll, reactions, hp):
    table = duel(declared)
    table.attack("A", "B", react="parry", attack=roll, reaction=50)
    assert (left(table, "B", "reactions"), table["B"].hp) == (reactions, hp)


@pytest.mark.parametrize(("declared", "first"), [("before", ["reaction", "attack"]), ("after", ["attack"])])
def test_the_gm_is_asked_in_the_order_of_the_option(declared, first):
    table, referee = duel(declared), LoggingReferee(Random(1), declared="ask")
    preview(table.encounter, table.plan("A", "B"), referee)
    assert [each.key.name for each in referee.questions] == first


@pytest.mark.parametrize(("declared", "expected"), [("before", "hit"), ("after", "miss")])
def test_a_failed_attack_meets_no_defence_that_could_be_fumbled(declared, expected):
    reply = resolve(
        system="mrq",
        attack=SWORD,
        choices={"reaction": "parry"},
        options={"defence_declared": declared},
        rolls={"attack": 70, "reaction": 100},
    )
    assert result(reply)[0] == expected


@pytest.mark.parametrize(
    ("declared", "lands"), [("before", Fraction(6039, 10000)), ("after", Fraction(3, 5))]
)
def test_the_odds_follow_the_option(declared, lands):
    """Declared before, the 39 failures also land on the 1 fumbled parry."""
    table = duel(declared)
    (bout,) = plans.bouts(table.encounter, table.plan("A", "B"))
    assert OddsOf(table.game, bout).against("parry").lands == lands


@pytest.mark.parametrize(("declared", "kills"), [("before", 0.5125), ("after", 0.275)])
def test_the_forecast_follows_the_option(declared, kills):
    """Two attacks a round at 50%, and one dodge at 95%. `kills` is the chance that a round is the last.

    Before, the dodge meets the first attack: 0.025 + 0.975 * 0.5. After, it meets the first success:
    0.5 * (0.05 + 0.95 * 0.5) + 0.25 * 0.05.
    """
    table = Table("mrq", defence_declared=declared, table="simple-strict")
    table.add(
        "A", side="party", attacks=[SWORD | {"kind": "ranged", "skill": 50}], stats={"combat_actions": 2}
    )
    table.add("B", hp=1, stats={"dodge": 95, "reactions": 1})
    assert forecast(table.encounter).mean_rounds == pytest.approx(1 / kills, rel=0.07)
