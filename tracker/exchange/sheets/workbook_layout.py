"""What calamine does not tell of a worksheet: its size before loading, errors, percentages and merges."""

import io
import posixpath
import re
import zipfile
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple
from xml.sax.handler import ContentHandler
from xml.sax.xmlreader import AttributesImpl

from defusedxml.expatreader import create_parser

from tracker.errors import Refusal
from tracker.exchange.sheets.cells import MAX_BYTES, MAX_COLUMNS, MAX_ROWS, TOO_MANY_ROWS
from tracker.exchange.sheets.values import NO_RESULT
from tracker.storage.disk import MEGABYTE

MOST_CELLS = 3_000_000
"""Calamine lays a worksheet out as a full rectangle, however few cells are filled."""
MOST_MERGED = 200_000
TOO_MUCH_TEXT = f"its cells hold more than {MAX_BYTES // MEGABYTE} MB of text"
_TOO_MERGED = f"it has more than {MOST_MERGED:,} merged cells"
_DEEPEST = 100
_EARLIEST = -1e11  # As a date, less makes calamine panic, and print its own report.
_PERCENT_FORMATS = ("9", "10")

Attributes = Mapping[str, str]


class Area(NamedTuple):
    """Counted from 0, without its bottom and right edges."""

    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Layout:
    hidden: bool = False
    rows: int = 0
    columns: int = 0
    characters: int = 0
    fault: str = ""
    errors: list[tuple[Area, str]] = field(default_factory=list)
    percentages: list[Area] = field(default_factory=list)
    merges: list[Area] = field(default_factory=list)

    def fill(self, area: Area, characters: int) -> None:
        self.rows, self.columns = max(self.rows, area.bottom), max(self.columns, area.right)
        self.characters += characters * (area.bottom - area.top) * (area.right - area.left)

    def clipped(self, area: Area) -> tuple[range, range]:
        return range(area.top, min(area.bottom, self.rows)), range(area.left, min(area.right, self.columns))

    @property
    def excess(self) -> str:
        """The limit that it is over, if any."""
        if self.fault:
            return self.fault
        if self.rows > MAX_ROWS + 1:
            return TOO_MANY_ROWS
        if self.columns > MAX_COLUMNS or self.rows * self.columns > MOST_CELLS:
            return f"it is too wide: {self.columns:,} columns"
        if self.characters > MAX_BYTES:
            return TOO_MUCH_TEXT
        merged = sum(len(rows) * len(columns) for rows, columns in map(self.clipped, self.merges))
        return _TOO_MERGED if merged > MOST_MERGED else ""


class _Scan(ContentHandler):
    """It drops the prefixes of names, as calamine does."""

    def __init__(self) -> None:
        super().__init__()
        self.within: list[str] = []

    def run(self, xml: bytes) -> None:
        parser = create_parser()  # type: ignore[no-untyped-call]
        parser.setContentHandler(self)
        parser.parse(io.BytesIO(xml))

    def startElement(self, name: str, attrs: AttributesImpl) -> None:
        self.within.append(tag := name.rpartition(":")[2])
        if len(self.within) > _DEEPEST:
            raise Refusal(f"its parts are nested more than {_DEEPEST} deep")
        self.start(tag, {key.rpartition(":")[2]: value for key, value in attrs.items()})

    def endElement(self, name: str) -> None:
        self.end(self.within.pop())

    def start(self, tag: str, attributes: Attributes) -> None: ...

    def end(self, tag: str) -> None: ...


class _Elements(_Scan):
    """The attributes of those with one tag, and the length of their text."""

    def __init__(self, xml: bytes, parent: str, tag: str) -> None:
        super().__init__()
        self._path = [parent, tag]
        self.found: list[Attributes] = []
        self.lengths: list[int] = []
        if xml:
            self.run(xml)

    def start(self, tag: str, attributes: Attributes) -> None:
        if self.within[-2:] == self._path:
            self.found.append(attributes)
            self.lengths.append(0)

    def characters(self, content: str) -> None:
        if self.lengths:
            self.lengths[-1] += len(content)


