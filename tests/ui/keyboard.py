"""Keys as a system sends them: all to the window that had the keyboard, however late they are read."""

from itertools import count

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.ui.gm import settle
from tracker.ui.keyboard import typing_ahead

PRESS, RELEASE = QEvent.Type.KeyPress, QEvent.Type.KeyRelease
_STARTS = count(10_000, 10_000)
_TEXTS = {"Space": " ", "Return": "\r", "Tab": "\t"}


def post(kind, chord, at, *, flagged=False):
    keys = QKeySequence(chord)[0]
    held, name = keys.keyboardModifiers(), QKeySequence(keys.key()).toString()
    text = _TEXTS.get(name, name if len(name) == 1 else "")
    text = {Qt.KeyboardModifier.NoModifier: text.lower(), Qt.KeyboardModifier.ShiftModifier: text}.get(
        held, ""
    )
    scan_code = int(keys.key())
    event = QKeyEvent(kind, keys.key(), held, scan_code, 0, 0, text, flagged)
    event.setTimestamp(at)
    QApplication.postEvent(QGuiApplication.focusWindow(), event)


def catch_up():
    settle()
    for _ in range(10_000):
        if typing_ahead.install().is_idle:
            return settle()
        QTest.qWait(1)
    raise AssertionError("Keys are still waiting.")


def burst(keys):
    """Every key is sent before the event loop turns. Single letters are in lower case unless shifted."""
    at = next(_STARTS)
    for chord in keys.split():
        post(PRESS, chord, at)
        post(RELEASE, chord, at)
    catch_up()


def hold(chord, repeats, *, flagged=False):
    """As X11 sends it: after half a second, a release and a press at one instant, 25 times a second."""
    start = next(_STARTS)
    post(PRESS, chord, start)
    for number in range(repeats):
        for kind in (RELEASE, PRESS):
            post(kind, chord, start + 500 + 40 * number, flagged=flagged)
        settle()
    post(RELEASE, chord, start + 500 + 40 * repeats)
    catch_up()


def tap_twice(chord, *, down, gap, flagged=False):
    start = next(_STARTS)
    post(PRESS, chord, start)
    post(RELEASE, chord, start + down, flagged=flagged)
    post(PRESS, chord, start + down + gap, flagged=flagged)
    post(RELEASE, chord, start + 2 * down + gap)
    catch_up()
