"""The fights that have been open: where each can be taken up again."""

import secrets
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES, Games
from tracker.model.encounter import Encounter
from tracker.model.history import History
from tracker.storage import database, disk, encounter_file, json_file
from tracker.storage.database import Damaged, InUse
from tracker.storage.document import Document, same_file
from tracker.storage.journal import Journal, JournalHeader
from tracker.storage.versions import Version, Versions, digest

_SAVED_FIGHTS_KEPT = 15


class Paused(NamedTuple):
    journal: Path
    header: JournalHeader


def _digest_of(path: Path) -> str | None:
    with suppress(Refusal):
        return digest(disk.read_bytes(path, json_file.MAX_BYTES))
    return None


class JournalStore:
    def __init__(self, data_folder: Path, games: Games = GAMES) -> None:
        self._folder, self.games = data_folder / "journal", games
        self.versions = Versions(data_folder / "versions")
        self._notices: list[str] = []

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return list(dict.fromkeys(notices))

    def begin(self, encounter: Encounter) -> Document:
        return Document(History.starting_at(encounter), self._new_journal())

    def open_file(self, path: Path, *, afresh: bool = False) -> Document | Paused:
        """The fight in a file, or unsaved work on it for the GM to decide about."""
        path = path.absolute()
        earlier = [each for each in self.paused() if each.header.file and same_file(each.header.file, path)]
        if not afresh and earlier and earlier[0].header.unsaved:
            return earlier[0]
        encounter, data = encounter_file.read(path, self.games)
        file_digest = digest(data)
        del data  # Writing the journal takes as much memory again.
        for paused in earlier:
            if not paused.header.unsaved and paused.header.digest == file_digest:
                with suppress(Refusal):
                    return self.resume(paused)  # The same fight, with its undo.
        return Document(History.starting_at(encounter), self._new_journal(), path, file_digest)

    def open_version(self, path: Path, version: Version) -> Document:
        """An earlier version, as unsaved work on the file."""
        encounter = encounter_file.load(version.copy, self.games)
        return Document(History.starting_at(encounter), self._new_journal(), path, _digest_of(path), None)

    def _new_journal(self) -> Path:
        return self._folder / f"{secrets.token_hex(8)}.sqlite"

    def paused(self) -> list[Paused]:
        """Newest first. Fights that a running copy has open are not among them."""
        found = []
        for path in self._journals():
            try:
                with closing(Journal(path)) as journal:
                    if header := journal.header():
                        found.append(Paused(path, header))
            except InUse:
                continue
            except Refusal as refusal:
                self._report(path, refusal)
        return sorted(found, key=lambda each: -each.header.touched)

    def _journals(self) -> list[Path]:
        with suppress(OSError):
            return list(self._folder.glob("*.sqlite"))
        return []

    def resume(self, paused: Paused) -> Document:
        journal = None
        try:
            journal = Journal(paused.journal)
            if (header := journal.header()) is None:
                raise Refusal("it is no longer there")
            history = journal.history(header, self.games)
        except Refusal as refusal:
            if journal:
                journal.close()
            self._report(paused.journal, refusal)
            raise Refusal(f"Cannot return to {paused.header.title}: {refusal}.") from None
        document = Document(history, journal, header.file, header.digest, header.saved_revision)
        document.compare_with_file()
        return document

    def resume_latest(self) -> Document | None:
        for paused in self.paused():
            with suppress(Refusal):
                return self.resume(paused)
        return None

    def _report(self, path: Path, refusal: Refusal) -> None:
        if isinstance(refusal, Damaged):
            self._notices.append(f"A recovery journal is damaged ({refusal}). {database.set_aside(path)}")
        elif not isinstance(refusal, InUse):
            self._notices.append(f"A recovery journal cannot be read, and is left alone: {refusal}.")

    def discard(self, paused: Paused) -> None:
        with suppress(Damaged):
            Journal(paused.journal).close()  # Refuses if another copy has taken it up meanwhile.
        try:
            database.delete(paused.journal)
        except OSError as error:
            raise Refusal(f"Cannot discard {paused.header.title}: {disk.why(error)}.") from None

    def tidy(self, document: Document | None = None) -> None:
        """Forget untouched fights, and the oldest of those that are safe in a file. Unsaved work stays."""
        kept, later_files = 0, {document and document.path}
        for paused in self.paused():
            header = paused.header
            untouched = not header.unsaved and not header.last_revision
            kept += not (header.unsaved or untouched)
            spare = untouched or (not header.unsaved and kept > _SAVED_FIGHTS_KEPT)
            # The last that was seen of a file that has since changed or gone may be the only copy.
            if spare and (
                header.file is None or header.file in later_files or _digest_of(header.file) == header.digest
            ):
                with suppress(Refusal):
                    self.discard(paused)
            later_files.add(header.file)
