"""Spells. The caster has POW 12, and so 12 magic points."""

import json
from argparse import Namespace
from fractions import Fraction

import pytest

from tests.games.mrq.helpers import SWORD, duel, hp_at
from tests.rules.helpers import left, said
from tracker.analysis import ability_odds
from tracker.cli.encounters import show_command
from tracker.model import cautions, lifecycle, plans
from tracker.storage import encounter_file

BOLT = {"kind": "spell", "name": "Bolt", "skill": 60, "damage": "5", "magic_cost": 3}
KEEN = {
    "name": "Keen",
    "value": 1,
    "lasts": "fight",
    "modifiers": [
        {"on": "attacks", "amount": 5, "using": "Sword", "per_value": True},
        {"on": "damage", "amount": 1, "using": "Sword", "per_value": True},
    ],
}
SHARPEN = {"kind": "spell", "name": "Sharpen", "skill": 60, "targets": "self", "progressive": True}
SHARPEN["on_hit"] = [{"kind": "give", "effect": KEEN}]


def casters(spell=BOLT, actions=1, b=None, **options):
    attacks = [spell, SWORD, SWORD | {"name": "Club"}]
    return duel({"combat_actions": actions}, b, attacks, bodies=False, **options)


def extra(times):
    return {("A", "Extra Magnitude"): times}


@pytest.mark.parametrize(("roll", "cost"), [(6, 2), (7, 3), (60, 3), (61, 1), (99, 1), (100, 3)])
def test_a_spell_costs_its_magnitude_one_less_on_a_critical_1_on_a_failure_and_all_on_a_fumble(roll, cost):
    table = casters()
    table.attack("A", "B", attack=roll)
    assert left(table, "A", "MP") == 12 - cost


@pytest.mark.parametrize(("roll", "cost"), [(1, 3), (60, 4), (61, 1), (100, 4)])
def test_a_progressive_spell_costs_the_magnitude_that_is_chosen(roll, cost):
    table = casters(SHARPEN)
    table.attack("A", "A", ticking=extra(3), attack=roll)
    assert left(table, "A", "MP") == 12 - cost


@pytest.mark.parametrize(
    ("weapon", "roll", "damage"), [("Sword", 75, 6), ("Sword", 76, 0), ("Club", 60, 3), ("Club", 61, 0)]
)
def test_each_magnitude_gives_one_weapon_five_per_cent_and_one_damage(weapon, roll, damage):
    table = casters(SHARPEN)
    table.attack("A", "A", ticking=extra(2), attack=60)
    table.attack("A", "B", using=weapon, attack=roll)
    assert (table.conditions("A"), table["B"].hp) == (["Keen 3"], 40 - damage)


@pytest.mark.parametrize(("progressive", "damage"), [(True, 7), (False, 5)])
def test_only_a_progressive_spell_takes_extra_magnitude(progressive, damage):
    table = casters(BOLT | {"progressive": progressive})
    table.attack("A", "B", ticking=extra(2), attack=60)
    assert table["B"].hp == 40 - damage


@pytest.mark.parametrize(
    ("cast", "resists", "lands"),
    [
        (30, 41, True),
        (30, 29, True),
        (30, 31, False),
        (30, 30, False),
        (60, 4, False),
        (6, 40, True),
        (3, 4, False),
    ],
)
def test_a_resisted_spell_goes_to_the_better_grade_and_then_the_higher_roll(cast, resists, lands):
    by_field = BOLT | {"resisted_by": "Persistence"}
    save = {"kind": "save", "skill": "Persistence", "opposed": "attack"}
    by_step = BOLT | {"damage": "0", "on_hit": [save | {"on_failure": [{"kind": "damage", "dice": "5"}]}]}
    for spell in (by_field, by_step):
        table = casters(spell, b={"skills": {"Persistence": 40}})
        table.attack("A", "B", attack=cast, resistance=resists, save=resists)
        assert (table["B"].hp, left(table, "A", "MP")) == (35 if lands else 40, 10 if cast <= 6 else 9)


def test_the_odds_of_a_resisted_spell():
    table = casters(BOLT | {"resisted_by": "Persistence"}, b={"skills": {"Persistence": 40}})
    ours = [(roll <= 6, roll) for roll in range(1, 61)]
    theirs = [(roll <= 4, roll) if roll <= 40 else (False, 0) for roll in range(1, 101)]
    question = ability_odds.question_for(table.encounter, table.plan("A", "B"), {})
    (odds,) = ability_odds.by_reaction(question).values()
    assert odds.lands == Fraction(sum(mine > other for mine in ours for other in theirs), 10_000)


def test_one_roll_and_one_cost_serve_every_target():
    table = casters(BOLT | {"targets": "area"})
    table.add("C", hp=40)
    table.attack("A", "B", "C", attack=[60, 99])
    assert (table["B"].hp, table["C"].hp, left(table, "A", "MP")) == (35, 35, 9)


def until_due(table):
    """Whose actions the GM is stopped at on the way."""
    stops = []
    while not plans.due_now(table.encounter):
        table.next()
        stops.append((table.active, *table.encounter.now))
        table.reopen()
    return stops


