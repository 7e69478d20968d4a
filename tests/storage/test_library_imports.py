"""Imported entries follow their source until the GM changes them, and creatures can be filtered."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from tracker.games.catalogue import GAMES
from tracker.rules.ability import Action, Option
from tracker.storage import library_filters
from tracker.storage.library import Library
from tracker.storage.library_entry import new_entry
from tracker.storage.library_lookup import abilities_by_name
from tracker.storage.library_merge import Merge

FIFTH = GAMES["5e"]


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as opened:
        yield opened


def creature(name, hp=9, source="a bestiary", **stats):
    made = FIFTH.recruit(name, hp, stats=FIFTH.stats_type(**stats))
    return replace(new_entry(FIFTH, "creature", made), source=source)


def imported(library, *entries, choice="skip"):
    """How many were new, updated unasked, left to the GM, and the same."""
    merge = Merge(library, entries, imported=True)
    merge.carry_out(choice)
    return len(merge.new), len(merge.followed), len(merge.changed), merge.same


def id_of(library, name):
    (found,) = (each.id for each in library.summaries(FIFTH, "creature") if each.name == name)
    return found


def hitpoints(library, *names):
    return [library[id_of(library, name)].combatant.hp for name in names]


def test_a_second_import_updates_only_what_the_gm_has_left_alone(library):
    library.add([creature("Own", 1, source="")])
    assert imported(library, creature("Left"), creature("Edited"), creature("Same")) == (3, 0, 0, 0)
    library.update(id_of(library, "Edited"), creature("Edited", 2))
    for hp in (12, 15):
        again = [creature(name, hp) for name in ("Left", "Edited", "Own")]
        assert imported(library, *again, creature("Same")) == (0, 1, 2, 1)
        assert hitpoints(library, "Left", "Edited", "Own", "Same") == [hp, 2, 1, 9]


def test_one_that_the_gm_lets_an_import_replace_follows_it_again(library):
    library.add([creature("Zug", 1, source="")])
    imported(library, creature("Zug"), choice="update")
    assert imported(library, creature("Zug", 12)) == (0, 1, 0, 0)


def test_another_source_or_a_library_file_is_asked_about(library):
    imported(library, creature("Zug"))
    assert imported(library, creature("Zug", 12, source="another bestiary")) == (0, 0, 1, 0)
    assert len(Merge(library, [creature("Zug", 12)]).changed) == 1


def test_new_starter_content_leaves_imported_and_mended_entries_alone(tmp_path, library):
    starter = library.summaries(FIFTH, "creature")[0].name
    imported(library, creature("Zug"), creature("Mended", source=""), creature(starter, 77), choice="update")
    assert library.starter_version(FIFTH, id_of(library, starter)) is None
    library._select("UPDATE stocked SET fingerprint = 'of an earlier release'")
    with closing(Library(tmp_path / "library.sqlite")) as later:
        assert hitpoints(later, "Zug", "Mended", starter) == [9, 9, 77]


def test_an_ability_is_looked_up_with_its_options(library):
    spell, higher = Action(name="Witch's Ember"), Option(name="Higher slot", using="Witch's Ember")
    imported(library, replace(new_entry(FIFTH, "attack", spell), options=(higher,), source="spells"))
    look_up = abilities_by_name(lambda: library, FIFTH)
    assert (look_up("witch’s ember"), look_up("ember")) == ((spell, higher), ())
    assert Merge(library, [new_entry(FIFTH, "attack", spell)]).same == 1


def test_a_summary_has_the_stats_that_filter_even_beside_a_damaged_entry(library):
    library.add([creature("Zug", challenge="1/4", creature_type="Humanoid (orc)"), creature("Zag")])
    library._select("UPDATE entries SET json = x'7b' WHERE name = 'Zag'")
    stats = {each.name: each.stats for each in library.summaries(FIFTH, "creature", with_stats=True)}
    assert (stats["Zug"], stats["Zag"]) == (("1/4", "humanoid"), ("", ""))
    challenge, _ = library_filters.fields(FIFTH)
    assert library_filters.in_order(challenge, ["10", "2", "", "1/2", "1/8", "2"]) == [
        "1/8",
        "1/2",
        "2",
        "10",
    ]
