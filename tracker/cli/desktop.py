"""`install-desktop`: a menu entry on Linux, and `.encounter` files that open by double-click."""

import re
import shutil
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import platformdirs

from tracker.errors import Refusal
from tracker.resources import RESOURCES
from tracker.storage import disk

_MIME = "application/x-combat-tracker-encounter"
_MIME_PACKAGE = f"""<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="{_MIME}">
    <comment>Combat Tracker encounter</comment>
    <sub-class-of type="application/json"/>
    <icon name="combat-tracker"/>
    <glob pattern="*.encounter"/>
  </mime-type>
</mime-info>
"""


def _exec_argument(text: str) -> str:
    """Quoted for the Exec key, then escaped again as a value of the file."""
    quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", text) + '"'
    return quoted.replace("\\", "\\\\").replace("%", "%%")


def _entry() -> str:
    command = _exec_argument(sys.executable) + ("" if getattr(sys, "frozen", False) else " -P -m tracker")
    return (
        "[Desktop Entry]\nType=Application\nName=Combat Tracker\nComment=Run tabletop fights\n"
        f"Exec={command} %f\nIcon=combat-tracker\nTerminal=false\n"
        f"Categories=Game;RolePlaying;\nMimeType={_MIME};\n"
    )


def install_command(arguments: Namespace) -> int:
    if not sys.platform.startswith("linux"):
        raise Refusal("install-desktop is for Linux.")
    share: Path = platformdirs.user_data_path()
    files = {
        share / "applications" / "combat-tracker.desktop": _entry().encode(errors="surrogateescape"),
        share / "mime" / "packages" / "combat-tracker.xml": _MIME_PACKAGE.encode(),
        share / "icons" / "hicolor" / "scalable" / "apps" / "combat-tracker.svg": (
            RESOURCES / "icon.svg"
        ).read_bytes(),
    }
    for path, content in files.items():
        if arguments.remove:
            path.unlink(missing_ok=True)
        else:
            disk.make_folder(path.parent)
            disk.write_safely(path, content)
        print(f"{'Removed' if arguments.remove else 'Wrote'} {path}")
    for tool, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if not shutil.which(tool) or subprocess.run([tool, share / folder], capture_output=True).returncode:
            print(f"{tool} did not run on {share / folder}; double-clicking may not work yet.")
    return 0
