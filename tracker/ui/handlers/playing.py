"""Using abilities, and taking up what waits for the GM."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model import interpreter, plans
from tracker.model.logging_referee import Answers
from tracker.model.plans import Plan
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
            "attack": self.attack,
            "hazard": self.hazard,
        }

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
