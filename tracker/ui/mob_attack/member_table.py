"""A line for each member of an attacking mob: its target, and what came of its attack."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

_MOST_LINES = 8
_TARGET, _RESULT = 1, 2
_SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}


class MemberTable(QTreeWidget):
    stepped = Signal(int)
    """The current member is to take the next target, or the one before."""
    target_clicked = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Members")
        self.setHeaderLabels(["Who", "Target  (Left, Right)", "Result"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setAllColumnsShowFocus(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.itemClicked.connect(self._clicked)

    def _clicked(self, _item: QTreeWidgetItem, column: int) -> None:
        if column == _TARGET:
            self.target_clicked.emit()

    @property
    def place(self) -> int:
        return max(0, self.currentIndex().row())

    def go_to(self, place: int) -> None:
        self.setCurrentIndex(self.model().index(place, 0))

    def show_lines(self, lines: Sequence[tuple[str, str, str]], landed: Sequence[bool]) -> None:
        if len(lines) != self.topLevelItemCount():
            self.clear()
            self.addTopLevelItems([QTreeWidgetItem() for _ in lines])
        for place, (line, bold) in enumerate(zip(lines, landed, strict=True)):
            item, font = self.topLevelItem(place), self.font()
            assert item
            for column, text in enumerate(line):
                item.setText(column, f"{text} ▾" if column == _TARGET else f"{text}  ")
            font.setBold(bold)
            item.setFont(_RESULT, font)
        rows = min(len(lines), _MOST_LINES) * self.sizeHintForRow(0)
        self.setFixedHeight(rows + self.header().sizeHint().height() + 2 * self.frameWidth())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _SIDEWAYS.get(event.key()):
            self.stepped.emit(step)
        else:
            super().keyPressEvent(event)
