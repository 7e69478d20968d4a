"""The Body tab: a template or a single pool, and the grid of locations."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QScrollArea

from tracker.errors import Refusal
from tracker.rules import body_edits
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.locations import Body, Location, faces_striking, find_location
from tracker.rules.reading import checked
from tracker.schema.fields import fields_of
from tracker.ui import theme, widgets
from tracker.ui.forms.editors import TextEditor
from tracker.ui.inspector.body_grid import FIELDS, BodyGrid
from tracker.ui.inspector.pages import Page
from tracker.ui.session import Session
from tracker.words import listed

_SINGLE_POOL = "One pool"


class BodyPage(Page):
    def __init__(self, game: Game, session: Session | None = None, *, live: bool = False) -> None:
        super().__init__(game, session, live=live)
        assert game.anatomy is not None
        self._anatomy = game.anatomy
        labels = {field.name: field.label for field in fields_of(self.combatant.stats)}
        self._made_from = listed([labels[name] for name in game.anatomy.made_from])
        self.template = widgets.button("", self._offer_templates)
        self.template.setAccessibleName("Template")
        self.armor = TextEditor(FIELDS["armor"]._replace(optional=True), live=live)
        self.armor.setAccessibleName("Armour for all")
        self.armor.setMaximumWidth(44)
        self.armor.edited.connect(self._armor_all)
        self.armor.faulted.connect(self._show_note)
        self.armor.done.connect(self.done)
        self._armor_row = widgets.holding(widgets.row(widgets.label("Armour for all"), self.armor))
        self.grid = BodyGrid(self._change_body, live=live)
        self.grid.removing.connect(self._remove)
        self.grid.done.connect(self.done)
        self.add = widgets.button("Add a location", self._add)
        self.reset = widgets.button(f"Maximums from {self._made_from}", self._reset_hitpoints)
        self._note = widgets.label(role=theme.MUTED, wrap=True)
        top, bottom = (
            widgets.row(self.template, None, self._armor_row),
            widgets.row(self.add, self.reset, None),
        )
        self.setLayout(widgets.column(top, self.grid, bottom, self._note, None, margin=8))

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        super().show_combatant(combatant, discard=discard)
        body = combatant.locations
        template = body_edits.template_of(self._anatomy, body, combatant.stats)
        self.template.setText(f"{(template or 'Its own body').capitalize() if body else _SINGLE_POOL} ▾")
        self.grid.show_body(body, discard=discard)
        armors = {place.armor for place in body}
        self.armor.show_value(armors.pop() if len(armors) == 1 else None, discard=discard or not body)
        for part in (self._armor_row, self.grid, self.add):
            part.setVisible(bool(body))
        self.reset.setVisible(body_edits.with_usual_hitpoints(self._anatomy, combatant) != body)
        self.setTabOrder(self.template, self.armor)
        self.setTabOrder(widgets.tab_after(self.armor, self.grid), self.add)
        self.setTabOrder(self.add, self.reset)
        self._show_note()

    def _show_note(self) -> None:
        body = self.combatant.locations
        unstruck = [name for name, faces in faces_striking(body).items() if not faces]
        if self.armor.fault:
            note = self.fault
        elif not body:
            note = f"It has one pool of hitpoints. A template gives it hit locations, from {self._made_from}."
        else:
            note = f"No roll of the d20 strikes the {listed(unstruck, 'or')}." if unstruck else ""
        self._note.setForegroundRole(theme.ALARM if self.armor.fault else theme.MUTED)
        widgets.show_text(self._note, note)

    def _change_body(self, body: Body) -> None:
        checked(self.game, replace(self.combatant, locations=body))
        self.edited.emit({"locations": body})

    def _try(self, body: Body) -> bool:
        """For a change that has no cell to show its refusal."""
        try:
            self._change_body(body)
        except Refusal as refusal:
            widgets.show_text(self._note, f"That cannot be done: {refusal}.")
            return False
        return True

    # The whole body

    def _offer_templates(self) -> None:
        self.commit()
        entries = {name.capitalize(): partial(self._use_template, name) for name in self._anatomy.templates}
        widgets.drop_menu(self.template, {**entries, "": None, _SINGLE_POOL: self._use_single_pool})

    def _use_template(self, template: str) -> None:
        anatomy, combatant = self._anatomy, self.combatant
        body = body_edits.with_template(anatomy, combatant, template)
        marks = body_edits.own_marks(anatomy, combatant)
        lost = [
            place
            for place in combatant.locations
            if place.name in marks and not find_location(body, place.name)
        ]
        losses = [f"A {template} body has no {self._marked(lost, 'or')}."] * bool(lost)
        losses += ["Its d20 table replaces yours."] * body_edits.has_own_table(anatomy, combatant)
        if not losses:
            self._try(body)
            return
        kept = (*body, *(replace(place, up_to=20) for place in lost))
        them = "them" if len(lost) > 1 else "it"
        answers = {f"Keep {them} too": partial(self._try, kept)} if lost else {}
        answers[f"Drop {them}" if lost else "Replace it"] = partial(self._try, body)
        widgets.ask(self, "Change the body?", " ".join(losses), {**answers, "Go back": None})

    def _use_single_pool(self) -> None:
        anatomy, combatant = self._anatomy, self.combatant
        if not combatant.locations:
            return
        changes = body_edits.as_single_pool(anatomy, combatant, down=self.game.is_down(combatant))
        marks = body_edits.own_marks(anatomy, combatant)
        losses = [self._marked([place for place in combatant.locations if place.name in marks])] * bool(marks)
        losses += ["d20 table"] * body_edits.has_own_table(anatomy, combatant)
        if not losses:
            self.edited.emit(changes)
            return
        left = f"{changes['hp']} of {changes['max_hp']}"
        text = f"It will have {left} hitpoints, and lose its {', and its '.join(losses)}."
        answers = {"Use one pool": partial(self.edited.emit, changes), "Go back": None}
        widgets.ask(self, "Change the body?", text, answers)

    def _marked(self, places: list[Location], last: str = "and") -> str:
        marks = body_edits.own_marks(self._anatomy, self.combatant)
        return listed([f"{place.name} ({marks[place.name]})" for place in places], last)

    def _armor_all(self, armor: int | None) -> None:
        if armor is not None:
            self._try(tuple(replace(place, armor=armor) for place in self.combatant.locations))

    def _reset_hitpoints(self) -> None:
        self.commit()
        self.add.setFocus()  # This button is about to go.
        self._try(body_edits.with_usual_hitpoints(self._anatomy, self.combatant))

    # One location

    def _add(self) -> None:
        self.commit()
        if self._try(body_edits.with_new_location(self.combatant.locations)):
            self.grid.focus(len(self.combatant.locations) - 1)
            QTimer.singleShot(0, self, self._scroll_to_focus)  # Once the new row has been laid out.

    def _scroll_to_focus(self) -> None:
        area = (viewport := self.parentWidget()) and viewport.parentWidget()
        if isinstance(area, QScrollArea):
            QApplication.sendPostedEvents()
            area.ensureWidgetVisible(self.add)

    def _remove(self, number: int) -> None:
        self.commit()
        body = self.combatant.locations
        if len(body) == 1:
            self._use_single_pool()
        else:
            self._try(body_edits.without(body, body[number]))

    # As a page

    @property
    def fault(self) -> str:
        return f"Armour for all: {self.armor.fault}" if self.armor.fault else self.grid.fault

    def commit(self) -> None:
        self.armor.commit()
        self.grid.commit()

    def check(self) -> None:
        self.commit()
        if self.fault:
            raise Refusal(self.fault)

    def focus(self) -> None:
        self.template.setFocus()
