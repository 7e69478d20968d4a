"""Corrections to the starter content reach a library, and the GM's own edits stay."""

import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from threading import Barrier

import pytest

import tracker
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.storage import json_file, library_entry, library_release_1, library_starter, migrations
from tracker.storage.library import Library
from tracker.storage.library_entry import LibraryEntry, starter_entries
from tracker.storage.migrations.migration import Migration

RELEASED = Path(__file__).parent / "released" / "1" / "library.sqlite"
GAME = GAMES["ettes"]


def creature(name, hp, tags=("starter",)):
    return LibraryEntry(system=GAME.id, kind="creature", tags=tags, combatant=GAME.recruit(name, hp))


class Home:
    """A library, and a program whose starter creatures the test chooses."""

    def __init__(self, folder):
        self.folder, self.path, self.notices = folder, folder / "library.sqlite", []

    def ship(self, **hitpoints):
        entries = [json_file.encode(creature(*each)) for each in hitpoints.items()]
        library_entry.write_file(self.folder / "ettes.json", entries)

    def open(self):
        return closing(Library(self.path, notify=self.notices.append))

    def creatures(self, *, deleted=False):
        with self.open() as library:
            summaries = library.summaries(GAME, "creature", deleted=deleted)
            return [(each.name, library[each.id].combatant.max_hp) for each in summaries]

    def id_of(self, name):
        with self.open() as library:
            return next(each.id for each in library.summaries(GAME, "creature") if each.name == name)

    def edit(self, name, entry):
        with self.open() as library:
            library.update(self.id_of(name), entry)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.path)) as db, db:
            return db.execute(statement, values).fetchall()


@pytest.fixture
def empty(tmp_path, monkeypatch):
    monkeypatch.setattr(library_entry, "STARTER", tmp_path)
    return Home(tmp_path)


@pytest.fixture
def gm(empty):
    empty.ship(Eel=5, Rat=3)
    assert (empty.creatures(), empty.notices) == ([("Eel", 5), ("Rat", 3)], [])
    return empty


def test_entries_are_added_updated_and_withdrawn_and_the_gm_is_told_once(gm):
    eel = gm.id_of("Eel")
    gm.ship(Eel=6, Owl=4)
    assert gm.creatures() == [("Eel", 6), ("Owl", 4)]
    assert (gm.creatures(deleted=True), gm.id_of("Eel")) == ([("Rat", 3)], eel)
    assert gm.notices == [
        "The starter entries for Ettes Eternal have changed. Updated Eel. Added Owl. Withdrew Rat."
    ]
    gm.ship(Eel=7, Owl=4, Rat=2)
    assert gm.creatures() == [("Eel", 7), ("Owl", 4), ("Rat", 2)]


@pytest.mark.parametrize(
    "mine", [creature("Eel", 50), creature("Conger", 5), creature("Eel", 5, ("starter", "wet"))]
)
def test_an_edited_renamed_or_retagged_entry_stays_whether_corrected_or_dropped(gm, mine):
    eel = gm.id_of("Eel")
    gm.edit("Eel", mine)
    for shipped in ({"Eel": 6, "Rat": 3}, {"Eel": 6, "Rat": 4}, {"Rat": 4}, {"Eel": 6, "Rat": 4}):
        gm.ship(**shipped)
        assert len(gm.creatures()) == 2
        with gm.open() as library:
            assert library[eel] == mine
    held_back, about_the_rat = gm.notices
    assert f"Kept your own {mine.name}:" in held_back
    assert mine.name not in about_the_rat


def test_an_entry_that_was_saved_unchanged_is_still_corrected(gm):
    gm.edit("Eel", creature("Eel", 50))
    gm.edit("Eel", creature("Eel", 5))
    gm.ship(Eel=6, Rat=3)
    assert gm.creatures() == [("Eel", 6), ("Rat", 3)]


def test_deleted_stays_deleted(gm):
    with gm.open() as library:
        library.set_deleted(gm.id_of("Eel"), True)
    for shipped in ({"Eel": 6, "Rat": 3}, {"Rat": 3}, {"Eel": 7, "Rat": 3}):
        gm.ship(**shipped)
        assert (gm.creatures(), gm.creatures(deleted=True), gm.notices) == ([("Rat", 3)], [("Eel", 5)], [])


def test_a_name_that_the_gm_has_used_is_not_doubled(gm):
    with gm.open() as library:
        library.add([creature("owl", 40, ())])
    gm.edit("Rat", creature("Vole", 3))
    gm.ship(Eel=5, Rat=3, Owl=4, Vole=1)
    assert gm.creatures() == [("Eel", 5), ("owl", 40), ("Vole", 3)]
    assert "Kept your own Owl:" in gm.notices[0]


