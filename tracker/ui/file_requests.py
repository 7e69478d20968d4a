"""macOS names a double-clicked file in an event, not on the command line."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    """A subclass, as an event filter would take every event of every widget through Python."""

    def __init__(self, arguments: list[str]) -> None:
        self._waiting: list[Path] = []
        self._open: Callable[[Path], object] | None = None
        super().__init__(arguments)
        self._again = QTimer(self, interval=100)
        self._again.timeout.connect(self._open_waiting)

    def open_files_with(self, opener: Callable[[Path], object] | None) -> None:
        self._open = opener
        self._open_waiting()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self._waiting.append(Path(event.file()))
            self._open_waiting()
            return True
        return super().event(event)

    def _open_waiting(self) -> None:
        # An open dialog is about the fight on screen, so that must stay until it closes.
        while self._waiting and self._open and not (self.activeModalWidget() or self.activePopupWidget()):
            self._open(self._waiting.pop(0))
        if self._waiting and self._open:
            self._again.start()
        else:
            self._again.stop()
