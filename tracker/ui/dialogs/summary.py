"""What a fight came to."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from tracker.model.summary import Summary
from tracker.ui import widgets
from tracker.ui.attack.keyed_button import keyed_button
from tracker.ui.figures import Figures
from tracker.words import counted


class SummaryDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        summary: Summary,
        rating: str,
        afterwards: Sequence[tuple[str, str, Callable[[], None]]],
    ) -> None:
        """`afterwards` has the words, the key if any, and the task of each button."""
        super().__init__(parent)
        self.setWindowTitle("The fight is over")
        self.table = Figures("Summary")
        self.table.show_rows(
            ["Combatant", "Dealt", "Taken", "Healed", "At the end"],
            [list(map(str, line)) for line in summary.lines],
        )
        heading = widgets.label(f"It lasted {counted(summary.rounds, 'round')}.", bold=True, scale=1.2)
        buttons = [self._button(*each) for each in afterwards]
        close = widgets.button("Close", self.accept, default=True)
        worth = [widgets.label(rating, wrap=True)] if rating else []
        self.setLayout(
            widgets.column(heading, *worth, self.table, widgets.row(*buttons, None, close), margin=12)
        )
        unit = self.fontMetrics().height()
        self.resize(36 * unit, min(len(summary.lines), 16) * (unit + 6) + (13 if rating else 10) * unit)
        close.setFocus()

    def _button(self, text: str, key: str, task: Callable[[], None]) -> QPushButton:
        def pressed() -> None:
            self.accept()
            task()

        return keyed_button(text, key, pressed) if key else widgets.button(text, pressed)
