"""How a hit location is drawn, on the chart and in a row. A grave wound has a mark as well as a colour."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics

from tracker.ui import theme

MARKS = {"minor": "!", "serious": "!!", "major": "✕"}


def fill(wound: str) -> QColor:
    colours = theme.colours()
    return {
        "unhurt": QColor(colours.raised),
        "hurt": theme.tinted(colours.turn, 0.25),
        "minor": theme.tinted(colours.turn, 0.5),
        "serious": theme.tinted(colours.alarm, 0.45),
        "major": QColor(colours.alarm),
    }[wound]


def ink(wound: str) -> QColor:
    return QColor(theme.colours().base if wound == "major" else theme.colours().ink)


def shortened(text: str) -> str:
    side, _, rest = text.partition(" ")
    return f"{side[0].upper()} {rest}" if side in ("right", "left") else text


def fitted(text: str, metrics: QFontMetrics, width: int) -> str:
    """For a text that starts with a location's name and ends with figures, which matter most."""
    if metrics.horizontalAdvance(text) <= width:
        return text
    return metrics.elidedText(shortened(text), Qt.TextElideMode.ElideMiddle, width)
