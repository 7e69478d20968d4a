"""Pages that edit a combatant as a value. The inspector and the library both use them."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.rules import body_edits
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.locations import Body
from tracker.rules.schedule import Schedule
from tracker.ui import widgets
from tracker.ui.forms import named_stats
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
        block = type(self._part(self.combatant, part)) if part else Combatant
        form = Form(block, self.context, only=only or None, live=self.live, **style)
        form.edited.connect(
            lambda name, value: self.edited.emit(
                self._part_change(part, form.value) if part else self._change(name, value)
            )
        )
        form.done.connect(self.done)
        self.forms[form] = part
        return form

    def _part(self, combatant: Combatant, part: str) -> Any:
        """As its form holds it."""
        return getattr(combatant, part)

    def _part_change(self, part: str, value: Any) -> dict[str, Any]:
        return {part: value}

    def _change(self, name: str, value: Any) -> dict[str, Any]:
        return {name: max(1, value + self.combatant.max_hp_change) if name == "max_hp" and value else value}

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        """Forms hold its own values, without what effects make of them."""
        self.combatant = own = combatant
        if combatant.max_hp_change:
            own = replace(combatant, max_hp=combatant.max_hp - combatant.max_hp_change)
        for form, part in self.forms.items():
            form.show_value(self._part(own, part) if part else own, discard=discard)

    @property
    def fault(self) -> str:
        """Why something that is typed here has not been kept."""
        return next((form.fault for form in self.findChildren(Form) if form.fault), "")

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
        self.own = self.form(
            "name", "side", "initiative", "hp", "max_hp", "temp_hp", "down", "dead", titles=titles
        )
        self.stats = self.form(part="stats")
        self.table = self.form("group", "hidden", "public_name")
        self.setLayout(widgets.column(self.own, self.stats, self.table, None, margin=8))
        self._resized: Body = ()
        self._before_resizing = self.combatant

    def _part(self, combatant: Combatant, part: str) -> Any:
        return named_stats.spread(self.game, combatant.stats) if self.game.scores_field else combatant.stats

    def _part_change(self, part: str, value: Any) -> dict[str, Any]:
        """A body follows its stats.

        A run of edits starts from the same body each time. Otherwise a maximum that the GM had set would be
        taken for the template's as soon as a half-typed stat happened to give it.
        """
        if self.game.scores_field:
            value = named_stats.gathered(self.game, value)
        anatomy, body = self.game.anatomy, self.combatant.locations
        if not (anatomy and body):
            return {part: value}
        if body != self._resized or self.combatant.id != self._before_resizing.id:
            self._before_resizing = self.combatant
        start = self._before_resizing
        self._resized = body_edits.resized(anatomy, start.locations, start.stats, value)
        return {part: value, "locations": self._resized}

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        super().show_combatant(combatant, discard=discard)
        for name in ("hp", "max_hp"):
            self.own.set_usable(name, not combatant.locations)
            editor = self.own.editors[name]
            editor.setPlaceholderText(
                "see Body" if combatant.locations else "" if combatant.max_hp else "none"
            )
            if combatant.locations or not (combatant.max_hp or editor.isModified()):
                editor.setText("")  # Their sum would mislead, and so would 0.
        for name in self.game.anatomy.single_pool_stats if self.game.anatomy else ():
            self.stats.set_usable(name, not combatant.locations)


class EventPage(Page):
    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.combatant = replace(self.combatant, schedule=Schedule())
        own = self.form("name", "initiative", titles={"initiative": game.initiative_name})
        self.setLayout(widgets.column(own, self.form(part="schedule"), self.form("hidden"), None, margin=8))


class NotesPage(Page):
    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__(game, session, live=live)
        self.setLayout(widgets.column(self.form("notes"), margin=8))
