"""Who attacks whom, and with what."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tracker.model import plans
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.notation import sentences
from tracker.rules import hitpoints
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import theme, widgets
from tracker.ui.forms.attack_form import AttackForm
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form

HAZARD = 0
_ONE_OFF = -1


class Declaration(QWidget):
    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self._encounter = Encounter.new(game)
        self.hazard = game.recruit("Trap", 1, "neutral")
        self.one_off: Ability = game.attack_types[0]()
        self.hazards_attack: Ability = self.one_off
        self.attacker, self.attack, self.target = (
            widgets.Combo(name) for name in ("Attacker", "Attack", "Target")
        )
        self.adjust = widgets.button("Ad&just…", self.ask_for_attack)
        self.adjust.setToolTip("Change this attack, for this once")
        self.several = QCheckBox("&Several targets")
        self.targets = widgets.flowing_list("Targets")
        self.targets.setFixedHeight(4 * self.fontMetrics().height())
        self.summary = widgets.OneLine(role=theme.MUTED)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(3)
        for column, (text, combo) in enumerate(
            {"Attacke&r": self.attacker, "&Attack": self.attack, "&Target": self.target}.items()
        ):
            label = widgets.label(text, bold=True)
            label.setBuddy(combo)
            grid.addWidget(label, 0, column)
            grid.setColumnStretch(column, (3, 4, 3)[column])
        grid.addWidget(self.attacker, 1, 0)
        grid.addLayout(widgets.row(self.attack, self.adjust, grow=self.attack), 1, 1)
        grid.addWidget(self.target, 1, 2)
        grid.addWidget(self.summary, 2, 1)
        grid.addWidget(self.several, 2, 2)
        grid.addWidget(self.targets, 3, 0, 1, 3)
        self.attacker.activated.connect(self._attacker_chosen)
        self.attack.activated.connect(self._attack_chosen)
        self.target.activated.connect(self.changed)
        self.several.clicked.connect(self._several_toggled)
        self.targets.itemChanged.connect(self.changed)
        self._friendly = False

    def show_plan(self, encounter: Encounter, plan: Plan) -> None:
        self._encounter = encounter
        self._listed = encounter.listed()
        self._offer_attackers(plan.user.id)
        self._offer_attacks(plan.ability)
        names = {each.id: f"{each.name}  ({hitpoints.in_figures(each)})" for each in self._listed}
        self.target.offer(names, next(iter(plan.targets), None))
        self._show_targets(plan.targets if len(plan.targets) > 1 else None)

    @property
    def chosen_attacker(self) -> Combatant:
        return self._encounter.find(self.attacker.chosen) or self.hazard

    @property
    def chosen_attack(self) -> Ability:
        return (
            self.one_off
            if self.attack.chosen == _ONE_OFF
            else self.chosen_attacker.abilities[self.attack.chosen]
        )

    @property
    def chosen_targets(self) -> tuple[int, ...]:
        if not self.several.isChecked():
            return (self.target.chosen,)
        ticked = [
            self.targets.item(row).checkState() == Qt.CheckState.Checked
            for row in range(self.targets.count())
        ]
        return tuple(each.id for each, tick in zip(self._listed, ticked, strict=True) if tick)

    def _offer_attackers(self, chosen: int) -> None:
        names = {each.id: each.name for each in self._listed}
        self.attacker.offer({**names, HAZARD: f"{self.hazard} (not in the order)"}, chosen)

    def _offer_attacks(self, chosen: Ability | None) -> None:
        own = self.chosen_attacker.abilities
        if chosen and chosen not in own:
            self.one_off = chosen
        names = {**dict(enumerate(each.name for each in own)), _ONE_OFF: f"{self.one_off} (this once)"}
        self.attack.offer(names, own.index(chosen) if chosen in own else _ONE_OFF)
        self._describe()

    def _describe(self) -> None:
        attack = self.chosen_attack
        summary = sentences.ability_in_words(
            self._game, self.chosen_attacker, attack, self._encounter.options
        )
        text = ", ".join(filter(None, (summary, attack.reach)))
        self.summary.setText(text)
        self.summary.setToolTip(widgets.tip(text))
        self._friendly = attack.is_friendly

    def _show_targets(self, ticked: tuple[int, ...] | None) -> None:
        self.several.setChecked(ticked is not None)
        self.target.setEnabled(ticked is None)
        self.targets.setVisible(ticked is not None)
        blocked = self.targets.blockSignals(True)
        self.targets.clear()
        for row, each in enumerate(self._listed if ticked is not None else ()):
            self.targets.addItem(each.name)
            state = Qt.CheckState.Checked if each.id in (ticked or ()) else Qt.CheckState.Unchecked
            self.targets.item(row).setCheckState(state)
        self.targets.blockSignals(blocked)

    def _several_toggled(self) -> None:
        self._show_targets((self.target.chosen,) if self.several.isChecked() else None)
        self.changed.emit()

    def _retarget(self) -> None:
        if target := plans.likely_target(self._encounter, self.chosen_attacker, self.chosen_attack):
            self.target.choose(target.id)

    def _attacker_chosen(self) -> None:
        self._offer_attacks(
            self.hazards_attack
            if self.attacker.chosen == HAZARD
            else plans.usual_ability(self.chosen_attacker)
        )
        if self.attacker.chosen != HAZARD:
            self._retarget()
        self.changed.emit()

    def _attack_chosen(self) -> None:
        was_friendly = self._friendly
        self._describe()
        if self._friendly != was_friendly:
            self._retarget()
        self.changed.emit()

    def ask_for_attack(self) -> None:
        editor = AttackForm(self._game, live=True)
        editor.show_value(self.chosen_attack)
        name = Form(Combatant, only=("name",), titles={"name": "Trap or hazard"}, live=True)
        stats = Form(self._game.stats_type, only=self._game.attack_types[0].attacker_stats, live=True)
        name.show_value(self.hazard)
        stats.show_value(self.hazard.stats)
        is_hazard = self.attacker.chosen == HAZARD

        def use() -> None:
            self.hazard = replace(name.valid_value(), stats=stats.valid_value())
            self._offer_attackers(self.attacker.chosen)
            self._offer_attacks(editor.valid_value())
            if is_hazard:
                self.hazards_attack = self.one_off
            self.changed.emit()

        title = "Trap or hazard" if is_hazard else "This attack, for this once"
        widgets.pop_up(
            FormDialog(self, title, *((name, stats) if is_hazard else ()), editor, None, use=use, ems=32)
        )
        (name if is_hazard else editor).focus()
