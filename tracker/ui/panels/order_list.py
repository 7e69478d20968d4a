"""The initiative list."""

from collections.abc import Collection, Hashable

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from tracker.model import initiative
from tracker.rules.combatant import Combatant
from tracker.ui import theme, widgets, wording
from tracker.ui.panels.row_painter import RowLook, RowPainter
from tracker.ui.panels.rows import RowView
from tracker.ui.session import Session
from tracker.ui.wording import Gauge


class OrderList(RowView):
    picked = Signal()

    def __init__(self, session: Session) -> None:
        self.listed: list[Combatant] = []
        super().__init__("Initiative list")
        self._session = session
        self._looks: dict[int, RowLook] = {}
        self._turn: object = None
        self._refreshing = False
        self._dragged: Combatant | None = None
        self._gap: int | None = None
        self._measured_for = ("", False)
        self.measure()
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.selectionModel().currentChanged.connect(self._selection_changed)

    def selected(self) -> list[Combatant]:
        return [self.listed[row] for row in self.selected_rows()]

    def current(self) -> Combatant | None:
        rows, row = self.selected_rows(), self.currentIndex().row()
        return self.listed[row if row in rows else rows[0]] if rows else None

    def forget(self) -> None:
        """Another encounter is open, in which the same ids mean other combatants."""
        self._turn = None
        self.clearSelection()

    def refresh(self) -> None:
        encounter, current, row = self._session.encounter, self.current(), self.currentIndex().row()
        ids = [each.id for each in self.selected()]
        self._refreshing = True
        self.listed, self._looks = encounter.listed(), {}
        self.rows.resize(len(self.listed))
        widest = (max([each.name for each in self.listed], key=len, default=""), encounter.order.timeline)
        if widest != self._measured_for:
            self._measured_for = widest
            self.measure()
        turn = (encounter.active, encounter.now, bool(encounter.power))
        if turn != self._turn and encounter.active:
            self.select([encounter.active])
            self.setFocus()
        elif not self.select(ids, current.id if current else None) and self.listed:
            self.select([self.listed[0 if self._turn is None else min(max(row, 0), len(self.listed) - 1)].id])
        self._turn = turn
        self._refreshing = False
        self.viewport().update()

    def measure(self) -> None:
        self._painter = RowPainter(self.font(), *self._measured_for)
        self.set_row_height(self._painter.height)

    def select(self, ids: Collection[int], current: int | None = None) -> bool:
        """False if none of them is in the list."""
        wanted = set(ids)
        rows = {each.id: row for row, each in enumerate(self.listed) if each.id in wanted}
        if not rows:
            return False
        selection = QItemSelection()
        for row in rows.values():
            selection.select(self.rows.index(row), self.rows.index(row))
        index = self.rows.index(rows.get(current or 0, min(rows.values())))
        # Through the view, so that Shift and an arrow extend the selection from here.
        self.setCurrentIndex(index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self.scrollTo(self.rows.index(min(index.row() + 1, len(self.listed) - 1)))  # Who is next, too.
        self.scrollTo(index)
        return True

    def _selection_changed(self) -> None:
        if not self._refreshing:
            self.picked.emit()

    def row_text(self, row: int) -> str:
        return wording.spoken(self._session.encounter, self.listed[row]) if row < len(self.listed) else ""

    def _look(self, row: int) -> RowLook:
        if row not in self._looks:
            self._looks[row] = RowLook.of(self._session.encounter, self.listed[row])
        return self._looks[row]

    def row_look(self, row: int) -> Hashable:
        return self._look(row), self._measured_for, self._gap == row, self._gap == row + 1

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        self._painter.paint(painter, rect, self._look(row))
        if self._gap in (row, row + 1):
            top = rect.top() if self._gap == row else rect.bottom() - 1
            painter.fillRect(rect.left(), top, rect.width(), 2, theme.colours().turn)

    def gauge_rects(self, row: int) -> list[tuple[QRect, Gauge]]:
        return self._painter.gauge_rects(self.visualRect(self.rows.index(row)), self._look(row))

    def _gauge_at(self, point: QPoint) -> Gauge | None:
        row = self.rowAt(point.y())
        return (
            next((gauge for rect, gauge in self.gauge_rects(row) if rect.contains(point)), None)
            if row >= 0
            else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, plain_click = event.position().toPoint(), not event.modifiers()
        if gauge := self._gauge_at(point):
            spends = event.button() == Qt.MouseButton.LeftButton and plain_click
            self._session.act(gauge.label, gauge.adjusted(-1 if spends else 1))
            return
        row = self.rowAt(point.y())
        if row >= 0:
            self._dragged = (
                self.listed[row] if plain_click and event.button() == Qt.MouseButton.LeftButton else None
            )
            super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._gauge_at(event.position().toPoint()):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged is None or self._dragged not in self.listed:
            return
        height, own = self._painter.height, self.listed.index(self._dragged)
        gap = min(max(round((event.position().y() + self.verticalOffset()) / height), 0), len(self.listed))
        self._gap = None if gap in (own, own + 1) else gap
        self.scrollTo(self.rows.index(min(gap, len(self.listed) - 1) if self._gap is not None else own))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, gap = self._dragged, self._gap
        self._dragged = self._gap = None
        if dragged in self.listed and dragged and gap is not None:
            self.move_row(dragged, gap - (gap > self.listed.index(dragged)))
            self.viewport().update()
        else:
            super().mouseReleaseEvent(event)

    def move_row(self, combatant: Combatant, row: int) -> None:
        if 0 <= row < len(self.listed):
            other, after = self.listed[row].id, row > self.listed.index(combatant)
            self._session.act("Move", lambda draft: initiative.move(draft, combatant.id, other, after=after))

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.customContextMenuRequested.emit(self.visualRect(self.currentIndex()).center())
        elif not self._gauge_at(event.pos()):
            self.customContextMenuRequested.emit(event.pos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.rowAt(event.pos().y())) >= 0:
            gauge = self._gauge_at(event.pos())
            text = (
                f"{gauge.label}. Click to spend one; right-click to give one."
                if gauge
                else self.row_text(row)
            )
            QToolTip.showText(event.globalPos(), widgets.tip(text), self)
            return True
        return super().viewportEvent(event)