def test_taking_the_starter_version_keeps_the_gms_and_follows_corrections_again(gm):
    gm.edit("Eel", creature("Conger", 50))
    gm.ship(Eel=6, Rat=3)
    eel = gm.id_of("Conger")
    with gm.open() as library:
        assert library.starter_version(GAME, eel).combatant.max_hp == 6
        library.take_starter_version(GAME, eel)
        assert library.starter_version(GAME, eel) is None
    gm.ship(Eel=7, Rat=3)
    assert (gm.creatures(), gm.creatures(deleted=True)) == ([("Eel", 7), ("Rat", 3)], [("Conger", 50)])


def test_a_long_list_is_counted(gm):
    gm.ship(Eel=5, Rat=3, **{f"Owl {number}": 4 for number in range(9)})
    gm.creatures()
    assert gm.notices[0].endswith("changed. Added 9 entries.")


def test_a_field_that_has_its_default_makes_no_difference(gm):
    """As when the stats have gained it since the entry was stored."""
    for entry_id, data in gm.sql("SELECT id, json FROM entries"):
        entry = json.loads(data)
        del entry["combatant"]["stats"]["armor"]
        gm.sql("UPDATE entries SET given = ? WHERE id = ?", json.dumps(entry).encode(), entry_id)
    gm.ship(Eel=6, Rat=3)
    assert gm.creatures() == [("Eel", 6), ("Rat", 3)]
    assert gm.notices[0].endswith("changed. Updated Eel.")


def test_a_later_migration_makes_no_entry_look_edited(gm, monkeypatch):
    class Doubling(Migration):
        version = migrations.VERSION + 1

        def combatant(self, combatant, system):
            return combatant | {"max_hp": combatant["max_hp"] * 2}

    gm.edit("Rat", creature("Rat", 30))
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, Doubling()))
    monkeypatch.setattr(migrations, "VERSION", Doubling.version)
    gm.ship(Eel=11, Rat=7)
    assert gm.creatures() == [("Eel", 11), ("Rat", 60)]


def test_unchanged_content_is_not_decoded_and_needs_no_lock(gm, monkeypatch):
    monkeypatch.delattr(library_starter, "_offered")
    with closing(sqlite3.connect(gm.path)) as writer:
        writer.execute("BEGIN IMMEDIATE")
        assert gm.creatures() == [("Eel", 5), ("Rat", 3)]


def test_a_failure_half_way_changes_nothing_and_the_next_attempt_does_it_all(gm):
    before = gm.sql("SELECT * FROM entries")
    gm.sql("CREATE TRIGGER full BEFORE INSERT ON entries BEGIN SELECT RAISE(ABORT, 'disk full'); END")
    gm.ship(Eel=6, Owl=4)
    with gm.open() as library:
        with pytest.raises(Refusal, match="disk full"):
            library.summaries(GAME, "creature")
        assert (gm.sql("SELECT * FROM entries"), gm.notices) == (before, [])
        gm.sql("DROP TRIGGER full")
        assert [each.name for each in library.summaries(GAME, "creature")] == ["Eel", "Owl"]


def test_two_windows_that_both_find_it_due_do_it_once(gm, monkeypatch):
    both_have_looked, stock_in = Barrier(2, timeout=30), library_starter._stock_in

    def in_step(db, game):
        found = stock_in(db, game)
        if not db.in_transaction:
            both_have_looked.wait()
        return found

    monkeypatch.setattr(library_starter, "_stock_in", in_step)
    gm.ship(Eel=6, Rat=3, Owl=4)
    with ThreadPoolExecutor() as pool:
        windows = [pool.submit(gm.creatures) for _ in range(2)]
    assert [each.result() for each in windows] == [[("Eel", 6), ("Owl", 4), ("Rat", 3)]] * 2
    assert len(gm.notices) == 1


def test_a_window_that_was_open_sees_the_correction_and_an_earlier_release_does_not_undo_it(gm, monkeypatch):
    with gm.open() as first:
        assert first.creature_named(GAME, "Eel").max_hp == 5
        with monkeypatch.context() as later:
            later.setattr(tracker, "__version__", "10.0.0")
            gm.ship(Eel=6, Rat=3)
            gm.creatures()
        gm.ship(Eel=5, Rat=3)
        assert first.creature_named(GAME, "Eel").max_hp == 6
    assert gm.creatures() == [("Eel", 6), ("Rat", 3)]


