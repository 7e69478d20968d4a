"""Whatever is imported, dropped or pasted, and combatants written as text."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QGuiApplication, QTextCursor
from PySide6.QtWidgets import QApplication, QWidget

from tracker.errors import Refusal
from tracker.model import roster
from tracker.notation.stat_text import editing, write_combatant, write_combatants
from tracker.rules.combatant import Combatant
from tracker.storage import encounter_file, library_entry, setups
from tracker.storage.library_entry import new_entry
from tracker.ui import offering, widgets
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
    from tracker.exchange.items import Items
    from tracker.exchange.sheets.cells import Sheet
    from tracker.exchange.sources import StatBlocks
    from tracker.ui.stat_text.dialog import StatTextDialog

_SOURCES = "Spreadsheets, stat blocks and bestiaries (*.csv *.tsv *.txt *.md *.xlsx *.ods *.json)"
_PASTED = "pasted text"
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
        session.offered.connect(self.take_dropped)

    def commands(self) -> Handlers:
        return {
            "import_sheet": self.import_file,
            "import_library": self.import_library,
            "paste_cells": self.paste,
            "add_as_text": self.add_as_text,
            "edit_as_text": self.edit_as_text,
            "copy_as_text": self.copy_as_text,
        }

    @property
    def _front(self) -> QWidget:
        """The library's window, if it is there that something was dropped."""
        return QApplication.activeModalWidget() or self.parent

    def import_file(self) -> None:
        self.files.choose_file("Import", _SOURCES, self.import_path)

    def import_library(self) -> None:
        self.files.choose_file("Import a library", "Libraries and bestiaries (*.json)", self.import_path)

    def import_path(self, path: Path) -> None:
        self._take(path, dropped=False)

    def paste(self) -> None:
        if not (offer := offering.copied()):
            raise Refusal("Copy some cells from a spreadsheet first, with their headers, or a stat block.")
        self.take_dropped(offer)

    def take_dropped(self, offer: Path | str) -> None:
        if isinstance(offer, Path) and offer.suffix.lower() in (
            encounter_file.SUFFIX,
            *self.filing.other_files,
        ):
            self.filing.open_path(offer)
        elif isinstance(offer, Path) or self._front is not self.parent or not self.session.document:
            self.files.telling_why("Import", partial(self._take, offer))
        else:
            try:
                self._take(offer)
            except Refusal as refusal:
                self.session.refuse(refusal)

    def _take(self, offer: Path | str, *, dropped: bool = True) -> None:
        from tracker.exchange import own_files, sources
        from tracker.exchange.items import Items

        game, games = self.encounter.game, self.session.games
        name = offer.name if isinstance(offer, Path) else _PASTED
        source = sources.from_file(game, offer, games) if isinstance(offer, Path) else None
        try:
            source = source or sources.from_text(game, str(offer), games)
            if isinstance(source, own_files.OwnFile):
                if source.format == own_files.LIBRARY:
                    self.preparing.take_library(library_entry.decode_file(source.data, games), self._front)
                    return
                if isinstance(offer, Path) and source.format == own_files.SETUP:
                    self.filing.other_files[setups.SUFFIX](offer)
                    return
                if isinstance(offer, Path) and dropped:
                    self.filing.open_path(offer)
                    return
                source = own_files.items_in(source, game, games)
        except Refusal as refusal:
            raise Refusal(
                f"Cannot import {name if name != _PASTED else 'what was copied'}: {refusal}."
            ) from None
        if self.session.document or (isinstance(source, Items) and not source.fits_any_game):
            self._preview(source, name, offer if isinstance(offer, str) else "")
        else:
            self.filing.new(then=partial(self.take_dropped, offer))

    def _preview(self, source: "Sheet | StatBlocks | Items", name: str, pasted: str = "") -> None:
        from tracker.exchange.items import Items
        from tracker.exchange.sources import StatBlocks
        from tracker.notation.stat_text.reader import MAX_TEXT
        from tracker.ui.dialogs.sheet_import import ImportDialog

        if isinstance(source, Items):
            self._preview_items(source, name, pasted)
        elif not isinstance(source, StatBlocks):
            name = "pasted cells" if name == _PASTED else name
            widgets.pop_up(ImportDialog(self._front, self.session, source, name, self.preparing.bring_in))
        elif len(source.text) > MAX_TEXT:
            raise Refusal(f"Cannot import {name}: {source.reading.faults[0].cause}.")
        elif source.reading.faults or not pasted:
            self._write_newcomers(f"Import {name}", source.text, "Import", source.notices)
        elif self._front is not self.parent:
            self._keep(source.reading.combatants)
        elif pasted == self._copied:
            self.preparing.bring_in(source.reading.combatants, "Paste")
        else:
            self.preparing.bring_in_new(source.reading.combatants, "Paste")

    def _preview_items(self, source: "Items", name: str, pasted: str) -> None:
        from tracker.exchange import sources
        from tracker.ui.importing.preview import ImportPreview

        def bring_in(recruits: list[Combatant]) -> None:
            adding = partial(self.preparing.bring_in, recruits, "Import")
            if self.session.document and self.encounter.game.id == source.game.id:
                adding()
            else:
                self.filing.begin_empty(source.game, adding)

        def read_otherwise() -> None:
            self.files.telling_why(
                "Import", lambda: self._preview(sources.as_for(self.encounter.game, pasted), name)
            )

        preview = ImportPreview(
            self._front,
            self.session,
            source,
            name,
            bring_in,
            for_library=self._front is not self.parent,
            read_otherwise=read_otherwise if pasted and not sources.is_json(pasted) else None,
        )
        widgets.pop_up(preview)

    def _write_newcomers(
        self, title: str, text: str, label: str, notices: Sequence[str] = ()
    ) -> "StatTextDialog":
        from tracker.ui.stat_text.dialog import StatTextDialog, Use

        uses: dict[str, Use] = {
            "Add to the &library": self._keep,
            "Add to the encounter": partial(self.preparing.bring_in_new, label=label),
        }
        widgets.pop_up(dialog := StatTextDialog(self._front, self.encounter.game, title, text, uses, notices))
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
