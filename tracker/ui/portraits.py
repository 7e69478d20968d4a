"""Portraits, as they are drawn."""

import base64
from functools import lru_cache

from PySide6.QtCore import QBuffer, QByteArray, QRectF, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPixmap

# A file may have been written by hand, so what it holds is judged before it is decoded.
_MOST_CHARACTERS = 200_000
_LARGEST_SIDE = 1024
_STORED_FORMATS = (b"jpeg", b"png")


def pixmap(portrait: str, side: int, ratio: float = 1) -> QPixmap | None:
    """`Combatant.portrait` as a square with round corners. None if there is none, or it is no picture."""
    return _pixmap(portrait, side, ratio) if portrait else None


@lru_cache(maxsize=256)
def _pixmap(portrait: str, side: int, ratio: float) -> QPixmap | None:
    if (image := _decoded(portrait)) is None:
        return None
    pixels = max(1, round(side * ratio))
    picture = QPixmap(pixels, pixels)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        filling, smooth = (
            Qt.AspectRatioMode.KeepAspectRatioByExpanding,
            Qt.TransformationMode.SmoothTransformation,
        )
        painter.setBrush(image.scaled(pixels, pixels, filling, smooth))
        painter.drawRoundedRect(QRectF(0, 0, pixels, pixels), pixels / 7, pixels / 7)
    picture.setDevicePixelRatio(ratio)
    return picture


def _decoded(portrait: str) -> QImage | None:
    if len(portrait) > _MOST_CHARACTERS:
        return None
    try:
        data = base64.b64decode(portrait, validate=True)
    except ValueError:
        return None
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    if reader.format().data() not in _STORED_FORMATS:
        return None
    size = reader.size()
    if not size.isValid() or max(size.width(), size.height()) > _LARGEST_SIDE:
        return None
    image = reader.read()
    return None if image.isNull() else image
