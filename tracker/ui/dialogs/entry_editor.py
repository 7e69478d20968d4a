"""Editing an entry of the library."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.model import roster
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.reading import checked
from tracker.storage.library_entry import LibraryEntry
from tracker.ui import widgets
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.forms.outline_editor import OutlineEditor
from tracker.ui.inspector.abilities_page import AbilitiesPage
from tracker.ui.inspector.pages import BodyPage, NotesPage, Page, StatsPage


class CreatureEditor(QTabWidget):
    def __init__(self, game: Game, combatant: Combatant) -> None:
        super().__init__()
        self._game, self.value = game, combatant
        kinds: dict[str, type[Page]] = {"Stats": StatsPage, "Abilities": AbilitiesPage}
        kinds |= {"Body": BodyPage, "Notes": NotesPage} if game.anatomy else {"Notes": NotesPage}
        self.pages = [kind(game, live=True) for kind in kinds.values()]
        for title, page in zip(kinds, self.pages, strict=True):
            page.show_combatant(combatant)
            page.edited.connect(self._edit)
            self.addTab(widgets.scrolling(page), title)
        self.setMinimumHeight(26 * self.fontMetrics().height())

    def _edit(self, changes: dict[str, Any]) -> None:
        self.value = roster.with_changes(self.value, changes)
        for page in self.pages:
            page.show_combatant(self.value)

    def focus(self) -> None:
        self.pages[0].focus()

    def valid_value(self) -> Combatant:
        for page in self.pages:
            page.check()
        return checked(self._game, self.value)


def edit_entry(
    parent: QWidget, game: Game, entry: LibraryEntry, keep: Callable[[LibraryEntry], None]
) -> None:
    about = Form(
        LibraryEntry, only=("tags", "hit_dice") if entry.kind == "creature" else ("tags",), live=True
    )
    about.show_value(entry)
    editor: CreatureEditor | OutlineEditor
    if entry.attack:
        part, editor = "attack", OutlineEditor(Context(game))
        editor.show_value(entry.attack)
    else:
        assert entry.combatant is not None
        part, editor = "combatant", CreatureEditor(game, entry.combatant)

    def use() -> None:
        keep(replace(about.valid_value(), **{part: editor.valid_value()}))

    def has_work() -> bool:
        return bool(replace(about.value, **{part: editor.value}) != entry)

    parts = (editor, about, None) if entry.attack else (editor, about)
    widgets.pop_up(FormDialog(parent, entry.name, *parts, use=use, ok="Keep", ems=34, has_work=has_work))
    editor.focus()
