"""The turn's reminders. They stand under the toolbar, so that its buttons stay where the mouse is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.model import checks, groups, reminders
from tracker.model.encounter import Encounter
from tracker.ui import commands, widgets
from tracker.ui.session import Session
from tracker.words import listed

_MOST_LINES = 3


class Reminders(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.label = widgets.label(bold=True, wrap=True)
        self.label.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._scrolling = widgets.scrolling(self.label)
        self.setLayout(widgets.column(self._scrolling))

    def _fit(self) -> None:
        most = _MOST_LINES * self.label.fontMetrics().lineSpacing() + 2
        self._scrolling.setFixedHeight(max(0, min(self.label.heightForWidth(self.width()), most)))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def refresh(self) -> None:
        encounter = self._session.encounter
        lines = [*encounter.reminders, *self._saves_to_try(encounter), *self._between_turns(encounter)]
        self.label.setText("\n".join(f"Reminder: {each}" for each in lines))
        self.setVisible(bool(lines))
        if lines:
            self._fit()

    def _key(self, command: str) -> str:
        """In brackets, after a space."""
        key = commands.native(commands.bindings(self._session.settings.keys)[command])
        return f" ({key})" if key else ""

    def _between_turns(self, encounter: Encounter) -> list[str]:
        key = self._key("between_turns")
        return [
            f"{user} may use {listed(abilities, 'or')}{key} as this turn ends."
            for user, abilities in reminders.open_between_turns(encounter)
        ]

    def _saves_to_try(self, encounter: Encounter) -> list[str]:
        """Those that take time, which the tracker therefore never rolls by itself."""
        game, bearers = encounter.game, dict[str, list[str]]()
        for each in groups.acting(encounter):
            saves = checks.saves_to_end(game, each) if each.effects else ()
            if names := [effect.name for effect, save in saves if not save.is_free]:
                bearers.setdefault(listed(names, "or"), []).append(each.name)
        return [
            f"{listed(who)} may try a save{self._key('check')} to end {what}."
            for what, who in bearers.items()
        ]
