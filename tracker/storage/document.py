"""The fight on the table: its history, its file, and the journal that keeps both safe."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Literal

from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.model.history import History
from tracker.storage import database, disk, encounter_file, file_size, json_file
from tracker.storage.database import Damaged
from tracker.storage.journal import Journal, JournalHeader
from tracker.storage.versions import Versions, digest


class ChangedOnDisk(Refusal):
    pass


def same_file(one: Path | str, other: Path | str) -> bool:
    return os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other))


def _kept(versions: Versions, path: Path, data: bytes | None) -> str:
    """A warning, if no copy could be kept."""
    try:
        if data:
            versions.keep(path, data)
    except Refusal as refusal:
        return f"No earlier version could be kept: {refusal}"
    return ""


class Document:
    """Every change is in the journal by the time its method returns, or else `trouble` says why not."""

    def __init__(
        self,
        history: History,
        journal: Journal | Path,
        path: Path | None = None,
        file_digest: str | None = None,
        saved_revision: int | None = 0,
    ) -> None:
        """`journal` is one that already holds this history, or the place for a new one."""
        self.history, self.path = history, path
        self.trouble = ""
        self.file_news: Literal["changed", "gone"] | None = None
        """What had become of its file when it was taken up again."""
        self._size = file_size.size_of(self.encounter)
        self._digest, self._saved_revision = file_digest, saved_revision
        self._journal = journal if isinstance(journal, Journal) else None
        self.journal_path = journal.path if isinstance(journal, Journal) else journal
        self._write(Journal.write_header)

    @property
    def encounter(self) -> Encounter:
        return self.history.present.encounter

    @property
    def unsaved(self) -> bool:
        return self.history.present.revision != self._saved_revision

    def record(self, label: str, encounter: Encounter, *, merging: bool = False) -> None:
        """Refuses an encounter that has outgrown what a file may hold."""
        growth = file_size.growth(self.encounter, encounter)
        if growth > 0 and self._size + growth > json_file.MAX_BYTES:
            raise Refusal(
                f"The encounter would be over {json_file.MAX_BYTES // disk.MEGABYTE} MB, "
                "which is more than a file may hold, so that is not done."
            )
        self._size += growth
        self.history.record(label, encounter, merging=merging)
        self._write(lambda journal, header: journal.append(self.history, header))

    def undo(self) -> str:
        return self._step(self.history.undo)

    def redo(self) -> str:
        return self._step(self.history.redo)

    def _step(self, move: Callable[[], str]) -> str:
        before, label = self.encounter, move()
        self._size += file_size.growth(before, self.encounter)
        self._write(Journal.write_header)
        return label

    def save(self, path: Path, versions: Versions, *, overwrite: bool = False) -> str:
        """Returns a warning if the file was saved but no copy of it could be kept."""
        path, on_disk = path.absolute(), None
        with suppress(Refusal):
            on_disk = disk.read_bytes(path, json_file.MAX_BYTES)
        ours = self.path is not None and same_file(path, self.path)
        if (
            ours
            and not overwrite
            and disk.exists(path)
            and (on_disk is None or digest(on_disk) != self._digest)
        ):
            raise ChangedOnDisk(f"{path.name} has changed on disk since it was opened or last saved here.")
        warning = _kept(versions, path, on_disk)  # First, or a kill could take the only copy of it.
        written = encounter_file.save(self.encounter, path)
        self.path, self._digest, self._saved_revision = path, digest(written), self.history.present.revision
        self._write(Journal.write_header)
        return _kept(versions, path, written) or warning

    def compare_with_file(self) -> None:
        """For a fight that is taken up again: it counts as saved only if its file still holds it."""
        if self.path is None:
            return
        disk.remove_scratch_files(self.path)
        try:
            data = disk.read_bytes(self.path, json_file.MAX_BYTES)
        except Refusal:
            self.file_news, self._saved_revision = "gone", None
        else:
            if digest(data) == self._digest:
                return
            if self._is_held_by(data):  # Such as when a save was killed before the journal heard of it.
                self._digest, self._saved_revision = digest(data), self.history.present.revision
            else:
                self.file_news, self._saved_revision = "changed", None
        self._write(Journal.write_header)

    def _is_held_by(self, data: bytes) -> bool:
        with suppress(Refusal):
            return (
                encounter_file.decode(data, {self.encounter.game.id: self.encounter.game}) == self.encounter
            )
        return False

    def secure(self) -> None:
        """Before leaving: try once more if the journal has failed or been deleted."""
        if self._journal and (self.trouble or not self._journal.in_place):
            self._write(Journal.write_header)

    def close(self) -> None:
        self.secure()
        self._drop_journal()

    def _drop_journal(self) -> None:
        if self._journal:
            self._journal.close()
            self._journal = None

    def _write(self, change: Callable[[Journal, JournalHeader], None]) -> None:
        encounter = self.encounter
        header = JournalHeader(
            encounter.game.id,
            encounter.title,
            encounter.clock(),
            time.time(),
            self.history.present.revision,
            self.history.last_revision,
            self._saved_revision,
            os.fsencode(self.path) if self.path else None,
            self._digest,
        )
        if self._journal and not self._journal.in_place:
            self._drop_journal()
        try:
            try:
                if self._journal and not self.trouble:
                    change(self._journal, header)
                else:  # New, or it has missed steps.
                    self._write_afresh(header)
            except Damaged:  # All that it held is still in memory.
                self._drop_journal()
                database.set_aside(self.journal_path)
                self._write_afresh(header)
            self.trouble = ""
        except Refusal as refusal:
            self.trouble = str(refusal).rstrip(".")

    def _write_afresh(self, header: JournalHeader) -> None:
        self._journal = self._journal or Journal(self.journal_path)
        self._journal.write_all(self.history, header)
