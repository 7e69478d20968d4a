"""The GM's creatures, abilities, effects, options and party. No fight can change an entry."""

import re
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES, Games
from tracker.model.roster import at_rest
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect
from tracker.storage import json_file, library_entry, library_filters, library_starter
from tracker.storage.library_database import UPDATE, LibraryDatabase
from tracker.storage.library_entry import Kind, LibraryEntry, Row, new_entry, scope
from tracker.words import as_typed

_COPY_AS_DELETED = """
    INSERT INTO entries (system, kind, name, tags, json, deleted)
    SELECT system, kind, name, tags, json, 1 FROM entries WHERE id = ?
"""


class EntrySummary(NamedTuple):
    """Enough of an entry to list it and search for it."""

    id: int
    name: str
    tags: str
    folded_name: str
    folded: str
    stats: tuple[str, ...] = ()
    """A creature's, for each of its game's filters."""


class StoredEntry(NamedTuple):
    """An entry that is yet to be decoded."""

    id: int
    is_as_given: bool
    """Byte for byte. If not, the two may yet be the same once decoded."""
    scope: str
    kind: str
    name: str
    data: bytes


def count_and_query(text: str) -> tuple[int | None, str]:
    """`4 gob` asks for four of whatever matches `gob`."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:\s*[x×](?=\s))?(?:\s+|$)(.*)", text)
    return (int(found[1]), found[2].strip()) if found else (None, text.strip())


def search(summaries: Sequence[EntrySummary], query: str) -> list[EntrySummary]:
    """Those with every word in their name or tags. An exact name comes first, then names that start so."""
    found, words = list(summaries), as_typed(query).split()
    for word in words:
        found = [summary for summary in found if word in summary.folded]
    if phrase := " ".join(words):
        found.sort(
            key=lambda summary: (
                not summary.folded_name.startswith(phrase),
                phrase not in summary.folded_name,
            )
        )
    return found


class _Decoded(NamedTuple):
    """All the entries of one game and kind, as they were at one revision of the file."""

    revision: object
    by_json: dict[bytes, LibraryEntry]
    by_name: tuple[Any, ...]
    """Their contents."""


def _scopes(game: Game, kind: Kind) -> tuple[str, str]:
    """A game that the GM has named has its own entries, and all that belong to no set-up except a party."""
    own = scope(game.id, game.own_name)
    return own, own if kind == "member" else game.id


class Library:
    def __init__(
        self, path: Path, games: Games = GAMES, notify: Callable[[str], None] = lambda _: None
    ) -> None:
        """`notify` is told if the file has to be made again, and of changes to the starter entries."""
        self.games, self._notify = games, notify
        self._stocked: dict[str, sqlite3.Connection] = {}
        """By game, the connection through which it was done. A file that is replaced has a new one."""
        self._decoded: dict[tuple[str, Kind], _Decoded] = {}
        try:
            self._database = LibraryDatabase(path, games, notify)
        except Refusal as refusal:
            raise Refusal(f"Cannot open the library: {str(refusal).rstrip('.')}.") from None

    def close(self) -> None:
        self._database.close()

    def _select(self, query: str, *values: object, starting: Iterable[Game] = ()) -> list[Any]:
        """The starter entries of the games in `starting` are first brought up to date."""

        def select(db: sqlite3.Connection) -> tuple[sqlite3.Connection, dict[Game, str], list[Any]]:
            due = [game for game in starting if self._stocked.get(game.id) is not db]
            news = {game: library_starter.bring_up_to_date(db, game).in_words(game) for game in due}
            return db, news, db.execute(query, values).fetchall()

        db, news, rows = self._database.run(select)
        self._stocked |= {game.id: db for game in news}
        if notice := " ".join(filter(None, news.values())):
            self._notify(notice)
        return rows

    def summaries(
        self, game: Game, kind: Kind, *, deleted: bool = False, with_stats: bool = False
    ) -> list[EntrySummary]:
        """By name. Their stats take longer to find."""
        stats_in = library_filters.reader(game) if with_stats and kind == "creature" else None
        columns = f"id, name, tags, {'json' if stats_in else 'NULL'}"
        query = f"SELECT {columns} FROM entries WHERE system IN (?, ?) AND kind = ? AND deleted = ?"
        rows = self._select(query, *_scopes(game, kind), kind, deleted, starting=[game])
        summaries = []
        for id_, name, tags, data in rows:
            stats = stats_in(data) if stats_in else ()
            summaries.append(
                EntrySummary(id_, name, tags, as_typed(name), as_typed(f"{name}\n{tags}"), stats)
            )
        return sorted(summaries, key=lambda summary: (summary.folded_name, summary.id))

    def abilities(self, game: Game) -> Sequence[Ability]:
        return self._decode(game, "attack").by_name

    def abilities_with_options(self, game: Game) -> list[tuple[Ability, tuple[Option, ...]]]:
        """The oldest first, each with the options that come with it."""
        return [(each.content, each.options) for each in self._decode(game, "attack").by_json.values()]

    def effects(self, game: Game) -> Sequence[Effect]:
        return self._decode(game, "effect").by_name

    def options(self, game: Game) -> Sequence[Option]:
        return self._decode(game, "option").by_name

    def _decode(self, game: Game, kind: Kind) -> _Decoded:
        """Without any that cannot be read. Completion asks at each key, so each is decoded once."""
        last = self._decoded.get((scope(game.id, game.own_name), kind)) or _Decoded(None, {}, ())
        revision = self._database.revision()
        if revision != last.revision:
            query = "SELECT json FROM entries WHERE system IN (?, ?) AND kind = ? AND NOT deleted ORDER BY id"
            by_json = {}
            for (data,) in self._select(query, *_scopes(game, kind), kind, starting=[game]):
                with suppress(Refusal):
                    by_json[data] = last.by_json.get(data) or library_entry.decode_entry(data, self.games)
            contents = (each.content for each in by_json.values())
            by_name = tuple(sorted(contents, key=lambda each: as_typed(each.name)))
            last = self._decoded[scope(game.id, game.own_name), kind] = _Decoded(revision, by_json, by_name)
        return last

    def starter_version(self, game: Game, entry_id: int) -> LibraryEntry | None:
        """Today's form of the starter entry that this one began as, if they differ."""
        return self._database.run(lambda db: library_starter.starter_version(db, game, entry_id))

    def take_starter_version(self, game: Game, entry_id: int) -> None:
        """The GM's form goes among the deleted, and the entry follows later corrections again."""

        def take(db: sqlite3.Connection) -> None:
            if entry := library_starter.starter_version(db, game, entry_id):
                db.execute(_COPY_AS_DELETED, (entry_id,))
                library_starter.put(db, entry_id, entry)

        self._database.run(take)

    def __getitem__(self, entry_id: int) -> LibraryEntry:
        for (data,) in self._select("SELECT json FROM entries WHERE id = ?", entry_id):
            return library_entry.decode_entry(data, self.games)
        raise Refusal("That entry is no longer in the library.")

    def add(self, entries: Iterable[LibraryEntry]) -> list[int]:
        return self.store(list(map(self.row, entries)), {})

    def update(self, entry_id: int, entry: LibraryEntry) -> None:
        self.store((), {entry_id: self.row(entry)})

    def store(
        self,
        new: Sequence[Row],
        updated: Mapping[int, Row],
        *,
        keep_old: bool = False,
        imported: bool = False,
    ) -> list[int]:
        """All or nothing. Returns the ids of the new. An old form that is kept goes among the deleted."""

        def store(db: sqlite3.Connection) -> list[int]:
            if keep_old:
                db.executemany(_COPY_AS_DELETED, [(entry_id,) for entry_id in updated])
            db.executemany(UPDATE, [(*row, entry_id) for entry_id, row in updated.items()])
            ids = _insert(db, new)
            if imported:
                rows = (*zip(ids, new, strict=True), *updated.items())
                given = [(entry_id,) for entry_id, row in rows if library_entry.is_imported(row[-1])]
                db.executemany("UPDATE entries SET given = json WHERE id = ?", given)
            return ids

        return self._database.run(store)

    def row(self, entry: LibraryEntry) -> Row:
        data = json_file.encode(entry)
        library_entry.decode_entry(data, self.games)  # Never store what could not be read back.
        return library_entry.row_of(data)

    def set_deleted(self, entry_id: int, deleted: bool) -> None:
        """A deleted entry is kept, so that it can be brought back."""
        self._select("UPDATE entries SET deleted = ? WHERE id = ?", deleted, entry_id)

    def creature_named(self, game: Game, name: str) -> Combatant | None:
        found = [
            each for each in self.summaries(game, "creature") if each.folded_name == as_typed(name.strip())
        ]
        return self[found[-1].id].combatant if found else None

    def party(self, game: Game) -> list[Combatant]:
        summaries = sorted(self.summaries(game, "member"))
        return [member for summary in summaries for member in self[summary.id].recruits(1)]

    def keep_party(self, game: Game, members: Sequence[Combatant]) -> None:
        """As they are now, wounds and all. Each takes the place of its namesake; absent members stay."""
        names = {member.name.casefold() for member in members}
        replaced = [
            (summary.id,) for summary in self.summaries(game, "member") if summary.name.casefold() in names
        ]
        rested = (replace(at_rest(game, member), id=0) for member in members)
        rows = [self.row(new_entry(game, "member", member)) for member in rested]

        def keep(db: sqlite3.Connection) -> None:
            db.executemany("UPDATE entries SET deleted = 1 WHERE id = ?", replaced)
            _insert(db, rows)

        self._database.run(keep)

    def follow_renaming(self, old: Game, new: Game) -> None:
        """The entries of a set-up go with it to its new name."""
        moved = {}
        for entry_id, data in self._select(
            "SELECT id, json FROM entries WHERE system = ?", scope(old.id, old.own_name)
        ):
            with suppress(Refusal):
                entry = library_entry.decode_entry(data, self.games)
                moved[entry_id] = self.row(replace(entry, setup=new.own_name))
        self.store((), moved)

    def everything(self) -> list[StoredEntry]:
        """All that are not deleted."""
        query = (
            "SELECT id, given IS json, system, kind, name, json FROM entries WHERE NOT deleted ORDER BY id"
        )
        return list(map(StoredEntry._make, self._select(query, starting=self.games.values())))

    def as_given(self, entry_id: int) -> LibraryEntry | None:
        """The form that an import or the starter entries last gave it."""
        for (given,) in self._select("SELECT given FROM entries WHERE id = ? AND given NOTNULL", entry_id):
            with suppress(Refusal):
                return library_entry.decode_entry(given, self.games)
        return None

    def entries(self) -> dict[int, LibraryEntry]:
        """By id: all that are not deleted and can be read."""
        found = {}
        for entry_id, *_, data in self.everything():
            with suppress(Refusal):
                found[entry_id] = library_entry.decode_entry(data, self.games)
        return found

    def export_file(self, path: Path) -> tuple[int, list[str]]:
        """How many entries were written, and the names of any that are damaged and were left out."""
        sound, damaged = [], []
        for *_, name, data in self.everything():
            try:
                entry = library_entry.decode_if_known(data, self.games)
                sound.append(json_file.encode(entry) if entry else data)
            except Refusal:
                damaged.append(name)
        library_entry.write_file(path, sound)
        return len(sound), damaged

    def carry_along(self, of_unknown_games: Iterable[bytes]) -> None:
        """Keep entries that cannot be read here, for a later release or another GM."""

        def spelled(data: bytes) -> bytes:
            return json_file.encode(json_file.decode_plain(data), sort_keys=True)

        if new := {spelled(data): data for data in of_unknown_games}:
            present = {spelled(each.data) for each in self.everything() if each.scope not in self.games}
            rows = [library_entry.row_of(data) for spelling, data in new.items() if spelling not in present]
            self._database.run(lambda db: _insert(db, rows))


def _insert(db: sqlite3.Connection, rows: Iterable[Row]) -> list[int]:
    insert = "INSERT INTO entries (system, kind, name, tags, json) VALUES (?, ?, ?, ?, ?)"
    return [db.execute(insert, row).lastrowid or 0 for row in rows]
