"""Keys as this system has them and names them. Code and manual write them as Windows and Linux do."""

import re
import sys

IS_MAC = sys.platform == "darwin"
_ON_A_MAC = {
    "Del": "Ctrl+Backspace",
    "F1": "Ctrl+/",
    "Shift+F1": "Ctrl+Alt+/",
    "F6": "Ctrl+L",
    "Shift+F6": "Ctrl+U",
    "F8": "Ctrl+'",
    "F9": "Ctrl+J",
    "Shift+F9": "Ctrl+Shift+J",
    "F11": "Ctrl+Shift+F",
    "Ctrl+Tab": "Ctrl+]",
    "Ctrl+Shift+Tab": "Ctrl+[",
    "Ctrl+Space": "Alt+Esc",
}
"""For keys that a Mac laptop lacks, or that macOS takes. Qt's Ctrl is its Command."""
_HELD = {"Meta": "⌃", "Alt": "⌥", "Shift": "⇧", "Ctrl": "⌘"}
_SIGNS = {
    **{"Backspace": "⌫", "Del": "⌦", "Enter": "↩", "Return": "↩"},
    **{"Up": "↑", "Down": "↓", "Left": "←", "Right": "→"},
}
_IN_TEXT = r"\b(?:(?:Ctrl|Alt|Shift|Meta)\+)+(?:[A-Z0-9]\w*|[^\w\s`])|\bF(?:1|6|8|9|11)\b|(?<=`)Del(?=`)"


def here(key: str) -> str:
    """The key to offer for `key` on this system."""
    return _ON_A_MAC.get(key, key) if IS_MAC else key


def both(key: str) -> list[str]:
    """The keys to listen for: the usual one goes on working wherever it can be pressed."""
    return list(dict.fromkeys((here(key), key)))


def name(key: str) -> str:
    if not IS_MAC:
        return key
    key = here(key)
    last = re.sub(r"^(?:\w+\+)+", "", key)
    return "".join(sign for held, sign in _HELD.items() if f"{held}+" in key) + _SIGNS.get(last, last)


def in_text(text: str) -> str:
    """For the program's own words only: a user's “F1” may be a creature."""
    return re.sub(_IN_TEXT, lambda found: name(found[0]), text) if IS_MAC else text
