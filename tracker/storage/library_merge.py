"""Bringing entries into the library without doubling those that it has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.games.catalogue import Games
from tracker.schema.fields import MAX_NAME
from tracker.storage import json_file
from tracker.storage.library import Library, StoredEntry
from tracker.storage.library_entry import LibraryEntry, Row, decode_entry, has_the_games_name, scope

Choice = Literal["update", "keep both", "skip"]
"""What to do with an entry that differs from its namesake in the library."""
Key = tuple[str, str, str]


def _folded(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()


def _key(entry: LibraryEntry, name: str) -> Key:
    return scope(entry.system, entry.setup), entry.kind, _folded(name)


def _family(key: Key) -> Key:
    """“Goblin (2)” is a Goblin that was kept beside another."""
    return *key[:2], re.sub(r" \([0-9]+\)\Z", "", key[2])


def _substance(entry: LibraryEntry) -> bytes:
    return json_file.encode(entry.named("-").content, sort_keys=True)


def _adds_nothing(entry: LibraryEntry, kept: LibraryEntry) -> bool:
    """What comes from a fight has no tags, hitpoint dice or options, and is no different for that."""
    return (
        set(entry.tags) <= set(kept.tags)
        and (not entry.hit_dice or entry.hit_dice == kept.hit_dice)
        and (not entry.options or entry.options == kept.options)
    )


class Merge:
    """Entries sorted against the library. Nothing is stored until `carry_out`."""

    def __init__(
        self, library: Library, entries: Iterable[LibraryEntry] = (), *, imported: bool = False
    ) -> None:
        """What is `imported` follows later imports from the same source, until the GM changes it."""
        self._library, self.imported = library, imported
        self.new: list[LibraryEntry] = []
        self.followed: dict[int, LibraryEntry] = {}
        """By id: the new forms of those that are still as the same source gave them."""
        self.changed: dict[int, LibraryEntry] = {}
        """By id: those that differ from any other namesake, which is the GM's to decide."""
        self.known: list[LibraryEntry] = []
        """Those that the library has already."""
        self._new_rows: list[Row] = []
        self._updates: dict[int, Row] = {}
        self._unread: defaultdict[Key, list[StoredEntry]] = defaultdict(list)
        """By family. A large library is decoded only as far as it has namesakes."""
        self._known: defaultdict[tuple[Key, bytes], list[LibraryEntry]] = defaultdict(list)
        self._present: dict[Key, tuple[int, LibraryEntry]] = {}
        self._as_given: set[int] = set()
        taken = []
        for stored in library.everything():
            taken.append((stored.scope, stored.kind, _folded(stored.name)))
            self._unread[_family(taken[-1])].append(stored)
            if stored.is_as_given:
                self._as_given.add(stored.id)
        self._names, self._claimed = _Names(library.games, taken), _Names(library.games, ())
        for entry in entries:
            self.sort(entry)

    @property
    def same(self) -> int:
        return len(self.known)

    def _read_family(self, entry: LibraryEntry) -> Key:
        family = _family(_key(entry, entry.name))
        for stored in self._unread.pop(family, ()):
            with suppress(Refusal):
                kept = decode_entry(stored.data, self._library.games)
                self._known[family, _substance(kept)].append(kept)
                self._present[_key(kept, kept.name)] = stored.id, kept
        return family

    def sort(self, entry: LibraryEntry) -> None:
        """Raises a Refusal if it could not be stored."""
        alike = self._known[self._read_family(entry), _substance(entry)]
        entry = self._claimed.under_free_name(entry)  # Two rows of one sheet may share a name.
        self._read_family(entry)
        if any(_adds_nothing(entry, each) for each in alike):
            self.known.append(entry)
            return
        entry_id, old = self._present.get(_key(entry, entry.name), (0, None))
        if old is None or entry_id in self._updates:
            named = self._names.under_free_name(entry)
            self._new_rows.append(self._library.row(named))
            self.new.append(named)
        else:
            self._updates[entry_id] = self._library.row(_in_place_of(old, entry))
            same_source = self.imported and entry.source and entry.source == old.source
            untouched = same_source and (
                entry_id in self._as_given or self._library.as_given(entry_id) == old
            )
            (self.followed if untouched else self.changed)[entry_id] = entry
        alike.append(entry)

    def carry_out(self, choice: Choice) -> list[LibraryEntry]:
        """Returns those that were added, under the names that they got."""
        beside = [*map(self._names.under_free_name, self.changed.values() if choice == "keep both" else ())]
        updates = {
            entry_id: row
            for entry_id, row in self._updates.items()
            if choice == "update" or entry_id in self.followed
        }
        rows = [*self._new_rows, *map(self._library.row, beside)]
        self._library.store(rows, updates, keep_old=True, imported=self.imported)
        return [*self.new, *beside]


def _in_place_of(old: LibraryEntry, new: LibraryEntry) -> LibraryEntry:
    if old.combatant and new.combatant and not new.combatant.portrait:  # No sheet or text has one.
        new = replace(new, combatant=replace(new.combatant, portrait=old.combatant.portrait))
    options = new.options if new.source else new.options or old.options
    return replace(new, tags=new.tags or old.tags, hit_dice=new.hit_dice or old.hit_dice, options=options)


class _Names:
    """Those that are taken."""

    def __init__(self, games: Games, taken: Iterable[Key]) -> None:
        self._games, self._taken = games, set(taken)
        self._last_number: dict[Key, int] = {}

    def under_free_name(self, entry: LibraryEntry) -> LibraryEntry:
        """Which it then takes."""
        if has_the_games_name(self._games[entry.system], entry):
            return entry
        wanted, name = _key(entry, entry.name), entry.name
        while _key(entry, name) in self._taken:
            number = self._last_number[wanted] = self._last_number.get(wanted, 1) + 1
            name = f"{entry.name[: MAX_NAME - 10]} ({number})"
        self._taken.add(_key(entry, name))
        return entry.named(name)