@pytest.mark.parametrize(
    ("actions", "time", "stops", "then"),
    [
        (3, 2, [("B", 1, 1), ("A", 1, 2)], ("A", 1, 3)),
        (3, 3, [("B", 1, 1), ("A", 1, 3)], ("A", 2, 1)),
        (2, 3, [("B", 1, 1), ("A", 2, 1)], ("B", 2, 1)),
        (1, 3, [("B", 1, 1), ("B", 2, 1), ("A", 3, 1)], ("B", 3, 1)),
    ],
)
def test_a_casting_takes_up_its_actions_and_is_rolled_in_the_last(actions, time, stops, then):
    table = casters(BOLT | {"casting_time": time}, actions)
    assert said(table.attack("A", "B"), f"due in round {stops[-1][1]}, pass {stops[-1][2]}")
    assert until_due(table) == stops
    assert (table["B"].hp, left(table, "A", "MP")) == (40, 12)
    table.take_up(attack=60)
    assert (table["B"].hp, left(table, "A", "MP")) == (35, 9)
    table.next()
    assert (table.active, *table.encounter.now) == then


def test_a_casting_comes_due_at_its_casters_own_place_in_the_order():
    table = duel({"combat_actions": 3}, {"combat_actions": 2}, [BOLT | {"casting_time": 2}], bodies=False)
    table.next()
    table.attack("B", "A")
    assert until_due(table) == [("A", 1, 2), ("B", 1, 2)]


def test_two_castings_that_are_due_in_one_pass_come_in_the_order_of_their_casters():
    table = duel({"combat_actions": 3}, {"combat_actions": 3}, [BOLT | {"casting_time": 2}], bodies=False)
    table.attack("B", "A")
    table.attack("A", "B")
    for name, target in ("AB", "BA"):
        assert until_due(table) == [(name, 1, 2)]
        table.take_up(attack=60)
        assert table[target].hp == 35


def test_a_casting_keeps_its_magnitude():
    table = casters(SHARPEN | {"casting_time": 2}, 2)
    table.attack("A", "A", ticking=extra(2))
    until_due(table)
    table.take_up(attack=60)
    assert (table.conditions("A"), left(table, "A", "MP")) == (["Keen 3"], 9)


def test_a_casting_is_lost_with_its_caster():
    table = casters(BOLT | {"casting_time": 2}, 2)
    table.attack("A", "B")
    table.type("A -40")
    assert said(table.next(2), "A has fallen")
    assert table.encounter.waiting == ()


def test_the_action_in_which_a_spell_is_rolled_is_used_up():
    table = casters(BOLT | {"casting_time": 2}, 2)
    table.attack("A", "B")
    until_due(table)
    table.take_up(attack=60)
    assert cautions.against(table.encounter, table.plan("A", "B", using="Sword")) == [
        "A has already attacked."
    ]


def test_a_spell_that_is_let_go_costs_its_actions_but_no_magic_points():
    table = casters(BOLT | {"casting_time": 2}, 2)
    table.attack("A", "B")
    until_due(table)
    table.next()
    assert (table.encounter.now, table.encounter.waiting, left(table, "A", "MP")) == ((2, 1), (), 12)


@pytest.mark.parametrize(("time", "waits"), [(2, False), (3, True)])
def test_with_one_turn_a_round_that_turn_holds_all_its_actions(time, waits):
    table = casters(BOLT | {"casting_time": time}, 2, turns="rounds")
    table.attack("A", "B", attack=60)
    assert table["B"].hp == (40 if waits else 35)
    if waits:
        assert until_due(table) == [("B", 1, 1), ("A", 2, 1)]


def test_show_says_when_a_caster_is_next_due(tmp_path, capsys):
    table = casters(BOLT | {"casting_time": 3}, 2)
    table.attack("A", "B")
    path = tmp_path / "fight.encounter"
    path.write_bytes(encounter_file.encode(table.encounter))
    show_command(Namespace(file=path, json=True, text=False))
    assert [each["due"] for each in json.loads(capsys.readouterr().out)["combatants"]] == [[1, 2], [1, 1]]


@pytest.mark.parametrize(("power", "hours"), [(10, 5), (12, 5), (3, 3)])
def test_an_hours_rest_returns_a_fifth_of_its_magic_points_and_a_day_all(power, hours):
    rested, slept = (duel({"power": power}, attacks=[BOLT | {"magic_cost": power}]) for _ in range(2))
    for table in (rested, slept):
        table.attack("A", "B", attack=100)
    slept.do(lifecycle.rest, long=True)
    rested.do(lifecycle.rest, long=False)
    assert (left(rested, "A", "MP"), left(slept, "A", "MP")) == (-(-power // 5), power)
    for _ in range(hours - 1):
        rested.do(lifecycle.rest, long=False)
    assert left(rested, "A", "MP") == power


def test_breathed_flame_strikes_every_location_less_its_armour():
    table = duel(b={"armor": 1})
    flame = {"kind": "damage", "dice": "3", "type": "fire", "everywhere": True}
    table.attack("A", "B", using={"kind": "action", "steps": [flame]})
    assert [each.max_hp - hp_at(table, "B", each.name) for each in table["B"].locations] == [2] * 7
