"""XLSX and ODS files, measured before they are opened."""

import io
import re
import zipfile
import zlib

from python_calamine import CalamineError, CalamineWorkbook

from tracker.errors import Refusal, quoted
from tracker.exchange.sheets import cells
from tracker.exchange.sheets.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS, HeaderScore, Sheet
from tracker.storage.disk import MEGABYTE

# The reader lays a worksheet out as a full rectangle, however few cells are filled.
_MOST_CELLS = 3_000_000
_XLSX_CELL = re.compile(rb"""<(?:\w+:)?c\s[^<>]*?\br=["']([A-Za-z]{1,7})([0-9]{1,12})["'][^<>]*(?<!/)>""")
_ODS_PART = re.compile(rb"<table:(table|table-row|table-cell|covered-table-cell)([\s/][^<>]*)?>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["']([0-9]{1,30})""")


def read_workbook(data: bytes, score: HeaderScore) -> Sheet:
    _measure(data)
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: [[_text(cell) for cell in row] for row in book.get_sheet_by_name(name).to_python(False)]
            for name in book.sheet_names
        }
    except (CalamineError, ValueError, OverflowError) as error:
        raise Refusal(f"it is not a readable XLSX or ODS workbook ({error})") from None
    filled = {name: rows for name, rows in sheets.items() if rows}
    if not filled:
        return Sheet([])
    chosen = max(filled, key=lambda name: cells.best_score(filled[name], score))
    if len(filled[chosen]) > MAX_ROWS + 1:
        raise Refusal(TOO_MANY_ROWS)
    notices = (f"Of {len(filled)} worksheets, only {quoted(chosen)} was read.",) if len(filled) > 1 else ()
    return Sheet(filled[chosen], notices, from_workbook=True)


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else str(round(cell, 9))
    return cells.tidy(str(cell))


def _measure(data: bytes) -> None:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
                raise Refusal(f"unpacked, it is larger than {MAX_BYTES // MEGABYTE} MB")
            for member in archive.infolist():
                # Reading also proves that the member is no larger than it claims.
                content = archive.read(member)
                rows, columns = (_ods_extent if member.filename == "content.xml" else _xlsx_extent)(content)
                if rows > MAX_ROWS + 1:
                    raise Refusal(TOO_MANY_ROWS)
                if columns > MAX_COLUMNS or rows * columns > _MOST_CELLS:
                    raise Refusal(f"it is too wide: {columns:,} columns")
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        raise Refusal("it is a damaged or encrypted workbook") from None


def _xlsx_extent(xml: bytes) -> tuple[int, int]:
    found = _XLSX_CELL.findall(xml)
    columns = 0
    for letter in max(
        {letters.upper() for letters, _ in found}, key=lambda each: (len(each), each), default=b""
    ):
        columns = columns * 26 + letter - ord("A") + 1
    return max((int(row) for _, row in found), default=0), columns


def _ods_extent(xml: bytes) -> tuple[int, int]:
    rows = columns = row = column = 0
    for tag, attributes in _ODS_PART.findall(xml):
        repeat = int(found[1]) if (found := _ODS_REPEAT.search(attributes)) else 1
        if tag == b"table":
            row = 0
        elif tag == b"table-row":
            row, column = row + repeat, 0
        else:
            column += repeat
            if b"value" in attributes or b"formula" in attributes:
                rows, columns = max(rows, row), max(columns, column)
    return rows, columns
