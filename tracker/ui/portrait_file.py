"""Making a portrait from a picture file."""

import base64
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QRect, Qt
from PySide6.QtGui import QColor, QImage, QImageReader, QImageWriter, QPainter

from tracker.errors import Refusal
from tracker.storage import disk

SIDE = 128
MAX_BYTES = 30 * disk.MEGABYTE
MAX_PIXELS = 50_000_000
KEPT_BYTES = 4500
"""The journal keeps a combatant again whenever it changes, and a mob may be 300 copies."""
_FORMATS = (b"jpeg", b"png", b"webp", b"gif", b"bmp")
_QUALITIES = (85, 75, 60, 45, 30, 15, 5)
# JPEG has no transparency, and dark and pale drawings both show on this.
_BACKING = "#8a8d93"


def read(path: Path) -> str:
    """As `Combatant.portrait` holds it."""
    try:
        picture = _decoded(disk.read_bytes(path, MAX_BYTES))
    except Refusal as refusal:
        raise Refusal(f"Cannot use {path.name} as a portrait: {refusal}.") from None
    square = _square(picture)
    for quality in _QUALITIES:
        if len(data := _jpeg(square, quality)) <= KEPT_BYTES:
            break
    return base64.b64encode(data).decode()


def _decoded(data: bytes) -> QImage:
    """Its kind and size are judged by its header, because a small file can unpack to gigabytes."""
    if not data:
        raise Refusal("it is empty")
    buffer = QBuffer()
    buffer.setData(QByteArray(data))
    reader = QImageReader(buffer)
    reader.setAutoTransform(True)  # A phone stores a photograph on its side, with a note to turn it.
    if reader.format().data() not in _FORMATS:
        raise Refusal("it is not a JPEG, PNG, WebP, GIF or BMP picture")
    size = reader.size()
    if size.width() * size.height() > MAX_PIXELS:
        raise Refusal(
            f"it is {size.width():,} by {size.height():,} pixels, "
            f"and the most is {MAX_PIXELS // 1_000_000} million in all"
        )
    if size.isEmpty() or (picture := reader.read()).isNull():
        too_deep = size.width() * size.height() * 8 > QImageReader.allocationLimit() * 2**20
        raise Refusal(f"it is damaged{', or too large to unpack' * too_deep}")
    return picture


def _square(picture: QImage) -> QImage:
    """The middle of a wide picture, and near the top of a tall one, where a face would be."""
    side = min(picture.width(), picture.height())
    part = picture.copy(QRect((picture.width() - side) // 2, (picture.height() - side) // 6, side, side))
    small = part.scaled(SIDE, SIDE, mode=Qt.TransformationMode.SmoothTransformation)
    square = QImage(SIDE, SIDE, QImage.Format.Format_RGB32)
    square.fill(QColor(_BACKING))
    with QPainter(square) as painter:
        painter.drawImage(square.rect(), small)
    return square


def _jpeg(picture: QImage, quality: int) -> bytes:
    buffer = QBuffer()
    writer = QImageWriter(buffer, QByteArray(b"jpeg"))
    writer.setQuality(quality)
    writer.setOptimizedWrite(True)
    if not writer.write(picture):
        raise Refusal(f"Cannot make a portrait: {writer.errorString()}.")
    return bytes(buffer.data().data())
