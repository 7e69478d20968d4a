import pytest

from tests.games.fifth.cast import HIT, fight
from tests.table import Table
from tests.written import Written
from tracker.analysis.forecast import forecast
from tracker.errors import Refusal
from tracker.model import figures, lifecycle, prices, reminders, roster
from tracker.notation import sentences
from tracker.notation.stat_text import read_combatants
from tracker.notation.stat_text.writer import write_combatant

LEGEND = "Legendary actions 3\nLegendary Swat: uses Club\nLegendary Gust: 2 LA; area; DEX DC 30 or Prone"
CASTER = "Spell slots 2/1/1\nSpell Blast: Level 1; 3d6 fire\nSpell attack Ray: 1d10 fire, +5 to hit"
OTHER = "A (party)\nHitpoints 20"


def test_initiative_adds_dex_and_ties_go_to_the_higher_dex():
    table = Table("5e")
    for name, stats in (("A", {"dexterity": 14}), ("B", {"dexterity": 15}), ("C", {"initiative_bonus": 7})):
        table.add(name, stats=stats)
    table.start(initiative=[10, 10, 6])
    assert [(name, table[name].initiative) for name in table.names] == [("C", 13), ("B", 12), ("A", 12)]


def test_a_lair_comes_at_20_and_loses_ties():
    table = Table("5e")
    table.do(roster.add, read_combatants(table.game, "Lair\nEvent: What happens Tremors"))
    table.add("A", initiative=20, stats={"dexterity": 1})
    table.add("B", initiative=19)
    table.start()
    assert (table.names, table["Lair"].initiative) == (["A", "Lair", "B"], 20)


def test_one_action_bonus_action_and_reaction_come_back_as_its_turn_starts():
    table = fight("Action Breather: 1 bonus action; self; heals 1")
    table.enter(f"h uses sword on t with {HIT}")
    assert table.left("H", "action", "bonus", "reaction") == [0, 1, 1]
    assert table.warnings("h uses sword on t") == ["H does not have enough action."]
    assert table.warnings("h uses breather") == []
    table.enter("h uses breather")
    table.next()
    assert "Opportunity attack" in table.enter("h uses sword on t")
    assert table.left("H", "action", "bonus", "reaction") == [0, 0, 0]
    table.next()
    assert table.left("H", "action", "bonus", "reaction") == [1, 1, 1]


def test_multiattack_is_one_action_with_dice_for_each_attack():
    table = fight("Action Multiattack: uses Sword twice, uses Bow")
    assert table.warnings("h uses multiattack on t") == []
    table.attack("H", "T", using="Multiattack", attack=[10, 2, 10], damage=[1, 8])
    assert (table["T"].hp, table.left("H", "action")) == (100 - 4 - 11, 0)


@pytest.mark.parametrize(("face", "left"), [(4, 0), (5, 1)])
def test_recharge(face, left):
    table = fight("Action Breath: recharge 5-6; 5 fire")
    table.enter("h uses breath on t")
    table.next(2, recharge=face)
    assert table.left("H", "Breath") == left


def test_legendary_actions_are_one_a_turn_and_return_as_its_own_starts():
    table = Written(
        "5e", "H (party)\nHitpoints 50", OTHER, f"T (foes)\nHitpoints 50\nMelee Club: 1d6\n{LEGEND}"
    )
    assert table.warnings("t uses swat on h") == []
    table.enter("t uses swat on h")
    assert table.left("T", "LA", "action", "reaction") == [2, 1, 1]
    assert table.warnings("t uses swat on h") == ["T does not have enough uses of Legendary action."]
    table.next()
    assert table.warnings("t uses gust on h") == []
    table.enter("t uses gust on h")
    assert table.left("T", "LA") == 0
    table.next()
    assert table.left("T", "LA") == 3
    assert table.warnings("t uses swat on h") == ["Swat is for the end of another's turn."]


def test_the_incapacitated_have_no_legendary_actions():
    table = fight(t=LEGEND)
    table.enter("t stunned")
    assert table.warnings("t uses swat on h") == ["T does not have enough legendary actions."]


def test_slots_are_counted_by_level_and_a_cantrip_takes_none():
    table = fight(CASTER)
    table.enter("h uses ray on t", "h uses blast on t")
    assert table.left("H", "L1", "L2", "L3") == [1, 1, 1]


