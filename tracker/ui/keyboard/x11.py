"""Two ways in which X11 loses keys as a window closes, before Qt has made events of them."""

import ctypes
from typing import Any

from PySide6.QtCore import QAbstractNativeEventFilter, QObject, QTimer
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

from tracker.ui.keyboard.windows import Front

_KEY_PRESS, _KEY_RELEASE = 2, 3
_GRAB_MS = 250
"""Time for the window manager to choose who has the keyboard next. Its own keys are dead meanwhile."""


class _KeyEvent(ctypes.Structure):
    """The start of `xcb_key_press_event_t`."""

    _fields_ = (
        ("kind", ctypes.c_uint8),
        ("code", ctypes.c_uint8),
        ("sequence", ctypes.c_uint16),
        ("time", ctypes.c_uint32),
        ("root", ctypes.c_uint32),
        ("window", ctypes.c_uint32),
    )


class _Readdressing(QAbstractNativeEventFilter):
    """Qt drops a key that was sent to a dialog or menu which has closed since."""

    def __init__(self, front: Front) -> None:
        super().__init__()
        self._front = front

    def nativeEventFilter(self, kind: Any, message: Any) -> bool:
        event = _KeyEvent.from_address(int(message))
        is_orphan = event.kind in (_KEY_PRESS, _KEY_RELEASE) and QWidget.find(event.window) is None
        if is_orphan and (front := self._front.widget()) and front.internalWinId():
            event.window = front.internalWinId()
        return False


class X11Keys(QObject):
    """When the window with the keyboard closes, nobody has it for a moment, so the one behind grabs it."""

    def __init__(self, application: QApplication, front: Front) -> None:
        super().__init__(application)
        self._front = front
        self._grabber: QWidget | None = None
        self._release = QTimer(self, singleShot=True, interval=_GRAB_MS)
        self._release.timeout.connect(self._let_go)
        self._readdressing = _Readdressing(front)
        application.installNativeEventFilter(self._readdressing)

    def watch(self, window: QWindow) -> None:
        window.visibleChanged.connect(self._shown_or_hidden)

    def _shown_or_hidden(self, visible: bool) -> None:
        if not visible and self.sender() is QGuiApplication.focusWindow():
            self._grabber = self._front.widget()
            if self._grabber:
                self._grabber.windowHandle().setKeyboardGrabEnabled(True)
                self._release.start()

    def _let_go(self) -> None:
        # A menu that has opened since has taken the grab over.
        if self._grabber and isValid(self._grabber) and not QApplication.activePopupWidget():
            self._grabber.windowHandle().setKeyboardGrabEnabled(False)
        self._grabber = None
