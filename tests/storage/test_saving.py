import errno
import os
import shutil
import sys

import pytest

from tests.table import abc
from tracker.errors import Refusal
from tracker.storage import encounter_file
from tracker.storage.document import ChangedOnDisk
from tracker.storage.journal_store import JournalStore
from tracker.storage.settings import SettingsFile


@pytest.fixture
def journals(home):
    return JournalStore(home)


@pytest.fixture
def path(tmp_path):
    (tmp_path / "fights").mkdir()
    return tmp_path / "fights" / "ford.encounter"


@pytest.fixture
def table():
    return abc("ettes")


@pytest.fixture
def fight(journals, path, table):
    """Saved once, and then changed."""
    fight = journals.begin(table.encounter)
    fight.save(path, journals.versions)
    table.type("A -1")
    fight.record("Damage", table.encounter)
    yield fight
    fight.close()


def test_the_file_changes_only_on_save_and_undo_knows_it(fight, journals, path):
    assert (fight.unsaved, encounter_file.load(path).combatants[0].hp) == (True, 20)
    fight.undo()
    assert not fight.unsaved
    fight.redo()
    fight.save(path, journals.versions)
    assert (fight.unsaved, encounter_file.load(path).combatants[0].hp) == (False, 19)


@pytest.mark.parametrize("call", ["fsync", "replace"])
def test_a_full_disk_leaves_the_old_file_whole(fight, journals, path, monkeypatch, call):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, call, full)
    with pytest.raises(Refusal, match="No space left"):
        fight.save(path, journals.versions)
    assert (path.read_bytes(), list(path.parent.iterdir()), fight.unsaved) == (before, [path], True)


def test_a_read_only_file_and_a_vanished_folder_say_so(fight, journals, path):
    path.chmod(0o444)
    with pytest.raises(Refusal, match="read-only"):
        fight.save(path, journals.versions)
    path.chmod(0o644)
    shutil.rmtree(path.parent)
    with pytest.raises(Refusal, match="is not there"):
        fight.save(path, journals.versions)


@pytest.mark.skipif(sys.platform == "win32", reason="needs symbolic links and modes")
def test_saving_goes_through_a_link_and_keeps_the_mode(fight, journals, path, tmp_path):
    path.chmod(0o600)
    (link := tmp_path / "link.encounter").symlink_to(path)
    fight.save(link, journals.versions)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, encounter_file.load(path)) == (
        True,
        0o600,
        fight.encounter,
    )


def test_a_file_changed_on_disk_is_overwritten_only_when_asked_and_is_kept(fight, journals, path):
    theirs = abc("qod").encounter
    encounter_file.save(theirs, path)
    with pytest.raises(ChangedOnDisk):
        fight.save(path, journals.versions)
    assert encounter_file.load(path) == theirs
    fight.save(path, journals.versions, overwrite=True)
    assert encounter_file.load(journals.versions.of(path)[1].copy) == theirs


def test_five_earlier_versions_are_kept(fight, journals, path, table):
    for _ in range(9):
        table.type("A -1")
        fight.record("Damage", table.encounter)
        fight.save(path, journals.versions)
    versions = journals.versions.of(path)
    assert [encounter_file.load(each.copy).combatants[0].hp for each in versions] == [10, 11, 12, 13, 14, 15]
    restored = journals.open_version(path, versions[5])
    assert (restored.unsaved, encounter_file.load(path).combatants[0].hp) == (True, 10)
    restored.save(path, journals.versions)
    restored.close()
    assert encounter_file.load(path).combatants[0].hp == 15


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[]", b'{"format": "combat-tracker-settings", "version": 1, "zoom": 0}']
)
def test_damaged_settings_are_set_aside(tmp_path, content):
    (tmp_path / "settings.json").write_bytes(content)
    settings = SettingsFile(tmp_path / "settings.json")
    (aside,) = tmp_path.glob("settings.json.damaged-*")
    assert (settings.now.zoom, aside.read_bytes(), aside.name in settings.notice) == (100, content, True)


def test_two_copies_keep_each_others_settings(tmp_path):
    one, other = SettingsFile(tmp_path / "settings.json"), SettingsFile(tmp_path / "settings.json")
    one.change(zoom=120)
    other.change(theme="dark")
    stored = SettingsFile(tmp_path / "settings.json").now
    assert (stored.zoom, stored.theme) == (120, "dark")
