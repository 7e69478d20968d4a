"""The outline of an ability or an effect, with the buttons that add, remove and reorder its rows."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QGridLayout, QTreeWidget, QTreeWidgetItem, QWidget

from tracker.rules.resource import Cost
from tracker.rules.vocabulary import MAX_NESTING, BaseStep
from tracker.schema.fields import Field
from tracker.schema.paths import Path, moved, part_at, with_part
from tracker.ui import key_names, theme, widgets
from tracker.ui.forms import item_keys, outline
from tracker.ui.forms.context import Context

_MOST_LISTS = 6


def _caption(field: Field) -> str:
    """“Modifier” for the list of Modifiers."""
    one = getattr(field.item_types[0], "title", "")
    return one if field.label == f"{one}s" else field.label


class OutlinePanel(QWidget):
    chosen = Signal(object)
    """The path of a row."""
    changed = Signal(object, object)
    """The new whole, and the path to select in it."""
    opened = Signal()
    """The keys should go to the selected row's form."""

    def __init__(self, may_leave: Callable[[], bool]) -> None:
        super().__init__()
        self._may_leave = may_leave
        self._context: Context
        self._path: Path = ()
        self._items: dict[Path, QTreeWidgetItem] = {}
        self._lists: list[Field] = []
        self.tree = QTreeWidget()
        self.tree.setHeaderHidden(True)
        self.tree.setRootIsDecorated(False)
        self.tree.setItemsExpandable(False)
        self.tree.setIndentation(self.fontMetrics().height())
        self.tree.setAccessibleName("Outline")
        self.tree.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.tree.setMinimumWidth(25 * self.fontMetrics().height())
        self.tree.currentItemChanged.connect(self._row_chosen)
        self.tree.doubleClicked.connect(self.opened)
        keys = item_keys.ItemKeys(self.tree)
        self._remove = keys.button("Remove", item_keys.REMOVE, self._remove_row)
        self._duplicate = keys.button("Duplicate", item_keys.DUPLICATE, self._duplicate_row)
        self._up = keys.button("↑", item_keys.UP, partial(self._move, -1), "Move up")
        self._down = keys.button("↓", item_keys.DOWN, partial(self._move, 1), "Move down")
        self._holder = widgets.OneLine(bold=True, role=theme.ACCENT)
        self._adders = [widgets.button("", partial(self._add_to, place)) for place in range(_MOST_LISTS)]
        grid = QGridLayout()
        grid.setSpacing(4)
        for place, button in enumerate(self._adders):
            grid.addWidget(button, place // 2, place % 2)
        self._holder.setToolTip(
            widgets.tip(
                key_names.in_text("Ctrl+N offers all of these. Ctrl+Up and Ctrl+Down change the row.")
            )
        )
        changers = widgets.row(self._remove, self._duplicate, self._up, self._down, None)
        self.setLayout(widgets.column(self.tree, changers, self._holder, grid, grow=self.tree))

    def show_outline(self, context: Context, top: outline.Row, path: Path) -> None:
        self._context, self._path = context, path
        blocked = self.tree.blockSignals(True)
        if [row.path for row in top.flattened()] != list(self._items):
            self.tree.clear()
            self._items = {}
            self._make_items(top, self.tree.invisibleRootItem())
            self.tree.expandAll()
        for row in top.flattened():
            self._items[row.path].setText(0, "⚠ " * bool(row.warnings) + row.text)
            self._items[row.path].setToolTip(0, widgets.tip("\n".join((row.text, *row.warnings))))
        self._items[()].setFont(0, theme.scaled(self.font(), bold=True))
        self.tree.setCurrentItem(self._items[path])
        self.tree.blockSignals(blocked)
        self._show_buttons()

    def _make_items(self, row: outline.Row, parent: QTreeWidgetItem) -> None:
        item = self._items[row.path] = QTreeWidgetItem(parent)
        item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 7))
        for each in row.rows:
            self._make_items(each, item)

    def _show_buttons(self) -> None:
        whole, path = self._context.whole, self._path
        siblings, place = self._siblings() if path else ((), 0)
        self._remove.setEnabled(bool(path))
        self._duplicate.setEnabled(bool(path))
        self._up.setEnabled(place > 0)
        self._down.setEnabled(place < len(siblings) - 1)
        holder = outline.holder_of(whole, path)
        block = part_at(whole, holder)
        self._holder.setText(f"Add to {getattr(block, 'name', '') or f'this {block.title.lower()}'}")
        lists = outline.lists_of(self._context, holder)
        self._lists = sorted(lists, key=lambda field: field.item_types == (Cost,))
        depth = sum(isinstance(part_at(whole, holder[:end]), BaseStep) for end in range(len(holder) + 1))
        for place, button in enumerate(self._adders):
            button.setVisible(place < len(self._lists))
            if place < len(self._lists):
                field = self._lists[place]
                holds_steps = len(field.item_types) > 1
                button.setText(f"+ {_caption(field)}{' ▾' * holds_steps}")
                button.setEnabled(not holds_steps or depth < MAX_NESTING)

    def _siblings(self) -> tuple[tuple[Any, ...], int]:
        return part_at(self._context.whole, self._path[:-1]), int(self._path[-1])

    def _row_chosen(self, item: QTreeWidgetItem | None) -> None:
        path = next((path for path, each in self._items.items() if each is item), self._path)
        if path == self._path:
            return
        if self._may_leave():
            self.chosen.emit(path)
        else:  # The tree is still in the middle of selecting.
            QTimer.singleShot(0, self, lambda: self.tree.setCurrentItem(self._items[self._path]))

    def _put(self, path: Path, items: tuple[Any, ...], place: int) -> None:
        self.changed.emit(with_part(self._context.whole, path, items), (*path, place))

    def step(self, by: int) -> None:
        """To the next row or the one before, with the keys in its form."""
        paths = list(self._items)
        if self._may_leave():
            self.chosen.emit(paths[(paths.index(self._path) + by) % len(paths)])
            self.opened.emit()

    def _additions(self, field: Field) -> Any:
        """What adds to a list, or a menu of that if it holds several kinds."""
        path = (*outline.holder_of(self._context.whole, self._path), field.name)

        def add(kind: type) -> None:
            items = part_at(self._context.whole, path)
            self._put(path, (*items, outline.new_part(self._context, kind)), len(items))
            self.opened.emit()

        kinds: tuple[Any, ...] = field.item_types
        return {kind.title: partial(add, kind) for kind in kinds} if kinds[1:] else partial(add, kinds[0])

    def _add_to(self, number: int) -> None:
        if self._may_leave():
            additions = self._additions(self._lists[number])
            if callable(additions):
                additions()
            else:
                widgets.drop_menu(self._adders[number], additions)

    def offer_additions(self) -> None:
        lists = [
            field for field, button in zip(self._lists, self._adders, strict=False) if button.isEnabled()
        ]
        if lists and self._may_leave():
            widgets.drop_menu(self._holder, {_caption(field): self._additions(field) for field in lists})

    def _remove_row(self) -> None:
        items, place = self._siblings()
        path, left = self._path[:-1], (*items[:place], *items[place + 1 :])
        holder = path[:-2] if path[-2:-1] == ("effect",) else path[:-1]
        self.tree.setFocus()
        self.changed.emit(
            with_part(self._context.whole, path, left), (*path, min(place, len(left) - 1)) if left else holder
        )

    def _duplicate_row(self) -> None:
        if self._may_leave():
            items, place = self._siblings()
            self._put(self._path[:-1], (*items[: place + 1], *items[place:]), place + 1)

    def _move(self, by: int) -> None:
        if self._may_leave():
            items, place = self._siblings()
            self._put(self._path[:-1], moved(items, place, place + by), place + by)
