"""What a combatant is suffering, and what it has left to spend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.model import effects, timers
from tracker.notation import sentences
from tracker.rules.combatant import Combatant
from tracker.rules.effective import definition
from tracker.rules.vocabulary import Effect
from tracker.ui import theme, widgets, wording
from tracker.ui.forms.lists import ShortList
from tracker.ui.inspector.pages import Page
from tracker.ui.session import Session
from tracker.words import listed


class EffectsPage(Page):
    def __init__(self, session: Session, run: Callable[[str], None]) -> None:
        super().__init__(session.encounter.game)
        self._session = session
        self.borne = ShortList("Effects")
        self.borne.currentRowChanged.connect(self._explain)
        self._about = widgets.label(role=theme.MUTED, wrap=True)
        self.add = widgets.button("Add…", partial(run, "condition"))
        self.end = widgets.button("End", partial(self._end, paying=False))
        self.pay = widgets.button("", partial(self._end, paying=True))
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
        parts = (
            self.borne,
            self._about,
            buttons,
            self._spending,
            self.form("resources", "traits", "options"),
            self.state,
        )
        self.setLayout(widgets.column(*parts, None, margin=8))

    def _effect(self) -> Effect | None:
        borne = self.combatant.effects
        return borne[self.borne.currentRow()] if borne else None

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        super().show_combatant(combatant, discard=discard)
        time_left = partial(timers.time_left, self._session.encounter, combatant)
        self.borne.show_lines(
            [
                f"{'Persistent ' * bool(each.persistent)}{each}, {time_left(each)}"
                for each in combatant.effects
            ]
        )
        gauges = wording.gauges(self.game, combatant)
        self.gauges.show_lines([f"{each.label}: {each.left} of {each.maximum}" for each in gauges])
        self._spending.setVisible(bool(gauges))
        self._explain()

    def _explain(self) -> None:
        effect = self._effect()
        self.end.setEnabled(effect is not None)
        price = effects.remedy(self.game, effect) if effect else ()
        self.pay.setVisible(bool(price))
        self.pay.setText(widgets.caption(f"End for {listed(price)}"))
        if effect:
            known = definition(self.game, effect)
            own = [f"{sentences.modifier_in_words(each)}." for each in effect.modifiers]
            about = " ".join([known.description if known else "", effect.description, *own]).strip()
            self._about.setText(about or "What it does is left to the GM.")
        else:
            self._about.setText("No conditions or persistent damage.")

    def _end(self, *, paying: bool) -> None:
        if effect := self._effect():
            self._session.act(
                f"End {effect.name}",
                partial(effects.end, who=self.combatant.id, name=effect.name, paying=paying),
            )

    def _adjust(self, by: int) -> None:
        gauge = wording.gauges(self.game, self.combatant)[self.gauges.currentRow()]
        self._session.act(gauge.label, gauge.adjusted(by))

    def focus(self) -> None:
        (self.borne if self._effect() else self.add).setFocus()
