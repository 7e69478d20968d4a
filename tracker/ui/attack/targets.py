"""Everyone in the fight, to be ticked as targets."""

from collections.abc import Collection, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QListWidgetItem, QWidget

from tracker.rules.combatant import Combatant
from tracker.ui import widgets
from tracker.ui.attack.keyed_button import keyed_button
from tracker.words import as_typed

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_NAMES_A_LINE, _MOST_LINES = 5, 3


class TargetList(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._listed: Sequence[Combatant] = ()
        self.enemies: Collection[int] = ()
        self.allies: Collection[int] = ()
        self.names = widgets.flowing_list("Targets")
        self.names.installEventFilter(self)
        self.names.itemChanged.connect(self.changed)
        self.names.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        buttons = [
            keyed_button("Enemies", "Alt+E", lambda: self._tick_only(self.enemies)),
            keyed_button("Allies", "Alt+I", lambda: self._tick_only(self.allies)),
            keyed_button("Nobody", "Alt+N", lambda: self._tick_only(())),
        ]
        self.buttons = widgets.holding(widgets.row(*buttons, None))
        self.names.setToolTip("Click rows in the list, or use arrows, first letters and Space here.")
        self.setLayout(widgets.column(self.names))
        self.setFocusProxy(self.names)

    @property
    def ticked(self) -> tuple[int, ...]:
        return tuple(
            each.id for row, each in enumerate(self._listed) if self.names.item(row).checkState() == _TICKED
        )

    def offer(self, listed: Sequence[Combatant], ticked: Collection[int]) -> None:
        blocked = self.names.blockSignals(True)
        self._listed = listed
        self.names.clear()
        for each in listed:
            item = QListWidgetItem(each.name, self.names)
            item.setCheckState(_TICKED if each.id in ticked else _UNTICKED)
        self.names.setCurrentRow(next((row for row, each in enumerate(listed) if each.id in ticked), 0))
        self.names.blockSignals(blocked)
        if listed:
            line = self.names.sizeHintForRow(0) + self.names.spacing()
            self.names.setFixedHeight(min(-(-len(listed) // _NAMES_A_LINE), _MOST_LINES) * line + 8)
            # The theme outlines a check box so that it shows in the dark, and these are drawn as one.
            self.names.setPalette(QApplication.palette("QCheckBox"))  # type: ignore[call-overload]

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A letter goes to the next name that starts with it. Qt would join letters that come quickly."""
        if not (
            isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.text().isalpha()
        ):
            return False
        count, here = len(self._listed), self.names.currentRow()
        for row in ((here + step) % count for step in range(1, count + 1)):
            if as_typed(self._listed[row].name).startswith(as_typed(event.text())):
                self.names.setCurrentRow(row)
                break
        return True

    def _tick_only(self, ids: Collection[int]) -> None:
        self.offer(self._listed, ids)
        self.names.setFocus()
        self.changed.emit()
