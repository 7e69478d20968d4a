"""Pasting and dropping other people's stat blocks and files."""

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.exchange.toy_format import FIFTH, offer_it, toys
from tests.table import Table
from tests.ui.gm import settle
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import write_combatants
from tracker.storage import encounter_file
from tracker.storage.library_entry import new_entry
from tracker.ui import progress

pytestmark = pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")


@pytest.fixture(autouse=True)
def toy(monkeypatch):
    offer_it(monkeypatch)


@pytest.fixture
def fifth(gm):
    return gm.sit_at(Table("5e"))


def paste(gm, text):
    QGuiApplication.clipboard().setText(text)
    gm.press("Ctrl+V")


def drop(gm, thing):
    data = QMimeData()
    data.setText(thing) if isinstance(thing, str) else data.setUrls([QUrl.fromLocalFile(str(thing))])
    how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    QApplication.sendEvent(gm.front, QDragEnterEvent(QPoint(200, 200), *how))
    QApplication.sendEvent(gm.front, QDropEvent(QPointF(200, 200), *how))
    settle()


def kept(gm, name):
    found = gm.session.library.creature_named(FIFTH, name)
    return found and found.hp


def test_four_are_in_the_fight_in_three_inputs_and_one_undo_takes_them_out(fifth):
    paste(fifth, "@ Zug | 7")
    fifth.type("4\n")
    assert (fifth.names, fifth.keys_pressed) == (["Zug 1", "Zug 2", "Zug 3", "Zug 4"], 3)
    fifth.press("Ctrl+Z")
    assert fifth.names == []


def test_it_is_in_the_library_in_two_inputs(fifth, qtbot):
    paste(fifth, "@ Zug | 7")
    fifth.press("Alt+L")
    qtbot.waitUntil(lambda: fifth.front is fifth.window)
    assert (kept(fifth, "Zug"), fifth.keys_pressed, fifth.names) == (7, 2, [])


def test_with_no_fight_open_dropped_text_starts_one_of_its_game(gm):
    drop(gm, "@ Zug | 7\n@ Zag | 8")
    assert "no fight is open" in gm.words
    gm.press("Return")
    assert (gm.encounter.game.id, sorted(gm.names)) == ("5e", ["Zag", "Zug"])


def test_with_no_fight_open_labelled_lines_ask_for_the_game(gm):
    paste(gm, "Name: Rat\nHP: 3\nHabitat: cellars")
    gm.press("Down", "Return", "Return")
    assert (gm.encounter.game.id, gm["Rat"].hp) == ("ettes", 3)


def test_another_games_goes_to_its_own_library_and_leaves_the_fight(gm):
    paste(gm.sit_at(Table("ettes")), "@ Zug | 7")
    assert f"It is for {FIFTH.name}, and the open fight is Ettes Eternal" in gm.words
    gm.press("Return")
    assert (kept(gm, "Zug"), gm.encounter.game.id, gm.names) == (7, "ettes", [])


def test_another_games_may_be_read_for_the_open_fight(gm):
    paste(gm.sit_at(Table("ettes")), "Name: Rat\nHP: 3\nHabitat: cellars\n@ Zug | 7")
    gm.click("Read it for the open fight")
    gm.press("Return")
    assert gm.names == ["Rat"]


def test_our_own_text_of_another_game_may_start_a_fight(gm):
    sample = encounter_file.load(encounter_file.sample_path(GAMES["mrq"]))
    paste(gm.sit_at(Table("ettes")), write_combatants(sample.game, sample.listed()))
    gm.click("Start a new fight")
    assert (gm.encounter.game.id, len(gm.names)) == ("mrq", len(sample.combatants))


def test_an_encounter_is_opened_whatever_it_is_called(gm, tmp_path):
    (path := tmp_path / "fight.json").write_bytes(encounter_file.sample_path(FIFTH).read_bytes())
    drop(gm, path)
    assert gm.session.document.path.name == "fight.json"


def test_what_was_not_understood_is_marked_as_text_all_the_way_to_the_attack(fifth):
    remark = "it <b>sings</b> & 🎲 hums"
    paste(fifth, f"@ 🎲 <i>Zug | 7 | {remark}")
    shown = fifth.front.comparison
    assert f"⚠ By hand: {remark}" in shown.understood.toPlainText()
    assert "Notice: It is a toy." in shown.understood.toPlainText()
    assert [each.cursor.selectedText() for each in shown.text.extraSelections()] == [remark]
    fifth.press("Return")
    assert f"⚠ By hand: {remark}" in fifth.window.inspector.card.accessibleDescription()
    fifth.press("1")
    assert f"⚠ By hand: {remark}" in fifth.words
    assert "reminds" not in fifth.words


