"""The odds of the ability being declared, worked out off the window's thread."""

from fractions import Fraction
from queue import SimpleQueue
from threading import Thread

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from tracker.analysis.ability_odds import by_reaction, question_for
from tracker.analysis.trial import Question
from tracker.analysis.work import Cancelled
from tracker.errors import Refusal
from tracker.model import plans
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import Consulted
from tracker.model.plans import Plan
from tracker.rules.attack import OUTCOMES, suggest_reaction
from tracker.rules.referee import OUTCOME, REACTION
from tracker.ui import theme, widgets
from tracker.ui.attack import odds_words
from tracker.ui.attack.fold import Fold
from tracker.ui.attack.odds_words import AMOUNTS, ByReaction
from tracker.ui.bar_chart import BarChart
from tracker.ui.forms.grids import GridView
from tracker.ui.session import Session

_PAUSE_MS, _POLL_MS = 40, 15


class OddsPanel(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._wanted: Question | None = None
        self._reaction: str | None = None
        self._whom = self._supposing = ""
        self.found: ByReaction = {}
        self._cells: dict[tuple[int, int], QLabel] = {}
        self.switch = QCheckBox("Show the odds")
        self.switch.clicked.connect(self._switched)
        self.message = widgets.label(role=theme.MUTED, wrap=True)
        self.chances = widgets.label(wrap=True, scale=0.92)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self.chart = BarChart("Chance of each amount")
        self.chart.setFixedHeight(4 * self.fontMetrics().height() + 4)
        self._figures = widgets.holding(widgets.column(self._grid, self.chances, self.chart))
        self.table_title, self.table = widgets.label(role=theme.MUTED), GridView()
        self.table.setEditTriggers(GridView.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(GridView.SelectionMode.NoSelection)
        details = widgets.holding(
            widgets.column(self._figures, self.message, self.table_title, self.table, self.switch)
        )
        self.line = widgets.label(role=theme.MUTED, wrap=True)
        self.more = Fold("Odds and tables", "Alt+P", details)
        """For the owner to place."""
        self.setLayout(widgets.column(self.line, details))
        self.show_table(None)
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        # The thread sends no signal, since the panel may be deleted at that very moment.
        self._results: SimpleQueue[tuple[Question, ByReaction | Exception]] = SimpleQueue()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)

    def ask(self, encounter: Encounter, plan: Plan, chosen: dict[str, str]) -> None:
        """`chosen` has the GM's choices so far. Every reaction to an attack is worked out."""
        chosen, self._reaction = {name: key for name, key in chosen.items() if key}, None
        chosen.pop(OUTCOME, None)
        self._supposing = ""
        question = question_for(encounter, plan, chosen) if plan.targets else None
        target = encounter.find(question.whom) if question else None
        for bout in plans.bouts(encounter, question.plan)[:1] if question and target else ():
            self._supposing = ", if it lands" * bool(bout.attack.left_to_gm(bout))
            if offers := bout.attack.reactions(bout):
                # It leaves the question, so that choosing another only moves the mark.
                self._reaction = chosen.pop(REACTION, None) or suggest_reaction(bout, offers).key
        word = "for" if plan.ability.is_friendly else "against"
        self._whom = f" {word} {target.name[:24]}" if target else ""
        self.switch.setText(widgets.caption(f"Show the odds{self._whom}"))
        self.switch.setChecked(self._session.settings.show_odds)
        if (question := question if target else None) != self._wanted:
            self._wanted, self.found = question, {}
            self.message.setText("Working out the odds…" if question else "")
            self._pause.start()
        self._show()

    def show_table(self, consulted: Consulted | None) -> None:
        """The game's own, if the attack is looked up in one."""
        for widget in (self.table_title, self.table):
            widget.setVisible(consulted is not None)
        if consulted:
            self.table_title.setText(f"The {consulted.grid.title} table: attack down, defence across")
            self.table.show_grid(*consulted)

    def set_moot(self, moot: bool) -> None:
        """Once the dice are in, the line gives its room to the working."""
        self.line.setHidden(moot)

    def stop(self) -> None:
        self._pause.stop()
        self._wanted, self.found = None, {}
        self.message.clear()

    def _switched(self) -> None:
        self._session.remember(show_odds=self.switch.isChecked())
        self._pause.start()
        self._show()

    def _start(self) -> None:
        """One at a time. Whatever is wanted by the time it finishes comes next."""
        if self._wanted and self.switch.isChecked() and not (self._poll.isActive() or self.found):
            self._poll.start()
            Thread(target=self._work, args=(self._wanted,), daemon=True).start()

    def _work(self, question: Question) -> None:
        result: ByReaction | Exception
        try:
            result = by_reaction(question, lambda: self._wanted is not question)
        except Exception as error:  # Handed to the window's thread, which reports it.
            result = error
        self._results.put((question, result))

    def _collect(self) -> None:
        if self._results.empty():
            return
        self._poll.stop()
        question, result = self._results.get()
        if question is not self._wanted or isinstance(result, Cancelled):
            self._start()
        elif isinstance(result, Refusal):
            self.message.setText(f"No odds: {str(result).removesuffix('.')}.")
            self._show()
        elif isinstance(result, Exception):
            raise result
        else:
            self.found = result
            self._show()

    def _show(self) -> None:
        wanted = self.switch.isChecked()
        self._figures.setVisible(wanted and bool(self.found))
        if not (wanted and self.found):
            self.message.hide()
            self.line.setText(self.message.text() if wanted else "The odds are switched off.")
            return
        charted = next(
            (offer for offer in self.found if offer and offer.key == self._reaction), next(iter(self.found))
        )
        found = self.found
        if self._supposing:  # The GM decides, so there is no chance of a hit to tell.
            found = {
                key: each._replace(outcomes=dict.fromkeys(OUTCOMES, Fraction()))
                for key, each in found.items()
            }
        odds, table = found[charted], odds_words.table(found, charted)
        self._fill(table)
        widgets.show_text(self.chances, chances := odds_words.chances(odds))
        estimate = f"An estimate from {odds.samples:,} tries: exact odds would take too long."
        nothing = "" if chances or table else "No damage, healing, save or effect."
        widgets.show_text(self.message, estimate if odds.samples else nothing)
        reaction = f" ({charted.title})" if charted and len(self.found) > 1 else ""
        heading = f"{'Rough odds' if odds.samples else 'Odds'}{self._whom}{reaction}{self._supposing}"
        brief = odds_words.in_brief(odds)
        self.line.setText(f"{heading}: {brief}" if brief else "")
        unit = next((name for name, of in AMOUNTS.items() if any(of(odds))), "")
        self.chart.setVisible(bool(unit))
        if unit:
            self.chart.show_shares(
                {amount: float(share) for amount, share in AMOUNTS[unit](odds).items()}, unit
            )

    def _fill(self, table: list[list[str]]) -> None:
        texts = {(y, x): text for y, line in enumerate(table) for x, text in enumerate(line)}
        for y, x in texts.keys() - self._cells.keys():
            cell = self._cells[y, x] = widgets.label(role=theme.INK if y else theme.MUTED, scale=0.92)
            self._grid.addWidget(cell, y, x, Qt.AlignmentFlag.AlignRight if x else Qt.AlignmentFlag.AlignLeft)
        for place, cell in self._cells.items():
            widgets.show_text(cell, texts.get(place, ""))
