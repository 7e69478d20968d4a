"""Other keyboards, screens and readers than the tests' own, by pretending."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QRect, Qt
from PySide6.QtGui import QAccessible, QAction, QGuiApplication, QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from tests.table import abc
from tests.ui.gm import settle
from tracker.errors import Refusal
from tracker.ui import announcer, commands, key_names, screens
from tracker.ui.keyboard.positions import latin_key


@pytest.fixture
def mac(monkeypatch):
    monkeypatch.setattr(key_names, "IS_MAC", True)


def pressed(letter, scan_code, virtual_key=0):
    held = Qt.KeyboardModifier.NoModifier
    return QKeyEvent(QEvent.Type.KeyPress, ord(letter.upper()), held, scan_code, virtual_key, 0, letter)


@pytest.mark.parametrize(
    ("platform", "letter", "codes", "latin"),
    [
        ("linux", "т", (57,), "N"),
        ("linux", "δ", (40,), "D"),
        ("linux", "б", (59,), ","),
        ("win32", "ы", (0x1F, 0x53), "S"),
        ("win32", "я", (0x2C, 0x5A), "Z"),
        ("darwin", "т", (0, 0x2D), "N"),
        ("darwin", "ф", (0, 0), "A"),
        ("darwin", "д", (0, 0x25), "L"),
        ("linux", "a", (24,), None),
        ("linux", "ù", (48,), None),
    ],
)
def test_only_other_alphabets_go_by_position(platform, letter, codes, latin):
    assert latin_key(pressed(letter, *codes), platform) == (latin and ord(latin))


def test_every_command_has_a_key_that_a_mac_laptop_has(mac):
    lacking = r"(.*\+)?(F\d+|Del|Ins|Home|End|PgUp|PgDown)|Ctrl\+(Alt\+)?(H|M|Space|Tab)|Ctrl\+Shift\+[Q345]"
    keys = [key_names.here(each.key) for each in commands.COMMANDS.values() if each.key]
    assert [key for key in keys if re.fullmatch(lacking, key)] == []
    assert len(set(keys)) == len(keys)


def test_a_mac_has_its_own_key_beside_the_usual_one(mac, gm):
    gm.sit_at(abc("ettes"))
    assert gm.window.menus.key("players_window") == "⌘J"
    for key in ("Ctrl+J", "F9"):
        gm.press(key)
        assert gm.window.viewing.players.isVisible()
        gm.window.viewing.players.close()
        gm.window.activateWindow()
        settle()
    with pytest.raises(Refusal, match="⌘J is already"):
        commands.rebind({}, "save", "Ctrl+J")


def test_keys_in_text_are_named_as_on_a_mac(mac):
    assert key_names.in_text("`Ctrl+Shift+Z`, Alt+Up, `Del` or F1.") == "`⇧⌘Z`, ⌥↑, `⌘⌫` or ⌘/."


def test_only_three_entries_may_move_to_a_macs_application_menu(gm):
    actions = gm.window.menus.actions
    moved = {name for name, each in actions.items() if each.menuRole() != QAction.MenuRole.NoRole}
    assert moved == {"about", "quit", "settings"}


def test_a_window_is_brought_back_on_to_the_screen(gm):
    screen = QGuiApplication.primaryScreen()
    gm.sit_at(abc("ettes")).press("F9")
    theirs = gm.window.viewing.players
    theirs.setGeometry(QRect(5000, -900, 3000, 2000))
    screens.fit(theirs, screen)
    assert screen.availableGeometry().contains(theirs.geometry())


@pytest.mark.parametrize("is_active", [True, False])
def test_a_screen_reader_is_told_of_damage_turns_and_refusals(gm, monkeypatch, is_active):
    heard = []
    reader = SimpleNamespace(
        isActive=lambda: is_active,
        updateAccessibility=lambda event: heard.append(event.message()),
        AnnouncementPoliteness=QAccessible.AnnouncementPoliteness,
    )
    monkeypatch.setattr(announcer, "QAccessible", reader)
    gm.sit_at(abc("ettes")).press("D", "3", "Return", "N")
    gm.session.refuse("Not now.")
    if is_active:
        assert "3" in heard[0] and heard[-1] == "Not now."
        assert any("Now: " in each for each in heard)
        assert gm.window.inspector.card.accessibleName() == f"Stat card: {gm.window.order.current().name}"
    else:
        assert heard == []


@pytest.mark.skipif(sys.platform == "darwin", reason="The codes are those of a PC's keyboard.")
def test_russian_letters_run_commands_and_are_typed_in_fields(gm):
    def strike(letter, scan_code, held=Qt.KeyboardModifier.NoModifier):
        code = scan_code + (0 if sys.platform == "win32" else 8)
        for kind in (QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
            event = QKeyEvent(kind, ord(letter.upper()), held, code, 0, 0, letter)
            QGuiApplication.sendEvent(gm.window.windowHandle(), event)
            settle()
            settle()

    gm.sit_at(abc("ettes"))
    strike("т", 49)
    assert gm.encounter[gm.encounter.active].name == "B"
    strike("я", 44, Qt.KeyboardModifier.ControlModifier)
    assert gm.encounter[gm.encounter.active].name == "A"
    gm.window.log.search.setFocus()
    strike("т", 49)
    assert gm.window.log.search.text() == "т"


@pytest.mark.parametrize(
    "command", ["attack", "correct", "edit", "library", "edit_as_text", "keys", "forecast", "campaigns"]
)
def test_nothing_on_a_mac_names_a_key_that_it_lacks(mac, gm, command):
    gm.sit_at(abc("ettes")).press("D", "3", "Return")
    gm.window.run(command)
    settle()
    shown = [each for each in QApplication.allWidgets() if each.isVisible()]
    texts = [each.toolTip() for each in shown]
    texts += [each.text() for each in shown if isinstance(each, QLabel | QAbstractButton)]
    assert any("⌘" in each for each in texts)
    assert [each for each in texts if re.search(r"\b(Ctrl|Alt|Del|Ins|F\d+)\b", each)] == []


def test_a_window_that_was_left_on_a_missing_screen_opens_on_this_one(launch):
    first = launch()
    first.window.move(9000, 300)
    first.window.close()
    assert first.session.settings.layout["window"]
    assert QGuiApplication.primaryScreen().geometry().intersects(launch().window.geometry())


PROJECTOR = """
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QApplication
from tracker.ui import players_window
from tracker.ui.application import make_application, make_window

