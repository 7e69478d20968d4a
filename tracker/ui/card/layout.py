"""Text, chips and things to click, placed down a page. Widths come from the font, so all grows with it."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPixmap, QRegion

from tracker.ui import theme
from tracker.ui.lettering import Lettering

Style = Literal["plain", "bold", "small", "small bold", "title"]
_STYLES: dict[Style, tuple[float, bool]] = {
    **{"plain": (1, False), "bold": (1, True), "title": (1.25, True)},
    **{"small": (0.88, False), "small bold": (0.88, True)},
}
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
        self.of = {style: Lettering(theme.scaled(font, *look)) for style, look in _STYLES.items()}
        self.height = {style: each.height for style, each in self.of.items()}
        self.space = self.width(" ", "plain")
        self.lines = lru_cache(maxsize=512)(self._lines)

    def width(self, text: str, style: Style) -> int:
        return self.of[style].width(text) + 1

    def _lines(self, text: str, style: Style, first: int, room: int) -> tuple[str, ...]:
        """Wrapped to `room`, of which the first line has only `first`."""
        lines: list[str] = []
        for paragraph in text.splitlines():
            line = ""
            for word in paragraph.split():
                longer = f"{line} {word}".lstrip()
                if self.width(longer, style) > (room if lines else first) and (
                    line or (not lines and first < room)
                ):
                    lines.append(line)
                    longer = word
                line = longer
            lines.append(line)
        return tuple(lines)


class Layout:
    def __init__(self, fonts: Fonts, width: int) -> None:
        self.fonts, self.colours, self.width = fonts, theme.colours(), width
        self.left, self.right, self.y = MARGIN, width - MARGIN, MARGIN // 2
        self.texts: list[tuple[QRect, Words]] = []
        self.boxes: list[tuple[QRect, QColor]] = []
        self.pictures: list[tuple[QPoint, QPixmap]] = []
        self.clicks: list[tuple[QRect, Click]] = []
        self._raised = QColor(theme.colours().raised)

    def measure(self, *words: Words) -> int:
        """Side by side, with a space between."""
        fonts, width = self.fonts, -self.fonts.space
        for text, style, _ in words:
            width += fonts.width(text, style) + fonts.space
        return width

    def put(self, words: Words, x: int, height: int, right: int | None = None) -> int:
        """On the present line, cut short if it would pass `right`. Returns where the next may start."""
        width, room = self.fonts.width(words.text, words.style), (self.right if right is None else right) - x
        if width > room:
            room = max(0, room)
            cut = self.fonts.of[words.style].fitted(words.text, room, Qt.TextElideMode.ElideMiddle)
            words, width = words._replace(text=cut), room
        if words.text:
            self.texts.append((QRect(x, self.y, width, height), words))
        return x + width + self.fonts.space

    def chip_width(self, chip: Chip) -> int:
        return self.measure(*chip.words) + 2 * _PAD * chip.boxed

    def _chip(self, chip: Chip, x: int, width: int, height: int) -> None:
        is_tight, width = x + width >= self.right, min(width, self.right - x)
        end, reach = x + width, 0 if chip.boxed else 3
        if chip.boxed:
            self.boxes.append((QRect(x, self.y + 1, width, height - 2), self._raised))
        if chip.click:
            self.clicks.append((QRect(x - reach, self.y, width + 2 * reach, height), chip.click))
        x += _PAD * chip.boxed
        for place, words in enumerate(chip.words):  # A name is cut before the figure that follows it.
            rest = chip.words[place + 1 :] if is_tight else ()
            x = self.put(words, x, height, end - (self.measure(*rest) + _PAD if rest else 0))

    def chips_at_right(self, chips: Sequence[Chip], height: int) -> int:
        """On the present line. Returns where they start."""
        widths = [self.chip_width(each) for each in chips]
        start = x = self.right - sum(widths) - 4 * (len(chips) - 1)
        for each, width in zip(chips, widths, strict=True):
            self._chip(each, x, width, height)
            x += width + 4
        return start - 4

    def flow(self, chips: Sequence[Chip]) -> None:
        """Side by side, wrapping like words."""
        if not chips:
            return
        boxed = any(each.boxed for each in chips)
        height = max(self.fonts.height[words.style] for each in chips for words in each.words)
        height, gap, x = height + (5 if boxed else 2), 4 if boxed else height * 2 // 3, self.left
        for each in chips:
            width = self.chip_width(each)
            if x > self.left and x + width > self.right:
                x, self.y = self.left, self.y + height
            self._chip(each, x, width, height)
            x += width + gap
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
                x = self.put(Words(line, each.style, each.ink), x, height)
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

    def differences(self, other: "Layout") -> QRegion:
        """Where the two are not painted alike."""
        if (self.fonts, self.colours) != (other.fonts, other.colours):
            return QRegion(0, 0, self.width, max(self.y, other.y))
        region = QRegion()
        for box, _ in self._marks() ^ other._marks():
            region += QRect(0, box.y() - 1, self.width, box.height() + 2)  # A letter may overhang its box.
        return region

    def _marks(self) -> set[tuple[QRect, object]]:
        return {
            *self.texts,
            *((box, colour.rgba()) for box, colour in self.boxes),
            *((QRect(corner, picture.size()), picture.cacheKey()) for corner, picture in self.pictures),
        }

    def paint(self, painter: QPainter, area: QRect) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for box, colour in self.boxes:
            painter.setBrush(colour)
            painter.drawRoundedRect(box, 4, 4)
        for corner, picture in self.pictures:
            painter.drawPixmap(corner, picture)
        reach = area.adjusted(-4, -4, 4, 4)
        inks = {name: QColor(colour) for name, colour in theme.colours()._asdict().items()}
        for box, words in self.texts:
            if box.intersects(reach):
                painter.setPen(inks[words.ink])
                self.fonts.of[words.style].draw(painter, box.x(), box.y(), box.height(), words.text)
