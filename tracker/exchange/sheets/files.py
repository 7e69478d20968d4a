"""From a file of any of the formats to rows of cells."""

from pathlib import Path

from tracker.errors import Refusal
from tracker.exchange.encodings import decoded
from tracker.exchange.sheets.cells import MAX_BYTES, HeaderScore, Sheet, sheet_from_text
from tracker.storage import disk


def read_sheet(path: Path, score: HeaderScore) -> Sheet:
    """`score` says how like a header a row is, which settles the separator or the worksheet."""
    try:
        data = disk.read_bytes(path, MAX_BYTES)
        if data.startswith(b"PK\x03\x04"):
            from tracker.exchange.sheets.workbook import read_workbook

            return read_workbook(data, score)
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Refusal("it is an old or password-protected workbook; save it as XLSX, ODS or CSV")
        text, notices = decoded(data)
        return sheet_from_text(text, score)._replace(notices=notices)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name or path}: {refusal}.") from None