def test_a_higher_slot_is_spent_in_its_place_and_adds_a_die_a_level():
    table = fight(CASTER)
    assert table.lost("h uses blast on t with higher slot x2, damage=30") == {"T": 30}
    assert table.left("H", "L1", "L2", "L3") == [2, 1, 0]
    assert "H does not have enough level 4 slots." in table.warnings("h uses blast on t with higher slot x3")


def test_a_spell_may_have_its_own_gain_from_a_higher_slot():
    table = fight(f"{CASTER}\nOption Higher slot: only with Blast, up to 8 times; +10 damage")
    assert table.lost("h uses blast on t with higher slot, damage=18") == {"T": 28}
    assert table.left("H", "L1", "L2") == [2, 0]


def test_pact_slots_serve_lower_spells_and_return_at_a_short_rest():
    table = fight("Spell slots 0/0/2. Slots return at any rest\nSpell Blast: Level 1; 3d6 fire")
    table.enter("h uses blast on t")
    assert table.left("H", "L3") == 1
    table.do(lifecycle.rest, long=False)
    assert table.left("H", "L3") == 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Spell slots four", "nine numbers"),
        ("Challenge 31", "a challenge is"),
        ("Hit Dice for rests 2d8+2", "dice alone"),
    ],
)
def test_bad_stats_are_refused_with_their_cause(line, cause):
    with pytest.raises(Refusal, match=cause):
        fight(line)


def test_a_forecast_takes_legendary_actions_only_between_turns():
    """Three sure blows a round, of 1 each, fell the last of four in the third round."""
    party = [f"P{place} (party)\nHitpoints 2\nMelee Fist" for place in range(4)]
    table = Written(
        "5e", *party, "T (foes)\nHitpoints 9. Legendary actions 3\nLegendary Jab: 1 damage", start=False
    )
    *_, tally = forecast(table.encounter, 5, 1, "focus", 1)
    assert (tally.wins["foes"], dict(tally.rounds)) == (5, {3: 5})


LAIR = "Lair\nEvent: What happens Tremors\nAction Vent: waits 2 rounds; 3 fire"


def test_no_legendary_action_follows_the_lair():
    table = fight("", LEGEND, LAIR)
    table.to_turn_of("Lair")
    assert list(reminders.open_between_turns(table.encounter)) == []
    assert table.warnings("t uses swat on h") == [
        "Swat is for the end of a creature's turn, and Lair is an event."
    ]


def test_a_lair_action_takes_no_action_and_its_wait_has_no_line():
    table = fight("", "", LAIR)
    table.to_turn_of("Lair")
    assert prices.of_ability(table.encounter, table["Lair"], table["Lair"].abilities[0]) == ()
    assert table.enter("lair uses vent on h").startswith("Lair uses Vent on H")
    for warnings in (["Lair must still wait for Vent."], []):
        table.to_turn_of("Lair")
        assert table.warnings("lair uses vent on h") == warnings


def test_a_legendary_action_falls_on_the_enemy_whose_turn_is_ending():
    table = fight("", f"{LEGEND}\nLegendary Jab: 3 damage", "P (party)\nHitpoints 9")
    table.enter("t uses jab")
    table.to_turn_of("P")
    table.enter("t uses jab")
    assert (table["H"].hp, table["P"].hp) == (27, 6)


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("recharge 5", "recharge 5–6"),
        ("recharges on 4-6", "recharge 4–6"),
        ("recharge 6", "recharge 6"),
        ("2 uses with recharge 5", "2 uses with recharge 5–6"),
    ],
)
def test_a_recharge_is_written_as_its_range(typed, written):
    table = fight(f"Action Breath: {typed}; 5 fire")
    hero = table["H"]
    said = sentences.ability_in_words(table.game, hero, hero.abilities[-1], table.encounter.options)
    assert said == f"{written}; 5 fire damage"
    assert read_combatants(table.game, write_combatant(table.game, hero))[0].abilities == hero.abilities


def test_the_card_says_that_no_action_is_left():
    table = fight()
    table.enter("h uses dodge")
    assert figures.hindrance(table.encounter, table["H"], table["H"].abilities[0]) == "No action left"


def test_a_legendary_ability_with_no_legendary_actions_draws_a_warning():
    assert fight("", "Legendary Jab: 3 damage").warnings("t uses jab on h") == [
        "It is not T's turn.",
        "T's stats give it no Legendary actions, so none are counted.",
    ]
