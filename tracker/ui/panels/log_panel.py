"""The log: one line an event, with the working a click away."""

from bisect import bisect_left
from collections.abc import Hashable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication, QKeyEvent, QKeySequence, QPainter, QResizeEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.model.log import Entry, Log
from tracker.ui import theme, widgets
from tracker.ui.panels.rows import RowView
from tracker.ui.session import Session
from tracker.words import as_typed, counted

_WRAP = Qt.TextFlag.TextWordWrap


class LogView(RowView):
    def __init__(self) -> None:
        self.log = Log()
        self.shown: range | list[int] = range(0)
        """The place in the log of each row."""
        super().__init__("Log")
        self.opened: set[int] = set()
        self.clicked.connect(lambda index: self.toggle(index.row()))
        self.measure()

    def measure(self) -> None:
        self.set_row_height(self.fontMetrics().height() + 4)
        for row in self.opened:
            self._fit(row)

    def entry(self, row: int) -> Entry:
        return self.log[self.shown[row]]

    def row_text(self, row: int) -> str:
        return self.entry(row).in_full() if row < len(self.shown) else ""

    def show_rows(self, log: Log, shown: range | list[int], unchanged: int) -> None:
        """The first `unchanged` rows are as they were."""
        self.rows.resize(unchanged)
        self.opened = {row for row in self.opened if row < unchanged}
        self.log, self.shown = log, shown
        self.rows.resize(len(shown))
        self.scrollToBottom()

    def toggle(self, row: int) -> None:
        self.opened ^= {row}
        self._fit(row)
        self.scrollTo(self.rows.index(row))

    def _text_box(self, rect: QRect) -> QRect:
        return rect.adjusted(self.fontMetrics().height() + 6, 2, -6, 0)

    def _opened_text(self, row: int) -> str:
        entry = self.entry(row)
        return f"{entry.text}\n{' '.join(entry.working)}".strip()

    def _fit(self, row: int) -> None:
        height = self.verticalHeader().defaultSectionSize()
        if row in self.opened:
            box = self._text_box(QRect(0, 0, self.viewport().width(), 100_000))
            height = self.fontMetrics().boundingRect(box, _WRAP, self._opened_text(row)).height() + 5
        self.setRowHeight(row, height)

    def row_look(self, row: int) -> Hashable:
        return self.entry(row), row in self.opened

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        entry, colours, box = self.entry(row), theme.colours(), self._text_box(rect)
        if entry.kind == "round":
            painter.fillRect(rect, theme.tinted(colours.line, 0.35))
        if entry.working:
            painter.setPen(QColor(colours.accent))
            painter.drawText(
                rect.adjusted(6, 2, 0, 0), Qt.AlignmentFlag.AlignLeft, "▾" if row in self.opened else "▸"
            )
        ink = {"turn": colours.muted, "note": colours.turn}.get(entry.kind, colours.ink)
        painter.setPen(QColor(ink))
        if row in self.opened:
            painter.drawText(box, _WRAP, self._opened_text(row))
            return
        if entry.kind == "round":
            painter.setFont(theme.scaled(self.font(), bold=True))
        text = f"Note: {entry.text}" if entry.kind == "note" else entry.text
        line = painter.fontMetrics().elidedText(text[:1000], Qt.TextElideMode.ElideMiddle, box.width())
        painter.drawText(box, Qt.TextFlag.TextSingleLine, line)

    def text_of(self, rows: range | list[int]) -> str:
        return "\n".join(self.row_text(row) for row in rows)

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
        at_end = self.verticalScrollBar().value() >= self.verticalScrollBar().maximum()
        super().resizeEvent(event)
        for row in self.opened:
            self._fit(row)
        if at_end:
            self.scrollToBottom()


class LogPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.view = LogView()
        self.search = QLineEdit(placeholderText="Search", clearButtonEnabled=True)
        self.search.setAccessibleName("Search the log")
        self.search.setMaximumWidth(220)
        self.search.textChanged.connect(self._filter_changed)
        self.search.returnPressed.connect(self.view.focus)
        self.whose = widgets.Combo("Show the log of")
        self.whose.setMinimumContentsLength(14)
        self.whose.activated.connect(self._filter_changed)
        heading = widgets.row(widgets.label("Log", bold=True), None, self.search, self.whose)
        layout = widgets.column(heading, self.view, grow=self.view)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.setMinimumHeight(60)

    def forget(self) -> None:
        self.view.show_rows(Log(), range(0), 0)
        self.whose.choose(None)
        self.search.clear()

    def refresh(self) -> None:
        encounter, chosen = self._session.encounter, self.whose.chosen
        names = {each.id: each.name for each in encounter.everyone()}
        self.whose.offer({None: "Everyone", **dict(sorted(names.items()))}, chosen)
        old, new = self.view.log, encounter.log
        shared = min(len(old), len(new)) if chosen == self.whose.chosen else 0
        while shared and old[shared - 1] is not new[shared - 1]:
            shared -= 1
        if shared < max(len(old), len(new), 1):
            self._show_from(shared)

    def _filter_changed(self) -> None:
        self._show_from(0)

    def _show_from(self, start: int) -> None:
        """Only what is new is looked at, so that a filter costs nothing as the log grows."""
        log, words, who = self._session.encounter.log, as_typed(self.search.text()).split(), self.whose.chosen
        unchanged = bisect_left(self.view.shown, start)
        shown: range | list[int] = range(len(log))
        if words or who:
            shown = list(self.view.shown[:unchanged])
            for place, entry in enumerate(log.since(start) if start else log, start):
                text = as_typed(entry.in_full())
                if (not who or who in entry.who) and all(word in text for word in words):
                    shown.append(place)
        self.view.empty_text = (
            "Nothing in the log matches." if log else "What happens is written here, with its working."
        )
        self.view.show_rows(log, shown, unchanged)

    def copy(self) -> None:
        QGuiApplication.clipboard().setText(self.view.text_of(range(len(self.view.shown))))
        self._session.say(f"Copied {counted(len(self.view.shown), 'line')} of the log.")
