"""What can be measured without a window."""

from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter, process_time

from benchmarks.scenes import LARGE, USUAL, long_fight
from tracker.games.catalogue import GAMES
from tracker.storage.document import Document
from tracker.storage.journal_store import JournalStore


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
