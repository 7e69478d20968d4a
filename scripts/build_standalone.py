"""Builds dist/combat-tracker, a folder that runs without Python, and tries it out."""

import os
import subprocess
import tempfile
from pathlib import Path

from check_install import try_out
from environment import ROOT, ensure_qt_libraries, make_environment, pip


def main() -> None:
    ensure_qt_libraries(window=True)  # PyInstaller copies them in.
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        python = make_environment(scratch / "environment")
        pip(python, "install", "pyinstaller", ROOT)
        launcher = scratch / "launcher.py"
        launcher.write_text("import sys\nfrom tracker.__main__ import main\nsys.exit(main())\n")
        options = ["--noconfirm", "--log-level=WARN", "--name=combat-tracker", "--collect-data=tracker"]
        options += ["--hide-console=hide-early"] if os.name == "nt" else []
        build = [str(python), "-m", "PyInstaller", *options, f"--distpath={ROOT / 'dist'}", str(launcher)]
        subprocess.run(build, cwd=scratch, check=True)
        built = ROOT / "dist" / "combat-tracker"
        tracker = built / ("combat-tracker.exe" if os.name == "nt" else "combat-tracker")
        try_out(tracker, built / "_internal" / "tracker" / "bundled", scratch)
    print(f"Built {built}")


if __name__ == "__main__":
    main()
