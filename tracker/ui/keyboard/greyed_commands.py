"""The key of a command that is greyed out says so. Qt would let it pass in silence."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from tracker.ui.commands import COMMANDS
from tracker.ui.session import Session


def not_possible(command: str) -> str:
    return f"“{COMMANDS[command].name}” is not possible now."


class GreyedCommands(QObject):
    def __init__(self, order_list: QWidget, actions: Mapping[str, QAction], session: Session) -> None:
        super().__init__(order_list)
        self._actions, self._session = actions, session
        order_list.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            pressed = QKeySequence(event.keyCombination())
            for name, action in self._actions.items():
                if not action.isEnabled() and pressed in action.shortcuts():
                    self._session.refuse(not_possible(name))
        return False
