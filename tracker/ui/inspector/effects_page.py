"""What a combatant bears, and what it has left to spend."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.model import effects
from tracker.rules.combatant import Combatant
from tracker.rules.makeup import ending_save
from tracker.rules.vocabulary import Effect
from tracker.ui import theme, widgets, wording
from tracker.ui.card import phrases
from tracker.ui.dialogs.check import check_dialog
from tracker.ui.forms import item_keys
from tracker.ui.forms.lists import ShortList
from tracker.ui.forms.outline_editor import edit_in_outline
from tracker.ui.inspector.card_list import Card, CardList
from tracker.ui.inspector.pages import Page
from tracker.ui.session import Session
from tracker.words import listed


class EffectsPage(Page):
    def __init__(self, session: Session, run: Callable[[str], None]) -> None:
        super().__init__(session.encounter.game, session)
        self._session = session
        self.borne = CardList("Effects")
        self.borne.setMinimumHeight(7 * self.fontMetrics().height())
        self.borne.currentRowChanged.connect(self._show_buttons)
        self.borne.doubleClicked.connect(self._edit)
        self._empty = widgets.label("No conditions, buffs or persistent damage.", role=theme.MUTED, wrap=True)
        keys = item_keys.ItemKeys(self.borne)
        self.add = keys.button("Add…", item_keys.NEW, partial(run, "condition_in_full"))
        self.edit = keys.button("Edit…", item_keys.EDIT, self._edit)
        self.end = keys.button("End", item_keys.REMOVE, partial(self._end, paying=False))
        self.keep = widgets.button("To library", self._to_library)
        self.save = widgets.button("Roll its save…", self._roll_save)
        self.pay = widgets.button("", partial(self._end, paying=True))
        self.gauges = ShortList("Points and counters", most=5)
        spend, give = (
            widgets.button(text, partial(self._adjust, by)) for text, by in (("Spend 1", -1), ("Give 1", 1))
        )
        heading = widgets.label("Left to spend", bold=True, role=theme.ACCENT)
        self._spending: QWidget = widgets.holding(
            widgets.column(
                heading, widgets.row(self.gauges, widgets.column(spend, give, None), grow=self.gauges)
            )
        )
        self.state = self.form(part="state")
        buttons = widgets.row(self.add, self.edit, self.end), widgets.row(self.keep, self.save), self.pay
        parts = (self._empty, self.borne, *buttons, self._spending, self.state)
        layout = widgets.column(*parts, None, margin=8)
        layout.setStretchFactor(self.borne, 100)
        self.setLayout(layout)

    def _effect(self) -> Effect | None:
        return self.combatant.effects[self.borne.currentRow()] if self.combatant.effects else None

    def show_combatant(self, combatant: Combatant, *, discard: bool = False) -> None:
        had_keys = self.window().focusWidget()
        super().show_combatant(combatant, discard=discard)
        self.borne.show_cards([self._card(each) for each in combatant.effects])
        self.borne.setVisible(bool(combatant.effects))
        self._empty.setVisible(not combatant.effects)
        gauges = wording.gauges(self.game, combatant)
        self.gauges.show_lines([f"{each.label}: {each.left} of {each.maximum}" for each in gauges])
        self._spending.setVisible(bool(gauges))
        self._show_buttons()
        # Qt would pass the keys on to the next field, where whatever is typed next would change a number.
        if had_keys and self.isAncestorOf(had_keys) and not had_keys.isVisibleTo(self):
            self._keys_to_list()

    def _keys_to_list(self) -> None:
        """That of the effects or, with none left, that of the combatants."""
        if self.combatant.effects:
            self.borne.setFocus()
        else:
            self.done.emit()

    def _card(self, effect: Effect) -> Card:
        does = wording.what_it_does(self.game, effect) or "What it does is left to the GM."
        text = f"{does}\n{wording.how_it_ends(self._session.encounter, self.combatant, effect)}"
        key = (effect.name, bool(effect.persistent))
        return Card(key, phrases.effect_title(effect), "secret" * effect.secret, text)

    def _show_buttons(self) -> None:
        effect = self._effect()
        for button in (self.edit, self.end, self.keep):
            button.setVisible(effect is not None)
        self.save.setVisible(bool(effect and ending_save(self.game, effect)))
        price = effects.remedy(self.game, effect) if effect else ()
        self.pay.setVisible(bool(price))
        self.pay.setText(widgets.caption(f"End for {listed(price)}"[:40]))

    def _edit(self) -> None:
        if effect := self._effect():
            who = self.combatant.id

            def keep(edited: Effect) -> None:
                self._session.attempt(
                    f"Edit {effect.name}", partial(effects.edit, who=who, old=effect, new=edited)
                )

            edit_in_outline(self, f"{self.combatant}: {effect}", self.context, effect, keep)

    def _end(self, *, paying: bool) -> None:
        if effect := self._effect():
            who = self.combatant.id
            # Persistent damage may share its name with a condition, so the very effect is removed.
            action = (
                partial(effects.end, who=who, name=effect.name, paying=True)
                if paying
                else partial(effects.remove, who=who, effect=effect)
            )
            self._keys_to_list()
            self._session.act(f"End {effect.name}", action)

    def _roll_save(self) -> None:
        self._keys_to_list()
        check_dialog(self, self._session, [self.combatant], self._effect())

    def _to_library(self) -> None:
        if effect := self._effect():
            self._session.keep(effect)

    def _adjust(self, by: int) -> None:
        gauge = wording.gauges(self.game, self.combatant)[self.gauges.currentRow()]
        self._session.act(gauge.label, gauge.adjusted(by))

    def focus(self) -> None:
        (self.borne if self._effect() else self.add).setFocus()
