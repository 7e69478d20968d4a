"""The small drawings in resources/icons, in any colour. A command's has the command's id as its name."""

from functools import cache, lru_cache

from PySide6.QtCore import QByteArray, QRectF, Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from tracker.resources import RESOURCES
from tracker.ui import theme

_FOLDER = RESOURCES / "icons"
_PIXELS = 64


@cache
def names() -> frozenset[str]:
    return frozenset(path.stem for path in _FOLDER.glob("*.svg"))


@lru_cache(maxsize=128)
def _drawing(name: str, colour: str) -> QSvgRenderer:
    source = (_FOLDER / f"{name}.svg").read_bytes()
    return QSvgRenderer(QByteArray(source.replace(b"currentColor", colour.encode())))


def draw(painter: QPainter, name: str, box: QRectF, colour: str) -> None:
    _drawing(name, colour).render(painter, box)


def icon(name: str, colour: str = "") -> QIcon:
    """In the present theme's ink unless `colour` is given, so ask again when the theme changes."""
    picture = QPixmap(_PIXELS, _PIXELS)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        draw(painter, name, QRectF(picture.rect()), colour or theme.colours().ink)
    return QIcon(picture)
