"""Initiative, action and reaction points, mana and ripostes."""

import pytest

from tests.rules.helpers import left, said
from tests.table import Table, abc
from tracker.model import cautions, interpreter, lifecycle, plans
from tracker.rules.attack import suggest_reaction

SWORD = {"kind": "melee", "weapon_die": "4"}
SPELL = {"kind": "spell", "damage": "4", "mana_cost": 3}
STATS = {"melee": 60, "spellcasting": 60, "agility": 60, "endurance": 60, "shield": True, "mana": 10}


def fight(**stats):
    return abc("ettes", hp=99, stats=STATS | stats, attacks=[SWORD])


def points(table, name):
    return left(table, name, "action_points"), left(table, name, "reaction_points")


def test_initiative_is_a_d10_and_a_tenth_of_agility_kept_all_fight():
    table = Table("ettes")
    table.add("A", stats={"agility": 69})
    table.add("B", stats={"agility": 70})
    table.start(initiative=[10, 10])
    table.next(4, initiative=[1, 1])
    assert (table.names, table["A"].initiative, table["B"].initiative) == (["B", "A"], 16, 17)


def test_ties_go_to_the_higher_agility_before_the_party():
    table = Table("ettes")
    table.add("A", initiative=9, side="party", stats={"agility": 61})
    table.add("B", initiative=9, stats={"agility": 62})
    table.start()
    assert table.active == "B"


@pytest.mark.parametrize("roll", [50, 80])
def test_an_attack_costs_two_of_five_action_points_even_if_it_fails(roll):
    table = fight()
    table.attack("A", "B", attack=roll)
    assert points(table, "A") == (3, 2)


@pytest.mark.parametrize("roll", [50, 80, 100])
def test_a_spell_costs_its_mana_even_if_it_fails_and_mana_does_not_refill(roll):
    table = fight()
    table.attack("A", "B", using=SPELL, attack=roll)
    assert (left(table, "A", "action_points"), left(table, "A", "mana")) == (3, 7)
    table.next(3)
    assert left(table, "A", "mana") == 7


def test_action_points_are_not_carried_over():
    table = fight()
    table.attack("A", "B", attack=80)
    table.next(3)
    assert points(table, "A") == (5, 2)


def test_the_gm_is_warned_of_too_few_action_points_or_too_little_mana():
    table = fight(action_points=4, mana=2)
    table.attack("A", "B", attack=80)
    assert cautions.against(table.encounter, table.plan("A", "B")) == []
    assert said(cautions.against(table.encounter, table.plan("A", "B", using=SPELL)), "mana")
    table.attack("A", "B", attack=80)
    assert said(cautions.against(table.encounter, table.plan("A", "B")), "action points")


@pytest.mark.parametrize(
    ("reaction", "roll", "answer", "remaining"),
    [
        ("none", 50, 10, 2),
        ("dodge", 80, 10, 2),
        ("dodge", 50, 10, 1),
        ("dodge", 50, 80, 1),
        ("parry", 50, 10, 1),
        ("block", 50, 10, 1),
        ("riposte", 50, 10, 0),
        ("riposte", 50, 80, 0),
        ("dodge", 50, 5, 2),
        ("dodge", 5, 5, 1),
        ("riposte", 50, 5, 1),
    ],
)
def test_what_a_reaction_costs(reaction, roll, answer, remaining):
    table = fight()
    table.attack("A", "B", react=reaction, attack=roll, reaction=answer)
    assert left(table, "B", "reaction_points") == remaining


def test_reaction_points_refill_as_ones_own_turn_starts_and_not_with_the_round():
    table = fight()
    table.next(2)
    table.attack("C", "B", react="dodge", attack=50, reaction=10)
    table.next()
    assert (table.encounter.round, left(table, "B", "reaction_points")) == (2, 1)
    table.next()
    assert left(table, "B", "reaction_points") == 2


def test_a_boss_may_have_more_points():
    table = fight(action_points=6, reaction_points=3)
    table.attack("A", "B", react="dodge", attack=50, reaction=10)
    assert (points(table, "A"), points(table, "B")) == ((4, 3), (6, 2))


def test_in_a_surprise_round_only_ambushers_have_points_and_the_rest_wait_for_their_first_turn():
    table = abc("ettes", start=False)
    table.do(lifecycle.start, [table["C"].id])
    assert [points(table, name) for name in "ABC"] == [(0, 0), (0, 0), (5, 2)]
    table.next()
    assert [points(table, name) for name in "AB"] == [(5, 2), (0, 0)]


def counter_attack(table, reaction, answer):
    table.attack("A", "B", react=reaction, attack=50, reaction=answer)
    return next((plans.plan_for_waiting(table.encounter, each) for each in table.encounter.waiting), None)


def test_a_riposte_that_wins_opens_a_melee_attack_for_no_action_points():
    table = fight()
    table.do(interpreter.use, counter_attack(table, "riposte", 10), dice={"attack": 50})
    assert (table["A"].hp, table["B"].hp, points(table, "B"), table.active) == (89, 99, (5, 0), "A")


@pytest.mark.parametrize(("reaction", "answer"), [("riposte", 80), ("parry", 10), ("parry", 1)])
def test_a_lost_riposte_or_a_plain_parry_opens_no_attack(reaction, answer):
    assert counter_attack(fight(), reaction, answer) is None


def test_a_riposte_cannot_itself_be_riposted():
    table = fight()
    plan = counter_attack(table, "riposte", 10)
    (bout,) = plans.bouts(table.encounter, plan)
    assert {offer.key for offer in bout.attack.reactions(bout)} == {"none", "dodge", "parry", "block"}


@pytest.mark.parametrize(
    ("line", "suggested"), [("B rp -1", "dodge"), ("B rp -2", "none"), ("B stunned", "none")]
)
def test_no_reaction_is_suggested_without_a_point_to_pay_for_it(line, suggested):
    table = fight(agility=70)
    table.type(line)
    (bout,) = plans.bouts(table.encounter, table.plan("A", "B"))
    assert suggest_reaction(bout, bout.attack.reactions(bout)).key == suggested
