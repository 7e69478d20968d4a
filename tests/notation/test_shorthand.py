import re

import pytest

from tests.rules.helpers import left
from tests.table import Table
from tracker.errors import Refusal
from tracker.notation.abbreviations import Ambiguous
from tracker.resources import MANUAL
from tracker.rules.modifier import Modifier


@pytest.fixture
def table():
    table = Table("ettes")
    for name in ("Ogre", "Maren", "Tollo", "Bandit captain"):
        table.add(name, hp=30, max_hp=40, counters=[{"name": "Arrows"}])
    table.add("Goblin", count=12)
    table.start()
    return table


@pytest.mark.parametrize(
    ("line", "name", "hp"),
    [
        ("og -12", "Ogre", 18),
        ("OGRE − 12", "Ogre", 18),
        ("maren +2d4", "Maren", 35),
        ("mar + 2 d 4 + 1", "Maren", 36),
        ("gob1 -3", "Goblin 1", 17),
        ("goblin 12 -3", "Goblin 12", 17),
        ("captain -1", "Bandit captain", 29),
    ],
)
def test_damage_and_healing(table, line, name, hp):
    before = table.encounter.combatants
    table.type(line, amount=5)
    assert [(each.name, each.hp) for each in table.encounter.combatants if each not in before] == [(name, hp)]


def test_a_bare_number_is_a_value_and_r_is_rounds(table):
    table.type("gob2 prone 3r")
    table.type("gob3 regen 3")
    (prone,), (regeneration,) = table["Goblin 2"].effects, table["Goblin 3"].effects
    assert (prone.name, prone.value, prone.lasts, prone.rounds) == ("Prone", None, "rounds", 3)
    assert (regeneration.name, regeneration.value, regeneration.lasts) == ("Regeneration", 3, "removed")


def test_a_condition_of_the_gms_own_with_all_it_can_carry(table):
    table.type("og on fire watch 2 end tollo +2 dis vs-1 vsadv")
    (condition,) = table["Ogre"].effects
    assert (str(condition), condition.timer.ends, condition.timer.turn_of) == (
        "On fire watch 2",
        "end",
        table["Tollo"].id,
    )
    assert condition.modifiers == (
        Modifier(on="rolls", amount=2, edge="disadvantage"),
        Modifier(on="attacks_against", amount=-1, edge="advantage"),
    )


def test_persistent_damage_and_ending_it(table):
    table.type("tollo bleed 1d4")
    table.type("tollo rot 1d6")
    assert list(map(str, table["Tollo"].effects)) == ["bleed 1d4", "rot 1d6"]
    table.type("tollo -bleed pay")
    table.type("tollo -r")
    assert (table["Tollo"].effects, left(table, "Tollo", "action_points")) == ((), 3)


def test_a_star_means_everyone_of_the_name(table):
    table.type("gob* -5")
    assert sum(each.hp == 15 for each in table.encounter.combatants) == 12


@pytest.mark.parametrize("line", ["gob -3", "og s"])
def test_an_ambiguous_word_lists_the_candidates(table, line):
    with pytest.raises(Ambiguous, match=r"Goblin \d+, Goblin|Stunned, Slowed"):
        table.type(line)


@pytest.mark.parametrize(
    "line", ["og 12", "og -2d", "og -1d6x", "og -3 nonsense", "og bleed", "og prone 0r", "og prone 3x"]
)
def test_what_is_not_understood_is_refused_whole(table, line):
    with pytest.raises(Refusal):
        table.type(line)


def test_the_manuals_examples_about_combatants_all_do_something():
    lines = re.findall(
        r"^\| `((?:og|maren|tollo|gob)[^\s`]* [^`]+)`", (MANUAL / "keys.md").read_text("utf-8"), re.M
    )
    assert len(lines) > 10
    for line in lines:
        table = Table("qod" if "fire" in line else "ettes")
        for name in ("Ogre", "Maren", "Tollo", "Goblin 1", "Goblin 2"):
            table.add(name, conditions=[{"name": "Prone"}], attacks=[{"kind": "action", "name": "Sword"}])
        assert table.type(line), line
