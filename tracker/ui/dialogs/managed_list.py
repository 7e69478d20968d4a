"""A list of things to open, with buttons that change the list while it stays in sight."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QListWidget, QPushButton, QWidget

from tracker.errors import Refusal
from tracker.ui import theme, widgets
from tracker.ui.attack.keyed_button import keyed_button


class Task(NamedTuple):
    text: str
    key: str
    do: Callable[[Any], object]
    """Given the chosen line's key. It may raise a Refusal."""
    applies: Callable[[Any], bool] = lambda chosen: chosen is not None
    closes: bool = False


class ManagedList(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        about: str,
        lines: Callable[[], Mapping[Any, str]],
        tasks: Sequence[Task],
        main: Task,
    ) -> None:
        """`main` is what Enter and a double click do."""
        super().__init__(parent)
        self.setWindowTitle(widgets.title(title))
        self._lines = lines
        self._keys: list[Hashable] = []
        self.list = QListWidget()
        self.list.setSpacing(3)
        self.list.setAccessibleName(title)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.fault = widgets.label(role=theme.ALARM, wrap=True)
        beside = [keyed_button(each.text, each.key, partial(self._do, each)) for each in tasks]
        ok = widgets.button(main.text, partial(self._do, main), default=True)
        self._buttons: list[tuple[QPushButton, Task]] = [*zip(beside, tasks, strict=True), (ok, main)]
        self.list.doubleClicked.connect(ok.click)
        self.list.currentRowChanged.connect(self._enable)
        middle = widgets.row(self.list, widgets.column(*beside, None), grow=self.list)
        foot = widgets.row(self.fault, widgets.button("Close", self.reject), ok, grow=self.fault)
        self.setLayout(widgets.column(widgets.label(about, wrap=True), middle, foot, margin=12, grow=middle))
        unit = self.fontMetrics().height()
        self.resize(54 * unit, 27 * unit)
        self.refresh()

    @property
    def chosen(self) -> Any:
        return self._keys[row] if (row := self.list.currentRow()) >= 0 else None

    def choose(self, key: Hashable) -> None:
        self.list.setCurrentRow(self._keys.index(key) if key in self._keys else 0)

    def refresh(self) -> None:
        chosen, lines = self.chosen, self._lines()
        self.list.clear()
        self._keys = list(lines)
        self.list.addItems(list(lines.values()))
        self.choose(chosen)
        self._enable()
        self.list.setFocus()

    def _enable(self) -> None:
        for button, task in self._buttons:
            button.setEnabled(task.applies(self.chosen))

    def _do(self, task: Task) -> None:
        chosen = self.chosen
        if task.closes:
            self.accept()
            task.do(chosen)
        else:
            self.attempt(partial(task.do, chosen))

    def attempt(self, change: Callable[[], object]) -> None:
        self.fault.clear()
        try:
            change()
        except Refusal as refusal:
            self.fault.setText(f"⚠ {refusal}")
        self.refresh()
