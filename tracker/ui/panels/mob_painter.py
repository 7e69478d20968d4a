"""Drawing the members of a mob, side by side in its row, and the mark that folds or unfolds a group."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPen

from tracker.model import groups
from tracker.model.encounter import Encounter
from tracker.model.naming import split_number
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant, Side
from tracker.ui import theme, wording

_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_CENTRE = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine
_MOST_SPOKEN = 24
_NARROWEST, _ROOMY, _WIDEST = 1.6, 3.6, 7
"""Of a member, in units of the font's height."""


def _conditions(encounter: Encounter, member: Combatant) -> tuple[str, ...]:
    return (
        *encounter.game.status(member),
        *["Hidden"] * member.hidden,
        *["Delaying"] * member.delaying,
        *map(str, member.effects),
        *(f"Casting {each.ability}" for each in encounter.castings if each.who == member.id),
    )


def mob_in_words(encounter: Encounter, mob: Sequence[Combatant]) -> str:
    """For the tooltip and screen readers."""
    standing = sum(not encounter.game.is_down(each) for each in mob)
    acting = ", acting now" * any(each.id == encounter.active for each in mob)
    lines = [
        ", ".join((f"{each}: {hitpoints.in_figures(each)}", *_conditions(encounter, each)))
        for each in mob[:_MOST_SPOKEN]
    ]
    return "\n".join((f"{groups.title(mob)} ({mob[0].side}), {standing} standing{acting}", *lines))


class MemberLook(NamedTuple):
    label: str
    side: Side
    figures: tuple[str, ...]
    """Its hitpoints, in ever shorter forms."""
    health: float | None
    """None if it has no hitpoints, and so no bar."""
    conditions: tuple[str, ...]
    points: tuple[str, ...]
    down: bool
    hidden: bool
    chosen: bool
    """A command would fall on it."""

    @classmethod
    def of(cls, encounter: Encounter, member: Combatant, label: str, chosen: bool) -> "MemberLook":
        game = encounter.game
        gravest = [f"{each.hp}/{each.max_hp}" for each in hitpoints.gravest_wounds(member)[:1]]
        shorter = gravest if member.locations else [str(member.hp)] * bool(member.max_hp)
        return cls(
            label,
            member.side,
            (wording.hitpoints_in_figures(game, member), *shorter),
            hitpoints.health(member) if member.max_hp else None,
            _conditions(encounter, member),
            tuple(f"{each.short} {each.left}" for each in wording.gauges(game, member, for_a_row=True)[:2]),
            game.is_down(member),
            member.hidden,
            chosen,
        )


class MobLook(NamedTuple):
    members: tuple[MemberLook, ...]
    """As many as there is room for."""
    more: int
    defenses: tuple[str, ...]
    """The first two that are the same for all of those who stand."""

    @classmethod
    def of(
        cls,
        encounter: Encounter,
        mob: Sequence[Combatant],
        shown: Sequence[Combatant],
        chosen: Collection[int],
    ) -> "MobLook":
        usual = split_number(mob[0].name)[0]

        def label(member: Combatant) -> str:
            stem, number = split_number(member.name)
            return str(number or 1) if stem == usual else member.name

        looks = [MemberLook.of(encounter, each, label(each), each.id in chosen) for each in shown]
        each_ones = [
            [f"{defense.name} {defense.figure}" for defense in wording.defenses(encounter, each)]
            for each in shown
            if not encounter.game.is_down(each)
        ] or [[]]
        shared = [text for text in each_ones[0] if all(text in own for own in each_ones)]
        return cls(tuple(looks), len(mob) - len(shown), tuple(shared[:2]))


