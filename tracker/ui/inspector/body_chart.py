"""Hit locations as a small figure, coloured and marked by wound."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.identity import by_identity
from tracker.rules.locations import Anatomy, Body, Location
from tracker.ui import theme, widgets, wound_marks
from tracker.ui.lettering import Lettering

Spot = tuple[float, float, int]
"""Left and width in twelfths, and the row."""
_MOST_ROWS = 5


@by_identity(8)
def _figure(body: Body) -> list[tuple[Spot, Location]]:
    """The head at the top, and limbs beside the trunk. It faces the GM, so its right is on the left."""
    ordered = sorted(body, key=lambda place: -place.up_to)
    right, left = (
        [place for place in ordered if place.name.casefold().startswith(side)] for side in ("right ", "left ")
    )
    trunk = [place for place in ordered if place not in right and place not in left]
    trunk.sort(key=lambda place: (place.name != "head", not place.vital))
    if len(trunk) > _MOST_ROWS:
        return [((4 * (index % 3), 4, index // 3), place) for index, place in enumerate(ordered)]
    width = 4 if right or left else 6
    spots: list[tuple[Spot, Location]] = [
        ((6 - width / 2, width, row), place) for row, place in enumerate(trunk)
    ]
    for limbs, beside, below in ((right, 0, 1), (left, 8, 6)):
        row = 0 if trunk else -1
        for place in limbs:
            stands_upright = place.name in ("right leg", "left leg")
            row = max(row + 1, len(trunk) * stands_upright)
            spots.append(((beside, 4, row) if row < len(trunk) else (below, 5, row), place))
    return spots


def _fitted(caption: str, metrics: QFontMetrics, room: int) -> str:
    """The name is cut before the figures are, since the place on the chart says much of it."""
    name, figures = re.split(r"(?= -?\d+/\d+[^/]*$)", caption, maxsplit=1)
    left = room - metrics.horizontalAdvance(figures)
    if metrics.horizontalAdvance(caption) <= room or left < metrics.horizontalAdvance(f"{name[:2]}…"):
        return wound_marks.fitted(caption, metrics, room)
    return metrics.elidedText(name, Qt.TextElideMode.ElideRight, left) + figures


class BodyChart(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._body: Body = ()
        self._wound: Callable[[Location], str] = str
        self._letters = Lettering(self.font())
        self.setAccessibleName("Body chart")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.size_font(self, 0.86, False)
        self.hide()

    def show_body(self, body: Body, anatomy: Anatomy | None) -> None:
        if anatomy:
            self._wound = anatomy.wound
        before, self._body = self._body, body
        self.setVisible(bool(body))
        self.setFixedHeight(max((box.bottom() for box, _ in self.boxes()), default=0) + 3)
        if body != before:
            words = "\n".join(f"{place}: {self._wound(place)}" for place in body)
            self.setAccessibleDescription(words)
            self.setToolTip(widgets.tip(f"{words}\nClick a location to damage it."))
            self.update()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._letters = Lettering(self.font())

    def boxes(self) -> list[tuple[QRect, Location]]:
        unit, height = self.width() / 12, self._letters.height + 9
        return [
            (QRect(round(left * unit) + 1, row * height + 1, round(width * unit) - 3, height - 3), place)
            for (left, width, row), place in _figure(self._body)
        ]

    def _caption(self, place: Location) -> str:
        mark = wound_marks.MARKS.get(self._wound(place), f"[{place.armor}]" if place.armor else "")
        return f"{place.in_figures} {mark}".rstrip()

    def captions(self) -> list[str]:
        """For `boxes`. If one side needs shortening, all are shortened."""
        letters = self._letters
        full = [(self._caption(place), box.width() - 4) for box, place in self.boxes()]
        tight = any(letters.width(text) > room for text, room in full)
        return [
            _fitted(wound_marks.shortened(text), letters.metrics, room) if tight else text
            for text, room in full
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for (box, place), caption in zip(self.boxes(), self.captions(), strict=True):
                painter.setPen(QColor(theme.colours().line))
                painter.setBrush(wound_marks.fill(self._wound(place)))
                painter.drawRoundedRect(box, *(2 * (box.height() / 2 if place.name == "head" else 4,)))
                painter.setPen(wound_marks.ink(self._wound(place)))
                self._letters.draw_centred(painter, box, caption)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, place in self.boxes():
            if box.contains(event.position().toPoint()):
                self.chosen.emit(place.name)
