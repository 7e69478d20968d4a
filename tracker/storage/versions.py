"""Earlier saved versions of each encounter file, kept in the user's data folder."""

import hashlib
import os
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.storage import disk, json_file, migrations
from tracker.storage.encounter_file import SUFFIX, version_of

_KEPT = 6  # The latest, and the five before it.


class Version(NamedTuple):
    saved_at: float
    copy: Path


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


class Versions:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def _folder_for(self, path: Path) -> Path:
        return self._folder / digest(os.fsencode(os.path.realpath(path)))[:24]

    def of(self, path: Path) -> list[Version]:
        """Newest first."""
        with suppress(OSError):
            copies = [copy for copy in self._folder_for(path).glob(f"*{SUFFIX}") if copy.stem.isdecimal()]
            return sorted((Version(int(copy.stem) / 1e6, copy) for copy in copies), reverse=True)
        return []

    def keep(self, path: Path, data: bytes) -> None:
        """Raises a Refusal if the copy cannot be made."""
        earlier = self.of(path)
        with suppress(OSError):  # Each copy has a new name, so no later write would clear up after a kill.
            for leftover in self._folder_for(path).glob(".*.tmp"):
                leftover.unlink()
        with suppress(Refusal):
            if earlier and disk.read_bytes(earlier[0].copy, json_file.MAX_BYTES) == data:
                return
        # Later than the last even if the clock has been put back.
        stamp = max(time.time_ns() // 1000, int(earlier[0].copy.stem) + 1 if earlier else 0)
        disk.make_folder(self._folder_for(path))
        disk.write_safely(self._folder_for(path) / f"{stamp}{SUFFIX}", data)
        formats = {migrations.VERSION}
        for version in earlier[_KEPT - 1 :]:
            # The last in each earlier format stays for good, as the way back to the release that wrote it.
            if (format_ := _format_of(version)) in formats:
                with suppress(OSError):
                    version.copy.unlink()
            formats.add(format_)


def _format_of(version: Version) -> int:
    try:
        return version_of(json_file.as_utf8(disk.read_bytes(version.copy, json_file.MAX_BYTES)))
    except migrations.TooNew as newer:
        return newer.version
    except Refusal:
        return migrations.VERSION
