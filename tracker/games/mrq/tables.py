"""The dodge and parry tables, and the words that their cells may hold."""

from functools import cache, lru_cache
from typing import NamedTuple

import msgspec

from tracker.dice.notation import plain_minus
from tracker.errors import quoted
from tracker.resources import RESOURCES
from tracker.rules.attack import RIPOSTE
from tracker.rules.grid import Grid

GIVE_GROUND, OVEREXTENDED = "give_ground", "overextended"
PRINTED = ("detailed", "simple", "simple-strict")
CELL_HELP = (
    "A cell starts with no, hit, crit or min. After commas it may add one of -AP/2, -AP and -2AP, "
    "and any of riposte, overextended and give ground."
)
_RESULTS = ("no", "hit", "crit", "min")
_AP_HALVES = {"-ap/2": 1, "-ap": 2, "-2ap": 4}
_FOLLOW_UPS = {"riposte": RIPOSTE, "overextended": OVEREXTENDED, "give ground": GIVE_GROUND}
_SCALES = (("failure", "success", "critical"), ("fumble", "failure", "success", "critical"))


class Cell(NamedTuple):
    result: str
    ap_halves: int
    """How much of the parrying weapon's AP comes off, in halves."""
    follow_ups: tuple[str, ...]


@lru_cache(maxsize=256)
def read_cell(text: str) -> Cell:
    result, *rest = (" ".join(part.split()) for part in plain_minus(text).casefold().split(","))
    halves = [_AP_HALVES[part] for part in rest if part in _AP_HALVES]
    follow_ups = [_FOLLOW_UPS[part] for part in rest if part in _FOLLOW_UPS]
    if result not in _RESULTS or len(halves) > 1 or len(halves) + len(follow_ups) < len(rest):
        raise ValueError(f"{quoted(text)} is not a table cell. {CELL_HELP}")
    return Cell(result, sum(halves), tuple(sorted(set(follow_ups))))


def check_tables(tables: tuple[Grid, ...]) -> None:
    if [grid.title for grid in tables] != ["parry", "dodge"]:
        raise ValueError("house tables are two, titled parry and dodge")
    for grid in tables:
        if grid.rows not in _SCALES or grid.columns not in _SCALES:
            raise ValueError("a table's rows and columns are fumble (optional), failure, success, critical")
        for row in grid.cells:
            for text in row:
                read_cell(text)


@cache
def printed_tables(name: str) -> tuple[Grid, ...]:
    """The parry table, then the dodge table."""
    return msgspec.json.decode((RESOURCES / "tables" / f"{name}.json").read_bytes(), type=tuple[Grid, ...])


def presets() -> dict[str, tuple[Grid, ...]]:
    return {name: printed_tables(name) for name in PRINTED}
