"""What has happened, in sentences."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Literal

from tracker.schema.fields import Block

_PAGE = 128


class Entry(Block, omit_defaults=True, gc=False, frozen=True):
    text: str
    round: int = 0
    kind: Literal["event", "turn", "round", "note"] = "event"
    working: tuple[str, ...] = ()
    who: tuple[int, ...] = ()
    public: str = ""
    """The players' version, if they have one. `{3}` stands for combatant 3, and `{{` for a brace."""
    source: int = 0
    target: int = 0
    damage: int = 0
    healing: int = 0

    def in_full(self) -> str:
        return " ".join((f"{self.text}.", *self.working)) if self.working else self.text


class Log:
    """An immutable list. A longer log shares its full pages with the shorter, so appending stays cheap."""

    __slots__ = ("_open_page", "_pages")

    def __init__(self, entries: Iterable[Entry] = (), pages: tuple[tuple[Entry, ...], ...] = ()) -> None:
        loose = tuple(entries)
        full = len(loose) - len(loose) % _PAGE
        self._pages = pages + tuple(loose[start : start + _PAGE] for start in range(0, full, _PAGE))
        self._open_page = loose[full:]

    def extended(self, entries: Sequence[Entry]) -> "Log":
        return Log((*self._open_page, *entries), self._pages) if entries else self

    def since(self, start: int) -> list[Entry]:
        return [self[index] for index in range(start, len(self))]

    def __len__(self) -> int:
        return len(self._pages) * _PAGE + len(self._open_page)

    def __getitem__(self, index: int) -> Entry:
        page, line = divmod(range(len(self))[index], _PAGE)
        return (self._pages[page] if page < len(self._pages) else self._open_page)[line]

    def __iter__(self) -> Iterator[Entry]:
        return chain(*self._pages, self._open_page)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Log) and self._pages == other._pages and self._open_page == other._open_page

    def __repr__(self) -> str:
        return f"Log({list(self)!r})"
