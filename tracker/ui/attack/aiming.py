"""The initiative list while an ability is being declared: a click targets a row, and targets are marked."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from tracker.ui import theme
from tracker.ui.panels.order_list import OrderList

_ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)
_IGNORED = (QEvent.Type.MouseButtonRelease, QEvent.Type.MouseMove, QEvent.Type.ContextMenu)


class Aiming(QWidget):
    """It lies over the rows. While it is shown, no click selects, drags or spends anything there."""

    clicked = Signal(object, bool)
    """The ids in the row, and whether Ctrl or Shift was held."""

    def __init__(self, order: OrderList) -> None:
        super().__init__(order)
        self._order = order
        self.marked: frozenset[int] = frozenset()
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        order.verticalScrollBar().valueChanged.connect(lambda: self.update())

    def start(self) -> None:
        self._order.viewport().installEventFilter(self)
        self.setGeometry(self._order.viewport().geometry())
        self.show()

    def stop(self) -> None:
        self._order.viewport().removeEventFilter(self)
        self.marked = frozenset()
        self.hide()

    def mark(self, targets: Collection[int]) -> None:
        new, self.marked = frozenset(targets) - self.marked, frozenset(targets)
        if len(new) == 1:
            rows = range(len(self._order.listed))
            row = next(
                (row for row in rows if any(each.id in new for each in self._order.members(row))), None
            )
            if row is not None:
                self._order.scrollTo(self._order.rows.index(row))
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self._order.viewport().geometry())
        elif event.type() in _PRESSES and isinstance(event, QMouseEvent):
            row = self._order.rowAt(int(event.position().y()))
            if row >= 0 and event.button() == Qt.MouseButton.LeftButton:
                there = self._order.combatants_at(event.position().toPoint())
                self.clicked.emit([each.id for each in there], bool(event.modifiers() & _ADDING))
        return event.type() in _PRESSES or event.type() in _IGNORED

    def paintEvent(self, event: QPaintEvent) -> None:
        order, unit = self._order, self.fontMetrics().height()
        last = order.rowAt(self.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(theme.colours().alarm), max(2, unit / 9)))
            for row in range(max(0, order.rowAt(0)), len(order.listed) if last < 0 else last + 1):
                if any(each.id in self.marked for each in order.members(row)):
                    box = QRectF(0, order.rowViewportPosition(row), self.width(), order.rowHeight(row))
                    painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 3, 3)
                    _draw_sights(painter, QPointF(0.85 * unit, box.center().y()), 0.36 * unit)
                    for cell, member in order.member_rects(row):
                        if member.id in self.marked:
                            painter.drawRoundedRect(cell, 3, 3)
                            _draw_sights(
                                painter,
                                QPointF(cell.right() - 0.6 * unit, cell.bottom() - 0.5 * unit),
                                0.2 * unit,
                            )


def _draw_sights(painter: QPainter, centre: QPointF, radius: float) -> None:
    painter.drawEllipse(centre, radius, radius)
    for way in (QPointF(1, 0), QPointF(-1, 0), QPointF(0, 1), QPointF(0, -1)):
        painter.drawLine(centre + way * radius * 0.5, centre + way * radius * 1.5)
