"""What the GM declares about an attack before its dice. Only what bears on the ability is shown."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.errors import Refusal
from tracker.model.plans import Plan, abilities_used
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import widgets
from tracker.ui.forms.form import Form


def _may_riposte(user: Combatant, ability: Ability) -> bool:
    return bool(user.id) and isinstance(ability, Attack) and ability.ripostes and not ability.is_friendly


class Circumstances(QWidget):
    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._usual = game.choices_type()
        self._opposed = Form(game.choices_type, live=True)
        own = [name for name in game.choices_type.__struct_fields__ if not name.startswith("defense_")]
        self._unopposed = Form(
            game.choices_type, only=own, titles={"modifier": "Modifier", "edge": "The roll has"}, live=True
        )
        self._in_use: Form | None = None
        self.riposte = QCheckBox("It is a riposte")
        self.at_once = QCheckBox("Skip the Casting Time")
        self.setLayout(
            widgets.column(self._opposed, self._unopposed, widgets.row(self.riposte, self.at_once, None))
        )
        for signal in (
            self._opposed.edited,
            self._unopposed.edited,
            self.riposte.clicked,
            self.at_once.clicked,
        ):
            signal.connect(self.changed)

    def show_plan(self, plan: Plan) -> None:
        for form in (self._opposed, self._unopposed):
            form.show_value(plan.choices, discard=True)
        self.riposte.setChecked(plan.riposte)
        self.at_once.setChecked(plan.at_once)

    def _form_for(self, abilities: Sequence[Ability]) -> Form | None:
        attacks = [each for each in abilities if isinstance(each, Attack)]
        if any(each.meets_defense and not each.is_friendly for each in attacks):
            return self._opposed
        return self._unopposed if attacks else None

    def choices_for(self, abilities: Sequence[Ability]) -> Any:
        form = self._form_for(abilities)
        return form.value if form else self._usual

    def is_riposte(self, user: Combatant, ability: Ability) -> bool:
        return self.riposte.isChecked() and _may_riposte(user, ability)

    @property
    def has_choices(self) -> bool:
        return self._in_use is not None

    def fit(self, plan: Plan, *, may_wait: bool) -> None:
        self._in_use = self._form_for(abilities_used(self._game, plan.user, plan.ability))
        for form in (self._opposed, self._unopposed):
            form.setVisible(form is self._in_use)
        self.riposte.setVisible(_may_riposte(plan.user, plan.ability))
        self.at_once.setVisible(may_wait)

    def is_sound(self) -> bool:
        """If not, the form is showing why."""
        try:
            if self._in_use:
                self._in_use.valid_value()
        except Refusal:
            return False
        return True
