"""The forecast of a fight, beside that of an adjustment to it: a “what if”, or what Balance finds."""

import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from queue import SimpleQueue
from statistics import fmean
from threading import Event, Thread

from msgspec.structs import replace
from PySide6.QtCore import QCoreApplication, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QPushButton, QWidget

from tracker.analysis import left_out, tactics
from tracker.analysis.adjustments import WAYS, Adjustment, FoeCount, adjusted, foes_by_name
from tracker.analysis.forecast import USUAL_MARGIN
from tracker.analysis.readiness import check_ready
from tracker.analysis.tactics import Library
from tracker.analysis.tally import Tally
from tracker.analysis.work import Cancelled
from tracker.errors import Refusal
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.schema.field_text import read_field
from tracker.schema.fields import Field, number
from tracker.ui import theme, widgets
from tracker.ui.dialogs.forecast_outlook import Outlook
from tracker.ui.dialogs.forecast_work import Aim, Forecasters, Progress, Setup, work
from tracker.ui.forms.editors import TextEditor
from tracker.ui.forms.form import Form
from tracker.words import counted

_REPORT_EVERY = 0.1
_POLL_MS = 30
_STEPS = 1000
_News = Callable[[], None] | Exception


@dataclass
class LastAsked:
    """It outlives the dialog, so that the next forecast assumes what the last did."""

    setup: Setup = field(default_factory=Setup)
    percent: int = 75


class ForecastDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        encounter: Encounter,
        library: Library,
        apply: Callable[[Adjustment], None],
        last: LastAsked,
        selected: int | None = None,
    ) -> None:
        """`apply` may raise a Refusal."""
        check_ready(encounter)
        super().__init__(parent)
        self.setWindowTitle("Forecast")
        self._encounter, self._foes, self._apply, self._last = encounter, foes_by_name(encounter), apply, last
        self._forecasters = Forecasters(encounter, library)
        self._cancelled = Event()
        self._setup: Setup | None = None
        self._standing_is_whole = False
        self._beside: FoeCount | Aim | None = None
        """What was last asked, beside the fight as it stands."""
        self._shares: dict[Outlook, float] = {}
        """How far each is, of those that are being worked out."""
        self._unfinished: set[Outlook] = set()
        self._adjusted: tuple[Adjustment, Encounter] | None = None
        self.worker: Thread | None = None
        self._make_questions(selected)
        self._make_answers()
        self._lay_out()
        widgets.show_text(self.rating, encounter.game.rating(encounter.combatants))
        # The thread sends no signal, since the dialog may be deleted at that very moment.
        self._news: SimpleQueue[tuple[Event, _News]] = SimpleQueue()
        self._poll = QTimer(self, interval=_POLL_MS)
        self._poll.timeout.connect(self._collect)
        self.finished.connect(self._stop)
        if application := QCoreApplication.instance():  # The program can be quit with this still open.
            application.aboutToQuit.connect(self._stop)
        self._foe_chosen()
        self._run()

    def _make_questions(self, selected: int | None) -> None:
        self.setup = Form(Setup, live=True, columns=4)
        self.setup.show_value(replace(self._last.setup, seed=secrets.randbelow(10_000), runs=None))
        self.setup.editors["runs"].setPlaceholderText(f"Until ±{USUAL_MARGIN:.0%}")
        self.run = widgets.button("&Run", self._run)
        self.foe = widgets.Combo(
            "Which foe", {name: f"{name} (now {len(foes)})" for name, foes in self._foes.items()}
        )
        names = {each.id: name for name, foes in self._foes.items() for each in foes}
        self.foe.choose(names.get(selected or 0))
        self.foe.activated.connect(self._foe_chosen)
        self.count = _number_editor("What if: how many", 0, MAX_COMBATANTS)
        self.compare = widgets.button("&Compare", self._compare)
        self.chance = _number_editor("The party's chance", 1, 99)
        self.chance.show_value(self._last.percent)
        self.by = widgets.Combo("Balance by", {by: f"their {by}" for by in WAYS})
        self.by.setMinimumContentsLength(11)
        self.balance = widgets.button("&Balance", self._balance)
        for each in (self.compare, self.balance):
            each.setEnabled(bool(self._foes))

    def _make_answers(self) -> None:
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

    def _lay_out(self) -> None:
        line, label = self.fontMetrics().height(), widgets.label
        top = widgets.row(self.setup, self.run, grow=self.setup)
        asking = widgets.row(
            *(label("Foe"), self.foe, label("   What if there were"), self.count, self.compare),
            *(label("   Give the party"), self.chance, label("% by"), self.by, self.balance),
            grow=self.foe,
        )
        panes = widgets.row(self.standing, self.changed)
        panes.setSpacing(20)
        self.left_out.setFixedHeight(6 * line)
        foot = widgets.row(
            self.progress, self.verdict, self.apply, self.cancel, widgets.button("Close", self.reject)
        )
        for row in (panes, foot):
            row.setStretch(0, 1)
            row.setStretch(1, 1)
        rows = (self.rating, top, asking, self.fault, panes, self.left_out_heading, self.left_out, foot)
        self.setLayout(widgets.column(*rows, margin=12, grow=panes))
        self.resize(76 * line, 42 * line)
        for button in self.findChildren(QPushButton):
            button.setAutoDefault(False)  # What Enter does depends on where the keys are.
        self.count.setFocus()

    def _foe_chosen(self) -> None:
        present = len(self._foes.get(self.foe.chosen, ()))
        self.count.show_value(present + 1, discard=True)
        self.by.choose("number" if present > 1 else "hitpoints")

    # Asking

    @property
    def _balanced(self) -> Aim | None:
        return self._beside if isinstance(self._beside, Aim) else None

    def ask_for_a_chance(self) -> None:
        self.chance.setFocus()
        self.chance.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat() and not self._is_at_work_on(button := self._button_for_enter()):
            button.click()

    def _is_at_work_on(self, button: QPushButton) -> bool:
        """Whether it would only throw away the work in hand, as nothing new has been asked."""
        readers = {self.run: lambda: self._beside, self.compare: self._what_if, self.balance: self._aim}
        if button in readers and self.cancel.isEnabled():
            with suppress(Refusal):
                return (readers[button](), self.setup.valid_value()) == (self._beside, self._setup)
        return False

    def _button_for_enter(self) -> QPushButton:
        """A Mac's Tab skips buttons, so Enter also applies what Balance has found."""
        focus = self.focusWidget()
        if focus in (self.chance, self.by, self.balance):
            with suppress(Refusal):
                is_answered = (self._aim(), self.setup.valid_value()) == (self._balanced, self._setup)
                if is_answered and self.apply.isVisible():
                    return self.apply
            return self.balance
        if isinstance(focus, QPushButton):
            return focus
        return self.compare if focus is self.count and self._foes else self.run

    def _aim(self) -> Aim:
        return Aim(self.foe.chosen, self.by.chosen, _read(self.chance))

    def _what_if(self) -> FoeCount:
        adjustment = FoeCount(self.foe.chosen, _read(self.count))
        check_ready(adjusted(self._encounter, adjustment))
        return adjustment

    def _compare(self) -> None:
        self._run(self._what_if)

    def _balance(self) -> None:
        self._run(self._aim)

    def _run(self, read_beside: Callable[[], FoeCount | Aim | None] = lambda: None) -> None:
        try:
            setup, beside = self.setup.valid_value(), read_beside()
        except Refusal as refusal:
            widgets.show_text(self.fault, f"⚠ {refusal}")
            return
        self._stop()
        if not beside or setup != self._setup:
            self._standing_is_whole = False
            self.standing.begin("As it stands")
            self.left_out_heading.setText("Left out")
            self.left_out.clear()
        self.changed.begin("")
        self.changed.setVisible(bool(beside))
        self._setup = self._last.setup = setup
        self._beside = beside
        if self._balanced:
            self._last.percent = self._balanced.percent
        wanted = {self.standing: not self._standing_is_whole, self.changed: bool(beside)}
        self._unfinished = {outlook for outlook, is_wanted in wanted.items() if is_wanted}
        # A verdict does not wait for the fight as it stands.
        self._shares = dict.fromkeys([self.changed] if self._balanced else self._unfinished, 0)
        self._cancelled = Event()
        widgets.show_text(self.fault, "")
        self._conclude("")
        self.progress.setValue(0)
        self.cancel.setEnabled(True)
        job = partial(self._work, setup, beside, self._cancelled, as_it_stands=wanted[self.standing])
        self.worker = Thread(target=job)
        self.worker.start()
        self._poll.start()

    def _work(
        self, setup: Setup, beside: FoeCount | Aim | None, cancelled: Event, *, as_it_stands: bool
    ) -> None:
        def report(news: _News) -> None:
            self._news.put((cancelled, news))

        shown: dict[bool, float] = {}
        reviewed = 0
        try:
            with suppress(Cancelled), self._forecasters.lend(setup, cancelled.is_set) as forecaster:
                for progress in work(forecaster, setup, beside, as_it_stands=as_it_stands):
                    stands = progress.adjustment is None
                    in_full = progress.is_last or stands not in shown
                    if stands and (in_full or progress.tally.runs >= 2 * reviewed):
                        reviewed = progress.tally.runs
                        omissions = forecaster.left_out(progress.tally)
                        report(partial(self._show_left_out, omissions, progress.tally, setup))
                    if in_full or time.monotonic() - shown[stands] > _REPORT_EVERY:
                        report(partial(self._show, progress))
                        shown[stands] = time.monotonic()
        except Exception as error:  # Handed to the window's thread, which reports it.
            report(error)

    # Answers

    def _collect(self) -> None:
        if not (self.worker and self.worker.is_alive()):
            self._poll.stop()
        for _ in range(self._news.qsize()):
            self._arrived(*self._news.get())

    def _arrived(self, cancelled: Event, news: _News) -> None:
        if cancelled.is_set():
            return
        if not isinstance(news, Exception):
            news()
            return
        self._cancel()
        if not isinstance(news, Refusal):
            raise news
        widgets.show_text(self.fault, f"⚠ {news}")

    def _show(self, progress: Progress) -> None:
        outlook, encounter = self.standing, self._encounter
        if adjustment := progress.adjustment:
            if not self._adjusted or self._adjusted[0] != adjustment:
                self._adjusted = adjustment, adjusted(encounter, adjustment)
            outlook, encounter = self.changed, self._adjusted[1]
            outlook.heading.setText(f"{progress.doing} {adjustment}")
        if adjustment or progress.tally.runs > outlook.tally.runs:  # Begun again, it repeats its first runs.
            outlook.show_tally(encounter, progress.tally)
        if outlook in self._shares:
            self._shares[outlook] = progress.share
            self.progress.setValue(int(_STEPS * fmean(self._shares.values())))
        if not progress.is_last:
            return
        self._unfinished.discard(outlook)
        self.cancel.setEnabled(bool(self._unfinished))
        if adjustment:
            is_new = adjustment.value != adjustment.present(self._encounter, adjustment.foe)
            self._conclude(progress.verdict, may_apply=is_new)
        else:
            self._standing_is_whole = True

    def _conclude(self, verdict: str, *, may_apply: bool = False) -> None:
        """A verdict takes the place of the progress bar."""
        widgets.show_text(self.verdict, verdict)
        self.progress.setVisible(not verdict)
        self.apply.setText("&Apply  (Enter)" if self._balanced else "&Apply")
        self.apply.setVisible(may_apply)

    def _show_left_out(self, omissions: list[left_out.Omission], tally: Tally, setup: Setup) -> None:
        self.left_out_heading.setText(f"Left out of its {counted(tally.runs, 'run')}")
        about = f"{tactics.in_words(setup.area)} Margins are at 95%."
        text = "\n".join([*(f"• {each}" for each in left_out.in_words(omissions)), about])
        if text != self.left_out.toPlainText():  # Or it would scroll back while it is being read.
            self.left_out.setPlainText(text)

    def _apply_adjustment(self) -> None:
        assert self._adjusted
        try:
            self._apply(self._adjusted[0])
        except Refusal as refusal:
            widgets.show_text(self.fault, f"⚠ {refusal}")
        else:
            self.accept()

    def _cancel(self) -> None:
        had_keys = self.cancel.hasFocus()
        self._stop()
        if not self.changed.tally.runs:
            self.changed.hide()
        if not self.standing.tally.runs:
            self.standing.wins.clear()
        if self.apply.isHidden() and self.verdict.isHidden():
            self._conclude("Stopped. Any figures are from the runs so far.")
        if had_keys:
            (self.chance if self._balanced else self.count).setFocus()

    def _stop(self) -> None:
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
