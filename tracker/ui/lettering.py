"""Single lines of text in one font. Shaping one costs several times what drawing it does, so that is kept."""

from functools import lru_cache

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QStaticText

_KEPT = 1024


class Lettering:
    def __init__(self, font: QFont) -> None:
        self.font, self.metrics = font, QFontMetrics(font)
        self.height = self.metrics.height()
        self.width = lru_cache(maxsize=4 * _KEPT)(self.metrics.horizontalAdvance)
        self._shaped = lru_cache(maxsize=_KEPT)(_shaped)

    def fitted(self, text: str, room: int, cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight) -> str:
        return text if self.width(text) <= room else self.metrics.elidedText(text, cut, room)

    def draw(self, painter: QPainter, left: int, top: int, height: int, text: str) -> None:
        """In the middle of that height, with the painter's pen. Nothing clips it."""
        painter.setFont(self.font)
        painter.drawStaticText(left, top + (height - self.height) // 2, self._shaped(text))

    def draw_centred(self, painter: QPainter, box: QRect, text: str) -> int:
        """Cut short if need be. Returns where it ends."""
        text = self.fitted(text, box.width())
        left = box.left() + (box.width() - self.width(text)) // 2
        self.draw(painter, left, box.top(), box.height(), text)
        return left + self.width(text)


def _shaped(text: str) -> QStaticText:
    shaped = QStaticText(" ".join(text.splitlines()))
    shaped.setTextFormat(Qt.TextFormat.PlainText)
    return shaped
