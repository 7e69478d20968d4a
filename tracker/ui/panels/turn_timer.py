"""How long the present turn has taken."""

from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QPushButton

from tracker.ui import theme, widgets
from tracker.ui.session import Session


class Reading(NamedTuple):
    text: str = ""
    is_over: bool = False


def _minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class TurnTimer(QPushButton):
    """It counts up, or down from the limit in the settings. A click pauses it."""

    ticked = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.clock: Callable[[], float] = monotonic
        self._session = session
        self._turn: object = None
        self.began = self._time_paused = 0.0
        self._paused_at: float | None = None
        self._ticks = QTimer(self, interval=250)
        self._ticks.timeout.connect(self.show_time)
        self.setFlat(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("Turn timer")
        self.setToolTip(widgets.tip("This turn's time. Click to pause it, and again to go on."))
        theme.size_font(self, 1.2, False)
        self.clicked.connect(self._pause)

    def refresh(self) -> None:
        encounter = self._session.encounter
        running = self._session.settings.turn_timer and encounter.active is not None
        turn = (
            (self._session.document, encounter.active, encounter.now, bool(encounter.power))
            if running
            else None
        )
        if turn != self._turn:
            if self._paused_at is not None:
                self._go_on(self._paused_at)
            self._turn, self.began = turn, self.now()
        self.setVisible(running)
        self.show_time()

    def now(self) -> float:
        """In seconds, by a clock that stands still while it is paused."""
        return (self.clock() if self._paused_at is None else self._paused_at) - self._time_paused

    def reading(self, began: float) -> Reading:
        taken, limit = int(self.now() - began), self._session.settings.turn_seconds
        is_over = bool(limit) and taken >= limit
        text = _minutes(abs(limit - taken)) + (" over" if is_over else " left" * bool(limit))
        return Reading(text if self._paused_at is None else f"{text}, paused", is_over)

    def _pause(self) -> None:
        if self._paused_at is None:
            self._paused_at = self.clock()
        else:
            self._go_on(self._paused_at)
        self.show_time()

    def _go_on(self, paused_at: float) -> None:
        self._time_paused += self.clock() - paused_at
        self._paused_at = None

    def show_time(self) -> None:
        if self._turn is None or self._paused_at is not None:
            self._ticks.stop()  # An idle window wakes for nothing.
        elif not self._ticks.isActive():
            self._ticks.start()
        reading = self.reading(self.began)
        self.setText(reading.text)
        self.setForegroundRole(theme.ALARM if reading.is_over else theme.MUTED)
        self.ticked.emit()
