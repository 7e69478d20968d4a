"""Workbooks made for a test."""

import io
import zipfile

import openpyxl
from odf import opendocument, text
from odf import table as ods


def as_xlsx(*sheets):
    book, written = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(written)
    return written.getvalue()


def as_ods(rows, blank_rows=1):
    document, sheet, written = opendocument.OpenDocumentSpreadsheet(), ods.Table(name="Foes"), io.BytesIO()
    sheet.addElement(blank := ods.TableRow(numberrowsrepeated=blank_rows))
    blank.addElement(ods.TableCell(numbercolumnsrepeated=16384))
    for row in rows:
        sheet.addElement(line := ods.TableRow())
        for value in row:
            kind = (
                {"valuetype": "float", "value": value} if isinstance(value, int) else {"valuetype": "string"}
            )
            line.addElement(cell := ods.TableCell(**kind))
            for paragraph in str(value).split("\n"):
                cell.addElement(text.P(text=paragraph))
    document.spreadsheet.addElement(sheet)
    document.write(written)
    return written.getvalue()


def altered(workbook, member, old, new):
    written = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as source,
        zipfile.ZipFile(written, "w", zipfile.ZIP_DEFLATED) as copy,
    ):
        assert old in source.read(member).decode()
        for name in source.namelist():
            content = source.read(name)
            copy.writestr(name, content.decode().replace(old, new, 1) if name == member else content)
    return written.getvalue()
