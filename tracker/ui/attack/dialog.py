"""The attack dialog. It only gathers answers and shows where they lead; nothing changes until Apply."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QPlainTextEdit, QPushButton, QWidget

from tracker.errors import Refusal
from tracker.model import plans
from tracker.model.logging_referee import ChoiceQuestion, Key, Question
from tracker.model.plans import Plan, Spot
from tracker.model.preview import Preview, preview
from tracker.rules.attack import Attack
from tracker.rules.resolution import AS_ROLLED, Overrule
from tracker.schema.fields import Field, number
from tracker.ui import theme, widgets
from tracker.ui.attack.declaration import Declaration
from tracker.ui.attack.odds_panel import OddsPanel
from tracker.ui.attack.questions import Questions, is_finishing
from tracker.ui.forms.editors import TextEditor
from tracker.ui.forms.form import Form
from tracker.ui.forms.grids import GridView
from tracker.ui.session import Session


def _ripostes(ability: object) -> bool:
    return isinstance(ability, Attack) and ability.ripostes


class AttackDialog(QDialog):
    """One serves for every attack of a game, because making it takes longer than a key press should."""

    declared = Signal(object, object)
    """The plan and the answers, once the GM applies them."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self._session, self.game = session, session.encounter.game
        self._overrules: dict[int, Overrule] = {}
        self._last_targets: tuple[int, ...] = ()
        self._preview: Preview | None = None
        self._waiting: int | None = None
        self.declaration = Declaration(self.game)
        self.choices = Form(self.game.choices_type, live=True)
        self.riposte = QCheckBox("It is a riposte")
        self.at_once = QCheckBox("Skip the Casting Time")
        self.questions = Questions(lambda: session.random)
        self.overruled = widgets.Combo("Target to overrule")
        self.ruling = widgets.Combo(
            "Outcome",
            {None: "As rolled", **{each: each.capitalize() for each in self.game.attack_types[0].rulings}},
        )
        self.amount = TextEditor(
            Field("amount", int, True, number("Damage", hint="As rolled", low=0)), live=True
        )
        self.amount.setAccessibleName("Overruled amount")
        self.odds = OddsPanel(session)
        self.table_title, self.table = widgets.label(role=theme.MUTED), GridView()
        self.table.setEditTriggers(GridView.EditTrigger.NoEditTriggers)
        self.table.setSelectionMode(GridView.SelectionMode.NoSelection)
        self.working = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, placeholderText="The working appears here."
        )
        self.working.setAccessibleName("The working")
        self.warning = widgets.label(role=theme.ALARM, wrap=True)
        self.outcome = widgets.label(bold=True, scale=1.2, wrap=True)
        self.apply = widgets.button("", self.finish, default=True)
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        unit = self.fontMetrics().height()
        outcome = widgets.label("&Overrule")
        outcome.setBuddy(self.ruling)
        self._amount_label = widgets.label()
        self._amount_label.setBuddy(self.amount)
        overrule = widgets.row(outcome, self.overruled, self.ruling, self._amount_label, self.amount)
        for widget in (self.overruled, self.ruling, self.amount):
            overrule.setStretchFactor(widget, 1)
        self._rolls = widgets.scrolling(widgets.holding(widgets.column(self.questions, None)))
        left = widgets.column(
            self.choices,
            widgets.row(self.riposte, self.at_once, None),
            self._rolls,
            overrule,
            grow=self._rolls,
        )
        right = widgets.scrolling(
            widgets.holding(widgets.column(self.odds, self.table_title, self.table, None))
        )
        right.setFixedWidth(min(29 * unit, self.screen().availableSize().width() * 2 // 5))
        middle = widgets.row(left, right, grow=left)
        middle.setSpacing(unit)
        self.working.setFixedHeight(5 * unit + 4)
        foot = widgets.row(self.outcome, widgets.button("Cancel", self.reject), self.apply, grow=self.outcome)
        self.setLayout(
            widgets.column(self.declaration, middle, self.working, self.warning, foot, margin=12, grow=middle)
        )
        self.questions.tab_from = self.at_once
        self.resize(64 * unit, 42 * unit)

    def _connect(self) -> None:
        self.declaration.changed.connect(self._declared_again)
        for signal in (
            self.choices.edited,
            self.riposte.clicked,
            self.at_once.clicked,
            self.questions.answered,
        ):
            signal.connect(self._refresh)
        self.overruled.activated.connect(self._show_overrule)
        self.ruling.activated.connect(lambda: self._overrule(ruling=self.ruling.chosen))
        self.amount.edited.connect(lambda amount: self._overrule(amount=amount))
        self.amount.faulted.connect(self._refresh)
        self.finished.connect(self.odds.stop)

    def begin(self, plan: Plan) -> None:
        self.setWindowTitle("Riposte" if plan.riposte else "Attack")
        self.questions.answers, self._overrules, self._last_targets = {}, {}, ()
        self._waiting = plan.waiting
        self.declaration.show_plan(self._session.encounter, plan)
        self.choices.show_value(plan.choices, discard=True)
        self.riposte.setChecked(plan.riposte)
        self.at_once.setChecked(False)
        self._declared_again()
        widgets.pop_up(self, reused=True)
        if not self.questions.move_on():
            self.apply.setFocus()

    def plan(self) -> Plan:
        declared = self.declaration
        return Plan(
            declared.chosen_attacker,
            declared.chosen_attack,
            declared.chosen_targets,
            self.choices.value,
            self.riposte.isChecked() and _ripostes(declared.chosen_attack),
            self.at_once.isChecked(),
            {Spot(who): overrule for who, overrule in self._overrules.items()},
            waiting=self._waiting,
        )

    def _declared_again(self) -> None:
        encounter, plan, answers = self._session.encounter, self.plan(), self.questions.answers
        if len(plan.targets) == len(self._last_targets) == 1:
            # Dice that are already on the table still count when the GM corrects the target.
            for key in self.questions.keys_for(self._last_targets[0]):
                if key.dice:
                    answers[key._replace(target=plan.targets[0])] = answers.pop(key)
        self._last_targets = plan.targets
        self.overruled.offer({who: encounter[who].name for who in plan.targets}, self.overruled.chosen)
        self.overruled.setVisible(len(plan.targets) > 1)
        self.riposte.setVisible(_ripostes(plan.ability) and bool(plan.user.id))
        self.at_once.setVisible(plans.begins_casting(encounter, replace(plan, at_once=False)))
        self._amount_label.setText("&Healing" if plan.ability.is_friendly else "&Damage")
        self._show_overrule()
        self._refresh()

    def _show_overrule(self) -> None:
        overrule = self._overrules.get(self.overruled.chosen, AS_ROLLED)
        self.ruling.choose(overrule.ruling)
        self.amount.show_value(overrule.amount, discard=True)

    def _overrule(self, **change: Any) -> None:
        who = self.overruled.chosen
        self._overrules[who] = replace(self._overrules.get(who, AS_ROLLED), **change)
        self._refresh()

    def _refresh(self) -> None:
        encounter, plan = self._session.encounter, self.plan()
        referee = self._session.referee(self.questions.answers, "ask")
        self._preview = seen = preview(encounter, plan, referee)

        def prefix(question: Question) -> str:
            who = question.key.target
            return f"{encounter[who]} · " if who and len(plan.targets) > 1 else ""

        self.questions.show_questions(referee.questions, prefix)
        self.working.setPlainText("\n".join(seen.working))
        self.outcome.setText(
            ("; ".join(seen.results[:3]) + "; …" * (len(seen.results) > 3)) if seen.results else ""
        )
        warnings = [*seen.warnings[:4], *[f"Damage: {self.amount.fault}"] * bool(self.amount.fault)]
        widgets.show_text(self.warning, " ".join(f"⚠ {each}" for each in warnings))
        begins = plans.begins_casting(encounter, plan)
        action = "Begin casting" if begins else "Apply" if seen.complete else "Roll the rest and apply"
        self.apply.setText(f"{action}  (Ctrl+Enter)")
        for widget in (self.table_title, self.table):
            widget.setVisible(referee.consulted is not None)
        if consulted := referee.consulted:
            self.table_title.setText(f"The {consulted.grid.title} table: attack down, defence across")
            self.table.show_grid(*consulted)
        first = plan.targets[0] if plan.targets else None
        chosen = {
            each.key.name: each.chosen.key
            for each in referee.questions
            if isinstance(each, ChoiceQuestion) and each.key == Key(each.key.name, first, ())
        }
        self.odds.ask(encounter, plan, chosen)

    def finish(self) -> None:
        """Roll whatever is left, and apply it."""
        encounter, plan, answers = self._session.encounter, self.plan(), self.questions.answers
        try:
            self.choices.valid_value()
        except Refusal:
            return  # The form is showing why.
        seen = preview(encounter, plan, self._session.referee(answers, "roll"))
        if seen.complete and not self.amount.fault:
            self.accept()
            self.declared.emit(plan, answers)
        else:
            self._refresh()
            self.questions.move_on()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in widgets.ENTER_KEYS:
            super().keyPressEvent(event)
        elif event.isAutoRepeat():
            return
        elif is_finishing(event):
            self.finish()
        elif isinstance(focused := self.focusWidget(), QPushButton):
            focused.click()
        elif self._preview and self._preview.complete and focused in (self.amount, self.ruling):
            self.apply.setFocus()
        elif self.questions.enter():
            self._rolls.ensureWidgetVisible(self.focusWidget())
        else:
            self.apply.setFocus()
