"""File types in this user's part of the registry, which needs no administrator."""

import ctypes
import sys
import winreg
from contextlib import suppress

from tracker.cli.desktop.program import FILE_TYPES, NAME, window_command

assert sys.platform == "win32"  # Tells mypy on other systems to read no further.

CLASSES = "Software\\Classes"
_ASSOCIATIONS_CHANGED = 0x08000000


def _type_name(kind: str) -> str:
    return f"CombatTracker.{kind}"


def _keys(kind: str) -> dict[str, str]:
    """With their values. A key comes after its parent."""
    name, command = _type_name(kind), window_command()
    quoted = " ".join(f'"{word}"' for word in command).replace("%", "%%")
    return {
        name: f"{NAME} {kind}",
        f"{name}\\DefaultIcon": f"{command[0]},0",
        f"{name}\\shell": "open",
        f"{name}\\shell\\open": "",
        f"{name}\\shell\\open\\command": f'{quoted} "%1"',
    }


def _tell_explorer() -> None:
    ctypes.windll.shell32.SHChangeNotify(_ASSOCIATIONS_CHANGED, 0, None, None)


def install() -> None:
    for kind in FILE_TYPES:
        for key, value in (_keys(kind) | {f".{kind}": _type_name(kind)}).items():
            winreg.SetValue(winreg.HKEY_CURRENT_USER, f"{CLASSES}\\{key}", winreg.REG_SZ, value)
        print(f".{kind} files now open in {NAME}.")
    _tell_explorer()


def remove() -> None:
    for kind in FILE_TYPES:
        for key in reversed(_keys(kind)):
            with suppress(FileNotFoundError):
                winreg.DeleteKey(winreg.HKEY_CURRENT_USER, f"{CLASSES}\\{key}")
        suffix = f"{CLASSES}\\.{kind}"
        # Another program may have taken the suffix since, or have keys of its own under it.
        with suppress(FileNotFoundError):
            if winreg.QueryValue(winreg.HKEY_CURRENT_USER, suffix) == _type_name(kind):
                with winreg.OpenKey(winreg.HKEY_CURRENT_USER, suffix, access=winreg.KEY_SET_VALUE) as opened:
                    winreg.DeleteValue(opened, "")
        print(f".{kind} files no longer open in {NAME}.")
    _tell_explorer()
