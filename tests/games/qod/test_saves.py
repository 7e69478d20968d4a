"""Effects that a save ends, and conditions that stop a turn."""

import pytest

from tests.games.qod.helpers import give, try_save, warnings
from tests.rules.helpers import said, turns
from tests.table import abc
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatant

SWORD = {"kind": "weapon", "weapon_die": "2"}


@pytest.mark.parametrize(
    ("terms", "least"),
    [({}, 10), ({"save_target": 14}, 14), ({"save_dice": "2d6", "save_target": 8}, 8)],
    ids=str,
)
def test_the_effect_gives_the_saves_dice_and_target_or_else_they_are_d20_and_10(terms, least):
    table = abc("qod")
    give(table, "A", name="Netted", save="Resilience", **terms)
    try_save(table, "A", "Netted", least - 1)
    assert table.conditions("A") == ["Netted"]
    try_save(table, "A", "Netted", least)
    assert table.conditions("A") == []
    working = " ".join(line for entry in table.encounter.log.since(0) for line in entry.working)
    assert terms.get("save_dice", "d20") in working


def test_an_effects_dice_are_written_and_read_as_text():
    text = "Eel (foes)\nHitpoints 9.\nEffect Netted: until it saves with Resilience rolling 2d6 against 8"
    (eel,) = read_combatants(GAMES["qod"], text)
    assert (str(eel.effects[0].save_dice), write_combatant(GAMES["qod"], eel)) == ("2d6", text)


def test_a_character_rolls_its_first_save_and_it_takes_two_segments():
    table = abc("qod", "A", stats={"resilience": 3})
    give(table, "A", name="Netted", save="Resilience")
    try_save(table, "A", "Netted", 7)
    assert (table.conditions("A"), turns(table, 2)[1]) == ([], ("A", 1, 4))


def test_no_save_is_rolled_unless_it_is_tried():
    table = abc("qod", "A", stats={"resilience": 50})
    give(table, "A", name="Netted", save="Resilience")
    table.next(3)
    assert table.conditions("A") == ["Netted"]


@pytest.mark.parametrize("condition", ["Asleep", "Incapacitated", "Paralyzed", "Unconscious"])
def test_one_who_cannot_act_loses_its_turns_but_still_takes_persistent_damage(condition):
    table = abc("qod")
    table.type(f"B {condition}")
    table.type("B bleed 2")
    assert said(warnings(table, "B", SWORD, "C"), "cannot act")
    table.next()
    assert (table.active, table["B"].hp, table["B"].due) == ("C", 18, (2, 4))


@pytest.mark.parametrize("condition", ["Helpless", "Stupefied"])
def test_other_conditions_stop_no_turn(condition):
    table = abc("qod")
    table.type(f"B {condition}")
    table.next()
    assert table.active == "B"


def test_one_who_cannot_act_keeps_its_turn_to_try_a_save():
    table = abc("qod")
    give(table, "B", name="Paralyzed", save="Resilience")
    table.next()
    assert table.active == "B"
    try_save(table, "B", "Paralyzed", 10)
    assert warnings(table, "B", SWORD, "C") == []


def test_a_sleeper_keeps_time_with_its_group():
    table = abc("qod", "ABC", group="pack", stats={"simple": True, "simple_recovery": 4})
    table.type("B asleep")
    assert turns(table, 3) == [("A", 1, 2), ("C", 1, 2), ("A", 1, 6)]
    table.type("B -asleep")
    assert turns(table, 2)[1] == ("B", 1, 6)


@pytest.mark.parametrize(("result", "roll", "hp"), [("success", 1, 18), ("failure", 20, 20)])
def test_an_automatic_result_settles_an_attack(result, roll, hp):
    table = abc("qod", stats={"glance_ac": 10, "hit_ac": 15})
    give(table, "A", name="Fated", modifiers=[{"on": "attacks", "result": result}])
    table.attack("A", "B", using=SWORD, attack=roll)
    assert table["B"].hp == hp


@pytest.mark.parametrize(("result", "roll", "passes"), [("success", 1, True), ("failure", 20, False)])
def test_an_automatic_result_settles_a_save_and_an_injury_check(result, roll, passes):
    table = abc("qod")
    give(table, "A", name="Fated", modifiers=[{"on": "checks", "result": result}])
    give(table, "A", name="Netted", save="Resilience")
    try_save(table, "A", "Netted", roll)
    table.type("A -20", injury=roll)
    assert (table["A"].has("Netted"), table["A"].state.afflictions) == (not passes, int(not passes))


def test_what_an_attacker_does_to_defences_lowers_the_armour_class():
    table = abc("qod", stats={"glance_ac": 15, "hit_ac": 15})
    give(table, "A", name="Sly", modifiers=[{"on": "defenses_against", "amount": -2}])
    table.attack("A", "B", using=SWORD, attack=13)
    assert table["B"].hp == 18
