import json
import shutil
import sqlite3
import sys
from contextlib import closing
from random import Random

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.model import roster
from tracker.rules import points
from tracker.rules.reading import ability_types
from tracker.storage import library_entry, migrations
from tracker.storage.library import Library, count_and_query, search
from tracker.storage.library_entry import LibraryEntry, starter_entries
from tracker.storage.library_merge import Merge


@pytest.fixture
def library(tmp_path):
    with closing(Library(tmp_path / "library.sqlite")) as library:
        yield library


def goblin(library, game):
    return search(library.summaries(game, "creature"), "goblin")[0]


def test_the_starter_content_is_marked_and_uses_every_kind_of_attack(system):
    entries = starter_entries(GAMES[system])
    creatures, arms = ([each for each in entries if each.kind == kind] for kind in ("creature", "attack"))
    assert len(creatures) >= 15
    assert len(arms) >= 12
    assert all("starter" in each.tags for each in entries)
    assert {"rabble", "boss"} <= {tag for each in creatures for tag in each.tags}
    assert {type(each.attack) for each in arms} == set(ability_types(GAMES[system]))


def test_a_fight_changes_neither_the_entry_nor_the_other_copy(library, system):
    table = Table(system)
    summary = goblin(library, table.game)
    entry = library[summary.id]
    table.do(roster.add, entry.recruits(2))
    other = table["Goblin 2"]
    table.type("gob1 -2")
    table.do(roster.edit, table["Goblin 1"].id, abilities=(), stats=table.game.stats_type())
    assert (library[summary.id], table["Goblin 2"]) == (entry, other)
    assert other.abilities == entry.combatant.abilities != ()


def test_rolled_hitpoints_come_from_the_dice(library):
    entry = library[goblin(library, GAMES["ettes"]).id]
    rolled = {each.max_hp for each in entry.recruits(50, Random(1))}
    assert str(entry.hit_dice) == "2d6+25"
    assert len(rolled) > 5
    assert rolled <= set(range(27, 38))


def test_search_takes_names_and_tags_and_puts_the_closest_first(library):
    game = GAMES["ettes"]
    library.add(
        [
            LibraryEntry(
                system="ettes", kind="creature", tags=("bandit",), combatant=game.recruit("Aardvark", 3)
            )
        ]
    )
    summaries = library.summaries(game, "creature")
    assert [summary.name for summary in search(summaries, "BAND")] == ["Bandit", "Bandit captain", "Aardvark"]
    assert [summary.name for summary in search(summaries, "boss band")] == ["Bandit captain"]


@pytest.mark.parametrize(
    ("text", "read"),
    [
        ("4 gob", (4, "gob")),
        ("4x gob", (4, "gob")),
        ("gob", (None, "gob")),
        ("4", (4, "")),
        ("3rd", (None, "3rd")),
    ],
)
def test_a_count_may_come_first(text, read):
    assert count_and_query(text) == read


def test_a_deleted_entry_stays_deleted_until_it_is_brought_back(library, tmp_path):
    game = GAMES["qod"]
    summary = goblin(library, game)
    library.set_deleted(summary.id, True)
    with closing(Library(tmp_path / "library.sqlite")) as reopened:
        assert summary not in reopened.summaries(game, "creature")
        assert reopened.summaries(game, "creature", deleted=True) == [summary]
    library.set_deleted(summary.id, False)
    assert goblin(library, game) == summary


def test_the_party_keeps_its_wounds_and_lasting_effects(library):
    table = Table("ettes")
    table.add("Maren", side="party", stats={"mana": 9})
    table.start()
    for line in ("maren -5", "maren cursed", "maren prone 2r", "maren mana -4", "maren ap -2"):
        table.type(line)
    library.keep_party(table.game, [replace(table["Maren"], hp=1), table.game.recruit("Tollo", 9)])
    library.keep_party(table.game, [table["Maren"]])
    later = Table("ettes")
    later.do(roster.add, library.party(table.game))
    assert (later.names, later["Maren"].hp, later.conditions("Maren")) == (["Maren", "Tollo"], 15, ["Cursed"])
    assert [points.left(later.game, later["Maren"], pool) for pool in ("mana", "action_points")] == [5, 5]


def imported(library, path, choice="skip"):
    """How many entries were new, changed and the same."""
    entries, unknown = library_entry.read_file(path, GAMES)
    library.carry_along(unknown)
    merge = Merge(library, entries)
    merge.carry_out(choice)
    return len(merge.new), len(merge.changed), merge.same


def creature(name, hp=9, **fields):
    return LibraryEntry(system="mrq", kind="creature", combatant=GAMES["mrq"].recruit(name, hp, **fields))


def found(library, query):
    summaries = search(library.summaries(GAMES["mrq"], "creature"), query)
    return [(summary.name, library[summary.id].combatant.hp) for summary in summaries]


def test_a_search_needs_no_accents(library):
    library.add([creature("Éclaireur")])
    assert found(library, "eclai") == found(library, "ÉCLAI") == [("Éclaireur", 9)]


def test_export_and_import_add_only_what_is_new(library, tmp_path):
    library.add([creature("Orc <big>")])
    count, _ = library.export_file(tmp_path / "all.json")
    with closing(Library(tmp_path / "other.sqlite")) as other:
        assert imported(other, tmp_path / "all.json") == (1, 0, count - 1)
        assert found(other, "orc <") == [("Orc <big>", 9)]


