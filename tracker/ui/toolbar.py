"""The buttons above the list."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QColor, QPalette, QResizeEvent
from PySide6.QtWidgets import QPushButton, QWidget

from tracker.ui import icons, theme, widgets
from tracker.ui.commands import COMMANDS, TOOLBAR

_FOREMOST = ("start", "next_turn")
"""Only one is shown at a time. It moves the fight on, and is the only button in colour."""
_AT_THE_END = ("undo", "redo")
_PLAIN_AS_ICONS = (*_AT_THE_END, "add", "library")


class Toolbar(QWidget):
    """As room runs short the lesser buttons lose their words, then the others their keys and words."""

    def __init__(self, press: Callable[[str], None]) -> None:
        super().__init__()
        self._keys: Mapping[str, str] = {}
        self.buttons = {name: _button(name, partial(press, name)) for name in TOOLBAR}
        first = (button for name, button in self.buttons.items() if name not in _AT_THE_END)
        self._row = widgets.row(*first, None, *(self.buttons[name] for name in _AT_THE_END))
        self.setLayout(self._row)
        self.setMinimumWidth(300)
        for name in _FOREMOST:
            theme.size_font(self.buttons[name], 1, True)

    def show_keys(self, keys: Mapping[str, str]) -> None:
        self._keys = keys
        for name, button in self.buttons.items():
            button.setToolTip(widgets.tip(f"{COMMANDS[name].name}  {keys[name]}"))
        self._fit()

    def follow_theme(self) -> None:
        colours, palette = theme.colours(), QPalette()
        palette.setColor(theme.Role.Button, QColor(colours.accent))
        palette.setColor(theme.Role.ButtonText, QColor(colours.base))
        for name, button in self.buttons.items():
            button.setIcon(icons.icon(name, colours.base if name in _FOREMOST else colours.ink))
            if name in _FOREMOST:
                button.setPalette(palette)

    def _caption(self, name: str, brevity: int) -> str:
        if brevity == 3 or (brevity and name in _PLAIN_AS_ICONS):
            return ""
        key = self._keys.get(name) if brevity < 2 and name not in _AT_THE_END else ""
        return widgets.caption(f"{TOOLBAR[name]}  ({key})" if key else TOOLBAR[name])

    def _fit(self) -> None:
        side = self.fontMetrics().height()
        for brevity in range(4):
            widths = {}
            for name, button in self.buttons.items():
                button.setIconSize(QSize(side, side))
                button.setText(self._caption(name, brevity))
                widths[name] = button.sizeHint().width() + self._row.spacing()
            if sum(widths.values()) - min(widths[name] for name in _FOREMOST) <= self.width():
                return

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()


def _button(name: str, pressed: Callable[[], None]) -> QPushButton:
    button = widgets.button(TOOLBAR[name], pressed)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has a key, and the list should keep the focus.
    button.setAccessibleName(TOOLBAR[name])
    return button
