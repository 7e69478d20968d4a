"""Small widgets that show users' text as text. Left to itself, Qt guesses at markup and mnemonics."""

import html
import re
from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import QSize, QStringListModel, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QPen, QWheelEvent
from PySide6.QtWidgets import (
    QApplication,
    QBoxLayout,
    QComboBox,
    QDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QListWidget,
    QMenu,
    QMessageBox,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from tracker.ui import key_names, theme

Part = QWidget | QLayout | None
"""None is a stretch."""
ENTER_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


def label(
    text: str = "",
    *,
    role: QPalette.ColorRole = theme.INK,
    wrap: bool = False,
    bold: bool = False,
    scale: float = 1,
) -> QLabel:
    widget = QLabel()
    _dress(widget, text, role, bold, scale)
    widget.setWordWrap(wrap)
    if wrap:
        widget.setMinimumWidth(40)  # Or one long word would widen the window.
    return widget


def _dress(widget: QLabel, text: str, role: QPalette.ColorRole, bold: bool, scale: float) -> None:
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setForegroundRole(role)
    if bold or scale != 1:
        theme.size_font(widget, scale, bold)


class OneLine(QLabel):
    """A label that ends in “…” rather than widening the window."""

    def __init__(
        self, text: str = "", *, role: QPalette.ColorRole = theme.INK, bold: bool = False, scale: float = 1
    ) -> None:
        super().__init__()
        _dress(self, text, role, bold, scale)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, box.width())
        with QPainter(self) as painter:
            painter.setPen(self.palette().color(self.foregroundRole()))
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, text)


def show_text(widget: QLabel, text: str) -> None:
    """For a label that takes no room while it is empty."""
    widget.setText(text)
    widget.setVisible(bool(text))


def tip(text: str) -> str:
    return f"<qt>{html.escape(text).replace(chr(10), '<br>')}</qt>" if text else ""


def caption(text: str) -> str:
    """For a button, menu or tab."""
    return text.replace("&", "&&").replace("\t", " ")


def title(text: str) -> str:
    """For a window, where `[*]` would be taken for the place of the modified mark."""
    return text.replace("[*]", "[*][*]")


def button(text: str, pressed: Callable[[], object], *, default: bool = False) -> QPushButton:
    widget = QPushButton(text)
    if key_names.IS_MAC and (letter := re.search(r"&(\w)", text.replace("&&", ""))):
        key = f"Alt+{letter[1].upper()}"  # macOS underlines no mnemonic.
        widget.setText(f"{text}  ({key_names.name(key)})")
    widget.setAutoDefault(True)  # Enter presses whichever button has the keys.
    widget.setDefault(default)
    widget.clicked.connect(lambda: pressed())
    return widget


def link(text: str, pressed: Callable[[], object]) -> QPushButton:
    """A button that looks like a heading."""
    widget = button(text, pressed)
    widget.setFlat(True)
    widget.setForegroundRole(theme.ACCENT)
    theme.size_font(widget, 1, True)
    return widget


def drop_menu(below: QWidget, entries: Mapping[str, Any]) -> None:
    """An entry is something to call, a mapping for a submenu, or None for a line."""

    def fill(menu: QMenu, entries: Mapping[str, Any]) -> None:
        for text, entry in entries.items():
            if entry is None:
                menu.addSeparator()
            elif isinstance(entry, Mapping):
                fill(menu.addMenu(caption(text)), entry)
            else:
                menu.addAction(caption(text)).triggered.connect(lambda _=False, entry=entry: entry())

    menu = QMenu(below)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    fill(menu, entries)
    menu.popup(below.mapToGlobal(below.rect().bottomLeft()))
    if not isinstance(next(iter(entries.values())), Mapping):  # Or its submenu would open.
        menu.setActiveAction(menu.actions()[0])


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], margin: int, grow: Part) -> None:
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, int(part is grow))
        else:
            layout.addWidget(part, int(part is grow))


def row(*parts: Part, margin: int = 0, grow: Part = None) -> QHBoxLayout:
    layout = QHBoxLayout()
    _filled(layout, parts, margin, grow)
    return layout