class MobPainter:
    def __init__(self, font: QFont) -> None:
        self._small, self._bold = theme.scaled(font, 0.86), theme.scaled(font, 0.86, True)
        self._metrics, self._bold_metrics = QFontMetrics(self._small), QFontMetrics(self._bold)
        self._unit = QFontMetrics(font).height()

    def fold_mark(self, row: QRect) -> QRect:
        width = int(1.3 * self._unit)
        return QRect(row.right() + 1 - width, row.top() + 1, width, row.height() - 2)

    def _width(self, area: QRect) -> int:
        return self.fold_mark(area).left() - area.left()

    def room_for(self, area: QRect, count: int) -> int:
        """How many of so many members can be shown. If not all, one place goes to counting the rest."""
        places = max(2, int(self._width(area) / (_NARROWEST * self._unit)))
        return count if count <= places else places - 1

    def _defenses_width(self, area: QRect, look: MobLook) -> int:
        """They give way to the members."""
        width = max(map(self._metrics.horizontalAdvance, look.defenses), default=0) + 4
        return width if self._width(area) - width >= len(look.members) * _ROOMY * self._unit else 0

    def cells(self, area: QRect, look: MobLook) -> list[QRect]:
        """One for each member, and then one for the count of the rest."""
        count = len(look.members) + bool(look.more)
        width = max(
            5, min((self._width(area) - self._defenses_width(area, look)) // count, _WIDEST * self._unit)
        )
        return [
            QRect(area.left() + place * width, area.top() + 2, width - 4, area.height() - 4)
            for place in range(count)
        ]

    def paint(self, painter: QPainter, area: QRect, look: MobLook) -> None:
        cells = self.cells(area, look)
        for cell, member in zip(cells, look.members, strict=False):
            self._paint_member(painter, cell, member)
        if look.more:
            painter.setFont(self._small)
            painter.setPen(QColor(theme.colours().muted))
            painter.drawText(cells[-1], _CENTRE | Qt.TextFlag.TextDontClip, f"+{look.more}")
        if width := self._defenses_width(area, look):
            painter.setFont(self._small)
            painter.setPen(QColor(theme.colours().ink))
            box = QRect(cells[-1].right() + 8, area.top(), width, area.height())
            painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, "\n".join(look.defenses))

    def _paint_member(self, painter: QPainter, cell: QRect, look: MemberLook) -> None:
        colours = theme.colours()
        bar = QRect(cell.left(), cell.top(), cell.width(), cell.height() // 2)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(theme.tinted(colours.line, 0.25 if look.down else 0.5))
        if look.health is not None:
            painter.drawRoundedRect(bar, 3, 3)
        if look.health and not look.down:
            painter.setBrush(theme.health_fill(colours.of_side(look.side)))
            painter.drawRoundedRect(
                bar.adjusted(0, 0, -round((bar.width() - 3) * (1 - look.health)), 0), 3, 3
            )
        self._paint_figures(painter, bar.adjusted(4, 0, -4, 0), look)
        below = QRect(cell.left() + 3, bar.bottom() + 1, cell.width() - 5, cell.height() - bar.height())
        painter.setFont(self._small)
        if look.conditions:
            painter.setPen(QColor(colours.muted if look.down else colours.alarm))
            painter.drawText(below, _LEFT, self._fitted(look.conditions, below.width()))
        else:
            painter.setPen(QColor(colours.muted))
            painter.drawText(
                below, _LEFT, self._first_to_fit((" ".join(look.points), *look.points[:1]), below.width())
            )
        if look.chosen:
            painter.setPen(QPen(QColor(colours.accent), 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRoundedRect(cell, 3, 3)

    def _paint_figures(self, painter: QPainter, box: QRect, look: MemberLook) -> None:
        colours, font = theme.colours(), QFont(self._bold)
        font.setStrikeOut(look.down)
        font.setItalic(look.hidden)
        painter.setFont(font)
        painter.setPen(QColor(colours.muted if look.down else colours.ink))
        room = box.width() - self._metrics.horizontalAdvance(look.figures[-1]) - 4
        label = look.label
        if not label.isdecimal():
            label = self._bold_metrics.elidedText(
                label, Qt.TextElideMode.ElideMiddle, max(room, box.width() // 2)
            )
        painter.drawText(box, _LEFT | Qt.TextFlag.TextDontClip, label)
        room = box.width() - self._bold_metrics.horizontalAdvance(label) - 4
        painter.setFont(self._small)
        painter.drawText(box, _RIGHT, self._first_to_fit(look.figures, room))

    def _first_to_fit(self, texts: Sequence[str], width: int) -> str:
        return next((each for each in texts if self._metrics.horizontalAdvance(each) <= width), "")

    def _fitted(self, conditions: Sequence[str], width: int) -> str:
        """All of them, or else the first and a count, or else a mark. The tooltip has them in full."""
        text = ", ".join(conditions)
        if self._metrics.horizontalAdvance(text) <= width:
            return text
        more = f" +{len(conditions) - 1}" * (len(conditions) > 1)
        room = width - self._metrics.horizontalAdvance(more)
        first = self._metrics.elidedText(conditions[0], Qt.TextElideMode.ElideRight, room)
        return first + more if len(first) > 1 else "!"

    def paint_fold_mark(self, painter: QPainter, row: QRect, *, folded: bool) -> None:
        """Two arrowheads, which point apart on a mob and together on a group."""
        centre, size = QPointF(self.fold_mark(row).center()), 0.22 * self._unit
        painter.setPen(QPen(QColor(theme.colours().muted), 1.6))
        for way in (-1, 1):
            tip, ends = (2, 1) if folded else (0.7, 1.7)
            corners = ((-1, ends), (0, tip), (1, ends))
            painter.drawPolyline([centre + QPointF(x * size, way * y * size) for x, y in corners])
