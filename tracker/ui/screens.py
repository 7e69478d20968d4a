"""Keeping windows on the screens that are there now."""

from PySide6.QtCore import QMargins, QRect
from PySide6.QtGui import QScreen
from PySide6.QtWidgets import QWidget

_FRAME = QMargins(4, 34, 4, 4)
"""Allowed for, because a window has no frame to measure until it is shown."""


def fit(window: QWidget, screen: QScreen) -> None:
    """Moves and shrinks it no more than it takes to be wholly on that screen."""
    room = screen.availableGeometry().marginsRemoved(_FRAME)
    box = QRect(window.geometry().topLeft(), window.size().boundedTo(room.size()))
    box.moveLeft(max(room.left(), min(box.left(), room.right() + 1 - box.width())))
    box.moveTop(max(room.top(), min(box.top(), room.bottom() + 1 - box.height())))
    if window.screen() is not screen:
        window.setScreen(screen)
    window.setGeometry(box)
