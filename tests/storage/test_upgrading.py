"""The machinery of upgrades, tried with a version and a migration that are made up here."""

import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.table import abc
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file, library_entry, migrations
from tracker.storage.journal_store import JournalStore
from tracker.storage.library import Library
from tracker.storage.library_merge import Merge
from tracker.storage.migrations.migration import Migration
from tracker.storage.settings import SettingsFile

NEXT = migrations.VERSION + 1


class Shouting(Migration):
    version = NEXT

    def attack(self, attack, system):
        return attack | {"name": attack["name"] + "!"}

    def combatant(self, combatant, system):
        return combatant | {"name": combatant["name"] + "!"}

    def encounter(self, encounter, system):
        return encounter | {"title": f"{len(encounter['combatants'])} in {system}!"}

    def log_entry(self, entry):
        return entry | {"text": entry["text"] + "!"}

    def library_entry(self, entry):
        return entry | {"tags": ["loud"]}

    def journal_header(self, header):
        return header | {"title": header["title"] + "!"}

    def settings(self, settings):
        return settings | {"zoom": settings["zoom"] + 1}


@pytest.fixture
def stores(tmp_path):
    return shutil.copytree(Path(__file__).parent / "released" / "1", tmp_path / "stores")


@pytest.fixture
def next_release(monkeypatch):
    monkeypatch.setattr(migrations, "VERSION", NEXT)
    monkeypatch.setattr(migrations, "MIGRATIONS", (*migrations.MIGRATIONS, Shouting()))


def dump(path):
    with closing(sqlite3.connect(path)) as database:
        return database.execute("PRAGMA user_version").fetchone()[0], list(database.iterdump())


def set_version(path, version):
    with closing(sqlite3.connect(path)) as database:
        database.execute(f"PRAGMA user_version = {version}")


def test_a_file_is_migrated_once_and_changes_only_on_save(stores, next_release, home):
    path, journals = stores / "qod.encounter", JournalStore(home)
    original = path.read_bytes()
    with closing(journals.open_file(path)) as fight:
        encounter = fight.encounter
        assert (path.read_bytes(), fight.unsaved) == (original, False)
        fight.save(path, journals.versions)
    assert (encounter.title, encounter[2].name, encounter.opening[0].name) == (
        "9 in qod!",
        "Corvin!",
        "Corvin!",
    )
    assert (encounter[2].abilities[0].name, encounter.castings[0].ability.name) == (
        "Ember sabre!",
        "Kiln breath!",
    )
    assert encounter.log[-1].text == "Ysolde takes 1 damage: 39 → 38!"
    assert json.loads(path.read_bytes())["version"] == NEXT
    assert encounter_file.load(path) == encounter


def test_the_old_form_of_a_file_outlasts_any_number_of_saves(stores, home):
    path, journals, table = stores / "ettes.encounter", JournalStore(home), abc("ettes")
    original = path.read_bytes()
    with closing(journals.open_file(path)) as fight:
        opened = fight.encounter
        for _ in range(9):
            table.next()
            fight.record("Next turn", table.encounter)
            fight.save(path, journals.versions)
    versions = journals.versions.of(path)
    assert (len(versions), versions[-1].copy.read_bytes()) == (7, original)
    with closing(journals.open_version(path, versions[-1])) as restored:
        assert restored.encounter == opened


def test_every_step_of_a_journal_is_migrated_once(stores, next_release):
    before = dump(stores / "journal" / "ettes.sqlite")
    for _ in range(2):
        journals = JournalStore(stores)
        (paused,) = (each for each in journals.paused() if each.header.system == "ettes")
        with closing(journals.resume(paused)) as fight:
            steps = [step.encounter for step in fight.history.steps]
        assert [(each.title, each[1].name, each[1].hp) for each in steps] == [
            ("9 in ettes!", "Maren!", hp) for hp in (43, 43, 42)
        ]
        assert (steps[2].log[-1].text, paused.header.title[-1]) == ("Maren takes 1 damage: 43 → 42!", "!")
    assert dump(stores / "journal" / "ettes.sqlite")[0] == NEXT
    assert dump(stores / "journal" / "ettes.sqlite.version-1") == before
    journals.discard(journals.paused()[0])
    assert not list(stores.glob("journal/ettes*"))


