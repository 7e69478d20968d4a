"""Finding the starter entries in a library of release 1.0, which did not mark them.

It put a game's entries in consecutive rows, in a fixed order, and never removed or renumbered a row. So once
the first row is known they all are, whatever the GM has done to them since.
"""

import sqlite3
from collections import Counter

from tracker.resources import RESOURCES
from tracker.rules.game import Game
from tracker.storage import library_entry
from tracker.storage.migrations.upgrade import Upgrade

FOLDER = RESOURCES / "starter" / "release-1"
"""Those rows, byte for byte, one to a line. They are history, and are never edited."""


def record_what_was_given(db: sqlite3.Connection, game: Game) -> None:
    path, upgrade = FOLDER / f"{game.id}.jsonl", Upgrade(1)
    lines = path.read_bytes().splitlines() if path.exists() else []
    given = [library_entry.row_of(library_entry.upgraded(line, upgrade)) for line in lines]
    query = "SELECT id, kind, name, tags FROM entries WHERE system = ? ORDER BY id"
    rows = {entry_id: (kind, name, tags) for entry_id, kind, name, tags in db.execute(query, (game.id,))}
    first = _first_id(rows, [(kind, name, tags) for _, kind, name, tags, _ in given])
    if first is not None:
        db.executemany(
            "UPDATE entries SET given = ? WHERE id = ? AND system = ? AND kind = ?",
            [(data, first + at, game.id, kind) for at, (_, kind, _, _, data) in enumerate(given)],
        )


Listing = tuple[str, str, str]
"""Kind, name and tags."""


def _first_id(rows: dict[int, Listing], given: list[Listing]) -> int | None:
    """Where most are listed as they were given. Failing any, the first run of rows of the right kinds."""
    places = {listing: at for at, listing in enumerate(given)}
    votes = Counter(entry_id - places[listing] for entry_id, listing in rows.items() if listing in places)
    if votes:
        return votes.most_common(1)[0][0]
    kinds = {entry_id: kind for entry_id, (kind, _, _) in rows.items()}
    for first in rows:
        if all(kinds.get(first + at) == kind for at, (kind, _, _) in enumerate(given)):
            return first
    return None
