"""A menu entry, an icon and file types, as freedesktop.org has them."""

import re
import shutil
import subprocess
from pathlib import Path

import platformdirs

from tracker.cli.desktop.program import FILE_TYPES, NAME, window_command
from tracker.resources import RESOURCES
from tracker.storage import disk

_MIME = "application/x-combat-tracker-"


def _mime_package() -> str:
    types = "".join(
        f"""  <mime-type type="{_MIME}{kind}">
    <comment>{NAME} {kind}</comment>
    <sub-class-of type="application/json"/>
    <icon name="combat-tracker"/>
    <glob pattern="*.{kind}"/>
  </mime-type>
"""
        for kind in FILE_TYPES
    )
    return (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f'<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">\n{types}</mime-info>\n'
    )


def _exec_argument(text: str) -> str:
    """Quoted for the Exec key, then escaped again as a value of the file."""
    quoted = '"' + re.sub(r'(["`$\\])', r"\\\1", text) + '"'
    return quoted.replace("\\", "\\\\").replace("%", "%%")


def _entry() -> str:
    command = " ".join(map(_exec_argument, window_command()))
    types = "".join(f"{_MIME}{kind};" for kind in FILE_TYPES)
    return (
        f"[Desktop Entry]\nType=Application\nName={NAME}\nComment=Run tabletop fights\n"
        f"Exec={command} %f\nIcon=combat-tracker\nTerminal=false\n"
        f"Categories=Game;RolePlaying;\nMimeType={types}\n"
    )


def _files() -> dict[Path, bytes]:
    share = platformdirs.user_data_path()
    return {
        share / "applications/combat-tracker.desktop": _entry().encode(errors="surrogateescape"),
        share / "mime/packages/combat-tracker.xml": _mime_package().encode(),
        share / "icons/hicolor/scalable/apps/combat-tracker.svg": (RESOURCES / "icon.svg").read_bytes(),
    }


def _tell_desktop() -> None:
    share = platformdirs.user_data_path()
    for tool, folder in (("update-mime-database", "mime"), ("update-desktop-database", "applications")):
        if not shutil.which(tool) or subprocess.run([tool, share / folder], capture_output=True).returncode:
            print(f"{tool} did not run on {share / folder}; double-clicking may not work yet.")


def install() -> None:
    for path, content in _files().items():
        disk.make_folder(path.parent)
        disk.write_safely(path, content)
        print(f"Wrote {path}")
    _tell_desktop()


def remove() -> None:
    for path in _files():
        path.unlink(missing_ok=True)
        print(f"Removed {path}")
    _tell_desktop()
