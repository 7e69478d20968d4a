"""A dialog that opens by itself may be met by a key that was meant for the window."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt, SignalInstance
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from tracker.ui.commands import portable

_HELD_KEYS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)


class FirstKey(QObject):
    def __init__(
        self, dialog: QWidget, closed: SignalInstance, acts: Mapping[str, Callable[[], object]]
    ) -> None:
        """If the first key pressed in `dialog` is one of `acts`, it does that instead."""
        super().__init__(dialog)
        self._acts, self._watched = acts, dialog.focusWidget()
        self._watched.installEventFilter(self)
        closed.connect(self._stop)

    def _stop(self) -> None:
        self._watched.removeEventFilter(self)
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if (
            not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress)
            or event.key() in _HELD_KEYS
        ):
            return False
        self._stop()
        if act := self._acts.get(portable(QKeySequence(event.keyCombination()))):
            act()
        return act is not None
