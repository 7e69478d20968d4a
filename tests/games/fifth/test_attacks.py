from fractions import Fraction

import pytest

from tests.games.fifth.cast import HIT, fight
from tracker.analysis.odds import OddsOf
from tracker.model import plans


def lost(table, clause, weapon="sword"):
    return table.lost(f"h uses {weapon} on t with {clause}").get("T", 0)


@pytest.mark.parametrize(("face", "damage"), [(9, 0), (10, 7), (19, 7)])
def test_it_hits_on_meeting_the_armour_class(face, damage):
    assert lost(fight(), f"attack={face}, damage=4") == damage


def test_a_natural_1_misses_and_a_natural_20_hits():
    assert lost(fight(), "attack=1, modifier=30, damage=4") == 0
    assert lost(fight(), "attack=20, modifier=-30, damage=9") == 12


def test_a_finished_total_is_no_natural_roll():
    assert lost(fight(), "attack==25, damage=4") == 7


def test_a_critical_rolls_every_die_twice_and_adds_flat_bonuses_once():
    table = fight("Melee Brand: 1d8+3 slashing, +1d6 fire, +5 to hit\nTrait Fury: +2 damage, +1d4 damage")
    log = table.attack("H", "T", using="Brand", attack=20, damage=16, extra_1=12, bonus_2=8)
    assert table["T"].hp == 100 - (16 + 3 + 2 + 12 + 8)
    assert all(dice in log[0] for dice in ("2d8", "2d6", "2d4"))


def test_what_only_a_critical_adds_and_what_a_save_decides_are_not_doubled():
    table = fight("Melee Fang: 1d4 piercing; on a critical, 1d12 damage; on a hit, CON DC 30 or 1d10 poison")
    log = "\n".join(table.attack("H", "T", using="Fang", attack=20))
    assert "2d4" in log
    assert "2d12" not in log and "2d10" not in log
    assert "d12" in log and "d10" in log


def test_a_wider_critical_range():
    table = fight("Melee Keen: 1d8 slashing, Critical from 19")
    assert lost(table, "attack=19, damage=16", "keen") == 16


@pytest.mark.parametrize(
    ("trait", "declared", "hits"),
    [
        ("Advantage on its attacks", "none", Fraction(319, 400)),  # Both dice under 10: 81 in 400.
        ("Advantage on its attacks", "advantage", Fraction(319, 400)),
        ("Disadvantage on its attacks", "none", Fraction(121, 400)),
        ("Advantage on its attacks, Advantage on its rolls", "disadvantage", Fraction(11, 20)),
    ],
)
def test_advantage_rolls_twice_and_neither_stacks_nor_outnumbers(trait, declared, hits):
    table = fight(f"Trait A: {trait}")
    (bout,) = plans.bouts(table.encounter, table.plan("H", "T", choices={"edge": declared}))
    assert OddsOf(table.game, bout).against("").outcomes["hit"] == hits


def test_the_odds_of_a_plain_attack():
    table = fight()
    (bout,) = plans.bouts(table.encounter, table.plan("H", "T"))
    odds = OddsOf(table.game, bout).against("")
    assert odds.critical == Fraction(1, 20)
    assert odds.mean == Fraction(10, 20) * Fraction(15, 2) + Fraction(1, 20) * 12


def test_both_real_dice_of_advantage_can_be_typed():
    table = fight()
    table.attack("H", "T", choices={"edge": "advantage"}, attack=(3, 10), damage=4)
    table.attack("H", "T", choices={"edge": "disadvantage"}, attack=(3, 10), damage=4)
    assert table["T"].hp == 93


def test_cover_and_effects_raise_the_armour_class():
    assert lost(fight(), "attack=11, defense_modifier=2, damage=4") == 0
    table = fight(t="Effect Warded: +2 AC")
    assert [lost(table, f"attack={face}, damage=4") for face in (11, 12)] == [0, 7]


@pytest.mark.parametrize(("face", "damage", "reactions"), [(9, 0, 1), (11, 0, 0), (12, 7, 1)])
def test_a_parry_takes_the_reaction_only_if_it_turns_the_hit(face, damage, reactions):
    table = fight(t="Option Parry: 1 reaction; on its defence, after the roll; +2 on its defences")
    assert lost(table, f"parry, attack={face}, damage=4") == damage
    assert table.left("T", "reaction") == reactions


@pytest.mark.parametrize(
    ("protection", "weapon", "damage"),
    [
        ("Immune to: slashing", "", 0),
        ("Resistant to: slashing", "", 3),
        ("Resistant to: piercing", "", 7),
        ("Resistant to: slashing, nonmagical\nTrait Rage: resistant to slashing", "", 3),
        ("Vulnerable to: slashing", "", 14),
        ("Resistant to: slashing\nVulnerable to: slashing", "", 6),
        ("Immune to: slashing\nVulnerable to: slashing", "", 0),
        ("Resistant to: slashing\nTrait Plate: resists 2 damage", "", 2),
        ("Resistant to: nonmagical", "Silvered", 3),
        ("Resistant to: nonmagical", "Magical", 7),
        ("Resistant to: nonmagical piercing", "", 7),
        ("Immune to: unsilvered", "", 0),
        ("Immune to: unsilvered", "Adamantine", 0),
        ("Immune to: unsilvered", "Silvered", 7),
        ("Immune to: unsilvered", "Magical", 7),
        ("Immune to: non-adamantine slashing", "Silvered", 0),
        ("Immune to: non-adamantine slashing", "Adamantine", 7),
        ("Vulnerable to: magical slashing", "Magical", 14),
        ("Vulnerable to: magical slashing", "", 7),
    ],
)
def test_protection(protection, weapon, damage):
    table = fight(f"Melee Blade: 1d8+3 slashing, +5 to hit, {weapon}", protection)
    assert lost(table, HIT, "blade") == damage


def test_protection_meets_each_type_by_itself():
    table = fight("Melee Brand: 1d8+3 slashing, +1d6 fire, +5 to hit", "Resistant to: fire")
    assert lost(table, "attack=10, damage=4/5", "brand") == 7 + 2


def test_a_spell_is_magical():
    table = fight(
        "Spell attack Thorn: 1d8+3 piercing, +5 to hit", "Immune to: nonmagical\nResistant to: spells"
    )
    assert lost(table, HIT, "thorn") == 3


def test_typed_damage_with_a_type_comes_from_an_ordinary_weapon():
    table = fight(t="Resistant to: nonmagical")
    assert [table.lost(line) for line in ("t -9 slashing", "t -9 fire", "t -9")] == [
        {"T": 4},
        {"T": 9},
        {"T": 9},
    ]


def test_immunity_to_a_condition_binds_abilities_and_not_the_gm():
    table = fight("Action Trip: Prone", "Immune to: Prone")
    assert "immune to Prone" in table.enter("h uses trip on t")
    assert table.conditions("T") == []
    table.enter("t prone")
    assert table.conditions("T") == ["Prone"]
