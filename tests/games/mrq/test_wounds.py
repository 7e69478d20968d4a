"""Serious and major wounds. B has Resilience 50, and CON 10 + POW 12 is 22 rounds."""

from fractions import Fraction
from random import Random

import pytest

from tests.games.mrq.helpers import SWORD, duel, hp_at
from tests.rules.helpers import said, status
from tracker.analysis import ability_odds
from tracker.analysis.work import Budget
from tracker.model import lifecycle, plans
from tracker.model.logging_referee import Key, LoggingReferee
from tracker.model.preview import preview
from tracker.rules.attack import suggest_reaction

PASSES = [1] * 9


def rolls_in(lines):
    return sum(line.count("Resilience to stay") for line in lines)


def one_round(table, **dice):
    lines, number = [], table.encounter.round
    while table.encounter.round == number:
        lines += table.next(**dice)
    return lines


@pytest.mark.parametrize("line", ["-5 head", "-7 chest", "-6 abdomen", "-7 left arm", "-9 right leg"])
@pytest.mark.parametrize(("roll", "unconscious"), [(50, False), (51, True)])
def test_a_serious_vital_wound_or_a_major_one_to_a_limb_calls_for_resilience_at_once(line, roll, unconscious):
    table = duel()
    assert rolls_in(table.type(f"B {line}", resilience=roll)) == 1
    assert table["B"].state.unconscious == unconscious


@pytest.mark.parametrize("line", ["-4 head", "-6 left arm", "-8 right leg"])
def test_a_minor_wound_or_a_serious_one_to_a_limb_calls_for_no_roll(line):
    table = duel()
    assert rolls_in(table.type(f"B {line}") + one_round(table)) == 0


def test_one_roll_a_round_serves_every_wound():
    table = duel(b={"combat_actions": 3})
    for line in ("-5 head", "-7 left arm"):
        table.type(f"B {line}", resilience=1)
    assert [rolls_in(one_round(table, resilience=PASSES)) for _ in range(2)] == [1, 1]


def test_more_damage_calls_for_another_roll_only_if_the_wound_becomes_worse():
    table = duel(major_wounds="rolled")
    lines = [table.type(f"B -{damage} head", resilience=PASSES) for damage in (5, 3, 1)]
    assert list(map(rolls_in, lines)) == [1, 0, 2]


def test_by_default_a_major_vital_wound_simply_puts_it_down():
    table = duel()
    assert rolls_in(table.type("B -9 head") + one_round(table)) == 0
    assert status(table, "B") == ["Down", "head major"]


@pytest.mark.parametrize(
    ("rolls", "words"),
    [
        ([51], ["Dead"]),
        ([50, 51], ["Unconscious", "Dies in 11 rounds", "head major"]),
        ([50, 50], ["Dies in 11 rounds", "head major"]),
    ],
)
def test_by_the_table_it_rolls_to_stay_alive_and_then_to_stay_conscious(rolls, words):
    table = duel(major_wounds="rolled")
    table.type("B -9 head", resilience=rolls)
    assert (status(table, "B"), table.game.is_down(table["B"])) == (words, 51 in rolls)


def test_the_unconscious_still_roll_each_round_to_stay_alive():
    table = duel(major_wounds="rolled")
    table.type("B -13 chest", resilience=[50, 51])
    assert rolls_in(one_round(table, resilience=50)) == 1
    assert not table["B"].dead
    table.next(resilience=51)
    assert table["B"].dead


@pytest.mark.parametrize(
    ("line", "option", "rounds"),
    [("-7 left arm", "down", 22), ("-7 left arm", "rolled", 22), ("-9 head", "rolled", 11)],
)
@pytest.mark.parametrize("conscious", [True, False])
def test_it_bleeds_to_death_in_con_and_pow_rounds_or_half_that(line, option, rounds, conscious):
    table = duel(major_wounds=option, b={"combat_actions": 2})
    table.type(f"B {line}", resilience=[1] * ("head" in line) + [1 if conscious else 99])
    for _ in range(rounds - 1):
        one_round(table, resilience=PASSES)
    table.reopen()
    assert "Dies in 1 round" in status(table, "B")
    assert said(one_round(table, resilience=PASSES), "B bleeds to death")
    assert table["B"].dead


def test_more_damage_does_not_start_the_count_again():
    table = duel()
    table.type("B -7 left arm", resilience=1)
    one_round(table, resilience=1)
    table.type("B -1 left arm")
    assert "Dies in 21 rounds" in status(table, "B")


def test_a_major_wound_from_an_older_file_bleeds_too():
    table = duel(bodies=False)
    table.add("C", locations=[{"name": "tail", "hp": -5}, {"name": "head", "vital": True}])
    assert status(table, "C") == ["Dies in 20 rounds", "tail major"]


def test_the_consequences_last_until_the_location_is_back_at_one():
    table = duel()
    table.type("B -7 left arm", resilience=99)
    table.type("B +4 left arm")
    assert status(table, "B") == ["Unconscious", "Dies in 22 rounds", "left arm major"]
    table.type("B +1 left arm")
    assert (status(table, "B"), table["B"].state.wounds) == ([], ())
    table.type("B -1 left arm")
    assert status(table, "B") == ["left arm minor"]


def aid(table, place="", **dice):
    return table.attack("A", "B", using="First Aid", aim=place, **{"check": 10, **dice})


