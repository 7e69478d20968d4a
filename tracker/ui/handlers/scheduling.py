"""The commands for events, and for the turn timer."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from tracker.model import roster
from tracker.rules.combatant import Combatant
from tracker.rules.schedule import Schedule
from tracker.ui import theme, widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session


class Scheduling(RowHandler):
    def __init__(self, session: Session, parent: QWidget, order: OrderList) -> None:
        super().__init__(session, order)
        self.parent = parent

    def commands(self) -> Handlers:
        return {"add_event": self.add_event, "turn_timer": self.switch_timer}

    def add_event(self) -> None:
        from tracker.ui.forms.dialog import FormDialog
        from tracker.ui.forms.form import Form

        encounter = self.encounter
        timeline = encounter.order.timeline
        name, when = Form(Combatant, only=("name",), live=True), Form(Schedule, live=True)
        titles = {"initiative": "Segment" if timeline else encounter.game.initiative_name}
        place = Form(Combatant, only=("initiative", "hidden"), titles=titles, live=True)
        blank = encounter.game.recruit("Event", 1, "neutral", hidden=True, initiative=1 if timeline else 20)
        name.show_value(blank)
        place.show_value(blank)
        when.show_value(Schedule(first=max(1, encounter.round)))

        def add() -> None:
            row = replace(place.valid_value(), name=name.valid_value().name, schedule=when.valid_value())
            self.session.attempt("Add an event", partial(roster.add, recruits=[row]), self.order.select)

        about = "A row with no hitpoints: a lair action, a fire, reinforcements. It can be given abilities."
        hint = widgets.label(about, role=theme.MUTED, wrap=True)
        widgets.pop_up(
            FormDialog(self.parent, "Add an event", hint, name, when, place, None, use=add, ok="Add")
        )
        name.focus()

    def switch_timer(self) -> None:
        shown = not self.session.settings.turn_timer
        self.session.change_settings(turn_timer=shown)
        self.session.say(
            "Each turn is timed. Settings has a limit for it." if shown else "Turns are not timed."
        )
