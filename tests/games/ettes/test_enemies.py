"""Enemies from a role and a tier. The figures are those of the book's Enemy Creation Guidelines."""

from itertools import product

import pytest

from tests.written import Written
from tracker.dice.notation import parse_dice
from tracker.games.catalogue import GAMES
from tracker.games.ettes.enemies import Answers
from tracker.games.ettes.stats import Stats
from tracker.notation.stat_text import read_combatants, write_combatant

GAME = GAMES["ettes"]
TIERS = ("apprentice", "journeyman", "expert", "master", "legendary")
STYLES = ("melee", "ranged", "caster")
COMBAT, PHYSICAL = ("Melee", "Ranged", "Spellcasting"), ("Agility", "Athletics", "Endurance")
MENTAL = ("Perception", "Willpower")


def built(**answers):
    return GAME.builders.enemy.build(Answers(**answers), GAME.recruit("New", 1))


def enemy(**answers):
    return built(**answers).combatant


def skills(**answers):
    stats = enemy(**answers).stats
    return {name: getattr(stats, name.lower()) for name in (*COMBAT, *PHYSICAL, "Willpower")} | stats.skills


def within(scores, low, high, names=None):
    return sum(low <= scores[name] <= high for name in names or scores)


@pytest.mark.parametrize(
    ("role", "hitpoints", "dice"),
    [
        ("standard", [35, 50, 65, 100, 130], "1d4 1d8 1d8 2d8 3d8"),
        ("lieutenant", [140, 200, 260, 380, 500], "1d8 2d8 3d8 4d8 5d8"),
        ("boss", [210, 300, 390, 570, 750], "1d10 2d10 3d10 4d10 5d10"),
    ],
)
def test_hitpoints_and_dice_by_tier(role, hitpoints, dice):
    enemies = [enemy(role=role, tier=tier) for tier in TIERS]
    assert [(each.hp, each.max_hp) for each in enemies] == list(zip(hitpoints, hitpoints, strict=True))
    assert [str(each.abilities[0].weapon_die) for each in enemies] == dice.split()
    assert [(each.stats.role, each.stats.tier) for each in enemies] == [(role, tier) for tier in TIERS]


@pytest.mark.parametrize(("level", "half"), [(1, 1), (2, 1), (5, 3), (20, 10)])
def test_a_mook_has_a_d4_of_hitpoints_and_half_the_level_as_damage_and_mana(level, half):
    mook = built(role="mook", style="caster", level=level)
    assert str(mook.hit_dice) == "1d4"
    assert (str(mook.combatant.abilities[0].damage), mook.combatant.stats.mana) == (str(half), half)


@pytest.mark.parametrize(("style", "level"), list(product(STYLES, (1, 9, 19, 20))))
def test_skills_are_spread_as_each_role_has_them(style, level):
    mook, standard, lieutenant, boss = (
        skills(role=role, style=style, level=level) for role in ("mook", "standard", "lieutenant", "boss")
    )
    for names in (COMBAT, PHYSICAL, MENTAL):
        assert within(mook, 30, 40, names) >= 1
        assert within(standard, 40, 50, names) == 1
        assert within(lieutenant, 50, 60, names) == 1 and within(lieutenant, 30, 40, names) >= 1
    assert (within(mook, 30, 40), within(mook, 10, 10)) == (4, len(mook) - 4)
    assert (within(standard, 30, 30), within(standard, 10, 10)) == (3, len(standard) - 6)
    assert (within(lieutenant, 30, 40), within(lieutenant, 10, 10)) == (6, len(lieutenant) - 9)
    assert (within(boss, 60, 80, COMBAT), within(boss, 50, 70, PHYSICAL + MENTAL)) == (2, 5)
    assert within(boss, 50, 60, boss.keys() - {*COMBAT, *PHYSICAL, *MENTAL}) == 3


def test_skills_climb_through_their_range_with_the_level():
    assert [skills(level=level)["Melee"] for level in (1, 11, 20)] == [40, 45, 50]
    assert skills(tier="master") == skills(tier="master", level=14)


def test_only_lieutenants_and_bosses_have_flow_and_only_bosses_are_legendary():
    stats = [enemy(role=role).stats for role in ("mook", "standard", "lieutenant", "boss")]
    assert [each.flow for each in stats] == [False, False, True, True]
    assert [(each.legendary_actions, each.legendary_resistances) for each in stats] == [(0, 0)] * 3 + [(3, 3)]
    assert [(each.action_points, each.reaction_points) for each in stats] == [(5, 2)] * 3 + [(6, 3)]


def test_a_boss_gains_resistances_by_tier_and_points_when_alone():
    stats = [enemy(role="boss", tier=tier, solo=True).stats for tier in TIERS]
    assert [each.legendary_resistances for each in stats] == [3, 3, 4, 4, 5]
    assert [(each.action_points, each.reaction_points) for each in stats[::2]] == [(8, 4), (9, 4), (10, 4)]


def test_its_first_attack_is_that_of_its_style():
    assert [enemy(style=style).abilities[0].title for style in STYLES] == ["Melee", "Ranged", "Spell"]
    assert enemy(style="caster", tier="journeyman").stats.mana == 6 + 4


def test_what_is_typed_replaces_what_is_offered():
    mook = built(role="mook", name="Imp", max_hp=9, damage=parse_dice("4"), count=3)
    assert (mook.combatant.name, mook.combatant.hp, mook.copies, bool(mook.hit_dice)) == ("Imp", 9, 3, False)
    assert str(mook.combatant.abilities[0].weapon_die) == "4"


def test_the_tier_starts_as_that_of_most_of_the_party():
    party = [GAME.recruit("A", 1, stats=Stats(tier=tier)) for tier in ("apprentice", "expert", "expert")]
    assert [GAME.builders.enemy.start(each).tier for each in (party, [])] == ["expert", "apprentice"]


@pytest.mark.parametrize("role", ["mook", "standard", "lieutenant", "boss"])
def test_each_reads_back_from_its_text(role):
    for tier, style in product(TIERS, STYLES):
        made = enemy(role=role, tier=tier, style=style)
        assert read_combatants(GAME, write_combatant(GAME, made)) == [made]


@pytest.mark.parametrize(
    ("role", "face", "dice", "dealt"), [("mook", 10, "", 9), ("boss", 60, ", damage=30", 30 + 7)]
)
def test_in_play_a_legendary_enemy_deals_what_its_table_says(role, face, dice, dealt):
    made = write_combatant(GAME, enemy(role=role, tier="legendary", name="Foe"))
    table = Written("ettes", made, "Hero (party)\nHitpoints 99. Reaction points 0.")
    table.enter(f"foe uses strike on hero with attack={face}{dice}")
    assert table["Hero"].hp == 99 - dealt
