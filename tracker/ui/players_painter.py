"""Drawing the players' view. Every measure is a share of the window or of a row."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from tracker.model.players import Row, View
from tracker.model.players_timeline import MOST_STEPS, Step
from tracker.ui import portraits, theme
from tracker.ui.panels.turn_timer import Reading
from tracker.ui.players_layout import Layout

_MARKS_IN_A_STEP = 2
_LEFT, _RIGHT, _CENTRE = (
    Qt.AlignmentFlag.AlignLeft,
    Qt.AlignmentFlag.AlignRight,
    Qt.AlignmentFlag.AlignHCenter,
)


class _Phrase(NamedTuple):
    text: str
    colour: str


class PlayersPainter:
    def __init__(self, painter: QPainter, view: View, layout: Layout) -> None:
        self._painter, self._view, self._layout = painter, view, layout
        self._font, self._colours = painter.font(), theme.colours()
        self._has_portraits = any(row.portrait for row in view.rows)

    def paint(self, time: Reading) -> None:
        layout = self._layout
        self._painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
        )
        self._heading(time)
        for place, step in enumerate(self._view.timeline):
            self._step(place, step)
        for row, cell in layout.cells:
            self._row(row, cell)
        if layout.result.height():
            self._result()

    def _sized(self, size: float, bold: bool = False) -> QFont:
        font = QFont(self._font)
        font.setPixelSize(max(1, round(size)))
        font.setBold(bold)
        return font

    def _write(
        self,
        text: str,
        box: QRectF,
        size: float,
        colour: str,
        align: Qt.AlignmentFlag = _LEFT,
        bold: bool = False,
    ) -> float:
        """Shrinks a little before it is cut. Returns the width that it took."""
        font = self._sized(size, bold)
        if (wanted := QFontMetricsF(font).horizontalAdvance(text)) > box.width():
            font = self._sized(int(size * max(0.75, 0.97 * box.width() / wanted)), bold)
            text = QFontMetricsF(font).elidedText(text, Qt.TextElideMode.ElideMiddle, box.width())
        self._painter.setFont(font)
        self._painter.setPen(QColor(colour))
        flags = Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip
        self._painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter | flags, text)
        return QFontMetricsF(font).horizontalAdvance(text)

    def _plate(self, box: QRectF, fill: QColor | str, outline: str = "") -> None:
        radius = self._layout.unit / 5
        self._painter.setPen(QColor(outline or fill) if outline else Qt.PenStyle.NoPen)
        self._painter.setBrush(QColor(fill))
        self._painter.drawRoundedRect(box, radius, radius)

    def _heading(self, time: Reading) -> None:
        colours, unit, box = self._colours, self._layout.unit, QRectF(self._layout.heading)
        box.setLeft(
            box.left() + self._write(self._view.clock, box, unit * 1.2, colours.ink, bold=True) + unit
        )
        if time.text:
            colour = colours.alarm if time.is_over else colours.muted
            box.setLeft(box.left() + self._write(time.text, box, unit, colour) + unit)
        if self._layout.left_out:
            more = f"and {self._layout.left_out} more"
            box.setRight(box.right() - self._write(more, box, unit * 0.8, colours.muted, _RIGHT) - unit)
        if self._view.game:
            self._write(self._view.game, box, unit * 0.9, colours.muted, _RIGHT)
        elif balance := self._view.balance:
            colour = colours.of_side(balance.side).name() if balance.amount else colours.muted
            taken = self._write(balance.standing, box, unit * 0.9, colour, _RIGHT, bold=bool(balance.amount))
            self._write(
                balance.name, box.adjusted(0, 0, -taken - unit / 2, 0), unit * 0.9, colours.muted, _RIGHT
            )

    def _step(self, place: int, step: Step) -> None:
        colours, unit, strip = self._colours, self._layout.unit, self._layout.timeline
        gap = unit / 4
        wide = (strip.width() + gap) / MOST_STEPS
        cell = QRectF(strip.left() + place * wide, strip.top(), wide - gap, strip.height() - gap)
        self._plate(cell, colours.window, "" if place else colours.turn)
        line = QRectF(cell.left() + gap, cell.top() + gap / 3, cell.width() - 2 * gap, unit * 0.92)
        heading = QRectF(line)
        if (more := len(step.marks) - _MARKS_IN_A_STEP) > 0:
            heading.setRight(
                line.right() - self._write(f"+{more}", line, unit * 0.62, colours.ink, _RIGHT) - gap
            )
        self._write(
            step.heading, heading, unit * 0.62, colours.muted if place else colours.turn, bold=not place
        )
        for mark in step.marks[:_MARKS_IN_A_STEP]:
            line.translate(0, line.height())
            centre = QPointF(line.left() + unit / 5, line.center().y())
            theme.draw_side(self._painter, mark.side, centre, unit / 6, colours.of_side(mark.side))
            self._write(mark.text, line.adjusted(unit * 0.6, 0, 0, 0), unit * 0.72, colours.ink)

    def _row(self, row: Row, cell: QRectF) -> None:
        colours, size, is_now = self._colours, self._layout.name_size, row.turn == "Now"
        cell = cell.adjusted(0, size / 16, 0, -size / 16)
        self._plate(cell, theme.tinted(colours.turn, 0.25) if is_now else theme.tinted(colours.window, 0.6))
        when = QRectF(cell.left() + size / 5, cell.top(), size * 1.9, cell.height())
        self._write(
            row.turn or row.due, when, size * 0.7, colours.ink if row.turn else colours.muted, _CENTRE, is_now
        )
        box = cell.adjusted(size * 2.3, 0, -size / 2.5, 0)
        box.setLeft(self._likeness(row, box) + size / 3)
        phrases = [
            *(_Phrase(text, colours.alarm) for text in row.status),
            *(_Phrase(text, colours.ink) for text in row.points),
            *(_Phrase(text, colours.accent) for text in row.effects),
            *(_Phrase(text, colours.alarm) for text in row.wounds),
        ]
        first = QRectF(box.left(), box.top(), box.width(), size * 1.25)
        small, lines = self._flowed(phrases, QSizeF(box.width(), box.height() - first.height()), size * 0.74)
        first.translate(0, (box.height() - first.height() - len(lines) * small * 1.2) / 2)
        ink = colours.muted if row.down and not is_now else colours.ink
        health = first.adjusted(first.width() * 0.45, 0, 0, 0)
        is_grave = row.down and row.side == "party"
        taken = self._write(
            row.health, health, size * 0.85, colours.alarm if is_grave else ink, _RIGHT, is_grave
        )
        self._write(row.name, first.adjusted(0, 0, -taken - size / 2, 0), size, ink, bold=is_now)
        for number, line in enumerate(lines):
            rest = QRectF(box.left(), first.bottom() + number * small * 1.2, box.width(), small * 1.2)
            for phrase in line:
                rest.setLeft(rest.left() + self._write(phrase.text, rest, small, phrase.colour) + small * 0.9)

    def _likeness(self, row: Row, box: QRectF) -> float:
        """Its portrait, or else the mark of its side. Returns where that ends."""
        size = self._layout.name_size
        wide = size * 2 if self._has_portraits else size * 0.7
        frame = QRectF(box.left(), box.center().y() - wide / 2, wide, wide)
        centre, radius = frame.center(), size / 3.6
        if picture := portraits.pixmap(row.portrait, round(wide), self._painter.device().devicePixelRatioF()):
            self._painter.setOpacity(0.4 if row.down else 1)
            self._painter.drawPixmap(frame.topLeft().toPoint(), picture)
            self._painter.setOpacity(1)
            centre, radius = frame.bottomRight() - QPointF(size, size) / 6, size / 5
            theme.draw_side(self._painter, row.side, centre, radius * 1.4, QColor(self._colours.base))
        theme.draw_side(self._painter, row.side, centre, radius, self._colours.of_side(row.side))
        return frame.right()

    def _flowed(
        self, phrases: Sequence[_Phrase], room: QSizeF, size: float
    ) -> tuple[float, list[list[_Phrase]]]:
        """The size at which they fit, and their lines. What will not fit even when smaller is counted."""
        for small in (size, size * 0.9, size * 0.8, size * 0.72):
            most = max(1, int(room.height() / (small * 1.2)))
            if len(lines := self._broken(phrases, room.width(), small)) <= most:
                return small, lines
        kept = sum(map(len, lines[:most]))
        while len(lines) > most and kept:
            more = _Phrase(f"+{len(phrases) - kept} more", self._colours.muted)
            lines = self._broken([*phrases[:kept], more], room.width(), small)
            kept -= 1
        return small, lines[:most]

    def _broken(self, phrases: Sequence[_Phrase], width: float, size: float) -> list[list[_Phrase]]:
        metrics, left = QFontMetricsF(self._sized(size)), -1.0
        lines: list[list[_Phrase]] = []
        for phrase in phrases:
            if (wanted := metrics.horizontalAdvance(phrase.text)) > left:
                lines.append([])
                left = width
            lines[-1].append(phrase)
            left -= wanted + size * 0.9
        return lines

    def _result(self) -> None:
        """The latest line is the larger, with those that led to it above."""
        unit, band = self._layout.unit, self._layout.result
        self._painter.fillRect(band, QColor(self._colours.window))
        if not self._view.result:
            return
        *earlier, latest = self._view.result
        box = band.adjusted(unit * 0.8, unit / 6, -unit * 0.8, -unit / 8)
        if earlier:
            above = QRectF(box.left(), box.top(), box.width(), unit)
            self._write("  ·  ".join(earlier), above, unit * 0.8, self._colours.muted)
            box.setTop(above.bottom())
        self._write(latest, box, unit * 1.05, self._colours.ink)
