"""Whoever cannot act neither finishes a casting nor, where the game says so, defends."""

from tests.written import Written


def test_a_qod_power_is_lost_if_its_caster_cannot_act():
    table = Written("qod", "P\nHitpoints 9.\nMagic Frost: 1d6, Casting Time 3", "G\nHitpoints 9.")
    table.enter("p uses frost on g", "p asleep")
    assert any("P cannot act, and its power is lost" in line for line in table.next(2))
    assert not table.encounter.waiting


def test_unconscious_in_runequest_takes_actions_and_reactions():
    table = Written("mrq", "A\nHitpoints 9.\nMelee Axe: 1d6, Skill 60%", "B\nHitpoints 9. Dodge 90%.")
    table.enter("b unconscious")
    assert table.lost("a uses axe with attack=50, damage=4, reaction=50") == {"B": 4}
    table.next()
    assert table.active == "A"
