"""The options that the user and each defender may tick."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.model import plans, prices
from tracker.model.encounter import Encounter
from tracker.model.plans import Plan
from tracker.notation import sentences
from tracker.rules.ability import Option
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.resolution import Ticked
from tracker.ui import commands, theme, widgets
from tracker.ui.attack import captions

KEYS = tuple(f"Ctrl+{digit}" for digit in range(1, 10))
_LINES_IN_SIGHT = 5


class Offered(NamedTuple):
    owner: Combatant
    option: Option

    @property
    def key(self) -> tuple[int, str]:
        return self.owner.id, self.option.name


def offered(encounter: Encounter, plan: Plan, defenders: Iterable[Combatant]) -> list[Offered]:
    """The user's come first, so their keys do not depend on the target."""
    game, user = encounter.game, plan.user
    is_extra = prices.interrupts(encounter, plan) or not encounter.order.action_points
    abilities = plans.abilities_used(game, user, plan.ability)
    found = [
        Offered(user, option)
        for each in abilities
        for option in plans.options_for(game, user, each)
        if not option.out_of_turn
        or (is_extra and each is plan.ability)
        or plan.ticked.get((user.id, option.name))
    ]
    found += [
        Offered(defender, option)
        for defender in defenders
        for each in abilities
        for option in plans.options_against(game, defender, each)
    ]
    return list({each.key: each for each in found}.values())


@lru_cache(maxsize=256)
def _in_words(option: Option) -> tuple[str, ...]:
    return *map(sentences.modifier_in_words, option.modifiers), *map(sentences.step_in_words, option.steps)


class _Row(QWidget):
    def __init__(self, panel: "Options", place: int) -> None:
        super().__init__()
        self.key = widgets.label(commands.native(KEYS[place]) if place < len(KEYS) else "", role=theme.MUTED)
        self.box = QCheckBox()
        self.box.clicked.connect(lambda ticked: panel.set_times(place, int(ticked)))
        self.times = widgets.Combo("")
        self.times.setMinimumContentsLength(2)
        self.times.activated.connect(lambda: panel.set_times(place, self.times.chosen))
        self.about = widgets.OneLine(role=theme.MUTED)
        self.setLayout(widgets.row(self.key, self.box, self.times, self.about, grow=self.about))

    def show_option(self, game: Game, each: Offered, times: int, *, fixed: bool) -> None:
        owner, option = each
        name = captions.cut_short(option.name)
        name = name if option.on == "attack" else f"{captions.cut_short(owner.name, 16)}: {name}"
        self.box.setText(widgets.caption(name))
        self.box.setChecked(times > 0)
        self.times.setAccessibleName(f"Times: {name}")
        self.times.offer({count: f"×{count}" for count in range(option.most + 1)}, times)
        self.times.setVisible(option.most > 1)
        price = captions.costs(game, owner, prices.of_options([Ticked(option, max(1, times))]))
        does = _in_words(option)
        if option.most > 1 and option.description and option not in owner.options:
            does = ()  # The game has said what each one adds, in its own words.
        about = "; ".join(
            filter(None, ("after the roll" * option.after_roll, price, *(does or [option.description])))
        )
        self.about.setText(about)
        self.setToolTip(widgets.tip(f"{option.name}: {about}\n{option.description}".strip()))
        self.setEnabled(not fixed)


class Options(QWidget):
    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._game = game
        self.ticked: dict[tuple[int, str], int] = {}
        self.offered: Sequence[Offered] = ()
        self._shown: Mapping[tuple[int, str], int] = {}
        self._rows: list[_Row] = []
        self._column = widgets.column()
        self._column.setSpacing(0)
        self._column.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._area = widgets.scrolling(widgets.holding(self._column))
        self.setLayout(widgets.column(self._area))
        self.tab_from: QWidget | None = None

    def offer(self, options: Sequence[Offered], ticked: Mapping[tuple[int, str], int], *, paid: bool) -> None:
        """With `paid`, it is too late to change what the user takes before the roll."""
        self.offered, self._shown = options, ticked
        while (place := len(self._rows)) < len(options):
            self._rows.append(_Row(self, place))
            self._column.addWidget(self._rows[-1])
            if self.tab_from:
                widgets.tab_after(self.tab_from, self)
        for row, each in zip(self._rows, options, strict=False):
            fixed = paid and each.option.on == "attack" and not each.option.after_roll
            row.show_option(self._game, each, ticked.get(each.key, 0), fixed=fixed)
        for place, row in enumerate(self._rows):
            row.setVisible(place < len(options))
        in_sight = self._rows[: min(len(options), _LINES_IN_SIGHT)]
        self._area.setFixedHeight(sum(row.sizeHint().height() for row in in_sight))
        self.setVisible(bool(options))

    def take_once_more(self, place: int) -> None:
        """Past the most that it allows, it is unticked."""
        if place < len(self.offered) and self._rows[place].isEnabled():
            each = self.offered[place]
            self._area.ensureWidgetVisible(self._rows[place], 0, 0)
            self.set_times(place, (self._shown.get(each.key, 0) + 1) % (each.option.most + 1))

    def set_times(self, place: int, times: int) -> None:
        chosen = self.offered[place]
        rivals = [each.key for each in self.offered if each.option.out_of_turn and chosen.option.out_of_turn]
        self.ticked = {**self.ticked, **dict.fromkeys(rivals, 0), chosen.key: times}
        self.changed.emit()
