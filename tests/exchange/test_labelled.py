from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.errors import Refusal
from tracker.exchange.labelled import Labelled
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import write_combatant
from tracker.rules.formats import BY_HAND


def read_all(game, text):
    return [item.read(lambda name: ()) for item in Labelled(GAMES[game]).in_text(text)]


def read(game, text):
    (found,) = read_all(game, text)
    return found


BLOCKS = {
    "qod": (
        "AC: 12/15\nReflex: 13\nAttack: Spear +4, 1d8+2",
        {"glance_ac": 12, "hit_ac": 15, "defenses": {"Reflex": 13}},
        {"bonus": "4", "weapon_die": "1d8", "damage_bonus": "2"},
    ),
    "ettes": (
        "Melee: 55\nAgi: 40\nArmor: 2\nWeapon: Spear\nDamage: d8+2",
        {"melee": 55, "agility": 40, "armor": 2},
        {"weapon_die": "1d8", "damage_bonus": "2"},
    ),
    "mrq": (
        "DEX: 13, Dodge: 35%\nDM: +1d2\nSpear: 55%, 1d8+2",
        {"dex": 13, "dodge": 35},
        {"skill": "55", "damage": "1d8+2"},
    ),
    "5e": (
        "- **AC:** 14\n- **Dexterity**: 15\nRanged: Spear (+4 to hit, 1d8 + 2 piercing damage)",
        {"armor_class": 14, "dexterity": 15},
        {"title": "Ranged", "bonus": "4", "damage": "1d8+2", "damage_type": "piercing"},
    ),
    "any": (
        "Guard: 12\nNerve: -1\nPower: 3\nAttack: Spear 1d8+2",
        {"scores": {"Guard": 12, "Nerve": -1, "Power": 3}},
        {"damage": "1d8+2"},
    ),
}


@pytest.mark.parametrize("game", BLOCKS)
@pytest.mark.parametrize("head", ["Name: Toll keeper", "Toll keeper", "## Toll keeper\n"])
def test_labels_give_stats_and_an_attack_and_the_rest_is_kept(game, head):
    lines, stats, attack = BLOCKS[game]
    found = read(game, f"{head}\nHP: 9/11\n{lines}\nWants: a bribe\nNotes: Lame, so: slow.")
    keeper, (spear,) = found.content, found.content.abilities
    assert (keeper.name, keeper.hp, keeper.max_hp, spear.name) == ("Toll keeper", 9, 11, "Spear")
    assert {name: getattr(keeper.stats, name) for name in stats} == stats
    assert {name: str(getattr(spear, name)) for name in attack} == attack
    assert found.unread == ("Wants: a bribe",)
    assert keeper.notes == f"{BY_HAND}Wants: a bribe\nLame, so: slow."


@pytest.mark.parametrize("head", ["Name: {}", "{}", "\n{}", "# {}", "Monster: {}", "{}:"])
def test_several_blocks(head):
    text = "".join(f"{head.format(name)}\nHP: {hp}\nMood: sour\n" for name, hp in [("Ash", 4), ("Elm 2", 7)])
    assert [(each.content.name, each.content.hp, each.unread) for each in read_all("5e", text)] == [
        ("Ash", 4, ("Mood: sour",)),
        ("Elm 2", 7, ("Mood: sour",)),
    ]


@pytest.mark.parametrize(
    "line",
    ["AC: tough", "HP: 8", "Treasure: 2d6 gold", "Init: +x", "Count: 3", "Nickname: Bo", "Attack: a glare"],
)
def test_a_line_that_does_not_fit_costs_nothing_else(line):
    found = read("5e", f"Name: Imp\nHP: 5\n{line}")
    assert (found.content.hp, found.content.abilities, found.unread) == (5, (), (line,))


def test_a_signed_initiative_is_a_bonus_where_the_game_has_one():
    imp = read("5e", "Name: Imp\nHP: 5\nInit: +2").content
    assert (imp.initiative, imp.stats.initiative_bonus) == (None, 2)
    assert read("mrq", "Name: Imp\nHP: 5\nInit: +2").unread == ("Init: +2",)


def test_two_attacks_on_a_line_and_what_else_they_do():
    found = read("5e", "Name: Imp\nHP: 5\nAttacks: Bite +3, 1d4 and it itches; Claw -1, 1d6+1")
    assert [(each.name, each.bonus, str(each.damage)) for each in found.content.abilities] == [
        ("Bite", 3, "1d4"),
        ("Claw", -1, "1d6+1"),
    ]
    assert found.unread == ("Bite: and it itches",)


def test_a_percentage_is_not_taken_for_a_bonus():
    found = read("5e", "Name: Imp\nHP: 5\nAttack: Bite 55% 1d4")
    assert (found.content.abilities[0].bonus, found.unread) == (0, ("Bite: 55%",))


def test_missing_hitpoints_are_said():
    assert read("5e", "Name: Imp\nAC: 12").notices == ("Its hitpoints are still to be filled in.",)
    assert [each.max_hp for each in read("mrq", "Name: Imp\nCON: 10\nSIZ: 10").content.locations][-1] == 4


@pytest.mark.parametrize("game", BLOCKS)
def test_other_layouts_are_not_claimed(game):
    own = write_combatant(GAMES[game], read(game, f"Name: Imp\nHP: 9\n{BLOCKS[game][0]}\nMood: sour").content)
    for text in (
        own,
        own + "\nHP: 5\nMood: sour\nFears: cats",
        "Imp\nHitpoints: 9",
        "Name,HP,Notes\nImp,9,AC: 12\nElf,4,HP: low",
        "Name\tNotes\nImp\tHP: 9\nElf\tHP: 3",
        "Imp\nArmor Class: 13\nHit Points: 9\nBite. Melee Weapon Attack: +4 to hit, reach 5 ft. Hit: 3 (1d6)",
        "Dear all: we meet at nine.",
        "",
    ):
        assert not Labelled(GAMES[game]).in_text(text), text


PIECES = st.sampled_from(
    [*"\n\t:,%/(-0²", "1d0", "9" * 5000, "a " * 3000, "\nAttack: ", "\nName: ", " " * 9000]
)


@settings(max_examples=200)
@given(
    st.sampled_from(list(BLOCKS)),
    st.lists(st.tuples(st.integers(0, 90), st.integers(0, 6), PIECES | st.text(max_size=4)), max_size=4),
)
def test_mutated_lines_are_read_or_refused(game, edits):
    text = f"Name: Imp\nHP: 9\n{BLOCKS[game][0]}"
    for at, cut, piece in edits:
        text = text[:at] + piece + text[at + cut :]
    with suppress(Refusal):
        for found in read_all(game, text):
            assert all(BY_HAND + each in found.content.notes for each in found.unread)


def test_a_remark_in_brackets_goes_to_the_notes():
    imp = read("5e", "Name: Imp\nHP: 7 (2d6)\nAC: 15 (leather)\nSTR: 8 (-1)").content
    assert (imp.stats.armor_class, imp.stats.strength, imp.notes) == (15, 8, "AC: 15 (leather)\nSTR: 8 (-1)")


def test_a_listed_skill_that_has_its_own_field_goes_there():
    stats = read("mrq", "Name: Imp\nHP: 7\nSkills: Stealth 40%, Dodge 20%").content.stats
    assert (stats.dodge, stats.skills) == (20, {"Stealth": 40})


def test_an_endless_block_is_refused():
    with pytest.raises(Refusal, match="more than 300 lines"):
        read("5e", "Name: Imp\nHP: 7\n" + "Attack: Bite 1d6\n" * 300)
