"""The spells are our own. They are made of the stock phrases that any spell's rules use."""

import contextlib
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from tests.games.fifth.cast import fight
from tracker.errors import Refusal
from tracker.games.fifth.reading.formats import FORMATS
from tracker.rules.formats import BY_HAND
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Remind
from tracker.schema.plain import from_plain, to_plain

BLAST = (
    "Hot grit fills a 10-foot cube. Each creature there must make a dexterity saving throw. "
    "A creature takes 3d6 fire damage on a failed save, or half as much damage on a successful one."
)
DART = "A thorn flies. Make a ranged spell attack. On a hit, the target takes 2d8 piercing damage"
BALM = "A friend in the moss regains hit points equal to 2d4 + your spellcasting ability modifier."
ROOT = (
    "The target must succeed on a strength saving throw or be restrained by the roots for the duration. "
    "At the end of each of its turns, the target can make another strength saving throw. "
    "On a success, the spell ends."
)
HELD = {"concentration": True, "duration": "Up to 1 minute"}


def record(text, higher="", **fields):
    usual = {"name": "Hex", "level": 1, "school": {"name": "Evocation"}, "casting_time": "1 action"}
    usual |= {"range": "30 feet", "duration": "Instantaneous", "desc": [text], "higher_level": [higher]}
    return usual | fields


def read(data):
    return [item.read(lambda name: ()) for each in FORMATS for item in each.in_json(data)]


def spell(*words, **fields):
    (found,) = read([record(*words, **fields)])
    return found


def casting(*found):
    table = fight("Spell slots 2/2/2")

    def learn(draft):
        options = tuple(option for each in found for option in each.options)
        abilities = tuple(each.content for each in found)
        draft.put(replace(table["H"], abilities=abilities, options=options))

    table.do(learn)
    return table


def test_a_spell_has_its_level_time_range_and_tags():
    found = spell(BLAST, level=2.0, casting_time="1 bonus action", **HELD)
    hex_ = found.content
    assert (hex_.level, hex_.costs, hex_.sustained) == (2, (Cost("Bonus"),), True)
    assert (hex_.targets, hex_.reach) == ("area", "30 feet, 10-foot cube")
    assert (found.tags, found.unread) == (("level 2", "evocation"), ())
    assert hex_.description.startswith(BLAST)


@pytest.mark.parametrize(
    ("text", "assumed"), [(BLAST, "DC 13"), (f"{DART}.", "+5 to hit"), (BALM, "a modifier of +3")]
)
def test_it_says_what_it_assumed_of_the_caster(text, assumed):
    assert spell(text).notices == (f"It has no caster, so it is given {assumed}.",)


@pytest.mark.parametrize(("save", "lost"), [(11, 11), (12, 5)])
def test_a_save_halves_the_damage(save, lost):
    assert casting(spell(BLAST)).lost(f"h uses hex on t with save={save}, damage=11") == {"T": lost}


def test_an_attack_brings_its_rider():
    table = casting(spell(f"{DART}, and it can't take reactions until the start of its next turn."))
    assert table.lost("h uses hex on t with attack=10, damage=9") == {"T": 9}
    assert table.left("T", "Reaction") == 0


def test_healing_adds_the_modifier():
    table = casting(spell(BALM))
    table.enter("h -20", "h uses hex on h with healing=5")
    assert table["H"].hp == 18


def test_a_condition_lasts_as_long_as_the_spell_or_until_a_save():
    found = spell(ROOT, **HELD)
    table = casting(found)
    table.enter("h uses hex on t with save=2")
    (held,) = table["T"].effects
    assert (held.name, held.rounds, held.save, held.save_target) == ("Restrained", 10, "STR", 13)
    assert held.sustained and not found.unread


