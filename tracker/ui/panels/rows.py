"""What the initiative list and the log share: one column of painted rows, at any length."""

from collections.abc import Callable, Hashable
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QModelIndex,
    QObject,
    QPersistentModelIndex,
    QRect,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableView

from tracker.ui import theme

Index = QModelIndex | QPersistentModelIndex
_TOP = QModelIndex()
_PICTURES_KEPT = 64
_TEXT_ROLES = (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.AccessibleTextRole)


class RowModel(QAbstractListModel):
    """It holds only a count. The view has the rows, and gives their words for screen readers."""

    def __init__(self, parent: QObject, text_of: Callable[[int], str]) -> None:
        super().__init__(parent)
        self._count, self._text_of = 0, text_of

    def rowCount(self, parent: Index = _TOP) -> int:
        return 0 if parent.isValid() else self._count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return self._text_of(index.row()) if role in _TEXT_ROLES and index.isValid() else None

    def resize(self, count: int) -> None:
        if count > self._count:
            self.beginInsertRows(_TOP, self._count, count - 1)
            self._count = count
            self.endInsertRows()
        elif count < self._count:
            self.beginRemoveRows(_TOP, count, self._count - 1)
            self._count = count
            self.endRemoveRows()


class RowView(QTableView):
    """A table and not a list view, because a table of fixed rows never measures them all."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.empty_text = ""
        self.rows = RowModel(self, self.row_text)
        self.setModel(self.rows)
        self._pictures: dict[object, QPixmap] = {}
        self.setAccessibleName(name)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.verticalHeader().hide()
        self.verticalHeader().setMinimumSectionSize(8)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.ExtendedSelection)

    def row_text(self, row: int) -> str:
        raise NotImplementedError

    def row_look(self, row: int) -> Hashable:
        """Equal for two rows of one size only if they are painted alike."""
        raise NotImplementedError

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        raise NotImplementedError

    def measure(self) -> None:
        """Set the row height from the font."""
        raise NotImplementedError

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange:
            self._pictures.clear()
            self.measure()

    def moveCursor(self, action: QTableView.CursorAction, modifiers: Qt.KeyboardModifier) -> QModelIndex:
        """In a table Home and End stay within the row."""
        ends = {
            QTableView.CursorAction.MoveHome: 0,
            QTableView.CursorAction.MoveEnd: self.rows.rowCount() - 1,
        }
        return self.rows.index(ends[action]) if action in ends else super().moveCursor(action, modifiers)

    def set_row_height(self, height: int) -> None:
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
            self.verticalScrollBar().setSingleStep(height)

    def selected_rows(self) -> list[int]:
        spans = self.selectionModel().selection().toList()
        return sorted({row for span in spans for row in range(span.top(), span.bottom() + 1)})

    def keyboardSearch(self, search: str) -> None:
        """Letters are commands, so a stray one must not move the selection."""

    def paintEvent(self, event: QPaintEvent) -> None:
        """Most rows are as they were at the last key, so their pictures are kept."""
        area, colours, count = event.rect(), theme.colours(), self.rows.rowCount()
        with QPainter(self.viewport()) as painter:
            if not count:
                painter.setPen(self.palette().color(theme.MUTED))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.viewport().rect().adjusted(20, 0, -20, 0), flags, self.empty_text)
                return
            width, ratio = self.viewport().width(), self.devicePixelRatioF()
            is_selected, last = self.selectionModel().isRowSelected, self.rowAt(area.bottom())
            for row in range(max(0, self.rowAt(area.top())), count if last < 0 else last + 1):
                ground, height = colours.selected if is_selected(row) else colours.base, self.rowHeight(row)
                key = (self.row_look(row), ground, width, height, ratio)
                picture = self._pictures.pop(key, None) or self._picture(row, QSize(width, height), ground)
                self._pictures[key] = picture
                painter.drawPixmap(0, self.rowViewportPosition(row), picture)
            if self.hasFocus():
                painter.setPen(QColor(colours.accent))
                painter.drawRect(self.visualRect(self.currentIndex()).adjusted(0, 0, -1, -1))
        for stale in list(self._pictures)[:-_PICTURES_KEPT]:
            del self._pictures[stale]

    def _picture(self, row: int, size: QSize, ground: str) -> QPixmap:
        picture = QPixmap(size * self.devicePixelRatioF())
        picture.setDevicePixelRatio(self.devicePixelRatioF())
        picture.fill(QColor(ground))
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(self.font())
            self.paint_row(painter, QRect(0, 0, size.width(), size.height()), row)
        return picture
