"""What a desktop is told about the program."""

import sys
from pathlib import Path

from tracker.resources import MANUAL

NAME = "Combat Tracker"
FILE_TYPES = ("encounter", "campaign")
"""Each is a suffix, and the word for such a file."""


def window_command() -> list[str]:
    """Opens the window from any folder, with no console."""
    program = Path(sys.executable)
    frozen = getattr(sys, "frozen", False)
    without_console = program.with_name(f"{NAME}.exe" if frozen else "pythonw.exe")
    if without_console.exists():
        program = without_console
    if frozen:
        return [str(program)]
    in_checkout = MANUAL.parent / "scripts" / "launch.py"
    return [str(program), "-P", *([str(in_checkout)] if in_checkout.exists() else ["-m", "tracker"])]
