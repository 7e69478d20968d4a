"""Runs Windows's Python under Wine, on Linux. Its arguments are Python's.

    python3 scripts/wine.py scripts/check_versions.py newest
    python3 scripts/wine.py scripts/build_standalone.py

It needs Wine, micromamba, fontconfig and binutils, and a screen (or xvfb-run). The first run sets up
build/wine, or the folder that WINE_FOLDER names, with Windows's wheels of what pyproject.toml asks for.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from environment import ROOT, pip, requirements, settings

FOLDER = Path(os.environ.get("WINE_FOLDER") or ROOT / "build" / "wine").resolve()
_PYTHON, _PREFIX, _WHEELS = FOLDER / "python", FOLDER / "prefix", FOLDER / "wheels"
_NEWEST_QT = "PySide6-Essentials<6.9"  # Wine 8 cannot load a later one.
# Linux's pip leaves out what pytest and PyInstaller ask for on Windows alone.
_ONLY_ON_WINDOWS = ("colorama", "pefile", "pywin32-ctypes")
_WITHOUT_WHEELS = ("odfpy",)


def _in_wine(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _environment() -> "dict[str, str]":
    return os.environ | {
        "WINEPREFIX": str(_PREFIX),
        "WINEDEBUG": "-all",
        # No offer to fetch Mono or Gecko, no entries in Linux's menus, and no debugger to wait on.
        "WINEDLLOVERRIDES": "mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=",
        "WINEPATH": f"{_in_wine(_PYTHON)};{_in_wine(_PYTHON / 'Library' / 'bin')}",
        "PIP_NO_INDEX": "1",
        "PIP_FIND_LINKS": _WHEELS.as_uri().replace("file://", "file:///Z:"),
        "LC_ALL": "C.UTF-8",
    }


def _fetch_python() -> None:
    create = ["micromamba", "create", "--yes", "--quiet", "--channel=conda-forge", "--platform=win-64"]
    places = [f"--root-prefix={FOLDER / 'packages'}", f"--prefix={_PYTHON}"]
    subprocess.run(
        [*create, *places, "python=3.11"], env=os.environ | {"CONDA_OVERRIDE_WIN": "10"}, check=True
    )
    for for_linux in ("bin", "lib"):  # Wine would take lib for Lib, which is the standard library.
        shutil.rmtree(_PYTHON / for_linux, ignore_errors=True)


def _supply_random_bytes() -> None:
    """Extensions written in Rust call ProcessPrng. Wine 8 has only RtlGenRandom, which does the same."""
    library = _PREFIX / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
    if library.exists():
        return
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "exports.def").write_text(
            "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
        )
        for command in (
            ["as", "-o", "empty.o", os.devnull],
            ["objcopy", "--output-target=pe-x86-64", "empty.o", "empty.obj"],
            ["ld", "-mi386pep", "--shared", "--entry=0", "-o", str(library), "exports.def", "empty.obj"],
        ):
            subprocess.run(command, cwd=folder, check=True)


def _supply_fonts() -> None:
    """The tests look in Windows's folder of fonts, which Wine leaves empty."""
    for name in ("sans", "sans:bold"):
        font = subprocess.check_output(["fc-match", "--format=%{file}", name], text=True)
        shutil.copy(font, _PREFIX / "drive_c" / "windows" / "Fonts")


def _set_up() -> None:
    if lacking := [
        tool for tool in ("wine", "micromamba", "fc-match", "as", "objcopy", "ld") if not shutil.which(tool)
    ]:
        sys.exit(f"This needs {', '.join(lacking)}.")
    FOLDER.mkdir(parents=True, exist_ok=True)
    if not (_PYTHON / "python.exe").exists():
        _fetch_python()
    for command in (["wine", "wineboot", "--init"], ["wine", "winecfg", "-v", "win10"]):
        subprocess.run(command, env=_environment(), check=True)
    _supply_random_bytes()
    _supply_fonts()


def _fetch_wheels(wanted: "list[str]") -> None:
    """With Linux's pip, which has this user's settings."""
    python = Path(sys.executable)
    pip(python, "wheel", "--no-deps", f"--wheel-dir={_WHEELS}", *_WITHOUT_WHEELS)
    for_windows = ("--platform=win_amd64", "--python-version=3.11", "--only-binary=:all:")
    pip(python, "download", *for_windows, f"--find-links={_WHEELS}", f"--dest={_WHEELS}", *wanted)


def main() -> int:
    builder = settings()["build-system"]["requires"]
    wanted = [*requirements("dev", "standalone"), *builder, *_ONLY_ON_WINDOWS, _NEWEST_QT]
    stamp = FOLDER / "fetched.txt"
    if not stamp.exists():
        _set_up()
    if not stamp.exists() or stamp.read_text().splitlines() != wanted:
        _fetch_wheels(wanted)
        stamp.write_text("\n".join(wanted))
    # Through pipes, as Python under Wine 8 does not start with a file or a terminal for its streams.
    with subprocess.Popen(
        ["wine", _PYTHON / "python.exe", *sys.argv[1:]],
        env=_environment(),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    ) as python:
        assert python.stdout
        while output := os.read(python.stdout.fileno(), 4096):
            sys.stdout.buffer.write(output)
            sys.stdout.flush()
    return python.returncode


if __name__ == "__main__":
    sys.exit(main())