def damage_the_schema(path):
    with path.open("r+b") as file:
        file.seek(100)
        file.write(bytes(3996))


def test_a_library_made_again_after_damage_still_knows_what_was_edited(gm):
    gm.edit("Rat", creature("Vole", 30))
    damage_the_schema(gm.path)
    gm.ship(Eel=6, Rat=4)
    assert gm.creatures() == [("Eel", 6), ("Vole", 30)]
    assert "damaged" in gm.notices[0]


def rows_of_release_1(system):
    return (library_release_1.FOLDER / f"{system}.jsonl").read_bytes().splitlines()


def test_the_record_of_release_1_is_what_that_release_stored(empty):
    shutil.copy(RELEASED, empty.path)
    stored = empty.sql("SELECT system, json FROM entries WHERE kind != 'member'")
    assert len(stored) == 12
    for system, data in stored:
        entry = json.loads(data)
        if "combatant" in entry:  # The released library leaves these two defaults out.
            entry["combatant"] |= {"attacked": False, "saving": 0}
        assert entry in map(json.loads, rows_of_release_1(system))


def as_release_1_left_it(home, change=lambda entry: None):
    """The released library, which is trimmed, with all of a game's starter entries after one of the GM's."""
    shutil.copy(RELEASED, home.path)
    home.sql("DELETE FROM entries")
    rows = rows_of_release_1(GAME.id)
    mine = json.loads(rows[0]) | {"tags": []}
    mine["combatant"]["name"] = "Mine"
    entries = list(map(json.loads, rows))
    for entry in entries:
        change(entry)
    for entry in (mine, *entries):
        row = library_entry.row_of(json.dumps(entry).encode())
        home.sql("INSERT INTO entries (system, kind, name, tags, json) VALUES (?, ?, ?, ?, ?)", *row)


@pytest.mark.parametrize("whole", [False, True])
def test_a_library_of_release_1_ends_up_with_exactly_todays_starter_entries(tmp_path, whole):
    home = Home(tmp_path)
    as_release_1_left_it(home) if whole else shutil.copy(RELEASED, home.path)
    with home.open() as library:
        entries = [
            each for each in library.entries().values() if each.kind != "member" and each.name != "Mine"
        ]
    today = [each for game in GAMES.values() for each in starter_entries(game)]
    assert len(entries) == len(today)
    assert all(each in entries for each in today)
    assert len(home.notices) == 1
    assert "your own" not in home.notices[0]


@pytest.mark.parametrize("damaged", [False, True])
def test_what_the_gm_did_in_release_1_stays(empty, damaged):
    def change(entry):
        creature = entry.get("combatant", {})
        if creature.get("name") == "Goblin":
            creature |= {"name": "Hob", "hp": 77, "max_hp": 77}
        elif creature.get("name") == "Bandit":
            creature |= {"hp": 88, "max_hp": 88}

    as_release_1_left_it(empty, change)
    empty.sql("UPDATE entries SET deleted = 1 WHERE name = 'Granary rat'")
    if damaged:
        damage_the_schema(empty.path)
    empty.ship(Goblin=1, Bandit=2, Owl=3, **{"Granary rat": 4, "Bandit captain": 5})
    found = dict(empty.creatures())
    assert found.pop("Mine")
    assert found == {"Hob": 77, "Bandit": 88, "Owl": 3, "Bandit captain": 5}
    assert "Kept your own Hob and Bandit:" in empty.notices[-1]


def test_the_entries_of_release_1_are_found_though_every_one_was_renamed(empty):
    as_release_1_left_it(empty, lambda entry: (entry.get("combatant") or entry["attack"]).update(name="Ding"))
    empty.ship(Goblin=1)
    assert {name for name, _ in empty.creatures()} == {"Mine", "Ding"}
    with empty.open() as library:
        ours = [library.starter_version(GAME, entry_id) for entry_id in range(1, 5)]
    assert [each and each.name for each in ours] == [None, None, "Goblin", None]


def test_an_entry_that_cannot_be_read_is_left_and_can_be_replaced(gm):
    eel = gm.id_of("Eel")
    gm.sql("UPDATE entries SET json = x'7b' WHERE id = ?", eel)
    gm.ship(Eel=6, Rat=4)
    with gm.open() as library:
        assert library.creature_named(GAME, "Rat").max_hp == 4
        library.take_starter_version(GAME, eel)
        assert library[eel].combatant.max_hp == 6