application, window = make_application(), make_window(None)
laptop, projector = application.screens()
window.filing.begin_empty(window.session.games["ettes"])

class Plugged(QGuiApplication):
    present = [laptop]
    screens = staticmethod(lambda: Plugged.present)

def where():
    QApplication.processEvents()
    box = window.viewing.players.geometry()
    print(*[each.name() for each in (laptop, projector) if each.geometry().contains(box)])

window.run("players_window")
window.run("players_window")
players_window.QGuiApplication = Plugged
window.run("players_window")
where()
window.run("players_window")
Plugged.present = [laptop, projector]
window.run("players_window")
where()
Plugged.present = [laptop]
application.screenRemoved.emit(projector)
where()
"""


def test_the_players_window_follows_a_projector(tmp_path):
    """Qt's screens cannot be changed while it runs, so one of two is kept from the window for a time."""
    sizes = {"laptop": (0, 1366, 768), "projector": (1366, 800, 600)}
    config = [
        {"name": name, "x": x, "y": 0, "width": width, "height": height, "logicalDpi": 96, "dpr": 1}
        for name, (x, width, height) in sizes.items()
    ]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": config}))
    platform = {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(Path(__file__).parents[2]),
    }
    said = subprocess.check_output([sys.executable, "-c", PROJECTOR], cwd=tmp_path, env=os.environ | platform)
    assert said.split() == [b"laptop", b"projector", b"laptop"]
