"""The starter creatures and the sample keep to the book's scale."""

import pytest
from msgspec.structs import replace

from tracker.games.catalogue import GAMES
from tracker.games.ettes.characters import FIRST_LEVELS
from tracker.storage import encounter_file
from tracker.storage.library_entry import starter_entries

GAME = GAMES["ettes"]
SAMPLE = encounter_file.load(encounter_file.sample_path(GAME)).combatants
CREATURES = [each for each in starter_entries(GAME) if each.combatant]
HITPOINTS = {
    "mook": [(1, 4)] * 5,
    "standard": [(25, 50), (35, 70), (45, 90), (70, 135), (90, 175)],
    "lieutenant": [(110, 180), (160, 250), (200, 320), (300, 450), (400, 600)],
    "boss": [(165, 270), (240, 375), (310, 500), (450, 675), (600, 900)],
}


def in_range(enemy, *hitpoints):
    least, most = HITPOINTS[enemy.stats.role][list(FIRST_LEVELS).index(enemy.stats.tier)]
    return all(least <= each <= most for each in hitpoints)


@pytest.mark.parametrize("entry", CREATURES, ids=lambda entry: entry.name)
def test_a_starter_creature_has_the_hitpoints_and_points_of_its_role(entry):
    enemy, dice = entry.combatant, entry.hit_dice
    assert in_range(enemy, enemy.max_hp, *([dice.minimum, dice.maximum] if dice else []))
    assert enemy.stats.flow == (enemy.stats.role in ("lieutenant", "boss"))
    assert enemy.stats.legendary_actions == 3 * (enemy.stats.role == "boss")
    assert {enemy.stats.role, enemy.stats.tier} <= set(entry.tags)


def test_every_role_has_a_starter_creature():
    assert {each.combatant.stats.role for each in CREATURES} == set(HITPOINTS)


def test_the_samples_foes_are_in_range_and_its_party_is_as_the_builder_offers():
    builder = GAME.builders.character
    assert all(in_range(each, each.max_hp) for each in SAMPLE if each.side == "foes")
    for hero in (each for each in SAMPLE if each.side == "party"):
        answers, blank = builder.read(hero), replace(hero, traits=())
        made = builder.build(answers, blank).combatant
        assert answers.character_class != "other" and hero.stats.flow
        assert (made.max_hp, made.stats) == (hero.max_hp, hero.stats)
