"""How a forecast plays the game's monsters and saves. Nothing here misses, so each fight has one course."""

import pytest

from tests.games.qod.helpers import give
from tests.table import Table
from tracker.analysis.forecast import forecast


def blow(amount, name="Blow", recovery=10, **fields):
    return {"kind": "magic", "name": name, "bonus": 99, "damage": str(amount), "recovery": recovery, **fields}


def against_a_post(*attacks, post_hp=60, **stats):
    table = Table("qod")
    table.add("Post", post_hp, side="party", initiative=1, recovery=10)
    table.add("Monster", initiative=2, recovery=10, stats=stats, attacks=list(attacks))
    return table


def last_round(table):
    *_, tally = forecast(table.encounter, 3, 1, "spread", cores=1)
    assert tally.wins == {"foes": 3}
    (rounds,) = tally.rounds
    return rounds


def test_a_simple_monster_makes_its_hardest_attack_as_all_take_it_the_same_time():
    attacks = blow(5, recovery=2), blow(10, "Maul", is_special=True)
    assert last_round(against_a_post(*attacks, simple=True, simple_recovery=10)) == 6


def test_a_casting_time_counts_against_a_power():
    assert last_round(against_a_post(blow(10), blow(12, "Ritual", casting_time=10))) == 6


@pytest.mark.parametrize(("power", "rounds"), [("", 3), ("Flick", 5)])
def test_a_legendary_monster_takes_one_automatic_action_a_round(power, rounds):
    table = against_a_post(blow(10), blow(2, "Flick"), legendary=True, automatic_power=power)
    assert last_round(table) == rounds


def test_a_legendary_monster_that_cannot_act_still_takes_it():
    table = against_a_post(blow(10), legendary=True)
    give(table, "Monster", name="Paralyzed")
    assert last_round(table) == 6


@pytest.mark.parametrize("simple", [False, True])
def test_one_who_cannot_act_tries_its_saves(simple):
    """A character is free two segments later. A simple monster fails once, saves, and has lost a turn."""
    table = against_a_post(blow(10), simple=simple, resilience=20)
    give(table, "Monster", name="Paralyzed", save="Resilience")
    assert last_round(table) == 6 + simple


def test_a_simple_monster_tries_one_save_with_the_point_that_its_attack_leaves():
    """It fails in round 1 and saves in round 2, so it deals 5, 5, 10, 10."""
    table = against_a_post(blow(10), post_hp=30, simple=True, resilience=20)
    give(table, "Monster", name="Weak", save="Resilience", modifiers=[{"on": "damage", "amount": -5}])
    assert last_round(table) == 4


def test_taking_an_enemys_turns_is_worth_what_it_would_deal():
    sleep = blow(0, "Sleep", on_hit=[{"kind": "give", "effect": {"name": "Asleep"}}])
    table = Table("qod")
    table.add("Monster", initiative=1, attacks=[blow(10), sleep])
    table.add("Giant", 30, side="party", initiative=2, recovery=10, attacks=[blow(50)])
    assert last_round(table) == 4
