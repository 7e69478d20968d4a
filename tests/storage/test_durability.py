"""A killed process keeps unsynced writes and a flat battery does not, so these ask SQLite if it syncs."""

import sqlite3
from contextlib import closing, suppress

import pytest

from tests.table import abc
from tracker.storage.journal_store import JournalStore
from tracker.storage.library import Library

FULL = 2  # With a write-ahead log, anything less may lose the last commits.


@pytest.fixture
def connections(monkeypatch):
    made, connect = [], sqlite3.connect

    def watched(*arguments, **named):
        made.append(connect(*arguments, **named))
        return made[-1]

    monkeypatch.setattr(sqlite3, "connect", watched)
    return made


def lowest(connections, pragma):
    values = []
    for connection in connections:
        with suppress(sqlite3.ProgrammingError):  # It has been closed.
            values.append(connection.execute(f"PRAGMA {pragma}").fetchone()[0])
    return min(values)


def assert_commits_reach_the_disk(connections):
    assert lowest(connections, "synchronous") >= FULL
    assert lowest(connections, "fullfsync") == 1  # Without it macOS leaves them in the drive's cache.


def test_a_new_or_resumed_journal_syncs_every_commit(tmp_path, connections):
    with closing(JournalStore(tmp_path).begin(abc("qod").encounter)):
        assert_commits_reach_the_disk(connections)
    with closing(JournalStore(tmp_path).resume_latest()):
        assert_commits_reach_the_disk(connections)


def test_a_new_or_reopened_library_syncs_every_commit(tmp_path, connections):
    for _ in range(2):
        with closing(Library(tmp_path / "library.sqlite")):
            assert_commits_reach_the_disk(connections)
