"""What a fight came to."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from tracker.model.summary import Summary
from tracker.ui import widgets
from tracker.ui.figures import Figures
from tracker.words import counted


class SummaryDialog(QDialog):
    def __init__(
        self, parent: QWidget, summary: Summary, rating: str, keep_party: Callable[[], None]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("The fight is over")
        self.table = Figures("Summary")
        self.table.show_rows(
            ["Combatant", "Dealt", "Taken", "Healed", "At the end"],
            [list(map(str, line)) for line in summary.lines],
        )
        heading = widgets.label(f"It lasted {counted(summary.rounds, 'round')}.", bold=True, scale=1.2)
        keep = widgets.button("&Keep the party as it is now", keep_party)
        keep.clicked.connect(self.accept)
        close = widgets.button("Close", self.accept, default=True)
        worth = [widgets.label(rating, wrap=True)] if rating else []
        self.setLayout(widgets.column(heading, *worth, self.table, widgets.row(keep, None, close), margin=12))
        unit = self.fontMetrics().height()
        self.resize(36 * unit, min(len(summary.lines), 16) * (unit + 6) + (13 if rating else 10) * unit)
        close.setFocus()
