"""Any other game's rules."""

import json
from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.analysis.forecast import forecast
from tracker.analysis.odds import OddsOf
from tracker.cli.attacks import odds_of, resolved
from tracker.cli.requests import read_request
from tracker.errors import Refusal
from tracker.model import checks, lifecycle, plans, players, roster
from tracker.model.figures import figures_of
from tracker.notation.shorthand.conditions import condition_names
from tracker.notation.stat_text import read_combatants


def duel(attack, **options):
    table = Table("any", **options)
    text = f"A (party)\nHitpoints 20. Skill 40, Guard 5.\nAttack Blow: {attack}\n\nB\nHitpoints 20. Guard 8."
    table.do(roster.add, read_combatants(table.game, text))
    return table


def lands(table, **dice):
    before = table["B"].hp
    table.attack("A", "B", damage=1, **dice)
    return table["B"].hp < before


def three(**options):
    table = Table("any", **options)
    for name, speed in zip("ABC", (0, 5, None), strict=True):
        table.add(name, hp=0, stats={"scores": {} if speed is None else {"Speed": speed}})
    return table


def test_initiative_is_a_d20_highest_first_and_rolled_once():
    table = three()
    table.start(initiative=[3, 20, 7])
    table.next(3, initiative=[20, 1, 1])
    assert [(each.name, each.initiative) for each in table.encounter.listed()] == [
        ("B", 20),
        ("C", 7),
        ("A", 3),
    ]


def test_initiative_has_the_gms_dice_stat_and_direction():
    table = three(stats=["Speed"], initiative_dice="2d6", initiative_stat="speed", first="lowest")
    log = table.start(initiative=[6, 2, 12])
    assert [(each.name, each.initiative) for each in table.encounter.listed()] == [
        ("A", 6),
        ("B", 7),
        ("C", 12),
    ]
    assert "2d6" in log[0]


def test_initiative_may_be_rolled_each_round():
    table = three(initiative_rolled="each-round")
    table.start(initiative=[3, 2, 1])
    table.next(3, initiative=[1, 2, 3])
    assert (table.names, table.active) == (["C", "B", "A"], "C")


def test_a_change_of_direction_sorts_the_list_and_costs_nobody_a_turn():
    table = three()
    table.start(initiative=[3, 2, 1])
    table.do(lifecycle.set_options, replace(table.encounter.options, first="lowest"))
    assert (table.names, table.active) == (["C", "B", "A"], "A")
    table.next()
    assert (table.active, table.encounter.round) == ("C", 1)
    table.do(lifecycle.set_options, replace(table.encounter.options, turns="rounds"))
    assert table.names == ["A", "B", "C"]


@pytest.mark.parametrize(
    ("attack", "hits", "misses", "chance"),
    [
        ("Roll 2d6+1, Against Guard", 7, 6, Fraction(21, 36)),
        ("Roll d20, Against guard, Needs at most", 8, 9, Fraction(8, 20)),
        ("Roll d100, Against Skill, Needs at most, Own stat", 40, 41, Fraction(40, 100)),
        ("Roll d6, Against Guard, Own stat", 5, 4, Fraction(2, 6)),
    ],
)
def test_an_attack_meets_a_stat(attack, hits, misses, chance):
    table = duel(f"1d6, {attack}")
    assert (lands(table, attack=hits), lands(table, attack=misses)) == (True, False)
    (bout,) = plans.bouts(table.encounter, table.plan("A", "B"))
    assert OddsOf(table.game, bout).against("").lands == chance


@pytest.mark.parametrize(("needs", "hits", "misses"), [("At least", 6, 5), ("At most", 10, 11)])
def test_a_bonus_helps_whichever_way_it_is_rolled(needs, hits, misses):
    table = duel(f"1d6, Roll d20, Against Guard, Needs {needs}")
    table.type("A keen attack+2")
    assert (lands(table, attack=hits), lands(table, attack=misses)) == (True, False)


@pytest.mark.parametrize("needs", ["At least", "At most"])
@pytest.mark.parametrize("edge", ["Advantage", "Disadvantage"])
def test_advantage_keeps_the_better_roll(needs, edge):
    table = duel(f"1d6, Roll d20, Against Guard, Needs {needs}\nTrait Luck: {edge} on its attacks")
    assert lands(table, attack=1, attack_again=20) == (edge == "Advantage")


def test_an_effect_changes_a_stat_but_gives_no_new_one():
    table = duel("1d6, Roll d20, Against Guard", stats=["Guard", "Skill"])
    table.type("B braced guard+3 skill+5")
    assert (lands(table, attack=11), lands(table, attack=10)) == (True, False)
    table.do(roster.edit, table["A"].id, abilities=(replace(table["A"].abilities[0], stat="Skill"),))
    assert not lands(table, attack=20, choose_outcome="miss")


