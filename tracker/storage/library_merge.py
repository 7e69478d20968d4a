"""Bringing entries into the library without doubling those that it has."""

import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import count
from typing import Literal

from tracker.schema.fields import MAX_NAME
from tracker.storage.library import Library
from tracker.storage.library_entry import LibraryEntry

Choice = Literal["update", "keep both", "skip"]
"""What to do with an entry that differs from its namesake in the library."""


def _key(entry: LibraryEntry, name: str) -> tuple[str, str, str]:
    return entry.system, entry.kind, name.casefold()


def _family(entry: LibraryEntry) -> tuple[str, str, str]:
    """“Goblin (2)” is a Goblin that was kept beside another."""
    return _key(entry, re.sub(r" \([0-9]+\)\Z", "", entry.name))


class Merge:
    """Entries sorted against the library. Nothing is stored until `carry_out`."""

    def __init__(self, library: Library, entries: Iterable[LibraryEntry]) -> None:
        self._library = library
        self.new: list[LibraryEntry] = []
        self.changed: dict[int, LibraryEntry] = {}
        """By the id of the namesake."""
        self.same = 0
        present = library.entries()
        self._ids = {_key(entry, entry.name): entry_id for entry_id, entry in present.items()}
        self._taken = set(self._ids)
        families = defaultdict(list)
        for entry in present.values():
            families[_family(entry)].append(entry.named("-"))
        claimed: set[tuple[str, str, str]] = set()
        for entry in entries:
            family, unnamed = families[_family(entry)], entry.named("-")
            entry = _under_free_name(entry, claimed)  # Two rows of one sheet may share a name.
            if unnamed in family:
                self.same += 1
            elif (namesake := self._ids.get(_key(entry, entry.name))) is not None:
                self.changed[namesake] = entry
            else:
                self.new.append(_under_free_name(entry, self._taken))
            family.append(unnamed)

    def carry_out(self, choice: Choice) -> None:
        beside = [
            _under_free_name(entry, self._taken) for entry in self.changed.values() if choice == "keep both"
        ]
        self._library.store([*self.new, *beside], self.changed if choice == "update" else {})


def _under_free_name(entry: LibraryEntry, taken: set[tuple[str, str, str]]) -> LibraryEntry:
    """Which it then takes."""
    names = (f"{entry.name[: MAX_NAME - 10]} ({number})" if number > 1 else entry.name for number in count(1))
    name = next(name for name in names if _key(entry, name) not in taken)
    taken.add(_key(entry, name))
    return entry.named(name)
