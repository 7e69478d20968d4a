"""Numbered names: Goblin 1, Goblin 2."""

import re
from collections.abc import Iterable

from tracker.schema.fields import MAX_NAME


def split_number(name: str) -> tuple[str, int | None]:
    found = re.fullmatch(r"(?s)(.*\S) ([0-9]{1,6})", name)
    return (found[1], int(found[2])) if found else (name, None)


class Namer:
    """Gives out names that are free. Nobody is renumbered, and a number is not used twice."""

    def __init__(self, present: Iterable[str], departed: Iterable[str]) -> None:
        self._taken: set[str] = set()
        self._highest: dict[str, int] = {}
        for name in present:
            self._take(name)
        for name in departed:
            self._count(name)

    def _take(self, name: str) -> str:
        self._taken.add(name.casefold())
        self._count(name)
        return name

    def _count(self, name: str) -> None:
        stem, number = split_number(name.casefold())
        if number is not None:
            self._highest[stem] = max(self._highest.get(stem, 0), number)

    def name(self, wanted: str, *, one_of_several: bool = False) -> str:
        stem, number = split_number(wanted)
        family = stem.casefold()
        free = wanted.casefold() not in self._taken and (number is not None or family not in self._highest)
        if free and not one_of_several:
            return self._take(wanted)
        number = max(self._highest.get(family, 0) + 1, int(family in self._taken) + 1, number or 0)
        return self._take(f"{stem[: MAX_NAME - 8]} {number}")
