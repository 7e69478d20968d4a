"""The commands that start a fight, pass its turns, take them back and end it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model import groups, initiative, lifecycle, turns
from tracker.model.summary import summarise
from tracker.ui import commands, widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels import balance_buttons
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session


class TakingTurns(RowHandler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        order: OrderList,
        *,
        key: Callable[[str], str],
        run: Callable[[str], None],
        get_ready: Callable[[], bool],
    ) -> None:
        """`get_ready` does what must come before a fight starts, and says whether it may."""
        super().__init__(session, order)
        self.get_ready = get_ready
        self.parent = parent
        self.key = key
        self.run = run

    def commands(self) -> Handlers:
        return {
            "undo": self.undo,
            "redo": self.redo,
            "start": self.start,
            "surprise": self.surprise,
            "next_turn": self.next_turn,
            "delay": self.delay,
            "step_in": self.step_in,
            "favor_party": partial(balance_buttons.shift, self.session, "party"),
            "favor_foes": partial(balance_buttons.shift, self.session, "foes"),
            "reroll": self.reroll,
            "finish": self.finish,
            "reset": self.reset,
            "rest_short": partial(self.rest, long=False),
            "rest_long": partial(self.rest, long=True),
            "options": self.options,
        }

    def undo(self) -> None:
        if self.session.document:
            self._stepped(f"Undid: {self.session.document.undo()}")

    def redo(self) -> None:
        if self.session.document:
            self._stepped(f"Redid: {self.session.document.redo()}")

    def _stepped(self, message: str) -> None:
        self.session.changed.emit()
        self.session.say(message)

    def start(self) -> None:
        if self.get_ready():
            self.session.act("Start the fight", lifecycle.start)

    def surprise(self) -> None:
        from tracker.ui.dialogs.picker import Picker

        if self.encounter.round:
            raise Refusal("The fight has already started.")
        if not self.get_ready():
            return
        everyone = self.encounter.combatants
        groups = {
            "The foes": [each for each in everyone if each.side == "foes"],
            "The party": [each for each in everyone if each.side == "party"],
            f"The selected: {', '.join(each.name for each in self.selected[:5])}": self.selected,
        }
        lines = {
            frozenset(each.id for each in members): name
            for name, members in reversed(groups.items())
            if members
        }
        if not lines:
            raise Refusal("Add a combatant first.")

        def start(ambushers: frozenset[int]) -> None:
            self.session.act("Start the fight", partial(lifecycle.start, ambushers=ambushers))

        about = "Who are the ambushers? Only they act in the first round."
        widgets.pop_up(
            Picker(self.parent, "Surprise round", about, dict(reversed(lines.items())), start, ok="Start")
        )

    def next_turn(self) -> None:
        if not self.encounter.round:
            raise Refusal(f"The fight has not started. {self.key('start')} starts it.")
        self.session.act("Next turn", turns.next_turn)

    def delay(self) -> None:
        self.session.act(
            "Delay",
            turns.delay,
            lambda _: self.session.say(f"{self.key('step_in')} steps back in."),
        )

    def step_in(self) -> None:
        delaying = [each for each in self.encounter.combatants if each.delaying]
        if not delaying:
            raise Refusal("Nobody is delaying.")
        who = delaying[0].id if len(groups.rows(delaying)) == 1 else self.current.id
        self.session.act("Step in", partial(turns.step_in, who=who))

    def reroll(self) -> None:
        self.session.act(
            "Roll initiative", lambda draft: initiative.roll_again(draft, list(draft.combatants))
        )

    def finish(self) -> None:
        from tracker.ui.dialogs.summary import SummaryDialog

        summary = summarise(self.encounter)
        rating = self.encounter.game.rating(self.encounter.combatants)
        self.session.act(
            "End the fight",
            lifecycle.finish,
            lambda _: widgets.pop_up(SummaryDialog(self.parent, summary, rating, self._afterwards())),
        )

    def _afterwards(self) -> list[tuple[str, str, Callable[[], None]]]:
        """What the summary offers, each with its key."""
        if (campaign := self.session.campaign) is None:
            return [("&Keep the party as it is now", "", partial(self.run, "keep_party"))]
        if not campaign.has_the_party:
            return []

        def rest(command: str) -> None:
            self.run("between_fights")
            if campaign.is_between_fights:
                self.run(command)

        keys = commands.bindings(self.session.settings.keys)
        return [
            ("Short rest", keys["rest_short"], partial(rest, "rest_short")),
            ("Long rest", keys["rest_long"], partial(rest, "rest_long")),
            ("Next fight", keys["next_fight"], partial(self.run, "next_fight")),
        ]

    def reset(self) -> None:
        self.session.act("Reset", lifecycle.reset)

    def rest(self, *, long: bool) -> None:
        self.session.act("Rest", partial(lifecycle.rest, long=long))

    def options(self) -> None:
        from tracker.ui.dialogs.play_forms import options_dialog

        options_dialog(self.parent, self.session)
