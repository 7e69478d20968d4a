"""Making and editing an entry of the library."""

from collections.abc import Callable
from typing import Any

from PySide6.QtWidgets import QTabWidget, QWidget

from tracker.model import roster
from tracker.rules import shapes
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.modifier import Modifier
from tracker.rules.reading import checked
from tracker.rules.vocabulary import Effect
from tracker.storage.library_entry import Kind, LibraryEntry, entry_for, new_entry
from tracker.ui import widgets
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.forms.outline_editor import OutlineEditor
from tracker.ui.inspector.abilities_page import AbilitiesPage
from tracker.ui.inspector.body_page import BodyPage
from tracker.ui.inspector.pages import NotesPage, Page, StatsPage
from tracker.ui.session import Session


class CreatureEditor(QTabWidget):
    def __init__(self, session: Session, combatant: Combatant) -> None:
        super().__init__()
        game = session.encounter.game
        self._game, self.value = game, combatant
        kinds: dict[str, type[Page]] = {"Stats": StatsPage, "Abilities": AbilitiesPage}
        kinds |= {"Body": BodyPage, "Notes": NotesPage} if game.anatomy else {"Notes": NotesPage}
        self.pages = [kind(game, session, live=True) for kind in kinds.values()]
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


def first_forms(game: Game, kind: Kind) -> dict[str, LibraryEntry]:
    """What a new entry may start from, by the words that offer it."""
    blank = game.builders.as_new(game.recruit("New", 10, "party" if kind == "member" else "foes"))
    if kind in ("creature", "member"):
        return {"": new_entry(game, kind, blank)}
    offer = shapes.abilities if kind == "attack" else shapes.options if kind == "option" else _effect_shapes
    return {text: entry_for(game, each) for text, each in offer(game, blank).items()}


def _effect_shapes(game: Game, blank: Combatant) -> dict[str, Effect]:
    more_damage, worse_rolls = Modifier(on="damage", amount=2), Modifier(on="attacks", edge="disadvantage")
    return {
        "A buff for some rounds": Effect(name="Blessed", lasts="rounds", rounds=3, modifiers=(more_damage,)),
        "A hindrance that a save ends": Effect(
            name="Shaken", save=shapes.usual_save(game, blank), modifiers=(worse_rolls,)
        ),
        **shapes.traits(game, blank),
    }


def edit_entry(
    parent: QWidget, session: Session, entry: LibraryEntry, keep: Callable[[LibraryEntry], None]
) -> None:
    about = Form(
        LibraryEntry, only=("tags", "hit_dice") if entry.kind == "creature" else ("tags",), live=True
    )
    about.show_value(entry)
    editor: CreatureEditor | OutlineEditor
    if entry.feature:
        editor = OutlineEditor(Context.of(session), in_library=True)
        editor.show_value(entry.feature)
    else:
        editor = CreatureEditor(session, entry.content)

    def use() -> None:
        keep(about.valid_value().holding(editor.valid_value()))

    def has_work() -> bool:
        return bool(about.value.holding(editor.value) != entry)

    widgets.pop_up(
        FormDialog(parent, entry.name, editor, about, use=use, ok="Keep", ems=34, has_work=has_work)
    )
    editor.focus()
