"""What can be measured without a window."""

from collections.abc import Callable, Iterator
from pathlib import Path
from random import randint
from statistics import median
from time import perf_counter, process_time

from benchmarks.scenes import LARGE, USUAL, long_fight, sample
from tracker.analysis.forecast import forecast
from tracker.analysis.workers import core_count
from tracker.games.catalogue import GAMES
from tracker.storage.document import Document
from tracker.storage.journal_store import JournalStore

_RUNS = 1000
_BASELINE_CALLS = 120


def processor_seconds(task: Callable[[], object]) -> float:
    """Other work on the machine disturbs this far less than it does the clock."""
    began = process_time()
    task()
    return process_time() - began


def _clocks() -> tuple[float, float]:
    return perf_counter(), process_time()


def _since(began: tuple[float, float]) -> list[float]:
    return [now - then for now, then in zip(_clocks(), began, strict=True)]


def _medians(times: list[list[float]]) -> str:
    wall, work = (1000 * median(each) for each in zip(*times, strict=True))
    return f"{wall:.0f} ({work:.0f}) ms"


def files(folder: Path) -> Iterator[str]:
    yield "by the clock, and in brackets in processor time"
    for game in GAMES.values():
        for size in (USUAL, LARGE):
            path, opening, saving = long_fight(game, size, folder), [], []
            for attempt in range(5):
                journals = JournalStore(folder / f"files-{path.stem}-{attempt}", GAMES)
                began = _clocks()
                fight = journals.open_file(path, afresh=True)
                opening.append(_since(began))
                assert isinstance(fight, Document)
                began = _clocks()
                fight.save(folder / "saved.encounter", journals.versions)
                saving.append(_since(began))
                fight.close()
            megabytes = path.stat().st_size / 1e6
            yield f"{game.id} {size}, {megabytes:.1f} MB: open {_medians(opening)}, save {_medians(saving)}"


def _baseline() -> float:
    """Attacks a second, for a simulator whose attack takes as long as 120 calls of `randint`."""

    def calls() -> None:
        for _ in range(_BASELINE_CALLS * 2000):
            randint(1, 20)

    return 2000 / min(processor_seconds(calls) for _ in range(5))


def forecasts(folder: Path) -> Iterator[str]:
    for game in GAMES.values():
        encounter, baseline = sample(game), _baseline()
        for cores in dict.fromkeys((1, core_count())):
            clock = process_time if cores == 1 else perf_counter
            began = clock()
            tallies = forecast(encounter, _RUNS, 1, cores=cores)
            next(tallies)
            first = clock() - began
            *_, tally = tallies
            rate = tally.attacks / (clock() - began)
            yield (
                f"{game.id} on {cores}: {rate:,.0f} attacks a second, {rate / baseline:.1f} × the baseline's "
                f"{baseline:,.0f}; first estimate {1000 * first:.0f} ms; "
                f"the party wins {tally.wins['party'] / tally.runs:.1%}"
            )
