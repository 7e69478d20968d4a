"""Playing a fight out many times, on all cores."""

import os
import signal
from collections import Counter, deque
from collections.abc import Callable, Generator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from math import sqrt
from random import Random
from threading import Thread
from typing import TYPE_CHECKING

from msgspec.structs import replace

from tracker.analysis.choosing import Targeting
from tracker.analysis.playout import Playout, Result
from tracker.analysis.random_referee import RandomReferee
from tracker.analysis.readiness import check_ready
from tracker.analysis.tactics import Library, Tactics, summonable
from tracker.analysis.work import Cancelled
from tracker.errors import Refusal
from tracker.model import roster
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.log import Log
from tracker.model.naming import split_number
from tracker.rules.combatant import Combatant

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

RESULTS: tuple[Result, ...] = ("party", "foes", "draw")
MAX_RUNS = 10_000_000
# Each batch has a seed of its own, so it does not matter which process plays it.
_BATCH = 25


@dataclass
class Tally:
    runs: int = 0
    attacks: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    down: Counter[int] = field(default_factory=Counter)
    """By id, as the fight ends."""

    def __add__(self, other: "Tally") -> "Tally":
        counts = (self.wins + other.wins, self.rounds + other.rounds, self.down + other.down)
        return Tally(self.runs + other.runs, self.attacks + other.attacks, *counts)

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.runs

    def margin(self, count: int) -> float:
        """How far the true share may be from `count / runs`, by the 95% Wilson interval."""
        share, weight = count / self.runs, 1.96**2 / self.runs
        centre = (share + weight / 2) / (1 + weight)
        return abs(centre - share) + sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)


@dataclass
class _Job:
    encounter: Encounter
    tactics: Tactics
    targeting: Targeting
    seed: int
    runs: int

    def play(self, first_run: int, is_cancelled: Callable[[], bool] = lambda: False) -> Tally:
        random, tally, is_down = Random(f"{self.seed}:{first_run}"), Tally(), self.encounter.game.is_down
        for _ in range(min(_BATCH, self.runs - first_run)):
            playout = Playout(self.encounter, self.tactics, self.targeting, random)
            result, rounds = playout.play(is_cancelled)
            tally.runs += 1
            tally.attacks += playout.attacks
            tally.wins[result] += 1
            tally.rounds[rounds] += 1
            tally.down.update([each.id for each in playout.draft.combatants.values() if is_down(each)])
        return tally


_workers_job: _Job


def _start_worker(job: _Job, parent: "Connection") -> None:
    global _workers_job
    _workers_job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: "Connection") -> None:
    """The parent sends nothing. Its end closes when it cancels the forecast, or dies in any way."""
    with suppress(EOFError, OSError):
        parent.recv_bytes()
    os._exit(0)


def _play_in_worker(first_run: int) -> Tally:
    return _workers_job.play(first_run)


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 61)  # The most that Windows can wait on.


def forecast(
    encounter: Encounter,
    runs: int,
    seed: int,
    targeting: Targeting = "spread",
    cores: int | None = None,
    is_cancelled: Callable[[], bool] = lambda: False,
    library: Library = lambda _: None,
) -> Generator[Tally, None, None]:
    """The tally so far, after each batch. It ends early if it is closed, or once it `is_cancelled`."""
    if not 1 <= runs <= MAX_RUNS:
        raise Refusal(f"A forecast has 1 to {MAX_RUNS:,} runs.")
    check_ready(encounter)
    tactics = Tactics(encounter, summonable(encounter, library))
    job = _Job(replace(encounter, log=Log(), opening=()), tactics, targeting, seed, runs)
    rest = range(_BATCH, runs, _BATCH)
    cores = min(cores or core_count(), len(rest) // 4)
    here = (job.play(first_run, is_cancelled) for first_run in rest)
    with (
        suppress(Cancelled),
        closing(here if cores < 2 else _in_workers(job, rest, cores, is_cancelled)) as batches,
    ):
        # The first batch is played here: it is the quickest estimate, and workers inherit its tactics.
        tally = job.play(0, is_cancelled)
        yield tally
        for batch in batches:
            tally += batch
            yield tally


def _in_workers(
    job: _Job, batches: range, cores: int, is_cancelled: Callable[[], bool]
) -> Generator[Tally, None, None]:
    import multiprocessing
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor, wait

    def next_result() -> Tally:
        while not is_cancelled():
            if wait([waiting[0]], timeout=0.1).done:
                return waiting.popleft().result()
        raise Cancelled

    # Spawned, because forking a process that has Qt's threads is not safe.
    context = multiprocessing.get_context("spawn")
    theirs, ours = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(cores, context, _start_worker, (job, theirs))
    waiting: deque[Future[Tally]] = deque()
    try:
        for first_run in batches:
            waiting.append(pool.submit(_play_in_worker, first_run))
            if len(waiting) > 3 * cores:
                yield next_result()
        while waiting:
            yield next_result()
    except BrokenExecutor:
        raise Refusal("A forecast worker stopped unexpectedly.") from None
    finally:
        with theirs, ours:
            if waiting:
                ours.close()
            pool.shutdown()


def foes_by_kind(encounter: Encounter) -> dict[str, list[Combatant]]:
    """Goblin 1 and Goblin 2 are of one kind. The fallen no longer count."""
    kinds: dict[str, list[Combatant]] = {}
    for each in encounter.combatants:
        if each.side == "foes" and not encounter.game.is_down(each):
            kinds.setdefault(split_number(each.name)[0], []).append(each)
    return kinds


def what_if(encounter: Encounter, kind: str, count: int, seed: int) -> Encounter:
    """The encounter with `count` foes of one kind. Extra ones arrive unhurt."""
    present = foes_by_kind(encounter)[kind]
    referee = RandomReferee(Random(f"{seed}:what if"))
    draft = Draft(encounter, referee)
    roster.remove(draft, [each.id for each in present[count:]])
    if count > len(present):
        roster.add(draft, [roster.unharmed(encounter.game, present[0])] * (count - len(present)))
    return draft.snapshot()
