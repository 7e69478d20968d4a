"""The list of entries in the library's window."""

from collections.abc import Hashable

from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QColor, QKeyEvent, QPainter

from tracker.storage.library import EntrySummary
from tracker.ui import theme
from tracker.ui.panels.rows import RowView


def _beside_name(summary: EntrySummary) -> str:
    """A tag often repeats a stat."""
    tags = [each for each in summary.tags.split(", ") if each.casefold() not in summary.stats]
    return ", ".join(filter(None, (*summary.stats, *tags)))


class EntryList(RowView):
    def __init__(self, name: str = "Library entries") -> None:
        self.summaries: list[EntrySummary] = []
        super().__init__(name)
        self.setSelectionMode(RowView.SelectionMode.SingleSelection)
        self.measure()

    def measure(self) -> None:
        self.set_row_height(self.fontMetrics().height() + 8)

    @property
    def summary(self) -> EntrySummary | None:
        return self.summaries[max(0, self.currentIndex().row())] if self.summaries else None

    def show_summaries(self, summaries: list[EntrySummary], chosen: int | None) -> None:
        self.rows.resize(0)
        self.summaries = summaries
        self.rows.resize(len(summaries))
        self.selectRow(
            next((row for row, summary in enumerate(summaries) if summary.id == chosen), 0) if chosen else 0
        )
        self.viewport().update()

    def take_arrow(self, event: QKeyEvent) -> bool:
        """Up or Down, typed in a search field. False for any other key."""
        if step := {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}.get(Qt.Key(event.key())):
            self.selectRow(min(max(self.currentIndex().row() + step, 0), len(self.summaries) - 1))
        return bool(step)

    def row_text(self, row: int) -> str:
        return f"{self.summaries[row].name}, {_beside_name(self.summaries[row])}"

    def row_look(self, row: int) -> Hashable:
        return self.summaries[row]

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        summary, box, metrics = self.summaries[row], rect.adjusted(6, 0, -6, 0), painter.fontMetrics()
        middle, elide = (
            Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine,
            Qt.TextElideMode.ElideRight,
        )
        painter.setPen(QColor(theme.colours().ink))
        painter.drawText(box, middle, metrics.elidedText(summary.name, elide, box.width()))
        painter.setPen(QColor(theme.colours().muted))
        room = box.width() - metrics.horizontalAdvance(summary.name) - 12
        painter.drawText(
            box, middle | Qt.AlignmentFlag.AlignRight, metrics.elidedText(_beside_name(summary), elide, room)
        )
