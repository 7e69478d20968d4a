"""Using abilities, and taking up what waits for the GM."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QComboBox, QLineEdit, QWidget

from tracker.errors import Refusal
from tracker.model import groups, interpreter, mob_attack, plans, reminders
from tracker.model.actions import use_ability
from tracker.model.encounter import Encounter, Waiting
from tracker.model.logging_referee import Answers
from tracker.model.mob_attack import MobAttack
from tracker.model.plans import Plan
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.ui.attack.aiming import Aiming
from tracker.ui.attack.first_key import FirstKey
from tracker.ui.attack.side_sheet import SideSheet
from tracker.ui.commands import Handlers, bindings
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.mob_attack import selection
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.attack.dialog import AttackDialog
    from tracker.ui.mob_attack.dialog import MobAttackDialog

_DIALOG_MADE_AFTER_MS = 400


class Playing(RowHandler):
    def __init__(
        self,
        session: Session,
        parent: QWidget,
        order: OrderList,
        sheet: SideSheet,
        *,
        key: Callable[[str], str],
        run: Callable[[str], None],
    ) -> None:
        super().__init__(session, order)
        self.parent = parent
        self.key = key
        self.run = run
        self._sheet = sheet
        self.aiming = Aiming(order)
        self.aiming.clicked.connect(
            lambda ids, adding: self.open_dialog and self.open_dialog.aim_at(ids, adding)
        )
        self._opened_on: Encounter | None = None
        self._dialog: AttackDialog | None = None
        self._dialog_made_for: object = None
        self.open_dialog: AttackDialog | MobAttackDialog | None = None
        self._due: list[Waiting] = []
        self._last_revision = 0
        self._offer = QTimer(parent, singleShot=True, interval=0)
        self._offer.timeout.connect(self._offer_what_waits)
        # Making the dialog takes several times as long as opening it, and the first attack should not wait.
        soon = QTimer(parent, singleShot=True, interval=_DIALOG_MADE_AFTER_MS)
        soon.timeout.connect(lambda: self.attack_dialog.ensurePolished())
        session.opened.connect(soon.start)
        session.opened.connect(self.close_dialog)
        session.opened.connect(self._take_note)
        session.changed.connect(self._changed)

    def commands(self) -> Handlers:
        return {"attack": self.attack, "between_turns": self.act_between_turns, "hazard": self.hazard}

    @property
    def attack_dialog(self) -> "AttackDialog":
        from tracker.ui.attack.dialog import AttackDialog

        made_for = (self.encounter.game, self.session.settings.zoom)
        if self._dialog is None or made_for != self._dialog_made_for:
            self._dialog_made_for = made_for
            if self._dialog:
                self.close_dialog()
                self._dialog.deleteLater()
            self._dialog = AttackDialog(self._sheet, self.session)
            self._dialog.declared.connect(self._apply)
            self._dialog.let_go.connect(self._let_go)
            self._connect(self._dialog)
        return self._dialog

    def _mob_dialog(self) -> "MobAttackDialog":
        from tracker.ui.mob_attack.dialog import MobAttackDialog

        dialog = MobAttackDialog(self._sheet, self.session)
        dialog.declared.connect(self._apply_for_mob)
        self._connect(dialog)
        dialog.closed.connect(dialog.deleteLater)
        return dialog

    def _connect(self, dialog: "AttackDialog | MobAttackDialog") -> None:
        dialog.opened.connect(partial(self._opened, dialog))
        dialog.closed.connect(self._closed)
        dialog.aimed.connect(self.aiming.mark)
        dialog.reshaped.connect(self._sheet.place)

    @property
    def is_open(self) -> bool:
        return self._opened_on is not None

    def close_dialog(self) -> None:
        if self.open_dialog:
            self.open_dialog.reject()

    def _opened(self, dialog: "AttackDialog | MobAttackDialog") -> None:
        self.open_dialog, self._opened_on = dialog, self.encounter
        self.aiming.start()
        self._sheet.present(dialog)

    def _closed(self) -> None:
        self.open_dialog = self._opened_on = None
        self.aiming.stop()
        self._sheet.put_away()

    def attack(self) -> None:
        encounter = self.encounter
        if not encounter.combatants:
            raise Refusal("Add a combatant first.")
        if due := plans.due_now(encounter):
            self.attack_dialog.begin(plans.plan_for_waiting(encounter, due[0]))
        else:
            acting = selection.with_the_turn(encounter, self.order)
            user = acting[0] if acting else encounter.find(encounter.active) or self.current
            self.use(user, plans.usual_ability(encounter, user) or encounter.game.attack_types[0]())

    def act_between_turns(self) -> None:
        """The selected one's, if it has any."""
        encounter, selected = self.encounter, {each.id for each in self.selected}
        if not (open_to := list(reminders.open_between_turns(encounter))):
            raise Refusal("Nobody can take a legendary action now.")
        user, abilities = min(open_to, key=lambda each: each[0].id not in selected)
        self.use(user, abilities[0])

    def use(self, user: Combatant, ability: Ability) -> None:
        """On the selected rows, unless it is waiting. One for an ally leaves out those who are not."""
        if plans.waiting_with(self.encounter, user, ability):
            self.attack_dialog.begin(plans.declare(self.encounter, user, ability))
            return
        mob = selection.users(self.encounter, self.order, user)
        if len(mob) > 1 and mob_attack.can_be_shared(self.encounter, user, ability):
            foes = [
                each
                for each in self.selected
                if not (each.schedule or groups.mob_key(each) == groups.mob_key(user))
            ]
            self._mob_dialog().begin(mob, ability, foes)
            return
        selected = selection.targets(self.order, user, ability)
        others = [each for each in selected if each.id != user.id]
        if ability.is_friendly:
            chosen = selected if others else []
            others = [each for each in chosen if each.side == user.side and ability.targets == "ally"]
        elif ability.between_turns:  # A row of its own side is selected only by the way.
            others = [each for each in others if each.side != user.side]
        self._declare(user, ability, others)

    def hazard(self) -> None:
        declaration = self.attack_dialog.declaration
        self._declare(declaration.hazard, declaration.hazards_attack, self.selected or [self.current])
        if declaration.hazards_attack == self.encounter.game.attack_types[0]():
            declaration.ask_for_attack()

    def _declare(self, user: Combatant, ability: Ability, targets: Sequence[Combatant]) -> None:
        targets = [each for each in targets if not each.schedule]
        targets = targets or [plans.likely_target(self.encounter, user, ability) or user]
        choices = self.encounter.game.choices_type()
        self.attack_dialog.begin(Plan(user, ability, tuple(each.id for each in targets), choices))

    def _apply(self, plan: Plan, answers: Answers) -> None:
        def applied(_: object) -> None:
            self.order.setFocus()
            if plan.waiting is not None:
                self._offer.start()

        label = "Attack" if isinstance(plan.ability, Attack) else "Ability"
        self.session.act(label, partial(use_ability, plan=plan), applied, answers)

    def _apply_for_mob(self, attack: MobAttack, answers: Answers) -> None:
        self.session.act(
            "Mob attack", partial(mob_attack.carry_out, attack=attack), self.session.say, answers
        )

    def _let_go(self, waiting: Waiting) -> None:
        self.session.act(
            "Let it go", partial(interpreter.let_go, waiting=waiting), lambda _: self._offer.start()
        )

    def _take_note(self) -> None:
        document = self.session.document
        self._due = plans.due_now(self.encounter)
        self._last_revision = document.history.last_revision if document else 0
        self._offer.stop()

    def _changed(self) -> None:
        """Only an action offers what it leaves waiting. Undo and redo make no revision, and must go on."""
        if self.encounter is not self._opened_on:  # The dialog's plan and dice were for the fight as it was.
            self.close_dialog()
        due, revision = self._due, self._last_revision
        self._take_note()
        # By identity, as a trigger that was let go and fires again is equal to what it was.
        if revision != self._last_revision and any(all(each is not old for old in due) for each in self._due):
            self._offer.start()  # After whatever else the action's owner has to do.

    def _offer_what_waits(self) -> None:
        busy = QApplication.activeModalWidget() or QApplication.activePopupWidget()
        if not self._due or busy or self.parent.focusWidget() is not self.order:
            return  # The header says that it waits.
        self.attack()
        dialog, keys = self.attack_dialog, bindings(self.session.settings.keys)

        def undo() -> None:
            dialog.reject()
            self.run("undo")

        acts: dict[str, Callable[[], object]] = {keys["undo"]: undo}
        if isinstance(dialog.focusWidget(), QLineEdit | QComboBox):  # Elsewhere a letter does no harm.
            acts[keys["attack"]] = lambda: None
        FirstKey(dialog, dialog.closed, acts)
