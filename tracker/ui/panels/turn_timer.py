"""How long the present turn has taken."""

from collections.abc import Callable
from time import monotonic

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QPushButton

from tracker.ui import theme, widgets
from tracker.ui.session import Session


def _minutes(seconds: int) -> str:
    return f"{seconds // 60}:{seconds % 60:02}"


class TurnTimer(QPushButton):
    """It counts up, or down from the limit in the settings. A click pauses it."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.clock: Callable[[], float] = monotonic
        self._session = session
        self._turn: object = None
        self._began = 0.0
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
            self._turn, self._began, self._paused_at = turn, self.clock(), None
        self.setVisible(running)
        self.show_time()

    def _pause(self) -> None:
        if self._paused_at is None:
            self._paused_at = self.clock()
        else:
            self._began, self._paused_at = self._began + self.clock() - self._paused_at, None
        self.show_time()

    def show_time(self) -> None:
        if self._turn is None or self._paused_at is not None:
            self._ticks.stop()  # An idle window wakes for nothing.
        elif not self._ticks.isActive():
            self._ticks.start()
        taken = int((self.clock() if self._paused_at is None else self._paused_at) - self._began)
        limit = self._session.settings.turn_seconds
        is_over = bool(limit) and taken >= limit
        text = _minutes(abs(limit - taken)) + (" over" if is_over else " left" * bool(limit))
        self.setText(text if self._paused_at is None else f"{text}, paused")
        self.setForegroundRole(theme.ALARM if is_over else theme.MUTED)
