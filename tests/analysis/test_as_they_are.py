"""A forecast plays each from where it stands. Nothing here misses, so each fight has one course."""

from random import Random

import pytest

from tests.abilities.scene import action, damage, give, gives, trigger
from tests.analysis.test_tactics import blow, ending, fight, rage, tally_of
from tests.table import Table
from tests.written import Written
from tracker.analysis.playout import Playout
from tracker.analysis.tactics import Tactics
from tracker.model import roster


def spend(table, name, key, amount):
    table.do(roster.adjust_points, table[name].id, key, -amount)


def played(table):
    playout = Playout(table.encounter, Tactics(table.encounter, {}), "spread", Random(1))
    playout.play()
    return playout


def test_spent_uses_stay_spent():
    table = fight(blow(5), blow(20, "Big", limit=2))
    spend(table, "Hero", "Big", 1)
    assert ending(table) == ("party", 9)  # 20, and eight of 5.


def test_spent_points_pay_for_no_option_or_trigger():
    zeal = {"costs": [{"points": "Zeal"}]}
    smite = {"name": "Smite", "steps": [damage("10")], **zeal}
    for way in ({"options": [smite]}, {"traits": [trigger("Smite", "hits", damage("10"), **zeal)]}):
        table = fight(blow(5), counters=[{"name": "Zeal", "maximum": 3}], **way)
        assert ending(table) == ("party", 6)  # Three of 15, and three of 5.
        spend(table, "Hero", "Zeal", 2)
        assert ending(table) == ("party", 10)  # One of 15, and nine of 5.


def test_one_who_starts_wounded_heals_at_once():
    cure = action("Cure", {"kind": "heal", "dice": "15"}, targets="self", limit=1)
    table = fight(blow(6), cure, foe_hp=18, foe={"attacks": [blow(5)]}, hp=5, max_hp=20)
    assert ending(table) == ("party", 4)


def test_a_buff_that_it_bears_already_is_not_used_again():
    table = fight(blow(5), rage(10))
    give(table, "Hero", rage(10)["steps"][0]["effect"])
    assert ending(table) == ("party", 4)


@pytest.mark.parametrize("casting_time", [0, 1])
def test_an_area_that_heals_falls_on_the_worst_hurt_allies(casting_time):
    mend = action("Mend", {"kind": "heal", "dice": "5"}, targets="area", limit=1, casting_time=casting_time)
    table = Table("qod")
    table.add("Hero", side="party", initiative=1, attacks=[mend])
    table.add("Foe", 60, initiative=2)
    table.add("Well", side="party", initiative=7)
    table.add("Fallen", 0, count=2, max_hp=9, side="party", initiative=5, attacks=[blow(30)])
    tally = tally_of(table)
    assert (tally.wins, set(tally.down)) == ({"party": 5}, {table["Foe"].id})


def test_an_area_buff_is_used_once_for_all_whom_it_catches():
    table = fight(blow(1), action("Hymn", gives("Keen", {"on": "damage", "amount": 9}), targets="area"))
    table.add("Ally", count=2, side="party", initiative=5, attacks=[blow(1)])
    assert ending(table) == ("party", 3)  # 20, 30 and 30.


@pytest.mark.parametrize(
    ("flow", "spent", "strikes"), [("", 0, False), ("Flow.", 0, True), ("Flow.", 1, False)]
)
def test_flow_is_spent_from_what_is_left(flow, spent, strikes):
    """Any hit ends it, so only the 2 FP of the start can pay for a Power Strike."""
    table = Written(
        "ettes",
        f"H (party)\nHitpoints 9. Melee 95. {flow}\nMelee Axe: 1d8",
        "T\nHitpoints 1. Reaction points 0.",
    )
    if spent:
        spend(table, "H", "FP", spent)
    assert (played(table).ticked == {(1, "Power Strike")}) == strikes


def test_flow_that_is_earned_is_spent():
    table = Written(
        "ettes",
        "H (party)\nHitpoints 9. Melee 95. Flow.\nMelee Axe: 1d8",
        "T\nHitpoints 200. Reaction points 0.",
    )
    spend(table, "H", "FP", 2)
    assert (1, "Power Strike") in played(table).ticked


WYRM = "T (foes)\nHitpoints 30. Legendary Resistances 2.\nMelee Tail"


@pytest.mark.parametrize(("spent", "rounds"), [(0, 5), (1, 4), (2, 3)])
def test_legendary_resistances_are_spent_on_failed_saves_while_they_last(spent, rounds):
    table = Written("5e", "H (party)\nHitpoints 9\nAction Blast: DEX DC 99 or 10 fire", WYRM)
    if spent:
        spend(table, "T", "LR", spent)
    assert ending(table) == ("party", rounds)


def test_a_legendary_action_follows_a_creatures_turn_and_not_a_lairs_or_its_own():
    table = Written(
        "5e",
        "H (party)\nHitpoints 4\nMelee Fist",
        "Lair\nEvent: What happens Tremors",
        "T (foes)\nHitpoints 999. Legendary actions 3\nLegendary Jab: 1 damage",
    )
    assert ending(table) == ("foes", 4)


def caster(slots, level=1, more=""):
    """Each slot level above the spell's own adds a die, which always shows 1."""
    spell = f"Spell Bolt: Level {level}; 10d1 force{more}"
    return Written("5e", f"H (party)\nHitpoints 9. {slots}\n{spell}", "T\nHitpoints 200\nMelee Tail: 0")


def dealt(table):
    return 200 - played(table).draft[2].hp


def test_higher_slots_are_spent_even_when_the_spells_own_are_gone():
    table = caster('Spell slots "2/1/1"')
    assert dealt(table) == 12 + 11 + 10 + 10
    spend(table, "H", "L1", 2)
    assert dealt(table) == 12 + 11


def test_no_spell_is_cast_above_the_ninth_level():
    assert dealt(caster('Spell slots "1/1/1/1/1/1/1/1/1"', level=7)) == 12 + 11 + 10


def test_a_caster_without_slots_casts_at_the_spells_own_level():
    own = "; once per fight\nOption Higher slot: only with Bolt, up to 8 times; +1 weapon die"
    assert dealt(caster("", more=own)) == 10
