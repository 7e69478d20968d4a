"""From separated text to rows of cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable
from itertools import islice
from typing import NamedTuple

from tracker.errors import Refusal, quoted
from tracker.storage import disk

MAX_BYTES = 20 * disk.MEGABYTE
MAX_ROWS = 20_000
MAX_COLUMNS = 1024
HEADER_WITHIN = 100
TOO_MANY_ROWS = f"it has more than {MAX_ROWS:,} rows"
_MOST_LINES = 1_100_000  # A whole worksheet, saved with its blank rows.
_END = "\x1aend"
SEPARATORS = {
    "\t": "Tab",
    ";": "Semicolon",
    ",": "Comma",
    "|": "Bar",
    ":": "Colon",
    "~": "Tilde",
    "^": "Caret",
    " ": "Space",
}
_USUAL_SEPARATORS = "\t;,|"
CLEAR_HEADER = 4
"""The score of a name and one other column."""

Rows = list[list[str]]
HeaderScore = Callable[[list[str]], int]


class Sheet(NamedTuple):
    rows: Rows
    """Blank rows are kept, so that row numbers match the spreadsheet's."""
    notices: tuple[str, ...] = ()
    from_workbook: bool = False
    merged: frozenset[tuple[int, int]] = frozenset()
    """The row and column, from 0, of each cell that a merged cell covers."""

    # What it was opened from and how, so that the GM can have it opened another way.
    origin: bytes | str = ""
    separator: str = ""
    worksheet: str = ""
    worksheets: tuple[str, ...] = ()
    header: int | None = None
    """The index of the header row, if the GM has chosen it."""


def best_score(rows: Iterable[list[str]], score: HeaderScore) -> int:
    return max(map(score, islice(rows, HEADER_WITHIN)), default=0)


def sheet_from_text(text: str, score: HeaderScore, separator: str = "") -> Sheet:
    if len(text) > MAX_BYTES:
        raise Refusal(f"it is larger than {MAX_BYTES // disk.MEGABYTE} MB")
    origin, text = text, text.lstrip("\ufeff").rstrip("\x1a\x00")
    if "\x00" in text:
        raise Refusal("it is not text")
    if declared := re.match(r'(?i)"?sep=([^"\r\n])"?[^\w\r\n]*(?=[\r\n])', text):
        separator, text = separator or declared[1], text[declared.end() :]
    elif not separator:
        head = text[:100_000]
        separator = max(SEPARATORS, key=lambda each: _fit(head, each, score))
    if max(text.count("\n"), text.count("\r")) > _MOST_LINES:
        raise Refusal(TOO_MANY_ROWS)
    rows: Rows = []
    try:
        # The end mark comes back as a row of its own, unless a quotation is never closed.
        for row in _reader(f"{text}\n{_END}", separator):
            if row == [_END]:
                return Sheet(rows, origin=origin, separator=separator)
            if any(row[MAX_COLUMNS:]):
                raise Refusal(f"row {len(rows) + 1} has more than {MAX_COLUMNS:,} columns")
            if len(rows) <= MAX_ROWS:
                rows.append([tidy(cell) for cell in row[:MAX_COLUMNS]])
            elif any(row):
                raise Refusal(TOO_MANY_ROWS)
    except csv.Error:
        raise Refusal(f"row {len(rows) + 1} has a huge cell; a quotation mark may not be closed") from None
    raise Refusal(f"row {len(rows)} opens a quotation that is never closed: {quoted(rows[-1][-1])}")


def _reader(text: str, separator: str) -> Iterable[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True)


def _fit(head: str, separator: str, score: HeaderScore) -> tuple[int, int, int]:
    """The first clear table wins, as prose lower down may split into a header's words.

    Then comes the best header, and where none is recognised, the commonest of the usual separators.
    """
    try:
        rows = list(islice(_reader(head, separator), HEADER_WITHIN))
    except csv.Error:
        return 0, 0, 0
    scores, is_usual = list(map(score, rows)), separator in _USUAL_SEPARATORS
    tables = (
        HEADER_WITHIN - index
        for index, (each, below) in enumerate(zip(scores, rows[1:], strict=False))
        if is_usual and each >= CLEAR_HEADER and len(below) == len(rows[index])
    )
    return next(tables, 0), max(scores, default=0), head.count(separator) * is_usual


def tidy(cell: str) -> str:
    cell = cell.replace("\r\n", "\n").replace("\r", "\n").replace("\u00a0", " ")
    cell = unicodedata.normalize("NFC", cell)  # So that a typed “Zoë” finds one that macOS stored.
    return cell.strip().strip("\u200b\ufeff").strip()
