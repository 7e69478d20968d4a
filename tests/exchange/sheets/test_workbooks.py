"""What a workbook has that separated text has not, and its limits."""

import io
import re
import zipfile
from random import Random

import openpyxl
import pytest

from tests.exchange.sheets.workbooks import altered, as_ods, as_xlsx
from tracker.errors import Refusal
from tracker.exchange.sheets import workbook

ROWS = [["name", "hp", "side", "dodge"], ["Ash", 10, "party", 1], ["Birch", 12, "", 2]]
SHEET = "xl/worksheets/sheet2.xml"


def xlsx_with(old, new, member=SHEET):
    return altered(as_xlsx(ROWS), member, old, new)


def ods_with(old, new):
    return altered(as_ods(ROWS), "content.xml", old, new)


def merging(*areas):
    merges = "".join(f'<mergeCell ref="{each}"/>' for each in areas)
    return f"</sheetData><mergeCells>{merges}</mergeCells>"


def test_an_ods_file_has_merges_percentages_and_errors_too(read):
    party = 'office:value-type="string"><text:p>party'
    merged = read(ods_with(party, f'table:number-rows-spanned="2" {party}'), "mrq")
    assert [each.side for each in merged.recruits()] == ["party", "party"]
    one = 'office:value-type="float" office:value="1"'
    percent = read(ods_with(one, one.replace("float", "percentage")), "mrq")
    assert [each.stats.dodge for each in percent.recruits()] == [100, 2]
    error = 'table:formula="of:=1/0" office:value-type="string" office:string-value=""><text:p>#DIV/0!'
    (problem,) = read(ods_with(f"{one}><text:p>1", error), "mrq").problems
    assert problem.startswith("Row 3, column “dodge”: “#DIV/0!”")


def with_shared_text(text, cells):
    """As Excel stores all text."""
    written = io.BytesIO(xlsx_with("</sheetData>", f"{cells}</sheetData>"))
    with zipfile.ZipFile(written, "a") as archive:
        archive.writestr("xl/sharedStrings.xml", f"<sst><si><t>{text}</t></si></sst>")
    return written.getvalue()


def test_shared_text_is_read_and_counts_each_time_it_is_used(read):
    row = '<row><c t="s"><v>0</v></c></row>'
    assert read(with_shared_text("Cedar", row)).recruits()[-1].name == "Cedar"
    with pytest.raises(Refusal, match="20 MB of text"):
        read(with_shared_text("a" * 30_000, row * 700))


def test_a_formula_counts_by_its_saved_result(read):
    assert read(xlsx_with("<v>10</v>", "<f>5*3</f><v>15</v>")).recruits()[0].hp == 15


def test_merged_names_headers_and_headings(read):
    book, written = openpyxl.Workbook(), io.BytesIO()
    for row in [
        ["name", "hp", "attack", "damage"],
        [None, "(total)"],
        ["The cellar"],
        *(["Ogre", 30, "Club", "2d6"], [None, None, "Rock", "1d8"]),
        *(["Rat", 3, "Bite", "1d4"], [None, 4, "Bite", "1d4"]),
    ]:
        book.active.append(row)
    for area in ("A1:A2", "A3:D3", "A4:A5", "B4:B5", "A6:A7"):
        book.active.merge_cells(area)
    book.save(written)
    reading = read(written.getvalue())
    assert [(each.name, each.hp, *map(str, each.abilities)) for each in reading.recruits()] == [
        ("Ogre", 30, "Club", "Rock"),
        ("Rat", 3, "Bite"),
        ("Rat", 4, "Bite"),
    ]
    assert "Row 3 was taken for a heading and left out." in reading.notices


def test_a_merge_far_beyond_the_cells_costs_nothing(read):
    reading = read(xlsx_with("</sheetData>", merging("C2:C1048576", "E1:XFD1048576")))
    assert [each.side for each in reading.recruits()] == ["party", "party"]


FAR = '<row r="{1}"><c r="{0}{1}"><v>1</v></c></row>'.format
REPEATED = '<table:table-row table:number-rows-repeated="9000"><table:table-cell office:value-type="string">'
OVER_A_LIMIT = {
    "more than 20,000 rows": lambda: xlsx_with("</sheetData>", FAR("XFD", 1048576) + "</sheetData>"),
    "too wide": lambda: xlsx_with("</sheetData>", FAR("XFD", 9) + "</sheetData>"),
    "200,000 merged cells": lambda: xlsx_with("</sheetData>", FAR("Z", 9000) + merging("A4:Z9000")),
    "nested more than 100": lambda: xlsx_with("</sheetData>", "<a>" * 200 + "</a>" * 200 + "</sheetData>"),
    "damaged": lambda: xlsx_with("<worksheet", '<!DOCTYPE a [<!ENTITY b "c">]><worksheet'),
    "more than 20 MB of text": lambda: ods_with("<text:p>Ash", '<text:p><text:s text:c="2000000000"/>'),
    "20 MB of text": lambda: ods_with(
        "</table:table>",
        f"{REPEATED}<text:p>{'a' * 9000}</text:p></table:table-cell></table:table-row></table:table>",
    ),
}


@pytest.mark.parametrize("cause", OVER_A_LIMIT)
def test_a_workbook_over_a_limit_is_refused(read, cause):
    with pytest.raises(Refusal, match=cause):
        read(OVER_A_LIMIT[cause]())


def test_a_panic_in_the_reader_becomes_our_own_message(read, monkeypatch):
    class PanicException(BaseException):
        pass

    class Panicking:
        def from_filelike(_):
            raise PanicException

    monkeypatch.setattr(workbook, "CalamineWorkbook", Panicking)
    with pytest.raises(Refusal, match="impossible value"):
        read(as_xlsx(ROWS))


@pytest.mark.parametrize(("make", "member"), [(as_xlsx, SHEET), (as_ods, "content.xml")])
def test_a_mutated_workbook_gives_a_roster_or_a_message(read, make, member):
    random, data = Random(1), make(ROWS)
    text = zipfile.ZipFile(io.BytesIO(data)).read(member).decode()
    outcomes = set()
    for _ in range(60):
        found = random.choice(list(re.finditer(r'(?<==")[^"]{1,12}(?=")|(?<=>)[^<]+', text)))
        new = random.choice(["", "0", "-1", "9" * 12, "s", "e", "d", "A0", "B2", "ZZ9", "nan", "date"])
        try:
            reading = read(altered(data, member, text, text[: found.start()] + new + text[found.end() :]))
            outcomes.add(bool(reading.found or reading.problems))
        except Refusal:
            outcomes.add("refused")
    assert outcomes == {True, "refused"}
