"""The players' window, for a second screen. It draws only what `model.players` gives it."""

from PySide6.QtCore import QSize, QSizeF, Qt, Signal
from PySide6.QtGui import QGuiApplication, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QScreen, QShowEvent
from PySide6.QtWidgets import QWidget

from tracker.model import players
from tracker.ui import theme
from tracker.ui.panels.turn_timer import Reading, TurnTimer
from tracker.ui.players_layout import MOST_ROWS, Layout, lay_out
from tracker.ui.players_painter import PlayersPainter
from tracker.ui.session import Session


def _spoken(view: players.View) -> str:
    rows = [
        (
            f"{row.turn or row.due} {row.name}".strip(),
            row.health,
            *row.wounds,
            *row.status,
            *row.points,
            *row.effects,
        )
        for row in view.rows[:MOST_ROWS]
    ]
    balance = [f"{view.balance.name} {view.balance.standing}"] if view.balance else []
    return "; ".join([*(", ".join(filter(None, row)) for row in rows), *balance, *view.result])


class PlayersWindow(QWidget):
    choices_wanted = Signal()

    def __init__(self, session: Session, timer: TurnTimer, gms_screen: QScreen) -> None:
        super().__init__()
        self._session, self._timer = session, timer
        self.view = players.View("", ())
        self.time = Reading()
        self._has_result = False
        self._turn: object = None
        self._began = 0.0
        self.setWindowTitle("Combat Tracker: the players' window (F11 fills the screen)")
        self.setAccessibleName("The players' window")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The GM keeps the keys.
        self.setMinimumSize(320, 200)
        self.resize(QSize(960, 600).boundedTo(gms_screen.availableSize() * 0.8))
        if other := next((screen for screen in QGuiApplication.screens() if screen is not gms_screen), None):
            self.move(other.availableGeometry().topLeft())
        for signal in (session.changed, session.opened, session.settings_changed):
            signal.connect(self._refresh)
        timer.ticked.connect(self._show_time)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        if not event.spontaneous():
            self._began = self._timer.began
            self._show_time()

    def _refresh(self) -> None:
        """Not so much as a flicker follows from what the players do not see."""
        if not self.isVisible():
            return
        encounter, shown = self._session.encounter, self._session.settings.players_see
        view, has_result = players.view(encounter, shown), shown.result and encounter.round > 0
        if (view, has_result) != (self.view, self._has_result):
            self.view, self._has_result = view, has_result
            self.setAccessibleDescription(_spoken(view))
            self.update()
        # The GM's timer starts again at a hidden turn, so this one goes by the turns that are seen.
        acting = next((row.name for row in view.rows if row.turn == "Now"), None)
        is_timed = acting and encounter.round and self._session.settings.turn_timer
        turn = (self._session.document, view.clock, acting) if is_timed else None
        if turn != self._turn:
            self._turn, self._began = turn, self._timer.now()
        self._show_time()

    def _show_time(self) -> None:
        is_shown = self._turn and self._session.settings.players_see.timer
        if (time := self._timer.reading(self._began) if is_shown else Reading()) != self.time:
            self.time = time
            self.update(self.laid_out().heading.toAlignedRect())

    def laid_out(self) -> Layout:
        return lay_out(self.view, QSizeF(self.size()), has_result=self._has_result)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().base)
            PlayersPainter(painter, self.view, self.laid_out()).paint(self.time)

    def _fill_screen(self) -> None:
        self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._fill_screen()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_F11 or (event.key() == Qt.Key.Key_Escape and self.isFullScreen()):
            self._fill_screen()
        elif event.key() == Qt.Key.Key_F9 and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.choices_wanted.emit()
        elif event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_F9):
            self.close()
