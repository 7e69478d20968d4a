"""The commands of a fight."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model import initiative, interpreter, lifecycle, plans, roster, turns
from tracker.model.actions import for_each
from tracker.model.logging_referee import Answers
from tracker.model.plans import Plan
from tracker.model.summary import summarise
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.attack.dialog import AttackDialog


class Playing(RowHandler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        order: OrderList,
        *,
        key: Callable[[str], str],
        run: Callable[[str], None],
    ) -> None:
        super().__init__(session, order)
        self.parent = parent
        self.key = key
        self.run = run
        self._dialog: AttackDialog | None = None
        self._dialog_made_for: object = None

    def commands(self) -> Handlers:
        return {
            "undo": self.undo,
            "redo": self.redo,
            "start": self.start,
            "surprise": self.surprise,
            "next_turn": self.next_turn,
            "delay": self.delay,
            "step_in": self.step_in,
            "reroll": self.reroll,
            "finish": self.finish,
            "reset": self.reset,
            "rest_short": partial(self.rest, long=False),
            "rest_long": partial(self.rest, long=True),
            "move_up": self.move_up,
            "move_down": self.move_down,
            "hide": self.hide,
            "kill": self.kill,
            "duplicate": self.duplicate,
            "remove": self.remove,
            "check": self.check,
            "condition_in_full": self.condition_in_full,
            "options": self.options,
            "attack": self.attack,
            "hazard": self.hazard,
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

    # Turns

    def start(self) -> None:
        self.session.act("Start the fight", lifecycle.start)

    def surprise(self) -> None:
        from tracker.ui.dialogs.picker import Picker

        if self.encounter.round:
            raise Refusal("The fight has already started.")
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
        self.session.act("Next turn", turns.next_turn, lambda _: self._turn_passed())

    def _turn_passed(self) -> None:
        if self.encounter.power == "due":
            self.session.say(
                f"A power is due. {self.key('attack')} resolves it; {self.key('next_turn')} lets it go."
            )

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
        who = delaying[0].id if len(delaying) == 1 else self.current.id
        self.session.act("Step in", partial(turns.step_in, who=who))

    def reroll(self) -> None:
        self.session.act(
            "Roll initiative", lambda draft: initiative.roll_again(draft, list(draft.combatants))
        )

    def finish(self) -> None:
        from tracker.ui.dialogs.summary import SummaryDialog

        summary, keep_party = summarise(self.encounter), partial(self.run, "keep_party")
        self.session.act(
            "End the fight",
            lifecycle.finish,
            lambda _: widgets.pop_up(SummaryDialog(self.parent, summary, keep_party)),
        )

    def reset(self) -> None:
        self.session.act("Reset", lifecycle.reset)

    def rest(self, *, long: bool) -> None:
        self.session.act("Rest", partial(lifecycle.rest, long=long))

    # Rows

    def move_up(self) -> None:
        self.order.move_row(self.current, self.order.listed.index(self.current) - 1)

    def move_down(self) -> None:
        self.order.move_row(self.current, self.order.listed.index(self.current) + 1)

    def _toggle(self, label: str, field: str) -> None:
        ids, change = [each.id for each in self.selected], {field: not getattr(self.current, field)}
        self.session.act(label, for_each(ids, roster.edit, **change))

    def hide(self) -> None:
        self._toggle("Hide or reveal", "hidden")

    def kill(self) -> None:
        self._toggle("Mark dead or alive", "dead")

    def duplicate(self) -> None:
        ids = [each.id for each in self.selected]
        self.session.act("Duplicate", partial(roster.duplicate, ids=ids), self.order.select)

    def remove(self) -> None:
        self.session.act("Remove", partial(roster.remove, ids=[each.id for each in self.selected]))

    def check(self) -> None:
        from tracker.ui.dialogs.play_forms import check_dialog

        check_dialog(self.parent, self.session, self.current)

    def condition_in_full(self) -> None:
        from tracker.ui.dialogs.play_forms import condition_dialog

        condition_dialog(self.parent, self.session, self.selected)

    def options(self) -> None:
        from tracker.ui.dialogs.play_forms import options_dialog

        options_dialog(self.parent, self.session)

    # Attacks

    @property
    def attack_dialog(self) -> "AttackDialog":
        from tracker.ui.attack.dialog import AttackDialog

        made_for = (self.encounter.game, self.session.settings.zoom)
        if self._dialog is None or made_for != self._dialog_made_for:
            self._dialog_made_for = made_for
            if self._dialog:
                self._dialog.deleteLater()
            self._dialog = AttackDialog(self.parent, self.session)
            self._dialog.declared.connect(self._apply_attack)
            self._dialog.finished.connect(lambda: widgets.hand_keys_back(self.parent))
            self._dialog.rejected.connect(self._declined)
        return self._dialog

    def attack(self) -> None:
        encounter = self.encounter
        if not encounter.combatants:
            raise Refusal("Add a combatant first.")
        if due := plans.due_now(encounter):
            self.attack_dialog.begin(plans.plan_for_waiting(encounter, due[0]))
        else:
            user = encounter.find(encounter.active) or self.current
            others = [each for each in self.selected if each.id != user.id]
            self._declare(user, plans.usual_ability(user) or encounter.game.attack_types[0](), others)

    def hazard(self) -> None:
        declaration = self.attack_dialog.declaration
        self._declare(declaration.hazard, declaration.hazards_attack, self.selected or [self.current])
        if declaration.hazards_attack == self.encounter.game.attack_types[0]():
            declaration.ask_for_attack()

    def _declare(self, user: Combatant, ability: Ability, targets: list[Combatant]) -> None:
        targets = targets or [plans.likely_target(self.encounter, user, ability) or user]
        choices = self.encounter.game.choices_type()
        self.attack_dialog.begin(Plan(user, ability, tuple(each.id for each in targets), choices))

    def _apply_attack(self, plan: Plan, answers: Answers) -> None:
        def applied(_: object) -> None:
            self.order.setFocus()
            self._offer_what_waits()

        self.session.act("Attack", partial(interpreter.use, plan=plan), applied, answers)

    def _offer_what_waits(self) -> None:
        if any(not each.due for each in self.encounter.waiting):
            self.attack()

    def _declined(self) -> None:
        waiting = plans.resolved_by(self.encounter, self.attack_dialog.plan())
        if waiting and not waiting.due:
            self.session.act(
                "Let it go", partial(interpreter.let_go, waiting=waiting), lambda _: self._offer_what_waits()
            )
