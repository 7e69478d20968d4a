"""The log, with its search, its fold for preparation, and the bar that corrects a line."""

from bisect import bisect_left

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit, QWidget

from tracker.errors import Refusal
from tracker.identity import for_each_changed
from tracker.model.corrections import lines
from tracker.model.log import Log
from tracker.rules.combatant import Combatant
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.panels.correction_bar import CorrectionBar
from tracker.ui.panels.log_view import LogView
from tracker.ui.session import Session
from tracker.words import as_typed, counted

_LEAST_HEIGHT = 60


@for_each_changed
def _names(combatant: Combatant) -> tuple[int, str]:
    return combatant.id, combatant.name


class LogPanel(QWidget):
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.view = LogView()
        self.search = QLineEdit(placeholderText="Search")
        # Not before it is needed: Qt's search for its icon would be a tenth of the program's start.
        self.search.textChanged.connect(lambda: self.search.setClearButtonEnabled(True))
        self.search.setAccessibleName("Search the log")
        self.search.setMaximumWidth(220)
        self.search.textChanged.connect(self._filter_changed)
        self.search.returnPressed.connect(self.view.focus)
        self.whose = widgets.Combo("Show the log of")
        self.whose.setMinimumContentsLength(14)
        self.whose.activated.connect(self._filter_changed)
        self._offered: object = None
        self._unfolded = False
        self.view.fold_toggled.connect(self._toggle_fold)
        self.view.correction_wanted.connect(self._correct)
        self.correction = CorrectionBar(session)
        self.correction.went_to.connect(self._go_to)
        self.correction.done.connect(self._corrected)
        self._heading = widgets.holding(
            widgets.row(widgets.label("Log", bold=True), None, self.search, self.whose)
        )
        layout = widgets.column(self._heading, self.correction, self.view, grow=self.view)
        layout.setSpacing(3)
        self.setLayout(layout)
        self.setMinimumHeight(_LEAST_HEIGHT)

    def commands(self) -> Handlers:
        return {"correct": self.correct}

    def correct(self) -> None:
        """The latest line that can be corrected, unless the keys are on another in the log."""
        log = self._session.encounter.log
        line = self.view.correctable(self.view.currentIndex().row()) if self.view.hasFocus() else None
        line = lines.latest(log) if line is None else line
        if line is None:
            raise Refusal("The log has no damage, healing or effect to correct.")
        self._correct(line)

    def _correct(self, line: int) -> None:
        self.correction.begin(line)
        self._heading.hide()
        self.setMinimumHeight(0)  # The bar's own needs then count.

    def _corrected(self) -> None:
        self._heading.show()
        self.setMinimumHeight(_LEAST_HEIGHT)
        self.view.clearSelection()
        self.done.emit()

    def _go_to(self, line: int) -> None:
        if line < self.view.folded or line not in self.view.shown:
            self.whose.choose(None)
            self.search.clear()
            self._show_from(0)
            self._unfolded = self._unfolded or line < self.view.folded
            self._show_from(0)
        self.view.go_to(line)

    def _toggle_fold(self) -> None:
        self._unfolded = not self._unfolded
        self._show_from(0)

    def forget(self) -> None:
        self.correction.dismiss()
        self.view.show_rows(Log(), range(0), 0)
        self.whose.choose(None)
        self.search.clear()

    def refresh(self) -> None:
        encounter, chosen = self._session.encounter, self.whose.chosen
        if (names := (_names(encounter.combatants), encounter.departed)) != self._offered:
            self._offered = names
            everyone = sorted((each.id, each.name) for each in encounter.everyone())
            self.whose.offer({None: "Everyone", **dict(everyone)}, chosen)
        old, new = self.view.log, encounter.log
        shared = min(len(old), len(new)) if chosen == self.whose.chosen else 0
        while shared and old[shared - 1] is not new[shared - 1]:
            shared -= 1
        if shared < max(len(old), len(new), 1):
            self.correction.dismiss()
            self._show_from(shared)

    def _filter_changed(self) -> None:
        self._show_from(0)

    def _show_from(self, start: int) -> None:
        """Only what is new is looked at, so that a filter costs nothing as the log grows."""
        log, words, who = self._session.encounter.log, as_typed(self.search.text()).split(), self.whose.chosen
        began_at = self._session.encounter.began_at
        folded = began_at if began_at > 1 and not (words or who) else 0
        if folded != self.view.folded:
            start, self._unfolded = 0, False
        unchanged = bisect_left(self.view.shown, start) if start else 0
        shown: range | list[int] = range((-1 if self._unfolded else folded - 1) if folded else 0, len(log))
        if words or who:
            shown = list(self.view.shown[:unchanged])
            for place, entry in enumerate(log.since(start) if start else log, start):
                text = as_typed(entry.in_full())
                if (not who or who in entry.who) and all(word in text for word in words):
                    shown.append(place)
        self.view.empty_text = (
            "Nothing in the log matches." if log else "What happens is written here, with its working."
        )
        self.view.show_rows(log, shown, unchanged, folded)

    def copy(self) -> None:
        rows = range(len(self.view.shown))
        QGuiApplication.clipboard().setText(self.view.text_of(rows))
        self._session.say(f"Copied {counted(len(self.view.lines_of(rows)), 'line')} of the log.")
