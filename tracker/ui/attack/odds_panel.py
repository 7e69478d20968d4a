"""The odds of the ability being declared, worked out off the window's thread."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from threading import Thread

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from tracker.analysis.ability_odds import by_reaction, question_for
from tracker.analysis.odds import Amounts, Odds, mean_of
from tracker.analysis.trial import Question
from tracker.analysis.work import Cancelled
from tracker.errors import Refusal
from tracker.model import plans
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules.attack import OUTCOMES, suggest_reaction
from tracker.rules.referee import REACTION, Offer
from tracker.ui import theme, widgets
from tracker.ui.bar_chart import BarChart, percent
from tracker.ui.session import Session

_Found = Mapping[Offer | None, Odds]
_PAUSE_MS = 40
_MOST_CHANCES = 5
_AMOUNTS: dict[str, Callable[[Odds], Amounts]] = {
    "damage": lambda odds: odds.damage,
    "healing": lambda odds: odds.healing,
    "temporary": lambda odds: odds.temporary,
}


class OddsPanel(QWidget):
    _worked_out = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._wanted: Question | None = None
        self._working = False
        self._reaction: str | None = None
        self.found: _Found = {}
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
        self.setLayout(widgets.column(self.switch, self.message, self._figures))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        self._worked_out.connect(self._arrived)

    def ask(self, encounter: Encounter, plan: Plan, chosen: dict[str, str]) -> None:
        """`chosen` has the GM's choices so far. Every reaction to an attack is worked out."""
        chosen, self._reaction = {name: key for name, key in chosen.items() if key}, None
        question = question_for(encounter, plan, chosen) if plan.targets else None
        target = encounter.find(question.whom) if question else None
        for bout in plans.bouts(encounter, question.plan)[:1] if question and target else ():
            if offers := bout.attack.reactions(bout):
                # It leaves the question, so that choosing another only moves the mark.
                self._reaction = chosen.pop(REACTION, None) or suggest_reaction(bout, offers).key
        word = "for" if plan.ability.is_friendly else "against"
        self.switch.setText(
            widgets.caption(f"Show the odds{f' {word} {target.name[:24]}' if target else ''}")
        )
        self.switch.setChecked(self._session.settings.show_odds)
        if (question := question if target else None) != self._wanted:
            self._wanted, self.found = question, {}
            self.message.setText("Working them out…" if question else "")
            self._pause.start()
        self._show()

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
        if self._wanted and self.switch.isChecked() and not (self._working or self.found):
            self._working = True
            Thread(target=self._work, args=(self._wanted,), daemon=True).start()

    def _work(self, question: Question) -> None:
        result: _Found | Exception
        try:
            result = by_reaction(question, lambda: self._wanted is not question)
        except Exception as error:  # Handed to the window's thread, which reports it.
            result = error
        with suppress(RuntimeError):  # The window has closed meanwhile.
            self._worked_out.emit(question, result)

    def _arrived(self, question: Question, result: _Found | Exception) -> None:
        self._working = False
        if question is not self._wanted or isinstance(result, Cancelled):
            self._start()
        elif isinstance(result, Refusal):
            self.message.setText(f"No odds: {str(result).removesuffix('.')}.")
        elif isinstance(result, Exception):
            raise result
        else:
            self.found = result
            self._show()

    def _show(self) -> None:
        wanted = self.switch.isChecked()
        self._figures.setVisible(wanted and bool(self.found))
        if not (wanted and self.found):
            self.message.setVisible(wanted)
            return
        charted = next(
            (offer for offer in self.found if offer and offer.key == self._reaction), next(iter(self.found))
        )
        odds, table = self.found[charted], _table(self.found, charted)
        self._fill(table)
        widgets.show_text(self.chances, chances := _chances(odds))
        estimate = f"An estimate from {odds.samples:,} tries: exact odds would take too long."
        nothing = "" if chances or table else "No damage, healing, save or effect."
        widgets.show_text(self.message, estimate if odds.samples else nothing)
        unit = next((name for name, of in _AMOUNTS.items() if any(of(odds))), "")
        self.chart.setVisible(bool(unit))
        if unit:
            self.chart.show_shares(
                {amount: float(share) for amount, share in _AMOUNTS[unit](odds).items()}, unit
            )

    def _fill(self, table: list[list[str]]) -> None:
        texts = {(y, x): text for y, line in enumerate(table) for x, text in enumerate(line)}
        for y, x in texts.keys() - self._cells.keys():
            cell = self._cells[y, x] = widgets.label(role=theme.INK if y else theme.MUTED, scale=0.92)
            self._grid.addWidget(cell, y, x, Qt.AlignmentFlag.AlignRight if x else Qt.AlignmentFlag.AlignLeft)
        for place, cell in self._cells.items():
            widgets.show_text(cell, texts.get(place, ""))


def _table(found: _Found, charted: Offer | None) -> list[list[str]]:
    """A line for each reaction, and a column for whatever can happen."""
    everything = list(found.values())
    columns = {
        outcome.capitalize(): [percent(odds.outcomes[outcome]) for odds in everything]
        for outcome in OUTCOMES
        if any(odds.outcomes[outcome] for odds in everything)
    }
    if any(odds.critical for odds in everything):
        columns["Critical"] = [percent(odds.critical) for odds in everything]
    amounts = [name for name, of in _AMOUNTS.items() if any(any(of(odds)) for odds in everything)]
    for name in amounts:
        title = "Mean" if amounts == ["damage"] else f"Mean {name}"
        columns[title] = [f"{float(mean_of(_AMOUNTS[name](odds))):.1f}" for odds in everything]
    if "damage" in amounts or any(odds.drop for odds in everything):
        columns["Drops"] = [percent(odds.drop) for odds in everything]
    names = [f"{'▶ ' * (offer is charted)}{offer.title[:16]}" if offer else "" for offer in found]
    return [["", *columns], *map(list, zip(names, *columns.values(), strict=True))] if columns else []


def _chances(odds: Odds) -> str:
    found = [f"Saves with {skill[:30]} {percent(chance)}" for skill, chance in odds.saves.items()]
    for effect, chance in odds.effects.items():
        name = f"persistent {effect.persistent} {effect.name}" if effect.persistent else str(effect)
        found.append(f"Gets {name[:30]} {percent(chance)}")
    more = len(found) - _MOST_CHANCES
    return "\n".join(found[:_MOST_CHANCES] + [f"and {more} more"] * (more > 0))
