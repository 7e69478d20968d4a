"""When the defence is declared."""

from fractions import Fraction
from random import Random

import pytest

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
