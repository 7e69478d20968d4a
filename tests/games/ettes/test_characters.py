"""What is offered for a character. The figures are those of the book's Health, Classes, Magic and Armor."""

import pytest
from msgspec.structs import replace

from tests.written import Written
from tracker.games.catalogue import GAMES
from tracker.games.ettes.characters import Answers
from tracker.games.ettes.stats import Stats
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.rules.effective import effective
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Effect

GAME = GAMES["ettes"]
BUILDER = GAME.builders.character


def new(**answers):
    return BUILDER.build(Answers(**answers), GAME.recruit("Ada", 1, "party")).combatant


def changed(character, **answers):
    return BUILDER.build(replace(BUILDER.read(character), **answers), character).combatant


def hindered(character):
    stats = effective(GAME, character).stats
    return stats.agility, stats.athletics, stats.spellcasting, stats.skills.get("Thievery"), stats.melee


def traits(character):
    return [each.name for each in character.traits]


def test_the_books_barbarian_has_28_hitpoints_and_then_100():
    assert [new(character_class="barbarian", endurance=65, level=level).hp for level in (1, 5)] == [28, 100]


def test_each_class_has_its_hit_die_and_only_casters_have_mana():
    classes = ("barbarian", "bard", "druid", "fighter", "hunter", "monk", "rogue", "sorcerer", "witch")
    made = [new(character_class=each) for each in classes]
    assert [each.max_hp - 13 for each in made] == [12, 8, 8, 12, 10, 10, 8, 6, 6]
    assert [each.stats.mana for each in made] == [0, 0, 5, 0, 0, 0, 0, 5, 5]


def test_mana_at_a_spellcasting_of_50():
    mana = [new(character_class="witch", spellcasting=50, level=level).stats.mana for level in range(1, 21)]
    assert mana == [7, 8, 9, 10, 11, 12, 14, 16, 18, 20, 22, 24, 25, 26, 27, 28, 29, 31, 33, 35]


def test_tiers_start_at_levels_5_10_14_and_17():
    assert "".join(new(level=level).stats.tier[0] for level in range(1, 21)) == "aaaajjjjjeeeemmmllll"


@pytest.mark.parametrize(
    ("category", "armor", "left"),
    [("light", [2, 3, 4, 5, 6], 30), ("medium", [3, 4, 5, 6, 7], 20), ("heavy", [4, 5, 6, 7, 8], 10)],
)
def test_armour_by_tier_and_its_penalties(category, armor, left):
    made = [new(category=category, level=level) for level in (1, 5, 10, 14, 17)]
    assert [each.stats.armor for each in made] == armor
    assert hindered(made[0]) == (left, left, left, None if category == "light" else left, 30)
    assert made[0].stats.agility == 30


@pytest.mark.parametrize(("size", "left"), [("small", 20), ("large", 15), ("tower", 10)])
def test_a_shield_adds_its_penalty_but_not_to_spellcasting_and_is_not_counted_into_armour(size, left):
    made = new(category="medium", shield_size=size)
    assert hindered(made) == (left, left, 20, left, 30)
    assert (made.stats.armor, made.stats.shield_size) == (3, size)


def test_every_offer_can_be_overwritten():
    own = {"max_hp": 7, "tier": "master", "mana": 3, "armor": 0, "armor_penalty": 5, "shield_penalty": -1}
    made = new(category="heavy", shield_size="tower", **own)
    assert (made.hp, made.max_hp, made.stats.tier, made.stats.mana, made.stats.armor) == (
        7,
        7,
        "master",
        3,
        0,
    )
    assert hindered(made) == (24, 24, 25, 24, 30)
    again = changed(made, level=2)
    assert (hindered(again), again.stats.tier) == (hindered(made), "master")


def test_a_new_level_keeps_wounds_and_what_it_had_above_the_book():
    dwarf = replace(new(level=4, endurance=60, category="medium", armor=4, max_hp=85), hp=70)
    after = changed(dwarf, level=5)
    assert (after.hp, after.max_hp, after.stats.tier, after.stats.armor) == (88, 103, "journeyman", 5)
    assert changed(replace(dwarf, hp=0), level=5).hp == 0


def test_endurance_that_was_raised_elsewhere_counts_back_to_level_1():
    before = new(level=15, endurance=45)
    assert changed(replace(before, stats=replace(before.stats, endurance=55))).max_hp == before.max_hp + 15


def test_new_gear_replaces_the_old_and_leaves_other_traits():
    tough = Effect(name="Tough", modifiers=(Modifier(on="max_hp", amount=10),))
    before = new(category="heavy", shield_size="tower")
    before = replace(before, traits=(tough, *before.traits), hp=35, max_hp=35, max_hp_change=10)
    after = changed(before, category="light", shield_size="none", character_class="rogue")
    assert traits(after) == ["Tough", "Rogue", "Light armour"]
    assert (hindered(after), after.max_hp, after.stats.armor) == ((30,) * 5, 31, 2)


def test_what_the_gm_added_to_the_armours_trait_survives_a_new_penalty():
    before, fireproof = new(category="heavy"), Modifier(on="resistance", name="fire", amount=5)
    armor = replace(before.traits[1], modifiers=(*before.traits[1].modifiers, fireproof))
    after = changed(replace(before, traits=(armor,)), armor_penalty=0)
    assert after.traits[0].modifiers == (fireproof,)


def test_one_made_by_hand_keeps_its_figures_until_it_is_given_a_class_or_armour():
    stats = Stats(tier="journeyman", endurance=58, armor=3, shield=True, mana=4)
    old = GAME.recruit("Old", 52, "party", stats=stats)
    assert changed(old) == replace(old, stats=replace(stats, level=5))
    after = changed(old, character_class="fighter", category="medium")
    assert (after.max_hp, after.stats.armor, after.stats.flow) == (95, 4, False)


@pytest.mark.parametrize("category", ["other", "none", "light", "medium", "heavy"])
@pytest.mark.parametrize("size", ["none", "small", "large", "tower"])
@pytest.mark.parametrize("penalty", [None, 0, 3])
def test_it_reads_back_from_its_text_and_is_unchanged_by_its_own_answers(category, size, penalty):
    made = new(level=7, category=category, shield_size=size, armor_penalty=penalty, shield_penalty=penalty)
    assert read_combatants(GAME, write_combatant(GAME, made)) == [made]
    assert changed(made) == made


def test_flow_is_for_new_characters_in_the_party_unless_it_was_given():
    hero, as_new = GAME.recruit("Ada", 1, "party"), GAME.builders.as_new
    others = [replace(hero, side="foes"), replace(hero, stats=Stats(role="mook"))]
    assert as_new(hero).stats.flow
    assert not any(each.stats.flow for each in (*map(as_new, others), as_new(hero, {"flow": False})))


def test_the_working_names_a_penalty():
    mage = write_combatant(GAME, new(category="medium", spellcasting=60))
    table = Written("ettes", f"{mage}\nSpell Zap: 1d6", "Rat\nHitpoints 9")
    table.enter("ada uses zap on rat with attack=55")
    assert table["Rat"].hp == 9
    assert any("-10 (Medium armour)" in note for entry in table.encounter.log for note in entry.working)
