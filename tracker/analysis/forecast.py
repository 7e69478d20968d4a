"""Playing a fight out many times, on all cores."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing, suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.analysis.adjustments import Adjustment, adjusted
from tracker.analysis.choosing import Targeting
from tracker.analysis.left_out import Omission, left_out
from tracker.analysis.playout import Playout
from tracker.analysis.readiness import check_ready
from tracker.analysis.tactics import AREA, Library, Tactics, summonable
from tracker.analysis.tally import Tally, runs_for
from tracker.analysis.work import Cancelled
from tracker.analysis.workers import Workers, core_count
from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.model.log import Log

MAX_RUNS = 10_000_000
USUAL_MARGIN, LEAST_MARGIN = 0.02, 0.0005
"""The least is within reach of MAX_RUNS."""
# Each batch has a seed of its own, so it does not matter which process plays it.
_BATCH = 25
_RUNS_WORTH_A_WORKER = 100


class _Batch(NamedTuple):
    adjustment: Adjustment | None
    seed: str
    runs: int


class _Job:
    def __init__(self, encounter: Encounter, tactics: Tactics, targeting: Targeting) -> None:
        self._targeting = targeting
        self._plain = encounter, tactics
        self._adjusted: dict[Adjustment, tuple[Encounter, Tactics]] = {}

    def setting(self, adjustment: Adjustment | None) -> tuple[Encounter, Tactics]:
        if adjustment is None:
            return self._plain
        if adjustment not in self._adjusted:
            encounter = adjusted(self._plain[0], adjustment)
            self._adjusted = {adjustment: (encounter, self._plain[1].for_another(encounter))}
        return self._adjusted[adjustment]

    def play(self, batch: _Batch, is_cancelled: Callable[[], bool] = lambda: False) -> Tally:
        (encounter, tactics), random, tally = self.setting(batch.adjustment), Random(batch.seed), Tally()
        party = [each.id for each in encounter.combatants if each.side == "party" and not each.dead]
        for _ in range(batch.runs):
            playout = Playout(encounter, tactics, self._targeting, random)
            tally.count(playout, *playout.play(is_cancelled), party)
        return tally


class Forecaster:
    """For one encounter and its adjustments, which share the tactics and the workers. It must be closed.

    Its methods raise Cancelled.
    """

    def __init__(
        self,
        encounter: Encounter,
        targeting: Targeting = "spread",
        cores: int | None = None,
        is_cancelled: Callable[[], bool] = lambda: False,
        library: Library = lambda _: None,
        area: int = AREA,
        judged: Tactics | None = None,
    ) -> None:
        """`judged` is the `tactics` of an earlier one for this encounter, which can take seconds to make."""
        check_ready(encounter)
        self.encounter = replace(encounter, log=Log(), opening=())
        if judged:
            self.tactics = judged.for_another(encounter, area)
        else:
            self.tactics = Tactics(encounter, summonable(encounter, library), area)
        self._job = _Job(self.encounter, self.tactics, targeting)
        self._cores, self._is_cancelled = cores or core_count(), is_cancelled
        self._workers: Workers[_Batch, Tally] | None = None
        self._runs_asked = 0

    def tallies(
        self, runs: int, seed: int | str, margin: float = 0, adjustment: Adjustment | None = None
    ) -> Iterator[Tally]:
        """The tally so far, after each batch, until it has `runs` or every result is within `margin`."""
        if not 1 <= runs <= MAX_RUNS:
            raise Refusal(f"A forecast has 1 to {MAX_RUNS:,} runs.")
        if adjustment:
            check_ready(self._job.setting(adjustment)[0])
        batches = (
            _Batch(adjustment, f"{seed}:{first}", min(_BATCH, runs - first))
            for first in range(0, runs, _BATCH)
        )
        tally = Tally()
        for played in self._played(batches, runs, margin):
            tally += played
            yield tally
            if tally.widest_margin <= margin:
                return

    def _played(self, batches: Iterator[_Batch], runs: int, margin: float) -> Iterator[Tally]:
        if self._workers is None:
            # The first batch is played here: it is the quickest estimate, and workers inherit its tactics.
            yield (first := self._job.play(next(batches), self._is_cancelled))
            likeliest = (max(first.wins.values(), default=0) + 1) / (first.runs + 2)
            self.expect((min(runs, runs_for(margin, likeliest)) if margin else runs) - first.runs)
            if (count := min(self._cores, self._runs_asked // _RUNS_WORTH_A_WORKER)) > 1:
                self._workers = self._workers or Workers(self._job.play, count, self._is_cancelled)
        if self._workers:
            yield from self._workers.answers(batches)
        else:
            yield from (self._job.play(batch, self._is_cancelled) for batch in batches)

    def expect(self, runs: int) -> None:
        """So many are to come, which says how many workers are worth starting."""
        self._runs_asked += runs

    def left_out(self, tally: Tally, adjustment: Adjustment | None = None) -> list[Omission]:
        return left_out(*self._job.setting(adjustment), tally, self._is_cancelled)

    def close(self) -> None:
        if self._workers:
            self._workers.close()


def forecast(
    encounter: Encounter,
    runs: int,
    seed: int,
    targeting: Targeting = "spread",
    cores: int | None = None,
    is_cancelled: Callable[[], bool] = lambda: False,
    library: Library = lambda _: None,
    area: int = AREA,
    margin: float = 0,
) -> Generator[Tally, None, None]:
    """The tallies of one forecast. It ends early if it is closed, or once it `is_cancelled`."""
    forecaster = Forecaster(encounter, targeting, cores, is_cancelled, library, area)
    with suppress(Cancelled), closing(forecaster):
        yield from forecaster.tallies(runs, seed, margin)
