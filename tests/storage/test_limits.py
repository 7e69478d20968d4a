"""Steps within steps, and sheer size, on each way into the stores."""

import json
import re
from contextlib import closing

import pytest

from tests.table import abc
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.rules.ability import Action, Option
from tracker.rules.vocabulary import MAX_NESTING, Effect, Remind, Save, Trigger
from tracker.storage import encounter_file, library_entry
from tracker.storage.library import Library
from tracker.storage.library_entry import entry_for

TOO_DEEP = "steps within steps more than 6 deep|nested too deeply"
ABILITY = {"kind": "action", "name": "Deep", "steps": "STEPS"}
OPTION = {"name": "Deep", "steps": "STEPS"}
EFFECT = {"name": "Deep", "triggers": [{"steps": "STEPS"}]}
IN_A_COMBATANT = {
    "ability": {"attacks": [ABILITY]},
    "critical": {"attacks": [{"kind": "melee", "on_critical": "STEPS"}]},
    "option": {"options": [OPTION]},
    "trait": {"traits": [EFFECT]},
    "effect": {"conditions": [EFFECT]},
}
RAT = {"name": "Rat", "hp": 3, "max_hp": 3, "stats": {}, "state": {}}
ENTRIES = {
    "ability": {"kind": "attack", "attack": ABILITY},
    "option": {"kind": "option", "option": OPTION},
    "effect": {"kind": "effect", "effect": EFFECT},
    "stray": {"kind": "creature", "combatant": RAT, "effect": EFFECT},
    **{
        f"creature's {place}": {"kind": "creature", "combatant": RAT | fields}
        for place, fields in IN_A_COMBATANT.items()
    },
}
WAITING = {"id": 1, "why": "trigger", "who": 1, "ability": {"kind": "action"}}
IN_AN_ENCOUNTER = {
    "waiting ability": {"waiting": [WAITING | {"ability": ABILITY}]},
    "waiting effect": {"waiting": [WAITING | {"effect": EFFECT}]},
    **{
        f"{roster}: {place}": {roster: [RAT | {"id": 1} | fields]}
        for place, fields in IN_A_COMBATANT.items()
        for roster in ("combatants", "opening")
    },
}


def with_steps(document, depth):
    """As text, since the deepest could not be built. Saves and given effects take turns."""
    wrappers = [
        ('[{"kind": "save", "on_failure": ', "}]"),
        ('[{"kind": "give", "effect": {"triggers": [{"steps": ', "}]}}]"),
    ]
    levels = [wrappers[level % 2] for level in range(depth - 1)]
    steps = "".join(
        [*(each[0] for each in levels), '[{"kind": "remind"}]', *(each[1] for each in levels[::-1])]
    )
    return json.dumps(document).replace('"STEPS"', steps).encode()


def read_library(tmp_path, entry, depth, version=2):
    document = {"format": library_entry.FORMAT, "version": version, "entries": [{"system": "ettes"} | entry]}
    (tmp_path / "deep.json").write_bytes(with_steps(document, depth))
    return library_entry.read_file(tmp_path / "deep.json", GAMES)


def read_encounter(fields, depth, version=2):
    document = json.loads(encounter_file.encode(abc("ettes", start=False).encounter))
    return encounter_file.decode(with_steps(document | fields | {"version": version}, depth))


@pytest.mark.parametrize("place", ENTRIES)
def test_a_library_file_may_nest_as_far_as_the_limit(place, tmp_path):
    assert len(read_library(tmp_path, ENTRIES[place], MAX_NESTING).entries) == 1
    with pytest.raises(Refusal, match=r"entry 1: “(Deep|Attack)” has steps within steps more than 6 deep"):
        read_library(tmp_path, ENTRIES[place], MAX_NESTING + 1)


@pytest.mark.parametrize("place", IN_AN_ENCOUNTER)
def test_an_encounter_file_may_nest_as_far_as_the_limit(place):
    assert b'"remind"' in encounter_file.encode(read_encounter(IN_AN_ENCOUNTER[place], MAX_NESTING))
    with pytest.raises(Refusal, match="has steps within steps more than 6 deep"):
        read_encounter(IN_AN_ENCOUNTER[place], MAX_NESTING + 1)


@pytest.mark.parametrize("version", [1, 2])
def test_no_depth_gets_past_as_an_error_of_another_kind(version, tmp_path):
    """Reading, upgrading and writing each run out of stack at a depth of their own."""
    for depth in (*range(7, 600), 3000, 100_000):
        with pytest.raises(Refusal) as in_library:
            read_library(tmp_path, ENTRIES["ability"], depth, version)
        with pytest.raises(Refusal) as in_encounter:
            read_encounter(IN_AN_ENCOUNTER["combatants: ability"], depth, version)
        assert all(re.search(TOO_DEEP, str(each.value)) for each in (in_library, in_encounter))


def test_an_entry_of_an_unknown_game_has_a_limit_too(tmp_path):
    alien = ENTRIES["ability"] | {"system": "starfarer"}
    assert len(read_library(tmp_path, alien, 20).of_unknown_games) == 1
    with pytest.raises(Refusal, match="entry 1: it is nested too deeply"):
        read_library(tmp_path, alien, 40)


def test_an_ability_may_have_a_thousand_steps(tmp_path):
    def wide(count):
        return ABILITY | {"steps": [{"kind": "save", "on_failure": [{"kind": "remind"}] * (count - 1)}]}

    assert len(read_library(tmp_path, {"kind": "attack", "attack": wide(1000)}, 1).entries) == 1
    with pytest.raises(Refusal, match="“Deep” has more than 1,000 steps"):
        read_library(tmp_path, {"kind": "attack", "attack": wide(1001)}, 1)
    with pytest.raises(Refusal, match="“Rat”: “Deep” has more than 1,000 steps"):
        read_encounter({"combatants": [RAT | {"id": 1, "attacks": [wide(1001)]}]}, 1)


def test_what_nests_too_far_is_not_stored(tmp_path):
    steps = (Remind(),)
    for _ in range(MAX_NESTING):
        steps = (Save(on_success=steps),)
    with closing(Library(tmp_path / "library.sqlite")) as library:
        before = library.entries()
        for feature in (Action(steps=steps), Option(steps=steps), Effect(triggers=(Trigger(steps=steps),))):
            with pytest.raises(Refusal, match=TOO_DEEP):
                library.add([entry_for(GAMES["qod"], each) for each in (Option(name="Fine"), feature)])
        assert library.entries() == before


def test_a_library_file_with_too_many_entries_is_refused_before_any_is_read(tmp_path):
    document = {"format": library_entry.FORMAT, "version": 2, "entries": [0] * 100_001}
    (tmp_path / "many.json").write_text(json.dumps(document))
    with pytest.raises(Refusal, match=r"many\.json: it has more than 100,000 entries"):
        library_entry.read_file(tmp_path / "many.json", GAMES)


def test_a_huge_library_file_is_refused(tmp_path):
    with (tmp_path / "huge.json").open("wb") as file:
        file.truncate(100_000_001)
    with pytest.raises(Refusal, match="larger than 100 MB"):
        library_entry.read_file(tmp_path / "huge.json", GAMES)
