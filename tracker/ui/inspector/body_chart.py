"""Hit locations as a small figure, coloured and marked by wound."""

from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.rules.locations import Anatomy, Location
from tracker.ui import theme, widgets

# Left and width in twelfths, and the row. The figure faces the GM, so its right is on the left.
_HUMANOID = {
    "head": (4.5, 3, 0),
    "right arm": (0, 4, 1),
    "chest": (4, 4, 1),
    "left arm": (8, 4, 1),
    "abdomen": (4, 4, 2),
    "right leg": (2, 4, 3),
    "left leg": (6, 4, 3),
}
_MARKS = {"minor": " !", "serious": " !!", "major": " ✕"}


class BodyChart(QWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._body: tuple[Location, ...] = ()
        self._wound: Callable[[Location], str] = str
        self.setAccessibleName("Body chart")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        theme.size_font(self, 0.86, False)
        self.hide()

    def show_body(self, body: tuple[Location, ...], anatomy: Anatomy | None) -> None:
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

    def boxes(self) -> list[tuple[QRect, Location]]:
        unit, height = self.width() / 12, QFontMetrics(self.font()).height() + 9
        if {place.name for place in self._body} == _HUMANOID.keys():
            places = [(_HUMANOID[place.name], place) for place in self._body]
        else:
            ordered = sorted(self._body, key=lambda place: -place.up_to)
            places = [((6 * (index % 2), 6, index // 2), place) for index, place in enumerate(ordered)]
        return [
            (QRect(round(left * unit) + 1, row * height + 1, round(width * unit) - 3, height - 3), place)
            for (left, width, row), place in places
        ]

    def paintEvent(self, event: QPaintEvent) -> None:
        colours = theme.colours()
        fills = {
            "unhurt": QColor(colours.raised),
            "hurt": theme.tinted(colours.turn, 0.25),
            "minor": theme.tinted(colours.turn, 0.5),
            "serious": theme.tinted(colours.alarm, 0.45),
            "major": QColor(colours.alarm),
        }
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for box, place in self.boxes():
                painter.setPen(QColor(colours.line))
                painter.setBrush(fills[self._wound(place)])
                painter.drawRoundedRect(box, *(2 * (box.height() / 2 if place.name == "head" else 4,)))
                painter.setPen(QColor(colours.base if self._wound(place) == "major" else colours.ink))
                armour = f" [{place.armor}]" if place.armor else ""
                text = f"{place.name} {place.hp}/{place.max_hp}{_MARKS.get(self._wound(place), armour)}"
                text = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideLeft, box.width() - 2)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        for box, place in self.boxes():
            if box.contains(event.position().toPoint()):
                self.chosen.emit(place.name)
