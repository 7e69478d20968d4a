"""The chips at the end of a row. Each kind has a form of its own as well as a colour."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.ui import icons, theme
from tracker.ui.lettering import Lettering
from tracker.ui.wording import Tag

_PADDING = 10
_GAP = 3


class Chip(NamedTuple):
    box: QRect
    tag: Tag
    stands_for: tuple[Tag, ...]
    """Its own tag, or all those that it counts."""


class Style(NamedTuple):
    fill: QColor
    border: QColor
    ink: QColor


def style(kind: str, colours: theme.Colours) -> Style:
    """A wound is solid, and what is only the table's business is an outline."""
    if kind == "wound":
        return Style(QColor(colours.alarm), QColor(colours.alarm), QColor(colours.base))
    if kind == "table":
        return Style(theme.tinted(colours.base, 0), QColor(colours.muted), QColor(colours.ink))
    colour = colours.turn if kind == "persistent" else colours.accent
    return Style(theme.tinted(colour, 0.2), QColor(colour), QColor(colours.ink))


def _drop_width(tag: Tag, letters: Lettering) -> int:
    return int(0.7 * letters.height) if tag.kind == "persistent" else 0


def placed(area: QRect, tags: tuple[Tag, ...], letters: Lettering) -> list[Chip]:
    """On one line or two. Any that do not fit are counted."""
    places: list[tuple[int, int, int, Tag, tuple[Tag, ...]]] = []
    line = x = 0
    count_width = letters.width(f"+{len(tags)}") + _PADDING
    if area.width() < 2.5 * letters.height:  # No word would show.
        box = QRect(area.left(), area.center().y() - letters.height // 2, count_width, letters.height + 2)
        return [Chip(box, Tag(f"+{len(tags)}", "table"), tags)] if count_width <= area.width() + _GAP else []
    for index, tag in enumerate(tags):
        width = letters.width(tag.text) + _drop_width(tag, letters) + _PADDING
        if x and not line and x + width > area.width():
            line, x = 1, 0
        room = area.width() - x - (count_width + _GAP) * bool(line and index < len(tags) - 1)
        if x and width > room:
            places.append((line, x, count_width, Tag(f"+{len(tags) - index}", "table"), tags[index:]))
            break
        width = max(_PADDING, min(width, room))
        places.append((line, x, width, tag, (tag,)))
        x += width + _GAP
    height = letters.height + (0 if line else 4)
    top = area.center().y() + 1 - (height * (line + 1) + line) // 2
    return [
        Chip(QRect(area.left() + x, top + row * (height + 1), width, height), tag, stands_for)
        for row, x, width, tag, stands_for in places
    ]


def paint(painter: QPainter, chip: Chip, letters: Lettering) -> None:
    fill, border, ink = style(chip.tag.kind, theme.colours())
    box = QRectF(chip.box).adjusted(0.5, 0.5, -0.5, -0.5)
    radius = box.height() / 2 if chip.tag.kind in ("condition", "persistent") else 3
    painter.setPen(border)
    painter.setBrush(fill)
    painter.drawRoundedRect(box, radius, radius)
    if drop := _drop_width(chip.tag, letters):
        icons.draw(
            painter, "drop", QRectF(box.left() + 3, box.center().y() - drop / 2, drop, drop), border.name()
        )
    painter.setPen(ink)
    letters.draw_centred(painter, chip.box.adjusted(drop + 3, 0, -3, 0), chip.tag.text)
