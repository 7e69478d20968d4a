import pytest

from tests.rules.helpers import resolve, said
from tests.table import abc

SWORD = {"kind": "melee", "weapon_die": "1d8"}
BOW = {"kind": "ranged", "weapon_die": "1d8"}
SPELL = {"kind": "spell", "damage": "1d8"}
SKILLS = {"melee": 60, "ranged": 60, "spellcasting": 60}


def damage(roll, attack=SWORD, attacker=None, dice=4, answer=80, **rest):
    """A normal success deals 4 + 6."""
    rolls = {"attack": roll, "damage": dice, "reaction": answer}
    return resolve(system="ettes", attack=attack, attacker=SKILLS | (attacker or {}), rolls=rolls, **rest)[
        "damage"
    ]


@pytest.mark.parametrize(
    ("options", "dealt"),
    [
        ({}, [10, 11, 12, 24]),
        ({"level_bonus": "1-2"}, [10, 11, 12, 24]),
        ({"level_bonus": "2-4"}, [10, 12, 14, 28]),
    ],
)
@pytest.mark.parametrize("attack", [SWORD, BOW, SPELL], ids=lambda attack: attack["kind"])
def test_the_level_bonus_for_normal_hard_major_and_critical(attack, options, dealt):
    assert [damage(roll, attack, options=options) for roll in (50, 25, 10, 3)] == dealt


@pytest.mark.parametrize(
    ("options", "counts"), [({}, [1, 2, 2, 3, 4]), ({"tier_dice": "1-2-3-4-5"}, [1, 2, 3, 4, 5])]
)
@pytest.mark.parametrize("attack", [SWORD, BOW], ids=lambda attack: attack["kind"])
def test_the_tier_gives_the_number_of_weapon_dice(attack, options, counts):
    for tier, count in zip(
        ["apprentice", "journeyman", "expert", "master", "legendary"], counts, strict=True
    ):
        assert damage(50, attack, {"tier": tier}, [8] * count, options=options) == 8 * count + 6


def test_a_spell_has_its_own_dice_at_any_tier():
    assert damage(50, SPELL, {"tier": "legendary"}, [4]) == 10


@pytest.mark.parametrize(
    ("attack", "skills", "modifier"),
    [
        (SWORD, {"melee": 69, "ranged": 90}, 6),
        (SWORD, {"melee": 70, "agility": 69}, 7),
        (SWORD, {"agility": 85}, 8),
        (BOW, {"ranged": 79, "melee": 90}, 7),
        (BOW, {"agility": 85}, 8),
        (SPELL, {"spellcasting": 79, "agility": 90}, 7),
    ],
)
def test_the_skill_modifier_is_a_tenth_of_the_skill_or_for_weapons_of_agility(attack, skills, modifier):
    assert damage(50, attack, skills) == 4 + modifier


def test_the_skill_modifier_ignores_a_modifier_to_the_check():
    assert damage(50, choices={"modifier": 30}) == 10


@pytest.mark.parametrize(
    ("roll", "answer", "dealt"), [(50, 80, 13), (50, 95, 13), (10, 95, 15), (3, 94, 30), (3, 95, 45)]
)
def test_a_critical_doubles_everything_or_triples_it_against_a_critical_failure(roll, answer, dealt):
    assert damage(roll, SWORD | {"damage_bonus": 3}, answer=answer, choices={"reaction": "dodge"}) == dealt


@pytest.mark.parametrize(
    ("attack", "roll", "armor", "dealt"),
    [(SWORD, 50, 3, 7), (BOW, 50, 3, 7), (SWORD, 3, 3, 21), (SWORD, 50, 11, 0), (SPELL, 50, 3, 10)],
)
def test_armour_comes_off_last_and_from_weapons_only(attack, roll, armor, dealt):
    assert damage(roll, attack, defender={"armor": armor}) == dealt


@pytest.mark.parametrize(("printing", "bonus"), [("1-2", 9), ("2-4", 11)])
def test_the_games_worked_example_in_both_printings(printing, bonus):
    journeyman = {"tier": "journeyman", "melee": 75, "agility": 62}
    assert damage(15, SWORD, journeyman, [3, 5], options={"level_bonus": printing}) == 8 + bonus


@pytest.mark.parametrize(("roll", "shown"), [(5, True), (6, False)])
def test_a_spell_without_damage_logs_its_critical_effect(roll, shown):
    table = abc("ettes", stats=SKILLS)
    lines = table.attack("A", "B", using={"kind": "spell", "critical_effect": "Sleeps an hour"}, attack=roll)
    assert (said(lines, "Sleeps an hour"), table["B"].hp) == (shown, 20)


@pytest.mark.parametrize(("roll", "hp"), [(61, 1), (50, 11), (25, 12), (3, 25)])
def test_a_healing_spell_is_worked_out_as_damage_is(roll, hp):
    table = abc("ettes", hp=40, stats=SKILLS | {"armor": 3})
    table.type("B -39")
    table.attack("A", "B", using=SPELL | {"heals": True}, attack=roll, damage=4)
    assert table["B"].hp == hp
