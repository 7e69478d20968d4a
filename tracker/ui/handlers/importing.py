"""Spreadsheets and stat blocks, from files and the clipboard, and combatants written as text."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model import roster
from tracker.notation.stat_text import editing, write_combatant, write_combatants
from tracker.rules.combatant import Combatant
from tracker.storage import encounter_file, setups
from tracker.storage.library_entry import new_entry
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.dialogs.library_merge import put_in_library
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.filing import Filing
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.handlers.preparing import Preparing
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session
from tracker.words import counted

if TYPE_CHECKING:
    from tracker.exchange.sheets.cells import Sheet
    from tracker.exchange.sources import StatBlocks
    from tracker.ui.stat_text.dialog import StatTextDialog

_SOURCES = "Spreadsheets and stat blocks (*.csv *.tsv *.txt *.md *.xlsx *.ods)"
_UNNAMED = "Name"


class Importing(RowHandler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        order: OrderList,
        files: FileDialogs,
        filing: Filing,
        preparing: Preparing,
    ) -> None:
        super().__init__(session, order)
        self.parent = parent
        self.files = files
        self.filing = filing
        self.preparing = preparing
        self._copied = ""
        """Pasted back, it makes exact copies and not new characters."""

    def commands(self) -> Handlers:
        return {
            "import_sheet": self.import_file,
            "paste_cells": self.paste,
            "add_as_text": self.add_as_text,
            "edit_as_text": self.edit_as_text,
            "copy_as_text": self.copy_as_text,
        }

    def import_file(self) -> None:
        self.files.choose_file("Import a spreadsheet or stat blocks", _SOURCES, self.import_path)

    def import_path(self, path: Path) -> None:
        from tracker.exchange import sources

        self._preview(sources.from_file(self.encounter.game, path), path.name)

    def paste(self) -> None:
        from tracker.exchange import sources

        if not (text := QGuiApplication.clipboard().text()).strip():
            raise Refusal("Copy some cells from a spreadsheet first, with their headers, or a stat block.")
        try:
            source = sources.from_text(self.encounter.game, text)
        except Refusal as refusal:
            raise Refusal(f"Cannot import what was copied: {refusal}.") from None
        if not isinstance(source, sources.StatBlocks):
            self._preview(source, "pasted cells")
        elif source.reading.faults:
            self._preview(source, "pasted text")
        elif text == self._copied:
            self.preparing.bring_in(source.reading.combatants, "Paste")
        else:
            self.preparing.bring_in_new(source.reading.combatants, "Paste")

    def _preview(self, source: "Sheet | StatBlocks", name: str) -> None:
        from tracker.exchange.sources import StatBlocks
        from tracker.notation.stat_text.reader import MAX_TEXT
        from tracker.ui.dialogs.sheet_import import ImportDialog

        if not isinstance(source, StatBlocks):
            widgets.pop_up(ImportDialog(self.parent, self.session, source, name, self.preparing.bring_in))
        elif len(source.text) > MAX_TEXT:
            raise Refusal(f"Cannot import {name}: {source.reading.faults[0].cause}.")
        else:
            self._write_newcomers(f"Import {name}", source.text, "Import", source.notices)

    def take_dropped(self, path: Path) -> None:
        importing = partial(self.files.telling_why, "Import", partial(self.import_path, path))
        if path.suffix.lower() in (encounter_file.SUFFIX, setups.SUFFIX):
            self.filing.open_path(path)
        elif path.suffix.lower() == ".json":
            self.files.telling_why("Import", partial(self.preparing.import_library_from, path))
        elif self.session.document:
            importing()
        else:
            self.filing.new(then=importing)

    def _write_newcomers(
        self, title: str, text: str, label: str, notices: Sequence[str] = ()
    ) -> "StatTextDialog":
        from tracker.ui.stat_text.dialog import StatTextDialog, Use

        uses: dict[str, Use] = {
            "Add to the &library": self._keep,
            "Add to the encounter": partial(self.preparing.bring_in_new, label=label),
        }
        widgets.pop_up(dialog := StatTextDialog(self.parent, self.encounter.game, title, text, uses, notices))
        return dialog

    def _keep(self, combatants: Sequence[Combatant]) -> None:
        game = self.encounter.game
        entries = [new_entry(game, "creature", roster.as_creature(game, each)) for each in combatants]
        put_in_library(self.parent, self.session, entries)

    def add_as_text(self) -> None:
        game = self.encounter.game
        text = write_combatants(game, [game.recruit(_UNNAMED, 10 * game.needs_hitpoints)])
        editor = self._write_newcomers("Write a combatant", text, "Add").editor
        editor.moveCursor(QTextCursor.MoveOperation.Start)
        editor.find(_UNNAMED)

    def edit_as_text(self) -> None:
        from tracker.ui.stat_text.dialog import StatTextDialog

        game, combatant = self.encounter.game, self.current

        def apply(edited: Sequence[Combatant]) -> None:
            if len(edited) > 1:
                raise Refusal(f"This text is for one combatant, but {edited[1].name[:40]} starts another.")
            self.session.attempt("Edit as text", partial(editing.edit, who=combatant.id, edited=edited[0]))

        text = f"{write_combatant(game, combatant)}\n"
        widgets.pop_up(StatTextDialog(self.parent, game, f"{combatant.name} as text", text, {"Apply": apply}))

    def copy_as_text(self) -> None:
        selected = self.selected or [self.current]
        self._copied = write_combatants(self.encounter.game, selected)
        QGuiApplication.clipboard().setText(self._copied)
        self.session.say(f"Copied {counted(len(selected), 'stat block')}.")
