"""Text, chips and things to click, placed down a page. Widths come from the font, so all grows with it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap

from tracker.ui import theme

Style = Literal["plain", "bold", "small", "small bold", "title"]
_STYLES: dict[Style, tuple[float, bool]] = {
    **{"plain": (1, False), "bold": (1, True), "title": (1.25, True)},
    **{"small": (0.88, False), "small bold": (0.88, True)},
}
_ONE_LINE = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
MARGIN = 8
_PAD = 5
"""Within a chip, on each side."""


class Click(NamedTuple):
    """What a part of the card does."""

    name: str
    """For screen readers."""
    tip: str
    act: Callable[[], object]
    other: Callable[[], object] | None = None
    """For a right click, or Shift."""


class Words(NamedTuple):
    text: str
    style: Style = "plain"
    ink: str = "ink"
    """The name of one of the theme's colours."""


class Chip(NamedTuple):
    """Words that stay together on a line."""

    words: tuple[Words, ...]
    click: Click | None = None
    boxed: bool = False


class Fonts:
    def __init__(self, font: QFont) -> None:
        self.of = {style: theme.scaled(font, *look) for style, look in _STYLES.items()}
        self.metrics = {style: QFontMetrics(each) for style, each in self.of.items()}
        self.height = {style: each.height() for style, each in self.metrics.items()}
        self.width = lru_cache(maxsize=4096)(self._width)
        self.lines = lru_cache(maxsize=512)(self._lines)

    def _width(self, text: str, style: Style) -> int:
        return self.metrics[style].horizontalAdvance(text) + 1

    def _lines(self, text: str, style: Style, first: int, room: int) -> tuple[str, ...]:
        """Wrapped to `room`, of which the first line has only `first`."""
        lines: list[str] = []
        for paragraph in text.splitlines():
            line = ""
            for word in paragraph.split():
                longer = f"{line} {word}".lstrip()
                if self._width(longer, style) > (room if lines else first) and (
                    line or (not lines and first < room)
                ):
                    lines.append(line)
                    longer = word
                line = longer
            lines.append(line)
        return tuple(lines)


class Layout:
    def __init__(self, fonts: Fonts, width: int) -> None:
        self.fonts, self.width = fonts, width
        self.left, self.right, self.y = MARGIN, width - MARGIN, MARGIN // 2
        self.texts: list[tuple[QRect, Words]] = []
        self.boxes: list[tuple[QRect, QColor]] = []
        self.pictures: list[tuple[QPoint, QPixmap]] = []
        self.clicks: list[tuple[QRect, Click]] = []

    def measure(self, *words: Words) -> int:
        """Side by side, with a space between."""
        gaps = self.fonts.width(" ", "plain") * (len(words) - 1)
        return sum(self.fonts.width(each.text, each.style) for each in words) + gaps

    def put(self, words: Words, x: int, height: int, right: int | None = None) -> int:
        """On the present line, cut short if it would pass `right`. Returns where the next may start."""
        width, room = self.measure(words), max(0, (self.right if right is None else right) - x)
        if width > room:
            cut = self.fonts.metrics[words.style].elidedText(words.text, Qt.TextElideMode.ElideMiddle, room)
            words, width = words._replace(text=cut), room
        if words.text:
            self.texts.append((QRect(x, self.y, width, height), words))
        return x + width + self.fonts.width(" ", "plain")

    def chip_width(self, chip: Chip) -> int:
        return self.measure(*chip.words) + 2 * _PAD * chip.boxed

    def chip(self, chip: Chip, x: int, height: int) -> None:
        box = QRect(x, self.y, min(self.chip_width(chip), self.right - x), height)
        if chip.boxed:
            self.boxes.append((box.adjusted(0, 1, 0, -1), QColor(theme.colours().raised)))
        if chip.click:
            self.clicks.append((box if chip.boxed else box.adjusted(-3, 0, 3, 0), chip.click))
        x += _PAD * chip.boxed
        for place, words in enumerate(chip.words):  # A name is cut before the figure that follows it.
            rest = chip.words[place + 1 :]
            x = self.put(
                words,
                x,
                height,
                box.right()
                + 1
                - (self.measure(*rest) + _PAD if rest and box.right() + 1 >= self.right else 0),
            )

    def chips_at_right(self, chips: Sequence[Chip], height: int) -> int:
        """On the present line. Returns where they start."""
        start = x = self.right - sum(self.chip_width(each) + 4 for each in chips) + 4
        for each in chips:
            self.chip(each, x, height)
            x += self.chip_width(each) + 4
        return start - 4

    def flow(self, chips: Sequence[Chip]) -> None:
        """Side by side, wrapping like words."""
        if not chips:
            return
        boxed = any(each.boxed for each in chips)
        height = max(self.fonts.height[words.style] for each in chips for words in each.words)
        height, gap, x = height + (5 if boxed else 2), 4 if boxed else height * 2 // 3, self.left
        for each in chips:
            if x > self.left and x + self.chip_width(each) > self.right:
                x, self.y = self.left, self.y + height
            self.chip(each, x, height)
            x += self.chip_width(each) + gap
        self.y += height

    def paragraph(self, *parts: Words, indent: int = 0) -> None:
        """Each part runs on from the last."""
        if not (parts := tuple(each for each in parts if each.text.strip())):
            return
        x = left = self.left + indent
        height = max(self.fonts.height[each.style] for each in parts)
        for each in parts:
            lines = self.fonts.lines(each.text, each.style, self.right - x, self.right - left)
            for number, line in enumerate(lines):
                if number:
                    x, self.y = left, self.y + height
                x = self.put(each._replace(text=line), x, height)
        self.y += height

    def heading(self, text: str, *links: Chip) -> None:
        """With a rule that runs on to the right."""
        self.y += 4
        height = self.fonts.height["small"]
        end = self.chips_at_right(links, height) - 4 if links else self.right
        start = self.put(Words(text, "small bold", "muted"), self.left, height, end)
        self.boxes.append(
            (QRect(start, self.y + height // 2, max(0, end - start), 1), QColor(theme.colours().line))
        )
        self.y += height + 1

    def paint(self, painter: QPainter, area: QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for box, colour in self.boxes:
            painter.setBrush(colour)
            painter.drawRoundedRect(box, 4, 4)
        for corner, picture in self.pictures:
            painter.drawPixmap(corner, picture)
        inks = {name: QColor(colour) for name, colour in theme.colours()._asdict().items()}
        for box, words in self.texts:
            if box.intersects(area):
                painter.setFont(self.fonts.of[words.style])
                painter.setPen(inks[words.ink])
                painter.drawText(box, _ONE_LINE, words.text)
