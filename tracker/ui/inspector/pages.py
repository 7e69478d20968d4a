"""Pages that edit a combatant as a value. The inspector and the library both use them."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import theme, widgets
from tracker.ui.forms.context import Context
from tracker.ui.forms.form import Form
from tracker.ui.session import Session


class Page(QWidget):
    edited = Signal(object)
    """The fields of the combatant that changed, by name."""
    done = Signal()

    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__()
        self.game, self.session, self.live = game, session, live
        self.combatant = game.recruit("Nobody", 1)
        self.forms: dict[Form, str] = {}

    @property
    def context(self) -> Context:
        return Context(self.game, self.combatant, self.session)

    def form(self, *only: str, part: str = "", **style: Any) -> Form:
        """A form for some of the combatant's own fields, or for its `stats` or `state`."""
        block = type(getattr(self.combatant, part)) if part else Combatant
        form = Form(block, self.context, only=only or None, live=self.live, **style)
        form.edited.connect(
            lambda name, value: self.edited.emit({part: form.value} if part else self._change(name, value))
        )
        form.done.connect(self.done)
        self.forms[form] = part
        return form

    def _change(self, name: str, value: Any) -> dict[str, Any]:
        return {name: max(1, value + self.combatant.max_hp_change) if name == "max_hp" else value}

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        """Forms hold its own values, without what effects make of them."""
        self.combatant = own = combatant
        if combatant.max_hp_change:
            own = replace(combatant, max_hp=combatant.max_hp - combatant.max_hp_change)
        for form, part in self.forms.items():
            form.show_value(getattr(own, part) if part else own, discard=discard)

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
    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__(game, session, live=live)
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
    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__(game, session, live=live)
        self.setLayout(widgets.column(self.form("notes"), margin=8))


class BodyPage(Page):
    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__(game, session, live=live)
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
