"""The two ways to make a fight harder or easier: the number of one foe, and the scale of their hitpoints."""

from dataclasses import dataclass
from itertools import groupby
from random import Random
from typing import ClassVar, Literal

from msgspec.structs import replace

from tracker.analysis.random_referee import RandomReferee
from tracker.analysis.readiness import check_ready
from tracker.errors import Refusal
from tracker.model import groups, interpreter, roster
from tracker.model.draft import Draft
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.model.naming import split_number
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.schema.fields import MAX_NUMBER
from tracker.words import listed

_MOST_FOES, _MOST_PERCENT = 50, 2000


def foes_by_name(encounter: Encounter) -> dict[str, list[Combatant]]:
    """Goblin 1 and Goblin 2 are both Goblin. The fallen no longer count."""
    named: dict[str, list[Combatant]] = {}
    for each in encounter.party_first():
        if each.side == "foes" and not encounter.game.is_down(each):
            named.setdefault(split_number(each.name)[0], []).append(each)
    return named


@dataclass(frozen=True)
class FoeCount:
    by: ClassVar[str] = "number"
    noun: ClassVar[str] = "number of {}"

    foe: str
    value: int

    def __str__(self) -> str:
        return f"{self.value} × {self.foe}"

    @classmethod
    def present(cls, encounter: Encounter, foe: str) -> int:
        return len(foes_by_name(encounter)[foe])

    @classmethod
    def values(cls, encounter: Encounter, foe: str) -> list[int]:
        named, present = foes_by_name(encounter), cls.present(encounter, foe)
        most = min(max(_MOST_FOES, 4 * present), present + MAX_COMBATANTS - len(encounter.combatants))
        try:
            check_ready(adjusted(encounter, cls(foe, 0)))
        except Refusal:
            return list(range(1, most + 1))
        return list(range(len(named) == 1, most + 1))

    def apply(self, draft: Draft) -> None:
        """The unhurt go first, and whoever is acting last. Newcomers are unhurt copies of the first."""
        present = foes_by_name(draft.snapshot())[self.foe]
        by_claim = sorted(
            present, key=lambda each: (not groups.is_acting(draft, each), each.hp >= each.max_hp)
        )
        if leaving := by_claim[self.value :]:
            roster.remove(draft, [each.id for each in leaving])
        if self.value > len(present):
            # Under way, a roll for their places would make it another fight than the one that was forecast.
            initiative = present[0].initiative if draft.running else None
            copy = replace(roster.unharmed(draft.game, present[0]), initiative=initiative)
            roster.add(draft, [copy] * (self.value - len(present)))


@dataclass(frozen=True)
class HitpointScale:
    by: ClassVar[str] = "hitpoints"
    noun: ClassVar[str] = "scale of {}'s hitpoints"

    foe: str
    value: int
    """A percentage."""

    def __str__(self) -> str:
        return f"{self.foe} at {self.value}% hitpoints"

    @classmethod
    def present(cls, encounter: Encounter, foe: str) -> int:
        return 100

    @classmethod
    def values(cls, encounter: Encounter, foe: str) -> list[int]:
        """One for each run of percentages that round to the same hitpoints."""
        maxima = {
            maximum
            for each in foes_by_name(encounter)[foe]
            for maximum in [place.max_hp for place in each.locations] or [each.max_hp - each.max_hp_change]
        }
        alike = groupby(
            range(1, _MOST_PERCENT + 1), lambda percent: [_share(each, percent) for each in maxima]
        )
        runs = [list(run) for _, run in alike]
        return [100 if 100 in run else run[len(run) // 2] for run in runs]

    def apply(self, draft: Draft) -> None:
        """It is no damage and no healing, so nothing follows from it."""
        for before in foes_by_name(draft.snapshot())[self.foe]:
            if (after := self._scaled(draft.game, before)) != before:
                draft.put(after)
                if after.locations:
                    draft.referee.note("Now {}.", listed([place.in_figures for place in after.locations]))
                    figures = f"{before.max_hp} → {after.max_hp} over all its locations"
                else:
                    figures = f"{hitpoints.in_figures(before)} → {hitpoints.in_figures(after)}"
                draft.referee.announce("|{}'s hitpoints are scaled to {}%: {}", after, self.value, figures)

    def _scaled(self, game: Game, foe: Combatant) -> Combatant:
        if foe.locations:
            most, body = MAX_NUMBER // hitpoints.MAX_LOCATIONS - 1, []
            for place in foe.locations:
                maximum = min(_share(place.max_hp, self.value), max(most, place.max_hp))
                body.append(replace(place, max_hp=maximum, hp=_as_hurt(place.hp, place.max_hp, maximum)))
            return hitpoints.with_body(foe, body)
        own = replace(foe, max_hp=_share(foe.max_hp - foe.max_hp_change, self.value), max_hp_change=0)
        after = hitpoints.with_maximum_changed(own, effective(game, own).change_in_max_hp)
        return replace(after, hp=_as_hurt(foe.hp, foe.max_hp, after.max_hp))


Adjustment = FoeCount | HitpointScale
By = Literal["number", "hitpoints"]
WAYS: dict[By, type[Adjustment]] = {"number": FoeCount, "hitpoints": HitpointScale}


def _share(maximum: int, percent: int) -> int:
    return min(max(1, (maximum * percent + 50) // 100), MAX_NUMBER)


def _as_hurt(hp: int, old: int, new: int) -> int:
    """In proportion to the maximum. Rounding takes it past neither 0 nor minus that, where wounds change."""
    scaled = round(hp * new / old)
    if hp > 0:
        return min(max(1, scaled), MAX_NUMBER)
    if hp < -old:
        return max(min(scaled, -new - 1), min(hp, -MAX_NUMBER // hitpoints.MAX_LOCATIONS))
    return min(scaled, -1) if hp else 0


def adjusted(encounter: Encounter, adjustment: Adjustment) -> Encounter:
    """A copy, which is the same in every process."""
    draft = Draft(encounter, RandomReferee(Random(0)))
    adjustment.apply(draft)
    interpreter.settle(draft)
    return draft.snapshot()