def test_a_bad_one_is_named_and_the_rest_are_taken(fifth):
    paste(fifth, "@ Zug | 7\n@ Bad | many\n@ Zag | 8")
    assert "will be left out: Bad." in fifth.words
    fifth.press("Return")
    assert sorted(fifth.names) == ["Zag", "Zug"]


def test_one_that_is_mended_is_the_gms_own(fifth):
    paste(fifth, "@ Zug | 7 | it sings")
    fifth.click("Mend as text")
    fifth.front.editor.setPlainText("Zug (foes)\nHitpoints 11.")
    fifth.press("Ctrl+Return")
    assert "All understood" in fifth.words
    fifth.click("Add to the library")
    paste(fifth, "@ Zug | 7 | it sings")
    fifth.click("Add to the library")
    assert ("You made or changed it" in fifth.words, kept(fifth, "Zug")) == (True, 11)


def bestiary(tmp_path, hp):
    (path := tmp_path / "beasts.dat").write_text(toys(*([f"Zug {n}", str(hp)] for n in range(300))))
    return path


@pytest.fixture
def short_slices(monkeypatch):
    monkeypatch.setattr(progress, "_SLICE", -1)


def test_a_bestiary_may_be_taken_before_it_is_read_and_is_updated_by_the_next(
    fifth, tmp_path, qtbot, short_slices
):
    before = len(fifth.session.library.summaries(FIFTH, "creature"))
    for hp in (5, 6):
        drop(fifth, bestiary(tmp_path, hp))
        assert fifth.find("Progress").text().startswith("Reading")
        fifth.press("Return")
        qtbot.waitUntil(lambda: fifth.front is fifth.window)
        assert len(fifth.session.library.summaries(FIFTH, "creature")) == before + 300
        assert kept(fifth, "Zug 299") == hp


@pytest.mark.parametrize("during", ["Reading", "Storing"])
def test_cancel_leaves_the_library_as_it_was(fifth, tmp_path, qtbot, short_slices, during):
    drop(fifth, bestiary(tmp_path, 5))
    fifth.press("Return")
    while not fifth.find("Progress").text().startswith(during):
        QApplication.processEvents()
    fifth.press("Escape")
    qtbot.wait(100)
    assert (fifth.front, kept(fifth, "Zug 0")) == (fifth.window, None)


@pytest.mark.parametrize("offer", [paste, drop])
def test_the_librarys_window_takes_a_spell_which_is_given_with_its_option(gm, offer):
    table = Table("5e")
    table.add("Witch")
    gm.sit_at(table).press("L")
    offer(gm, "@ Ember | spell\n@ Rime | spell")
    gm.press("Return")
    assert (gm.front.list.summary.name, "Added Ember and Rime" in gm.words) == ("Ember", True)
    gm.press("Return", "Shift+L")
    gm.type("rime\n")
    assert [(each.name, each.using) for each in gm["Witch"].options] == [
        ("Higher slot", "Ember"),
        ("Higher slot", "Rime"),
    ]


def test_a_word_is_still_pasted_into_the_librarys_search(fifth):
    fifth.press("L")
    paste(fifth, "zug")
    assert fifth.front.search.text() == "zug"


def test_the_library_is_filtered_by_a_range_of_challenge_and_by_type(fifth):
    beasts = [
        ("1/4", "ooze"),
        ("1/2", "ooze"),
        ("2", "Ooze (grey)"),
        ("2", "fey"),
        ("10", "ooze"),
        ("", "ooze"),
    ]
    fifth.session.library.add(
        new_entry(FIFTH, "creature", FIFTH.recruit(f"Zug {n}", 5, stats=stats))
        for n, (challenge, kind) in enumerate(beasts)
        for stats in [FIFTH.stats_type(challenge=challenge, creature_type=kind)]
    )
    fifth.press("L")
    fifth.type("zug")
    for name, value, left in (
        ("Challenge from", "1/2", "1234"),
        ("Type", "Ooze", "124"),
        ("Challenge to", "2", "12"),
    ):
        fifth.choose(name, value)
        assert "".join(each.name[-1] for each in fifth.front.list.summaries) == left


def test_a_wordy_creatures_card_shows_how_each_ability_opens_and_still_marks_it(gm):
    words = "It goes on and on. " * 25
    spells = [
        {"kind": "action", "name": f"Drone {n}", "description": f"{words}By hand: hum."} for n in range(5)
    ]
    table = Table("5e")
    table.add("Bard", attacks=spells)
    card = gm.sit_at(table).window.inspector.card.accessibleDescription()
    assert (card.count("It goes"), card.count("⚠ By hand")) == (5 * 6, 5)
