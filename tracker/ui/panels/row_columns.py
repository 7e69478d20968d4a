"""What the rows of a list have in common, so that their columns line up."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import NamedTuple

from tracker.identity import by_identity, for_each_changed
from tracker.model.encounter import Encounter
from tracker.rules.attack import Options
from tracker.rules.combatant import Combatant
from tracker.rules.defenses import Defense
from tracker.rules.effective import Effective
from tracker.rules.game import Game
from tracker.words import word_key

_MOST_DEFENSES = 4
_LONGEST_HEADING = 12
# Enough to meet every kind of creature in a real fight, and few enough to look at for each edit.
_STAT_BLOCKS_READ = 40


class DefenseColumn(NamedTuple):
    key: str
    heading: str
    short: str
    figure: str
    """Each is the longest that the column holds."""


class RowColumns(NamedTuple):
    longest_name: str = ""
    timeline: bool = False
    portraits: bool = False
    defenses: tuple[DefenseColumn, ...] = ()

    @classmethod
    def of(cls, encounter: Encounter) -> "RowColumns":
        return _columns(encounter.game, encounter.options, _occupants(encounter.combatants))


@dataclass(frozen=True)
class _Occupant:
    """What the columns depend on. It leaves out effects and wounds, so that no column moves in mid-fight."""

    id: int
    name: str
    kind: str
    stats: object
    has_portrait: bool
    has_body: bool
    is_event: bool
    combatant: Combatant = field(compare=False)


@for_each_changed
def _occupants(it: Combatant) -> _Occupant:
    marks = bool(it.portrait), bool(it.locations), bool(it.schedule)
    return _Occupant(it.id, it.name, it.base_name or it.name, it.stats, *marks, it)


@by_identity(1)
def _columns(game: Game, options: Options, occupants: Sequence[_Occupant]) -> RowColumns:
    usual = [game.defenses(Effective(game, each.combatant), options) for each in _one_of_each_kind(occupants)]
    return RowColumns(
        max([each.name for each in occupants], key=len, default=""),
        game.order(options).timeline,
        any(each.has_portrait for each in occupants),
        _defense_columns(game, usual),
    )


def _one_of_each_kind(occupants: Sequence[_Occupant]) -> list[_Occupant]:
    """In the order in which they joined, which no turn changes."""
    joined = sorted([each for each in occupants if not each.is_event], key=attrgetter("id"))
    if len(joined) > _STAT_BLOCKS_READ:
        joined = list({each.kind: each for each in joined}.values())
    return joined[:_STAT_BLOCKS_READ]


def _defense_columns(game: Game, usual: Iterable[tuple[Defense, ...]]) -> tuple[DefenseColumn, ...]:
    columns: dict[str, list[Defense]] = {}
    places: dict[str, int] = {}
    for defenses in usual:
        for place, each in enumerate(defenses):
            columns.setdefault(each.key, []).append(each)
            places[each.key] = max(place, places.get(each.key, 0))
    named = game.named_stats  # These come first and in the GM's order, whoever lacks some.
    places |= {word_key(name): place for place, name in enumerate(named, start=-len(named))}
    return tuple(
        DefenseColumn(
            key,
            max([each.name for each in columns[key]], key=len)[:_LONGEST_HEADING],
            max([each.short for each in columns[key]], key=len),
            re.sub("[0-9]", "0", max(["00", *(each.figure for each in columns[key])], key=len)),
        )
        for key in sorted(columns, key=lambda key: (places[key], -len(columns[key])))[:_MOST_DEFENSES]
    )
