"""A list of named things, each with a remark at its right and a wrapped sentence beneath."""

from collections.abc import Hashable, Sequence
from typing import Any, NamedTuple

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from tracker.ui import theme, widgets
from tracker.ui.panels.rows import Index

_WRAPPED = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop | Qt.TextFlag.TextWordWrap
_ONE_LINE = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_PAD = 5
_LONGEST_TEXT = 500


class Card(NamedTuple):
    key: Hashable
    """None for a heading."""
    title: str
    remark: str = ""
    text: str = ""


class CardList(QListWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.cards: list[Card] = []
        self.setAccessibleName(name)
        self.setItemDelegate(_CardDelegate(self))
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)

    @property
    def key(self) -> Any:
        return self.cards[self.currentRow()].key if 0 <= self.currentRow() < len(self.cards) else None

    def show_cards(self, cards: Sequence[Card]) -> None:
        if list(cards) == self.cards:
            return
        key, row, scrolled = self.key, self.currentRow(), self.verticalScrollBar().value()
        blocked = self.blockSignals(True)
        self.clear()
        self.cards = list(cards)
        for card in cards:
            item = QListWidgetItem("\n".join(filter(None, card[1:])), self)
            if card.key is None:
                item.setFlags(Qt.ItemFlag.NoItemFlags)
            elif len(card.text) > _LONGEST_TEXT:
                item.setToolTip(widgets.tip(card.text[: 4 * _LONGEST_TEXT]))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(scrolled)
        rows = [place for place, card in enumerate(cards) if card.key is not None]
        self.setCurrentRow(
            min(rows, key=lambda place: (cards[place].key != key, abs(place - row)), default=-1)
        )
        self.blockSignals(blocked)

    def select(self, key: Hashable) -> None:
        keys = [card.key for card in self.cards]
        if key in keys:
            self.setCurrentRow(keys.index(key))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.scheduleDelayedItemsLayout()  # The sentences wrap differently.


class _CardDelegate(QStyledItemDelegate):
    def __init__(self, cards: CardList) -> None:
        super().__init__(cards)
        self._list = cards

    def _text(self, index: Index) -> str:
        text = self._list.cards[index.row()].text
        return text if len(text) <= _LONGEST_TEXT else f"{text[:_LONGEST_TEXT]}…"

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        metrics, width, text = self._list.fontMetrics(), self._list.viewport().width(), self._text(index)
        below = metrics.boundingRect(QRect(0, 0, width - 2 * _PAD, 0), _WRAPPED, text).height() if text else 0
        return QSize(width, metrics.height() + below + 2 * _PAD)

    def paint(self, painter: QPainter, option: Any, index: Index) -> None:
        card, colours, font = self._list.cards[index.row()], theme.colours(), self._list.font()
        painter.save()
        if card.key is None:
            painter.fillRect(option.rect, colours.window)
        elif option.state & QStyle.StateFlag.State_Selected:
            painter.fillRect(option.rect, colours.selected)
            if self._list.hasFocus():
                painter.setPen(QColor(colours.accent))
                painter.drawRect(option.rect.adjusted(0, 0, -1, -1))
        box, metrics = option.rect.adjusted(_PAD, _PAD, -_PAD, -_PAD), QFontMetrics(font)
        line = QRect(box.left(), box.top(), box.width(), metrics.height())
        remark = metrics.elidedText(card.remark, Qt.TextElideMode.ElideRight, box.width() // 2)
        painter.setFont(font)
        painter.setPen(QColor(colours.muted))
        painter.drawText(line, _ONE_LINE | Qt.AlignmentFlag.AlignRight, remark)
        painter.setPen(QColor(colours.ink))
        painter.drawText(box.adjusted(0, line.height(), 0, _PAD), _WRAPPED, self._text(index))
        painter.setFont(theme.scaled(font, bold=True))
        painter.setPen(QColor(colours.accent if card.key is None else colours.ink))
        room = box.width() - metrics.horizontalAdvance(remark) - _PAD
        painter.drawText(
            line, _ONE_LINE, painter.fontMetrics().elidedText(card.title, Qt.TextElideMode.ElideRight, room)
        )
        painter.restore()
