"""The forecast of a fight, beside a “what if”."""

import secrets
import time
from contextlib import ExitStack, closing, suppress
from threading import Event, Thread
from typing import Annotated

from msgspec import Struct
from PySide6.QtCore import QCoreApplication, Signal
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from tracker.analysis import tactics
from tracker.analysis.choosing import Targeting
from tracker.analysis.forecast import MAX_RUNS, Tally, foes_by_kind, forecast, what_if
from tracker.analysis.readiness import check_ready
from tracker.analysis.tactics import Library, summonable
from tracker.errors import Refusal
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.schema.field_text import read_field
from tracker.schema.fields import Field, label, number
from tracker.ui import theme, widgets
from tracker.ui.bar_chart import BarChart, percent
from tracker.ui.figures import Figures
from tracker.ui.forms.editors import TextEditor
from tracker.ui.forms.form import Form

_REPORT_EVERY = 0.1


class _Setup(Struct, frozen=True):
    seed: Annotated[int, number("Seed", hint="The same seed gives the same result", low=0)]
    runs: Annotated[int, number("Runs", low=1, high=MAX_RUNS)] = 2000
    targeting: Annotated[
        Targeting, label("Targets", names={"spread": "Spread out", "focus": "The weakest"})
    ] = "spread"


class Outlook(QWidget):
    """One forecast."""

    def __init__(self) -> None:
        super().__init__()
        self.tally = Tally()
        self.encounter: Encounter | None = None
        self.heading = widgets.OneLine(role=theme.ACCENT, bold=True)
        self.wins = widgets.label(bold=True, scale=1.15, wrap=True)
        self.rest = widgets.label(wrap=True)
        self.chart = BarChart("How many rounds it takes")
        self.chart.setFixedHeight(5 * self.fontMetrics().height())
        self.down = Figures("Each combatant's chance of going down")
        self.setLayout(
            widgets.column(self.heading, self.wins, self.rest, self.chart, self.down, grow=self.down)
        )

    def begin(self, heading: str, encounter: Encounter) -> None:
        self.encounter, self.tally = encounter, Tally()
        self.heading.setText(heading)
        self.wins.setText("Playing it out…")
        self.rest.clear()
        self.chart.show_shares({}, "rounds")
        self.down.setRowCount(0)
        self.show()

    def show_tally(self, tally: Tally) -> None:
        assert self.encounter is not None
        self.tally = tally

        def share(result: str) -> str:
            return f"{tally.wins[result] / tally.runs:.1%} ± {100 * tally.margin(tally.wins[result]):.1f}"

        self.wins.setText(f"Party {share('party')}    Foes {share('foes')}")
        draws = f" A draw: {share('draw')}." if tally.wins["draw"] else ""
        self.rest.setText(
            f"On average it ends in round {tally.mean_rounds:.1f} ({tally.runs:,} runs).{draws}"
        )
        self.chart.show_shares(
            {rounds: count / tally.runs for rounds, count in tally.rounds.items()}, "rounds"
        )
        everyone = [each for each in self.encounter.party_first() if not each.schedule]
        rows = [[each.name, each.side, percent(tally.down[each.id] / tally.runs)] for each in everyone]
        self.down.show_rows(["Combatant", "Side", "Down at the end"], rows)


