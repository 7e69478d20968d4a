"""An attack of any of a game's kinds."""

from contextlib import suppress
from typing import Any

from msgspec.structs import asdict
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.game import Game
from tracker.rules.reading import ability_types
from tracker.ui import widgets
from tracker.ui.forms.form import Form, game_words


def as_kind(attack: Ability, kind: type[Ability]) -> Ability:
    """The same attack as another kind, keeping whatever the two have in common."""
    fields = asdict(attack)
    if isinstance(attack, Attack) and issubclass(kind, Attack):
        fields[kind.dice_field] = fields.get(attack.dice_field)
    kept = {name: value for name, value in fields.items() if name in kind.__struct_fields__ and value}
    with suppress(ValueError):
        return kind(**kept)
    return kind(name=attack.name)


class AttackForm(QWidget):
    edited = Signal(object)
    done = Signal()

    def __init__(self, game: Game, *, live: bool = False) -> None:
        super().__init__()
        self._game, self._live = game, live
        self._forms: dict[type[Ability], Form] = {}
        self.kind = widgets.Combo("Kind of attack")
        self.kind.offer({kind: kind.title for kind in ability_types(game)})
        self.kind.activated.connect(self._kind_chosen)
        self._column = widgets.column(widgets.row(widgets.label("Kind"), self.kind, grow=self.kind))
        self.setLayout(self._column)
        self.form = self._form_for(game.attack_types[0])

    def _form_for(self, kind: type[Ability]) -> Form:
        if kind not in self._forms:
            form = self._forms[kind] = Form(kind, game_words(self._game), live=self._live)
            form.edited.connect(lambda: self.edited.emit(form.value))
            form.done.connect(self.done)
            self._column.addWidget(form)
            widgets.tab_after(self.kind, form)
        return self._forms[kind]

    def show_value(self, attack: Ability, *, discard: bool = False) -> None:
        self.kind.choose(type(attack))
        form = self._form_for(type(attack))
        if form is not self.form:
            self.form.hide()
            self.form, discard = form, True
            form.show()
        form.show_value(attack, discard=discard)

    @property
    def value(self) -> Any:
        return self.form.value

    def valid_value(self) -> Any:
        return self.form.valid_value()

    def focus(self) -> None:
        self.form.focus()

    def _kind_chosen(self) -> None:
        if self.kind.chosen is not type(self.form.value):
            attack = as_kind(self.form.value, self.kind.chosen)
            self.show_value(attack)
            self.edited.emit(attack)
