"""A button that shows or hides what is seldom wanted."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.ui import commands, theme


class Fold(QPushButton):
    unfolded = Signal(object)
    """What it has just shown."""

    def __init__(self, title: str, key: str, content: QWidget) -> None:
        super().__init__()
        self._title, self._content = f"{title}  ({commands.native(key)})", content
        self.setAccessibleName(title)
        self.setFlat(True)
        self.setForegroundRole(theme.ACCENT)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # It has a key, and the dice should keep the focus.
        self.clicked.connect(self._toggle)
        QShortcut(QKeySequence(key), self, self.click).setAutoRepeat(False)
        self.set_open(False)

    def set_open(self, is_open: bool) -> None:
        self.is_open = is_open
        self.setText(f"{'▾' if is_open else '▸'} {self._title}")
        self._content.setVisible(is_open)

    def _toggle(self) -> None:
        self.set_open(not self.is_open)
        if self.is_open:
            self.unfolded.emit(self._content)
