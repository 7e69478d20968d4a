"""The forecast's speed: beside release 1.0's on that release's samples, and alone on today's."""

import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from zipfile import ZipFile

from tracker.analysis.workers import core_count
from tracker.games.catalogue import GAMES
from tracker.storage.encounter_file import sample_path

_FIRST_RELEASE = "c9e76c0"
_ROOT, _CHILD = Path(__file__).parents[2], Path(__file__).with_name("one_forecast.py")
_RUNS = 2400
"""About what a margin of 2% takes in an even fight."""


def _first_release(folder: Path) -> Path:
    archive = folder / "release.zip"
    subprocess.run(["git", "archive", f"--output={archive}", _FIRST_RELEASE], cwd=_ROOT, check=True)
    with ZipFile(archive) as files:
        files.extractall(folder / "release")
    return folder / "release"


def _timed(release: Path, file: Path, cores: int = 1) -> tuple[float, float]:
    """Attacks a second, and seconds to the first estimate."""
    command = [sys.executable, "-P", str(_CHILD), str(file), str(_RUNS), str(cores)]
    rate, first = subprocess.check_output(command, env=os.environ | {"PYTHONPATH": str(release)}).split()
    return float(rate), float(first)


def against_first_release(folder: Path) -> Iterator[str]:
    release = _first_release(folder)
    for file in sorted(release.glob("resources/samples/*.encounter")):
        pairs = [(_timed(release, file)[0], _timed(_ROOT, file)[0]) for _ in range(3)]
        then, now = map(median, zip(*pairs, strict=True))
        yield f"{file.stem}: {now:,.0f} attacks a second, {now / then:.2f} × release 1.0's {then:,.0f}"


def on_the_samples(folder: Path) -> Iterator[str]:
    for game in GAMES.values():
        for cores in dict.fromkeys((1, core_count())) if game.attack_types and game.needs_hitpoints else ():
            rate, first = _timed(_ROOT, sample_path(game), cores)
            yield f"{game.id} on {cores}: {rate:,.0f} attacks a second; first estimate {first:.1f} s"
