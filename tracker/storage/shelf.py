"""The fights that have been open: where each can be taken up again."""

import secrets
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES, Games
from tracker.model.encounter import Encounter
from tracker.model.history import History
from tracker.storage import database, disk, documents, encounter_file
from tracker.storage.database import Damaged, InUse
from tracker.storage.journal import Cover, Journal
from tracker.storage.open_fight import OpenFight, same_file
from tracker.storage.versions import Version, Versions, digest

_SAVED_FIGHTS_KEPT = 15


class Paused(NamedTuple):
    journal: Path
    cover: Cover


def _digest_of(path: Path) -> str | None:
    with suppress(Refusal):
        return digest(disk.read_bytes(path, documents.MAX_BYTES))
    return None


class Shelf:
    def __init__(self, data_folder: Path, games: Games = GAMES) -> None:
        self._folder, self.games = data_folder / "journal", games
        self.versions = Versions(data_folder / "versions")
        self._notices: list[str] = []

    def take_notices(self) -> list[str]:
        notices, self._notices = self._notices, []
        return list(dict.fromkeys(notices))

    def begin(self, encounter: Encounter) -> OpenFight:
        return OpenFight(History.starting_at(encounter), self._new_journal())

    def open_file(self, path: Path, *, afresh: bool = False) -> OpenFight | Paused:
        """The fight in a file, or unsaved work on it for the GM to decide about."""
        path = path.absolute()
        earlier = [each for each in self.paused() if each.cover.file and same_file(each.cover.file, path)]
        if not afresh and earlier and earlier[0].cover.unsaved:
            return earlier[0]
        encounter, data = encounter_file.read(path, self.games)
        for paused in earlier:
            if not paused.cover.unsaved and paused.cover.digest == digest(data):
                with suppress(Refusal):
                    return self.resume(paused)  # The same fight, with its undo.
        return OpenFight(History.starting_at(encounter), self._new_journal(), path, digest(data))

    def open_version(self, path: Path, version: Version) -> OpenFight:
        """An earlier version, as unsaved work on the file."""
        encounter = encounter_file.load(version.copy, self.games)
        return OpenFight(History.starting_at(encounter), self._new_journal(), path, _digest_of(path), None)

    def _new_journal(self) -> Path:
        return self._folder / f"{secrets.token_hex(8)}.sqlite"

    def paused(self) -> list[Paused]:
        """Newest first. Fights that a running copy has open are not among them."""
        found = []
        for path in self._journals():
            try:
                with closing(Journal(path)) as journal:
                    if cover := journal.cover():
                        found.append(Paused(path, cover))
            except InUse:
                continue
            except Refusal as refusal:
                self._report(path, refusal)
        return sorted(found, key=lambda each: -each.cover.touched)

    def _journals(self) -> list[Path]:
        with suppress(OSError):
            return list(self._folder.glob("*.sqlite"))
        return []

    def resume(self, paused: Paused) -> OpenFight:
        journal = None
        try:
            journal = Journal(paused.journal)
            if (cover := journal.cover()) is None:
                raise Refusal("it is no longer there")
            history = journal.history(cover, self.games)
        except Refusal as refusal:
            if journal:
                journal.close()
            self._report(paused.journal, refusal)
            raise Refusal(f"Cannot return to {paused.cover.title}: {refusal}.") from None
        fight = OpenFight(history, journal, cover.file, cover.digest, cover.saved_revision)
        fight.compare_with_file()
        return fight

    def resume_latest(self) -> OpenFight | None:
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
            raise Refusal(f"Cannot discard {paused.cover.title}: {disk.why(error)}.") from None

    def tidy(self, open_fight: OpenFight | None = None) -> None:
        """Forget untouched fights, and the oldest of those that are safe in a file. Unsaved work stays."""
        kept, later_files = 0, {open_fight and open_fight.path}
        for paused in self.paused():
            cover = paused.cover
            untouched = not cover.unsaved and not cover.last_revision
            kept += not (cover.unsaved or untouched)
            spare = untouched or (not cover.unsaved and kept > _SAVED_FIGHTS_KEPT)
            # The last that was seen of a file that has since changed or gone may be the only copy.
            if spare and (
                cover.file is None or cover.file in later_files or _digest_of(cover.file) == cover.digest
            ):
                with suppress(Refusal):
                    self.discard(paused)
            later_files.add(cover.file)
