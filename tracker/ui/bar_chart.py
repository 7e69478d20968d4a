"""A small chart of how likely each whole number is."""

from collections import defaultdict
from collections.abc import Mapping
from typing import SupportsFloat

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.ui import theme

_MOST_BARS = 60


def percent(chance: SupportsFloat) -> str:
    """Only the impossible is 0% and only the certain 100%."""
    share = float(chance)
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


class BarChart(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.shares: Mapping[int, float] = {}
        self._caption = ""
        self.setAccessibleName(name)
        theme.size_font(self, 0.8, False)

    def show_shares(self, shares: Mapping[int, float], unit: str) -> None:
        """Zero is given in words, because its bar would dwarf the rest."""
        self.shares = {number: share for number, share in shares.items() if number}
        self._caption = f"{unit} (none: {percent(shares[0])})" if shares.get(0) else unit
        if self.shares:
            likeliest = max(self.shares, key=self.shares.__getitem__)
            self.setAccessibleDescription(
                f"From {min(self.shares)} to {max(self.shares)} {unit}; most often {likeliest}"
            )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, line = theme.colours(), self.fontMetrics().height()
        floor = self.height() - line - 2
        with QPainter(self) as painter:
            painter.setPen(QColor(colours.muted))
            painter.fillRect(0, floor, self.width(), 1, colours.line)
            painter.drawText(QRect(0, 0, self.width(), line), Qt.AlignmentFlag.AlignRight, self._caption)
            if not self.shares:
                return
            low, high = min(self.shares), max(self.shares)
            step = (high - low) // _MOST_BARS + 1
            bars: dict[int, float] = defaultdict(float)
            for number, share in self.shares.items():
                bars[(number - low) // step] += share
            count, tallest = (high - low) // step + 1, max(bars.values())
            width = min(self.width() / count, 4 * line)
            label_width = painter.fontMetrics().horizontalAdvance(f"{high}0")
            every = int(label_width // width) + 1
            for bar in range(count):
                if share := bars.get(bar, 0):
                    height = max(1, (floor - line) * share / tallest)
                    painter.fillRect(
                        QRectF(bar * width + 0.5, floor - height, max(1, width - 1), height), colours.accent
                    )
                left = max(0, (bar + 0.5) * width - label_width / 2)
                if bar % every == 0 and left + label_width <= self.width() + 1:
                    painter.drawText(
                        QRectF(left, floor + 2, label_width, line),
                        Qt.AlignmentFlag.AlignCenter,
                        str(low + bar * step),
                    )
