"""Files and text that the GM drops or pastes."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject
from PySide6.QtGui import QDropEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

_LONGEST_SEARCH = 200


def held_by(data: QMimeData | None) -> Path | str:
    """Its first file, or else its text. Empty for anything else, such as a link, which is never fetched."""
    if data is None:
        return ""
    if data.hasUrls():
        return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), "")
    return data.text() if data.text().strip() else ""


def dropped(event: QDropEvent) -> Path | str:
    """Text that is dragged within the program is only being moved."""
    return "" if event.source() else held_by(event.mimeData())


def copied() -> Path | str:
    return held_by(QGuiApplication.clipboard().mimeData())


class _Taking(QObject):
    def __init__(self, window: QWidget, take: Callable[[Path | str], object]) -> None:
        super().__init__(window)
        self._take = take

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QDropEvent) and (offer := dropped(event)):
            event.acceptProposedAction()
            if event.type() == QEvent.Type.Drop:
                self._take(offer)
            return True
        is_key = event.type() == QEvent.Type.KeyPress
        if is_key and isinstance(event, QKeyEvent) and event.matches(QKeySequence.StandardKey.Paste):
            offer = copied()
            if isinstance(offer, Path) or len(offer.strip().splitlines()) > 1 or len(offer) > _LONGEST_SEARCH:
                self._take(offer)
                return True
        return False


def take_pastes_and_drops(window: QWidget, search: QLineEdit, take: Callable[[Path | str], object]) -> None:
    """For a window whose search field has the keys. One short line is still pasted there."""
    taking = _Taking(window, take)
    for child in window.findChildren(QWidget):
        child.setAcceptDrops(False)
    window.setAcceptDrops(True)
    window.installEventFilter(taking)
    search.installEventFilter(taking)
