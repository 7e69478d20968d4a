"""The initiative list."""

from collections.abc import Collection, Hashable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QHelpEvent, QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip

from tracker.model import groups, initiative, mobs
from tracker.rules.combatant import Combatant
from tracker.rules.defenses import Defense
from tracker.ui import theme, widgets, wording
from tracker.ui.panels.chips import Chip
from tracker.ui.panels.listed_rows import ListedRows
from tracker.ui.panels.mob_painter import MobLook, MobPainter, mob_in_words
from tracker.ui.panels.row_columns import RowColumns
from tracker.ui.panels.row_painter import RowLook, RowPainter
from tracker.ui.panels.rows import RowView
from tracker.ui.session import NOTHING_CHANGED, Session
from tracker.ui.wording import Gauge
from tracker.words import listed

_SIDEWAYS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1}
_MOST_TIPS = 4


class OrderList(RowView):
    picked = Signal()

    def __init__(self, session: Session) -> None:
        self._who = ListedRows(session.encounter)
        super().__init__("Initiative list")
        self._session = session
        self._looks: dict[int, RowLook] = {}
        self._mob_looks: dict[Hashable, MobLook] = {}
        self._turn: object = None
        self._refreshing = False
        self._pick_is_told = False
        """The status line says whom commands fall on, which must not outlast the selection."""
        self._dragged: Combatant | None = None
        self._gap: int | None = None
        self._measured_for = RowColumns()
        self.measure()
        self.selectionModel().selectionChanged.connect(self._selection_changed)
        self.selectionModel().currentChanged.connect(self._selection_changed)

    # Who is in a row, and whom a command falls on

    @property
    def listed(self) -> list[Combatant]:
        """One for each row."""
        return self._who.first

    def members(self, row: int) -> list[Combatant]:
        return self._who.members(row)

    def row_of(self, combatant: Combatant) -> int:
        return self._who.row_of[combatant.id]

    def selected(self, *, fallen: bool = False) -> list[Combatant]:
        """Of a mob, those who are picked, or else all who stand, and its `fallen` if they are asked for."""
        return [each for row in self.selected_rows() for each in self._who.chosen(row, fallen=fallen)]

    def current(self) -> Combatant | None:
        rows, row = self.selected_rows(), self.currentIndex().row()
        return self._who.chosen(row if row in rows else rows[0])[0] if rows else None

    def is_whole_mob(self) -> bool:
        """Whether the selection is one mob's row, with none of its members picked."""
        rows = self.selected_rows()
        return len(rows) == 1 and self._who.is_mob(rows[0]) and not self._who.picked

    def combatants_at(self, point: QPoint) -> list[Combatant]:
        """The member of a mob that is there, or else all of the row who stand."""
        if member := self._member_at(point):
            return [member]
        return self._who.standing(row) if (row := self.rowAt(point.y())) >= 0 else []

    def forget(self) -> None:
        """Another encounter is open, in which the same ids mean other combatants."""
        self._turn = None
        self.clearSelection()

    def refresh(self) -> None:
        encounter, current, row = self._session.encounter, self.current(), self.currentIndex().row()
        before, picked = self.selected(fallen=True), self._who.picked
        self._refreshing = True
        self._who, self._looks, self._mob_looks = ListedRows(encounter), {}, {}
        who = self._who
        self.rows.resize(len(who.first))
        self._fit_columns()
        # A mob's turn is one turn, whichever member leads it.
        active = encounter.find(encounter.active)
        turn = (active and (groups.mob_key(active) or active.id), encounter.now, bool(encounter.power))
        if turn != self._turn and active:
            self.select([active.id] if encounter.power else who.ids_in(self.row_of(active)))
            self.setFocus()
        elif self.select([each.id for each in before], current.id if current else None):
            # A mob that was selected whole stays so, though it has grown.
            whole = {who.row_of.get(each.id) for each in before if each.folded and each.id not in picked}
            who.keep_picks_in(set(self.selected_rows()) - whole if who.picked else ())
        elif who.first:
            self.select(who.ids_in(0 if self._turn is None else min(max(row, 0), len(who.first) - 1)))
        self._turn = turn
        self._refreshing = self._pick_is_told = False
        self.viewport().update()

    def _fit_columns(self) -> None:
        columns = RowColumns.of(self._session.encounter)
        titles = map(groups.title, self._who.mobs.values())
        columns = columns._replace(longest_name=max((columns.longest_name, *titles), key=len))
        if columns != self._measured_for:
            self._measured_for = columns
            self.measure()

    def measure(self) -> None:
        self._painter = RowPainter(self.font(), self._measured_for)
        self._mob_painter = MobPainter(self.font())
        self.set_row_height(self._painter.height)

    def select(self, ids: Collection[int], current: int | None = None) -> bool:
        """Some of a mob's members are picked within its row. False if none of them is in the list."""
        row_of = self._who.row_of
        wanted = {who for who in ids if who in row_of}
        if not (rows := sorted({row_of[who] for who in wanted})):
            return False
        selection = QItemSelection()
        # Qt compares every range with every other, so neighbours go in as one.
        for _, run in groupby(enumerate(rows), lambda each: each[1] - each[0]):
            span = [row for _, row in run]
            selection.select(self.rows.index(span[0]), self.rows.index(span[-1]))
        index = self.rows.index(row_of[current] if current and current in wanted else rows[0])
        refreshing, self._refreshing = self._refreshing, True
        # Through the view, so that Shift and an arrow extend the selection from here.
        self.setCurrentIndex(index)
        self.selectionModel().select(selection, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._refreshing = refreshing
        self._who.pick_among(wanted)
        self.scrollTo(self.rows.index(min(index.row() + 1, len(self.listed) - 1)))  # Who is next, too.
        self.scrollTo(index)
        self._selection_changed()
        return True

    def _selection_changed(self) -> None:
        if not self._refreshing:
            self._who.keep_picks_in(set(self.selected_rows()) if self._who.picked else ())
            if self._pick_is_told:
                self._pick_is_told = False
                self._session.say("")
            self.viewport().update()
            self.picked.emit()

    # Mobs

    def toggle_fold(self, chosen: Sequence[Combatant]) -> None:
        """Unfold them if all are in mobs, and otherwise fold them."""
        unfolds = all(map(groups.mob_key, chosen))
        action = partial(mobs.unfold if unfolds else mobs.fold, ids=[each.id for each in chosen])
        self._session.act("Unfold" if unfolds else "Fold", action, self.select)

    def _pick(self, row: int, members: Sequence[Combatant]) -> None:
        self._who.pick(row, members)
        self._selection_changed()
        whom = listed(members) if members else f"all of {groups.title(self.members(row))} who stand"
        self._session.say(f"Commands fall on {whom}. Left and Right pick a member.")
        self._pick_is_told = True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row, step = self.currentIndex().row(), _SIDEWAYS.get(event.key())
        if step and self._who.is_mob(row) and row in self.selected_rows():
            adding = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            self._pick(row, self._who.next_pick(row, step, adding=adding))
        else:
            super().keyPressEvent(event)

    def _rect(self, row: int) -> QRect:
        return self.visualRect(self.rows.index(row))

    def _shown(self, row: int) -> list[Combatant]:
        area = self._painter.rest_of(self._rect(row))
        return self._who.shown(row, self._mob_painter.room_for(area, len(self.members(row))))

    def member_rects(self, row: int) -> list[tuple[QRect, Combatant]]:
        """Empty for a row that is not a mob's."""
        if not (look := self._mob_look(row)):
            return []
        cells = self._mob_painter.cells(self._painter.rest_of(self._rect(row)), look)
        return list(zip(cells, self._shown(row), strict=False))

    def _member_at(self, point: QPoint) -> Combatant | None:
        cells = self.member_rects(self.rowAt(point.y()))
        return next((each for cell, each in cells if cell.left() - 2 <= point.x() <= cell.right() + 2), None)

    def fold_mark(self, row: int) -> QRect:
        """A mob has one, and so has the first row of a group."""
        return self._mob_painter.fold_mark(self._rect(row)) if self._who.heads_a_group(row) else QRect()

    # Painting

    def row_text(self, row: int) -> str:
        if row >= len(self.listed):
            return ""
        encounter, members = self._session.encounter, self.members(row)
        return mob_in_words(encounter, members) if len(members) > 1 else wording.spoken(encounter, members[0])

    def _look(self, row: int) -> RowLook:
        if row not in self._looks:
            encounter, mob = self._session.encounter, self.members(row)
            look = RowLook.of(encounter, self.listed[row])
            if len(mob) > 1:
                look = look._replace(
                    name=groups.title(mob),
                    active=self._who.row_of.get(encounter.active or 0) == row,
                    down=all(map(encounter.game.is_down, mob)),
                    hidden=all(each.hidden for each in mob),
                    gauges=(),
                    tags=(),
                    defenses=(),
                )
            self._looks[row] = look
        return self._looks[row]

    def _mob_look(self, row: int) -> MobLook | None:
        if not self._who.is_mob(row):
            return None
        is_selected = self.selectionModel().isRowSelected(row)
        key = (row, is_selected, self._who.picked, self._rect(row).size().toTuple())
        if key not in self._mob_looks:
            chosen = {each.id for each in self._who.chosen(row)} if is_selected else ()
            self._mob_looks[key] = MobLook.of(
                self._session.encounter, self.members(row), self._shown(row), chosen
            )
        return self._mob_looks[key]

    def row_look(self, row: int) -> Hashable:
        folding = self._mob_look(row), self._who.heads_a_group(row), self.listed[row].folded
        return self._look(row), folding, self._measured_for, self._gap == row, self._gap == row + 1

    def paint_row(self, painter: QPainter, rect: QRect, row: int) -> None:
        if mob := self._mob_look(row):
            self._mob_painter.paint(painter, self._painter.paint_head(painter, rect, self._look(row)), mob)
        else:
            self._painter.paint(painter, rect, self._look(row))
        if self._who.heads_a_group(row):
            self._mob_painter.paint_fold_mark(painter, rect, folded=self.listed[row].folded)
        if self._gap in (row, row + 1):
            top = rect.top() if self._gap == row else rect.bottom() - 1
            painter.fillRect(rect.left(), top, rect.width(), 2, theme.colours().turn)

    def chips(self, row: int) -> list[Chip]:
        return self._painter.chips_of(self._rect(row), self._look(row))

    def defense_rects(self, row: int) -> list[tuple[QRect, Defense]]:
        return self._painter.defense_rects(self._rect(row), self._look(row))

    # The mouse

    def gauge_rects(self, row: int) -> list[tuple[QRect, Gauge]]:
        return self._painter.gauge_rects(self._rect(row), self._look(row))

    def _gauge_at(self, point: QPoint) -> Gauge | None:
        row = self.rowAt(point.y())
        return (
            next((gauge for rect, gauge in self.gauge_rects(row) if rect.contains(point)), None)
            if row >= 0
            else None
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point, plain_click = event.position().toPoint(), not event.modifiers()
        if gauge := self._gauge_at(point):
            spends = event.button() == Qt.MouseButton.LeftButton and plain_click
            self._session.act(gauge.label, gauge.adjusted(-1 if spends else 1))
            return
        row, is_left = self.rowAt(point.y()), event.button() == Qt.MouseButton.LeftButton
        if row < 0:
            return
        if is_left and self.fold_mark(row).contains(point):
            self.toggle_fold(self.members(row))
            return
        self._dragged = self.listed[row] if plain_click and is_left else None
        if self._who.is_mob(row):
            self._press_on_mob(event, row)
        else:
            super().mousePressEvent(event)

    def _press_on_mob(self, event: QMouseEvent, row: int) -> None:
        """A click picks a member, or by its name the whole mob. With Ctrl it adds one or takes it away."""
        member = self._member_at(event.position().toPoint())
        chosen = self._who.chosen(row) if row in self.selected_rows() else []
        if (
            event.modifiers() & Qt.KeyboardModifier.ControlModifier
            and member
            and chosen not in ([], [member])
        ):
            self._pick(row, [each for each in self.members(row) if (each in chosen) != (each is member)])
        elif event.button() == Qt.MouseButton.LeftButton or member not in chosen:
            super().mousePressEvent(event)
            if row in self.selected_rows():
                self._pick(row, [member] if member else [])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._gauge_at(point):
            self.mousePressEvent(event)
        elif not self.fold_mark(self.rowAt(point.y())).contains(point):
            super().mouseDoubleClickEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._dragged is None or self._dragged not in self.listed:
            return
        height, own = self._painter.height, self.listed.index(self._dragged)
        gap = min(max(round((event.position().y() + self.verticalOffset()) / height), 0), len(self.listed))
        self._gap = None if gap in (own, own + 1) else gap
        self.scrollTo(self.rows.index(min(gap, len(self.listed) - 1) if self._gap is not None else own))
        self.viewport().update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        dragged, gap = self._dragged, self._gap
        self._dragged = self._gap = None
        if dragged in self.listed and dragged and gap is not None:
            self.move_row(dragged, gap - (gap > self.listed.index(dragged)))
            self.viewport().update()
        else:
            super().mouseReleaseEvent(event)

    def move_row(self, combatant: Combatant, row: int) -> None:
        if 0 <= row < len(self.listed):
            other, after = self.listed[row].id, row > self.row_of(combatant)
            self._session.act("Move", lambda draft: initiative.move(draft, combatant.id, other, after=after))
        else:
            self._session.say(NOTHING_CHANGED)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if event.reason() != QContextMenuEvent.Reason.Mouse:
            self.customContextMenuRequested.emit(self.visualRect(self.currentIndex()).center())
        elif not self._gauge_at(event.pos()):
            self.customContextMenuRequested.emit(event.pos())

    def viewportEvent(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (row := self.rowAt(event.pos().y())) >= 0:
            QToolTip.showText(event.globalPos(), widgets.tip(self._tip(row, event.pos())), self)
            return True
        return super().viewportEvent(event)

    def _tip(self, row: int, point: QPoint) -> str:
        if self.fold_mark(row).contains(point):
            return "Unfold the mob" if self.listed[row].folded else "Fold the group into one row"
        encounter = self._session.encounter
        if member := self._member_at(point):
            tips = [wording.effect_tip(encounter, member, each) for each in member.effects[:_MOST_TIPS]]
            return "\n\n".join((wording.spoken(encounter, member), *tips))
        if self._who.is_mob(row):
            return self.row_text(row)
        return self._painter.tip_at(self._rect(row), point, encounter, self.listed[row])
