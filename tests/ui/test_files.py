"""Nothing that the window has shown as done is lost."""

import sys

from PySide6.QtWidgets import QMessageBox

from tests.table import abc
from tests.ui.gm import settle
from tracker.model import turns
from tracker.storage import encounter_file, folders
from tracker.ui.mishaps import report_mishaps_to


def saved(gm, path):
    gm.sit_at(abc("qod")).press("Ctrl+S")
    gm.choose_file(path)
    return path


def test_the_next_start_carries_on_with_undo_and_asks_nothing(launch, system):
    gm = launch().sit_at(abc(system))
    gm.type("d5\nn")
    gm.press("Ctrl+Q")
    assert not gm.window.isVisible()
    again = launch()
    assert again.encounter == gm.encounter and again.front is again.window
    assert "Restored" in again.window.status.text() and "*" in again.window.windowTitle()
    assert (again.selected, again.list_has_keys) == (["B"], True)
    again.press("Ctrl+Z", "Ctrl+Z")
    assert again["A"].hp == 20


def test_a_fight_that_was_left_is_there_to_return_to(gm, tmp_path):
    path = saved(gm, tmp_path / "a.encounter")
    on_disk = path.read_bytes()
    gm.type("n" * 6)
    gm.press("Ctrl+N", "Return", "Ctrl+Shift+O", "Return")
    assert gm.encounter.round == 3 and path.read_bytes() == on_disk

    gm.press("Ctrl+N", "Return")
    gm.window.menus.recent.aboutToShow.emit()
    gm.window.menus.recent.actions()[0].trigger()
    settle()
    gm.click("Carry on with the unsaved work")
    assert gm.encounter.round == 3


def test_an_earlier_version_is_restored_as_unsaved_work(gm, tmp_path):
    path = saved(gm, tmp_path / "a.encounter")
    gm.type("d5\n")
    gm.press("Ctrl+S")
    gm.command("restore an")
    gm.press("Down", "Return")
    assert gm["A"].hp == 20 and "*" in gm.window.windowTitle()
    assert encounter_file.load(path).combatants[0].hp == 15


def test_a_failed_save_says_why_and_offers_save_as(gm, tmp_path):
    (tmp_path / "stick").mkdir()
    saved(gm, tmp_path / "stick" / "a.encounter")
    (tmp_path / "stick").rename(tmp_path / "unplugged")
    gm.type("d5\n")
    gm.press("Ctrl+S")
    assert "folder" in gm.words
    gm.click("Save As")
    gm.choose_file(tmp_path / "b.encounter")
    assert encounter_file.load(tmp_path / "b.encounter") == gm.encounter


def test_a_file_that_changed_on_disk_is_not_overwritten_without_asking(gm, tmp_path):
    path = saved(gm, tmp_path / "a.encounter")
    path.write_text("someone else's")
    gm.press("N", "Ctrl+S", "Esc")
    assert path.read_text() == "someone else's"
    gm.press("Ctrl+S")
    gm.click("Overwrite")
    assert encounter_file.load(path) == gm.encounter


def test_a_bad_file_is_named_and_the_open_encounter_stays(gm, tmp_path):
    before = gm.sit_at(abc("qod")).encounter
    (tmp_path / "bad.encounter").write_bytes(encounter_file.encode(before)[:300])
    gm.press("Ctrl+O")
    gm.choose_file(tmp_path / "bad.encounter")
    assert "bad.encounter" in gm.words and "cut short" in gm.words
    assert gm.encounter is before


def test_without_a_journal_play_goes_on_and_unsaved_work_is_asked_about(launch, home):
    home.mkdir()
    (home / "data").write_text("a file where the folder should be")
    gm = launch().sit_at(abc("qod"))
    gm.type("d5\n")
    assert gm["A"].hp == 15 and "journal cannot be written" in gm.words
    gm.press("Ctrl+Q")
    gm.click("Cancel")
    assert gm.window.isVisible()


def test_damaged_settings_are_set_aside_with_a_message(launch):
    folders.config_folder().mkdir(parents=True)
    (folders.config_folder() / "settings.json").write_text("{oops")
    assert "settings could not be read" in launch().words


def test_an_unexpected_exception_is_reported_and_changes_nothing(gm, monkeypatch):
    before = gm.sit_at(abc("qod")).encounter
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    monkeypatch.setattr(turns, "advance", lambda fight: 1 / 0)
    report_mishaps_to(gm.window)
    gm.press("N")
    assert isinstance(gm.front, QMessageBox) and "could not do that" in gm.words
    assert gm.encounter is before
    assert "ZeroDivisionError" in (folders.log_folder() / "errors.log").read_text()
