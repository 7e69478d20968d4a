"""The GM's last word on each attack, save and amount of an ability."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.model.logging_referee import Overrulable
from tracker.model.plans import Spot
from tracker.rules.ability import Ability
from tracker.rules.resolution import AS_ROLLED, Overrule
from tracker.rules.vocabulary import Amount
from tracker.schema.fields import Field, number
from tracker.ui import widgets
from tracker.ui.forms.editors import TextEditor

_FOR_AN_ALLY = {"miss": "It fails", "hit": "It works", "critical": "Critical"}


def _shares_its_roll(ability: Ability) -> bool:
    return any(isinstance(step, Amount) and step.share for step in ability.every_step)


class Overrules(QWidget):
    """It shows the result that is being rolled for, until the GM picks or overrules one."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.given: dict[Spot, Overrule] = {}
        self._found: dict[Spot, Overrulable] = {}
        self._friendly: dict[str, Ability] = {}
        self._held = False
        self._shown: Spot | None = None
        self.result = widgets.Combo("Result to overrule")
        self.ruling = widgets.Combo("Outcome")
        self.ruling.setMinimumContentsLength(8)
        self.amount = TextEditor(
            Field("amount", int, True, number("Amount", hint="As rolled", low=0)), live=True
        )
        self.amount.setAccessibleName("Overruled amount")
        self.amount.setFixedWidth(5 * self.fontMetrics().height())
        self._heading, self._outcome, self._amount = (
            widgets.label("&Overrule"),
            widgets.label("o&utcome"),
            widgets.label(),
        )
        self._outcome.setBuddy(self.ruling)
        self._amount.setBuddy(self.amount)
        parts = (self._heading, self.result, self._outcome, self.ruling, self._amount, self.amount)
        layout = widgets.row(*parts)
        layout.setStretchFactor(self.result, 100)
        layout.addStretch(1)
        self.setLayout(layout)
        self.result.activated.connect(self._picked)
        self.ruling.activated.connect(lambda: self._overrule(ruling=self.ruling.chosen))
        self.amount.edited.connect(lambda amount: self._overrule(amount=amount))
        self.amount.faulted.connect(self._faulted)

    @property
    def fault(self) -> str:
        return self.amount.fault and f"Overruled amount: {self.amount.fault}"

    def forget(self) -> None:
        self.given, self._held, self._shown = {}, False, None

    def follow_the_dice(self) -> None:
        self._held = bool(self.amount.fault)

    def offer(
        self,
        found: Sequence[Overrulable],
        names: Mapping[Spot, str],
        in_hand: Overrulable | None,
        abilities: Sequence[Ability],
    ) -> None:
        self._found = {Spot(each.target, each.path): each for each in found}
        self._friendly = {each.name: each for each in abilities if each.is_friendly}
        chosen = self._shown
        if in_hand and not (self._held and chosen in self._found):
            chosen = Spot(in_hand.target, in_hand.path)
        marked = {spot: name + "  (overruled)" * (spot in self.given) for spot, name in names.items()}
        self.result.offer(marked, chosen)
        self.result.setToolTip(widgets.tip(self.result.currentText()))
        self.result.setVisible(len(names) > 1)
        self.setVisible(bool(names))
        self._show()

    def _show(self) -> None:
        spot, several = self.result.chosen, len(self._found) > 1
        overrule, moved = self.given.get(spot, AS_ROLLED), spot != self._shown
        self._shown = spot
        if moved or spot is None:
            self.amount.show_value(overrule.amount, discard=True)
        if spot is None:
            return
        found = self._found[spot]
        is_save = "success" in found.rulings
        friendly = self._friendly.get(found.label) if found.rulings and not is_save else None
        has_amount = _shares_its_roll(friendly) if friendly else not is_save
        words = _FOR_AN_ALLY if friendly else {}
        rulings = {each: words.get(each, each.capitalize()) for each in found.rulings}
        self.ruling.offer({None: "As rolled", **rulings}, overrule.ruling)
        is_damage = found.label == "Damage" or (found.rulings and not friendly)
        self._amount.setText("&damage" if is_damage else "a&mount")
        self._heading.setBuddy(self.result if several else self.ruling if rulings else self.amount)
        self._outcome.setVisible(several and bool(rulings))
        self.ruling.setVisible(bool(rulings))
        self._amount.setVisible(has_amount)
        self.amount.setVisible(has_amount)

    def _picked(self) -> None:
        self._held = True
        self._show()

    def _faulted(self, fault: str) -> None:
        if fault or self.amount.isModified():  # Not when it is only shown another result.
            self._held = True
            self.changed.emit()

    def _overrule(self, **change: Any) -> None:
        spot, self._held = self.result.chosen, True
        overrule = replace(self.given.pop(spot, AS_ROLLED), **change)
        if overrule != AS_ROLLED:
            self.given[spot] = overrule
        self.changed.emit()