def _place(reference: str) -> tuple[int, int]:
    if not (found := re.fullmatch(r"([A-Z]{1,7})([0-9]{1,12})", reference.upper())) or not int(found[2]):
        raise ValueError(reference)
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return int(found[2]) - 1, column - 1


class _XlsxSheet(_Scan):
    def __init__(self, layout: Layout, percent_styles: set[str], string_lengths: list[int]) -> None:
        super().__init__()
        self._layout, self._percent_styles, self._string_lengths = layout, percent_styles, string_lengths
        self._row = self._column = -1
        self._cell: Attributes = {}
        self._parts: set[str] = set()
        self._value: list[str] = []

    def start(self, tag: str, attributes: Attributes) -> None:
        if tag == "c":
            self._row, self._column = (
                _place(attributes["r"]) if "r" in attributes else (self._row, self._column + 1)
            )
            self._cell, self._parts, self._value = attributes, set(), []
        elif tag == "row":
            self._row, self._column = _place(f"A{attributes.get('r', self._row + 2)}")[0], -1
        elif tag == "mergeCell":
            first, _, last = attributes["ref"].partition(":")
            bottom, right = _place(last or first)
            self._layout.merges.append(Area(*_place(first), bottom + 1, right + 1))
        else:
            self._parts.add(tag)

    def characters(self, content: str) -> None:
        if self.within[-1] == "v":
            self._value.append(content)

    def end(self, tag: str) -> None:
        if tag != "c" or not self._parts:
            return
        area = Area(self._row, self._column, self._row + 1, self._column + 1)
        kind, value = self._cell.get("t", "n"), "".join(self._value)
        self._layout.fill(area, self._string_lengths[int(value)] if kind == "s" and value else 0)
        if kind == "n" and "s" in self._cell and value.startswith("-") and float(value) < _EARLIEST:
            self._layout.fault = f"row {area.bottom}, column {area.right} holds an impossible date or number"
        elif kind == "e":
            self._layout.errors.append((area, value or NO_RESULT))
        elif "f" in self._parts and not (
            value or "is" in self._parts or (kind == "str" and "v" in self._parts)
        ):
            self._layout.errors.append((area, NO_RESULT))
        elif self._cell.get("s") in self._percent_styles:
            self._layout.percentages.append(area)
        if self._layout.rows > MAX_ROWS + 1:
            raise _TooLong


class _TooLong(Exception):
    """The rest of the worksheet need not be measured."""


def _percent_styles(xml: bytes) -> set[str]:
    formats = set(_PERCENT_FORMATS) | {
        each["numFmtId"]
        for each in _Elements(xml, "numFmts", "numFmt").found
        if "%" in re.sub(r'"[^"]*"|\\.', "", each.get("formatCode", ""))
    }
    styles = _Elements(xml, "cellXfs", "xf").found
    return {str(index) for index, each in enumerate(styles) if each.get("numFmtId") in formats}


def _xlsx(part: Callable[[str], bytes]) -> dict[str, Layout]:
    links = _Elements(part("xl/_rels/workbook.xml.rels"), "Relationships", "Relationship").found
    paths = {each["Id"]: each["Target"] for each in links}
    percent_styles = _percent_styles(part("xl/styles.xml"))
    strings = _Elements(part("xl/sharedStrings.xml"), "sst", "si").lengths
    layouts: dict[str, Layout] = {}
    measured: set[str] = set()
    for sheet in _Elements(part("xl/workbook.xml"), "sheets", "sheet").found:
        path = paths[sheet["id"]].lstrip("/").casefold()
        path = posixpath.normpath(path if path.startswith("xl/") else f"xl/{path}")
        if path in measured or sheet["name"] in layouts:
            raise ValueError(path)
        measured.add(path)
        layouts[sheet["name"]] = layout = Layout(hidden=sheet.get("state", "visible") != "visible")
        with suppress(_TooLong):
            _XlsxSheet(layout, percent_styles, strings).run(part(path))
    return layouts


