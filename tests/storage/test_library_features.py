"""Abilities, effects and options in the library."""

import json
import sqlite3
from contextlib import closing

import pytest
from msgspec.structs import replace

from tracker.dice.notation import parse_dice
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Effect, Give, Timer
from tracker.storage import library_entry
from tracker.storage.library import Library, search
from tracker.storage.library_entry import LibraryEntry, entry_for
from tracker.storage.library_merge import Merge

ETTES = GAMES["ettes"]
ZEAL = Effect(name="Zeal", lasts="rounds", rounds=3, modifiers=(Modifier(on="damage", amount=2),))
ZAP = Action(name="Zap", targets="self", costs=(Cost("AP", 2),), steps=(Give(effect=ZEAL),))
ZING = Option(name="Zing", modifiers=(Modifier(on="attacks", amount=5),))


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as library:
        yield library


def keep(library, *features, game=ETTES):
    return library.add([entry_for(game, each) for each in features])


def own(library, game=ETTES):
    everything = (*library.abilities(game), *library.effects(game), *library.options(game))
    return [each for each in everything if each.name.startswith("Z")]


def test_each_is_kept_whole_for_its_own_game(library, system):
    keep(library, ZING, ZEAL, ZAP, game=GAMES[system])
    assert {name: own(library, game) for name, game in GAMES.items() if own(library, game)} == {
        system: [ZAP, ZEAL, ZING]
    }


def test_an_effect_is_kept_without_what_belongs_to_one_fight(library):
    timer = Timer(ends="end", turn_of=3)
    keep(library, replace(ZEAL, timer=timer, source=3, mark=2, location="Head", targets=(1,), sustained=True))
    assert own(library) == [ZEAL]


@pytest.mark.parametrize(("feature", "kind"), [(Effect(value=3), "effect"), (Option(most=2), "option")])
def test_one_that_still_has_its_default_name_is_listed_by_it(library, feature, kind):
    (entry_id,) = keep(library, feature)
    assert search(library.summaries(ETTES, kind), feature.name)[0][:2] == (entry_id, feature.name)


def test_the_lists_follow_changes_here_and_in_another_window(library, tmp_path):
    assert own(library) == []
    (entry_id,) = keep(library, ZEAL)
    assert own(library) == [ZEAL]
    with closing(Library(tmp_path / "library.sqlite")) as other:
        other.update(entry_id, entry_for(ETTES, replace(ZEAL, rounds=9)))
    assert [each.rounds for each in own(library)] == [9]
    library.set_deleted(entry_id, True)
    assert own(library) == []


def test_an_entry_is_decoded_once_however_often_it_is_listed(library):
    keep(library, ZEAL)
    (before,) = own(library)
    assert library.effects(ETTES) is library.effects(ETTES)
    keep(library, replace(ZEAL, name="Zest"))
    assert own(library)[0] is before


def test_one_that_cannot_be_read_does_not_hide_the_rest(library, tmp_path):
    keep(library, ZEAL, replace(ZEAL, name="Zest"))
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as database, database:
        database.execute("UPDATE entries SET json = x'7b' WHERE name = 'Zest'")
    assert own(library) == [ZEAL]


def test_they_travel_in_a_library_file(library, tmp_path):
    keep(library, ZAP, ZEAL, ZING)
    count, _ = library.export_file(tmp_path / "all.json")
    with closing(Library(tmp_path / "other.sqlite")) as other:
        keep(other, replace(ZEAL, rounds=1), replace(ZING, name="Zap"))
        merge = Merge(other, library_entry.read_file(tmp_path / "all.json", GAMES).entries)
        merge.carry_out("keep both")
        assert (len(merge.new), len(merge.changed), merge.same) == (2, 1, count - 3)
        assert [each.name for each in own(other)] == ["Zap", "Zeal", "Zeal (2)", "Zap", "Zing"]


def test_an_update_keeps_the_tags_and_leaves_the_old_form_among_the_deleted(library):
    (entry_id,) = library.add([replace(entry_for(ETTES, ZEAL), tags=("mine",))])
    assert Merge(library, [entry_for(ETTES, ZEAL)]).same == 1
    Merge(library, [entry_for(ETTES, replace(ZEAL, rounds=9))]).carry_out("update")
    assert (library[entry_id].tags, library[entry_id].effect.rounds) == (("mine",), 9)
    assert [library[each.id].effect for each in library.summaries(ETTES, "effect", deleted=True)] == [ZEAL]


def test_a_creature_from_a_fight_keeps_the_hitpoint_dice_of_the_entry_that_it_updates(library):
    entry_id = search(library.summaries(ETTES, "creature"), "goblin")[0].id
    tougher = replace(library[entry_id].combatant, hp=30, max_hp=30)
    Merge(library, [LibraryEntry(system="ettes", kind="creature", combatant=tougher)]).carry_out("update")
    assert (library[entry_id].combatant.hp, str(library[entry_id].hit_dice)) == (30, "2d6+25")


def test_a_condition_or_a_type_of_damage_is_never_renamed(library):
    """“Prone (2)” would not be prone, and nothing resists “fire (2)”."""
    keep(library, Effect(name="Prone"), Effect(name="fire", persistent=parse_dice("1")))
    more = [
        Effect(name="Prone", lasts="end"),
        *(Effect(name="fire", persistent=parse_dice(dice)) for dice in ("1d4", "1d6")),
    ]
    for _ in range(2):
        Merge(library, [entry_for(ETTES, each) for each in more]).carry_out("keep both")
    kept = [str(each) for each in library.effects(ETTES) if each.name.startswith(("fire", "Prone"))]
    assert sorted(kept) == ["Prone", "Prone", "fire 1", "fire 1d4", "fire 1d6"]


@pytest.mark.parametrize("written", ["ETTES", " Ettes ", "ettes.", "ｅｔｔｅｓ"])
def test_a_game_is_known_however_its_id_was_typed(tmp_path, written):
    entry = {"system": written, "kind": "option", "option": {"name": "Zing"}}
    path = tmp_path / "all.json"
    path.write_text(json.dumps({"format": "combat-tracker-library", "version": 2, "entries": [entry]}))
    assert library_entry.read_file(path, GAMES) == ([entry_for(ETTES, Option(name="Zing"))], [])


def test_a_name_is_the_same_however_its_accents_and_spaces_are_encoded(library):
    keep(library, replace(ZEAL, name="Z\u00e8le pur"))
    assert Merge(library, [entry_for(ETTES, replace(ZEAL, name="Ze\u0300le\u00a0pur"))]).same == 1


def test_an_entry_without_its_content_is_refused(tmp_path):
    entry = {"system": "ettes", "kind": "effect", "option": {"name": "Zing"}}
    path = tmp_path / "all.json"
    path.write_text(json.dumps({"format": "combat-tracker-library", "version": 2, "entries": [entry]}))
    with pytest.raises(Refusal, match="entry 1: an entry of kind effect lacks its `effect`"):
        library_entry.read_file(path, GAMES)
