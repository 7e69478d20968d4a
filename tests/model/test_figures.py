"""Skills and abilities as they stand now."""

import pytest

from tests.written import Written
from tracker.model.figures import figures_of, skills_of

BRAKKA = "Brakka (party)\nHP 40, Melee 60, Agility 30, Mana 2, Spellcasting 50\nMelee Axe: 1d12"
OGRE = "Ogre\nHP 50"
KNIGHT = (
    "Knight\nHP 30, Energy 1\nWeapon Sword: 1d8 slashing, Attack bonus 5, Damage bonus 2, Recovery Time 7"
)


def figures(table, user, place=0, on=None):
    return figures_of(table.encounter, table[user], table[user].abilities[place], on and table[on])


def test_ettes_has_the_skill_the_dice_with_its_tenth_and_the_price():
    axe = figures(Written("ettes", BRAKKA, OGRE), "Brakka")
    assert axe[1:] == ("60%", "1d12+6", "", "2 AP", "", (), "")


def test_effects_change_the_figures_and_are_named():
    table = Written("ettes", BRAKKA, OGRE)
    table.enter("brakka raging damage+4", "brakka keen attacks+10", "brakka flaming fire damage+1d6")
    axe = figures(table, "Brakka")
    assert (axe.chance, axe.amount) == ("70%", "1d12+10 + 1d6 fire")
    assert axe.causes == ("+10 (Keen)", "+4 damage (Raging)", "+1d6 (Flaming)")


def test_the_limit_on_a_skill_holds_and_advantage_is_named_beside_the_number_to_roll_under():
    table = Written("ettes", BRAKKA, OGRE)
    table.enter("brakka keen +50 adv")
    axe = figures(table, "Brakka")
    assert axe.chance == "90%" and "Advantage (Keen)" in axe.causes[0] + axe.causes[-1]


def test_what_the_target_bears_counts_only_against_it():
    table = Written("ettes", BRAKKA, OGRE)
    table.enter("ogre marked vs+15")
    assert (figures(table, "Brakka").chance, figures(table, "Brakka", on="Ogre").chance) == ("60%", "75%")


def test_what_cannot_be_paid_for_says_why():
    table = Written(
        "ettes", f"{BRAKKA}\nSpell Bolt: 3 Mana; 2d6\nAction Roar: 2 per fight, self; heals 1d4", OGRE
    )
    assert (figures(table, "Brakka", 1).cost, figures(table, "Brakka", 1).hindrance) == (
        "2 AP, 3 Mana",
        "Not enough mana",
    )
    table.enter("use roar")
    roar = figures(table, "Brakka", 2)
    assert (roar.amount, roar.uses, roar.hindrance) == ("1d4", "1 of 2 left", "")
    table.enter("use roar", "brakka ap -4")
    assert figures(table, "Brakka", 2).hindrance == "No uses left"
    assert figures(table, "Brakka").hindrance == "Not enough action points"


def test_quest_of_destiny_has_the_bonus_the_time_and_against_a_target_the_chance():
    table = Written("qod", KNIGHT, "Ogre\nHP 50, Glance AC 12, Hit AC 16")
    assert figures(table, "Knight")[1:4] == ("+5 vs AC", "1d8+2", "RT 7")
    assert figures(table, "Knight", on="Ogre").chance == "+5 vs AC (70%)"  # 7 to 20 at least glance.


def test_the_tide_counts_and_rounds_have_no_recovery_time():
    sword = figures(Written("qod", KNIGHT, OGRE, tide=2, tide_side="foes", turns="rounds"), "Knight")
    assert (sword.chance, sword.time, sword.causes) == ("+7 vs AC", "", ("+2 (Tide of Battle)",))


def test_a_simple_monster_has_its_fixed_time_and_pays_in_action_points():
    hound = "Hound\nHP 9, Simple monster, Fixed Recovery Time 4\nWeapon Teeth: 1d6, Recovery Time 9, Special"
    assert figures(Written("qod", hound, OGRE), "Hound")[3:5] == ("RT 4", "3 AP")


@pytest.mark.parametrize(("skill", "chance"), [(55, "55%"), (120, "95%"), (0, "5%")])
def test_runequest_has_the_damage_modifier_and_the_rolls_that_always_hit_or_miss(skill, chance):
    table = Written("mrq", f"Hoplite\nHP 12, Damage modifier 1d2\nMelee Spear: 1d8+1, Skill {skill}%", OGRE)
    assert figures(table, "Hoplite")[1:3] == (chance, "1d8+1d2+1")


def test_a_resisted_spell_has_the_chance_of_its_casting():
    witch = "Witch\nHP 9, POW 12\nSpell Hex: 1d3, Skill 40%, Resisted by Persistence, Casting Time 2"
    hexing = figures(Written("mrq", witch, OGRE), "Witch")
    assert hexing[1:5] == ("40% vs Persistence", "1d3", "Cast 2", "1 MP")


def test_a_skill_counts_what_changes_the_stat_and_what_changes_the_roll():
    table = Written("ettes", BRAKKA, OGRE)
    table.enter("brakka clumsy agility-15", "brakka blessed +5")
    skills = {each.name: each[1:] for each in skills_of(table.game, table["Brakka"])}
    assert skills["Agility"] == (15, 20, -10, ("Agility has -15 (Clumsy)", "+5 (Blessed)"))
    assert skills["Melee"] == (60, 65, 5, ("+5 (Blessed)",))


def test_dice_that_are_added_to_a_roll_are_named_and_not_counted():
    table = Written("qod", KNIGHT, OGRE)
    table.enter("knight blessed attacks+1d4")
    sword = figures(table, "Knight")
    assert (sword.chance, sword.causes) == ("+5 vs AC", ("+1d4 on the roll (Blessed)",))