def _count(attributes: Attributes, name: str) -> int:
    return max(1, int(attributes.get(name, 1)))


class _Ods(_Scan):
    def __init__(self) -> None:
        super().__init__()
        self.layouts: dict[str, Layout] = {}
        self._layout, self._area = Layout(), Area(0, 0, 0, 0)
        self._style, self._hidden_styles = "", set[str]()
        self._cell: Attributes = {}
        self._text: list[str] = []
        self._spaces = 0

    def start(self, tag: str, attributes: Attributes) -> None:
        top, _, bottom, right = self._area
        if tag == "style":
            self._style = attributes.get("name", "")
        elif tag == "table-properties" and attributes.get("display") == "false":
            self._hidden_styles.add(self._style)
        elif tag == "table" and "name" in attributes:
            if attributes["name"] in self.layouts:
                raise ValueError(attributes["name"])
            self._layout = Layout(hidden=attributes.get("style-name") in self._hidden_styles)
            self.layouts[attributes["name"]], self._area = self._layout, Area(0, 0, 0, 0)
        elif tag == "table-row":
            self._area = Area(bottom, 0, bottom + _count(attributes, "number-rows-repeated"), 0)
        elif tag in ("table-cell", "covered-table-cell"):
            self._area = Area(top, right, bottom, right + _count(attributes, "number-columns-repeated"))
            self._cell, self._text, self._spaces = attributes, [], 0
            down, across = (_count(attributes, f"number-{each}-spanned") for each in ("rows", "columns"))
            if down * across > 1:
                self._layout.merges.append(Area(top, right, top + down, right + across))
        elif tag == "s":
            self._spaces += _count(attributes, "c")

    def characters(self, content: str) -> None:
        self._text.append(content)

    def end(self, tag: str) -> None:
        cell, layout = self._cell, self._layout
        if tag not in ("table-cell", "covered-table-cell"):
            return
        if not any("value" in name or name == "formula" for name in cell):
            return
        text = "".join(self._text)
        layout.fill(self._area, len(text) + self._spaces + len(cell.get("string-value", "")))
        if cell.get("value-type") == "error" or ("formula" in cell and text.startswith(("#", "Err:"))):
            layout.errors.append((self._area, text))
        elif "formula" in cell and not (self._text or any("value" in name for name in cell)):
            layout.errors.append((self._area, NO_RESULT))
        elif cell.get("value-type") == "percentage":
            layout.percentages.append(self._area)


def layouts_of(archive: zipfile.ZipFile) -> dict[str, Layout]:
    """By worksheet. Raises a Refusal if the whole is over a limit."""
    if sum(member.file_size for member in archive.infolist()) > MAX_BYTES:
        raise Refusal(f"unpacked, it is larger than {MAX_BYTES // MEGABYTE} MB")
    # Reading also proves that each member is no larger than it claims.
    parts = {each.filename.replace("\\", "/").casefold(): archive.read(each) for each in archive.infolist()}
    if "xl/workbook.xml" in parts:
        return _xlsx(lambda path: parts.get(path.casefold(), b""))
    if "content.xml" not in parts:
        raise Refusal("it is not a readable XLSX or ODS workbook")
    (scan := _Ods()).run(parts["content.xml"])
    # Calamine loads all of an ODS file's worksheets at once.
    layouts = scan.layouts.values()
    if sum(each.rows * each.columns for each in layouts) > MOST_CELLS:
        largest = max(layouts, key=lambda each: each.rows * each.columns)
        raise Refusal(largest.excess or f"it has more than {MOST_CELLS:,} cells")
    if sum(each.characters for each in layouts) > MAX_BYTES:
        raise Refusal(TOO_MUCH_TEXT)
    return scan.layouts
