"""The GM's creatures, attacks and party. Entries are values, so no fight can change one."""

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
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.storage import documents, stock
from tracker.storage.library_database import UPDATE, LibraryDatabase
from tracker.storage.stock import Kind, Stock
from tracker.words import as_typed


class Card(NamedTuple):
    """Enough of an entry to list it and search for it."""

    id: int
    name: str
    tags: str
    folded_name: str
    folded: str


def count_and_query(text: str) -> tuple[int | None, str]:
    """`4 gob` asks for four of whatever matches `gob`."""
    found = re.fullmatch(r"\s*([0-9]{1,4})(?:\s*[x×](?=\s))?(?:\s+|$)(.*)", text)
    return (int(found[1]), found[2].strip()) if found else (None, text.strip())


def search(cards: Sequence[Card], query: str) -> list[Card]:
    """Those with every word in their name or tags. An exact name comes first, then names that start so."""
    found, words = list(cards), as_typed(query).split()
    for word in words:
        found = [card for card in found if word in card.folded]
    if phrase := " ".join(words):
        found.sort(key=lambda card: (not card.folded_name.startswith(phrase), phrase not in card.folded_name))
    return found


class Library:
    def __init__(
        self, path: Path, games: Games = GAMES, notify: Callable[[str], None] = lambda _: None
    ) -> None:
        """`notify` is told if the file has to be made again."""
        self._games = games
        try:
            self._database = LibraryDatabase(path, games, notify)
        except Refusal as refusal:
            raise Refusal(f"Cannot open the library: {str(refusal).rstrip('.')}.") from None

    def close(self) -> None:
        self._database.close()

    def _select(self, query: str, *values: object, stocking: Iterable[Game] = ()) -> list[Any]:
        def select(db: sqlite3.Connection) -> list[Any]:
            for game in stocking:
                self._stock_up(db, game)
            return db.execute(query, values).fetchall()

        return self._database.run(select)

    def cards(self, game: Game, kind: Kind, *, deleted: bool = False) -> list[Card]:
        """By name."""
        query = "SELECT id, name, tags FROM entries WHERE system = ? AND kind = ? AND deleted = ?"
        cards = [
            Card(id_, name, tags, as_typed(name), as_typed(f"{name}\n{tags}"))
            for id_, name, tags in self._select(query, game.id, kind, deleted, stocking=[game])
        ]
        return sorted(cards, key=lambda card: (card.folded_name, card.id))

    def _stock_up(self, db: sqlite3.Connection, game: Game) -> None:
        """The starter content is copied in once, and is then the GM's to change like any other entry."""
        stocked = db.execute("SELECT 1 FROM stocked WHERE system = ?", (game.id,)).fetchone()
        if not stocked and db.execute("INSERT OR IGNORE INTO stocked VALUES (?)", (game.id,)).rowcount:
            # A library that was made again after damage has some of it already.
            present = set(db.execute("SELECT kind, name FROM entries WHERE system = ?", (game.id,)))
            missing = [each for each in stock.starter_stock(game) if (each.kind, each.name) not in present]
            _insert(db, map(self._row, missing))

    def __getitem__(self, card_id: int) -> Stock:
        for (data,) in self._select("SELECT json FROM entries WHERE id = ?", card_id):
            return stock.decode_stock(data, self._games)
        raise Refusal("That entry is no longer in the library.")

    def add(self, entries: Iterable[Stock]) -> list[int]:
        return self.store(entries, {})

    def update(self, card_id: int, entry: Stock) -> None:
        self.store((), {card_id: entry})

    def store(self, new: Iterable[Stock], updated: Mapping[int, Stock]) -> list[int]:
        """All or nothing. Returns the ids of the new."""
        rows = list(map(self._row, new))
        updates = [(*self._row(entry), card_id) for card_id, entry in updated.items()]

        def store(db: sqlite3.Connection) -> list[int]:
            db.executemany(UPDATE, updates)
            return _insert(db, rows)

        return self._database.run(store)

    def _row(self, entry: Stock) -> Sequence[object]:
        data = documents.encode(entry)
        stock.decode_stock(data, self._games)  # Never store what could not be read back.
        return stock.row_of(data)

    def set_deleted(self, card_id: int, deleted: bool) -> None:
        """A deleted entry is kept, so that it can be brought back."""
        self._select("UPDATE entries SET deleted = ? WHERE id = ?", deleted, card_id)

    def party(self, game: Game) -> list[Combatant]:
        cards = sorted(self.cards(game, "member"))
        return [member for card in cards for member in self[card.id].recruits(1)]

    def keep_party(self, game: Game, members: Sequence[Combatant]) -> None:
        """As they are now, wounds and all. Each takes the place of its namesake; absent members stay."""
        names = {member.name.casefold() for member in members}
        replaced = [(card.id,) for card in self.cards(game, "member") if card.name.casefold() in names]
        rested = (replace(at_rest(game, member), id=0) for member in members)
        rows = [self._row(Stock(system=game.id, kind="member", combatant=member)) for member in rested]

        def keep(db: sqlite3.Connection) -> None:
            db.executemany("UPDATE entries SET deleted = 1 WHERE id = ?", replaced)
            _insert(db, rows)

        self._database.run(keep)

    def _everything(self) -> list[Any]:
        query = "SELECT id, system, name, json FROM entries WHERE NOT deleted ORDER BY id"
        return self._select(query, stocking=self._games.values())

    def entries(self) -> dict[int, Stock]:
        """By id: all that are not deleted and can be read."""
        found = {}
        for card_id, _, _, data in self._everything():
            with suppress(Refusal):
                found[card_id] = stock.decode_stock(data, self._games)
        return found

    def export_file(self, path: Path) -> tuple[int, list[str]]:
        """How many entries were written, and the names of any that are damaged and were left out."""
        sound, damaged = [], []
        for _, _, name, data in self._everything():
            try:
                entry = stock.decode_if_known(data, self._games)
                sound.append(documents.encode(entry) if entry else data)
            except Refusal:
                damaged.append(name)
        stock.write_file(path, sound)
        return len(sound), damaged

    def carry_along(self, of_unknown_games: Iterable[bytes]) -> None:
        """Keep entries that cannot be read here, for a later release or another GM."""

        def spelled(data: bytes) -> bytes:
            return documents.encode(documents.decode_plain(data), sort_keys=True)

        if new := {spelled(data): data for data in of_unknown_games}:
            present = {
                spelled(data) for _, system, _, data in self._everything() if system not in self._games
            }
            rows = [stock.row_of(data) for spelling, data in new.items() if spelling not in present]
            self._database.run(lambda db: _insert(db, rows))


def _insert(db: sqlite3.Connection, rows: Iterable[Sequence[object]]) -> list[int]:
    insert = "INSERT INTO entries (system, kind, name, tags, json) VALUES (?, ?, ?, ?, ?)"
    return [db.execute(insert, row).lastrowid or 0 for row in rows]
