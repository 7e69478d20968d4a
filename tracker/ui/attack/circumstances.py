"""What the GM declares about an attack before its dice. Only what bears on the ability is shown."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from tracker.errors import Refusal
from tracker.model.plans import Plan, abilities_used
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import widgets
from tracker.ui.attack.fold import Fold
from tracker.ui.forms.form import Form

_EVERYDAY = ("modifier", "edge", "advantage", "disadvantage")
"""Any other of a game's choices is folded away."""


def _may_riposte(user: Combatant, ability: Ability) -> bool:
    return bool(user.id) and isinstance(ability, Attack) and ability.ripostes and not ability.is_friendly


class Circumstances(QWidget):
    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game, choices = game, game.choices_type
        self._usual = choices()
        rare = [name for name in choices.__struct_fields__ if name not in _EVERYDAY]
        defences = [name for name in rare if name.startswith("defense_")]
        titles = {"modifier": "Modifier", "edge": "Roll with"}
        columns = len(choices.__struct_fields__) - len(rare)
        self._everyday = Form(choices, only=_EVERYDAY, titles=titles, columns=columns, live=True)
        self._defence = Form(choices, only=defences, live=True)
        self._other = Form(choices, only=[name for name in rare if name not in defences], live=True)
        self._forms = (self._everyday, self._defence, self._other)
        self._in_use: list[Form] = []
        self.riposte = QCheckBox("It is a riposte")
        self.at_once = QCheckBox("Skip the Casting Time")
        self._rare = widgets.holding(widgets.column(self._defence, self._other, self.riposte))
        self.more = Fold("More", "Alt+C", self._rare)
        self.more.unfolded.connect(self._focus_on_rare)
        self._line = widgets.holding(widgets.row(self._everyday, None, self.more))
        self.setLayout(widgets.column(self._line, self._rare, self.at_once))
        for field in self._everyday.findChildren(QLineEdit):
            field.setFixedWidth(3 * self.fontMetrics().height())
        for signal in (*(form.edited for form in self._forms), self.riposte.clicked, self.at_once.clicked):
            signal.connect(self.changed)

    def show_plan(self, plan: Plan) -> None:
        for form in self._forms:
            form.show_value(plan.choices, discard=True)
        self.riposte.setChecked(plan.riposte)
        self.at_once.setChecked(plan.at_once)
        self.more.set_open(False)

    def _forms_for(self, abilities: Sequence[Ability]) -> list[Form]:
        attacks = [each for each in abilities if isinstance(each, Attack)]
        opposed = any(each.meets_defense and not each.is_friendly for each in attacks)
        fitting = [form for form in self._forms if opposed or form is not self._defence]
        return [form for form in fitting if attacks and form.editors]

    def choices_for(self, abilities: Sequence[Ability]) -> Any:
        forms = self._forms_for(abilities)
        return replace(
            self._usual, **{name: getattr(form.value, name) for form in forms for name in form.editors}
        )

    def is_riposte(self, user: Combatant, ability: Ability) -> bool:
        return self.riposte.isChecked() and _may_riposte(user, ability)

    def fit(self, plan: Plan, *, may_wait: bool) -> None:
        self._in_use = self._forms_for(abilities_used(self._game, plan.user, plan.ability))
        for form in self._forms:
            form.setVisible(form in self._in_use)
        self.riposte.setVisible(_may_riposte(plan.user, plan.ability))
        self.more.setVisible(len(self._in_use) > 1 or not self.riposte.isHidden())
        self._line.setVisible(bool(self._in_use))
        self.at_once.setVisible(may_wait)
        self.setVisible(bool(self._in_use) or may_wait)

    def _focus_on_rare(self) -> None:
        editors = [each for form in self._in_use[1:] for each in form.editors.values()]
        (editors[0] if editors else self.riposte).setFocus(Qt.FocusReason.TabFocusReason)

    def is_sound(self) -> bool:
        """If not, the form is showing why."""
        for form in self._in_use:
            try:
                form.valid_value()
            except Refusal:
                self.more.set_open(self.more.is_open or form is not self._everyday)
                return False
        return True
