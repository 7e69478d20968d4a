"""Where each part of the players' view goes, for a window of any size and any number of rows."""

from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF

from tracker.model.players import Row, View

MOST_ROWS = 42
SMALLEST_NAME = 12
"""In pixels. Rather than go below it, a list is cut short."""
_ROW_HEIGHT, _TALLEST_ROW, _ROW_WIDTH = 2.25, 3.2, 21
"""In heights of a name."""


class Layout(NamedTuple):
    unit: float
    """The size of text outside the rows."""
    heading: QRectF
    timeline: QRectF
    result: QRectF
    name_size: float
    cells: tuple[tuple[Row, QRectF], ...]
    left_out: int


class _Grid(NamedTuple):
    columns: list[list[Row]]
    name_size: float


def _height(row: Row) -> float:
    """The party has more to show. It goes by the side alone, so that a new condition moves nothing."""
    return 1.5 if row.side == "party" else 1


def _in_columns(rows: Sequence[Row], most: int) -> list[list[Row]]:
    """In order, and as evenly as they go."""
    deep = ceil(2 * sum(map(_height, rows)) / most) / 2
    while True:
        columns: list[list[Row]] = [[]]
        left = deep
        for row in rows:
            if _height(row) > left and columns[-1]:
                columns.append([])
                left = deep
            columns[-1].append(row)
            left -= _height(row)
        if len(columns) <= most:
            return columns
        deep += 0.5


def _depth(columns: Sequence[Sequence[Row]]) -> float:
    return max(1, *(sum(map(_height, column)) for column in columns))


def _grid(rows: Sequence[Row], room: QSizeF) -> _Grid:
    """One more column must earn its place with much larger text, because it breaks the order."""
    grids = [
        _Grid(each, min(room.height() / _depth(each) / _ROW_HEIGHT, room.width() / len(each) / _ROW_WIDTH))
        for each in (_in_columns(rows, most) for most in (1, 2, 3))
    ]
    return max(grids, key=lambda grid: grid.name_size * 0.85 ** len(grid.columns))


def _grid_that_fits(rows: Sequence[Row], room: QSizeF) -> _Grid:
    """A list that is too long starts at whoever is acting and runs on round the order, past the fallen.

    The party is the last to be left out.
    """
    if len(rows) <= MOST_ROWS and ((whole := _grid(rows, room)).name_size >= SMALLEST_NAME or len(rows) <= 3):
        return whole
    first = next((index for index, row in enumerate(rows) if row.turn == "Now"), 0)
    kept = [row for row in (*rows[first:], *rows[:first]) if row.turn or not row.down or row.side == "party"]
    firsts = {next((row for row in kept if row.turn == turn), None) for turn in ("Now", "Next")}
    by_need = sorted(enumerate(kept), key=lambda each: (each[1] not in firsts, each[1].side != "party"))
    for most in range(MOST_ROWS, 2, -1):
        grid = _grid([row for _, row in sorted(by_need[:most])], room)
        if grid.name_size >= SMALLEST_NAME:
            break
    return grid


def lay_out(view: View, size: QSizeF, *, has_result: bool) -> Layout:
    """With `has_result` its room is kept while there is none, so that the rows stand still."""
    unit = min(size.height() / (24 if len(view.rows) <= 16 else 32), size.width() / 42)
    left, width = unit / 2, size.width() - unit
    heading = QRectF(left, 0, width, unit * 2.1)
    timeline = QRectF(left, heading.bottom(), width, unit * 3.2 * bool(view.timeline))
    result_height = unit * 2.6 * has_result
    result = QRectF(0, size.height() - result_height, size.width(), result_height)
    room = QRectF(left, timeline.bottom(), width, result.top() - timeline.bottom() - unit / 4)
    columns, name_size = _grid_that_fits(view.rows, room.size())
    name_size = min(name_size, unit * 1.7)
    wide, high = (width + left) / len(columns), min(room.height() / _depth(columns), name_size * _TALLEST_ROW)
    cells = []
    for place, column in enumerate(columns):
        top = room.top()
        for row in column:
            cells.append((row, QRectF(left + place * wide, top, wide - left, high * _height(row))))
            top += high * _height(row)
    return Layout(unit, heading, timeline, result, name_size, tuple(cells), len(view.rows) - len(cells))
