"""Builds the program that runs without Python, tries it out, and packs it into one file in dist/."""

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from check_install import expect, try_out, try_window
from environment import ROOT, ensure_qt_libraries, make_environment, pip

_DIST = ROOT / "dist"
_FOLDER = _DIST / "combat-tracker"
_REGISTER = '@"%~dp0combat-tracker.exe" install-desktop\n@pause\n'


def _has_console(program: Path) -> bool:
    """By the Subsystem field of its header."""
    content = program.read_bytes()
    header = int.from_bytes(content[0x3C:0x40], "little")
    return content[header + 92] == 3


def _finish_for_windows(scratch: Path) -> Path:
    commands, window = _FOLDER / "combat-tracker.exe", _FOLDER / "Combat Tracker.exe"
    bundled = _FOLDER / "_internal" / "tracker" / "bundled"
    try_out(commands, bundled, scratch)
    expect(_has_console(commands) and not _has_console(window), "only the commands have a console")
    try_window(window, bundled / "resources" / "samples" / "qod.encounter", scratch)
    (_FOLDER / "Register file types.cmd").write_text(_REGISTER)
    return Path(shutil.make_archive(str(_DIST / "combat-tracker-windows"), "zip", _DIST, _FOLDER.name))


def _finish_for_macos(scratch: Path) -> Path:
    app = _DIST / "Combat Tracker.app"
    try_out(app / "Contents/MacOS/combat-tracker", app / "Contents/Resources/tracker/bundled", scratch)
    archive = _DIST / f"combat-tracker-macos-{platform.machine()}.zip"
    # Python's zip would lose the app's symbolic links, and with them its signature.
    subprocess.run(["ditto", "-c", "-k", "--keepParent", app, archive], check=True)
    return archive


def _finish_for_linux(scratch: Path) -> Path:
    try_out(_FOLDER / "combat-tracker", _FOLDER / "_internal" / "tracker" / "bundled", scratch)
    name = _DIST / f"combat-tracker-linux-{platform.machine()}"
    return Path(shutil.make_archive(str(name), "gztar", _DIST, _FOLDER.name))


def main() -> None:
    ensure_qt_libraries(window=True)  # PyInstaller copies them in.
    finish = {"win32": _finish_for_windows, "darwin": _finish_for_macos}.get(sys.platform, _finish_for_linux)
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        scratch = Path(folder)
        python = make_environment(scratch / "environment")
        pip(python, "install", f"{ROOT}[standalone]")
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={_DIST}"]
        spec = ROOT / "scripts" / "standalone.spec"
        subprocess.run([python, "-m", "PyInstaller", *options, spec], cwd=scratch, check=True)
        print(f"Built {finish(scratch)}")


if __name__ == "__main__":
    main()
