import pytest

from tests.rules.helpers import left, said
from tests.table import Table
from tracker.model import turns

SWORD = {"kind": "melee", "skill": 60, "damage": "1d8"}


def duel(**options):
    table = Table("mrq", strike_rank="once", **options)
    for name, rank in [("A", 15), ("B", 10)]:
        table.add(
            name, initiative=rank, attacks=[SWORD], stats={"dodge": 60, "parry": 60, "combat_actions": 3}
        )
    table.start()
    return table


@pytest.mark.parametrize(("options", "reactions"), [({}, 2), ({"riposte": "reaction"}, 1)])
def test_a_riposte_is_an_attack_at_once_that_is_free_or_uses_a_reaction(options, reactions):
    table = duel(**options)
    table.attack("A", "B", react="parry", attack=80, reaction=3)
    table.take_up(attack=40, damage=5)
    assert (table["A"].hp, table.active) == (15, "A")
    assert (left(table, "B", "reactions"), left(table, "B", "combat_actions")) == (reactions, 3)


def overextended():
    table = duel()
    table.attack("A", "B", react="dodge", attack=80, reaction=3)
    table.next()
    return table


@pytest.mark.parametrize(("answer", "hp"), [(40, 19), (41, 15)])
def test_overextended_is_minus_twenty_on_the_next_reaction_and_ends_with_it(answer, hp):
    table = overextended()
    table.attack("B", "A", react="dodge", attack=40, reaction=answer, damage=5)
    assert (table["A"].hp, table.conditions("A")) == (hp, [])
    table.attack("B", "A", react="dodge", attack=40, reaction=60, damage=5)
    assert table["A"].hp == hp - 1


def test_without_a_reaction_overextended_lasts_until_the_next_action():
    table = overextended()
    table.attack("B", "A", attack=80)
    assert table.conditions("A") == ["Overextended"]
    table.next()
    assert (table.active, table.conditions("A")) == ("A", [])


def test_overextended_does_not_hinder_an_attack():
    table = overextended()
    table.attack("A", "B", attack=60, damage=5)
    assert table["B"].hp == 15


def test_giving_ground_is_logged():
    assert said(duel().attack("A", "B", react="dodge", attack=40, reaction=40), "B must give ground")


def test_overextended_stays_when_someone_steps_in_ahead():
    table = duel()
    table.add("C", initiative=20, stats={"combat_actions": 3})
    table.next(2)
    table.do(turns.delay)
    assert table.active == "A"
    table.attack("A", "B", react="dodge", attack=80, reaction=3)
    table.do(turns.step_in, table["C"].id)
    table.next()
    assert (table.active, table.conditions("A")) == ("A", ["Overextended"])