@pytest.mark.parametrize("attack", ["1d6", "1d6, Roll d20", "1d6, Roll d20, Against Luck"])
def test_otherwise_the_gm_says(attack):
    table = duel(attack)
    assert lands(table, attack=1, choose_outcome="hit")
    assert not lands(table, attack=20, choose_outcome="miss")
    figures = figures_of(table.encounter, table["A"], table["A"].abilities[0], table["B"])
    assert "GM's call" in figures.chance and not figures.causes


def test_an_attack_without_damage_only_lands():
    table = duel("gives Held")
    assert table.attack("A", "B")[0].startswith("A hits B (Blow)")
    assert table.conditions("B") == ["Held"]


def test_the_card_names_the_dice_and_the_chance():
    table = duel("1d6, Roll 2d6+1, Against Guard")
    assert (
        figures_of(table.encounter, table["A"], table["A"].abilities[0], table["B"]).chance
        == "2d6+1 vs Guard (58%)"
    )


@pytest.mark.parametrize(
    ("needs", "target", "roll", "said"),
    [
        ("at-least", 12, 7, "12 against 12, success"),
        ("at-least", 12, 6, "11 against 12, failure"),
        ("at-most", None, 5, "5 against 5, success"),
        ("at-most", None, 6, "6 against 5, failure"),
        ("at-most", 9, 9, "9 against 9, success"),
    ],
)
def test_a_check_has_the_games_dice(needs, target, roll, said):
    table = duel("1d6", check_dice="3d6", check_needs=needs)
    check = table.game.check_type(name="Guard", score=5, target=target)
    (line,) = table.do(checks.make_check, table["A"].id, check, dice={"check": roll})
    assert said in line and "3d6" in line


def test_the_encounter_carries_its_set_up():
    table = duel("1d6", name="Salt", conditions=["Soaked"])
    table.reopen()
    assert (table.encounter.game.name, players.view(table.encounter).game) == ("Salt", "Salt")
    assert condition_names(table.encounter)[0] == "Soaked"
    table.type("B soa")
    assert table.conditions("B") == ["Soaked"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"stats": ["Guard", "guard"]}, "twice"),
        ({"stats": ["12"]}, "start with a letter"),
        ({"conditions": ["Cold, Wet"]}, "several conditions in one"),
        ({"initiative_stat": "Speed"}, "not among the stats"),
        ({"name": "Salt\x00"}, "control character"),
        ({"stats": ["Sea legs", "Sea\xa0legs"]}, "twice"),
        ({"check_dice": "0"}, "need dice"),
    ],
)
def test_a_set_up_that_makes_no_sense_is_refused(options, cause):
    with pytest.raises(Refusal, match=cause):
        Table("any", **options)


def test_the_forecast_names_all_that_it_lacks():
    table = duel("1d6\nAttack Jab: 1d4, Roll d20, Against Luck")
    table.add("Ghost", hp=0)
    table.add("Bystander", hp=0, side="neutral")
    with pytest.raises(Refusal) as refusal:
        next(forecast(table.encounter, 10, 1))
    assert refusal.value.lacks == [
        "Ghost has no hitpoints",
        "A's Blow has no roll",
        "A's Jab needs B's Luck",
        "the foes have no attacks",
    ]


def test_the_forecast_runs_once_it_has_them():
    table = duel("Damage 20, Roll d20+8, Against Guard")
    table.do(roster.edit, table["B"].id, abilities=(replace(table["A"].abilities[0], stat="Skill"),))
    *_, tally = forecast(table.encounter, 20, 1)
    assert tally.wins == {"party": 20}


def request(attack, **rest):
    plain = {"system": "any", "attack": {"kind": "attack", "damage": "1d2", **attack}, **rest}
    return read_request(json.dumps(plain).encode())


def test_resolve_and_odds():
    rolled = request(
        {"roll": "d4", "stat": "Guard"}, defender={"scores": {"Guard": 4}}, rolls={"attack": 4, "damage": 2}
    )
    assert resolved(rolled, None)["damage"] == 2
    assert odds_of(rolled)["damage"] == {"0": "3/4", "1": "1/8", "2": "1/8"}
    missed = request({}, choices={"outcome": "miss"})
    assert (resolved(missed, None)["outcome"], odds_of(missed)["outcomes"]) == ("miss", {"miss": "1"})
    with pytest.raises(Refusal, match=r"choices\.outcome: this attack has no roll"):
        request({})
