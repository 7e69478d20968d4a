"""This user's preferences."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Struct
from msgspec.structs import asdict, replace

from tracker.errors import Refusal
from tracker.rules.fields import label, number
from tracker.storage import disk, documents

FORMAT = "combat-tracker-settings"
VERSION = 1
MIN_ZOOM, MAX_ZOOM = 70, 200


class Settings(Struct, frozen=True):
    players_roll: Annotated[
        bool, label("The players roll their own dice", hint="Ask for the party's rolls that fall due")
    ] = False
    show_odds: Annotated[bool, label("Show the odds in the attack dialog")] = True
    theme: Annotated[
        Literal["system", "light", "dark"], label("Theme", names={"system": "As the system"})
    ] = "system"
    zoom: Annotated[int, number("Text size %", low=MIN_ZOOM, high=MAX_ZOOM)] = 100
    keys: dict[str, str] = {}
    """By command, where they differ from the usual."""
    layout: dict[str, str] = {}
    folder: str = ""
    recent_files: tuple[str, ...] = ()


class SettingsFile:
    def __init__(self, path: Path) -> None:
        self._path = path
        self.notice = ""
        try:
            self.now = self._read()
        except Refusal as refusal:
            self.now = Settings()
            self.notice = f"The settings could not be read ({refusal}), so the usual ones are in use."
            try:
                self.notice += f" The file is kept as {disk.set_aside(path)}."
            except OSError as error:
                self.notice += f" The file could not be set aside: {disk.why(error)}."

    def _read(self) -> Settings:
        if not disk.exists(self._path):
            return Settings()
        data = documents.as_utf8(disk.read_bytes(self._path, disk.MEGABYTE))
        documents.check_header(data, FORMAT, VERSION, "a settings file")
        return documents.decode(data, Settings)

    def change(self, **fields: Any) -> None:
        """Writes these fields alone, so that what another running copy changed is kept."""
        self.now = replace(self.now, **fields)
        try:
            stored = replace(self._read(), **fields)
        except Refusal:
            stored = self.now
        disk.make_folder(self._path.parent)
        document = {"format": FORMAT, "version": VERSION} | asdict(stored)
        disk.write_safely(self._path, documents.encode(document, indent=True))
