"""Reading rows straight out of the pages of a damaged SQLite file.

SQLite gives up at the first bad page on its way to a row, and Python lacks its recovery extension.
The layout is that of sqlite.org/fileformat.html.
"""

from collections.abc import Iterator
from contextlib import suppress

_MAGIC = b"SQLite format 3\0"
_USUAL_PAGE = 4096
_TABLE_LEAF = 13
_INTEGER_SIZES = (0, 1, 2, 3, 4, 6, 8, 8, 0, 0, 0, 0)

Value = int | bytes
"""Text is left as bytes, and null is 0."""


def stored_version(file: bytes) -> int | None:
    return int.from_bytes(file[60:64]) if file.startswith(_MAGIC) else None


def rows(file: bytes) -> Iterator[tuple[int, list[Value]]]:
    """The id and the values of each row, of any table, that can still be read."""
    size = int.from_bytes(file[16:18]) if file.startswith(_MAGIC) else 0
    size = size if size >= 512 else _USUAL_PAGE
    free = _free_pages(file, size)
    for start in range(size, len(file), size):
        page = file[start : start + size]
        if page[0] == _TABLE_LEAF and start // size + 1 not in free:
            for cell in range(min(int.from_bytes(page[3:5]), size // 2)):
                with suppress(IndexError):
                    yield _row(file, size, page, int.from_bytes(page[8 + 2 * cell : 10 + 2 * cell]))


def _page(file: bytes, size: int, number: int) -> bytes:
    return file[(number - 1) * size : number * size] if number else b""


def _free_pages(file: bytes, size: int) -> set[int]:
    """They may still hold rows as they used to be."""
    free: set[int] = set()
    trunk = int.from_bytes(file[32:36]) if file.startswith(_MAGIC) else 0
    while trunk not in free and (page := _page(file, size, trunk)):
        count = min(int.from_bytes(page[4:8]), size // 4)
        free |= {trunk, *(int.from_bytes(page[8 + 4 * at : 12 + 4 * at]) for at in range(count))}
        trunk = int.from_bytes(page[:4])
    return free


def _varint(data: bytes, at: int) -> tuple[int, int]:
    """Its value, and where it ends."""
    value = 0
    for end in range(at, at + 8):
        value = value << 7 | data[end] & 0x7F
        if data[end] < 0x80:
            return value, end + 1
    return value << 8 | data[at + 8], at + 9


def _row(file: bytes, size: int, page: bytes, at: int) -> tuple[int, list[Value]]:
    length, at = _varint(page, at)
    row_id, at = _varint(page, at)
    here, most, least = length, size - 35, (size - 12) * 32 // 255 - 23
    if length > most:  # The rest is in a chain of overflow pages.
        here = least + (length - least) % (size - 4)
        here = here if here <= most else least
    record, link = bytearray(page[at : at + here]), page[at + here : at + here + 4]
    while len(record) < length <= len(file) and (overflow := _page(file, size, int.from_bytes(link)))[4:]:
        record += overflow[4:]
        link = overflow[:4]
    return row_id, _values(bytes(record[:length]))


def _values(record: bytes) -> list[Value]:
    body, at = _varint(record, 0)
    header_end, values = body, list[Value]()
    while at < header_end:
        kind, at = _varint(record, at)
        size = (kind - 12) // 2 if kind >= 12 else _INTEGER_SIZES[kind]
        data, body = record[body : body + size], body + size
        values.append(data if kind >= 12 else 1 if kind == 9 else int.from_bytes(data, signed=True))
    return values
