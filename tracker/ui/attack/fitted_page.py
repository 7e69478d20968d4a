"""A page that is as tall as what it has to show, and scrolls when it has no more room."""

from PySide6.QtCore import QEvent, QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QLayout, QPlainTextEdit, QWidget

from tracker.ui import theme, widgets

_MARGIN, _GAP = 9, 4
_FEWEST_LINES, _MOST_LINES = 3, 14
_LAYOUTS_DEEP = 3


class Working(QPlainTextEdit):
    """One step a line, with the latest in sight."""

    def __init__(self) -> None:
        super().__init__(readOnly=True, tabChangesFocus=True)
        self.setAccessibleName("The working")
        self._last_lines = ""

    def show_steps(self, steps: list[str]) -> None:
        self._last_lines = "\n".join(steps[-_MOST_LINES:])
        self.setPlainText("\n".join(steps))
        self.moveCursor(QTextCursor.MoveOperation.End)
        self.setVisible(bool(steps))

    def heights_for(self, width: int) -> tuple[int, int]:
        """The least that will do, and what it would like."""
        if not self._last_lines:
            return 0, 0
        metrics, edge = self.fontMetrics(), 2 * (self.frameWidth() + int(self.document().documentMargin()))
        box = metrics.boundingRect(0, 0, width - edge - 20, 0, Qt.TextFlag.TextWordWrap, self._last_lines)
        lines = round(box.height() / metrics.lineSpacing())
        least, most = (min(lines, limit) * (metrics.height() + 1) for limit in (_FEWEST_LINES, _MOST_LINES))
        return least + edge + 2, most + edge + 2


class FittedPage(QWidget):
    """From the top: the body, which scrolls if it must; the working, which gives way first; the foot."""

    reshaped = Signal()
    """Its owner calls `fit`."""
    closed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.hide()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.working = Working()

    def hold(self, body: QLayout, foot: QLayout) -> None:
        for layout in (body, foot):
            layout.setSpacing(_GAP)
        self._body, self._foot = widgets.holding(body), widgets.holding(foot)
        self.area = widgets.scrolling(self._body)
        self.area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        for part in (self.area, self.working, self._foot):
            part.setParent(self)
        self._soon = QTimer(self, singleShot=True, interval=0)
        self._soon.timeout.connect(self.reshaped)
        for part in (self._body, self._foot):
            part.installEventFilter(self)
        self.working.textChanged.connect(self._soon.start)

    def reject(self) -> None:
        """Close it, with nothing changed."""
        self.closed.emit()

    def least_width(self) -> int:
        bar = self.area.verticalScrollBar().sizeHint().width()
        return 2 * _MARGIN + max(
            self._body.minimumSizeHint().width() + bar, self._foot.minimumSizeHint().width()
        )

    def fit(self, width: int, most: int) -> None:
        for _ in range(_LAYOUTS_DEEP):  # Or what was hidden still counts. Each pass tells one more layout.
            QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        self._soon.stop()
        inner = width - 2 * _MARGIN
        body, foot = (_height_for(part, inner) for part in (self._body, self._foot))
        least, working = self.working.heights_for(inner)
        room = most - 2 * _MARGIN - foot - _GAP * (2 if working else 1)
        working = max(least, min(working, room - body))
        top = _MARGIN
        for part, height in (
            (self.area, min(body, room - working)),
            (self.working, working),
            (self._foot, foot),
        ):
            part.setGeometry(_MARGIN, top, inner, max(0, height))
            top += height + _GAP * bool(height)
        self.resize(width, top - _GAP + _MARGIN)
        self.working.ensureCursorVisible()
        self.show_focus()

    def show_focus(self) -> None:
        if (focused := self.focusWidget()) and self._body.isAncestorOf(focused):
            self.area.ensureWidgetVisible(focused, 0, self.fontMetrics().height())

    def reveal(self, part: QWidget) -> None:
        """Scroll to something that has just been unfolded."""
        self.reshaped.emit()
        self.area.ensureWidgetVisible(part, 0, 0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._soon.start()
        return False

    def focusNextPrevChild(self, forwards: bool) -> bool:
        """Tab goes round the page, and never to the panel that it covers."""
        start = stop = self.focusWidget() or self
        step = QWidget.nextInFocusChain if forwards else QWidget.previousInFocusChain
        while (stop := step(stop) or start) is not start:
            takes_tab = stop.focusPolicy() & Qt.FocusPolicy.TabFocus and not stop.focusProxy()
            if takes_tab and self.isAncestorOf(stop) and stop.isVisible() and stop.isEnabled():
                stop.setFocus(
                    Qt.FocusReason.TabFocusReason if forwards else Qt.FocusReason.BacktabFocusReason
                )
                self.show_focus()
                break
        return True

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.colours().window)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(theme.colours().accent))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 5, 5)


def _height_for(part: QWidget, width: int) -> int:
    return part.heightForWidth(width) if part.hasHeightForWidth() else part.sizeHint().height()
