"""One forecast's figures."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QWidget

from tracker.analysis import party_costs
from tracker.analysis.tally import Tally
from tracker.model.encounter import Encounter
from tracker.ui import theme, widgets
from tracker.ui.bar_chart import BarChart, percent
from tracker.ui.figures import Figures

_HEADERS = ("At the end", "Down", "Dead", "Hitpoints lost", "Spent")


def _unbroken(phrases: list[str]) -> str:
    """A line may end after a comma, and not within “Arrows 2.0 of 20”."""
    return ", ".join(each.replace(" ", "\N{NO-BREAK SPACE}") for each in phrases)


class Outlook(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tally = Tally()
        self.heading = widgets.OneLine(role=theme.ACCENT, bold=True)
        self.wins = widgets.label(bold=True, scale=1.15, wrap=True)
        self.rest = widgets.label(wrap=True)
        self.cost = widgets.label(wrap=True)
        self.chart = BarChart("How many rounds it takes")
        self.chart.setFixedSize(9 * self.fontMetrics().height(), 4 * self.fontMetrics().height())
        self.down = Figures("What it costs each combatant")
        self.down.setWordWrap(True)
        # Queued, as the header says so before the cells have their new width.
        self.down.horizontalHeader().sectionResized.connect(
            self._fit_rows, Qt.ConnectionType.QueuedConnection
        )
        words = widgets.column(self.heading, self.wins, self.rest, None)
        head = widgets.row(words, self.chart, grow=words)
        self.setLayout(widgets.column(head, self.cost, self.down, grow=self.down))

    def begin(self, heading: str) -> None:
        self.tally = Tally()
        self.heading.setText(heading)
        self.wins.setText("Weighing everyone's abilities…")
        self.rest.clear()
        self.cost.clear()
        self.chart.show_shares({}, "rounds")
        self.down.setRowCount(0)
        self.show()

    def show_tally(self, encounter: Encounter, tally: Tally) -> None:
        self.tally, share = tally, tally.share_in_words
        self.wins.setText(f"Party {share('party')}    Foes {share('foes')}")
        draws = f" A draw: {share('draw')}." if tally.wins["draw"] else ""
        self.rest.setText(
            f"On average it ends in round {tally.mean_rounds:.1f} ({tally.runs:,} runs).{draws}"
        )
        self.cost.setText(party_costs.in_words(encounter, tally))
        self.chart.show_shares(
            {rounds: count / tally.runs for rounds, count in tally.rounds.items()}, "rounds"
        )
        costs, rows = party_costs.party_costs(encounter, tally), []
        for each in encounter.party_first():
            if not each.schedule:
                cost = costs.get(each.id)
                chances = [percent(counts[each.id] / tally.runs) for counts in (tally.down, tally.dead)]
                spent = (cost.loss_in_words, _unbroken(cost.spending_in_words)) if cost else ("", "")
                rows.append([each.name, *chances, *spent])
        self.down.show_rows(_HEADERS, rows)
        header, last = self.down.horizontalHeader(), len(_HEADERS) - 1
        for item in [
            self.down.horizontalHeaderItem(last),
            *(self.down.item(y, last) for y in range(len(rows))),
        ]:
            if item:
                item.setTextAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Interactive)
        header.resizeSection(0, min(self.down.sizeHintForColumn(0) + 24, self.down.width() // 3))
        header.setSectionResizeMode(last, QHeaderView.ResizeMode.Stretch)
        self._fit_rows()

    def _fit_rows(self) -> None:
        """What the party spends may take several lines."""
        usual = self.down.verticalHeader().defaultSectionSize()
        for row in range(self.down.rowCount()):
            if (spent := self.down.item(row, len(_HEADERS) - 1)) and spent.text():
                self.down.setRowHeight(row, max(usual, self.down.sizeHintForRow(row)))
