"""A combatant of a running fight, edited as text."""

import pytest
from msgspec.structs import replace

from tests.abilities.scene import action, borne, fight, gives, stat, trigger
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import editing, read_combatants, write_combatant
from tracker.notation.stat_text.completion import completions
from tracker.notation.stat_text.terms import Terms
from tracker.rules.resource import Resource

HEX = action("Hex", gives("Hexed", stat("Armour", -1), lasts="rounds", rounds=2), sustained=True)


def edit(table, name, old="", new=""):
    text = write_combatant(table.game, table[name])
    assert old in text
    (edited,) = read_combatants(table.game, text.replace(old, new) if old else f"{text}\n{new}")
    return table.do(editing.edit, table[name].id, edited)


@pytest.fixture
def table():
    table = fight(HEX, t={"traits": [trigger("Alert", "round_starts", once_a_round=True)]})
    table.attack("H", "T", using="Hex")
    table.next(2)
    return table


def test_an_unchanged_text_changes_nothing(table):
    before = table.encounter.combatants
    assert edit(table, "H") + edit(table, "T") == []
    assert table.encounter.combatants == before


def test_what_belongs_to_the_fight_is_kept(table):
    before = table["T"]
    assert before.effects[0].source and before.effects[0].timer and before.spent
    edit(table, "T", "-1 Armour", "-3 Armour")
    edit(table, "T", new="Left: AP 1")
    hexed = replace(before.effects[0], modifiers=(replace(before.effects[0].modifiers[0], amount=-3),))
    assert table["T"] == replace(before, effects=(hexed,), spent=before.spent | {"action_points": 4})
    table.next(2)
    assert borne(table, "T") == []


def test_a_changed_duration_starts_again(table):
    edit(table, "T", "for 2 rounds", "for 3 rounds")
    table.next(4)
    assert borne(table, "T") == ["Hexed"]
    table.next(2)
    assert borne(table, "T") == []


def test_taking_out_a_sustained_effect_frees_its_caster(table):
    edit(table, "T", "Effect Hexed: -1 Armour; for 2 rounds", "")
    assert borne(table, "T") + borne(table, "H") == []


@pytest.mark.parametrize(
    ("old", "new", "hitpoints"),
    [
        ("Hitpoints 100", "Hitpoints 100/120", (100, 120)),
        ("Hitpoints 100", "Effect Drained: -10 maximum hitpoints\nHitpoints 25/40", (25, 30)),
        ("", "Trait Tough: +10 maximum hitpoints", (110, 110)),
        ("Hitpoints 100", "Trait Tough: +10 maximum hitpoints\nHitpoints 90/100", (90, 110)),
        ("Hitpoints 100", "Trait Tough: +10 maximum hitpoints\nHitpoints 100/100", (100, 110)),
    ],
)
def test_hitpoints_are_as_written(table, old, new, hitpoints):
    edit(table, "T", old, new)
    assert (table["T"].hp, table["T"].max_hp) == hitpoints


@pytest.mark.parametrize(
    ("typed", "begun", "word"),
    [
        ("Tra", 3, "Trait"),
        ("Melee 5, critical r", 10, "Critical range"),
        ("Melee Axe: d8 ble", 3, "bleed"),
        ("Action Hex: 1 fer", 3, "Fervour"),
        ("Action Flurry: uses gre", 3, "Greataxe"),
        ("Action Hex: Athletics or pr", 2, "Prone"),
        ("Trait Ward: +2 arm", 3, "Armour"),
        ("Effect Ward: +2 Armour until the f", 11, "until the fight ends"),
    ],
)
def test_completion(typed, begun, word):
    game = GAMES["ettes"]
    terms = Terms(game, game.stats_type(), [Resource(name="Fervour")], ["Greataxe"])
    found = completions(terms, typed)
    assert (found[0], found[1][0]) == (begun, word)
    assert completions(terms, f'Action A: "{typed}') == (0, [])