@pytest.mark.parametrize(("damage", "hp"), [(4, 2), (5, 0), (8, 0), (9, -5), (1, 4)])
def test_first_aid_heals_a_minor_wound_by_1d3_a_serious_one_to_zero_and_a_major_one_not_at_all(damage, hp):
    table = duel()
    table.type(f"B -{damage} left leg", resilience=1)
    aid(table, healing=2)
    assert hp_at(table, "B", "left leg") == hp


@pytest.mark.parametrize(
    ("stats", "skill"), [({"skills": {"first aid": 45}}, 45), ({"intelligence": 14}, 14)]
)
@pytest.mark.parametrize("margin", [0, 1])
def test_first_aid_needs_the_helpers_skill_roll(stats, skill, margin):
    table = duel(a=stats)
    table.type("B -6 head", resilience=99)
    aid(table, check=skill + margin)
    assert status(table, "B") == (["Unconscious", "head serious"] if margin else ["head minor"])


def test_first_aid_stops_a_major_wounds_bleeding_and_rolls_until_it_is_struck_again():
    table = duel()
    table.type("B -7 left arm", resilience=1)
    table.type("B first aid")
    assert status(table, "B") == ["left arm major, bandaged"]
    assert rolls_in(one_round(table)) == 0
    assert rolls_in(table.type("B -1 left arm", resilience=1)) == 1
    assert status(table, "B") == ["Dies in 22 rounds", "left arm major"]


def test_first_aid_goes_to_the_most_urgent_wound_or_the_chosen_one():
    table = duel()
    for line in ("-7 left arm", "-5 head", "-8 left leg", "-6 right leg"):
        table.type(f"B {line}", resilience=1)
    aid(table)
    assert "left arm major, bandaged" in status(table, "B")
    aid(table)
    aid(table, "right leg")
    assert [hp_at(table, "B", place) for place in ("head", "left leg", "right leg")] == [0, -4, 0]


def test_first_aid_heals_a_single_pool_by_1d3():
    table = duel(bodies=False)
    table.type("B -40")
    aid(table, healing=3)
    assert (table["B"].hp, status(table, "B")) == (3, [])


@pytest.mark.parametrize(("long", "arm", "chest"), [(True, -3, 5), (False, -4, 4)])
def test_a_day_heals_each_location_by_one_and_any_rest_stops_bleeding(long, arm, chest):
    table = duel()
    for line in ("-7 left arm", "-2 chest"):
        table.type(f"A {line}", resilience=99)
    table.do(lifecycle.rest, long=long)
    assert (hp_at(table, "A", "left arm"), hp_at(table, "A", "chest")) == (arm, chest)
    assert status(table, "A") == ["left arm major, bandaged"]


def warnings(table, using=SWORD, reaction="none"):
    answers = {Key("reaction", table["B"].id, ()): reaction}
    referee = LoggingReferee(Random(1), answers, declared="ask")
    return preview(table.encounter, table.plan("A", "B", using=using), referee).warnings


@pytest.mark.parametrize(
    ("weapon", "stats", "needed"),
    [
        ({}, {}, {"right arm"}),
        ({}, {"left_handed": True}, {"left arm"}),
        ({"kind": "thrown"}, {}, {"right arm"}),
        ({"kind": "ranged"}, {}, {"right arm", "left arm"}),
        ({"limbs": "Right arm / left arm"}, {}, {"right arm", "left arm"}),
        ({"limbs": "left leg"}, {}, {"left leg"}),
        ({"kind": "spell"}, {}, set()),
    ],
)
@pytest.mark.parametrize("place", ["right arm", "left arm", "left leg"])
def test_an_attack_with_a_useless_limb_is_warned_of(weapon, stats, needed, place):
    table = duel(a=stats)
    table.type(f"A -5 {place}")
    expected = [f"A's {place} is useless, and Sword needs it."] * (place in needed)
    assert warnings(table, SWORD | weapon) == expected


def test_a_limb_is_useless_until_it_is_back_at_one_or_has_first_aid():
    healed, aided = duel(), duel()
    for table, cure in [(healed, "A +1 right arm"), (aided, "A bandaged")]:
        table.type("A -4 right arm")
        table.type(cure)
        assert hp_at(table, "A", "right arm") == 0
    assert (len(warnings(healed)), len(warnings(aided))) == (1, 0)


@pytest.mark.parametrize(
    ("place", "lame", "sound"), [("right arm", "parry", "parry_1"), ("left arm", "parry_1", "parry")]
)
def test_a_parry_with_a_useless_arm_is_warned_of_and_not_suggested(place, lame, sound):
    table = duel(b={"parry": 60, "parries": [{"name": "Shield", "skill": 60}]})
    table.type(f"B -4 {place}")
    assert warnings(table, reaction=lame) == [f"B's {place} is useless, and that parry needs it."]
    assert warnings(table, reaction=sound) == []
    (bout,) = plans.bouts(table.encounter, table.plan("A", "B"))
    assert suggest_reaction(bout, bout.attack.reactions(bout)).key == sound


@pytest.mark.parametrize(
    ("option", "damage", "drops"),
    [("down", 5, Fraction(1, 2)), ("down", 9, 1), ("rolled", 9, Fraction(3, 4)), ("down", 4, 0)],
)
def test_the_odds_of_dropping_count_the_resilience_rolls(option, damage, drops):
    table = duel(major_wounds=option)
    plan = table.plan("A", "B", using=SWORD | {"damage": str(damage)})
    question = ability_odds.question_for(table.encounter, plan, {"aim": "head", "reaction": "none"})
    quick = next(iter(ability_odds.by_reaction(question).values()))
    assert quick.drop == ability_odds.exact(question, Budget(60_000)).drop == Fraction(3, 5) * drops
