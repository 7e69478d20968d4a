"""The defences that each game shows."""

from tests.written import Written
from tracker.rules.effective import effective


def shown(table, name):
    game = table.game
    return game.defenses(effective(game, table[name]), table.encounter.options)


def figures(table, name):
    return [f"{each.name} {each.figure}" for each in shown(table, name)]


def test_ettes_counts_the_shield_and_the_better_way_to_dodge():
    table = Written(
        "ettes",
        "Guard\nHP 20, Melee 60, Agility 30, Athletics 45, Endurance 50, Armour 3, Shield size tower",
        "Thief\nHP 20, Melee 40, Agility 70",
    )
    assert figures(table, "Guard") == ["Armour 6", "Dodge 45", "Parry 60", "Block 60"]
    assert figures(table, "Thief") == ["Armour 0", "Dodge 70", "Parry 40"]
    assert not any(each.change for each in shown(table, "Guard"))


def test_effects_change_the_figures_and_are_named():
    table = Written(
        "ettes",
        "Guard\nHP 20, Melee 60, Agility 30, Armour 3\n"
        "Trait Ward: +2 Armour\nTrait Stiff: -10 to dodge\n"
        "Trait Slow: Disadvantage on parry",
    )
    assert [(str(each), each.change) for each in shown(table, "Guard")] == [
        ("Armour 5: +2 (Ward)", 2),
        ("Dodge 20: -10 (Stiff)", -10),
        ("Parry 60: Disadvantage (Slow)", -1),
    ]


def test_quest_of_destiny_gives_what_an_attack_must_reach():
    block = "HP 20, Glance AC 12, Hit AC 16, Reflex 14"
    table = Written("qod", f"Knight\n{block}\nTrait Cover: +2 to defences", f"Ogre\n{block}")
    assert figures(table, "Knight") == ["AC 14/18", "Reflex 16"]
    assert figures(table, "Ogre") == ["AC 12/16", "Reflex 14"]
    table = Written("qod", f"Ogre\n{block}", tide=3, tide_side="foes")
    assert figures(table, "Ogre") == ["AC 15/19", "Reflex 17"]


def test_runequest_gives_armour_only_for_a_single_pool():
    block = "Dodge 35, Parry 55, Parry AP 4, Armour 2"
    table = Written("mrq", f"Wolf\nHP 9, {block}", f"Hoplite\n{block}\nBody: humanoid")
    assert figures(table, "Wolf") == ["Dodge 35", "Parry 55 AP 4", "Armour 2"]
    assert figures(table, "Hoplite") == ["Dodge 35", "Parry 55 AP 4"]


def test_runequest_leaves_out_a_parry_that_was_never_filled_in():
    assert figures(Written("mrq", "Wolf\nHP 9, Dodge 35"), "Wolf") == ["Dodge 35", "Armour 0"]
