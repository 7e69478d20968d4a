"""The forecast of a fight, beside that of an adjustment to it: a “what if”, or what Balance finds."""

import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import partial
from itertools import chain
from statistics import fmean
from threading import Event, Thread
from typing import Annotated, NamedTuple

from msgspec import Struct
from PySide6.QtCore import QCoreApplication, Signal
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QWidget

from tracker.analysis import chance_search, left_out, tactics
from tracker.analysis.adjustments import WAYS, Adjustment, By, FoeCount, adjusted, foes_by_name
from tracker.analysis.choosing import Targeting
from tracker.analysis.forecast import MAX_RUNS, USUAL_MARGIN, Forecaster
from tracker.analysis.readiness import check_ready
from tracker.analysis.tactics import AREA, Library, summonable
from tracker.analysis.tally import Tally
from tracker.analysis.work import Cancelled
from tracker.errors import Refusal
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.schema.field_text import read_field
from tracker.schema.fields import Field, label, number
from tracker.ui import theme, widgets
from tracker.ui.dialogs.forecast_outlook import Outlook
from tracker.ui.forms.editors import TextEditor
from tracker.ui.forms.form import Form
from tracker.words import counted

_REPORT_EVERY = 0.1
_STEPS = 1000
_USUAL_CHANCE = 75


class _Setup(Struct, frozen=True):
    seed: Annotated[int, number("Seed", hint="The same seed gives the same result", low=0)]
    runs: Annotated[int, number("Runs", low=1, high=MAX_RUNS)] | None = None
    targeting: Annotated[
        Targeting, label("Targets", names={"spread": "Spread out", "focus": "The weakest"})
    ] = "spread"
    area: Annotated[int, number("An area catches", hint="How many, usually", low=1, high=MAX_COMBATANTS)] = (
        AREA
    )

    @property
    def limits(self) -> tuple[int, float]:
        """The runs, and the margin."""
        return (self.runs, 0) if self.runs else (MAX_RUNS, USUAL_MARGIN)


class _Figures(NamedTuple):
    adjustment: Adjustment | None
    tally: Tally
    progress: float
    is_last: bool = False
    verdict: str = ""
    is_trial: bool = False


_Work = Callable[[Forecaster], Iterator[_Figures]]


def _forecast(setup: _Setup, adjustment: Adjustment | None, forecaster: Forecaster) -> Iterator[_Figures]:
    (runs, margin), tally = setup.limits, Tally()
    for tally in forecaster.tallies(runs, setup.seed, margin, adjustment):
        yield _Figures(adjustment, tally, tally.progress(runs, margin))
    yield _Figures(adjustment, tally, 1, is_last=True)


def _balance(setup: _Setup, foe: str, by: By, chance: float, forecaster: Forecaster) -> Iterator[_Figures]:
    for each in chance_search.attempts(forecaster, foe, by, chance, setup.seed, USUAL_MARGIN):
        is_last = bool(each.verdict)
        yield _Figures(each.adjustment, each.tally, each.progress, is_last, each.verdict, not is_last)


