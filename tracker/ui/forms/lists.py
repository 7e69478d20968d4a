"""A list of small blocks, such as effects or counters. Each is edited in a dialog."""

from collections.abc import Callable
from functools import partial
from typing import Any, get_args

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QWidget

from tracker.errors import Refusal
from tracker.rules.effects import Condition
from tracker.schema.fields import Field, alternatives
from tracker.ui import widgets, wording
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form, Suggest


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


def follow_duration(form: Form) -> None:
    """A condition's number of rounds matters for only one of its durations."""

    def follow() -> None:
        form.set_usable("rounds", form.value.lasts == "rounds")

    form.edited.connect(follow)
    follow()


class ListEditor(QWidget):
    edited = Signal(object)

    def __init__(self, field: Field, suggest: Suggest) -> None:
        super().__init__()
        self._items: tuple[Any, ...] = ()
        self._suggest = suggest
        self._refusal = ""
        self.list = ShortList(field.label)
        self.list.activated.connect(self._edit)
        kinds = alternatives(get_args(field.type)[0])
        self.add_buttons = [
            widgets.button(f"+ {kind.title}" if len(kinds) > 1 else "Add…", partial(self._add, kind))
            for kind in kinds
        ]
        self._changers = widgets.holding(
            widgets.row(widgets.button("Edit…", self._edit), widgets.button("Remove", self._remove))
        )
        lines = [widgets.row(*self.add_buttons, None), widgets.row(self._changers, None)]
        if len(kinds) == 1:
            lines = [widgets.row(widgets.holding(lines[0]), widgets.holding(lines[1]), None)]
        self.setLayout(widgets.column(self.list, *lines))

    def show_value(self, items: tuple[Any, ...], *, discard: bool = False) -> None:
        self._items = items
        self.list.show_lines([wording.item_in_words(each) for each in items])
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
        form = Form(type(item), self._suggest, live=True)
        form.show_value(item)
        if isinstance(item, Condition):
            follow_duration(form)

        def use() -> None:
            self._refusal = ""
            then(form.valid_value())
            if self._refusal:  # The dialog stays open, with all that was typed in it.
                raise Refusal(self._refusal)

        widgets.pop_up(FormDialog(self, item.title, form, None, use=use))
        form.focus()
