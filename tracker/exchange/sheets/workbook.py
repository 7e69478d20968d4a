"""XLSX and ODS files, measured before they are opened."""

import io
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from xml.sax import SAXException

from python_calamine import CalamineError, CalamineWorkbook

from tracker.errors import Refusal, quoted
from tracker.exchange.sheets import cells
from tracker.exchange.sheets.cells import CLEAR_HEADER, HEADER_WITHIN, HeaderScore, Sheet
from tracker.exchange.sheets.workbook_layout import MOST_CELLS, TOO_MUCH_TEXT, Area, Layout, layouts_of

_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    SAXException,
    EOFError,
    RuntimeError,
    ValueError,
    LookupError,
    OSError,
)


def read_workbook(data: bytes, score: HeaderScore, worksheet: str = "") -> Sheet:
    """With no `worksheet`, the visible one that has the best header."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            layouts = {name: each for name, each in layouts_of(archive).items() if each.rows}
    except _DAMAGE:
        raise Refusal("it is a damaged or encrypted workbook") from None
    if not layouts:
        return Sheet([])
    offered = [worksheet] if worksheet else [name for name, each in layouts.items() if not each.hidden]
    with _our_own_messages():
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    scores: dict[str, int] = {}
    unread: dict[str, str] = {}
    room = 2 * MOST_CELLS
    for name in offered or layouts:
        layout = layouts[name]
        try:
            if layout.excess:
                raise Refusal(layout.excess)
            if (room := room - layout.rows * layout.columns) < 0:
                raise Refusal("the worksheets before it are too large")
            scores[name] = cells.best_score(_sheet(book, name, layout, HEADER_WITHIN).rows, score)
        except Refusal as refusal:
            unread[name] = str(refusal)
    if unread and max(scores.values(), default=0) < CLEAR_HEADER:
        raise Refusal(next(iter(unread.values())))
    chosen = max(scores, key=scores.__getitem__)
    notices = [f"Of {len(layouts)} worksheets, only {quoted(chosen)} was read."] * (len(layouts) > 1)
    notices += [f"Worksheet {quoted(name)} cannot be read: {cause}." for name, cause in unread.items()]
    return _sheet(book, chosen, layouts[chosen], layouts[chosen].rows)._replace(
        notices=tuple(notices), origin=data, worksheet=chosen, worksheets=tuple(layouts)
    )


@contextmanager
def _our_own_messages() -> Iterator[None]:
    try:
        yield
    except (CalamineError, ValueError, OverflowError) as error:
        raise Refusal(f"it is not a readable XLSX or ODS workbook ({error})") from None
    except BaseException as error:
        # A Rust panic is no Exception, and its class cannot be imported.
        if type(error).__name__ != "PanicException":
            raise
        raise Refusal("a cell holds an impossible value, such as a date or time out of all range") from None


def _sheet(book: CalamineWorkbook, name: str, layout: Layout, height: int) -> Sheet:
    with _our_own_messages():
        read = book.get_sheet_by_name(name, load_merged_cells=False).to_python(False, height)
    height = min(height, layout.rows)
    grid: list[list[object]] = [
        [*row, *[""] * (layout.columns - len(row))] for row in (*read, *[[]] * (height - len(read)))
    ]

    def places(area: Area) -> Iterator[tuple[int, int]]:
        return product(*layout.clipped(area._replace(bottom=min(area.bottom, height))))

    for area in layout.percentages:
        for y, x in places(area):
            if isinstance(share := grid[y][x], int | float):
                grid[y][x] = f"{_text(round(share * 100.0, 9))}%"
    for area, error in layout.errors:
        for y, x in places(area):
            grid[y][x] = error
    rows, merged = [[_text(cell) if cell != "" else "" for cell in row] for row in grid], set()
    for area in layout.merges:
        for y, x in places(area):
            if (y, x) != (area.top, area.left):
                merged.add((y, x))
                rows[y][x] = rows[area.top][x] if x == area.left else ""
    if sum(len(cell) for row in rows for cell in row) > cells.MAX_BYTES:
        raise Refusal(TOO_MUCH_TEXT)
    return Sheet(rows, from_workbook=True, merged=frozenset(merged))


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else str(round(cell, 9))
    return cells.tidy(str(cell))
