"""A button that shows its key."""

from collections.abc import Callable

from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QPushButton

from tracker.ui import commands, widgets


def keyed_button(text: str, key: str, pressed: Callable[[], object]) -> QPushButton:
    """A mnemonic would click it a moment late, after the keys that follow, and macOS has none."""
    button = widgets.button(f"{text}  ({commands.native(key)})", pressed)
    QShortcut(QKeySequence(key), button, button.click).setAutoRepeat(False)
    return button
