"""Measures that need a fresh process with a window, which `at_the_window` provides."""

import compileall
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

import tracker
from benchmarks.bestiary import bestiary
from benchmarks.scenes import LARGE, LARGEST, USUAL, long_fight
from tracker.games.catalogue import GAMES
from tracker.storage.encounter_file import sample_path

_CHILD = Path(__file__).with_name("at_the_window.py")
_WITH_RULES = [game for game in GAMES.values() if game.id != "any"]


def _run(folder: Path, task: str, *file: Path) -> tuple[tuple[float, float], list[str]]:
    """Clock and processor seconds until the window was painted, and what the task then printed."""
    environment = os.environ | {"COMBAT_TRACKER_HOME": tempfile.mkdtemp(dir=folder)}
    began = perf_counter()
    with subprocess.Popen(
        [sys.executable, _CHILD, task, *file], stdout=subprocess.PIPE, encoding="utf-8", env=environment
    ) as child:
        assert child.stdout is not None
        worked = child.stdout.readline()
        painted = perf_counter() - began
        lines = child.stdout.read().splitlines()
    if child.returncode:
        sys.exit(f"The window's part, {task}, failed.")
    return (painted, float(worked)), lines


def start(folder: Path) -> Iterator[str]:
    compileall.compile_dir(Path(tracker.__file__).parent, quiet=1)  # As after any install or first start.
    for game in GAMES.values():
        pairs = [(_run(folder, "size")[0], _run(folder, "size", sample_path(game))[0]) for _ in range(7)]
        for place, clock in enumerate(("by the clock", "in processor time")):
            empty, ours = (1000 * median(each[place] for each in times) for times in zip(*pairs, strict=True))
            yield f"{game.id}, {clock}: {ours:.0f} ms, {ours / empty:.1f} × an empty window's {empty:.0f} ms"


def keys(folder: Path) -> Iterator[str]:
    yield "95th percentile by the clock, and in brackets in the window's own processor time"
    yield f"an empty window: {_run(folder, 'floor')[1][0]}"
    for game in _WITH_RULES:
        for size in (USUAL, LARGE, LARGEST):
            yield f"{game.id} {size}: {_run(folder, 'keys', long_fight(game, size, folder))[1][0]}"


def memory(folder: Path) -> Iterator[str]:
    empty = float(_run(folder, "size")[1][0])
    for game, size in (*((game, LARGE) for game in _WITH_RULES), (GAMES["ettes"], LARGEST)):
        sizes, idle = _run(folder, "wear", long_fight(game, size, folder))[1]
        opened, early, late = map(float, sizes.split())
        yield (
            f"{game.id} {size}: {opened:.0f} MB open, {early:.0f} after 1,000 turns, "
            f"{late:.0f} after 250 more turns and undos; "
            f"{late / empty:.1f} × an empty window's {empty:.0f} MB; {idle}"
        )


def library(folder: Path) -> Iterator[str]:
    yield from _run(folder, "library", sample_path(GAMES["mrq"]))[1]


def importing(folder: Path) -> Iterator[str]:
    for seed in (1, 2):
        (folder / f"bestiary-{seed}.json").write_text(bestiary(3000, seed), "utf-8")
    yield "3,000 monsters, from the drop until they are stored; in brackets, processor time"
    yield from _run(folder, "importing", sample_path(GAMES["5e"]))[1]
