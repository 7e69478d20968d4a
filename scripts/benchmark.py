"""Prints the figures of docs/speed.md. Name parts to run only those, as in `benchmark.py keys forecast`."""

import os
import platform
import sys
import tempfile
from pathlib import Path

from benchmarks import engine, forecasts, odds, processes

from tracker.analysis.workers import core_count

PARTS = {
    "start": processes.start,
    "keys": processes.keys,
    "files": engine.files,
    "memory": processes.memory,
    "library": processes.library,
    "import": processes.importing,
    "odds": odds.odds,
    "forecast": forecasts.on_the_samples,
    "forecast-1.0": forecasts.against_first_release,
}


def main() -> None:
    if unknown := set(sys.argv[1:]) - PARTS.keys():
        sys.exit(f"No such part: {', '.join(unknown)}. There are: {', '.join(PARTS)}.")
    if sys.platform == "linux" and not (os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    screen = os.environ.get("QT_QPA_PLATFORM", "on screen")
    print(f"{platform.system()}, {core_count()} cores, Python {platform.python_version()}, {screen}")
    # Not in the system's temporary folder, which may be in memory and would flatter the journal.
    with tempfile.TemporaryDirectory(prefix=".benchmark-", dir=Path(__file__).parent.parent) as folder:
        for name in sys.argv[1:] or PARTS:
            print(f"\n{name}")
            for line in PARTS[name](Path(folder)):
                print(f"  {line}", flush=True)


if __name__ == "__main__":
    main()
