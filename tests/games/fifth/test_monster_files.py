"""An invented creature in two other tools' formats."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.games.fifth.reading.monster_files import DatabaseMonsters, ImprovedInitiative
from tracker.games.fifth.stats import Stats
from tracker.rules.reading import checked

SPIT = "Each creature in a line must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) acid damage."
DATABASE = {
    **{
        "name": "Silt newt",
        "size": "Small",
        "type": "beast",
        "alignment": "unaligned",
        "challenge_rating": 0.25,
    },
    **{"armor_class": [{"type": "natural", "value": 13}], "hit_points": 11, "hit_points_roll": "2d6+4"},
    **{"speed": {"walk": "20 ft.", "swim": "30 ft."}, "strength": 8, "dexterity": 14, "constitution": 14},
    "proficiencies": [
        {"value": 4, "proficiency": {"name": "Saving Throw: CON"}},
        {"value": 6, "proficiency": {"name": "Skill: Stealth"}},
    ],
    **{"damage_immunities": ["acid"], "condition_immunities": [{"index": "prone", "name": "Prone"}]},
    "actions": [{"name": "Spit", "desc": SPIT, "usage": {"type": "recharge on roll", "min_value": 6}}],
}
IMPROVED = {
    **{"Name": "Silt newt", "Type": "Small beast, unaligned", "Challenge": "1/4", "InitiativeModifier": 0},
    **{"AC": {"Value": 13, "Notes": ""}, "HP": {"Value": 11, "Notes": "(2d6+4)"}},
    **{"Speed": ["20 ft.", "swim 30 ft."], "Abilities": {"Str": 8, "Dex": 14, "Con": 14}},
    **{"Saves": [{"Name": "Con", "Modifier": 4}], "Skills": [{"Name": "Stealth", "Modifier": 6}]},
    **{"DamageImmunities": ["acid"], "ConditionImmunities": ["prone"]},
    "Actions": [{"Name": "Spit (Recharge 6)", "Content": SPIT, "Usage": ""}],
}
STATS = Stats(
    **{"armor_class": 13, "challenge": "1/4", "size": "small", "creature_type": "beast"},
    **{"speed": "20 ft, swim 30 ft", "strength": 8, "dexterity": 14, "constitution": 14},
    **{"saves": {"CON": 4}, "skills": {"Stealth": 6}, "immune": ("acid", "Prone")},
)
FORMATS = (DatabaseMonsters(), ImprovedInitiative())


def read(data):
    return [item.read(lambda _: ()) for each in FORMATS for item in each.in_json(data)]


@pytest.mark.parametrize(
    "data",
    [
        [DATABASE],
        DATABASE,
        [IMPROVED],
        {"Creatures.a1": IMPROVED, "ImprovedInitiative.User.Settings": "{}"},
        {"ImprovedInitiative.Creatures": '["a1"]', "ImprovedInitiative.Creatures.a1": json.dumps(IMPROVED)},
    ],
)
def test_the_same_creature_comes_of_each(data):
    (found,) = read(data)
    newt, (spit,) = found.content, found.content.abilities
    assert (newt.name, newt.hp, str(found.hit_dice), newt.stats) == ("Silt newt", 11, "2d6+4", STATS)
    assert (spit.name, spit.recharge, spit.steps[0].target, found.unread) == ("Spit", 6, 12, ())
    assert SPIT in found.source


def test_a_players_character_joins_the_party_with_its_initiative():
    block = IMPROVED | {"Player": "player", "InitiativeModifier": 5}
    (found,) = read({"PersistentCharacters.p": {"Name": "Odile", "StatBlock": block, "Notes": "Owes 5 gp"}})
    odile = found.content
    assert (odile.name, odile.side, odile.stats.initiative_bonus) == ("Odile", "party", 7)
    assert "Owes 5 gp" in odile.notes


@pytest.mark.parametrize(
    "data", [[], {}, 3, [{"name": "Fog", "level": 1}], {"format": "combat-tracker-library"}]
)
def test_other_json_is_not_claimed(data):
    assert read(data) == []


ODD = st.sampled_from(
    [None, True, -3, 10**30, 1.5, "", "x" * 300, "²", [], [None], [[1]], {}, {"name": {}}, [{"value": []}]]
)


@settings(max_examples=300)
@given(st.sampled_from([DATABASE, IMPROVED]), st.data())
def test_a_mutated_one_gives_a_creature_or_our_own_error(whole, data):
    part = monster = json.loads(json.dumps(whole))
    while True:
        key = data.draw(st.sampled_from(list(part) if isinstance(part, dict) else range(len(part))))
        if not (isinstance(part[key], dict | list) and data.draw(st.booleans())):
            break
        part = part[key]
    part[key] = data.draw(ODD)
    with suppress(Refusal):
        (found,) = read([monster])
        assert checked(GAMES["5e"], found.content).name
