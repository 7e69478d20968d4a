"""What the journal and the library share: SQLite files that survive a crash."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from tracker.errors import Refusal
from tracker.storage import disk, migrations
from tracker.storage.migrations.upgrade import Upgrade


class InUse(Refusal):
    """Another running copy holds the file."""


class Damaged(Refusal):
    pass


@contextmanager
def refusing() -> Iterator[None]:
    """Turn SQLite's errors into ours."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) & 0xFF
        if code in (sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED):
            raise InUse("another Combat Tracker is using it") from None
        damaged = code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        raise (Damaged if damaged else Refusal)(str(error)) from None
    except UnicodeError:
        raise Damaged("it holds broken text") from None
    except OSError as error:
        raise Refusal(disk.why(error)) from None


Upgrader = Callable[[sqlite3.Connection, Upgrade], None]
"""Rewrites a database's rows, within a transaction that it must not end."""


def connect(path: Path, schema: str, upgrader: Upgrader, *, exclusive: bool = False) -> sqlite3.Connection:
    """An exclusive connection locks the file until it closes or the process dies, so no lock goes stale."""
    disk.make_folder(path.parent)
    with refusing():
        connection = sqlite3.connect(path, timeout=0 if exclusive else 3)
        try:
            if exclusive:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            found = _version(connection)
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
            )
            if not found:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {migrations.VERSION}; COMMIT"
                )
            elif found < migrations.VERSION:
                _upgrade(connection, path, upgrader)
            _version(connection)  # A first read makes the write-ahead file, which is part of its identity.
        except BaseException:
            connection.close()
            raise
    return connection


def _version(connection: sqlite3.Connection) -> int:
    found: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if found > migrations.VERSION:
        raise migrations.TooNew(found)
    return found


def _upgrade(connection: sqlite3.Connection, path: Path, upgrader: Upgrader) -> None:
    """The rows and the version change in one transaction, so a kill leaves the old store or the new."""
    _back_up(connection, path)
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        if (found := _version(connection)) < migrations.VERSION:  # Or another copy got there first.
            upgrader(connection, Upgrade(found))
            connection.execute(f"PRAGMA user_version = {migrations.VERSION}")


def _back_up(connection: sqlite3.Connection, path: Path) -> None:
    with disk.scratch_file(path) as scratch:
        with closing(sqlite3.connect(scratch)) as copy:
            copy.execute("PRAGMA locking_mode = EXCLUSIVE")  # Which needs no second file beside it.
            connection.backup(copy)
            version = _version(copy)
        if version < migrations.VERSION:
            disk.write_safely(disk.backup_path(path, version), scratch.read_bytes())


def _companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm")]


def identity(path: Path) -> tuple[int, ...]:
    """It changes if an open database is deleted or replaced, which SQLite itself does not notice."""
    try:
        return tuple(file.stat().st_ino for file in (path, _companions(path)[0]))
    except OSError:
        return ()


def set_aside(path: Path) -> str:
    """Says what became of the file."""
    try:
        aside = disk.set_aside(path)
        for old, new in zip(_companions(path), _companions(aside), strict=True):
            if old.exists():
                old.rename(new)
    except OSError as error:
        return f"It could not be set aside: {disk.why(error)}."
    return f"It is kept as {aside}."


def delete(path: Path) -> None:
    backups = [disk.backup_path(path, version) for version in range(1, migrations.VERSION)]
    for file in (path, *_companions(path), *backups):
        file.unlink(missing_ok=True)
