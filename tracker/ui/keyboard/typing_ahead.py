"""Keys that come before the program is ready for them wait, and are then delivered in order.

The system gives a dialog the keyboard some time after it opens, and gives it back some time after it
closes. Qt drops what is typed meanwhile, or hands it to the wrong window. This watches every window that
gets the keyboard, so a dialog needs to do nothing to be served.
"""

from collections import deque

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication, QKeyEvent, QWindow
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from tracker.ui.keyboard import windows
from tracker.ui.keyboard.own_letters import OwnLetters
from tracker.ui.keyboard.positions import latin_key
from tracker.ui.keyboard.repeats import HeldKey, Repeats
from tracker.ui.keyboard.x11 import X11Keys

_PATIENCE_MS = 2000
"""For a window to get the keyboard. A system may refuse it, and the keys must not wait for ever."""
_POLL_MS = 5
_TURNS_AFTER_A_KEY = 2
"""Of the event loop. What a key puts off with a zero timer is done by the second."""
_MODIFIERS = (Qt.Key.Key_Control, Qt.Key.Key_Shift, Qt.Key.Key_Alt, Qt.Key.Key_Meta)
_WATCHED = "watchedForTypingAhead"


def install() -> "TypingAhead":
    """One serves the whole application."""
    application = QApplication.instance()
    assert isinstance(application, QApplication)
    return application.findChild(TypingAhead) or TypingAhead(application)


class TypingAhead(QObject):
    def __init__(self, application: QApplication) -> None:
        super().__init__(application)
        self._waiting: deque[QKeyEvent] = deque()
        self._sending: QKeyEvent | None = None
        self._passing: object = None
        """The press last let through. It comes as a possible shortcut, as a key, and again past a menu."""
        self._turns_left = 0
        self._after_alt = False
        self._out_of_patience = False
        self._repeats, self._held = Repeats(), HeldKey()
        self._front = windows.Front()
        self._x11 = X11Keys(application, self._front) if application.platformName() == "xcb" else None
        self._turn = QTimer(self, singleShot=True)
        self._turn.timeout.connect(self._take_a_turn)
        self._patience = QTimer(self, singleShot=True, interval=_PATIENCE_MS)
        self._patience.timeout.connect(self._stop_waiting)
        application.focusWindowChanged.connect(self._focus_moved)
        OwnLetters(application)

    @property
    def is_idle(self) -> bool:
        return not (self._waiting or self._turns_left)

    def _focus_moved(self, window: QWindow | None) -> None:
        if window is None:
            return
        self._watch(window)
        self._front.note_focus()
        if window is QGuiApplication.modalWindow():
            windows.block_again()
        if self._waiting:
            self._turn.start(0)

    def _watch(self, window: QWindow) -> None:
        if not window.property(_WATCHED):
            window.setProperty(_WATCHED, True)
            window.installEventFilter(self)
            if self._x11:
                self._x11.watch(window)

    def _watch_popup(self) -> None:
        """Qt offers each key to an open menu first, where it would overtake those that wait."""
        if popup := QApplication.activePopupWidget():
            self._watch(popup.windowHandle())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent):
            return event is not self._sending and self._keeps_back(watched, event)
        if event.type() == QEvent.Type.WindowBlocked and isinstance(watched, QWindow):
            windows.let_keys_reach(watched)
        return False

    def _keeps_back(self, window: QObject, event: QKeyEvent) -> bool:
        """A key that need not wait goes Qt's own way, which knows more of layouts and the system's keys."""
        kind, press = event.type(), (event.key(), event.timestamp())
        if kind != QEvent.Type.KeyRelease and press == self._passing:
            return False
        self._passing = None
        self._watch_popup()
        repeat = self._repeats.is_repeat(event)
        goes_now = (
            not self._waiting
            and latin_key(event) is None
            and (kind == QEvent.Type.KeyRelease or not self._turns_left)
            and repeat == event.isAutoRepeat()
            and not (repeat and self._held.is_spent(event))
            and self._is_ready()
            and (QApplication.activePopupWidget() is not None or window is QGuiApplication.focusWindow())
        )
        if goes_now:
            self._repeats.note(event)
            self._note_delivery(event)
            self._passing = None if kind == QEvent.Type.KeyRelease else press
            return False
        if kind != QEvent.Type.ShortcutOverride:  # Once that is accepted, the key comes again as a press.
            self._repeats.note(event)
            self._waiting.append(_copy(event, repeat))
            self._turn.start(0)
        event.accept()
        return True

    def _is_ready(self) -> bool:
        front = self._front.widget()
        if front is None:
            return False
        if self._after_alt:  # A mnemonic holds its button down for a moment before it clicks.
            if any(each.isDown() for each in front.findChildren(QAbstractButton)):
                return False
            self._after_alt = False
        return QApplication.activePopupWidget() is not None or windows.has_the_keys(front)

    def _note_delivery(self, event: QKeyEvent) -> None:
        self._front.note_windows()
        if event.type() != QEvent.Type.KeyRelease and event.key() not in _MODIFIERS:
            self._held.note(event)
            self._after_alt = bool(event.modifiers() & Qt.KeyboardModifier.AltModifier)
            self._turns_left = _TURNS_AFTER_A_KEY
            self._turn.start(0)

    def _take_a_turn(self) -> None:
        self._turns_left = max(0, self._turns_left - 1)
        self._watch_popup()
        while self._waiting and not self._turns_left:
            front = self._front.widget()
            if front is None or windows.is_the_systems(front):
                self._waiting.clear()
            elif self._is_ready() or self._out_of_patience:
                self._patience.stop()
                self._deliver(self._waiting.popleft(), front)
            else:
                if not self._patience.isActive():
                    self._patience.start()
                    windows.leave_closed_window(front)
                self._turn.start(_POLL_MS)
                return
        if self._turns_left:
            self._turn.start(0)
        elif not self._waiting:
            self._patience.stop()
            self._out_of_patience = False

    def _stop_waiting(self) -> None:
        self._out_of_patience = True
        self._front.note_windows()

    def _deliver(self, event: QKeyEvent, front: QWidget) -> None:
        if event.isAutoRepeat() and self._held.is_spent(event):
            return
        self._note_delivery(event)
        self._sending = event
        # Kept in a variable: PySide invalidates a handle when the wrapper of its widget goes.
        receiver = QApplication.activePopupWidget() or front
        QApplication.sendEvent(receiver.windowHandle(), event)
        self._sending = None
        self._watch_popup()


def _copy(event: QKeyEvent, repeat: bool) -> QKeyEvent:
    if key := latin_key(event):
        # The text stays, for a field. The native codes go, or Qt would look the layout's letter up again.
        return QKeyEvent(event.type(), key, event.modifiers(), event.text(), repeat)
    native = event.nativeScanCode(), event.nativeVirtualKey(), event.nativeModifiers()
    return QKeyEvent(event.type(), event.key(), event.modifiers(), *native, event.text(), repeat)
