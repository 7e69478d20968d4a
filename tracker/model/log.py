"""What has happened, in sentences. Lines are only ever added, so a line's id is its place in the log."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Literal

from tracker.model.log_events import Aftermath, Link, LogEvent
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
    event: LogEvent | None = None
    aftermath: Aftermath | None = None
    follows: int | None = None
    """The line that it followed from, in the way that `link` says."""
    link: Link | None = None
    corrects: int | None = None
    """The line that it stands in for. Its `target` and `event` are the truth; with no event, nothing was."""
    takes_back: int | None = None
    """The line whose aftermath it undoes."""

    def in_full(self) -> str:
        return " ".join((f"{self.text}.", *self.working)) if self.working else self.text


class Log:
    """An immutable list. A longer log shares its full pages with the shorter, so appending stays cheap."""

    __slots__ = ("_open_page", "_pages", "corrected", "taken_back")

    def __init__(self, entries: Iterable[Entry] = (), earlier: "Log | None" = None) -> None:
        new = tuple(entries)
        pages, loose = (earlier._pages, earlier._open_page + new) if earlier else ((), new)
        full = len(loose) - len(loose) % _PAGE
        self._pages: tuple[tuple[Entry, ...], ...] = pages + tuple(
            loose[start : start + _PAGE] for start in range(0, full, _PAGE)
        )
        self._open_page: tuple[Entry, ...] = loose[full:]
        self.corrected: Mapping[int, int] = earlier.corrected if earlier else {}
        """The latest correction of each line that has one."""
        self.taken_back: frozenset[int] = earlier.taken_back if earlier else frozenset()
        """The lines whose aftermath has been undone."""
        corrected, taken_back = {}, set()
        for line, entry in enumerate(new, len(self) - len(new)):
            if entry.corrects is not None and 0 <= entry.corrects < line:
                corrected[entry.corrects] = line
            if entry.takes_back is not None:
                taken_back.add(entry.takes_back)
        if corrected or taken_back:
            self.corrected, self.taken_back = {**self.corrected, **corrected}, self.taken_back | taken_back

    def extended(self, entries: Sequence[Entry]) -> "Log":
        return Log(entries, self) if entries else self

    def is_struck(self, line: int) -> bool:
        """Whether a later line has put it right or taken it back."""
        if not (self.corrected or self.taken_back):
            return False
        entry = self[line]
        if entry.corrects is not None:
            return self.corrected.get(entry.corrects, line) != line
        return line in self.corrected or (entry.link == "rules" and entry.follows in self.taken_back)

    def marked(self, line: int, text: str) -> str:
        """For plain text, which cannot be struck through."""
        return f"[struck out] {text}" if self.is_struck(line) else text

    def in_full(self, start: int = 0) -> list[str]:
        return [self.marked(line, self[line].in_full()) for line in range(start, len(self))]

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
