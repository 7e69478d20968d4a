"""What the rows of a list have in common, so that their columns line up."""

import re
from operator import attrgetter
from typing import NamedTuple

from tracker.model.encounter import Encounter
from tracker.rules.combatant import Combatant
from tracker.rules.defenses import Defense
from tracker.rules.effective import Effective
from tracker.words import word_key

_MOST_DEFENSES = 4
_LONGEST_HEADING = 12
# Enough to meet every kind of creature in a real fight, and few enough to look at for each key.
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
        combatants = encounter.combatants
        return cls(
            max([each.name for each in combatants], key=len, default=""),
            encounter.order.timeline,
            any(each.portrait for each in combatants),
            _defense_columns(encounter),
        )


class _Reading(NamedTuple):
    stats: object
    """Held, so that no other stats can have its id."""
    options: object
    has_body: bool
    defenses: tuple[Defense, ...]


_readings: dict[int, _Reading] = {}


def _one_of_each_kind(encounter: Encounter) -> list[Combatant]:
    """In the order in which they joined, which no turn changes."""
    joined = sorted([each for each in encounter.combatants if not each.schedule], key=attrgetter("id"))
    if len(joined) > _STAT_BLOCKS_READ:
        joined = list({each.base_name or each.name: each for each in joined}.values())
    return joined[:_STAT_BLOCKS_READ]


def _usual_defenses(encounter: Encounter) -> list[tuple[Defense, ...]]:
    """Without effects, so that no column moves in mid-fight. Kept for as long as the stats stay the same."""
    game, options = encounter.game, encounter.options
    found = {}
    for each in _one_of_each_kind(encounter):
        key, has_body = id(each.stats), bool(each.locations)
        known = _readings.get(key)
        if known is None or known.options is not options or known.has_body != has_body:
            known = _Reading(each.stats, options, has_body, game.defenses(Effective(game, each), options))
        found[key] = known
    _readings.clear()
    _readings.update(found)
    return [each.defenses for each in found.values()]


def _defense_columns(encounter: Encounter) -> tuple[DefenseColumn, ...]:
    columns: dict[str, list[Defense]] = {}
    places: dict[str, int] = {}
    for defenses in _usual_defenses(encounter):
        for place, each in enumerate(defenses):
            columns.setdefault(each.key, []).append(each)
            places[each.key] = max(place, places.get(each.key, 0))
    named = encounter.game.named_stats  # These come first and in the GM's order, whoever lacks some.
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
