"""Editing, copying, pasting and importing combatants as text."""

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication

from tests.table import abc
from tests.ui.gm import settle
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.ui.stat_text.dialog import EXAMPLES

WOLVES = "# Wolf\n- Hitpoints 9\n\n# Alpha (neutral)\n- Hitpoints 14\n"


def write(gm, text):
    gm.front.editor.insertPlainText(text)
    gm.front.editor.check()


def marked(gm):
    return [each.cursor.selectedText() for each in gm.front.editor.extraSelections()]


def test_an_edit_as_text_is_one_undo_step(gm, system):
    gm.sit_at(abc(system))
    before = gm.encounter
    gm.press("Shift+E")
    write(gm, "\n".join((*EXAMPLES, "Effect Dazzled: for 2 rounds", "Left: Fury 1")))
    gm.press("Ctrl+Return")
    a = gm["A"]
    assert [each.name for each in (*a.abilities, *a.options, *a.traits)] == ["Roar", "Heavy Blow", "Thorns"]
    assert (gm.conditions("A"), a.spent, gm.active, gm.list_has_keys) == (
        ["Dazzled"],
        {"counter:Fury": 2},
        "A",
        True,
    )
    gm.press("Ctrl+Z")
    assert gm.encounter.combatants == before.combatants


def test_a_fault_is_marked_as_it_is_typed_and_nothing_is_applied_or_lost(gm, qtbot):
    gm.sit_at(abc("ettes")).press("Shift+E")
    before, editor = gm.encounter, gm.front.editor
    editor.insertPlainText('Armour 3\nAction "🐺": Pronee')
    qtbot.waitUntil(lambda: marked(gm) == ["Pronee"])
    assert "Did you mean “Prone”?" in gm.words
    gm.press("Ctrl+Return")
    assert gm.encounter is before and editor.textCursor().selectedText() == "Pronee"
    gm.press("Esc")
    gm.click("Go back")
    assert gm.front.editor is editor and "Armour 3" in editor.toPlainText()


def test_a_second_combatant_is_refused_in_an_edit(gm):
    gm.sit_at(abc("ettes")).press("Shift+E")
    write(gm, "Rat (foes)\nHitpoints 2")
    gm.press("Ctrl+Return")
    assert "Rat starts another" in gm.words and gm.names == ["A", "B", "C"]


def test_tab_completes_and_enter_starts_a_new_line(gm, qtbot):
    gm.sit_at(abc("ettes")).press("Shift+E")
    editor = gm.front.editor
    write(gm, "Points Fervour: 3\nAction Pray: 1 ")
    qtbot.keyClicks(editor, "fer")
    popup = editor.completer.popup()
    assert popup.isVisible()
    qtbot.keyClick(popup, "\t")
    qtbot.keyClicks(editor, "; Stun")
    qtbot.keyClick(popup, "\r")
    assert editor.toPlainText().endswith("Action Pray: 1 Fervour; Stun\n") and not popup.isVisible()


def test_going_to_a_fault_takes_the_offered_words_away(gm, qtbot):
    gm.sit_at(abc("ettes")).press("Shift+E")
    editor = gm.front.editor
    qtbot.keyClicks(editor, "Trait Keen: +3 dam")
    assert editor.completer.popup().isVisible()
    gm.find("Apply").click()
    assert editor.textCursor().selectedText() == "dam" and not editor.completer.popup().isVisible()


def test_copying_and_pasting_rows_makes_their_like(gm, system):
    gm.open_sample(system)
    first, count = gm.window.order.current(), len(gm.names)
    gm.press("Ctrl+C")
    game = gm.encounter.game
    assert QGuiApplication.clipboard().text() == write_combatant(game, first) + "\n"
    gm.press("Ctrl+V")
    (copy,) = gm.window.order.selected()
    assert len(gm.names) == count + 1 and copy.id != first.id
    assert (copy.stats, copy.abilities, copy.locations) == (first.stats, first.abilities, first.locations)


def test_ctrl_c_in_a_field_copies_its_words(gm):
    gm.sit_at(abc("ettes")).type("mhello")
    QApplication.focusWidget().selectAll()
    gm.press("Ctrl+C")
    assert QGuiApplication.clipboard().text() == "hello"


def test_a_pasted_text_with_a_fault_opens_to_be_mended(gm):
    gm.sit_at(abc("ettes"))
    QGuiApplication.clipboard().setText("Rat (foes)\r\nHitpoints 2. Armuor 1.")
    gm.press("Ctrl+V")
    assert marked(gm) == ["Armuor 1"] and gm.names == ["A", "B", "C"]
    write(gm, "Armour 1")
    gm.press("Ctrl+Return")
    assert gm["Rat"].stats.armor == 1


def test_a_file_of_stat_blocks_goes_to_the_encounter_or_the_library(gm, tmp_path):
    gm.sit_at(abc("ettes"))
    (path := tmp_path / "wolves.md").write_text(WOLVES)
    for button in ("Add to the library", "Add to the encounter"):
        gm.press("Ctrl+I")
        gm.choose_file(path)
        assert "Wolf and Alpha" in gm.words
        gm.click(button)
        settle()
    assert (gm["Wolf"].hp, gm["Alpha"].side) == (9, "neutral")
    game = gm.encounter.game
    assert gm.session.library.creature_named(game, "Alpha") == read_combatants(game, WOLVES)[1]


def test_a_new_combatant_is_written_from_its_name_on(gm, system):
    gm.sit_at(abc(system, start=False)).press("Shift+J")
    gm.type("Meg")
    gm.press("Ctrl+Return")
    assert gm["Meg"].hp == (10 if gm.encounter.game.needs_hitpoints else 0)
