"""No key is lost, doubled or sent to the wrong place, however fast it is typed or long it is held."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QLineEdit,
    QListWidget,
    QSpinBox,
    QTableWidget,
)

from tests.table import abc
from tests.ui.gm import settle
from tests.ui.keyboard import burst, catch_up, hold, tap_twice
from tracker.ui import widgets
from tracker.ui.keyboard import windows


@pytest.fixture
def gm(gm):
    return gm.sit_at(abc("ettes", "ABCDEF"))


def test_several_commands_through_their_dialogs(gm):
    burst("D 5 Return L 4 Space B A N D I T Return J Shift+O G G Tab 9 Return D 3 Return N N")
    assert [name for name in sorted(gm.names) if len(name) > 1] == [
        *(f"Bandit {number}" for number in (1, 2, 3, 4)),
        "Ogg",
    ]
    assert (gm["A"].hp, gm["Ogg"].hp, gm.list_has_keys) == (15, 6, True)
    assert gm.session.document.history.undo_label == "Next turn"


@pytest.mark.parametrize(
    "keys",
    [
        "L G O B Return A Ctrl+Return N A Return Return Esc",
        "K Return N",
        "Shift+C P R O Tab Return N",
        "Shift+C D A Z Z Y Return N",
        "Ctrl+K B Space - 1 1 Return Ctrl+K L I B R A R Y Return G O B Return N",
        "Alt+G Down Down Return D 2 Return",
        "L Esc L Esc L G O B Return Del N",
        "L Alt+R 2 Space G O B Return N",
        "E Shift+Z Return N",
        "Ctrl+Shift+E Esc Ctrl+Shift+R Return N",
    ],
)
def test_a_burst_does_what_the_same_keys_do_slowly(gm, qtbot, keys):
    results = []
    for bursts in (keys.split(), [keys]):
        gm.sit_at(abc("ettes", "ABCDEF")).session.random.seed(1)
        before = gm.log
        for each in bursts:
            burst(each)
            if each.startswith("Alt+"):
                # A mnemonic's button stays down for a moment.
                qtbot.waitUntil(lambda: not any(it.isDown() for it in gm.front.findChildren(QAbstractButton)))
        assert gm.log != before and gm.list_has_keys
        results.append(gm.log)
    assert results[0] == results[1]


def plain_dialog(parent):
    dialog, field = QDialog(parent), QLineEdit()
    dialog.setLayout(widgets.column(field, widgets.button("OK", dialog.accept, default=True)))
    return dialog, field


def test_a_dialog_that_knows_nothing_of_this_is_served_though_the_system_is_slow(gm, monkeypatch):
    dialog, field = plain_dialog(gm.window)
    main, has_the_keys = QGuiApplication.focusWindow(), windows.has_the_keys
    monkeypatch.setattr(windows, "has_the_keys", lambda window: window is not dialog and has_the_keys(window))
    dialog.open()
    for letter in "no":  # Qt's own path, which drops the keys of a window that a dialog blocks.
        QTest.keyClick(main, letter)
    settle()
    assert field.text() == ""
    monkeypatch.undo()
    catch_up()
    assert (field.text(), gm.active) == ("no", "A")


def test_keys_do_not_wait_for_ever_for_a_dialog_that_is_refused_the_keyboard(gm, monkeypatch):
    dialog, field = plain_dialog(gm.window)
    monkeypatch.setattr(windows, "has_the_keys", lambda _: False)
    dialog.open()
    burst("N O")
    assert (field.text(), gm.active) == ("no", "A")


def test_another_window_keeps_its_own_keys_while_a_dialog_is_open(gm):
    gm.press("F9")
    dialog, field = plain_dialog(gm.window)
    dialog.open()
    settle()
    gm.window.viewing.players.activateWindow()
    settle()
    burst("X F11")
    assert (field.text(), gm.window.viewing.players.isFullScreen()) == ("", True)


def test_dice_typed_ahead_reach_a_riposte_that_opens_by_itself(gm):
    axe = {"kind": "melee", "name": "Axe", "skill": 60, "damage": "1d8"}
    gm.sit_at(abc("mrq", "AB", attacks=[axe], stats={"parry": 50}))
    burst("Down A 9 0 Return 1 Ctrl+Return 3 0 Return 9 9 Return 6 Ctrl+Return")
    assert (gm["A"].hp, gm["B"].hp, gm.list_has_keys) == (14, 20, True)


def test_a_number_key_and_its_dice_through_the_attack_dialog(gm):
    sword = {"kind": "weapon", "name": "Sword", "bonus": 5, "weapon_die": "2d6", "crit_chance": 0}
    gm.sit_at(abc("qod", attacks=[sword], stats={"glance_ac": 13, "hit_ac": 17}))
    burst("Down 1 1 5 Return 1 1 Ctrl+Return N D 2 Return")
    assert (gm["B"].hp, gm.active, gm.list_has_keys) == (20 - 11 - 2, "B", True)


def test_a_file_name_is_typed_through_the_completions_of_qts_own_dialog(gm, tmp_path):
    (tmp_path / "ford at dusk.encounter").touch()
    gm.session.remember(folder=str(tmp_path))
    burst("Ctrl+S Ctrl+A F O R D Return N")
    assert (gm.session.document.path, gm.active) == (tmp_path / "ford.encounter", "B")


def test_the_window_behind_a_dialog_stays_deaf_to_the_mouse(gm):
    button = gm.window.menus.buttons["next_turn"]
    spot = button.mapTo(gm.window, button.rect().center())
    plain_dialog(gm.window)[0].open()
    for _ in ("before it has the keyboard", "after"):
        QTest.mouseClick(gm.window.windowHandle(), Qt.MouseButton.LeftButton, pos=spot)
        settle()
        assert gm.active == "A"


@pytest.mark.parametrize("flagged", [False, True])
class TestHolding:
    def test_next_turn_acts_once(self, gm, flagged):
        hold("N", 3, flagged=flagged)
        assert gm.active == "B"

    def test_remove_acts_once(self, gm, flagged):
        hold("Del", 3, flagged=flagged)
        assert gm.names == list("BCDEF")

    def test_a_command_is_not_typed_into_its_own_prompt(self, gm, flagged):
        hold("D", 3, flagged=flagged)
        assert QApplication.focusWidget().text() == ""

    def test_arrows_repeat(self, gm, flagged):
        hold("Down", 3, flagged=flagged)
        assert gm.selected == ["E"]

    def test_undo_repeats(self, gm, flagged):
        gm.type("nnnnn")
        hold("Ctrl+Z", 3, flagged=flagged)
        assert gm.active == "B"

    def test_typing_repeats(self, gm, flagged):
        gm.press("M")
        hold("N", 3, flagged=flagged)
        assert QApplication.focusWidget().text() == "nnnn"


@pytest.mark.parametrize(
    ("down", "gap", "flagged"), [(40, 30, False), (700, 20, False), (0, 0, False), (0, 0, True)]
)
def test_two_presses_count_twice(gm, down, gap, flagged):
    tap_twice("N", down=down, gap=gap, flagged=flagged)
    assert gm.active == "C"


@pytest.mark.parametrize("type_keys", [burst, None])
def test_a_letter_in_the_tier_box_chooses_a_tier(gm, type_keys):
    gm.press("E")
    tier = gm.go_to("Tier")
    gm.press("End")
    (type_keys or gm.press)("J")
    assert (tier.currentText(), gm["A"].stats.tier, gm.front) == ("Journeyman", "journeyman", gm.window)
    gm.press("Esc", "N")
    assert gm.active == "B"


def test_any_list_grid_or_number_keeps_its_letters_and_digits_but_not_other_commands(gm):
    names, grid, number = QListWidget(gm.window), QTableWidget(1, 1, gm.window), QSpinBox(gm.window)
    names.addItems(["Axe", "Net"])
    grid.setCurrentCell(0, 0)
    for widget, key in ((names, "N"), (grid, "N"), (number, "1")):
        widget.show()
        widget.setFocus()
        burst(key)
    assert (names.currentItem().text(), grid.item(0, 0).text(), gm.active) == ("Net", "n", "A")
    assert "1" in number.text()
    names.setFocus()
    gm.press("Ctrl+K")
    assert gm.window.prompt.isVisible()
