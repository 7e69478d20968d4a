"""A list of small blocks, such as hit locations. Each is edited in a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from tracker.errors import Refusal
from tracker.schema.fields import Field
from tracker.ui import widgets

ItemDialog = Callable[[QWidget, Any, Callable[[object], None]], None]
"""Opens an item over a parent widget, and passes the edited item on. A Refusal keeps the dialog open."""


class ShortList(QListWidget):
    """As tall as its lines, and gone when it has none."""

    def __init__(self, name: str, most: int = 8) -> None:
        super().__init__()
        self._most = most
        self._lines: list[str] = []
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()

    def show_lines(self, lines: list[str]) -> None:
        if lines != self._lines:
            self._lines, row = lines, self.currentRow()
            blocked = self.blockSignals(True)
            self.clear()
            self.addItems(lines)
            for number, line in enumerate(lines):
                self.item(number).setToolTip(widgets.tip(line))
            self.setCurrentRow(min(max(row, 0), len(lines) - 1))
            self.blockSignals(blocked)
            self.setVisible(bool(lines))
        if lines:
            self.setFixedHeight(
                min(len(lines), self._most) * self.sizeHintForRow(0) + 2 * self.frameWidth() + 2
            )


class ListEditor(QWidget):
    edited = Signal(object)

    def __init__(self, field: Field, item_dialog: ItemDialog) -> None:
        super().__init__()
        self._items: tuple[Any, ...] = ()
        self._item_dialog = item_dialog
        self._refusal = ""
        self.list = ShortList(field.label)
        self.list.activated.connect(self._edit)
        self.add = widgets.button("Add…", partial(self._add, field.item_types[0]))
        self._changers = widgets.holding(
            widgets.row(widgets.button("Edit…", self._edit), widgets.button("Remove", self._remove))
        )
        self.setLayout(widgets.column(self.list, widgets.row(self.add, self._changers, None)))

    def show_value(self, items: tuple[Any, ...], *, discard: bool = False) -> None:
        self._items = items
        self.list.show_lines([str(each) for each in items])
        self._changers.setVisible(bool(items))

    def commit(self) -> None:
        pass

    def refuse(self, held: tuple[Any, ...], cause: str) -> None:
        self.show_value(held)
        self._refusal = cause

    def _change(self, start: int, stop: int, *items: object) -> None:
        changed = (*self._items[:start], *items, *self._items[stop:])
        self.show_value(changed)
        self.edited.emit(changed)

    def _add(self, kind: type) -> None:
        self._ask(kind(), partial(self._change, len(self._items), len(self._items)))

    def _edit(self) -> None:
        row = self.list.currentRow()
        self._ask(self._items[row], partial(self._change, row, row + 1))

    def _remove(self) -> None:
        self._change(self.list.currentRow(), self.list.currentRow() + 1)

    def _ask(self, item: Any, then: Callable[[object], None]) -> None:
        def use(edited: object) -> None:
            self._refusal = ""
            then(edited)
            if self._refusal:  # The dialog stays open, with all that was typed in it.
                raise Refusal(self._refusal)

        self._item_dialog(self, item, use)
