"""The library's SQLite file: upgraded when it is old, and made again when it is damaged or deleted."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from tracker.errors import Refusal
from tracker.games.catalogue import Games
from tracker.storage import database, disk, library_entry, migrations, salvage
from tracker.storage.database import Damaged, refusing
from tracker.storage.migrations.upgrade import Upgrade
from tracker.words import counted

T = TypeVar("T")
_SCHEMA = """
    CREATE TABLE IF NOT EXISTS entries (
        id INTEGER PRIMARY KEY, system TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
        tags TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0, json BLOB NOT NULL, given BLOB);
    CREATE INDEX IF NOT EXISTS cards ON entries (system, kind, deleted, name, tags);
    CREATE TABLE IF NOT EXISTS stocked (system TEXT PRIMARY KEY, fingerprint TEXT, release TEXT)
"""
_ADDED_COLUMNS = (
    "ALTER TABLE entries ADD COLUMN given BLOB",
    "ALTER TABLE stocked ADD COLUMN fingerprint TEXT",
    "ALTER TABLE stocked ADD COLUMN release TEXT",
)
_STOCKED_BY_RELEASE_1 = """
    INSERT INTO stocked (system) SELECT system FROM entries
    GROUP BY system HAVING count(given) = 0 AND max(tags LIKE 'starter%')
"""
UPDATE = "UPDATE entries SET system = ?, kind = ?, name = ?, tags = ?, json = ? WHERE id = ?"


def _lacks_columns(db: sqlite3.Connection) -> bool:
    return not db.execute("SELECT 1 FROM pragma_table_info('entries') WHERE name = 'given'").fetchall()


def _add_columns(db: sqlite3.Connection) -> None:
    if _lacks_columns(db):
        for statement in _ADDED_COLUMNS:
            db.execute(statement)


def _upgrade(db: sqlite3.Connection, upgrade: Upgrade) -> None:
    _add_columns(db)
    for entry_id, data, given in db.execute("SELECT id, json, given FROM entries").fetchall():
        with suppress(Refusal, TypeError):  # What is no entry at all stays as it is.
            db.execute(UPDATE, (*library_entry.row_of(library_entry.upgraded(data, upgrade)), entry_id))
        db.execute("UPDATE entries SET given = ? WHERE id = ?", (_upgraded_given(given, upgrade), entry_id))


def _upgraded_given(given: object, upgrade: Upgrade) -> bytes | None:
    with suppress(Refusal):
        return library_entry.upgraded(given, upgrade) if isinstance(given, bytes) else None
    return None


class LibraryDatabase:
    def __init__(self, path: Path, games: Games, notify: Callable[[str], None]) -> None:
        self._path, self._games, self._notify = path, games, notify
        try:
            self._connect()
        except Damaged as damage:
            self._rebuild(damage)

    def _connect(self) -> None:
        self._db = database.connect(self._path, _SCHEMA, _upgrade)
        try:
            with refusing(), self._db:
                if _lacks_columns(self._db):  # Version 2 began without them.
                    self._db.execute("BEGIN IMMEDIATE")
                    _add_columns(self._db)
        except Refusal:
            self._db.close()
            raise
        self._identity = database.identity(self._path)

    def close(self) -> None:
        with suppress(Refusal):
            self._put_back()
        self._db.close()

    def run(self, task: Callable[[sqlite3.Connection], T]) -> T:
        """As one transaction. Damage shows only when its page is read, so `task` may be run twice."""
        try:
            self._put_back()
            with refusing(), self._db:
                return task(self._db)
        except Damaged as damage:
            self._db.close()
            self._identity = ()
            self._rebuild(damage)
        with refusing(), self._db:
            return task(self._db)

    def revision(self) -> object:
        """It differs after any change, by this program or another."""
        return self.run(lambda db: (db, db.total_changes, db.execute("PRAGMA data_version").fetchone()))

    def _put_back(self) -> None:
        """A deleted file can still be read through the connection that has it open."""
        if not self._identity:  # An earlier attempt failed half-way.
            self._connect()
        elif database.identity(self._path) != self._identity:
            deleted = not disk.exists(self._path)
            disk.make_folder(self._path.parent)
            with refusing(), closing(sqlite3.connect(":memory:")) as copy:
                self._db.backup(copy)
                self._db.close()
                self._identity = ()
                self._connect()
                if deleted:
                    copy.backup(self._db)

    def _rebuild(self, damage: Damaged) -> None:
        columns = "system, kind, name, tags, json, id, deleted, given"
        with refusing(), disk.scratch_file(self._path) as scratch:
            rows = list(self._readable(self._path.read_bytes()))
            with closing(database.connect(scratch, _SCHEMA, _upgrade)) as new, new:
                new.executemany(f"INSERT OR IGNORE INTO entries ({columns}) VALUES (?,?,?,?,?,?,?,?)", rows)
                new.execute(_STOCKED_BY_RELEASE_1)
            fate = database.set_aside(self._path)
            if disk.exists(self._path):
                raise Refusal(f"The library is damaged ({damage}). {fate}")
            scratch.rename(self._path)
        self._connect()
        kept = counted(len(rows), "entry", "entries")
        self._notify(
            f"The library's file was damaged ({damage}). {fate} A new one has the {kept} that could be read."
        )

    def _readable(self, file: bytes) -> Iterator[tuple[object, ...]]:
        stored = salvage.stored_version(file)
        if stored and stored > migrations.VERSION:
            raise migrations.TooNew(stored)
        upgrades = [
            Upgrade(version) for version in ([stored] if stored else range(migrations.VERSION, 0, -1))
        ]
        for entry_id, values in salvage.rows(file):
            if len(values) in (7, 8) and isinstance(values[6], bytes):
                for upgrade in upgrades:
                    with suppress(Refusal):
                        data = library_entry.upgraded(values[6], upgrade)
                        library_entry.decode_if_known(data, self._games)
                        given = _upgraded_given(values[7], upgrade) if values[7:] else None
                        yield (*library_entry.row_of(data), entry_id, values[5] == 1, given)
                        break
