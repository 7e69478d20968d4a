"""The place inside the window where the attack dialog opens: over the side panel, beside the list."""

from PySide6.QtCore import QEvent, QObject, QRect
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QMenuBar, QSplitter, QWidget

from tracker.ui import theme
from tracker.ui.attack.fitted_page import FittedPage

_USUAL_WIDTH = 38
"""In heights of the font."""
_LARGEST_SHARE = 0.64
"""Of the window's width, so that the list keeps its names and hitpoints."""


class SideSheet(QWidget):
    """While it shows a page, that has the keys: the menus are off, and the list hands the focus back."""

    def __init__(self, menu_bar: QMenuBar, order: QWidget) -> None:
        super().__init__()
        self._menu_bar, self._order = menu_bar, order
        self._page: FittedPage | None = None
        self.hide()

    def lie_over(self, across: QSplitter) -> None:
        """`across` has the list and then the side panel. The sheet may be as tall as what holds it."""
        body, left = across.parentWidget(), across.widget(0)
        assert body and left
        self._body, self._left, self._gap = body, left, across.handleWidth()
        self.setParent(body)
        across.installEventFilter(self)

    def present(self, page: FittedPage) -> None:
        if self._page is None:
            self._switch_menus(on=False)
            self._order.installEventFilter(self)
        self._page = page
        page.show()
        self.place()
        self.show()
        self.place()  # Layouts that were out of sight have only now been worked out.
        self.raise_()
        # Fitting the page has put the painting ahead of these, and half the window would be painted twice.
        QApplication.sendPostedEvents(None, QEvent.Type.UpdateLater)

    def put_away(self) -> None:
        if self._page is None:
            return
        page, self._page = self._page, None
        self._order.removeEventFilter(self)
        self._order.setFocus()
        self.hide()
        page.hide()
        self._left.setContentsMargins(0, 0, 0, 0)
        self._switch_menus(on=True)

    def _switch_menus(self, *, on: bool) -> None:
        """The commands' keys go off with their menus, and the menus' own Alt keys with the bar."""
        self._menu_bar.setEnabled(on)
        for menu in self._menu_bar.actions():
            menu.setEnabled(on)

    def place(self) -> None:
        if self._page is None:
            return
        body, left = self._body, self._left
        panel = body.width() - left.width() - self._gap
        wanted = max(_USUAL_WIDTH * self.fontMetrics().height(), self._page.least_width())
        width = max(panel, min(wanted, max(int(body.width() * _LARGEST_SHARE), self._page.least_width())))
        self.setGeometry(QRect(body.width() - width, 0, width, body.height()))
        left.setContentsMargins(0, 0, width - panel, 0)
        self._page.fit(width, body.height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.place()
        elif event.type() == QEvent.Type.FocusIn and watched is self._order and self._page:
            (self._page.focusWidget() or self._page).setFocus()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        """What shows of the side panel is faded, as it cannot be used."""
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.tinted(theme.colours().window, 0.86))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.accept()
