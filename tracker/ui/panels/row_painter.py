"""Drawing one combatant's row."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from tracker.model.encounter import Encounter
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant, Side
from tracker.ui import theme, wording, wound_marks
from tracker.ui.wording import Gauge, Tag

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
_LONGEST_CAPTION = 16


class RowLook(NamedTuple):
    """All that a row shows."""

    name: str
    side: Side
    place: str
    hitpoints: str
    health: float
    body: tuple[tuple[str, float], ...]
    """For each hit location, in the order of the d20: its wound, and the share of its hitpoints left."""
    gauges: tuple[Gauge, ...]
    tags: tuple[Tag, ...]
    active: bool
    down: bool
    hidden: bool

    @classmethod
    def of(cls, encounter: Encounter, combatant: Combatant) -> "RowLook":
        down, anatomy = encounter.game.is_down(combatant), encounter.game.anatomy
        body = sorted(combatant.locations, key=lambda place: place.up_to)
        return cls(
            combatant.name,
            combatant.side,
            wording.place(encounter, combatant),
            hitpoints.in_figures(combatant),
            hitpoints.health(combatant),
            tuple((anatomy.wound(place), place.hp / place.max_hp) for place in body) if anatomy else (),
            () if down else tuple(wording.gauges(encounter.game, combatant)),
            tuple(wording.tags(encounter, combatant)),
            combatant.id == encounter.active,
            down,
            combatant.hidden,
        )


class RowPainter:
    """Widths are in units of the font's height, so that everything grows with the text."""

    def __init__(self, font: QFont, longest_name: str, timeline: bool) -> None:
        self._font, self._bold, self._small = font, theme.scaled(font, 1.05, True), theme.scaled(font, 0.86)
        bold_metrics, self._small_metrics = QFontMetrics(self._bold), QFontMetrics(self._small)
        self._mark = theme.scaled(font, 0.75, True)
        self._unit = QFontMetrics(font).height()
        self.height = 2 * self._small_metrics.height() + 5
        self._name_width = max(7 * self._unit, bold_metrics.horizontalAdvance(longest_name) + self._unit)
        self._number_width = bold_metrics.horizontalAdvance("00.100" if timeline else "000")

    def _columns(self, rect: QRect) -> tuple[QRect, QRect, int]:
        """The name, the hitpoint bar, and where the rest begins."""
        unit = self._unit
        left = rect.left() + int(2.7 * unit) + self._number_width
        name = QRect(left, rect.top(), min(self._name_width, int(rect.width() * 0.28)), rect.height())
        bar = QRect(
            name.right() + 4, rect.center().y() - unit // 2 - 1, min(7 * unit, rect.width() // 6), unit + 4
        )
        return name, bar, bar.right() + unit // 2

    def gauge_rects(self, rect: QRect, look: RowLook) -> list[tuple[QRect, Gauge]]:
        _, bar, left = self._columns(rect)
        limit, found = left + (rect.right() - left) * 0.58, []
        for gauge in look.gauges:
            widest = f"{_caption(gauge)} {max(gauge.left, gauge.maximum)}"
            width = self._small_metrics.horizontalAdvance(widest) + 10
            if left + width > limit:
                break  # The rest are on the Effects tab.
            found.append((QRect(left, bar.top(), width, bar.height()), gauge))
            left += width + 3
        return found

    def paint(self, painter: QPainter, rect: QRect, look: RowLook) -> None:
        colours, unit, middle = theme.colours(), self._unit, rect.center().y() + 1
        ink = QColor(colours.muted if look.down else colours.ink)
        side = QColor(colours.muted) if look.down else colours.of_side(look.side)
        name, bar, left = self._columns(rect)
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.tinted(colours.line, 0.45))
        if look.active:
            painter.fillRect(rect.left(), rect.top(), 4, rect.height(), colours.turn)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.turn))
            corners = ((0.55, -0.4), (1.2, 0), (0.55, 0.4))
            painter.drawPolygon([QPointF(rect.left() + x * unit, middle + y * unit) for x, y in corners])
        painter.setFont(self._bold if look.active else self._font)
        painter.setPen(ink if look.active else QColor(colours.muted))
        number = QRect(rect.left() + int(1.2 * unit), rect.top(), self._number_width, rect.height())
        painter.drawText(number, _RIGHT, look.place)
        theme.draw_side(painter, look.side, QPointF(name.left() - 0.7 * unit, middle), 0.27 * unit, side)
        self._paint_name(painter, name, look, ink)
        if look.body:
            self._paint_body(painter, QRect(bar.left(), rect.top(), bar.width(), rect.height()), look, side)
        else:
            self._paint_bar(painter, bar, look, side)
        painter.setFont(self._small)
        for box, gauge in self.gauge_rects(rect, look):
            painter.setPen(QColor(colours.line))
            painter.setBrush(QColor(colours.raised) if gauge.left else Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(ink if gauge.left else QColor(colours.muted))
            painter.drawText(box, _CENTRE, f"{_caption(gauge)} {gauge.left}")
            left = box.right() + 7
        if look.tags:
            area = QRect(left, rect.top() + 1, rect.right() - left - 3, rect.height() - 3)
            self._paint_tags(painter, area, look.tags)

    def _paint_name(self, painter: QPainter, box: QRect, look: RowLook, ink: QColor) -> None:
        font = QFont(painter.font())
        font.setStrikeOut(look.down)
        font.setItalic(look.hidden)
        lines = [look.name]
        if QFontMetrics(font).horizontalAdvance(look.name) > box.width():
            font.setPointSizeF(self._small.pointSizeF())
            lines = _in_two(look.name, QFontMetrics(font), box.width())
        painter.setFont(font)
        painter.setPen(ink)
        height = (box.height() - 3) // len(lines)
        for number, line in enumerate(lines):
            # Cut in the middle, so that a number at the end still shows.
            text = painter.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, box.width())
            painter.drawText(
                QRect(box.left(), box.top() + 2 + number * height, box.width(), height), _LEFT, text
            )

    def _paint_bar(self, painter: QPainter, bar: QRect, look: RowLook, side: QColor) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tinted(theme.colours().line, 0.5))
        painter.drawRoundedRect(bar, 3, 3)
        if look.health > 0:
            filled = max(3, round(bar.width() * look.health))
            painter.setBrush(theme.tinted(side, 0.42))
            painter.drawRoundedRect(QRect(bar.left(), bar.top(), filled, bar.height()), 3, 3)
        painter.setFont(self._font)
        painter.setPen(QColor(theme.colours().ink))
        painter.drawText(bar, _CENTRE, look.hitpoints)

    def _paint_body(self, painter: QPainter, box: QRect, look: RowLook, side: QColor) -> None:
        """A cell for each location, as full as it is, above the gravest wound in figures."""
        line, step = self._small_metrics.height(), box.width() / len(look.body)
        painter.setFont(self._mark)
        for index, (wound, share) in enumerate(look.body):
            cell = QRectF(box.left() + index * step, box.top() + 3, step - min(2, step / 4), line - 2)
            ground = wound_marks.fill(wound) if share < 0 else theme.tinted(theme.colours().line, 0.5)
            painter.fillRect(cell, ground)
            if share > 0:
                lost = 0 if share >= 1 else min(max(2, cell.height() * (1 - share)), cell.height() - 2)
                painter.fillRect(cell.adjusted(0, lost, 0, 0), theme.tinted(side, 0.55))
            else:
                painter.setPen(wound_marks.ink(wound))
                painter.drawText(cell, _CENTRE, wound_marks.MARKS[wound])
        painter.setFont(self._small)
        painter.setPen(QColor(theme.colours().ink if look.health < 1 else theme.colours().muted))
        text = wound_marks.fitted(look.hitpoints, self._small_metrics, box.width())
        painter.drawText(QRect(box.left(), box.top() + line + 2, box.width(), line), _CENTRE, text)

    def _paint_tags(self, painter: QPainter, area: QRect, tags: tuple[Tag, ...]) -> None:
        """On one line or two. Any that do not fit are counted; the tooltip has them all."""
        metrics, colours = self._small_metrics, theme.colours()
        placed: list[tuple[int, int, int, Tag]] = []
        line = x = 0
        for index, tag in enumerate(tags):
            more = metrics.horizontalAdvance("+00") + 11 if index < len(tags) - 1 else 0
            width = min(metrics.horizontalAdvance(tag.text) + 9, area.width() - more * bool(line or x))
            if x and x + width + more * line > area.width():
                if line:
                    count = Tag(f"+{len(tags) - index}", "table")
                    placed.append((line, x, metrics.horizontalAdvance(count.text) + 9, count))
                    break
                line, x = 1, 0
            placed.append((line, x, width, tag))
            x += width + 3
        inks = {
            "wound": colours.alarm,
            "persistent": colours.turn,
            "condition": colours.accent,
            "table": colours.muted,
        }
        height = metrics.height() + (0 if line else 4)
        top = area.center().y() + 1 - (height * (line + 1) + line) // 2
        for row, x, width, tag in placed:
            box = QRect(area.left() + x, top + row * (height + 1), width, height)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(theme.tinted(inks[tag.kind], 0.14))
            painter.drawRoundedRect(box, 4, 4)
            painter.setPen(QColor(colours.ink if tag.kind == "table" else inks[tag.kind]))
            painter.drawText(
                box, _CENTRE, metrics.elidedText(tag.text, Qt.TextElideMode.ElideRight, width - 6)
            )


def _caption(gauge: Gauge) -> str:
    name = gauge.short
    return name if len(name) <= _LONGEST_CAPTION else f"{name[: _LONGEST_CAPTION - 1].rstrip()}…"


def _in_two(name: str, metrics: QFontMetrics, width: int) -> list[str]:
    words = name.split()
    fit = len(words)
    while fit > 1 and metrics.horizontalAdvance(" ".join(words[:fit])) > width:
        fit -= 1
    return [line for line in (" ".join(words[:fit]), " ".join(words[fit:])) if line]
