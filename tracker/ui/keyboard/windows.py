"""Which window the next key is meant for, which is not always the one that the system sends it to."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QWindow
from PySide6.QtWidgets import QApplication, QWidget
from shiboken6 import isValid

_TAKES_KEYS = (Qt.WindowType.Window, Qt.WindowType.Dialog, Qt.WindowType.Sheet, Qt.WindowType.Tool)


class Front:
    def __init__(self) -> None:
        self._used: list[QWidget] = []
        """The windows that have had the keys, with the latest last."""
        self._known = _open_windows()

    def note_focus(self) -> None:
        self._used = [each for each in self._used if isValid(each)]
        for window in _open_windows():
            if has_the_keys(window):
                self._used = [*(each for each in self._used if each is not window), window]
                self.note_windows()

    def note_windows(self) -> None:
        self._known = _open_windows()

    def widget(self) -> QWidget | None:
        """A modal dialog, a window that has just opened, or the open one that last had the keys."""
        latest = next((each for each in reversed(self._used) if isValid(each) and each.isVisible()), None)
        if modal := QApplication.activeModalWidget():
            # The manual and the players' window can still be used beside a dialog.
            has_left_it = latest and modal in self._known and _root(latest) is not _root(modal)
            return latest if has_left_it else modal
        for window in _open_windows():
            if window not in self._known and not window.testAttribute(
                Qt.WidgetAttribute.WA_ShowWithoutActivating
            ):
                return window
        return latest


def _root(widget: QWidget) -> QWidget:
    parent = widget.parentWidget()
    return _root(parent) if parent else widget


def _open_windows() -> list[QWidget]:
    return [
        each
        for each in QApplication.topLevelWidgets()
        if each.isVisible() and each.windowType() in _TAKES_KEYS
    ]


def has_the_keys(window: QWidget) -> bool:
    return window.windowHandle() is QGuiApplication.focusWindow()


def is_the_systems(window: QWidget) -> bool:
    """Such as its file dialog, which we cannot type into."""
    return window.testAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)


def leave_closed_window(front: QWidget) -> None:
    """With no window manager, a window that has closed keeps the keyboard."""
    focused = QGuiApplication.focusWindow()
    if focused and not focused.isVisible():
        front.windowHandle().requestActivate()


def let_keys_reach(blocked: QWindow) -> None:
    """Until the dialog that blocks this window has the keyboard.

    Qt drops a blocked window's keys before any filter sees them. It works out whether a window is blocked
    when its transient parent is set, so that is done while the dialog belongs to nobody. The widgets check
    for themselves, and so stay deaf to the mouse.
    """
    dialog = QApplication.activeModalWidget()
    if dialog is None or has_the_keys(dialog) or is_the_systems(dialog):
        return
    handle = dialog.windowHandle()
    if owner := handle.transientParent():
        handle.setTransientParent(None)  # type: ignore[arg-type]
        blocked.setTransientParent(blocked.transientParent())
        handle.setTransientParent(owner)


def block_again() -> None:
    for window in QGuiApplication.topLevelWindows():
        if window.isVisible():
            window.setTransientParent(window.transientParent())
