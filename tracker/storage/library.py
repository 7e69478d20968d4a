"""The GM's creatures, attacks and party. Entries are values, so no fight can change one."""

import re
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.roster import at_rest
from tracker.rules.catalogue import GAMES, Games
from tracker.rules.combatant import Combatant
from tracker.rules.fields import as_typed
from tracker.rules.game import Game
from tracker.storage import database, documents, stock
from tracker.storage.database import Damaged, refusing
from tracker.storage.migrations.upgrade import Upgrade
from tracker.storage.stock import Kind, Stock

_SCHEMA = """
    CREATE TABLE IF NOT EXISTS entries (
        id INTEGER PRIMARY KEY, system TEXT NOT NULL, kind TEXT NOT NULL, name TEXT NOT NULL,
        tags TEXT NOT NULL, deleted INTEGER NOT NULL DEFAULT 0, json BLOB NOT NULL);
    CREATE INDEX IF NOT EXISTS cards ON entries (system, kind, deleted, name, tags);
    CREATE TABLE IF NOT EXISTS stocked (system TEXT PRIMARY KEY)
"""
_UPDATE = "UPDATE entries SET system = ?, kind = ?, name = ?, tags = ?, json = ? WHERE id = ?"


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


def _upgrade_library(db: sqlite3.Connection, upgrade: Upgrade) -> None:
    for card_id, data in db.execute("SELECT id, json FROM entries").fetchall():
        with suppress(Refusal, TypeError):  # What is no entry at all stays as it is.
            db.execute(_UPDATE, (*stock.row_of(stock.upgraded(data, upgrade)), card_id))


class Library:
    def __init__(self, path: Path, games: Games = GAMES) -> None:
        self._games = games
        self.notice = ""
        try:
            try:
                self._db = database.connect(path, _SCHEMA, _upgrade_library)
            except Damaged as damage:
                self.notice = (
                    f"The library is damaged ({damage}), so a new one is begun. {database.set_aside(path)}"
                )
                self._db = database.connect(path, _SCHEMA, _upgrade_library)
        except Refusal as refusal:
            raise Refusal(f"Cannot open the library: {refusal}.") from None

    def close(self) -> None:
        self._db.close()

    def cards(self, game: Game, kind: Kind, *, deleted: bool = False) -> list[Card]:
        """By name."""
        self._stock_up(game)
        query = "SELECT id, name, tags FROM entries WHERE system = ? AND kind = ? AND deleted = ?"
        with refusing():
            rows = self._db.execute(query, (game.id, kind, deleted)).fetchall()
        cards = [
            Card(id_, name, tags, as_typed(name), as_typed(f"{name}\n{tags}")) for id_, name, tags in rows
        ]
        return sorted(cards, key=lambda card: (card.folded_name, card.id))

    def _stock_up(self, game: Game) -> None:
        """The starter content is copied in once, and is then the GM's to change like any other entry."""
        with refusing(), self._db:
            stocked = self._db.execute("SELECT 1 FROM stocked WHERE system = ?", (game.id,)).fetchone()
            if (
                not stocked
                and self._db.execute("INSERT OR IGNORE INTO stocked VALUES (?)", (game.id,)).rowcount
            ):
                self._insert(stock.starter_stock(game))

    def __getitem__(self, card_id: int) -> Stock:
        with refusing():
            row = self._db.execute("SELECT json FROM entries WHERE id = ?", (card_id,)).fetchone()
        if row is None:
            raise Refusal("That entry is no longer in the library.")
        return stock.decode_stock(row[0], self._games)

    def add(self, entries: Iterable[Stock]) -> list[int]:
        with refusing(), self._db:
            return self._insert(entries)

    def _insert(self, entries: Iterable[Stock]) -> list[int]:
        insert = "INSERT INTO entries (system, kind, name, tags, json) VALUES (?, ?, ?, ?, ?)"
        return [self._db.execute(insert, self._row(entry)).lastrowid or 0 for entry in entries]

    def _row(self, entry: Stock) -> tuple[str, str, str, str, bytes]:
        data = documents.encode(entry)
        stock.decode_stock(data, self._games)  # Never store what could not be read back.
        return stock.row_of(data)

    def update(self, card_id: int, entry: Stock) -> None:
        with refusing(), self._db:
            self._db.execute(_UPDATE, (*self._row(entry), card_id))

    def set_deleted(self, card_id: int, deleted: bool) -> None:
        """A deleted entry is kept, so that it can be brought back."""
        with refusing(), self._db:
            self._db.execute("UPDATE entries SET deleted = ? WHERE id = ?", (deleted, card_id))

    def party(self, game: Game) -> list[Combatant]:
        cards = sorted(self.cards(game, "member"))
        return [member for card in cards for member in self[card.id].recruits(1)]

    def keep_party(self, game: Game, members: Sequence[Combatant]) -> None:
        """As they are now, wounds and all. Each takes the place of its namesake; absent members stay."""
        names = {member.name.casefold() for member in members}
        replaced = [(card.id,) for card in self.cards(game, "member") if card.name.casefold() in names]
        with refusing(), self._db:
            self._db.executemany("UPDATE entries SET deleted = 1 WHERE id = ?", replaced)
            rested = (replace(at_rest(game, member), id=0) for member in members)
            self._insert(Stock(system=game.id, kind="member", combatant=member) for member in rested)

    def _everything(self) -> list[bytes]:
        for game in self._games.values():
            self._stock_up(game)
        with refusing():
            return [
                row[0] for row in self._db.execute("SELECT json FROM entries WHERE NOT deleted ORDER BY id")
            ]

    def export_file(self, path: Path) -> int:
        entries = [stock.decode_stock(data, self._games) for data in self._everything()]
        stock.write_file(path, entries)
        return len(entries)

    def import_file(self, path: Path) -> tuple[int, int]:
        """How many entries were added, and how many were here already. Nothing is overwritten."""
        entries = stock.read_file(path, self._games)
        spelled = partial(documents.encode, sort_keys=True)
        present = {spelled(stock.decode_stock(data, self._games)) for data in self._everything()}
        added = self.add(entry for entry in entries if spelled(entry) not in present)
        return len(added), len(entries) - len(added)
