"""Telling a held key from one that is pressed again."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from tracker.ui.widgets import ENTER_KEYS

_SHORTEST_HOLD_MS = 100
"""No system starts repeating sooner."""
_LONGEST_GAP_MS = 2
"""Between a repeat's release and its press. No finger is as quick."""
_FINAL_KEYS = (*ENTER_KEYS, Qt.Key.Key_Escape, Qt.Key.Key_Delete)


class Repeats:
    """X11 sends a repeat as a release and a press at one instant.

    Qt flags the pair only if it happens to read both together, and then also flags a letter that a macro
    types twice. The events' own times tell which it is, however late they are read.
    """

    def __init__(self) -> None:
        self._code = 0
        self._down_since = 0
        self._released: int | None = None

    def is_repeat(self, event: QKeyEvent) -> bool:
        code, now = event.nativeScanCode(), event.timestamp()
        if not code or code != self._code:
            return event.isAutoRepeat()
        held_long = now - self._down_since >= _SHORTEST_HOLD_MS
        if event.type() == QEvent.Type.KeyRelease or self._released is None:
            return held_long and event.isAutoRepeat()
        return held_long and 0 <= now - self._released <= _LONGEST_GAP_MS

    def note(self, event: QKeyEvent) -> None:
        if event.type() != QEvent.Type.KeyRelease:
            if not self.is_repeat(event):
                self._down_since = event.timestamp()
            self._code, self._released = event.nativeScanCode(), None
        elif event.nativeScanCode() == self._code:
            self._released = event.timestamp()


class HeldKey:
    """A held `D` opens the prompt and must not go on to type in it, nor a held Enter answer what is next."""

    def __init__(self) -> None:
        self._pressed_in: QWidget | None = None

    def note(self, press: QKeyEvent) -> None:
        if not press.isAutoRepeat():
            self._pressed_in = QApplication.focusWidget()

    def is_spent(self, repeat: QKeyEvent) -> bool:
        acts = is_typing(repeat) or repeat.key() in _FINAL_KEYS
        return acts and QApplication.focusWidget() is not self._pressed_in


def is_typing(event: QKeyEvent) -> bool:
    """A letter, digit or sign, with no more than Shift held."""
    held = event.modifiers() & ~(Qt.KeyboardModifier.ShiftModifier | Qt.KeyboardModifier.KeypadModifier)
    return not held and event.key() < Qt.Key.Key_Escape  # Keys without a character are numbered from there.
