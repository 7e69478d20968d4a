"""What the journal and the library share: SQLite files that survive a crash."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tracker.errors import Refusal
from tracker.storage import disk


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


def connect(path: Path, schema: str, version: int, *, exclusive: bool = False) -> sqlite3.Connection:
    """An exclusive connection locks the file until it closes or the process dies, so no lock goes stale."""
    disk.make_folder(path.parent)
    with refusing():
        connection = sqlite3.connect(path, timeout=0 if exclusive else 3)
        try:
            if exclusive:
                connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            found = connection.execute("PRAGMA user_version").fetchone()[0]
            if found > version:
                raise Refusal(f"it is from a newer Combat Tracker (version {found})")
            connection.executescript(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON"
            )
            if not found:
                connection.executescript(
                    f"BEGIN IMMEDIATE; {schema}; PRAGMA user_version = {version}; COMMIT"
                )
        except BaseException:
            connection.close()
            raise
    return connection


def _companions(path: Path) -> list[Path]:
    return [path.with_name(path.name + suffix) for suffix in ("-wal", "-shm")]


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
    for file in (path, *_companions(path)):
        file.unlink(missing_ok=True)
