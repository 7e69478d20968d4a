"""The turn's reminders. They stand under the toolbar, so that its buttons stay where the mouse is."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from tracker.model import checks, groups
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
        reminders = [*encounter.reminders, *self._saves_to_try(encounter)]
        self.label.setText("\n".join(f"Reminder: {each}" for each in reminders))
        self.setVisible(bool(reminders))
        self._fit()

    def _key(self) -> str:
        return commands.native(commands.bindings(self._session.settings.keys)["check"])

    def _saves_to_try(self, encounter: Encounter) -> list[str]:
        """Those that take time, which the tracker therefore never rolls by itself."""
        game, bearers = encounter.game, dict[str, list[str]]()
        for each in groups.acting(encounter) if not game.check_type.retry_is_free else ():
            if each.effects and (names := [effect.name for effect, _ in checks.saves_to_end(game, each)]):
                bearers.setdefault(listed(names, "or"), []).append(each.name)
        how = f" ({key})" if bearers and (key := self._key()) else ""
        return [f"{listed(who)} may try a save{how} to end {what}." for what, who in bearers.items()]
