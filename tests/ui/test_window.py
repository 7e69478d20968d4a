"""What holds for the whole window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QComboBox,
    QFileDialog,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMessageBox,
    QPlainTextEdit,
    QTextEdit,
    QWidget,
)

from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.ui import theme
from tracker.ui.commands import COMMANDS

INPUTS = (QLineEdit, QComboBox, QAbstractItemView, QPlainTextEdit, QTextEdit)
MARKUP = "Orc <big> & D&D [*]"


def every_screen(gm):
    """Runs each command, and yields while what it opened is in front."""
    for name in COMMANDS:
        action = gm.window.menus.actions[name]
        if action.isEnabled() and name not in ("quit", "remove", "forecast", "balance"):
            action.trigger()
            settle()
            yield name
            while gm.front is not gm.window:
                gm.front.reject()
                settle()
            gm.window.prompt.dismiss()
    gm.window.inspector.show_editors()
    for tab in range(gm.window.inspector.editors.tabs.count()):
        gm.window.inspector.editors.tabs.setCurrentIndex(tab)
        settle()
        yield f"tab {tab}"


def ours(gm):
    if isinstance(gm.front, QFileDialog):
        return []
    return [each for each in gm.front.findChildren(QWidget) if each.isVisible()]


def test_every_command_runs_and_every_input_has_a_name(gm, system):
    gm.open_sample(system)
    nameless = [
        (screen, type(widget).__name__)
        for screen in every_screen(gm)
        for widget in ours(gm)
        if isinstance(widget, INPUTS) and not isinstance(widget, QHeaderView)
        if not (widget.accessibleName() or widget.parent().accessibleName())
    ]
    assert nameless == []


def test_names_are_never_taken_for_markup_or_mnemonics(gm):
    table = abc("ettes", [MARKUP, "B"], notes=MARKUP, attacks=[{"kind": "melee", "name": MARKUP}])
    table.type(f"B {MARKUP}")
    seen = 0
    for _ in every_screen(gm.sit_at(table)):
        for widget in ours(gm):
            if isinstance(widget, QLabel) and "Orc" in widget.text():
                seen += 1
                assert widget.textFormat() == Qt.TextFormat.PlainText and not widget.buddy()
            if isinstance(widget, QAbstractButton) and "D&" in widget.text():
                assert "D&&D" in widget.text()
            if "Orc" in widget.toolTip():
                assert MARKUP in QTextDocumentFragment.fromHtml(widget.toolTip()).toPlainText()
        if isinstance(gm.front, QMessageBox):
            assert gm.front.textFormat() == Qt.TextFormat.PlainText
    assert seen


def test_a_title_is_shown_as_typed(gm):
    gm.sit_at(abc("qod")).press("Ctrl+E")
    gm.type(MARKUP + "\n")
    assert gm.window.windowHandle().title() == f"{MARKUP} * – Combat Tracker"


@pytest.mark.parametrize("name", ["Initiative list", "Log"])
def test_the_lists_keep_the_rules_of_a_qt_model(gm, qtmodeltester, name):
    qtmodeltester.check(gm.sit_at(abc("ettes")).find(name).model(), force_py=True)
    gm.press("Ctrl+D", "Del", "Del", "Ctrl+Z")
    assert gm.window.order.rows.rowCount() == 3


def test_an_empty_list_is_safe(gm, system):
    gm.sit_at(abc(system)).press("Ctrl+A", "Del")
    gm.type("nadhceyk")
    assert (gm.names, gm.front) == ([], gm.window)


def test_thirty_long_names_fit_a_small_screen(gm, system):
    table = Table(system)
    table.add("The Most Reverend Archimandrite of the Drowned Choir " * 3, count=30)
    table.start()
    gm.sit_at(table)
    assert gm.window.minimumSizeHint().width() <= 1280 and gm.window.minimumSizeHint().height() <= 720


def test_the_theme_and_the_text_size_are_remembered(launch):
    gm = launch().sit_at(abc("qod"))
    usual = gm.window.order.rowHeight(0)
    gm.press("Ctrl+T", *["Ctrl+="] * 3)
    assert gm.window.order.rowHeight(0) > usual
    gm.press("Ctrl+Q")
    theme.apply("light", 100)
    assert launch().window.order.rowHeight(0) > usual and theme.colours() is theme.DARK


def test_the_players_window_follows_the_fight_and_leaves_out_the_hidden(gm):
    gm.sit_at(abc("ettes")).press("Down", "V", "F9")
    players = gm.window.viewing.players
    gm.window.activateWindow()
    settle()
    gm.command("c -15")
    assert players.accessibleDescription() == "Now A, Unhurt; Next C, Near collapse; C takes 15 damage"
