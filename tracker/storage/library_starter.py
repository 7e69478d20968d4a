"""Keeping a library's starter entries up to date, without touching what the GM has changed.

A row that began as a starter entry has, in `given`, the form that the program last offered for it. Both forms
pass through the same migrations and are compared once decoded, so only the GM can make them differ. An
imported row has a `given` too, which names its source, and which `library_merge` follows in the same way.
"""

import hashlib
import re
import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import tracker
from tracker.errors import Refusal
from tracker.rules.game import Game
from tracker.storage import disk, json_file, library_entry, library_release_1
from tracker.storage.library_database import UPDATE
from tracker.storage.library_entry import LibraryEntry
from tracker.words import counted, listed

Key = tuple[str, str]
"""A starter entry is known from release to release by its kind and name."""
_MOST_NAMED = 5


def _key(kind: str, name: str) -> Key:
    return kind, name.casefold()


def _key_of(data: bytes) -> Key | None:
    with suppress(Refusal):
        return _key(*library_entry.row_of(data)[1:3])
    return None


def _read(game: Game, data: bytes) -> LibraryEntry | None:
    with suppress(Refusal):
        return library_entry.decode_entry(data, {game.id: game})
    return None


def _fingerprint(game: Game) -> str:
    files = (disk.read_bytes(path, json_file.MAX_BYTES) for path in library_entry.starter_files(game))
    return hashlib.sha256(b"".join(files)).hexdigest()


def _offered(game: Game) -> dict[Key, LibraryEntry]:
    return _decoded(game, _fingerprint(game))


@cache
def _decoded(game: Game, fingerprint: str) -> dict[Key, LibraryEntry]:
    """The library's window asks at each entry that it shows, so each content is decoded once."""
    return {_key(each.kind, each.name): each for each in library_entry.starter_entries(game)}


@dataclass
class Changes:
    """The names of the entries."""

    updated: list[str] = field(default_factory=list)
    added: list[str] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    held_back: list[str] = field(default_factory=list)

    def in_words(self, game: Game) -> str:
        """Empty if there is nothing to tell."""
        kinds = {"Updated": self.updated, "Added": self.added, "Withdrew": self.withdrawn}
        said = [f"{what} {_named_or_counted(names)}." for what, names in kinds.items() if names]
        if self.held_back:
            names, more = self.held_back[:_MOST_NAMED], len(self.held_back) - _MOST_NAMED
            said.append(
                f"Kept your own {listed([*names, f'{more} more'] if more > 0 else names)}: "
                "for the new form, use “Take the starter version” in the library."
            )
        return " ".join([f"The starter entries for {game.name} have changed.", *said]) if said else ""


def _named_or_counted(names: list[str]) -> str:
    return listed(names) if len(names) <= _MOST_NAMED else counted(len(names), "entry", "entries")


class _Stock(NamedTuple):
    """Which starter content a library has had for a game. Release 1.0 recorded neither of these."""

    fingerprint: str | None
    release: str | None


def _stock_in(db: sqlite3.Connection, game: Game) -> _Stock | None:
    found = db.execute("SELECT fingerprint, release FROM stocked WHERE system = ?", (game.id,)).fetchone()
    return _Stock(*found) if found else None


def _is_due(had: _Stock | None, ours: _Stock) -> bool:
    """An earlier release that can still open the library must not take a later one's corrections back."""

    def number(release: str | None) -> list[int]:
        return [int(part) for part in re.findall("[0-9]+", release or "")[:3]]

    return had is None or (had != ours and number(had.release) <= number(ours.release))


def bring_up_to_date(db: sqlite3.Connection, game: Game) -> Changes:
    """What the GM is to be told, which is nothing the first time. The caller ends the transaction."""
    ours = _Stock(_fingerprint(game), tracker.__version__)
    if not _is_due(_stock_in(db, game), ours):
        return Changes()
    if not db.in_transaction:
        db.execute("BEGIN IMMEDIATE")
    if not _is_due(had := _stock_in(db, game), ours):  # Another window got there first.
        return Changes()
    if had and had.fingerprint is None:
        library_release_1.record_what_was_given(db, game)
    changes = Changes()
    new = _correct(db, game, changes)
    _add(db, game, new, changes)
    db.execute("REPLACE INTO stocked (system, fingerprint, release) VALUES (?, ?, ?)", (game.id, *ours))
    return changes if had else Changes()


def _correct(db: sqlite3.Connection, game: Game, changes: Changes) -> dict[Key, LibraryEntry]:
    """Returns the starter entries that no row began as."""
    starter, seen = _offered(game), set()
    query = "SELECT id, name, deleted, json, given FROM entries WHERE system = ? AND given NOTNULL"
    for entry_id, name, deleted, data, given in sorted(db.execute(query, (game.id,))):
        if library_entry.is_imported(given):
            continue
        seen.add(key := _key_of(given))
        present, old, new = _read(game, data), _read(game, given), starter.get(key) if key else None
        if deleted or new == old:
            continue
        untouched = present is not None and present == old
        if new and untouched:
            put(db, entry_id, new)
            changes.updated.append(name)
        elif new:
            _set_given(db, entry_id, new)
            if present != new:
                changes.held_back.append(name)
        elif untouched:
            db.execute("UPDATE entries SET deleted = 1, given = NULL WHERE id = ?", (entry_id,))
            changes.withdrawn.append(name)
    return {key: entry for key, entry in starter.items() if key not in seen}


def _add(db: sqlite3.Connection, game: Game, new: dict[Key, LibraryEntry], changes: Changes) -> None:
    """Where the GM has used the name, their entry counts as their edit of ours."""
    query = "SELECT id, kind, name, json, given FROM entries WHERE system = ? AND NOT deleted ORDER BY id"
    rows = db.execute(query, (game.id,))
    taken = {_key(kind, name): (entry_id, data, given) for entry_id, kind, name, data, given in rows}
    for key, entry in new.items():
        if key not in taken:
            data = json_file.encode(entry)
            insert = "INSERT INTO entries (system, kind, name, tags, json, given) VALUES (?, ?, ?, ?, ?, ?)"
            db.execute(insert, (*library_entry.row_of(data), data))
            changes.added.append(entry.name)
            continue
        entry_id, data, given = taken[key]
        if given is None:  # Or it is imported, or another starter entry renamed, and goes on following that.
            _set_given(db, entry_id, entry)
            if _read(game, data) != entry:
                changes.held_back.append(entry.name)


def _set_given(db: sqlite3.Connection, entry_id: int, entry: LibraryEntry) -> None:
    db.execute("UPDATE entries SET given = ? WHERE id = ?", (json_file.encode(entry), entry_id))


def put(db: sqlite3.Connection, entry_id: int, entry: LibraryEntry) -> None:
    """A starter entry in the row's place, as one that the GM has not changed."""
    db.execute(UPDATE, (*library_entry.row_of(json_file.encode(entry)), entry_id))
    _set_given(db, entry_id, entry)


def starter_version(db: sqlite3.Connection, game: Game, entry_id: int) -> LibraryEntry | None:
    """This release's form of the starter entry that the row began as, if the row differs from it."""
    query = "SELECT json, given FROM entries WHERE id = ? AND given NOTNULL"
    for data, given in db.execute(query, (entry_id,)).fetchall():
        ours = _offered(game).get(key) if (key := _key_of(given)) else None
        return None if library_entry.is_imported(given) or ours == _read(game, data) else ours
    return None
