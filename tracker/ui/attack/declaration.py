"""Who uses which ability on whom."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tracker.model import plans
from tracker.model.encounter import Encounter, Waiting
from tracker.model.figures import figures_of
from tracker.model.plans import Plan
from tracker.notation import sentences
from tracker.rules import hitpoints
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.common import abilities_of
from tracker.rules.formats import BY_HAND, by_hand_in
from tracker.ui import commands, theme, widgets, wording
from tracker.ui.attack.captions import cut_short
from tracker.ui.attack.keyed_button import keyed_button
from tracker.ui.attack.targets import TargetList
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.forms.outline_editor import OutlineEditor
from tracker.ui.session import Session
from tracker.words import same_word

HAZARD = 0
KEYS = tuple(f"Alt+{digit}" for digit in range(1, 10))
_ONE_OFF = -1
_LONGEST_SENTENCE = 280


class Declaration(QWidget):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._game = game = session.encounter.game
        self._encounter = Encounter.new(game)
        self.hazard = game.recruit("Trap", 1, "neutral")
        self.one_off: Ability = game.attack_types[0]()
        self.hazards_attack: Ability = self.one_off
        self._adjusted_from: Ability | None = None
        self._abilities: list[Ability] = []
        self._opened_for: int | None = None
        self._aimed_at = ""
        self.attacker, self.attack, self.target = (
            widgets.Combo(name) for name in ("Attacker", "Attack", "Target")
        )
        self.adjust = keyed_button("Adjust…", "Alt+J", self.ask_for_attack)
        self.adjust.setToolTip("Change this ability, for this once")
        self.several = QCheckBox("&Several")
        self._several_asked_for = False
        """The GM ticked it, as against its following from the targets."""
        self.targets = TargetList()
        self.sentence = widgets.label(wrap=True)
        self.description = widgets.label(role=theme.MUTED, wrap=True)
        self.by_hand = widgets.label(role=theme.ALARM, wrap=True)
        self._headings = [widgets.label(text, bold=True) for text in ("Use&r", "&Ability", "&Target")]
        self._lay_out()
        self.attacker.activated.connect(self._attacker_chosen)
        self.attack.activated.connect(self._attack_chosen)
        self.target.activated.connect(self.changed)
        self.several.clicked.connect(self._several_toggled)
        self.targets.changed.connect(self.changed)

    def _lay_out(self) -> None:
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(5)
        grid.setColumnStretch(1, 1)
        user, ability, target = self._headings
        for heading, combo in zip(self._headings, (self.attacker, self.attack, self.target), strict=True):
            heading.setBuddy(combo)
        first = widgets.row(self.attacker, ability, self.attack, self.adjust)
        first.setStretchFactor(self.attacker, 2)
        first.setStretchFactor(self.attack, 3)
        grid.addWidget(user, 0, 0)
        grid.addLayout(first, 0, 1)
        grid.addWidget(target, 1, 0)
        grid.addLayout(widgets.row(self.target, self.targets.buttons, self.several, grow=self.target), 1, 1)
        for line, widget in enumerate((self.targets, self.sentence, self.description, self.by_hand), 2):
            grid.addWidget(widget, line, 0, 1, 2)

    def show_plan(self, encounter: Encounter, plan: Plan) -> None:
        self._encounter, self._users = encounter, encounter.listed()
        self._listed = [each for each in self._users if not each.schedule]  # An event is never a target.
        self._opened_for, self._adjusted_from = plan.waiting, None
        self._offer_attackers(plan.user.id)
        self._offer_attacks(plan.ability)
        names = {
            each.id: each.name + f"  ({hitpoints.in_figures(each)})" * bool(each.max_hp)
            for each in self._listed
        }
        self.target.offer(names)
        self._several_asked_for = False
        self._show_targets(plan.targets, several=len(plan.targets) > 1)

    @property
    def chosen_attacker(self) -> Combatant:
        return self._encounter.find(self.attacker.chosen) or self.hazard

    @property
    def chosen_attack(self) -> Ability:
        return self.one_off if self.attack.chosen == _ONE_OFF else self._abilities[self.attack.chosen]

    @property
    def chosen_targets(self) -> tuple[int, ...]:
        return (self.attacker.chosen,) if self._is_for_itself else self._picked

    @property
    def _picked(self) -> tuple[int, ...]:
        return self.targets.ticked if self.several.isChecked() else (self.target.chosen,)

    @property
    def _is_for_itself(self) -> bool:
        return self.chosen_attack.targets == "self" and self.attacker.chosen != HAZARD

    @property
    def _unadjusted(self) -> Ability | None:
        return self._adjusted_from if self.attack.chosen == _ONE_OFF else self.chosen_attack

    def _waits(self) -> list[Waiting]:
        """For the chosen user, starting with the one that the dialog was opened for."""
        own = [each for each in plans.due_now(self._encounter) if each.who == self.attacker.chosen]
        return sorted(own, key=lambda each: each.id != self._opened_for)

    def resolves(self, *, riposte: bool) -> Waiting | None:
        """What is waiting and would be done with. A riposte may be made with any weapon."""
        ability = self._unadjusted
        for each in self._waits():
            same = ability and (
                same_word(each.ability.name, ability.name) if each.due else each.ability == ability
            )
            if riposte if each.why == "riposte" else same and not riposte:
                return each
        return None

    def choose_ability(self, place: int) -> bool:
        if place >= len(self._abilities):
            return False
        self.attack.choose(place)
        self._attack_chosen()
        return True

    def _offer_attackers(self, chosen: int) -> None:
        names = {each.id: each.name for each in self._users}
        self.attacker.offer({**names, HAZARD: f"{self.hazard} (not in the order)"}, chosen)

    def _offer_attacks(self, chosen: Ability | None) -> None:
        user = self.chosen_attacker
        own = user.abilities
        common = abilities_of(self._game, user)[len(own) :] if user.id else ()
        waiting = [each.ability for each in self._waits() if each.ability not in (*own, *common)]
        self._abilities = known = [*own, *waiting, *common]
        if chosen and chosen not in known:
            self.one_off = chosen
        names = {place: each.name + " (waiting)" * (each in waiting) for place, each in enumerate(known)}
        for place, key in zip(names if len(names) > 1 else (), KEYS, strict=False):
            names[place] += f"   ({commands.native(key)})"
        names[_ONE_OFF] = f"{self.one_off} (this once)"
        self.attack.offer(names, known.index(chosen) if chosen in known else _ONE_OFF)
        self._describe()

    def _describe(self) -> None:
        ability = self.chosen_attack
        unpriced = replace(ability, costs=())  # They are beside it, with what is left.
        sentence = sentences.ability_in_words(
            self._game, self.chosen_attacker, unpriced, self._encounter.options
        )
        sentence = wording.unquoting_by_hand(sentence, "something by hand")
        sentence = sentence[:1].upper() + sentence[1:]
        reach = "" if ability.reach in sentence else ability.reach
        user = self.chosen_attacker
        causes = figures_of(self._encounter, user, ability).causes if user.id else ()
        now = f"now {', '.join(causes)}" if causes else ""
        by_hand = " ".join(dict.fromkeys(by_hand_in(ability)))
        description = ability.description.partition(BY_HAND)[0].strip()
        for label, text in (
            (self.sentence, "; ".join(filter(None, (sentence, reach, now)))),
            (self.description, description),
            (self.by_hand, by_hand and f"{wording.BY_HAND_MARK} {by_hand}"),
        ):
            label.setText(cut_short(" ".join(text.split()), _LONGEST_SENTENCE))
            label.setToolTip(widgets.tip(text[:3000]))
        self.description.setVisible(bool(description))
        self.by_hand.setVisible(bool(by_hand))

    def _show_targets(self, targets: tuple[int, ...], *, several: bool) -> None:
        user, self._aimed_at = self.chosen_attacker, self.chosen_attack.targets
        area, itself = self._aimed_at == "area", self._is_for_itself
        several = (several or area) and not itself
        self.several.setChecked(several)
        self._several_asked_for &= several
        self.several.setVisible(not (area or itself))
        self.target.setVisible(not (several or itself))
        if targets:
            self.target.choose(targets[0])
        listed = self._listed if several else ()
        standing = [each for each in listed if not self._game.is_down(each)]
        self.targets.enemies = [each.id for each in standing if each.side not in (user.side, "neutral")]
        self.targets.allies = [each.id for each in listed if each.side == user.side and not each.dead]
        self.targets.offer(listed, targets)
        self.targets.setVisible(several)
        self.targets.buttons.setVisible(several)
        self._headings[2].setVisible(not itself)
        self._headings[2].setText("&Targets" if several else "&Target")
        self._headings[2].setBuddy(self.targets.names if several else self.target)

    def aim_at(self, ids: Sequence[int], adding: bool) -> None:
        """Those of a row that was clicked. For an area, or with Several ticked, a click adds or removes."""
        ids = [each.id for each in self._listed if each.id in ids]
        if self._is_for_itself or not ids:
            return
        if adding or self._aimed_at == "area" or self._several_asked_for:
            picked = self._picked
            kept = tuple(who for who in picked if who not in ids)
            self._show_targets(kept if set(ids) <= set(picked) else (*kept, *ids), several=True)
        else:
            standing = (who for who in ids if not self._game.is_down(self._encounter[who]))
            self._show_targets((next(standing, ids[0]),), several=False)
        self.changed.emit()

    def _several_toggled(self) -> None:
        self._several_asked_for = self.several.isChecked()
        self._show_targets((self.target.chosen,), several=self.several.isChecked())
        if self.several.isChecked():
            self.targets.setFocus()
        self.changed.emit()

    def _retarget(self) -> None:
        likely = plans.likely_target(self._encounter, self.chosen_attacker, self.chosen_attack)
        self._show_targets((likely.id if likely else self.target.chosen,), several=False)

    def _fit_targets(self) -> None:
        """They stay as long as they suit the ability."""
        was, now = self._aimed_at, self.chosen_attack.targets
        if {was, now} == {"enemy", "area"} or (was != now and self.attacker.chosen == HAZARD):
            self._show_targets(self._picked, several=len(self._picked) > 1 and was != "area")
        elif was != now:
            self._retarget()

    def _aim_as_it_waits(self) -> bool:
        if waiting := self.resolves(riposte=False):
            targets = plans.plan_for_waiting(self._encounter, waiting).targets
            self._show_targets(targets, several=len(targets) > 1)
        return waiting is not None

    def _attacker_chosen(self) -> None:
        targets, self._adjusted_from = self._picked, None
        if self.attacker.chosen == HAZARD:
            self._offer_attacks(self.hazards_attack)
            self._show_targets(targets, several=len(targets) > 1)
        else:
            waiting = next((each.ability for each in self._waits() if each.why != "riposte"), None)
            self._offer_attacks(waiting or plans.usual_ability(self._encounter, self.chosen_attacker))
            if not self._aim_as_it_waits():
                self._retarget()
        self.changed.emit()

    def _attack_chosen(self) -> None:
        self._describe()
        if not self._aim_as_it_waits():
            self._fit_targets()
        self.changed.emit()

    def ask_for_attack(self) -> None:
        editor = OutlineEditor(Context.of(self._session, self.chosen_attacker))
        editor.show_value(self.chosen_attack)
        name = Form(Combatant, only=("name",), titles={"name": "Trap or hazard"}, live=True)
        stats = Form(self._game.stats_type, only=self._game.attack_types[0].attacker_stats, live=True)
        name.show_value(self.hazard)
        stats.show_value(self.hazard.stats)
        is_hazard = self.attacker.chosen == HAZARD

        def use() -> None:
            self.hazard = replace(name.valid_value(), stats=stats.valid_value())
            self._offer_attackers(self.attacker.chosen)
            adjusted, self._adjusted_from = editor.valid_value(), self._unadjusted
            self._offer_attacks(adjusted)
            self._fit_targets()
            if is_hazard:
                self.hazards_attack = self.one_off
            self.changed.emit()

        title = "Trap or hazard" if is_hazard else f"{self.chosen_attack}, for this once"
        widgets.pop_up(
            FormDialog(self, title, *((name, stats) if is_hazard else ()), editor, None, use=use, ems=32)
        )
        (name if is_hazard else editor).focus()
