"""This user's preferences."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.errors import Refusal
from tracker.model.players_choices import EVERYTHING, Shown
from tracker.schema.fields import label, number
from tracker.schema.plain import from_plain
from tracker.storage import disk, json_file, migrations
from tracker.storage.migrations.upgrade import Upgrade

FORMAT = "combat-tracker-settings"
MIN_ZOOM, MAX_ZOOM = 70, 200


class Settings(Struct, frozen=True):
    players_roll: Annotated[
        bool, label("The players roll their own dice", hint="Ask for the party's rolls that fall due")
    ] = False
    show_odds: Annotated[bool, label("Show the odds in the attack dialog")] = True
    turn_timer: Annotated[bool, label("Time each turn")] = False
    turn_seconds: Annotated[
        int, number("Seconds a turn", hint="0 counts up, with no limit", low=0, high=3600)
    ] = 0
    theme: Annotated[
        Literal["system", "light", "dark"], label("Theme", names={"system": "As the system"})
    ] = "system"
    zoom: Annotated[int, number("Text size %", low=MIN_ZOOM, high=MAX_ZOOM)] = 100
    players_see: Shown = EVERYTHING
    keys: dict[str, str] = {}
    """By command, where they differ from the usual."""
    layout: dict[str, str] = {}
    folder: str = ""
    recent_files: tuple[str, ...] = ()
    campaign: str = ""
    """The folder of the one that is open, for the next start."""


class _Damaged(Refusal):
    pass


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.now = Settings()
        self.notice = ""
        try:
            self.now, _ = self._read()
        except _Damaged as damage:
            self.notice = f"The settings could not be read ({damage}), so the usual ones are in use."
            try:
                self.notice += f" The file is kept as {disk.set_aside(path)}."
            except OSError as error:
                self.notice += f" The file could not be set aside: {disk.why(error)}."
        except Refusal as refusal:
            self.notice = (
                f"The settings file is left as it is, because {refusal}. "
                "The usual settings are in use, and changes to them hold until you quit."
            )

    def _read(self) -> tuple[Settings, int]:
        """With the version that they were stored in."""
        if not disk.exists(self._path):
            return Settings(), migrations.VERSION
        data = disk.read_bytes(self._path, disk.MEGABYTE)
        try:
            data = json_file.as_utf8(data)
            version = json_file.check_header(data, FORMAT, "a settings file")
            return from_plain(Upgrade(version).settings(json_file.decode_plain(data)), Settings), version
        except migrations.TooNew:
            raise
        except Refusal as refusal:
            raise _Damaged(str(refusal)) from None

    def change(self, **fields: Any) -> None:
        """Writes these fields alone, so that what another running copy changed is kept."""
        self.now = replace(self.now, **fields)
        try:
            stored, version = self._read()
        except migrations.TooNew:
            return
        except _Damaged:
            stored, version = self.now, migrations.VERSION
        disk.make_folder(self._path.parent)
        if version < migrations.VERSION:
            old = disk.read_bytes(self._path, disk.MEGABYTE)
            disk.write_safely(disk.backup_path(self._path, version), old)
        document = json_file.header(FORMAT) | asdict(replace(stored, **fields))
        disk.write_safely(self._path, json_file.encode(document, indent=True))
