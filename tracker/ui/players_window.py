"""The players' window, for a second screen. It draws only what `model.players` gives it."""

from PySide6.QtCore import QSize, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QGuiApplication,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QScreen,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from tracker.model import players
from tracker.ui import key_names, screens, theme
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

    def __init__(self, session: Session, timer: TurnTimer, gms_window: QWidget) -> None:
        super().__init__()
        self._session, self._timer = session, timer
        self.view = players.View("", ())
        self.time = Reading()
        self._has_result = False
        self._turn: object = None
        self._began = 0.0
        self.setWindowTitle(key_names.in_text("Combat Tracker: the players' window (F11 fills the screen)"))
        self.setAccessibleName("The players' window")
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)  # The GM keeps the keys.
        self.setMinimumSize(320, 200)
        self._gms_window = gms_window
        self._placed_among: list[object] = []
        # A moment later, once Qt has moved the windows off a screen that has gone.
        self._screens_changed = QTimer(self, singleShot=True)
        self._screens_changed.timeout.connect(self._follow_screens)
        application = QGuiApplication.instance()
        assert isinstance(application, QGuiApplication)
        application.screenAdded.connect(self._note_screen)
        application.screenRemoved.connect(self._note_change)
        for screen in application.screens():
            self._note_screen(screen)
        for signal in (session.changed, session.opened, session.settings_changed):
            signal.connect(self._refresh)
        timer.ticked.connect(self._show_time)

    def _note_screen(self, screen: QScreen) -> None:
        screen.geometryChanged.connect(self._note_change)
        self._note_change()

    def _note_change(self) -> None:
        self._screens_changed.start(0)

    def toggle(self) -> None:
        if not self.isVisible():
            self._place()
        self.setVisible(not self.isVisible())

    def _follow_screens(self) -> None:
        if self.isVisible():
            self._place()

    def _place(self) -> None:
        """It stays where the GM has put it for as long as the screens stay as they are."""
        present = QGuiApplication.screens()
        among: list[object] = [(screen.name(), screen.geometry()) for screen in present]
        if among == self._placed_among:
            return
        self._placed_among = among
        gms = self._gms_window.screen()
        others = [screen for screen in present if screen is not gms]
        screen = self.screen() if self.screen() in others else next(iter(others), gms)
        stays_full = self.isFullScreen() and bool(others)  # It must never cover the GM's own window.
        self.setWindowState(Qt.WindowState.WindowNoState)
        self.resize(QSize(960, 600).boundedTo(screen.availableSize() * 0.8))
        screens.fit(self, screen)
        if stays_full:
            self._fill_screen()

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
        if (campaign := self._session.campaign) and campaign.is_between_fights:
            view = view._replace(clock="Between fights")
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
        key = QKeySequence(event.keyCombination()).toString()
        if key in key_names.both("F11") or (key == "Esc" and self.isFullScreen()):
            self._fill_screen()
        elif key in key_names.both("Shift+F9"):
            self.choices_wanted.emit()
        elif key in ("Esc", *key_names.both("F9")):
            self.close()
