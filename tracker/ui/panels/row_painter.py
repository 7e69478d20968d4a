"""Drawing one combatant's row."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter

from tracker.model import groups
from tracker.model.encounter import Encounter
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant, Side
from tracker.rules.defenses import Defense
from tracker.rules.schedule import Schedule
from tracker.ui import icons, portraits, theme, wording, wound_marks
from tracker.ui.lettering import Lettering
from tracker.ui.panels import chips
from tracker.ui.panels.chips import Chip
from tracker.ui.panels.row_columns import RowColumns
from tracker.ui.wording import Gauge, Tag

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
_LONGEST_CAPTION = 16
_MOST_TIPS = 8
_GAUGE_HELP = "Click to spend one; right-click to give one."


class RowLook(NamedTuple):
    """All that a row shows."""

    name: str
    side: Side
    place: str
    hitpoints: str
    health: float | None
    """None if it has no hitpoints, and so no bar."""
    body: tuple[tuple[str, float], ...]
    """For each hit location, in the order of the d20: its wound, and the share of its hitpoints left."""
    gauges: tuple[Gauge, ...]
    tags: tuple[Tag, ...]
    active: bool
    down: bool
    hidden: bool
    defenses: tuple[Defense, ...] = ()
    portrait: str = ""
    event: Schedule | None = None
    in_group: bool = False
    """The list then draws the mark that folds the group at the end of the row."""

    @classmethod
    def of(cls, encounter: Encounter, combatant: Combatant) -> "RowLook":
        down, anatomy = encounter.game.is_down(combatant), encounter.game.anatomy
        if (event := combatant.schedule) and not event.every:
            down |= event.first < encounter.round
        body = sorted(combatant.locations, key=lambda place: place.up_to)
        return cls(
            combatant.name,
            combatant.side,
            wording.place(encounter, combatant),
            wording.hitpoints_in_figures(encounter.game, combatant),
            hitpoints.health(combatant) if combatant.max_hp else None,
            tuple((anatomy.wound(place), place.hp / place.max_hp) for place in body) if anatomy else (),
            ()
            if down or combatant.schedule
            else tuple(wording.gauges(encounter.game, combatant, for_a_row=True)),
            tuple(wording.tags(encounter, combatant)),
            combatant.id == encounter.active or groups.is_acting(encounter, combatant),
            down,
            combatant.hidden,
            () if down else wording.defenses(encounter, combatant),
            combatant.portrait,
            event,
            bool(combatant.group),
        )


class _Layout(NamedTuple):
    """Where things stand across a row. It is the same for every row of one width."""

    has_portraits: bool
    name: QRect
    bar: QRect
    defenses: dict[str, QRect]
    gauges: int
    """Where they begin."""
    tags_width: int
    """The least that is kept for them."""


class RowPainter:
    """Widths are in units of the font's height, so that everything grows with the text."""

    def __init__(self, font: QFont, columns: RowColumns) -> None:
        self._font, self._bold, self._mark = (
            font,
            theme.scaled(font, 1.05, True),
            theme.scaled(font, 0.75, True),
        )
        self._small, self._heading = Lettering(theme.scaled(font, 0.86)), Lettering(theme.scaled(font, 0.76))
        self._figure, bold_metrics = Lettering(theme.scaled(font, 1, True)), QFontMetrics(self._bold)
        self._layout = lru_cache(maxsize=64)(self._lay_out)
        self._columns, self._unit = columns, QFontMetrics(font).height()
        self.height = 2 * self._small.height + 7
        longest = bold_metrics.horizontalAdvance(columns.longest_name)
        self._name_width = max(6 * self._unit, longest + self._unit // 2)
        self._number_width = bold_metrics.horizontalAdvance("00.100" if columns.timeline else "000")

    # Where things are

    def _lay_out(self, rect: QRect) -> _Layout:
        """As the list narrows the headings are shortened, then defences go from the right, then portraits."""
        unit, top, height = self._unit, rect.top(), rect.height()
        has_portraits = self._columns.portraits and rect.width() >= 24 * unit
        left = rect.left() + int(2.4 * unit) + self._number_width + (self.height - 1) * has_portraits
        name = QRect(left, top, min(self._name_width, int(rect.width() * 0.22)), height)
        bar_width = min(7 * unit, max(int(4.5 * unit), rect.width() // 8))
        bar = QRect(name.right() + 4, rect.center().y() - unit // 2 - 1, bar_width, unit + 4)
        left = bar.right() + unit // 3
        rest = rect.right() - left
        tags_width = int(min(9 * unit, rest * 0.34))
        room = rest - tags_width - min(4 * unit, rest // 5)  # Some points are always in sight.
        widths = [self._width_of(each.heading, each.figure) for each in self._columns.defenses]
        if sum(widths) > room:
            widths = [self._width_of(each.short, each.figure) for each in self._columns.defenses]
        elif widths:
            spare = min(unit // 2, (room - sum(widths)) // (3 * len(widths)))
            widths = [width + spare for width in widths]
        defenses: dict[str, QRect] = {}
        for column, width in zip(self._columns.defenses, widths, strict=True):
            if (room := room - width) < 0 and (defenses or width > rest - tags_width):
                break
            defenses[column.key] = QRect(left, top + 2, width, height - 5)
            left += width
        return _Layout(has_portraits, name, bar, defenses, left + unit // 3, tags_width)

    def _width_of(self, heading: str, figure: str) -> int:
        """With room for the mark of a change."""
        marked = self._figure.width(figure) + self._unit // 2
        return max(self._heading.width(heading), marked) + self._unit // 3

    def rest_of(self, rect: QRect) -> QRect:
        """All that follows the name."""
        return rect.adjusted(self._layout(rect).bar.left() - rect.left(), 0, 0, 0)

    def defense_rects(self, rect: QRect, look: RowLook) -> list[tuple[QRect, Defense]]:
        boxes = self._layout(rect).defenses
        return [(boxes[each.key], each) for each in look.defenses if each.key in boxes]

    def gauge_rects(self, rect: QRect, look: RowLook) -> list[tuple[QRect, Gauge]]:
        layout, found = self._layout(rect), []
        left, limit = layout.gauges, rect.right() - (layout.tags_width if look.tags else 0)
        for gauge in look.gauges:
            figure = self._figure.width(str(max(gauge.left, gauge.maximum, 10)))
            width = max(self._heading.width(_caption(gauge)), figure) + self._unit // 2
            if left + width > limit:
                break  # The rest are in the side panel.
            found.append((QRect(left, rect.top() + 2, width, rect.height() - 5), gauge))
            left += width + 3
        return found

    def chips_of(self, rect: QRect, look: RowLook) -> list[Chip]:
        if not look.tags:
            return []
        layout, gauges = self._layout(rect), self.gauge_rects(rect, look)
        left = gauges[-1][0].right() + 7 if gauges else layout.gauges
        if look.event:
            left = rect.right() - layout.tags_width
        elif not (look.defenses or gauges):
            left = layout.bar.right() + self._unit // 2
        area = QRect(
            left, rect.top() + 1, rect.right() - left - 3 - self._unit * look.in_group, rect.height() - 3
        )
        return chips.placed(area, look.tags, self._small)

    def tip_at(self, rect: QRect, point: QPoint, encounter: Encounter, combatant: Combatant) -> str:
        """For whatever part of the row is under the pointer."""
        look = RowLook.of(encounter, combatant)
        for box, defense in self.defense_rects(rect, look):
            if box.contains(point):
                return str(defense)
        for box, gauge in self.gauge_rects(rect, look):
            if box.contains(point):
                return f"{gauge.label}: {gauge.left} of {gauge.maximum}.\n{_GAUGE_HELP}"
        for chip in self.chips_of(rect, look):
            if chip.box.contains(point):
                return "\n\n".join(
                    wording.tag_tip(encounter, combatant, tag) for tag in chip.stands_for[:_MOST_TIPS]
                )
        return wording.spoken(encounter, combatant)

    # Painting

    def paint(self, painter: QPainter, rect: QRect, look: RowLook) -> None:
        self.paint_head(painter, rect, look)
        layout = self._layout(rect)
        if look.event:
            box = self.rest_of(rect).adjusted(0, 2, -4 - layout.tags_width * bool(look.tags), -3)
            self._paint_event(painter, box, look.event, is_past=look.down)
        elif look.body:
            box = QRect(layout.bar.left(), rect.top() + 1, layout.bar.width(), rect.height())
            self._paint_body(painter, box, look, _side_colour(look))
        else:
            self._paint_bar(painter, layout.bar, look, _side_colour(look))
        for box, defense in self.defense_rects(rect, look):
            self._paint_defense(painter, box, defense)
        for box, gauge in self.gauge_rects(rect, look):
            self._paint_gauge(painter, box, gauge)
        for chip in self.chips_of(rect, look):
            chips.paint(painter, chip, self._small)

    def paint_head(self, painter: QPainter, rect: QRect, look: RowLook) -> QRect:
        """Up to the name, and with it. Returns the rest of the row."""
        colours, unit, middle = theme.colours(), self._unit, rect.center().y() + 1
        layout = self._layout(rect)
        ink, name = QColor(colours.muted if look.down else colours.ink), layout.name
        painter.fillRect(rect.left(), rect.bottom(), rect.width(), 1, theme.tinted(colours.line, 0.45))
        if look.active:
            painter.fillRect(rect.left(), rect.top(), 4, rect.height(), colours.turn)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(colours.turn))
            corners = ((0.5, -0.4), (1.1, 0), (0.5, 0.4))
            painter.drawPolygon([QPointF(rect.left() + x * unit, middle + y * unit) for x, y in corners])
        painter.setFont(self._bold if look.active else self._font)
        painter.setPen(ink if look.active else QColor(colours.muted))
        number = QRect(rect.left() + unit, rect.top(), self._number_width, rect.height())
        painter.drawText(number, _RIGHT, look.place)
        portrait = look.portrait if layout.has_portraits else ""
        if picture := portraits.pixmap(portrait, self.height - 5, painter.device().devicePixelRatioF()):
            painter.setOpacity(0.4 if look.down else 1)
            painter.drawPixmap(number.right() + unit // 3, rect.top() + 2, picture)
            painter.setOpacity(1)
        centre = QPointF(name.left() - 0.62 * unit, middle)
        if look.event:
            box = QRectF(centre.x() - 0.45 * unit, middle - 0.45 * unit, 0.9 * unit, 0.9 * unit)
            icons.draw(painter, "flag", box, _side_colour(look).name())
        else:
            theme.draw_side(painter, look.side, centre, 0.27 * unit, _side_colour(look))
        self._paint_name(painter, name, look, ink)
        return self.rest_of(rect)

    def _paint_event(self, painter: QPainter, box: QRect, event: Schedule, *, is_past: bool) -> None:
        colours = theme.colours()
        lines = [(wording.capitalised(str(event)), colours.muted)]
        if text := " ".join(event.text.split()):
            lines.append((text, colours.muted if is_past else colours.ink))
        height = box.height() // len(lines)
        painter.setFont(self._small.font)
        for number, (line, colour) in enumerate(lines):
            painter.setPen(QColor(colour))
            text = self._small.fitted(line, box.width())
            painter.drawText(QRect(box.left(), box.top() + number * height, box.width(), height), _LEFT, text)

    def _paint_cell(self, painter: QPainter, box: QRect, heading: str, figure: str, ink: str) -> QPointF:
        """A figure under its heading. Returns the middle of the figure's end."""
        split = self._heading.height - 2
        upper, lower = QRect(box.left(), box.top() + 1, box.width(), split), box.adjusted(0, split, 0, 0)
        painter.setPen(QColor(theme.colours().muted))
        self._heading.draw_centred(painter, upper, heading)
        painter.setPen(QColor(ink))
        return QPointF(self._figure.draw_centred(painter, lower, figure), lower.center().y() + 1)

    def _paint_defense(self, painter: QPainter, box: QRect, defense: Defense) -> None:
        """One that effects have changed has an arrowhead, up for better and down for worse."""
        colours = theme.colours()
        ink = colours.ink if not defense.change else colours.accent if defense.change > 0 else colours.alarm
        fits = self._heading.width(defense.name) + 4 <= box.width()
        end = self._paint_cell(painter, box, defense.name if fits else defense.short, defense.figure, ink)
        if defense.change:
            size = self._unit / 5.5
            tip = -size if defense.change > 0 else size
            centre = end + QPointF(1 + size, 0)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ink))
            painter.drawPolygon([centre + QPointF(x, y) for x, y in ((-size, -tip), (size, -tip), (0, tip))])

    def _paint_gauge(self, painter: QPainter, box: QRect, gauge: Gauge) -> None:
        """Framed, because it can be clicked."""
        colours = theme.colours()
        painter.setPen(QColor(colours.line))
        painter.setBrush(QColor(colours.window) if gauge.left else Qt.BrushStyle.NoBrush)
        painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
        self._paint_cell(
            painter, box, _caption(gauge), str(gauge.left), colours.ink if gauge.left else colours.muted
        )

    def _paint_name(self, painter: QPainter, box: QRect, look: RowLook, ink: QColor) -> None:
        font = QFont(painter.font())
        font.setStrikeOut(look.down)
        font.setItalic(look.hidden)
        lines = [look.name]
        if QFontMetrics(font).horizontalAdvance(look.name) > box.width():
            font.setPointSizeF(self._small.font.pointSizeF())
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
        if look.health is not None:
            painter.setBrush(theme.tinted(theme.colours().line, 0.5))
            painter.drawRoundedRect(bar, 3, 3)
        if look.health:
            filled = max(3, round(bar.width() * look.health))
            painter.setBrush(theme.health_fill(side))
            painter.drawRoundedRect(QRect(bar.left(), bar.top(), filled, bar.height()), 3, 3)
        painter.setFont(self._font)
        painter.setPen(QColor(theme.colours().ink))
        painter.drawText(bar, _CENTRE, look.hitpoints)

    def _paint_body(self, painter: QPainter, box: QRect, look: RowLook, side: QColor) -> None:
        """A cell for each location, as full as it is, above the gravest wound in figures."""
        line, step = self._small.height, box.width() / len(look.body)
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
        painter.setFont(self._small.font)
        painter.setPen(QColor(theme.colours().ink if look.health != 1 else theme.colours().muted))
        text = wound_marks.fitted(look.hitpoints, self._small.metrics, box.width())
        painter.drawText(QRect(box.left(), box.top() + line + 2, box.width(), line), _CENTRE, text)


def _side_colour(look: RowLook) -> QColor:
    return QColor(theme.colours().muted) if look.down else theme.colours().of_side(look.side)


def _caption(gauge: Gauge) -> str:
    name = gauge.short
    return name if len(name) <= _LONGEST_CAPTION else f"{name[: _LONGEST_CAPTION - 1].rstrip()}…"


def _in_two(name: str, metrics: QFontMetrics, width: int) -> list[str]:
    words = name.split()
    fit = len(words)
    while fit > 1 and metrics.horizontalAdvance(" ".join(words[:fit])) > width:
        fit -= 1
    return [line for line in (" ".join(words[:fit]), " ".join(words[fit:])) if line]
