"""Effects and options that change numbers."""

import pytest
from msgspec.structs import replace

from tests.abilities.scene import (
    SWORD,
    action,
    borne,
    damage,
    effect,
    fight,
    give,
    gives,
    hit,
    stat,
    whole_log,
)
from tests.rules.helpers import left, said
from tracker.dice.notation import parse_dice
from tracker.model import effects, lifecycle, plans, roster
from tracker.model.logging_referee import LoggingReferee, RollQuestion
from tracker.model.preview import preview
from tracker.rules.effective import effective

RAGE = action(
    "Rage",
    {"kind": "temporary", "dice": "20"},
    gives("Rage", {"on": "damage", "amount": 4, "using": "melee"}, lasts="fight"),
    targets="self",
    costs=[{"points": "AP", "amount": 1}],
    limit=3,
)
HEAVY = {
    "options": [
        {
            "name": "Heavy",
            "costs": [{"points": "FP", "amount": 2}],
            "modifiers": [{"on": "weapon_dice", "amount": 1}],
        }
    ],
    "counters": [{"name": "FP", "maximum": 5}],
}
TICKED = {("H", "Heavy"): 1}


def test_the_plain_hit():
    assert hit(fight()) == 16


def test_rage():
    table = fight(RAGE)
    table.attack("H", using="Rage")
    assert (left(table, "H", "AP"), left(table, "H", "Rage"), table["H"].temp_hp) == (4, 2, 20)
    assert (hit(table), hit(table, "Bow")) == (20, 16)
    assert "+4 damage (Rage)" in whole_log(table)
    table.next(6)
    assert borne(table, "H") == ["Rage"]
    table.do(lifecycle.finish)
    assert borne(table, "H") == []
    table.do(lifecycle.rest, long=False)
    assert (left(table, "H", "Rage"), table["H"].temp_hp) == (2, 20)
    table.do(lifecycle.rest, long=True)
    assert (left(table, "H", "Rage"), table["H"].temp_hp) == (3, 0)


def test_an_option_for_one_more_weapon_die():
    table = fight(h=HEAVY)
    referee = LoggingReferee(table.random)
    plan = table.plan("H", "T", ticked={(table["H"].id, "Heavy"): 1})
    preview(table.encounter, plan, referee)
    asked = {each.key.name: each.dice for each in referee.questions if isinstance(each, RollQuestion)}
    assert asked["damage"] == parse_dice("3d8")
    assert (hit(table, damage=20, ticking=TICKED), left(table, "H", "FP")) == (27, 3)
    assert (hit(table, attack=90, ticking=TICKED), left(table, "H", "FP")) == (0, 1)
    assert (hit(table), left(table, "H", "FP")) == (16, 1)


def test_an_option_that_is_ticked_after_the_roll_is_paid_for_only_if_it_lands():
    table = fight(h=HEAVY | {"options": [HEAVY["options"][0] | {"after_roll": True}]})
    assert (hit(table, attack=90, ticking=TICKED), left(table, "H", "FP")) == (0, 5)
    assert (hit(table, damage=20, ticking=TICKED), left(table, "H", "FP")) == (27, 3)


def test_an_option_counts_as_many_times_as_it_is_taken_up_to_its_most():
    option = {
        "name": "Heavy",
        "most": 2,
        "costs": [{"points": "FP"}],
        "modifiers": [{"on": "damage", "amount": 3}],
    }
    table = fight(h=HEAVY | {"options": [option]})
    assert (hit(table, ticking={("H", "Heavy"): 9}), left(table, "H", "FP")) == (22, 3)


def test_a_defenders_option():
    brace = {"name": "Brace", "on": "defense", "costs": [{"points": "RP"}], "modifiers": [stat("Armour", 4)]}
    table = fight(t={"options": [brace]})
    assert (hit(table, ticking={("T", "Brace"): 1}), left(table, "T", "RP")) == (12, 1)
    assert hit(table) == 16


def test_more_armour_for_three_rounds():
    table = fight()
    give(table, "T", effect("Ward", stat("Armour", 2), lasts="rounds", rounds=3))
    assert hit(table) == 14
    assert "+2 (Ward)" in table.encounter.log[-1].in_full()
    assert (table["T"].stats.armor, effective(table.game, table["T"]).stats.armor) == (0, 2)
    table.next(5)
    assert hit(table) == 14
    table.next()
    assert hit(table) == 16


def test_more_armour_against_the_next_attack_that_hits():
    table = fight()
    give(table, "T", effect("Ward", stat("Armour", 3), uses=1))
    assert [hit(table, attack=90), hit(table), hit(table)] == [0, 13, 16]


def test_a_blow_that_costs_an_action_point():
    table = fight(SWORD | {"name": "Mace", "on_hit": [gives("Winded", stat("AP", -1), lasts="end")]})
    hit(table, "Mace")
    table.next()
    assert (table.active, left(table, "T", "AP")) == ("T", 4)
    table.next(2)
    assert (table.active, left(table, "T", "AP")) == ("T", 5)


