"""The list that the Condition button drops."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu, QWidget

from tracker.dice.notation import parse_dice
from tracker.model import effects
from tracker.model.actions import for_each
from tracker.notation.shorthand.conditions import condition_names
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.makeup import modifiers_of, triggers_of
from tracker.rules.vocabulary import Effect
from tracker.ui import widgets, wording
from tracker.ui.session import Session

DURATIONS: Mapping[str, tuple[dict[str, object], str]] = {
    "Until removed": ({"lasts": "removed"}, ""),
    "Until its next turn starts": ({"lasts": "start"}, "start"),
    "Until its next turn ends": ({"lasts": "end"}, "end"),
    "1 round": ({"lasts": "rounds", "rounds": 1}, "1r"),
    **{f"{count} rounds": ({"lasts": "rounds", "rounds": count}, f"{count}r") for count in (2, 3, 4, 5, 10)},
    "Until the fight ends": ({"lasts": "fight"}, "until fight"),
}
"""What each sets in an effect, and its shorthand."""
_AMOUNTS = ("1", "2", "3", "5", "1d4", "1d6", "1d8", "2d6")
_MOST_LISTED = 30


def needs_a_value(game: Game, effect: Effect) -> bool:
    steps = [step for trigger in triggers_of(game, effect) for step in trigger.steps]
    return any(each.per_value for each in modifiers_of(game, effect)) or any(
        getattr(step, "of_value", False) for step in steps
    )


class ConditionMenu(QMenu):
    """`ask` opens the prompt on a line, for whatever needs a number."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        targets: Sequence[Combatant],
        library: Sequence[Effect],
        ask: Callable[[str], None],
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._targets, self._ask = session, targets, ask
        self._game = game = session.encounter.game
        _entry(self, "Type it…", partial(ask, ""))
        self._add_endings()
        persistent = self.addMenu("Persistent damage")
        for kind in game.persistent_types:
            self._add_persistent(persistent, kind)
        self._add_library(sorted(library, key=lambda each: each.name.casefold()))
        self.addSeparator()
        for name in sorted(condition_names(session.encounter), key=str.casefold):
            self._add_condition(self, Effect(name=name))
        for name in game.states:
            _entry(self, name, partial(self._give, Effect(name=name)))

    def _add_endings(self) -> None:
        borne = dict.fromkeys(effect.name for each in self._targets for effect in each.effects)
        if borne:
            menu = self.addMenu("End")
            for name in borne:
                ids = [each.id for each in self._targets if any(it.name == name for it in each.effects)]
                _entry(
                    menu,
                    name,
                    partial(self._session.act, f"End {name}", for_each(ids, effects.end, name=name)),
                )

    def _add_persistent(self, parent: QMenu, kind: str) -> None:
        menu = parent.addMenu(widgets.caption(wording.capitalised(kind)))
        for amount in _AMOUNTS:
            _entry(menu, amount, partial(self._give, Effect(name=kind, persistent=parse_dice(amount))))
        _entry(menu, "Another amount, or for a time…", partial(self._ask, f"{kind} "))

    def _add_library(self, kept: Sequence[Effect]) -> None:
        """A long library is split by first letter."""
        if not kept:
            return
        library = self.addMenu("From the library")
        letters: dict[str, QMenu] = {}
        for effect in kept:
            letter = effect.name[:1].upper()
            if len(kept) > _MOST_LISTED and letter not in letters:
                letters[letter] = library.addMenu(widgets.caption(letter))
            self._add_condition(letters.get(letter, library), effect, is_kept=True)

    def _add_condition(self, parent: QMenu, effect: Effect, *, is_kept: bool = False) -> None:
        if not is_kept and needs_a_value(self._game, effect):
            _entry(parent, f"{effect.name}…", partial(self._ask, f"{effect.name} "))
            return
        menu = parent.addMenu(widgets.caption(effect.name))
        menu.aboutToShow.connect(partial(self._add_durations, menu, effect, is_kept))

    def _add_durations(self, menu: QMenu, effect: Effect, is_kept: bool) -> None:
        if not menu.isEmpty():
            return
        if is_kept:
            _entry(
                menu, f"As kept{effect.duration() and ':'}{effect.duration()}", partial(self._give, effect)
            )
        for words, (fields, _) in DURATIONS.items():
            _entry(menu, words, partial(self._give, replace(effect, timed_by="bearer", **fields)))
        _entry(menu, "With a value, or another end…", partial(self._ask, f"{effect.name} "))
        menu.setToolTipsVisible(True)
        for action in menu.actions():
            action.setToolTip(widgets.tip(wording.what_it_does(self._game, effect)))

    def _give(self, effect: Effect) -> None:
        ids = [each.id for each in self._targets]
        label = "Persistent damage" if effect.persistent else effect.name
        self._session.act(label, partial(effects.give, ids=ids, effect=effect))


def _entry(menu: QMenu, text: str, chosen: Callable[[], object]) -> None:
    menu.addAction(widgets.caption(text)).triggered.connect(lambda: chosen())
