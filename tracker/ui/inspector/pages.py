"""Pages that edit a combatant as a value. The inspector and the library both use them."""

from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.notation import sentences
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import theme, widgets
from tracker.ui.forms.attack_form import AttackForm
from tracker.ui.forms.form import Form, game_words
from tracker.ui.forms.lists import ShortList


class Page(QWidget):
    edited = Signal(object)
    """The fields of the combatant that changed, by name."""
    done = Signal()

    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__()
        self.game, self.live = game, live
        self.combatant = game.recruit("Nobody", 1)
        self.options = game.options_type()
        self.forms: dict[Form, str] = {}

    def form(self, *only: str, part: str = "", **style: Any) -> Form:
        """A form for some of the combatant's own fields, or for its `stats` or `state`."""
        block = type(getattr(self.combatant, part)) if part else Combatant
        form = Form(block, game_words(self.game), only=only or None, live=self.live, **style)
        form.edited.connect(
            lambda name, value: self.edited.emit({part: form.value} if part else {name: value})
        )
        form.done.connect(self.done)
        self.forms[form] = part
        return form

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        self.combatant = combatant
        for form, part in self.forms.items():
            form.show_value(getattr(combatant, part) if part else combatant, discard=discard)

    def commit(self) -> None:
        for form in self.forms:
            form.commit()

    def check(self) -> None:
        """Raises a Refusal while any field is wrong."""
        for form in self.forms:
            form.valid_value()

    def focus(self) -> None:
        next(iter(self.forms)).focus()


class StatsPage(Page):
    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__(game, live=live)
        titles = {"initiative": game.initiative_name}
        self.own = self.form("name", "side", "initiative", "hp", "max_hp", "temp_hp", "dead", titles=titles)
        self.stats = self.form(part="stats")
        self.table = self.form("group", "hidden", "public_name")
        self.setLayout(widgets.column(self.own, self.stats, self.table, None, margin=8))

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        super().show_combatant(combatant, discard=discard)
        for name in ("hp", "max_hp"):
            self.own.set_usable(name, not combatant.locations)
        for name in self.game.anatomy.single_pool_stats if self.game.anatomy else ():
            self.stats.set_usable(name, not combatant.locations)


class NotesPage(Page):
    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__(game, live=live)
        self.setLayout(widgets.column(self.form("notes"), margin=8))


class CountersPage(Page):
    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__(game, live=live)
        self.setLayout(widgets.column(self.form("resources"), None, margin=8))


class BodyPage(Page):
    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__(game, live=live)
        assert game.anatomy is not None
        self._anatomy = game.anatomy
        self.fill = widgets.button(
            f"Humanoid, from {' and '.join(game.anatomy.made_from).upper()}", self._fill
        )
        self.pool = widgets.button("One pool", lambda: self.edited.emit({"locations": ()}))
        hint = "Without locations it has one pool of hitpoints. For another body, add or edit locations."
        parts = (widgets.label(hint, role=theme.MUTED, wrap=True), widgets.row(self.fill, self.pool, None))
        self.setLayout(widgets.column(*parts, self.form("locations"), None, margin=8))

    def _fill(self) -> None:
        """Armour and wounds stay where a location of the same name had them."""
        old = {place.name: place for place in self.combatant.locations}
        body = [
            replace(place, armor=was.armor, hp=place.max_hp - (was.max_hp - was.hp)) if was else place
            for place in self._anatomy.standard(self.combatant.stats)
            for was in [old.get(place.name)]
        ]
        self.edited.emit({"locations": tuple(body)})

    def focus(self) -> None:
        self.fill.setFocus()


class AttacksPage(Page):
    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__(game, live=live)
        self.list = ShortList("Attacks", most=5)
        self.list.currentRowChanged.connect(lambda: self._show_attack(discard=True))
        self.add = widgets.button("New", self._add)
        self.remove = widgets.button("Remove", lambda: self._put())
        self.buttons = widgets.row(self.add, self.remove, None)
        self._empty = widgets.label("No attacks yet.", role=theme.MUTED)
        self.editor = AttackForm(game, live=live)
        self.editor.edited.connect(self._put)
        self.editor.done.connect(self.done)
        self.setLayout(widgets.column(self.list, self._empty, self.buttons, self.editor, None, margin=8))

    @property
    def attack(self) -> Ability | None:
        return self.combatant.abilities[self.list.currentRow()] if self.combatant.abilities else None

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        self.combatant = combatant
        summary = partial(sentences.ability_in_words, self.game)
        self.list.show_lines(
            [f"{each}: {summary(combatant, each, self.options)}" for each in combatant.abilities]
        )
        self._empty.setVisible(not combatant.abilities)
        self.remove.setEnabled(bool(combatant.abilities))
        self._show_attack(discard=discard)

    def _show_attack(self, *, discard: bool) -> None:
        self.editor.setVisible(self.attack is not None)
        if self.attack:
            self.editor.show_value(self.attack, discard=discard)

    def _put(self, *attacks: Ability) -> None:
        row, all_of_them = self.list.currentRow(), self.combatant.abilities
        self.edited.emit({"abilities": (*all_of_them[:row], *attacks, *all_of_them[row + 1 :])})

    def _add(self) -> None:
        self.edited.emit({"abilities": (*self.combatant.abilities, self.game.attack_types[0]())})
        self.list.setCurrentRow(len(self.combatant.abilities) - 1)
        self.editor.focus()

    def commit(self) -> None:
        self.editor.form.commit()

    def check(self) -> None:
        if self.attack:
            self.editor.valid_value()

    def focus(self) -> None:
        (self.list if self.combatant.abilities else self.add).setFocus()
