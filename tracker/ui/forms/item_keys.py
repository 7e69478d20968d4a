"""The keys that every editable list shares."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.ui import key_names, widgets

NEW, EDIT, DUPLICATE, REMOVE = ("N", "Ins"), ("Return", "Enter", "F2"), ("Ctrl+D",), ("Del", "Backspace")
UP, DOWN = ("Alt+Up",), ("Alt+Down",)


class ItemKeys(QObject):
    """While the list has the keys, these press its buttons, ahead of the window's own shortcuts."""

    def __init__(self, items: QWidget) -> None:
        super().__init__(items)
        self._buttons: dict[str, QPushButton] = {}
        items.installEventFilter(self)

    def button(
        self, text: str, keys: tuple[str, ...], pressed: Callable[[], object], name: str = ""
    ) -> QPushButton:
        """One with a `name` has only a sign for its text."""
        button = widgets.button(text, pressed)
        native = key_names.name("Backspace" if key_names.IS_MAC and keys == REMOVE else keys[0])
        button.setToolTip(widgets.tip(f"{name or text.rstrip('…')} ({native} in the list)"))
        if name:
            button.setAccessibleName(name)
            button.setFixedWidth(2 * button.fontMetrics().height())
        self._buttons |= dict.fromkeys((QKeySequence(key).toString() for key in keys), button)
        return button

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        held = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        button = self._buttons.get(QKeySequence(event.key() | held.value).toString())
        if button is None:
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            button.click()
        return True
