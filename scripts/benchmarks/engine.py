"""What can be measured without a window."""

from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import randint
from statistics import median
from time import perf_counter

from benchmarks.scenes import LARGE, USUAL, long_fight, sample
from tracker.analysis.forecast import core_count, forecast
from tracker.analysis.odds import OddsOf
from tracker.dice.distribution import ways
from tracker.dice.notation import D20
from tracker.games.catalogue import GAMES
from tracker.rules.attack import Attack
from tracker.rules.resolution import bout_between
from tracker.storage.document import Document
from tracker.storage.journal_store import JournalStore
from tracker.storage.library_entry import starter_entries

_RUNS = 4000
_BASELINE_CALLS = 120


def seconds(task: Callable[[], object]) -> float:
    began = perf_counter()
    task()
    return perf_counter() - began


def files(folder: Path) -> Iterator[str]:
    for game in GAMES.values():
        for size in (USUAL, LARGE):
            path, opening, saving = long_fight(game, size, folder), [], []
            for attempt in range(5):
                journals = JournalStore(folder / f"files-{path.stem}-{attempt}", GAMES)
                began = perf_counter()
                fight = journals.open_file(path, afresh=True)
                opening.append(perf_counter() - began)
                assert isinstance(fight, Document)
                saving.append(seconds(partial(fight.save, folder / "saved.encounter", journals.versions)))
                fight.close()
            yield (
                f"{game.id} {size}, {path.stat().st_size / 1e6:.1f} MB: "
                f"open {1000 * median(opening):.0f} ms, save {1000 * median(saving):.0f} ms"
            )


def odds(folder: Path) -> Iterator[str]:
    yield f"loading icepool, once: {1000 * seconds(partial(ways, D20)):.0f} ms"
    for game in GAMES.values():
        stock, cast = starter_entries(game), sample(game).combatants
        everyone = [*cast, *(each.combatant for each in stock if each.combatant)]
        armed = [(each, attack) for each in everyone for attack in each.abilities]
        armed += [(cast[0], each.attack) for each in stock if each.attack]
        times = [
            seconds(OddsOf(game, bout).by_reaction)
            for attacker, attack in armed
            for target in everyone
            if isinstance(attack, Attack)
            for bout in [
                bout_between(game, attacker, attack, target, game.choices_type(), game.options_type())
            ]
        ]
        yield (
            f"{game.id}, {len(times)} pairs of attack and target: "
            f"median {1000 * median(times):.1f} ms, slowest {1000 * max(times):.0f} ms"
        )


def _baseline() -> float:
    """Attacks a second, for a simulator whose attack takes as long as 120 calls of `randint`."""

    def calls() -> None:
        for _ in range(_BASELINE_CALLS * 2000):
            randint(1, 20)

    return 2000 / min(seconds(calls) for _ in range(5))


def forecasts(folder: Path) -> Iterator[str]:
    for game in GAMES.values():
        encounter, baseline = sample(game), _baseline()
        for cores in dict.fromkeys((1, core_count())):
            began = perf_counter()
            tallies = forecast(encounter, _RUNS, 1, cores=cores)
            next(tallies)
            first = perf_counter() - began
            *_, tally = tallies
            rate = tally.attacks / (perf_counter() - began)
            yield (
                f"{game.id} on {cores}: {rate:,.0f} attacks a second, {rate / baseline:.1f} × the baseline's "
                f"{baseline:,.0f}; first estimate {1000 * first:.0f} ms"
            )
