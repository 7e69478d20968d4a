"""Where Enter and a typed roll go, wherever in the attack dialog the keys are."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QPushButton, QWidget

from tracker.ui import widgets
from tracker.ui.attack.fitted_page import FittedPage
from tracker.ui.attack.questions import Questions, is_finishing, starts_a_roll

_HELD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier


class DialogKeys(QObject):
    def __init__(
        self,
        page: FittedPage,
        targets: QWidget,
        questions: Questions,
        enter: Callable[[], None],
        finish: Callable[[], None],
    ) -> None:
        super().__init__(page)
        self._page, self._targets, self._questions = page, targets, questions
        self._enter, self._finish = enter, finish
        # These would act on Enter themselves, with Ctrl or without. The rest leave it to the page.
        for watched in (page, targets, *page.findChildren(QPushButton)):
            watched.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.ShortcutOverride:
            if plain := event.key() != Qt.Key.Key_Escape and not event.modifiers() & _HELD:
                event.accept()  # It is typing, and never one of the window's commands.
            return plain
        if event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:  # A field has kept it from the page's shortcut.
            self._page.reject()
            return True
        focused = self._page.focusWidget()
        if event.key() not in widgets.ENTER_KEYS:
            return (focused is self._targets or isinstance(focused, QAbstractButton)) and self._to_dice(event)
        if event.isAutoRepeat():
            pass
        elif is_finishing(event):
            self._finish()
        elif isinstance(focused, QPushButton):
            focused.click()
        else:
            self._enter()
        event.accept()
        return True

    def _to_dice(self, event: QKeyEvent) -> bool:
        if not (starts_a_roll(event) and self._questions.to_lacking()):
            return False
        QApplication.sendEvent(self._page.focusWidget(), event)
        self._page.show_focus()
        return True