def test_a_library_file_with_its_keys_reordered_has_nothing_new(library, tmp_path):
    count, _ = library.export_file(path := tmp_path / "all.json")
    path.write_text(
        json.dumps(json.loads(path.read_bytes(), object_pairs_hook=lambda pairs: dict(pairs[::-1])))
    )
    assert imported(library, path) == (0, 0, count)


@pytest.mark.parametrize(
    ("choice", "result"),
    [("update", [("Zug", 12)]), ("keep both", [("Zug", 9), ("Zug (2)", 12)]), ("skip", [("Zug", 9)])],
)
def test_a_changed_entry_updates_its_namesake_or_gets_a_name_of_its_own(library, choice, result):
    library.add([creature("Zug")])
    for _ in range(3):
        Merge(library, [creature("Zug", 12)]).carry_out(choice)
    assert found(library, "zug") == result


def test_two_of_one_name_in_one_import_are_told_apart_each_time(library):
    for second in (12, 12, 15):
        Merge(library, [creature("Zug"), creature("Zug", second)]).carry_out("update")
    assert found(library, "zug") == [("Zug", 9), ("Zug (2)", 15)]


def test_a_bad_library_file_is_refused_with_the_entry_at_fault(library, tmp_path):
    library.export_file(path := tmp_path / "all.json")
    path.write_text(path.read_text("utf-8").replace('"max_hp": 750', '"max_hp": 1'), "utf-8")
    with pytest.raises(Refusal, match=r"entry \d+: hp is 750"):
        imported(library, path)


@pytest.mark.parametrize("version", [1, migrations.VERSION])
def test_an_entry_of_an_unknown_game_is_carried_along(library, tmp_path, version):
    alien = {"system": "starfarer", "kind": "creature", "combatant": {"name": "Zorp", "stats": {"warp": [9]}}}
    path = tmp_path / "all.json"
    path.write_text(json.dumps({"format": "combat-tracker-library", "version": version, "entries": [alien]}))
    for _ in range(2):
        imported(library, path)
        library.export_file(path)
        entries = json.loads(path.read_bytes())["entries"]
        assert [each for each in entries if each["system"] == "starfarer"] == [alien]
        assert len(entries) > 60


def test_an_entry_that_cannot_be_read_is_named_and_the_rest_are_exported(library, tmp_path):
    library.add([creature("Zug"), creature("Mog")])
    with closing(sqlite3.connect(tmp_path / "library.sqlite")) as database, database:
        database.execute("UPDATE entries SET json = x'7b' WHERE name = 'Zug'")
    assert library.export_file(tmp_path / "all.json")[1] == ["Zug"]
    assert "Mog" in [each.name for each in library_entry.read_file(tmp_path / "all.json", GAMES).entries]


def test_a_library_that_is_no_database_is_set_aside(tmp_path):
    (tmp_path / "library.sqlite").write_bytes(b"rubbish" * 999)
    notices = []
    with closing(Library(tmp_path / "library.sqlite", notify=notices.append)) as library:
        assert "damaged" in notices[0]
        assert len(library.summaries(GAMES["qod"], "creature")) >= 15
    assert [path.read_bytes()[:7] for path in tmp_path.glob("*.damaged-*")] == [b"rubbish"]


@pytest.mark.parametrize("page", [1, 2, 3])
def test_what_can_be_read_of_a_damaged_library_is_kept(tmp_path, page):
    """These pages hold the schema and the roots of the table and its index, and no entry."""
    path, notices = tmp_path / "library.sqlite", []
    with closing(Library(path)) as library:
        library.set_deleted(goblin(library, GAMES["mrq"]).id, True)
        library.add([creature("Zug"), creature("Bard", notes="A long tale. " * 3000)])
        before = library.entries()
    with path.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(bytes(4096))
    damaged = path.read_bytes()
    for _ in range(2):
        with closing(Library(path, notify=notices.append)) as library:
            assert found(library, "zug") == [("Zug", 9)]
            assert library.entries() == before
    (notice,), (aside,) = notices, tmp_path.glob("*.damaged-*")
    assert (aside.name in notice, aside.read_bytes()) == (True, damaged)


@pytest.mark.parametrize("seed", range(15))
def test_noise_in_one_page_costs_only_the_entries_on_it(tmp_path, seed):
    path, random = tmp_path / "library.sqlite", Random(seed)
    with closing(Library(path)) as library:
        library.add([creature(f"Zug {number}") for number in range(60)])
    with path.open("r+b") as file:
        file.seek(random.randrange(4, path.stat().st_size // 4096) * 4096)
        file.write(random.choice([b"", b"\x0d"]) + random.randbytes(4095))
    with closing(Library(path)) as library:
        library.entries()
        assert len(found(library, "zug")) >= 50


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
def test_a_library_that_is_deleted_while_open_is_put_back(home):
    for then in (lambda library: library.add([creature("Mog")]), lambda library: None):
        with closing(Library(home / "library.sqlite")) as library:
            Merge(library, [creature("Zug")]).carry_out("skip")
            shutil.rmtree(home)
            then(library)
        with closing(Library(home / "library.sqlite")) as library:
            assert found(library, "zug") + found(library, "mog") == [("Zug", 9), ("Mog", 9)]
