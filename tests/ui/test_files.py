"""Nothing that the window has shown as done is lost."""

import sys

import pytest
from PySide6.QtWidgets import QMessageBox

from tests.table import abc
from tests.ui.gm import settle
from tracker.model import turns
from tracker.storage import encounter_file, folders
from tracker.ui.crash_report import report_crashes_to
from tracker.ui.forms.lists import ListEditor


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
    report_crashes_to(gm.window)
    gm.press("N")
    assert isinstance(gm.front, QMessageBox) and "could not do that" in gm.words
    assert gm.encounter is before
    assert "ZeroDivisionError" in (folders.log_folder() / "errors.log").read_text()


def test_a_file_that_changed_between_starts_is_offered_beside_the_fight_as_it_was_left(launch, tmp_path):
    gm = launch()
    path = saved(gm, tmp_path / "a.encounter")
    gm.press("Ctrl+Q")
    encounter_file.save(theirs := abc("qod", "XY").encounter, path)
    again = launch()
    assert "a.encounter has changed on disk" in again.words and "*" in again.window.windowTitle()
    again.click("Open the file as it is now")
    assert (again.encounter, again.session.document.unsaved) == (theirs, False)
    again.press("Ctrl+Shift+O", "Return")
    again.click("Carry on as I left it")
    assert again.encounter == gm.encounter


def test_a_file_that_went_between_starts_can_be_saved_again(launch, tmp_path):
    gm = launch()
    path = saved(gm, tmp_path / "a.encounter")
    gm.press("Ctrl+Q")
    path.unlink()
    again = launch()
    assert "a.encounter is gone" in again.words and "*" in again.window.windowTitle()
    again.click("Save it again")
    again.choose_file(path)
    assert encounter_file.load(path) == gm.encounter


@pytest.mark.parametrize(
    ("command", "typed", "written"),
    [
        ("save as", "Session 3.5", "Session 3.5.encounter"),
        ("save as", "Session 3", "Session 3.encounter"),
        ("save as", "St. Ives.encounter", "St. Ives.encounter"),
        ("export the roster", "Session 3.5", "Session 3.5.csv"),
        ("export the log", "Session 3.5.txt", "Session 3.5.txt"),
    ],
)
def test_a_name_with_a_full_stop_in_it_gets_its_suffix(gm, tmp_path, command, typed, written):
    (folder := tmp_path / "out").mkdir()
    gm.sit_at(abc("qod")).command(command)
    gm.choose_file(folder / typed)
    assert [path.name for path in folder.iterdir()] == [written]


def test_a_file_that_has_the_name_only_with_its_suffix_is_not_replaced_unasked(gm, tmp_path):
    (path := tmp_path / "Session 3.5.encounter").write_text("last week's")
    gm.sit_at(abc("qod")).press("Ctrl+S")
    gm.choose_file(tmp_path / "Session 3.5")
    assert "already exists" in gm.words and path.read_text() == "last week's"
    gm.click("Replace it")
    assert encounter_file.load(path) == gm.encounter


def test_notes_are_kept_as_they_are_typed_in_one_step(launch, qtbot):
    gm = launch().sit_at(abc("qod"))
    gm.press("F6", "Right", "Right", "Right", "Tab")
    for typed, whole in (("Owes ", "Owes "), ("Ada", "Owes Ada")):
        gm.type(typed)
        qtbot.waitUntil(lambda whole=whole: gm["A"].notes == whole)
    assert gm.log.count("Notes edited") == 1
    gm.session.close()  # As a crash would, with no chance to leave the field.
    again = launch()
    assert again["A"].notes == "Owes Ada"
    again.press("Ctrl+Z")
    assert (again["A"].notes, again.session.document.history.undo_label) == ("", None)


def test_notes_past_their_limit_stay_and_so_does_the_refusal(gm, tmp_path, qapp):
    saved(gm, tmp_path / "a.encounter")
    gm.press("F6", "Right", "Right", "Right", "Tab")
    qapp.clipboard().setText("x" * 50_001)
    gm.press("Ctrl+V", "Ctrl+S")
    notes, status = gm.front.focusWidget(), gm.window.status.text()
    assert len(notes.toPlainText()) == 50_001
    assert "the most allowed is 50,000" in status and "Saved" not in status
    gm.press("Backspace", "Ctrl+S")
    assert (len(gm["A"].notes), gm.window.status.text()[:5]) == (50_000, "Saved")


@pytest.mark.parametrize(("typed", "cause"), [("99", "hp is 99"), ("9x", "not a whole number")])
def test_a_refused_number_stays_through_saving_and_is_asked_about_on_quitting(gm, tmp_path, typed, cause):
    saved(gm, tmp_path / "a.encounter")
    gm.press("E")
    gm.fill("Hitpoints Current", typed + "\n")
    gm.press("Ctrl+S")
    assert (gm.find("Hitpoints Current").text(), gm["A"].hp) == (typed, 20)
    assert cause in gm.window.status.text() and "Saved" not in gm.window.status.text()
    for tab in (1, 0):
        gm.window.inspector.editors.tabs.setCurrentIndex(tab)
    gm.press("Ctrl+Q")
    assert cause in gm.words
    gm.click("Go back")
    gm.fill("Hitpoints Current", "9\n")
    assert (gm["A"].hp, gm.window.refused_edit()) == (9, "")


def test_a_refused_item_of_a_list_keeps_its_dialog_open(gm):
    gm.sit_at(abc("mrq")).press("F6")
    gm.window.inspector.editors.page.findChild(ListEditor).add.click()
    settle()
    gm.fill("Skill %", "many\n")
    assert "whole number" in gm.words and not gm["A"].stats.parries
    gm.fill("Skill %", "40\n")
    assert [each.skill for each in gm["A"].stats.parries] == [40]
