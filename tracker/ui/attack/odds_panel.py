"""The odds of the attack being declared, worked out off the window's thread."""

from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from threading import Thread

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLabel, QWidget

from tracker.analysis.odds import Odds, OddsOf
from tracker.errors import Refusal
from tracker.model import plans
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.rules.attack import OUTCOMES, Bout, suggest_reaction
from tracker.rules.game import Game
from tracker.rules.referee import REACTION, Offer
from tracker.ui import theme, widgets
from tracker.ui.bar_chart import BarChart, percent
from tracker.ui.session import Session

_Job = tuple[Game, Bout, dict[str, str]]
_Found = Mapping[Offer | None, Odds]
_PAUSE_MS = 40


class OddsPanel(QWidget):
    _worked_out = Signal(object, object)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._wanted: _Job | None = None
        self._working = False
        self._reaction: str | None = None
        self.found: _Found = {}
        self._cells: dict[tuple[int, int], QLabel] = {}
        self.switch = QCheckBox("Show the odds")
        self.switch.clicked.connect(self._switched)
        self.message = widgets.label(role=theme.MUTED, wrap=True)
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(2)
        self.chart = BarChart("Chance of each amount")
        self.chart.setFixedHeight(4 * self.fontMetrics().height() + 4)
        self._figures = widgets.holding(widgets.column(self._grid, self.chart))
        self.setLayout(widgets.column(self.switch, self.message, self._figures))
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        self._worked_out.connect(self._arrived)

    def ask(self, encounter: Encounter, plan: Plan, chosen: dict[str, str]) -> None:
        """`chosen` has the GM's choices so far. Every reaction is worked out, whichever is chosen."""
        game, bout = encounter.game, next(iter(plans.bouts(encounter, plan)), None)
        self._reaction = chosen.pop(REACTION, None)
        if bout and self._reaction is None and (offers := bout.attack.reactions(bout)):
            self._reaction = suggest_reaction(bout, offers).key
        against = (
            f" against {bout.defender.combatant.name[:24]}" if bout and not bout.attack.is_friendly else ""
        )
        self.switch.setText(widgets.caption(f"Show the odds{against}"))
        job = (game, bout, {name: key for name, key in chosen.items() if key}) if bout else None
        self.switch.setChecked(self._session.settings.show_odds)
        if job != self._wanted:
            self._wanted, self.found = job, {}
            self.message.setText("Working them out…" if job else "")
            self._pause.start()
        self._show()

    def stop(self) -> None:
        self._pause.stop()
        self._wanted = None

    def _switched(self) -> None:
        self._session.remember(show_odds=self.switch.isChecked())
        self._pause.start()
        self._show()

    def _start(self) -> None:
        """One at a time. Whatever is wanted by the time it finishes comes next."""
        if self._wanted and self.switch.isChecked() and not (self._working or self.found):
            self._working = True
            Thread(target=self._work, args=(self._wanted,), daemon=True).start()

    def _work(self, job: _Job) -> None:
        result: _Found | Exception
        try:
            result = OddsOf(*job).by_reaction()
        except Exception as error:  # Handed to the window's thread, which reports it.
            result = error
        with suppress(RuntimeError):  # The window has closed meanwhile.
            self._worked_out.emit(job, result)

    def _arrived(self, job: _Job, result: _Found | Exception) -> None:
        self._working = False
        if job != self._wanted:
            self._start()
        elif isinstance(result, Refusal):
            self.message.setText(f"No odds: {result}.")
        elif isinstance(result, Exception):
            raise result
        else:
            self.found = result
            self._show()

    def _show(self) -> None:
        wanted = self.switch.isChecked()
        self.message.setVisible(wanted and not self.found)
        self._figures.setVisible(wanted and bool(self.found))
        if not (wanted and self.found and self._wanted):
            return
        healing, everything = self._wanted[1].attack.is_friendly, list(self.found.values())
        outcomes = [each for each in OUTCOMES if any(odds.outcomes[each] for odds in everything)]
        table = [
            ["", *(each.capitalize() for each in outcomes), "Critical", "Mean", *["Drops"] * (not healing)]
        ]
        charted = next(
            (offer for offer in self.found if offer and offer.key == self._reaction), next(iter(self.found))
        )
        for offer, odds in self.found.items():
            chances: list[Fraction] = [*(odds.outcomes[each] for each in outcomes), odds.critical]
            name = f"{'▶ ' if offer is charted else ''}{offer.title[:16]}" if offer else ""
            table.append(
                [
                    name,
                    *map(percent, chances),
                    f"{float(odds.mean):.1f}",
                    *[percent(odds.drop)] * (not healing),
                ]
            )
        self._fill(table)
        self.chart.show_shares(
            {amount: float(chance) for amount, chance in self.found[charted].damage.items()},
            "healing" if healing else "damage",
        )

    def _fill(self, table: list[list[str]]) -> None:
        texts = {(y, x): text for y, line in enumerate(table) for x, text in enumerate(line)}
        for y, x in texts.keys() - self._cells.keys():
            cell = self._cells[y, x] = widgets.label(role=theme.INK if y else theme.MUTED, scale=0.92)
            self._grid.addWidget(cell, y, x, Qt.AlignmentFlag.AlignRight if x else Qt.AlignmentFlag.AlignLeft)
        for place, cell in self._cells.items():
            widgets.show_text(cell, texts.get(place, ""))
