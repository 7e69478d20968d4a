"""A clear button over something that the card has painted."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QWidget

from tracker.ui import theme, widgets
from tracker.ui.card.layout import Click


class Hotspot(QAbstractButton):
    """It gives that a name, a tooltip and a place among the keys. It is reused from turn to turn."""

    taken = Signal(object)
    """What is to be done."""

    def __init__(self, parent: QWidget, does: Click) -> None:
        super().__init__(parent)
        self.does = does
        self._pressed_as = ""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # A click leaves the keys with the list.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.clicked.connect(lambda: self.taken.emit(self.does.act))

    def stand_for(self, does: Click) -> None:
        self.does = does
        if does.name != self.accessibleName():
            self.setAccessibleName(does.name)
        if does.tip != self.accessibleDescription():
            self.setAccessibleDescription(does.tip)
            self.setToolTip(widgets.tip(does.tip))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.does.name == self._pressed_as:  # The first click may have moved something else here.
            self.mousePressEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_as = self.does.name
        shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if self.does.other and (shifted or event.button() == Qt.MouseButton.RightButton):
            self.taken.emit(self.does.other)
        else:
            super().mousePressEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (*widgets.ENTER_KEYS, Qt.Key.Key_Space):
            event.ignore()  # Arrows and numbers are the card's.
        elif not event.isAutoRepeat():
            shifted = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            self.taken.emit((shifted and self.does.other) or self.does.act)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.underMouse() or self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QColor(theme.colours().accent) if self.hasFocus() else Qt.PenStyle.NoPen)
                painter.setBrush(theme.tinted(theme.colours().accent, 0.14))
                painter.drawRoundedRect(self.rect().toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
