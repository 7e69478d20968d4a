"""One campaign on disk: an index, a journal for each encounter, and a lock."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.games.catalogue import Games
from tracker.model.campaign import Campaign
from tracker.model.encounter import Encounter
from tracker.model.history import History
from tracker.storage import campaign_file, database, disk, json_file, migrations
from tracker.storage.campaign_file import CampaignFile, Whole
from tracker.storage.database import Damaged
from tracker.storage.document import Document
from tracker.storage.journal import Journal

INDEX = "campaign.json"


def read_index(folder: Path) -> CampaignFile:
    return campaign_file.outline(disk.read_bytes(folder / INDEX, json_file.MAX_BYTES))


def _locked(path: Path) -> sqlite3.Connection:
    """An empty database, because SQLite's lock ends with the process and so never goes stale."""

    def connect() -> sqlite3.Connection:
        return database.connect(path, "CREATE TABLE unused (only)", lambda *_: None, exclusive=True)

    try:
        return connect()
    except Damaged:
        with database.refusing():
            database.delete(path)
        return connect()


class CampaignFolder:
    """No other running copy can have it until it is closed."""

    def __init__(self, path: Path, games: Games) -> None:
        self.path, self._games = path, games
        self._lock = _locked(path / "lock.sqlite")

    def close(self) -> None:
        self._lock.close()

    def read(self) -> tuple[Campaign, Encounter]:
        """With the party as it was last written."""
        file, index = read_index(self.path), self.path / INDEX
        if file.version < migrations.VERSION:
            old = disk.read_bytes(index, json_file.MAX_BYTES)
            disk.write_safely(disk.backup_path(index, file.version), old)
        return file.campaign, campaign_file.party_of(file, self._games)

    def write(self, campaign: Campaign, party: Encounter) -> None:
        disk.make_folder(self.path)
        index = Whole(replace(campaign, touched=round(time.time(), 3)), party, {})
        disk.write_safely(self.path / INDEX, campaign_file.encode(index))

    def journal_path(self, key: int) -> Path:
        return self.path / f"{key}.sqlite"

    def begin(self, key: int, encounter: Encounter) -> Document:
        """In place of any journal that a kill left under this key before the index had it."""
        document = Document(History.starting_at(encounter), self.journal_path(key), saved_revision=None)
        if document.trouble:
            document.close()
            raise Refusal(f"The campaign cannot be written: {document.trouble}.")
        return document

    def _journal(self, key: int) -> tuple[Journal, History]:
        if not disk.exists(self.journal_path(key)):
            raise Damaged("it is gone")
        journal = Journal(self.journal_path(key))
        try:
            if (header := journal.header()) is None:
                raise Damaged("it is empty")
            return journal, journal.history(header, self._games)
        except BaseException:
            with suppress(sqlite3.Error):
                journal.close()
            raise

    def resume(self, key: int) -> Document:
        journal, history = self._journal(key)
        return Document(history, journal, saved_revision=None)

    def encounter(self, key: int) -> Encounter:
        journal, history = self._journal(key)
        with closing(journal):
            return history.present.encounter
