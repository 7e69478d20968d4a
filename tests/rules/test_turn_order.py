"""Ties, the plain turn order and surprise, in every game."""

from tests.rules.helpers import turns
from tests.table import SURVIVES, Table, abc
from tracker.model import initiative, lifecycle


def test_ties_go_to_the_party_and_then_to_whoever_joined_first(system):
    table = Table(system)
    for name, side in [("Wolf", "foes"), ("Maren", "party"), ("Mule", "neutral"), ("Anya", "party")]:
        table.add(name, side=side, initiative=5)
    table.start()
    assert [name for name, *_ in turns(table, 4)] == ["Maren", "Anya", "Wolf", "Mule"]


def test_an_order_set_by_hand_stays_until_initiative_is_rolled_again(system):
    table = abc(system, initiative=5)
    table.do(initiative.move, table["C"].id, table["B"].id, after=False)
    assert [name for name, *_ in turns(table, 7)] == list("ACBACBA")
    everyone = [table[name].id for name in "ABC"]
    table.do(initiative.roll_again, everyone, dice={"initiative": [5, 5, 5]})
    assert table.names == ["A", "B", "C"]


def test_the_rounds_option_gives_one_turn_each_with_the_highest_number_first(system):
    table = Table(system, turns="rounds", **({"strike_rank": "once"} if system == "mrq" else {}))
    for name, number in [("Low", 2), ("High", 9), ("Middle", 5)]:
        table.add(name, initiative=number, recovery=1)
    table.start()
    assert [(name, round_) for name, round_, _ in turns(table, 6)] == [
        (name, round_) for round_ in (1, 2) for name in ("High", "Middle", "Low")
    ]


def test_whoever_is_down_is_skipped_until_healed(system):
    table = abc(system, **SURVIVES.get(system, {}))
    for line in ("B -20", *["B stable"] * (system in SURVIVES)):
        table.type(line)
    assert [name for name, *_ in turns(table, 3)] == list("ACA")
    table.type("B +1")
    table.next()
    assert table.active == "B"


def test_a_surprise_round_is_round_one_and_only_the_ambushers_act_in_it(system):
    table = abc(system, start=False)
    table.do(lifecycle.start, [table["B"].id])
    assert table.conditions("A") == ["Surprised"]
    assert [(name, round_) for name, round_, _ in turns(table, 4)] == [("B", 1), ("A", 2), ("B", 2), ("C", 2)]
    assert table.conditions("A") == []
