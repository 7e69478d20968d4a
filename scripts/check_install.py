"""Installs the built wheel into a clean environment, and tries the window and every command from elsewhere.

With --git it installs this repository's last commit by its git URL instead.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from environment import ROOT, ensure_qt_libraries, make_environment, pip, program

_REQUEST = (
    '{"system": "mrq", "attack": {"kind": "melee", "skill": 50, "damage": "4"}, "rolls": {"attack": 30}}'
)


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def try_out(tracker: Path, bundled: Path, scratch: Path) -> None:
    """`bundled` is where the installed program should have its samples and manual."""
    home = scratch / "home"
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    environment |= {
        "COMBAT_TRACKER_HOME": str(home),
        "XDG_DATA_HOME": str(scratch),
        "QT_QPA_PLATFORM": "offscreen",
    }

    def run(*words: "str | Path", given: str = "") -> str:
        return subprocess.check_output(
            [tracker, *words], input=given, cwd=scratch, env=environment, encoding="utf-8"
        )

    sample = bundled / "resources" / "samples" / "mrq.encounter"
    expect((bundled / "docs" / "first-fight.md").exists(), "the manual is included")
    expect(len(json.loads(run("show", sample, "--json"))["combatants"]) == 10, "show")
    expect(json.loads(run("resolve", given=_REQUEST))["damage"] == 4, "resolve")
    expect(
        json.loads(run("odds", given=_REQUEST.replace('"4"', '"1d2"')))["outcomes"]["hit"] == "1/2", "odds"
    )
    sheet = ROOT / "tests" / "exchange" / "sheets" / "monsters.xlsx"
    expect("Wrote" in run("import", sheet, "--system", "qod", "-o", "new.encounter"), "import")
    forecasts = [
        run("forecast", sample, "--runs=250", "--seed=1", "--json", f"--cores={cores}") for cores in (1, 2)
    ]
    expect(json.loads(forecasts[1])["runs"] == 250 and forecasts[0] == forecasts[1], "forecast, with workers")
    if sys.platform.startswith("linux"):
        run("install-desktop")
        expect((scratch / "applications" / "combat-tracker.desktop").exists(), "install-desktop")
    with subprocess.Popen([tracker, sample], cwd=scratch, env=environment) as window:
        deadline = time.monotonic() + 60
        while (
            not any(home.glob("data/journal/*.sqlite"))
            and window.poll() is None
            and time.monotonic() < deadline
        ):
            time.sleep(0.1)
        time.sleep(2)  # Long enough to be drawn, and to fail in drawing.
        opened = window.poll() is None and any(home.glob("data/journal/*.sqlite"))
        window.terminate()
    expect(opened and not (home / "log").exists(), "the window opens a sample")


def main() -> None:
    ensure_qt_libraries(window=False)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        python = make_environment(scratch / "environment")
        if "--git" in sys.argv:
            pip(python, "install", f"git+{ROOT.as_uri()}")
        else:
            pip(python, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
            pip(python, "install", next(scratch.glob("*.whl")))
        bundled = next((scratch / "environment").rglob("site-packages/tracker/bundled"))
        try_out(program(scratch / "environment", "combat-tracker"), bundled, scratch)


if __name__ == "__main__":
    main()
