"""Modifiers that scale damage or hitpoints, or that wait for a value. H's plain hit deals 16."""

import pytest

from tests.games.ettes.cast import HIT, fight
from tests.written import Written


@pytest.mark.parametrize(
    ("traits", "lost"),
    [
        ("Trait A: resistant to all damage", 8),
        ("Trait A: resistant to weapon damage\nTrait B: resistant to all damage", 8),
        ("Trait A: resistant to fire and cold", 16),
        ("Trait A: resistant to all damage with ranged", 16),
        ("Trait A: vulnerable to weapon damage", 32),
        ("Trait A: vulnerable to all damage, resistant to all damage, resists 1 damage", 16),  # 15, 8, 16
        ("Trait A: hits on it are critical with melee", 36),
        ("Trait A: hits on it are critical with ranged", 16),
    ],
)
def test_what_a_hit_deals(traits, lost):
    assert fight(t=traits).lost(f"h uses sword on t with {HIT}") == {"T": lost}


def test_a_modifier_waits_for_its_value():
    table = fight("Action Wear: Worn 1 (its maximum hitpoints are 50% once its value is 2) adding up")
    table.enter("h uses wear on t")
    assert table["T"].max_hp == 100
    table.enter("h uses wear on t")
    assert (table["T"].hp, table["T"].max_hp) == (50, 50)


def test_a_trigger_fires_as_the_value_reaches_its_own():
    table = fight("Action Wear: Worn 1 (when it gains this once its value is 2, 5 damage) adding up")
    assert [table.lost("h uses wear on t") for _ in range(3)] == [{}, {"T": 5}, {}]


@pytest.mark.parametrize("line", ["a -20", "a asleep"])
def test_an_effect_can_end_when_its_giver_is_stopped(line):
    holder = "A (foes)\nHitpoints 20\nAction Hold: Held (when its giver drops or cannot act, this ends)"
    table = Written("qod", holder, "B (party)\nHitpoints 20", "C (foes)\nHitpoints 20")
    table.enter("a uses hold on b", "c asleep")
    assert table.conditions("B") == ["Held"]
    table.type(line, injury=20)
    assert table.conditions("B") == []


def test_an_effect_can_take_its_value_from_the_damage():
    table = fight(
        "Trait Drain: on a hit, Drained (-1 maximum hitpoints per value) adding up at 50% of the amount"
    )
    table.enter(*[f"h uses sword on t with {HIT}"] * 2)
    assert (table.conditions("T"), table["T"].max_hp) == (["Drained 16"], 84)


def test_one_who_cannot_be_healed_is_healed_only_by_hand():
    table = fight("Action Mend: ally; heals 5\nEffect Rot: cannot be healed")
    table.enter("h -10", "h uses mend on h", "h +2")
    assert table["H"].hp == 92
