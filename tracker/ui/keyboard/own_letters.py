"""A box, list or grid takes the letters and digits typed in it, which would otherwise be commands."""

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QComboBox, QWidget

from tracker.ui.keyboard.repeats import is_typing

_FOR_COMMANDS = "lettersAreCommands"


def leave_letters_to_commands(*views: QWidget) -> None:
    """For the lists from which the fight is run."""
    for view in views:
        view.setProperty(_FOR_COMMANDS, True)


class OwnLetters(QObject):
    """Text fields and spin boxes see to this themselves."""

    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        application.focusChanged.connect(self._focus_moved)

    def _focus_moved(self, _: QWidget | None, now: QWidget | None) -> None:
        if isinstance(now, QComboBox | QAbstractItemView) and not now.property(_FOR_COMMANDS):
            now.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and is_typing(event):
            event.accept()
            return True
        return False