@pytest.mark.parametrize(
    ("text", "line", "lost"),
    [
        ("Bark gives it a +2 bonus to AC.", "attack=13, damage=6", {}),
        ("Bark gives it a +2 bonus to AC.", "attack=14, damage=6", {"H": 8}),
        ("Moss gives it resistance to bludgeoning damage.", "attack=14, damage=6", {"H": 4}),
        (
            "It has resistance to nonmagical bludgeoning, piercing, and slashing damage.",
            "attack=14, damage=6",
            {"H": 4},
        ),
    ],
)
def test_a_ward_is_borne_by_an_ally(text, line, lost):
    table = casting(spell(text, duration="1 minute"))
    table.enter("h uses hex on h")
    assert table.lost(f"t uses club on h with {line}") == lost


@pytest.mark.parametrize(
    ("gain", "most"),
    [
        ("Its damage increases by 1d6 for each slot level above 1st.", 30),
        ("Its damage increases by 2d6 for each slot level above 1st.", 42),
        ("", 18),
    ],
)
def test_a_higher_slot_gains_what_the_text_says(gain, most):
    table = casting(spell(BLAST, gain), spell(BLAST, name="Grit"))
    line = "h uses hex on t with higher slot x2, save=2, damage={}"
    with pytest.raises(Refusal):
        table.enter(line.format(most + 1))
    assert table.lost(line.format(most)) == {"T": most}


@pytest.mark.parametrize(
    ("text", "higher", "left"),
    [
        (f"{BLAST} Oozes take no damage.", "", "Oozes take no damage."),
        (BLAST, "Its damage doubles.", "With a higher slot: Its damage doubles."),
        (BLAST.replace("there", "that enters"), "", "Each creature that enters…"),
    ],
)
def test_what_does_not_run_is_marked(text, higher, left):
    found = spell(text, higher)
    assert found.unread == (left,)
    assert found.content.description.endswith(BY_HAND + left)


@pytest.mark.parametrize(
    "text",
    [
        f"Pick from the following. {BLAST}",
        "If it sneezes, it must succeed on a wisdom saving throw or take 2d6 psychic damage.",
        f"{DART}.".replace("2d8", "999d8"),
    ],
)
def test_what_hangs_on_a_choice_or_cannot_be_rolled_is_not_guessed(text):
    found = spell(text)
    assert [type(step) for step in found.content.steps] == [Remind]
    assert "damage" in found.unread[0]


def test_an_export_gives_its_spells_before_its_creatures():
    higher = "\n\nAt Higher Levels: Its damage increases by 2d6 for each slot level above 3rd."
    grit = {
        "Name": "Grit",
        "Level": 3,
        "CastingTime": "1 reaction, on a sneeze",
        "Description": BLAST + higher,
    }
    grit |= {"Duration": "Concentration, up to 1 minute"}
    eel = {"Name": "Eel", "HP": {"Value": 2}, "AC": {"Value": 12}}
    first, second = read(
        {"ImprovedInitiative.Creatures.a": eel, "ImprovedInitiative.Spells.b": json.dumps(grit)}
    )
    assert (first.content.level, first.content.costs, first.content.sustained) == (
        3,
        (Cost("Reaction"),),
        True,
    )
    assert (first.options[0].modifiers[0].amount, first.options[0].most, second.content.name) == (2, 6, "Eel")
    assert read([grit]) == [first]


def test_a_level_that_is_none_is_refused():
    with pytest.raises(Refusal, match="from 0 to 9"):
        spell(BLAST, level=12)


ANYTHING = st.recursive(
    st.none() | st.integers() | st.text(max_size=6),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
    max_leaves=3,
)


@settings(max_examples=150)
@given(st.sampled_from([BLAST, DART, BALM, ROOT]), st.data())
def test_a_mutated_spell_is_read_or_refused(text, data):
    at, cut = data.draw(st.integers(0, len(text))), data.draw(st.integers(0, 20))
    text = text[:at] + data.draw(st.text("09d+. ,(\n", max_size=4)) + text[at + cut :]
    fields = data.draw(st.dictionaries(st.sampled_from(list(record(""))), ANYTHING, max_size=2))
    parts = ()
    with contextlib.suppress(Refusal):
        found = spell(text, **fields)
        parts = found.content, *found.options
    for each in parts:
        assert from_plain(to_plain(each), type(each)) == each