def test_the_library_is_backed_up_and_migrated_once(stores, next_release, starter_left_alone):
    before = dump(stores / "library.sqlite")
    for _ in range(2):
        with closing(Library(stores / "library.sqlite")) as library:
            assert (library[19].name, library[19].tags, library[31].name) == (
                "Boar spear!",
                ("loud",),
                "Maren!",
            )
            listed = [summary[1:3] for summary in library.summaries(GAMES["ettes"], "attack")]
            assert {("Boar spear!", "loud"), ("Cinder dart!", "loud")} <= set(listed)
            assert Merge(library, library_entry.read_file(stores / "library.json", GAMES).entries).same == 16
    assert dump(stores / "library.sqlite")[0] == NEXT
    assert dump(stores / "library.sqlite.version-1") == before


def test_settings_are_migrated_once_and_backed_up_when_first_written(stores, next_release):
    path = stores / "settings.json"
    original, settings = path.read_bytes(), SettingsFile(path)
    assert (settings.now.zoom, settings.notice, path.read_bytes()) == (121, "", original)
    settings.change(theme="light")
    assert (SettingsFile(path).now.zoom, json.loads(path.read_bytes())["version"]) == (121, NEXT)
    assert (stores / "settings.json.version-1").read_bytes() == original


KILLED_IN_MID_UPGRADE = """
import os, sqlite3, sys
from pathlib import Path
from tracker.storage.journal import Journal
from tracker.storage.library import Library

def connect(*arguments, real=sqlite3.connect, **named):
    connection = real(*arguments, **named)
    connection.execute("PRAGMA cache_size = 1")  # So that half-done work reaches the disk.
    connection.set_trace_callback(lambda statement: statement.startswith(sys.argv[2]) and os._exit(9))
    return connection

sqlite3.connect = connect
path = Path(sys.argv[1])
(Library if path.stem == "library" else Journal)(path)
"""


@pytest.mark.parametrize("store", ["library.sqlite", "journal/qod.sqlite"])
@pytest.mark.parametrize("at", ["BEGIN", "PRAGMA user_version =", "COMMIT"])
def test_a_kill_in_mid_upgrade_leaves_the_old_database_whole(stores, store, at, pytestconfig):
    before = dump(stores / store)
    command = [sys.executable, "-c", KILLED_IN_MID_UPGRADE, stores / store, at]
    assert subprocess.run(command, cwd=pytestconfig.rootpath).returncode == 9
    assert dump(stores / store) == dump(stores / f"{store}.version-1") == before
    Library(stores / "library.sqlite").close()
    assert len(JournalStore(stores).paused()) == 3
    assert dump(stores / store)[0] == migrations.VERSION


def test_stores_of_a_newer_release_are_left_untouched_and_called_that(stores):
    for name in ("ettes.encounter", "library.json", "settings.json"):
        path = stores / name
        path.write_bytes(path.read_bytes().replace(b'"version": 1', b'"version": %d' % NEXT))
    for path in (stores / "library.sqlite", *stores.glob("journal/*")):
        set_version(path, NEXT)

    def contents():
        return {path: path.read_bytes() for path in stores.rglob("*") if path.is_file()}

    before, journals, settings = contents(), JournalStore(stores), SettingsFile(stores / "settings.json")
    settings.change(zoom=150)
    assert (settings.now.zoom, journals.resume_latest()) == (150, None)
    journals.tidy()
    said = [settings.notice, *journals.take_notices()]
    for attempt, name in (
        (encounter_file.load, "ettes.encounter"),
        (Library, "library.sqlite"),
        (lambda path: library_entry.read_file(path, GAMES), "library.json"),
    ):
        with pytest.raises(Refusal) as refusal:
            attempt(stores / name)
        said.append(str(refusal.value))
    assert len(said) == 5
    assert all("from a newer Combat Tracker" in text and "damaged" not in text for text in said)
    assert contents() == before


def test_a_malformed_old_file_has_its_fault_named_as_a_new_one_would(stores, next_release):
    document = json.loads((stores / "ettes.encounter").read_bytes())
    document["combatants"][0]["attacks"][0]["name"] = 7
    with pytest.raises(Refusal, match=r"“Maren”.*attacks\[0\].name: expected text"):
        encounter_file.decode(json.dumps(document).encode())
