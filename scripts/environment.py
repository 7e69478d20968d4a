"""Makes the project's virtual environment, and sees to Qt's system libraries. It needs only Python."""

import hashlib
import os
import runpy
import subprocess
import sys
from pathlib import Path
from typing import Any

if sys.version_info < (3, 11):  # noqa: UP036 - this is what an older Python gets instead of a traceback
    sys.exit(f"Combat Tracker needs Python 3.11 or later. This is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent.parent


def settings() -> "dict[str, Any]":
    import tomllib  # Not above, so that an older Python gets as far as the message.

    return tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))


def requirements(*extras: str) -> "list[str]":
    """What pyproject.toml says that the program needs, and these groups of its optional dependencies."""
    project = settings()["project"]
    optional = project["optional-dependencies"]
    return [*project["dependencies"], *(each for extra in extras for each in optional[extra])]


def program(environment: Path, name: str) -> Path:
    return environment / "Scripts" / f"{name}.exe" if os.name == "nt" else environment / "bin" / name


def make_environment(folder: Path) -> Path:
    """Returns its Python."""
    if subprocess.run([sys.executable, "-m", "venv", "--clear", folder]).returncode:
        sys.exit(
            "Python could not make an environment. On Debian or Ubuntu: sudo apt-get install python3-venv"
        )
    return program(folder, "python")


def pip(python: Path, *arguments: "str | Path") -> None:
    if subprocess.run([python, "-m", "pip", "--quiet", "--disable-pip-version-check", *arguments]).returncode:
        sys.exit("Installing failed; pip says why above. It needs the network once.")


def project_python(*, tools: bool) -> Path:
    """Installs only if something is lacking, so a second start needs no network.

    The checkout itself is not installed. An editable install names it in a .pth file, which Python 3.11
    misreads on Windows unless it is ASCII, and which Python skips once iCloud has marked it hidden.
    """
    folder = ROOT / ".venv"
    python = program(folder, "python")
    wanted = hashlib.sha256(" ".join(requirements("dev")).encode() + os.fsencode(ROOT)).hexdigest()
    stamp = folder / "installed.txt"
    installed = stamp.read_text().split() if stamp.exists() and python.exists() else []
    if wanted not in installed or (tools and "tools" not in installed):
        print("Installing into .venv. This is needed once.", file=sys.stderr, flush=True)
        if not installed:
            make_environment(folder)
        _point_at_checkout(folder)
        pip(python, "install", *(requirements("dev") if tools else requirements()))
        stamp.write_text(f"{wanted} {'tools' if tools else ''}")
    if sys.platform == "darwin":  # Qt, too, skips the plug-ins that iCloud has marked hidden.
        for plugins in folder.glob("lib/*/site-packages/PySide6/Qt/plugins"):
            subprocess.run(["chflags", "-R", "nohidden", plugins])
    return python


def _point_at_checkout(environment: Path) -> None:
    """For the developer's other scripts, and the menu entry of release 1.0. A relative path is ASCII."""
    for packages in (*environment.glob("lib/*/site-packages"), *environment.glob("Lib/site-packages")):
        for earlier in packages.glob("*combat_tracker.pth"):
            earlier.unlink()
        (packages / "combat_tracker.pth").write_text(os.path.relpath(ROOT, packages) + "\n")


def ensure_qt_libraries(*, window: bool) -> None:
    libraries = runpy.run_path(str(ROOT / "tracker" / "ui" / "system_libraries.py"))
    lacking = libraries["missing"](window=window)
    no_font = libraries["missing_font"]()
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and lacking + no_font:
        for command in libraries["install_commands"](lacking + no_font):
            subprocess.run(command, stdout=sys.stderr)
        lacking, no_font = libraries["missing"](window=window), libraries["missing_font"]()
    if lacking:
        sys.exit(libraries["advice"](lacking + no_font))
    if no_font:  # Fonts may be kept somewhere else, so this only warns.
        print(libraries["advice"](no_font), file=sys.stderr)
