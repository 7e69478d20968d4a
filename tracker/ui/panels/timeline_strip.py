"""The coming segments of a timeline, and who acts in each."""

import re

from PySide6.QtCore import QEvent, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.model import groups, turns
from tracker.model.encounter import Encounter
from tracker.rules.combatant import Combatant, Side
from tracker.rules.vocabulary import Moment
from tracker.ui import theme, widgets
from tracker.ui.lettering import Lettering
from tracker.ui.session import Session

_SEGMENTS = 10
_LINES = 3
_SCALE = 0.8


def _name(row: list[Combatant]) -> str:
    return groups.title(row) if len(row) > 1 else row[0].name


def coming(encounter: Encounter) -> dict[Moment, list[tuple[str, Side]]]:
    """Powers first, as they are resolved first. The active combatant also stands where it will act next."""
    segments: dict[Moment, list[tuple[str, Side]]] = {
        encounter.order.postponed(encounter.now, ahead): [] for ahead in range(_SEGMENTS)
    }
    marks = [
        (each.due, f"✦ {each.ability}", encounter[each.who].side) for each in encounter.castings if each.due
    ]
    active = None if encounter.power else encounter.find(encounter.active)
    acting = _name(groups.acting(encounter)) if active else ""
    if active:
        marks.append((encounter.now, acting, active.side))
    waiting, mobs = groups.heads([each for each in turns.upcoming(encounter) if not each.delaying])
    marks += [
        (each.due, groups.title(mobs[each.id]) if each.id in mobs else each.name, each.side)
        for each in waiting
        if each.due and each.due in segments
    ]
    if active and not active.dead:
        marks.append((turns.next_due(encounter, active), f"({acting})", active.side))
    for moment, text, side in marks:
        if moment in segments:
            segments[moment].append((text, side))
    return segments


class TimelineStrip(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.segments: dict[Moment, list[tuple[str, Side]]] = {}
        self._letters = Lettering(theme.scaled(self.font(), _SCALE))
        self.setAccessibleName("Timeline")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._letters = Lettering(theme.scaled(self.font(), _SCALE))
        super().changeEvent(event)

    def sizeHint(self) -> QSize:
        return QSize(0, (_LINES + 1) * self._letters.height + 8)

    def refresh(self) -> None:
        encounter = self._session.encounter
        shown = encounter.order.timeline and encounter.round > 0
        self.setVisible(shown)
        before, self.segments = self.segments, coming(encounter) if shown else {}
        if self.segments != before:
            lines = [
                f"{encounter.clock(moment)}: {', '.join(text for text, _ in marks[:12])}"
                for moment, marks in self.segments.items()
                if marks
            ]
            self.setAccessibleDescription("\n".join(lines))
            self.setToolTip(widgets.tip("\n".join(lines)))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, width = theme.colours(), self.width() // _SEGMENTS
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            letters, line = self._letters, self._letters.height
            for place, ((round_, segment), marks) in enumerate(self.segments.items()):
                cell = QRect(place * width + 1, 1, width - 2, self.height() - 2)
                painter.setPen(QColor(colours.line if place else colours.turn))
                painter.setBrush(QColor(colours.base))
                painter.drawRoundedRect(cell, 4, 4)
                painter.setPen(QColor(colours.muted if place else colours.turn))
                heading = f"Round {round_}: 1" if segment == 1 else str(segment)
                letters.draw_centred(painter, QRect(cell.left(), cell.top() + 2, cell.width(), line), heading)
                if len(marks) > _LINES:
                    marks = [*marks[: _LINES - 1], (f"{len(marks) - _LINES + 1} more", "neutral")]
                for number, (text, side) in enumerate(marks, start=1):
                    box = QRect(
                        cell.left() + line - 2, cell.top() + 3 + number * line, cell.width() - line + 1, line
                    )
                    centre = QPointF(cell.left() + line / 2, box.center().y() + 1)
                    theme.draw_side(painter, side, centre, line / 5.5, colours.of_side(side))
                    painter.setPen(QColor(colours.muted if text.startswith("(") else colours.ink))
                    if letters.width(text) > box.width():
                        # “Drowned ringer 2” becomes “D. ringer 2”.
                        text = re.sub(r"(\w)\w{2,} (?=\D)", r"\1. ", text)
                        text = letters.fitted(text, box.width(), Qt.TextElideMode.ElideMiddle)
                    letters.draw(painter, box.left(), box.top(), line, text)
