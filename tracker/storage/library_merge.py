"""Bringing entries into the library without doubling those that it has."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from tracker.games.catalogue import Games
from tracker.schema.fields import MAX_NAME
from tracker.storage import json_file
from tracker.storage.library import Library
from tracker.storage.library_entry import LibraryEntry, has_the_games_name, scope

Choice = Literal["update", "keep both", "skip"]
"""What to do with an entry that differs from its namesake in the library."""
Key = tuple[str, str, str]


def _key(entry: LibraryEntry, name: str) -> Key:
    return scope(entry.system, entry.setup), entry.kind, unicodedata.normalize("NFKC", name).casefold()


def _family(entry: LibraryEntry) -> Key:
    """“Goblin (2)” is a Goblin that was kept beside another."""
    return _key(entry, re.sub(r" \([0-9]+\)\Z", "", entry.name))


def _substance(entry: LibraryEntry) -> bytes:
    return json_file.encode(entry.named("-").content, sort_keys=True)


def _adds_nothing(entry: LibraryEntry, kept: LibraryEntry) -> bool:
    """What comes from a fight has no tags or hitpoint dice, and is no different for that."""
    return set(entry.tags) <= set(kept.tags) and (not entry.hit_dice or entry.hit_dice == kept.hit_dice)


class Merge:
    """Entries sorted against the library. Nothing is stored until `carry_out`."""

    def __init__(self, library: Library, entries: Iterable[LibraryEntry]) -> None:
        self._library = library
        self.new: list[LibraryEntry] = []
        self.changed: dict[int, LibraryEntry] = {}
        """By the id of the namesake."""
        self.same = 0
        self._present = library.entries()
        ids = {_key(entry, entry.name): entry_id for entry_id, entry in self._present.items()}
        self._names, claimed = _Names(library.games, ids), _Names(library.games, ())
        known = defaultdict(list)
        for entry in self._present.values():
            known[_family(entry), _substance(entry)].append(entry)
        for entry in entries:
            alike = known[_family(entry), _substance(entry)]
            entry = claimed.under_free_name(entry)  # Two rows of one sheet may share a name.
            namesake = ids.get(_key(entry, entry.name))
            if any(_adds_nothing(entry, each) for each in alike):
                self.same += 1
                continue
            if namesake is None or namesake in self.changed:
                self.new.append(self._names.under_free_name(entry))
            else:
                self.changed[namesake] = entry
            alike.append(entry)

    def carry_out(self, choice: Choice) -> list[LibraryEntry]:
        """Returns those that were added, under the names that they got."""
        beside = map(self._names.under_free_name, self.changed.values() if choice == "keep both" else ())
        added = [*self.new, *beside]
        updated = {
            entry_id: _in_place_of(self._present[entry_id], entry)
            for entry_id, entry in self.changed.items()
            if choice == "update"
        }
        self._library.store(added, updated, keep_old=True)
        return added


def _in_place_of(old: LibraryEntry, new: LibraryEntry) -> LibraryEntry:
    if old.combatant and new.combatant and not new.combatant.portrait:  # No sheet or text has one.
        new = replace(new, combatant=replace(new.combatant, portrait=old.combatant.portrait))
    return replace(new, tags=new.tags or old.tags, hit_dice=new.hit_dice or old.hit_dice)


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
