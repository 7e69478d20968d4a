"""What the forecast's dialog asks for, and the figures that come back from its thread."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from itertools import chain, islice
from threading import Lock
from typing import Annotated, NamedTuple

from msgspec import Struct

from tracker.analysis import chance_search
from tracker.analysis.adjustments import Adjustment, By, FoeCount
from tracker.analysis.choosing import Targeting
from tracker.analysis.forecast import MAX_RUNS, USUAL_MARGIN, Forecaster
from tracker.analysis.tactics import AREA, Library, Tactics, summonable
from tracker.analysis.tally import Tally
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.schema.fields import label, number

_ROUGH_BATCHES = 8


class Setup(Struct, frozen=True):
    seed: Annotated[int, number("Seed", hint="The same seed gives the same result", low=0)] = 0
    runs: Annotated[int, number("Runs", low=1, high=MAX_RUNS)] | None = None
    targeting: Annotated[
        Targeting, label("Targets", names={"spread": "Spread out", "focus": "The weakest"})
    ] = "spread"
    area: Annotated[int, number("An area catches", hint="How many, usually", low=1, high=MAX_COMBATANTS)] = (
        AREA
    )


class Aim(NamedTuple):
    """What Balance is asked for."""

    foe: str
    by: By
    percent: int


class Progress(NamedTuple):
    adjustment: Adjustment | None
    """None for the fight as it stands."""
    tally: Tally
    share: float
    is_last: bool = False
    verdict: str = ""
    doing: str = "With"
    """The first word of its heading."""


class Forecasters:
    """Each takes over the tactics of the one before, so only one thread has one at a time."""

    def __init__(self, encounter: Encounter, library: Library) -> None:
        self._encounter = encounter
        self._library = summonable(encounter, library).get  # Now, as the library is the window's thread's.
        self._judged: Tactics | None = None
        self._lock = Lock()

    @contextmanager
    def lend(self, setup: Setup, is_cancelled: Callable[[], bool]) -> Iterator[Forecaster]:
        with self._lock:
            forecaster = Forecaster(
                self._encounter, setup.targeting, None, is_cancelled, self._library, setup.area, self._judged
            )
            self._judged = forecaster.tactics
            with closing(forecaster):
                yield forecaster


def work(
    forecaster: Forecaster, setup: Setup, beside: FoeCount | Aim | None, *, as_it_stands: bool
) -> Iterator[Progress]:
    """What was asked for `beside` waits only for a rough forecast of the fight as it stands."""
    standing = _forecast(forecaster, setup, None) if as_it_stands else iter(())
    if beside is None:
        return standing
    if isinstance(beside, Aim):
        changed = _balance(forecaster, setup, beside)
    else:
        changed = _forecast(forecaster, setup, beside)
    return chain(islice(standing, 1), islice(changed, 1), islice(standing, _ROUGH_BATCHES), changed, standing)


def _forecast(forecaster: Forecaster, setup: Setup, adjustment: Adjustment | None) -> Iterator[Progress]:
    runs, margin = (setup.runs, 0.0) if setup.runs else (MAX_RUNS, USUAL_MARGIN)
    tally = Tally()
    for tally in forecaster.tallies(runs, setup.seed, margin, adjustment):
        yield Progress(adjustment, tally, tally.progress(runs, margin))
    yield Progress(adjustment, tally, 1, is_last=True)


def _balance(forecaster: Forecaster, setup: Setup, aim: Aim) -> Iterator[Progress]:
    wanted = aim.percent / 100
    for each in chance_search.attempts(forecaster, aim.foe, aim.by, wanted, setup.seed, USUAL_MARGIN):
        is_last = bool(each.verdict)
        doing = "With" if is_last else "Checking" if each.is_check else "Trying"
        yield Progress(each.adjustment, each.tally, each.progress, is_last, each.verdict, doing)
