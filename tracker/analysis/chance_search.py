"""Finding the adjustment that gives the party a wanted chance, which the GM knows as Balance."""

from bisect import bisect_left
from collections.abc import Iterator
from math import hypot, log
from typing import NamedTuple

from tracker.analysis.adjustments import WAYS, Adjustment, By
from tracker.analysis.forecast import MAX_RUNS, Forecaster
from tracker.analysis.tally import Tally, runs_for

_FIRST_RUNS = 50
_SEARCHS_SHARE = 0.7
"""Of the progress. The rest is the forecast of what it found."""


class Attempt(NamedTuple):
    adjustment: Adjustment
    tally: Tally
    progress: float
    is_check: bool = False
    """Whether these are the fresh runs of what the search found."""
    verdict: str = ""
    """Only the last has one."""
    reached: bool = False


class Search:
    """Among values that each make the fight harder than the one before. They go by their places."""

    def __init__(self, values: list[int], start: int, wanted: float, margin: float) -> None:
        self._values, self._start, self._wanted, self._margin = values, values.index(start), wanted, margin
        self.tried: dict[int, Tally] = {}
        self.full_runs = runs_for(margin, wanted)
        """What it takes to know one of them as closely as is asked."""

    @property
    def runs(self) -> int:
        return sum(tally.runs for tally in self.tried.values())

    def _off(self, place: int) -> float:
        return self.tried[place].chance - self._wanted

    def _doubt(self, place: int) -> float:
        return self.tried[place].margin(self.tried[place].wins["party"])

    def _bounds(self) -> tuple[int | None, int | None]:
        """The nearest that seem too easy and too hard."""
        hard = min((place for place in self.tried if self._off(place) < 0), default=None)
        return max((place for place in self.tried if hard is None or place < hard), default=None), hard

    def is_straddled(self) -> bool:
        return None not in self._bounds()

    def nearest(self) -> int:
        ends = [place for place in self._bounds() if place is not None]
        return min(ends, key=lambda place: (not self.is_close(place), abs(self._off(place))))

    def is_close(self, place: int) -> bool:
        return self._doubt(place) <= self._margin and abs(self._off(place)) <= self._margin / 2

    def next_place(self) -> int | None:
        """Which to play, or to play more of. None once the `nearest` is the answer."""
        if not self.tried:
            return self._start
        # The limit is for a long run of values that all just miss.
        if self.is_close(self.nearest()) or self.runs > 5 * self.full_runs + 20 * _FIRST_RUNS:
            return None
        easy, hard = self._bounds()
        ends = sorted((each for each in (easy, hard) if each is not None), key=self._doubt, reverse=True)
        rough = [place for place in ends if self._doubt(place) > self._margin]
        if likely := [place for place in rough if abs(self._off(place)) <= self._doubt(place)]:
            return likely[0]
        if easy is None or hard is None:
            return self._beyond(ends[0], harder=hard is None)
        if hard - easy > 1:
            return self._between(easy, hard)
        # One unlucky figure would hem the search in on the wrong side of the answer.
        if unsure := [place for place in rough if abs(self._off(place)) <= 2 * self._doubt(place)]:
            return unsure[0]
        is_clear = abs(self._off(easy) + self._off(hard)) > hypot(self._doubt(easy), self._doubt(hard))
        return rough[0] if rough and not is_clear else None

    def _beyond(self, place: int, *, harder: bool) -> int | None:
        values = self._values
        if place == (len(values) - 1 if harder else 0):
            return None
        found = bisect_left(values, values[place] * (2 if harder else 0.5))
        return min(max(found, place + 1), len(values) - 1) if harder else min(found, place - 1)

    def _between(self, easy: int, hard: int) -> int:
        """The log of the odds is close to a straight line. Keeping off the ends helps where it is not."""
        high, low = (
            _log_odds((self.tried[each].wins["party"] + 0.5) / (self.tried[each].runs + 1))
            for each in (easy, hard)
        )
        part = min(max((high - _log_odds(self._wanted)) / (high - low), 0.1), 0.9) if high > low else 0.5
        value = self._values[easy] + part * (self._values[hard] - self._values[easy])
        return min(range(easy + 1, hard), key=lambda place: abs(self._values[place] - value))


def _log_odds(chance: float) -> float:
    return log(chance / (1 - chance))


def attempts(
    forecaster: Forecaster, foe: str, by: By, wanted: float, seed: int, margin: float
) -> Iterator[Attempt]:
    """Each step of the search, and then of a forecast that checks what it found.

    The check has dice of its own, as the figure by which the search chose would flatter its choice. If it
    belies the search, the search takes in its runs and goes on.
    """
    way, encounter = WAYS[by], forecaster.encounter
    values, present = way.values(encounter, foe), way.present(encounter, foe)
    search = Search(values, present, wanted, margin)
    forecaster.expect(2 * search.full_runs)
    for checks_seed in (seed, f"{seed}:again", f"{seed}:last"):
        while (place := search.next_place()) is not None:
            adjustment, before = way(foe, values[place]), search.tried.get(place, Tally())
            runs = min(max(_FIRST_RUNS, before.runs // 2), MAX_RUNS)
            for more in forecaster.tallies(runs, f"{seed}:search:{search.runs}", 0, adjustment):
                search.tried[place] = before + more
                progress = _SEARCHS_SHARE * search.runs / (search.runs + search.full_runs)
                yield Attempt(adjustment, search.tried[place], progress)
        place = search.nearest()
        found, tally = way(foe, values[place]), Tally()
        for tally in forecaster.tallies(MAX_RUNS, checks_seed, margin, found):
            progress = _SEARCHS_SHARE + (1 - _SEARCHS_SHARE) * tally.progress(MAX_RUNS, margin)
            yield Attempt(found, tally, progress, is_check=True)
        if (reached := abs(tally.chance - wanted) <= margin) or not search.is_close(place):
            break
        search.tried[place] += tally
    what = "the fight as it stands" if found.value == present else found
    chance = tally.share_in_words("party")
    if reached:
        verdict = f"With {what}, the party's chance is {chance}."
    else:
        verdict = f"No {way.noun.format(foe)} gives {100 * wanted:g}%. The nearest is {what}, with {chance}."
        if by == "number" and search.is_straddled():
            verdict += " Their hitpoints give finer steps."
    yield Attempt(found, tally, 1, is_check=True, verdict=verdict, reached=reached)
