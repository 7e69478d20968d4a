"""Changing an ability's kind keeps what the GM had set."""

from tests.table import abc
from tracker.dice.notation import MAX_DICE, parse_dice
from tracker.games.catalogue import GAMES
from tracker.rules.reading import ability_types
from tracker.ui.forms.outline_editor import as_kind


def kinds(system):
    return {kind.__name__: kind for kind in ability_types(GAMES[system])}


def test_a_free_attack_stays_free(gm):
    free = {"kind": "melee", "name": "Kick", "weapon_die": "d4", "action_cost": 0, "to_hit": 5}
    gm.sit_at(abc("ettes", attacks=[free])).press("F6", "Right")
    gm.click("Edit")
    gm.choose("Kind", "Spell")
    gm.click("OK")
    (kick,) = gm["A"].abilities
    assert (kick.title, kick.action_cost, kick.to_hit, kick.damage) == ("Spell", 0, 5, parse_dice("d4"))


def test_a_zero_that_was_set_stays_and_a_blank_that_was_not_gives_way():
    qod = kinds("qod")
    magic = as_kind(qod["Weapon"](name="Jab", recovery=0), qod["Magic"])
    assert (magic.recovery, magic.defense) == (0, "Reflex")
    assert as_kind(qod["Action"](name="Shout"), qod["Weapon"]).recovery == 5


def test_only_what_the_new_kind_refuses_is_left_behind():
    ettes = kinds("ettes")
    storm = ettes["Spell"](name="Storm", damage=parse_dice(f"{MAX_DICE}d6"), action_cost=0, to_hit=5)
    melee = as_kind(storm, ettes["Melee"])
    assert (melee.name, melee.action_cost, melee.to_hit, melee.weapon_die) == ("Storm", 0, 5, parse_dice("0"))
