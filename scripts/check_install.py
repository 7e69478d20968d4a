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
_MONSTER = {"name": "Zoë", "hit_points": 7, "armor_class": 15, "challenge_rating": 1, "strength": 8}
_SOURCES = {
    "old.csv": ("Name,HP\nZoë,7\n".encode("cp1252"), "qod"),
    "pasted.txt": ("Zoë\nSmall humanoid, neutral\nArmor Class 15\nHit Points 7 (2d6)\n".encode(), "5e"),
    "bestiary.json": (json.dumps([_MONSTER]).encode(), "5e"),
}
_EXPORT = """
import sys
from pathlib import Path
from tracker.storage import campaign_file, campaign_store, encounter_file
fight, file = map(Path, sys.argv[1:])
campaign_file.save(campaign_store.new_campaign("Saga", encounter_file.load(fight), as_first_fight=True), file)
"""


def expect(holds: object, what: str) -> None:
    if not holds:
        sys.exit(f"FAILED: {what}")
    print(f"ok: {what}", flush=True)


def _environment(scratch: Path, home: Path) -> "dict[str, str]":
    return {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | {
        "COMBAT_TRACKER_HOME": str(home),
        "XDG_DATA_HOME": str(scratch),
        "QT_QPA_PLATFORM": "offscreen",
    }


def try_window(tracker: Path, file: Path, scratch: Path) -> None:
    home = Path(tempfile.mkdtemp(dir=scratch))
    kept = "data/campaigns/*/*" if file.suffix == ".campaign" else "data/journal/*.sqlite"
    with subprocess.Popen([tracker, file], cwd=scratch, env=_environment(scratch, home)) as window:
        deadline = time.monotonic() + 60
        while not any(home.glob(kept)) and window.poll() is None and time.monotonic() < deadline:
            time.sleep(0.1)
        time.sleep(2)  # Long enough to be drawn, and to fail in drawing.
        opened = window.poll() is None and any(home.glob(kept))
        window.terminate()
    expect(opened and not (home / "log").exists(), f"{tracker.name} opens {file.name} in the window")


def try_out(tracker: Path, bundled: Path, scratch: Path) -> None:
    """`bundled` is where the program should have its samples and manual.

    `scratch` has an `environment` that the tracker is installed in.
    """
    environment = _environment(scratch, scratch / "home")

    def run(*words: "str | Path", given: str = "") -> str:
        return subprocess.check_output(
            [tracker, *words], input=given, cwd=scratch, env=environment, encoding="utf-8"
        )

    def names_imported(file: Path, system: str) -> "list[str]":
        run("import", file, "--system", system, "-o", "new.encounter")
        return [each["name"] for each in json.loads(run("show", "new.encounter", "--json"))["combatants"]]

    sample = bundled / "resources" / "samples" / "mrq.encounter"
    expect((bundled / "docs" / "first-fight.md").exists(), "the manual is included")
    expect(run("--version").startswith("combat-tracker "), "--version")
    expect(len(json.loads(run("show", sample, "--json"))["combatants"]) == 10, "show")
    expect(json.loads(run("resolve", given=_REQUEST))["damage"] == 4, "resolve")
    expect(
        json.loads(run("odds", given=_REQUEST.replace('"4"', '"1d2"')))["outcomes"]["hit"] == "1/2", "odds"
    )
    sheet = ROOT / "tests" / "exchange" / "sheets" / "monsters.xlsx"
    expect(names_imported(sheet, "qod"), "import, of a workbook")
    for name, (content, system) in _SOURCES.items():
        (scratch / name).write_bytes(content)
        expect(names_imported(scratch / name, system) == ["Zoë"], f"import, of {name}")
    run("play", "new.encounter", "-o", "played.encounter", given="Zoë -3\n")
    expect("4/7" in run("show", "played.encounter"), "play")
    forecasts = [
        run("forecast", sample, "--runs=250", "--seed=1", "--json", f"--cores={cores}") for cores in (1, 2)
    ]
    expect(json.loads(forecasts[1])["runs"] == 250 and forecasts[0] == forecasts[1], "forecast, with workers")
    if sys.platform.startswith("linux"):  # On Windows it would take over this user's file types.
        run("install-desktop")
        expect((scratch / "applications" / "combat-tracker.desktop").exists(), "install-desktop")
    try_window(tracker, sample, scratch)
    campaign = scratch / "saga.campaign"
    python = program(scratch / "environment", "python")
    subprocess.run([python, "-c", _EXPORT, sample, campaign], cwd=scratch, env=environment, check=True)
    try_window(tracker, campaign, scratch)


def main() -> None:
    ensure_qt_libraries(window=False)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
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