class ForecastDialog(QDialog):
    _reported = Signal(object, object, object)

    def __init__(self, parent: QWidget, encounter: Encounter, library: Library) -> None:
        check_ready(encounter)
        super().__init__(parent)
        self.setWindowTitle("Forecast")
        self._encounter, self._kinds = encounter, foes_by_kind(encounter)
        self._creatures = summonable(encounter, library)  # Here, as the library is this thread's.
        self._cancelled = Event()
        self._last_setup: _Setup | None = None
        self.worker: Thread | None = None
        self.setup = Form(_Setup, live=True, columns=3)
        self.setup.show_value(_Setup(secrets.randbelow(10_000)))
        self.kind = widgets.Combo(
            "What if: which foe", {name: f"{name} (now {len(foes)})" for name, foes in self._kinds.items()}
        )
        self.kind.activated.connect(self._kind_chosen)
        self.count = TextEditor(
            Field("count", int, False, number("What if: how many", low=0, high=MAX_COMBATANTS)), live=True
        )
        self.count.setMaximumWidth(70)
        self.compare = widgets.button("&Compare", lambda: self.run(comparing=True))
        self.compare.setEnabled(bool(self._kinds))
        self.standing, self.changed = Outlook(), Outlook()
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.cancel = widgets.button("Cancel", self._cancel)
        self.fault = widgets.label(role=theme.ALARM, wrap=True)
        self.rating = widgets.label(wrap=True)
        widgets.show_text(self.rating, encounter.game.rating(encounter.combatants))
        self._lay_out()
        self._reported.connect(self._arrived)
        self.finished.connect(self._cancel)
        if application := QCoreApplication.instance():  # The program can be quit with this still open.
            application.aboutToQuit.connect(self._cancel)
        self._kind_chosen()
        self.run(comparing=False)

    def _lay_out(self) -> None:
        again = widgets.button("&Run", lambda: self.run(comparing=self.count.hasFocus()), default=True)
        asking = widgets.row(
            widgets.label("What if there were"),
            self.count,
            widgets.label("of"),
            self.kind,
            self.compare,
            grow=self.kind,
        )
        about = widgets.label(
            f"{tactics.IN_WORDS} {tactics.NOT_MODELLED} Margins are at 95%.",
            role=theme.MUTED,
            wrap=True,
            scale=0.9,
        )
        panes = widgets.row(self.standing, self.changed)
        panes.setSpacing(20)
        foot = widgets.row(self.progress, self.cancel, widgets.button("Close", self.reject))
        top = widgets.row(self.setup, again, grow=self.setup)
        self.setLayout(
            widgets.column(self.rating, top, asking, self.fault, panes, about, foot, margin=12, grow=panes)
        )
        self.resize(58 * self.fontMetrics().height(), 40 * self.fontMetrics().height())
        self.count.setFocus()

    def _kind_chosen(self) -> None:
        self.count.show_value(len(self._kinds.get(self.kind.chosen, ())) + 1, discard=True)

    def run(self, *, comparing: bool) -> None:
        self._cancel()
        try:
            setup = self.setup.valid_value()
            jobs = {self.standing: ("As it stands", self._encounter)}
            if comparing:
                kind, count = self.kind.chosen, read_field(self.count.field, self.count.text())
                jobs[self.changed] = (
                    f"With {count} × {kind}",
                    what_if(self._encounter, kind, count, setup.seed),
                )
        except Refusal as refusal:
            widgets.show_text(self.fault, f"⚠ {refusal}")
            return
        widgets.show_text(self.fault, "")
        total = setup.runs * len(jobs)
        if comparing and setup == self._last_setup and self.standing.tally.runs == setup.runs:
            del jobs[self.standing]
        self._last_setup = setup
        self.changed.hide()
        self.changed.tally = Tally()
        for outlook, job in jobs.items():
            outlook.begin(*job)
        self.progress.setRange(0, total)
        self.progress.setValue(0)
        self.cancel.setEnabled(True)
        self._cancelled = Event()
        encounters = {outlook: encounter for outlook, (_, encounter) in jobs.items()}
        self.worker = Thread(target=self._work, args=(encounters, setup, self._cancelled))
        self.worker.start()

    def _work(self, encounters: dict[Outlook, Encounter], setup: _Setup, cancelled: Event) -> None:
        def report(outlook: Outlook | None, news: Tally | Exception) -> None:
            with suppress(RuntimeError):  # The dialog has closed meanwhile.
                self._reported.emit(cancelled, outlook, news)

        arguments = (setup.runs, setup.seed, setup.targeting, None, cancelled.is_set, self._creatures.get)
        try:
            with ExitStack() as stack:
                forecasts = {
                    outlook: stack.enter_context(closing(forecast(encounter, *arguments)))
                    for outlook, encounter in encounters.items()
                }
                # A first estimate of each comes before the long work on either.
                for outlook, tallies in forecasts.items():
                    if first := next(tallies, None):
                        report(outlook, first)
                for outlook, tallies in forecasts.items():
                    last = 0.0
                    while not cancelled.is_set() and (tally := next(tallies, None)):
                        if tally.runs == setup.runs or time.monotonic() - last > _REPORT_EVERY:
                            last = time.monotonic()
                            report(outlook, tally)
        except Exception as error:  # Handed to the window's thread, which reports it.
            report(None, error)

    def _arrived(self, cancelled: Event, outlook: Outlook | None, news: Tally | Exception) -> None:
        if cancelled.is_set():
            return
        if isinstance(news, Exception):
            self._cancel()
            if not isinstance(news, Refusal):
                raise news
            widgets.show_text(self.fault, f"⚠ {news}")
        elif outlook:
            outlook.show_tally(news)
            self.progress.setValue(self.standing.tally.runs + self.changed.tally.runs)
            self.cancel.setEnabled(self.progress.value() < self.progress.maximum())

    def _cancel(self) -> None:
        self._cancelled.set()
        self.cancel.setEnabled(False)
