"""The dialog for a mob's attack. It gathers each member's target and dice; nothing changes until Apply."""

from collections.abc import Sequence
from functools import partial
from itertools import islice
from typing import Literal

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.errors import Refusal
from tracker.model import groups, mob_attack
from tracker.model.logging_referee import Question, RollQuestion
from tracker.model.mob_attack import Foreseen, MobAttack
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.ui import key_names, theme, widgets
from tracker.ui.attack import declaration
from tracker.ui.attack.dialog_keys import DialogKeys
from tracker.ui.attack.fitted_page import FittedPage
from tracker.ui.attack.keyed_button import keyed_button
from tracker.ui.attack.questions import Questions
from tracker.ui.attack.retargeting import retarget
from tracker.ui.mob_attack.member_table import MemberTable
from tracker.ui.session import Session
from tracker.words import listed

_MOST_WARNINGS = 2
_MOST_OFFERED = 40
"""Targets in a menu. A click on a row reaches any other."""
_HOLDS_BACK = "Nobody"


class MobAttackDialog(FittedPage):
    declared = Signal(object, object)
    """The attack and the answers, once the GM applies them."""
    opened = Signal()
    aimed = Signal(object)
    """The ids of all whom it would fall on."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session = session
        self._members: Sequence[Combatant] = ()
        self._over: tuple[int, ...] = ()
        """Those over whom the attacks were last spread."""
        self._targets: dict[int, int | None] = {}
        self._seen: dict[int, Foreseen] = {}
        self._is_complete = False
        self.heading = widgets.OneLine(bold=True, scale=1.1)
        self.ability, self.spread = widgets.Combo("Ability"), widgets.Combo("Targets")
        self.table = MemberTable()
        self.questions = Questions(lambda: session.random)
        self.outcome = widgets.label(bold=True, scale=1.2, wrap=True)
        self.warning = widgets.label(role=theme.ALARM, wrap=True)
        self.roll = keyed_button("Roll all", "Alt+R", self.roll_the_rest)
        self.apply = widgets.button(key_names.in_text("Apply  (Ctrl+Enter)"), self.finish, default=True)
        choices = widgets.row(self.ability, self.spread)
        buttons = widgets.row(None, self.roll, widgets.button("Cancel", self.reject), self.apply)
        self.hold(
            widgets.column(self.heading, choices, self.table, self.questions, None),
            widgets.column(self.outcome, self.warning, buttons),
        )
        self.questions.tab_from = self.table
        self._connect()

    def _connect(self) -> None:
        self._keys = DialogKeys(self, self.table, self.questions, self._enter, self.finish)
        self.ability.activated.connect(lambda: self._refresh())
        self.spread.activated.connect(lambda: self._spread_over(self.spread.chosen))
        self.table.stepped.connect(self._step_target)
        self.table.target_clicked.connect(self._offer_targets)
        self.table.currentItemChanged.connect(self._show_member)
        self.questions.answered.connect(self._refresh)
        self.questions.retargeted.connect(self._move_dice)
        keys = {"Esc": self.reject, "Alt+A": self.ability.setFocus, "Alt+T": self.table.setFocus}
        for key, act in keys.items():
            QShortcut(QKeySequence(key), self, act).setAutoRepeat(False)
        for place, key in enumerate(declaration.KEYS):
            QShortcut(QKeySequence(key), self, partial(self._choose_ability, place)).setAutoRepeat(False)

    def begin(self, members: Sequence[Combatant], ability: Ability, targets: Sequence[Combatant]) -> None:
        """With no `targets`, it is spread over the enemy."""
        self._members, self._targets, self._seen, self.questions.answers = members, {}, {}, {}
        names = [each.name for each in mob_attack.shared_abilities(members)]
        self.ability.offer({name: name for name in (*names, ability.name)}, ability.name)
        self.heading.setText(f"{groups.title(members)}: each with its own dice")
        self._spread_over(tuple(each.id for each in targets or self._enemies()))
        self.table.go_to(0)
        self.opened.emit()
        self._take_keys()

    def _choose_ability(self, place: int) -> None:
        if place < self.ability.count():
            self.ability.setCurrentIndex(place)
            self._refresh()
            self._take_keys()

    # Targets

    def _enemies(self) -> list[Combatant]:
        return mob_attack.enemies(self._session.encounter, self._members[0])

    def aim_at(self, ids: Sequence[int], adding: bool) -> None:
        """All of them turn on these, or with `adding` take them in or leave them out."""
        encounter, kept = self._session.encounter, self._over if adding else ()
        ids = [who for who in ids if who not in self._targets and not encounter[who].schedule]
        if over := tuple(who for who in dict.fromkeys((*kept, *ids)) if (who in kept) != (who in ids)):
            self._spread_over(over)
            self._take_keys()

    def _spread_over(self, over: tuple[int, ...]) -> None:
        encounter, enemies, self._over = self._session.encounter, self._enemies(), over
        chosen = [encounter[who] for who in over]
        offers = {tuple(each.id for each in enemies): "Spread over the enemy"}
        offers |= {(each.id,): f"All on {each}" for each in enemies[:_MOST_OFFERED]}
        offers.setdefault(over, f"{'Spread over' if len(over) > 1 else 'All on'} {listed(chosen[:5])}")
        self.spread.offer(offers, over)
        for who, target in mob_attack.spread(encounter, self._members, chosen, self.ability.chosen).items():
            self._aim(who, target)
        self._refresh()

    def _aim(self, who: int, target: int | None) -> None:
        if (old := self._targets.get(who)) and target and old != target:
            self._move_dice(mob_attack.path_of(who), old, target)
        self._targets[who] = target

    def _move_dice(self, within: tuple[int | str, ...], old: int, new: int) -> None:
        retarget(self.questions.answers, {}, within, old, new)

    def _offered(self) -> dict[int | None, str]:
        encounter = self._session.encounter
        everyone = [*(encounter[who] for who in self._over[:_MOST_OFFERED]), *self._enemies()[:_MOST_OFFERED]]
        return {**{each.id: each.name for each in everyone}, None: _HOLDS_BACK}

    def _aim_current(self, target: int | None) -> None:
        self._aim(self._members[self.table.place].id, target)
        self._refresh()

    def _step_target(self, step: int) -> None:
        offered, now = list(self._offered()), self._targets[self._members[self.table.place].id]
        self._aim_current(offered[(offered.index(now) + step) % len(offered) if now in offered else 0])

    def _offer_targets(self) -> None:
        entries = {name: partial(self._aim_current, who) for who, name in self._offered().items()}
        widgets.drop_menu(self.table, entries)

    # Dice, and where they lead

    @property
    def _attack(self) -> MobAttack:
        return MobAttack(self.ability.chosen, dict(self._targets))

    def _refresh(self, rolls: Literal["ask", "roll"] = "ask") -> None:
        encounter, attack = self._session.encounter, self._attack
        referee = self._session.referee(self.questions.answers, rolls)
        try:
            self._seen, in_short = mob_attack.foresee(encounter, attack, referee)
            warnings = list(islice(mob_attack.warnings(encounter, attack), _MOST_WARNINGS))
        except Refusal as refusal:
            self._seen, in_short, warnings = {}, "", [str(refusal)]
        self._is_complete = bool(in_short)
        self.roll.setEnabled(not in_short)
        widgets.show_text(self.outcome, in_short)
        widgets.show_text(self.warning, " ".join(f"⚠ {each}" for each in dict.fromkeys(warnings)))
        self._show_lines()
        self._show_member()

    def _show_lines(self) -> None:
        names = {each.id: each.name for each in self._session.encounter.combatants}
        lines, landed, targets = [], [], set()
        for member in self._members:
            seen = self._seen.get(member.id)
            outcome = seen.outcome if seen else None
            target = (outcome and outcome.target) or self._targets[member.id] or 0
            result = outcome.words if outcome else "To roll" if seen else ""
            lines.append((member.name, names.get(target, _HOLDS_BACK), result))
            landed.append(bool(outcome and outcome.damage))
            targets.add(target)
        self.table.show_lines(lines, landed)
        self.aimed.emit(targets - {0})

    def _show_member(self) -> None:
        """The rolls and working of the current one, or of the one whose dice it must wait for."""
        member = self._members[max(0, min(self.table.place, len(self._seen) - 1))]
        seen = self._seen.get(member.id, Foreseen(None, (), []))
        self.questions.show_questions(seen.questions, partial(self._whose, member))
        self.working.show_steps(seen.working)

    def _whose(self, member: Combatant, question: Question) -> str:
        """A defence is the target's, and not the member's."""
        if isinstance(question, RollQuestion):
            return f"{question.by} · "
        return f"{self._session.encounter.find(question.on) or member} · "

    def _take_keys(self) -> None:
        """To the first roll that is lacking, or else to the button."""
        if self._seen and not self._is_complete:
            self.table.go_to(len(self._seen) - 1)
        if self._is_complete or not self.questions.move_on():
            self.apply.setFocus()
        self.show_focus()

    def _enter(self) -> None:
        if not self.questions.enter():
            self._take_keys()

    def roll_the_rest(self) -> None:
        self._refresh("roll")
        self._take_keys()

    def finish(self) -> None:
        self.roll_the_rest()
        if self._is_complete:
            self.reject()
            self.declared.emit(self._attack, self.questions.answers)