@pytest.mark.parametrize(("armor", "dealt"), [(3, 15), (1, 16)])
def test_ignoring_armour(armor, dealt):
    target = {"stats": {"armor": armor}}
    assert hit(fight(SWORD | {"name": "Pick", "armor_ignored": 2}, t=target), "Pick") == dealt
    assert hit(fight(h={"traits": [effect("Keen", {"on": "armor_ignored", "amount": 2})]}, t=target)) == dealt


@pytest.mark.parametrize(("fire", "dealt"), [(4, 16), (6, 17)])
def test_added_fire_against_resistance_to_fire(fire, dealt):
    resists = {"traits": [effect("Scales", {"on": "resistance", "name": "fire", "amount": 5})]}
    table = fight(SWORD | {"name": "Brand", "on_hit": [damage("1d6", "fire")]}, t=resists)
    assert hit(table, "Brand", extra_1=fire) == dealt
    assert "Scales" in table.encounter.log[-1].in_full()


@pytest.mark.parametrize(("hp", "dealt"), [(21, 16), (20, 18)])
def test_more_damage_at_half_hitpoints(hp, dealt):
    fury = effect("Fury", {"on": "damage", "amount": 2, "when": "bloodied"})
    assert hit(fight(h={"hp": hp, "max_hp": 40, "traits": [fury]})) == dealt


def test_a_bonus_to_one_skill():
    table = fight()
    give(table, "H", effect("Focus", stat("Melee", 10), lasts="rounds"))
    assert [hit(table, attack=85) > 0, hit(table, attack=86) > 0] == [True, False]
    (bout,) = plans.bouts(table.encounter, table.plan("T", "H"))
    offers = {each.key: each.skill for each in bout.attack.reactions(bout)}
    assert (offers["parry"], offers["dodge"]) == (85, 62)
    assert table.game.skills(effective(table.game, table["H"]))["Willpower"] == 30


def test_advantage_on_the_next_attack_on_one_target():
    opening = {"on": "attacks", "edge": "advantage", "when": "against_mark"}
    table = fight(action("Feint", gives("Feint", opening, to="self", uses=1)), others="U")
    table.attack("H", "T", using="Feint")
    assert (hit(table, target="U", attack=90, attack_again=60), borne(table, "H")) == (0, ["Feint"])
    assert (hit(table, attack=90, attack_again=60), borne(table, "H")) == (16, [])


def test_a_lower_maximum_until_a_long_rest():
    table = fight(h={"hp": 35, "max_hp": 40})
    give(table, "H", effect("Drained", {"on": "max_hp", "amount": -10}, lasts="long_rest"))
    assert (table["H"].hp, table["H"].max_hp) == (30, 30)
    table.do(lifecycle.finish)
    table.reopen()
    table.do(lifecycle.rest, long=False)
    assert table["H"].max_hp == 30
    table.do(lifecycle.rest, long=True)
    assert table["H"].max_hp == 40


def test_a_maximum_that_is_edited_under_an_effect_keeps_the_edit_when_it_ends():
    table = fight(h={"hp": 40})
    give(table, "H", effect("Drained", {"on": "max_hp", "amount": -10}, lasts="fight"))
    table.do(roster.edit, table["H"].id, max_hp=35)
    table.do(lifecycle.finish)
    assert table["H"].max_hp == 45


def test_immunity_to_a_condition():
    steady = {"traits": [effect("Four legs", {"on": "immunity", "name": "Prone"})]}
    table = fight(SWORD | {"name": "Hook", "on_hit": [gives("Prone")]}, t=steady)
    assert said(table.attack("H", "T", attack=60), "T is immune to Prone (Four legs)")
    assert borne(table, "T") == []
    table.type("T prone")
    assert borne(table, "T") == ["Prone"]


def test_an_edited_effect_keeps_its_time_unless_that_is_edited():
    table = fight()
    give(table, "T", effect("Ward", stat("Armour", 2), lasts="rounds", rounds=2))
    table.next(2)
    (ward,) = table["T"].effects
    stronger = replace(ward, modifiers=(replace(ward.modifiers[0], amount=5),), timer=None)
    table.do(effects.edit, table["T"].id, ward, stronger)
    assert (hit(table), table["T"].effects[0].timer) == (11, ward.timer)
    table.do(effects.edit, table["T"].id, ward, replace(stronger, rounds=3))
    table.next(5)
    assert borne(table, "T") == ["Ward"]
    table.next()
    assert borne(table, "T") == []


def test_a_trait_that_raises_the_maximum_leaves_the_unhurt_unhurt():
    table = fight(h={"hp": 20, "traits": [effect("Tough", {"on": "max_hp", "amount": 10})]})
    table.do(roster.edit, table["T"].id, traits=table["H"].traits)
    assert [(table[name].hp, table[name].max_hp) for name in "HT"] == [(30, 30), (110, 110)]
    rolled = roster.with_rolled_hitpoints(table["H"], parse_dice("12"), table.random)
    assert (rolled.hp, rolled.max_hp) == (22, 22)
