"""The lines of the log: one an event, with the working a click away."""

from bisect import bisect_left
from collections.abc import Hashable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QResizeEvent,
)

from tracker.model.corrections import lines
from tracker.model.log import Entry, Log
from tracker.ui import theme, widgets
from tracker.ui.panels.rows import RowView
from tracker.words import counted

_WRAP = Qt.TextFlag.TextWordWrap
_CORRECT = "Correct…"


class LogView(RowView):
    correction_wanted = Signal(int)
    fold_toggled = Signal()

    def __init__(self) -> None:
        self.log = Log()
        self.shown: range | list[int] = range(0)
        """The place in the log of each row. That of a fold is the one before the next row's."""
        self.folded = 0
        """If not 0, the first row is a fold that stands for so many lines."""
        self._fold = Entry("")
        super().__init__("Log")
        self.opened: set[int] = set()
        self.measure()

    def measure(self) -> None:
        at_end = self._is_at_end()
        self.set_row_height(self.fontMetrics().height() + 4)
        for row in self.opened:
            self._fit(row)
        if at_end:
            self.updateGeometries()  # Or the scroll bar has the old rows' range until later.
            self.scrollToBottom()

    def _is_at_end(self) -> bool:
        return self.verticalScrollBar().value() >= self.verticalScrollBar().maximum()

    def _is_fold(self, row: int) -> bool:
        return bool(self.folded) and row == 0

    def _is_open(self, row: int) -> bool:
        return self.shown[0] < 0 if self._is_fold(row) else row in self.opened

    def _is_struck(self, row: int) -> bool:
        return not self._is_fold(row) and self.log.is_struck(self.shown[row])

    def entry(self, row: int) -> Entry:
        return self._fold if self._is_fold(row) else self.log[self.shown[row]]

    def row_text(self, row: int) -> str:
        if row >= len(self.shown):
            return ""
        return self._fold.text if self._is_fold(row) else self.text_of([row])

    def correctable(self, row: int) -> int | None:
        """The line that “Correct…” on this row is for."""
        return None if row < 0 or self._is_fold(row) else lines.original(self.log, self.shown[row])

    def show_rows(self, log: Log, shown: range | list[int], unchanged: int, folded: int = 0) -> None:
        """The first `unchanged` rows are as they were."""
        self.rows.resize(unchanged)
        self.opened = {row for row in self.opened if row < unchanged}
        if folded and not unchanged:
            title = "Before this fight" if any(log[line].round for line in range(folded)) else "Preparation"
            self._fold = Entry(f"{title}: {counted(folded, 'line')}", kind="turn")
        self.log, self.shown, self.folded = log, shown, folded
        self.rows.resize(len(shown))
        self.scrollToBottom()
        self.viewport().update()  # A new line may have struck out an old one.

    def go_to(self, line: int) -> None:
        index = self.rows.index(bisect_left(self.shown, line))
        self.setCurrentIndex(index)
        self.scrollTo(index)

    def toggle(self, row: int) -> None:
        if self._is_fold(row):
            self.fold_toggled.emit()
            self.setCurrentIndex(self.rows.index(0))
        else:
            self.opened ^= {row}
            self._fit(row)
        self.scrollTo(self.rows.index(row))

    def link_box(self, rect: QRect) -> QRect:
        width = self.fontMetrics().horizontalAdvance(_CORRECT) + 16
        return QRect(rect.right() - width, rect.top(), width, self.verticalHeader().defaultSectionSize())

    def _text_box(self, rect: QRect, row: int) -> QRect:
        link = 0 if self.correctable(row) is None else self.link_box(rect).width()
        return rect.adjusted(self.fontMetrics().height() + 6, 2, -6 - link, 0)

    def _working_box(self, box: QRect, row: int) -> QRect:
        headline = self.fontMetrics().boundingRect(box, _WRAP, self.entry(row).text)
        return box.adjusted(self.fontMetrics().height(), headline.height(), 0, 0)

    def _fit(self, row: int) -> None:
        height = self.verticalHeader().defaultSectionSize()
        if row in self.opened:
            box = self._working_box(self._text_box(QRect(0, 0, self.viewport().width(), 100_000), row), row)
            working = "\n".join(self.entry(row).working)
            steps = self.fontMetrics().boundingRect(box, _WRAP, working).height() if working else 0
            height = box.top() + steps + 3
        self.setRowHeight(row, height)

    def row_look(self, row: int) -> Hashable:
        entry = self.entry(row)
        marks = self._is_open(row), self._is_struck(row), self.correctable(row) is None
        return entry.text, entry.kind, entry.working, marks

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        entry, colours, box = self.entry(row), theme.colours(), self._text_box(rect, row)
        if entry.kind == "round":
            painter.fillRect(rect, theme.tinted(colours.line, 0.35))
        painter.setPen(QColor(colours.accent))
        if entry.working or self._is_fold(row):
            arrow = "▾" if self._is_open(row) else "▸"
            painter.drawText(rect.adjusted(6, 2, 0, 0), Qt.AlignmentFlag.AlignLeft, arrow)
        if self.correctable(row) is not None:
            painter.drawText(self.link_box(rect), Qt.AlignmentFlag.AlignCenter, _CORRECT)
        ink = {"turn": colours.muted, "note": colours.turn}.get(entry.kind, colours.ink)
        painter.setPen(QColor(colours.muted if self._is_struck(row) else ink))
        font = theme.scaled(self.font(), bold=entry.kind == "round" and row not in self.opened)
        font.setStrikeOut(self._is_struck(row))
        painter.setFont(font)
        if row in self.opened:
            painter.drawText(box, _WRAP, entry.text)
            painter.setFont(self.font())
            painter.drawText(self._working_box(box, row), _WRAP, "\n".join(entry.working))
            return
        text = f"Note: {entry.text}" if entry.kind == "note" else entry.text
        line = painter.fontMetrics().elidedText(text[:1000], Qt.TextElideMode.ElideMiddle, box.width())
        painter.drawText(box, Qt.TextFlag.TextSingleLine, line)

    def lines_of(self, rows: range | list[int]) -> list[int]:
        """A closed fold gives all that is in it."""
        folded = range(self.folded if 0 in rows and not self._is_open(0) else 0)
        return [*folded, *(self.shown[row] for row in rows if not self._is_fold(row))]

    def text_of(self, rows: range | list[int]) -> str:
        return "\n".join(self.log.marked(line, self.log[line].in_full()) for line in self.lines_of(rows))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        point = event.position().toPoint()
        index = self.indexAt(point)
        if event.button() != Qt.MouseButton.LeftButton or self.selected_rows() != [index.row()]:
            return
        line = self.correctable(index.row())
        if line is not None and self.link_box(self.visualRect(index)).contains(point):
            self.correction_wanted.emit(line)
        else:
            self.toggle(index.row())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            QGuiApplication.clipboard().setText(self.text_of(self.selected_rows()))
        elif event.key() in (*widgets.ENTER_KEYS, Qt.Key.Key_Space) and self.currentIndex().isValid():
            self.toggle(self.currentIndex().row())
        else:
            super().keyPressEvent(event)

    def focus(self) -> None:
        if self.shown:
            self.setCurrentIndex(self.rows.index(len(self.shown) - 1))
        self.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        at_end = self._is_at_end()
        super().resizeEvent(event)
        for row in self.opened:
            self._fit(row)
        if at_end:
            self.scrollToBottom()
        if self.selectionModel().hasSelection():
            self.scrollTo(self.currentIndex())
