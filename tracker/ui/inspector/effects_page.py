"""What a combatant is suffering, and what it has left to spend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.model import effects, timers
from tracker.rules.combatant import Combatant
from tracker.rules.effects import Condition, Effect, Persistent
from tracker.ui import theme, widgets, wording
from tracker.ui.forms.lists import ShortList
from tracker.ui.inspector.pages import Page
from tracker.ui.session import Session


class EffectsPage(Page):
    def __init__(self, session: Session, run: Callable[[str], None]) -> None:
        super().__init__(session.encounter.game)
        self._session = session
        self.borne = ShortList("Effects")
        self.borne.currentRowChanged.connect(self._explain)
        self._about = widgets.label(role=theme.MUTED, wrap=True)
        self.add = widgets.button("Add…", partial(run, "condition"))
        self.end = widgets.button("End", partial(self._end, paying=False))
        remedy = self.game.remedy
        price = f"End for {remedy.points} {remedy.pool.short}" if remedy else ""
        self.pay = widgets.button(price, partial(self._end, paying=True))
        self.gauges = ShortList("Points and counters")
        spend, give = (
            widgets.button(text, partial(self._adjust, by)) for text, by in (("Spend 1", -1), ("Give 1", 1))
        )
        heading = widgets.label("Left to spend", bold=True, role=theme.ACCENT)
        self._spending: QWidget = widgets.holding(
            widgets.column(heading, self.gauges, widgets.row(spend, give, None))
        )
        buttons = widgets.row(self.add, self.end, self.pay, None)
        self.state = self.form(part="state")
        parts = (self.borne, self._about, buttons, self._spending, self.form("counters"), self.state)
        self.setLayout(widgets.column(*parts, None, margin=8))

    def _effect(self) -> Effect | None:
        borne: tuple[Effect, ...] = (*self.combatant.persistent, *self.combatant.conditions)
        return borne[self.borne.currentRow()] if borne else None

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        super().show_combatant(combatant, discard=discard)
        time_left = partial(timers.time_left, self._session.encounter, combatant)
        lines = [f"Persistent {each}" for each in combatant.persistent]
        self.borne.show_lines(lines + [f"{each}, {time_left(each)}" for each in combatant.conditions])
        gauges = wording.gauges(self.game, combatant)
        self.gauges.show_lines([f"{each.label}: {each.left} of {each.maximum}" for each in gauges])
        self._spending.setVisible(bool(gauges))
        self._explain()

    def _explain(self) -> None:
        effect = self._effect()
        self.end.setEnabled(effect is not None)
        self.pay.setVisible(self.game.remedy is not None and isinstance(effect, Persistent))
        if isinstance(effect, Condition):
            carried = [f"{each[0].upper()}{each[1:]}." for each in effect.carried()]
            about = " ".join([self.game.conditions.get(effect.name, ""), *carried]).strip()
            self._about.setText(about or "What it does is left to the GM.")
        else:
            self._about.setText(
                "Taken as each of its turns ends." if effect else "No conditions or persistent damage."
            )

    def _end(self, *, paying: bool) -> None:
        effect, who = self._effect(), self.combatant.id
        if isinstance(effect, Condition):
            self._session.act(f"End {effect.name}", partial(effects.end, who=who, name=effect.name))
        elif effect:
            self._session.act(
                f"End {effect.type}",
                partial(effects.end_persistent, who=who, kind=effect.type, paying=paying),
            )

    def _adjust(self, by: int) -> None:
        gauge = wording.gauges(self.game, self.combatant)[self.gauges.currentRow()]
        self._session.act(gauge.label, gauge.adjusted(by))

    def focus(self) -> None:
        (self.borne if self._effect() else self.add).setFocus()
