"""Choosing one of a few things."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QWidget

from tracker.ui import widgets


class Picker(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        about: str,
        lines: Mapping[Any, str],
        then: Callable[[Any], object],
        ok: str,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self._keys, self._then = list(lines), then
        self.list = QListWidget()
        self.list.setSpacing(3)
        self.list.setAccessibleName(title)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.list.addItems(list(lines.values()))
        self.list.setCurrentRow(0)
        self.list.doubleClicked.connect(self.accept)
        self._buttons = widgets.row(
            None, widgets.button("Cancel", self.reject), widgets.button(ok, self.accept, default=True)
        )
        self.setLayout(widgets.column(widgets.label(about, wrap=True), self.list, self._buttons, margin=12))
        unit = self.fontMetrics().height()
        width = min(max(self.list.sizeHintForColumn(0) + 4 * unit, 24 * unit), 50 * unit)
        self.resize(width, min(len(lines), 8) * (self.list.sizeHintForRow(0) + 6) + 9 * unit)
        self.list.setFocus()

    def add_button(self, text: str, pressed: Callable[[], object]) -> None:
        self._buttons.insertWidget(0, widgets.button(text, pressed))
        self.resize(max(self.width(), self._buttons.sizeHint().width() + 24), self.height())

    def remove(self, dispose: Callable[[Any], object]) -> None:
        if (row := self.list.currentRow()) >= 0:
            dispose(self._keys[row])
            del self._keys[row]
            self.list.takeItem(row)

    def accept(self) -> None:
        row = self.list.currentRow()
        super().accept()
        if row >= 0:
            self._then(self._keys[row])
