"""The dialog for any ability. It gathers answers and shows where they lead; nothing changes until Apply."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QWidget

from tracker.model import due_rolls, interpreter, plans, prices
from tracker.model.logging_referee import ChoiceQuestion, Key, LoggingReferee, Overrulable, RollQuestion
from tracker.model.plans import Plan, abilities_used
from tracker.model.preview import Preview, preview
from tracker.rules.attack import Attack
from tracker.rules.referee import Path
from tracker.ui import key_names, theme, widgets
from tracker.ui.attack import captions, declaration, options
from tracker.ui.attack.circumstances import Circumstances
from tracker.ui.attack.dialog_keys import DialogKeys
from tracker.ui.attack.fitted_page import FittedPage
from tracker.ui.attack.keyed_button import keyed_button
from tracker.ui.attack.odds_panel import OddsPanel
from tracker.ui.attack.overrules import Overrules
from tracker.ui.attack.questions import Questions
from tracker.ui.attack.retargeting import retarget
from tracker.ui.attack.totals import TypedTotals
from tracker.ui.session import Session


class AttackDialog(FittedPage):
    """One serves for every ability of a game, because making it takes longer than a key press should."""

    declared = Signal(object, object)
    """The plan and the answers, once the GM applies them."""
    let_go = Signal(object)
    """What was waiting."""
    opened = Signal()
    aimed = Signal(object)
    """The ids of all whom it would fall on."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session, self.game = session, session.encounter.game
        self._last: Plan | None = None
        self._preview: Preview | None = None
        self._totals = TypedTotals()
        self.heading = widgets.OneLine(bold=True, scale=1.1)
        self.price = widgets.label(role=theme.MUTED, wrap=True)
        self._price_above = widgets.label(role=theme.MUTED, wrap=True)
        self.declaration = declaration.Declaration(session)
        self.options = options.Options(self.game)
        self.circumstances = Circumstances(self.game)
        self.questions = Questions(lambda: session.random)
        self.overrules = Overrules()
        self.odds = OddsPanel(session)
        self.warning = widgets.label(role=theme.ALARM, wrap=True)
        self.outcome = widgets.label(bold=True, scale=1.4, wrap=True)
        self.besides = widgets.label(wrap=True)
        self.decline = keyed_button("Let it go", "Alt+L", self._let_go)
        self.cancel = widgets.button("", self.reject)
        self.apply = widgets.button("", self.finish, default=True)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        parts = (
            self.declaration,
            self.options,
            self.circumstances,
            self.questions,
            self.overrules,
            self.odds,
        )
        top = widgets.row(self.heading, self.odds.more, grow=self.heading)
        buttons = widgets.row(self.price, self.decline, self.cancel, self.apply, grow=self.price)
        self.hold(
            widgets.column(top, *parts, None),
            widgets.column(self.outcome, self.besides, self.warning, self._price_above, buttons),
        )
        self.options.tab_from = self.declaration.targets.names
        self.questions.tab_from = self.circumstances.at_once

    def _connect(self) -> None:
        self.declaration.changed.connect(self._declared_again)
        self._keys = DialogKeys(
            self, self.declaration.targets.names, self.questions, self._enter, self.finish
        )
        self.circumstances.more.unfolded.connect(self.reveal)
        self.closed.connect(self.odds.stop)
        self.questions.moved.connect(self.show_focus)
        self.odds.more.unfolded.connect(self.reveal)
        self.questions.answered.connect(self.overrules.follow_the_dice)
        self.options.changed.connect(self._ticked)
        self.questions.retargeted.connect(self._move_dice)
        for signal in (
            self.circumstances.changed,
            self.questions.answered,
            self.overrules.changed,
        ):
            signal.connect(self._refresh)
        for keys, act in (
            (options.KEYS, self.options.take_once_more),
            (declaration.KEYS, self._choose_ability),
        ):
            for place, key in enumerate(keys):
                QShortcut(QKeySequence(key), self, partial(act, place)).setAutoRepeat(False)
        QShortcut(QKeySequence("Esc"), self, self.reject).setAutoRepeat(False)

    def begin(self, plan: Plan) -> None:
        self.questions.answers, self._last, self._totals = {}, None, TypedTotals()
        self.options.ticked = dict(plan.ticked)
        self.overrules.forget()
        self.declaration.show_plan(self._session.encounter, plan)
        self.circumstances.show_plan(plan)
        self._declared_again()
        self.opened.emit()
        asks_who = plan.ability.targets == "area" and (len(plan.targets) < 2 or plan.waiting is not None)
        self._take_keys(asks_who=asks_who)

    def aim_at(self, ids: Sequence[int], adding: bool) -> None:
        self.declaration.aim_at(ids, adding)
        if not self.questions.move_on():
            self.apply.setFocus()

    def _take_keys(self, *, asks_who: bool) -> None:
        if asks_who:
            self.declaration.targets.setFocus()
        elif not self.questions.move_on():
            self.apply.setFocus()

    def _choose_ability(self, place: int) -> None:
        if self.declaration.choose_ability(place):
            self._take_keys(asks_who=self.declaration.chosen_attack.targets == "area")

    def _ticked(self) -> None:
        """If the roll that had the keys is no longer asked for, they go to the one that now is."""
        before, at_button = self.questions.in_hand, self.focusWidget() is self.apply
        self._refresh()
        if at_button or (before and before != self.questions.in_hand):
            if not self.questions.to_lacking():
                self.apply.setFocus()
            self.show_focus()

    def plan(self) -> Plan:
        declared, ability = self.declaration, self.declaration.chosen_attack
        user = declared.chosen_attacker
        riposte = self.circumstances.is_riposte(user, ability)
        waiting = declared.resolves(riposte=riposte)
        ticked = self.options.ticked
        if waiting and waiting.due:  # What a casting takes before the roll is what it paid for.
            early = [each.name for each in plans.options_for(self.game, user, ability) if not each.after_roll]
            ticked = {**ticked, **{(user.id, name): waiting.ticked.get(name, 0) for name in early}}
        plan = Plan(
            user,
            ability,
            declared.chosen_targets,
            self.circumstances.choices_for(abilities_used(self.game, user, ability)),
            riposte,
            self.circumstances.at_once.isChecked(),
            dict(self.overrules.given),
            ticked,
            waiting.id if waiting else None,
        )
        plan = prices.with_usual_timing(self._session.encounter, plan)
        return replace(plan, ticked={key: times for key, times in plan.ticked.items() if times})

    def _declared_again(self) -> None:
        last, plan = self._last, self.plan()
        if last and last.user.id != plan.user.id:
            self.circumstances.riposte.setChecked(False)
        if last and (last.user.id, last.ability.name) != (plan.user.id, plan.ability.name):
            # An attack's outcome means the same with another weapon. Nothing else carries over.
            both = captions.is_hostile_attack(last.ability) and captions.is_hostile_attack(plan.ability)
            kept = {spot: each for spot, each in self.overrules.given.items() if both and not spot.path}
            self.overrules.forget()
            self.overrules.given = kept
        if last and len(plan.targets) == len(last.targets) == 1:
            self._move_dice((), last.targets[0], plan.targets[0])
        self._last = plan
        self._refresh()

    def _move_dice(self, within: Path, old: int, new: int) -> None:
        retarget(self.questions.answers, self.overrules.given, within, old, new)

    def _refresh(self) -> None:
        encounter, plan = self._session.encounter, self.plan()
        referee = self._session.referee(self.questions.answers, "ask")
        self._preview = seen = preview(encounter, plan, referee)
        waiting = plans.resolved_by(encounter, plan)
        self.heading.setText(title := captions.title(encounter, plan))
        self.setWindowTitle(widgets.title(title))
        self.setAccessibleName(title)
        price = captions.price(encounter, plan)
        self.price.setText("" if waiting else price)  # A third button leaves it no room beside them.
        widgets.show_text(self._price_above, price if waiting else "")
        self.circumstances.fit(plan, may_wait=plans.begins_casting(encounter, replace(plan, at_once=False)))
        asked = [*referee.questions, *([] if seen.complete else self._still_to_come(plan, referee))]
        self.questions.show_questions(asked, partial(captions.before_question, encounter, plan, asked))
        self._offer_options(plan, referee, paid=bool(waiting and waiting.due))
        self._offer_overrules(plan, referee)
        self.working.show_steps(seen.working)
        widgets.show_text(self.outcome, seen.in_short)
        widgets.show_text(self.besides, seen.besides)
        totals = self._totals.warnings(referee.questions, self.options.offered, plan.ticked)
        warnings = [*seen.warnings[:4], *totals[:2], *filter(None, [self.overrules.fault])]
        widgets.show_text(self.warning, " ".join(f"⚠ {each}" for each in warnings))
        action = captions.button(encounter, plan, complete=seen.complete)
        self.apply.setText(widgets.caption(f"{action}  ({key_names.name('Ctrl+Enter')})"))
        self.decline.setVisible(waiting is not None)
        self.cancel.setText("Not yet  (Esc)" if waiting else "Cancel")
        self._show_chances(plan, referee)
        self.odds.set_moot(seen.complete and any(isinstance(each, RollQuestion) for each in asked))
        self.aimed.emit({*plan.targets, *(each.target for each in referee.overrulable if each.rulings)})

    def _still_to_come(self, plan: Plan, referee: LoggingReferee) -> list[RollQuestion]:
        """Several targets' saves are called out in any order."""
        if len(plan.targets) < 2 or not referee.questions or not referee.questions[-1].key.target:
            return []
        ahead = self._session.referee(dict(self.questions.answers), "ask")
        action = partial(interpreter.use, plan=plan)
        found = due_rolls.still_to_come(self._session.encounter, action, referee.questions, ahead)
        return found[: due_rolls.MOST_AT_ONCE]

    def _offer_options(self, plan: Plan, referee: LoggingReferee, *, paid: bool) -> None:
        encounter = self._session.encounter
        struck = dict.fromkeys(
            (*plan.targets, *(each.target for each in referee.overrulable if each.rulings))
        )
        defenders = (
            [] if plans.begins_casting(encounter, plan) else list(filter(None, map(encounter.find, struck)))
        )
        found = options.offered(encounter, plan, defenders)
        self.options.offer(found, plan.ticked, paid=paid)

    def _offer_overrules(self, plan: Plan, referee: LoggingReferee) -> None:
        encounter, ability, found = self._session.encounter, plan.ability, list(referee.overrulable)
        if isinstance(ability, Attack) and not plans.begins_casting(encounter, plan):
            # The rules stop at the first roll that is lacking, but these are sure to come.
            reached = {each.target for each in found if not each.path}
            found += [
                Overrulable(who, (), ability.name, ability.rulings, ability.name)
                for who in plan.targets
                if who not in reached
            ]
        in_hand = next((each.decides for each in reversed(referee.questions) if each.decides), None)
        self.overrules.offer(
            found, captions.results(encounter, found), in_hand, abilities_used(self.game, plan.user, ability)
        )

    def _show_chances(self, plan: Plan, referee: LoggingReferee) -> None:
        self.odds.show_table(referee.consulted)
        first = plan.targets[0] if plan.targets else None
        chosen = {
            each.key.name: each.chosen.key
            for each in referee.questions
            if isinstance(each, ChoiceQuestion) and each.key == Key(each.key.name, first, ())
        }
        self.odds.ask(self._session.encounter, plan, chosen)

    def finish(self) -> None:
        """Roll whatever is left, and apply it."""
        encounter, plan, answers = self._session.encounter, self.plan(), self.questions.answers
        if not self.circumstances.is_sound():
            return
        if self.overrules.fault:
            self.overrules.amount.setFocus()
        elif preview(encounter, plan, self._session.referee(answers, "roll")).complete:
            self.reject()
            self.declared.emit(plan, answers)
        else:
            self._refresh()
            if not self.questions.to_fault():
                self.questions.move_on()
            self.show_focus()

    def _let_go(self) -> None:
        waiting = plans.resolved_by(self._session.encounter, self.plan())
        self.reject()
        self.let_go.emit(waiting)

    def _enter(self) -> None:
        """Enter goes on to the next roll, and at last to the button."""
        overruling = self.overrules.isAncestorOf(self.focusWidget())
        if (overruling and self._preview and self._preview.complete) or not self.questions.enter():
            self.apply.setFocus()
        elif overruling:
            self.overrules.follow_the_dice()
            self._refresh()
        self.show_focus()
