"""Bringing in spreadsheets, pasted cells and dropped files."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.storage import encounter_file
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.filing import Filing
from tracker.ui.handlers.handler import Handler
from tracker.ui.handlers.preparing import Preparing
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.exchange.sheets.cells import Sheet

_SHEETS = "Spreadsheets (*.csv *.tsv *.txt *.xlsx *.ods)"


class Importing(Handler):
    def __init__(
        self, session: Session, parent: QWidget, files: FileDialogs, filing: Filing, preparing: Preparing
    ) -> None:
        super().__init__(session)
        self.parent = parent
        self.files = files
        self.filing = filing
        self.preparing = preparing

    def commands(self) -> Handlers:
        return {"import_sheet": self.import_sheet, "paste_cells": self.paste_cells}

    def import_sheet(self) -> None:
        self.files.choose_file("Import a spreadsheet", _SHEETS, self.import_path)

    def import_path(self, path: Path) -> None:
        from tracker.exchange.sheets import columns, files

        self._preview(files.read_sheet(path, partial(columns.header_score, self.encounter.game)), path.name)

    def paste_cells(self) -> None:
        from tracker.exchange.sheets import cells, columns

        if not (text := QGuiApplication.clipboard().text()).strip():
            raise Refusal("Copy some cells from a spreadsheet first, with their headers.")
        try:
            sheet = cells.sheet_from_text(text, partial(columns.header_score, self.encounter.game))
        except Refusal as refusal:
            raise Refusal(f"Cannot import what was copied: {refusal}.") from None
        self._preview(sheet, "pasted cells")

    def _preview(self, sheet: "Sheet", source: str) -> None:
        from tracker.ui.dialogs.sheet_import import ImportDialog

        widgets.pop_up(ImportDialog(self.parent, self.session, sheet, source, self.preparing.bring_in))

    def take_dropped(self, path: Path) -> None:
        importing = partial(self.files.telling_why, "Import", partial(self.import_path, path))
        if path.suffix.lower() == encounter_file.SUFFIX:
            self.filing.open_path(path)
        elif path.suffix.lower() == ".json":
            self.files.telling_why("Import", partial(self.preparing.import_library_from, path))
        elif self.session.document:
            importing()
        else:
            self.filing.new(then=importing)
