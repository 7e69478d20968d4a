"""Buttons that fill in the prompt's line, for a GM whose hand is on the mouse."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLineEdit, QToolButton, QWidget

from tracker.ui import widgets

Lists = Mapping[str, Sequence[str]]
"""Words to pick from, by the title of their list, in the order in which they follow an amount."""

DIGITS = "1234567890"
DICE = f"{DIGITS}d+"
_ERASE = "⌫"
_NONE = "(none)"


def with_word(line: str, lists: Lists, title: str, word: str) -> tuple[str, str]:
    """The amount, and the words after it with `word` in place of any other from its list."""
    amount = f" {line}".rstrip()
    picked: dict[str, str] = {}
    for name in reversed(list(lists)):
        ending = [each for each in lists[name] if amount.casefold().endswith(f" {each.casefold()}")]
        picked[name] = max(ending, key=len, default="")
        amount = amount[: len(amount) - len(picked[name])].rstrip()
    picked[title] = word
    return amount.strip(), "".join(f" {picked[name]}" for name in lists if picked[name])


def small_button(text: str, name: str, pressed: Callable[[], object]) -> QToolButton:
    """The keys stay with the line."""
    button = QToolButton()
    button.setText(text)
    button.setAccessibleName(name)
    button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    button.clicked.connect(lambda: pressed())
    return button


class Keypad(QWidget):
    def __init__(self, field: QLineEdit) -> None:
        super().__init__()
        self._field = field
        self._lists: Lists = {}
        self._keys = {key: small_button(key, f"Key {key}", partial(field.insert, key)) for key in DICE}
        self._erase = small_button(_ERASE, "Erase", field.backspace)
        self._list_buttons: list[QToolButton] = []
        self._row = widgets.row(*self._keys.values(), self._erase)
        self._row.setSpacing(2)
        self.setLayout(self._row)
        self._measure()

    def offer(self, keys: str, lists: Lists) -> None:
        self._lists = {title: words for title, words in lists.items() if words}
        for key, button in self._keys.items():
            button.setVisible(key in keys)
        self._erase.setVisible(bool(keys))
        while len(self._list_buttons) < len(self._lists):
            self._list_buttons.append(small_button("", "", partial(self._drop_list, len(self._list_buttons))))
            self._row.addWidget(self._list_buttons[-1])
        for button, title in zip(self._list_buttons, self._lists, strict=False):
            button.setText(f"{title} ▾")
            button.setAccessibleName(title)
        for place, button in enumerate(self._list_buttons):
            button.setVisible(place < len(self._lists))
        self.setVisible(bool(keys or self._lists))

    def _drop_list(self, place: int) -> None:
        title = list(self._lists)[place]
        entries = {word: partial(self._pick, title, word) for word in self._lists[title]}
        widgets.drop_menu(self._list_buttons[place], entries | {_NONE: partial(self._pick, title, "")})

    def _pick(self, title: str, word: str) -> None:
        amount, words = with_word(self._field.text(), self._lists, title, word)
        self._field.selectAll()
        self._field.insert(amount + words)
        self._field.setCursorPosition(len(amount))  # So that the amount can come before the word or after.

    def _measure(self) -> None:
        side = self.fontMetrics().height() + 8
        for button in (*self._keys.values(), self._erase):
            button.setFixedSize(side, side)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()