class ForecastDialog(QDialog):
    _reported = Signal(object, object)

    def __init__(
        self, parent: QWidget, encounter: Encounter, library: Library, apply: Callable[[Adjustment], None]
    ) -> None:
        """`apply` may raise a Refusal."""
        check_ready(encounter)
        super().__init__(parent)
        self.setWindowTitle("Forecast")
        self._encounter, self._foes, self._apply = encounter, foes_by_name(encounter), apply
        self._creatures = summonable(encounter, library)  # Here, as the library is this thread's.
        self._cancelled = Event()
        self._running: _Setup | None = None
        self._finished: _Setup | None = None
        """That of the forecast as it stands, once that is whole."""
        self._progress: dict[Outlook, float] = {}
        self._adjusted: tuple[Adjustment, Encounter] | None = None
        self.worker: Thread | None = None
        self.setup = Form(_Setup, live=True, columns=4)
        self.setup.show_value(_Setup(secrets.randbelow(10_000)))
        self.setup.editors["runs"].setPlaceholderText(f"Until ±{USUAL_MARGIN:.0%}")
        self.foe = widgets.Combo(
            "Which foe", {name: f"{name} (now {len(foes)})" for name, foes in self._foes.items()}
        )
        self.foe.activated.connect(self._foe_chosen)
        self.count = _number_editor("What if: how many", 0, MAX_COMBATANTS)
        self.compare = widgets.button("&Compare", self._compare)
        self.chance = _number_editor("The party's chance", 1, 99)
        self.chance.show_value(_USUAL_CHANCE)
        self.by = widgets.Combo("Balance by", {by: f"their {by}" for by in WAYS})
        self.by.setMinimumContentsLength(11)
        self.balance = widgets.button("&Balance", self._balance)
        for each in (self.compare, self.balance):
            each.setEnabled(bool(self._foes))
        self.standing, self.changed = Outlook(), Outlook()
        self.left_out = QPlainTextEdit()
        self.left_out.setAccessibleName("Left out")
        self.left_out.setReadOnly(True)
        self.left_out.setTabChangesFocus(True)
        theme.size_font(self.left_out, 0.9, False)
        self.left_out_heading = widgets.label("Left out", role=theme.ACCENT, bold=True)
        self.progress = QProgressBar()
        self.progress.setAccessibleName("Progress")
        self.progress.setRange(0, _STEPS)
        self.cancel = widgets.button("Cancel", self._cancel)
        self.apply = widgets.button("&Apply", self._apply_adjustment)
        self.apply.setToolTip(widgets.tip("Make this change to the encounter. Undo takes it back."))
        self.verdict = widgets.label(bold=True, wrap=True)
        self.fault = widgets.label(role=theme.ALARM, wrap=True)
        self.rating = widgets.label(wrap=True)
        self._lay_out()
        widgets.show_text(self.rating, encounter.game.rating(encounter.combatants))
        self._reported.connect(self._arrived)
        self.finished.connect(self._cancel)
        if application := QCoreApplication.instance():  # The program can be quit with this still open.
            application.aboutToQuit.connect(self._cancel)
        self._foe_chosen()
        self._run()

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        top = widgets.row(self.setup, widgets.button("&Run", self._entered, default=True), grow=self.setup)
        asking = widgets.row(
            *(
                widgets.label("Foe"),
                self.foe,
                widgets.label("   What if there were"),
                self.count,
                self.compare,
            ),
            *(widgets.label("   Give the party"), self.chance, widgets.label("% by"), self.by, self.balance),
            grow=self.foe,
        )
        panes = widgets.row(self.standing, self.changed)
        panes.setSpacing(20)
        panes.setStretch(0, 1)
        panes.setStretch(1, 1)
        self.left_out.setFixedHeight(6 * line)
        foot = widgets.row(
            self.progress, self.verdict, self.apply, self.cancel, widgets.button("Close", self.reject)
        )
        foot.setStretch(0, 1)
        foot.setStretch(1, 1)
        rows = (self.rating, top, asking, self.fault, panes, self.left_out_heading, self.left_out, foot)
        self.setLayout(widgets.column(*rows, margin=12, grow=panes))
        self.resize(72 * line, 42 * line)
        self.count.setFocus()

    def _foe_chosen(self) -> None:
        present = len(self._foes.get(self.foe.chosen, ()))
        self.count.show_value(present + 1, discard=True)
        self.by.choose("number" if present > 1 else "hitpoints")

    # Asking

    def _entered(self) -> None:
        """Enter does what the field with the keys is for."""
        if self._foes and self.count.hasFocus():
            self._compare()
        elif self._foes and (self.chance.hasFocus() or self.by.hasFocus()):
            self._balance()
        else:
            self._run()

    def _compare(self) -> None:
        self._run(lambda setup: partial(_forecast, setup, FoeCount(self.foe.chosen, _read(self.count))))

    def _balance(self) -> None:
        self._run(
            lambda setup: partial(_balance, setup, self.foe.chosen, self.by.chosen, _read(self.chance) / 100)
        )

    def _run(self, beside: Callable[[_Setup], _Work] | None = None) -> None:
        try:
            setup = self.setup.valid_value()
            work = {self.changed: beside(setup)} if beside else {}
        except Refusal as refusal:
            widgets.show_text(self.fault, f"⚠ {refusal}")
            return
        self._cancel()
        if not beside or setup != self._finished:
            work, self._finished = {self.standing: partial(_forecast, setup, None), **work}, None
            self.standing.begin("As it stands")
            self.left_out.clear()
        self.changed.begin("")
        self.changed.setVisible(bool(beside))
        self._running, self._progress, self._cancelled = setup, dict.fromkeys(work, 0), Event()
        widgets.show_text(self.fault, "")
        self._conclude("")
        self.progress.setValue(0)
        self.cancel.setEnabled(True)
        self.worker = Thread(target=self._work, args=(list(work.values()), setup, self._cancelled))
        self.worker.start()

    def _work(self, work: list[_Work], setup: _Setup, cancelled: Event) -> None:
        def report(news: Callable[[], None] | Exception) -> None:
            with suppress(RuntimeError):  # The dialog has closed meanwhile.
                self._reported.emit(cancelled, news)

        def show(figures: _Figures, *, in_full: bool) -> None:
            report(partial(self._show, figures))
            if in_full and figures.adjustment is None:
                report(partial(self._show_left_out, forecaster.left_out(figures.tally), figures.tally, setup))

        try:
            forecaster = Forecaster(
                self._encounter, setup.targeting, None, cancelled.is_set, self._creatures.get, setup.area
            )
            with suppress(Cancelled), closing(forecaster):
                streams, shown = [each(forecaster) for each in work], 0.0
                for stream in streams:  # A first estimate of each comes before the long work on either.
                    show(next(stream), in_full=True)
                for figures in chain(*streams):
                    if figures.is_last or time.monotonic() - shown > _REPORT_EVERY:
                        show(figures, in_full=figures.is_last)
                        shown = time.monotonic()
        except Exception as error:  # Handed to the window's thread, which reports it.
            report(error)

    # Answers

    def _arrived(self, cancelled: Event, news: Callable[[], None] | Exception) -> None:
        if cancelled.is_set():
            return
        if not isinstance(news, Exception):
            news()
            return
        self._cancel()
        if not isinstance(news, Refusal):
            raise news
        self.changed.setVisible(bool(self.changed.tally.runs))
        widgets.show_text(self.fault, f"⚠ {news}")

    def _show(self, figures: _Figures) -> None:
        outlook, encounter = self.standing, self._encounter
        if adjustment := figures.adjustment:
            if not self._adjusted or self._adjusted[0] != adjustment:
                self._adjusted = adjustment, adjusted(encounter, adjustment)
            outlook, encounter = self.changed, self._adjusted[1]
            outlook.heading.setText(f"{'Trying' if figures.is_trial else 'With'} {adjustment}")
        outlook.show_tally(encounter, figures.tally)
        self._progress[outlook] = figures.progress
        self.progress.setValue(max(self.progress.value(), int(_STEPS * fmean(self._progress.values()))))
        if not figures.is_last:
            return
        if outlook is self.standing:
            self._finished = self._running
        if outlook is list(self._progress)[-1]:
            self.cancel.setEnabled(False)
        if adjustment:
            is_new = adjustment.value != adjustment.present(self._encounter, adjustment.foe)
            self._conclude(figures.verdict, may_apply=is_new)

    def _conclude(self, verdict: str, *, may_apply: bool = False) -> None:
        """A verdict takes the place of the progress bar."""
        widgets.show_text(self.verdict, verdict)
        self.progress.setVisible(not verdict)
        self.apply.setVisible(may_apply)

    def _show_left_out(self, omissions: list[left_out.Omission], tally: Tally, setup: _Setup) -> None:
        self.left_out_heading.setText(f"Left out of its {counted(tally.runs, 'run')}")
        about = f"{tactics.in_words(setup.area)} Margins are at 95%."
        self.left_out.setPlainText(
            "\n".join([*(f"• {each}" for each in left_out.in_words(omissions)), about])
        )

    def _apply_adjustment(self) -> None:
        assert self._adjusted
        try:
            self._apply(self._adjusted[0])
        except Refusal as refusal:
            widgets.show_text(self.fault, f"⚠ {refusal}")
        else:
            self.accept()

    def _cancel(self) -> None:
        self._cancelled.set()
        self.cancel.setEnabled(False)


def _number_editor(title: str, low: int, high: int) -> TextEditor:
    editor = TextEditor(Field("number", int, False, number(title, low=low, high=high)), live=True)
    editor.setMaximumWidth(56)
    return editor


def _read(editor: TextEditor) -> int:
    try:
        return int(read_field(editor.field, editor.text()))
    except Refusal as refusal:
        raise Refusal(f"{editor.field.label}: {refusal}") from None