def column(*parts: Part, margin: int = 0, grow: Part = None) -> QVBoxLayout:
    layout = QVBoxLayout()
    _filled(layout, parts, margin, grow)
    return layout


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(content)
    return area


def flowing_list(name: str) -> QListWidget:
    """Names side by side, wrapping like words."""
    widget = QListWidget()
    widget.setAccessibleName(name)
    widget.setFlow(QListWidget.Flow.LeftToRight)
    widget.setWrapping(True)
    widget.setResizeMode(QListWidget.ResizeMode.Adjust)
    widget.setSpacing(2)
    return widget


def tab_after(first: QWidget, container: QWidget) -> QWidget:
    """Widgets made late would otherwise come last in the tab order. Returns the last of them."""
    for widget in container.findChildren(QWidget):
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.window() is container.window():
            QWidget.setTabOrder(first, widget)
            first = widget
    return first


class Combo(QComboBox):
    def __init__(self, name: str, choices: Mapping[Any, str] | None = None) -> None:
        super().__init__()
        self._keys: list[object] = []
        self._texts: list[str] = []
        self._items = QStringListModel(self)  # Far quicker to refill than the usual model.
        self.setModel(self._items)
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(6)
        self.setMaxVisibleItems(20)
        self.offer(choices or {})

    def offer(self, choices: Mapping[Any, str], chosen: object = None) -> None:
        keys, texts = list(choices), list(choices.values())
        if (keys, texts) != (self._keys, self._texts):
            self._keys, self._texts = keys, texts
            self._items.setStringList(texts)
        self.choose(chosen)

    def choose(self, key: object) -> None:
        self.setCurrentIndex(self._keys.index(key) if key in self._keys else 0)

    @property
    def chosen(self) -> Any:
        return self._keys[self.currentIndex()] if self._keys else None

    def paintEvent(self, event: QPaintEvent) -> None:
        """Fusion's own mark of the keys is faint, and missing until Tab has been pressed."""
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(theme.colours().accent), 2))
                painter.drawRoundedRect(self.rect().adjusted(1, 1, -1, -1), 2, 2)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # Scrolling a panel must not change what passes under the pointer.


def hand_keys_back(owner: QWidget) -> None:
    """A dialog that closes may have opened another, which then comes first."""
    (QApplication.activeModalWidget() or owner.window()).activateWindow()


def pop_up(dialog: QDialog, *, reused: bool = False) -> None:
    """Modal, without a nested event loop, and handing the keys back afterwards."""
    if not reused:
        dialog.finished.connect(dialog.deleteLater)
        if owner := dialog.parentWidget():
            dialog.finished.connect(lambda: hand_keys_back(owner))
    if dialog.testAttribute(Qt.WidgetAttribute.WA_Resized):
        dialog.resize(dialog.size().boundedTo(dialog.screen().availableSize() - QSize(20, 50)))
    # Or Fusion marks the widget that has the keys only once Tab has been pressed.
    dialog.setAttribute(Qt.WidgetAttribute.WA_KeyboardFocusChange)
    dialog.open()
    dialog.activateWindow()


def ask(
    parent: QWidget, heading: str, text: str, answers: Mapping[str, Callable[[], object] | None]
) -> QMessageBox:
    """The first answer is the default. The last, which Escape gives, should do nothing."""
    box = QMessageBox(QMessageBox.Icon.Warning, title(heading), "", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    buttons = {
        box.addButton(words, QMessageBox.ButtonRole.ActionRole): then for words, then in answers.items()
    }
    box.setDefaultButton(next(iter(buttons)))
    box.setEscapeButton(next(reversed(buttons)))
    pop_up(box)

    def answered() -> None:
        if then := next((then for each, then in buttons.items() if each is box.clickedButton()), None):
            then()

    box.finished.connect(answered)
    return box


def tell(parent: QWidget, heading: str, text: str) -> QMessageBox:
    return ask(parent, heading, text, {"OK": None})
