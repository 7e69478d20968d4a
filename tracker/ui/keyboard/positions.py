"""With a layout that has no Latin letters, a key counts as the one in its place on a US keyboard."""

import sys

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

_ROWS = {16: "QWERTYUIOP[]", 30: "ASDFGHJKL;'`", 43: "\\ZXCVBNM,./"}
_SCAN_CODES = {code: sign for first, row in _ROWS.items() for code, sign in enumerate(row, first)}
_X11_OFFSET = 8
"""X11 and Wayland number the keys as Windows does, plus this."""
_MAC_ROWS = {0: "ASDFHGZXCV", 11: "BQWERYT", 30: "]OU[IP", 37: "LJ'K;\\,/NM.", 50: "`"}
_MAC_CODES = {code: sign for first, row in _MAC_ROWS.items() for code, sign in enumerate(row, first)}
_GREEK = 0x370
"""The first alphabet after Latin."""
_ACCENTED_LATIN = range(0x1E00, 0x1F00)


def latin_key(event: QKeyEvent, platform: str = sys.platform) -> int | None:
    """None for a key that goes by its own letter."""
    key = event.key()
    if not _GREEK <= key <= sys.maxunicode or key in _ACCENTED_LATIN or not chr(key).isalpha():
        return None
    if platform == "darwin":
        sign = _MAC_CODES.get(event.nativeVirtualKey())
    else:
        sign = _SCAN_CODES.get(event.nativeScanCode() - (0 if platform == "win32" else _X11_OFFSET))
    return Qt.Key(ord(sign)).value if sign else None
