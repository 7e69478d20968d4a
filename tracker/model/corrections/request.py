"""What the GM asks to have corrected, and what the tracker has to say about it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model.draft import Draft
from tracker.model.log import Log

OfferKey = tuple[int, str]
"""A line, and which part of what it did."""


class Unchanged(Refusal):
    """The line says so already."""


class Correction(NamedTuple):
    """What is None stays as the line stands."""

    line: int
    amount: int | Dice | None = None
    """Dice only for persistent damage."""
    target: int | None = None
    location: str | None = None
    struck: bool = False
    declined: frozenset[OfferKey] = frozenset()


@dataclass
class Report:
    changes: list[str] = field(default_factory=list)
    offers: dict[OfferKey, str] = field(default_factory=dict)
    """What followed from the line, and is taken back unless the GM declines."""
    limits: list[str] = field(default_factory=list)
    """Whole sentences on what is assumed, and what cannot be taken back."""


class Correcting:
    """A correction while it is being made."""

    def __init__(self, draft: Draft, declined: frozenset[OfferKey]) -> None:
        assert draft.recorder, "Only a draft that keeps a log can be corrected"
        self.draft, self.recorder, self._declined = draft, draft.recorder, declined
        self.report = Report()
        self.falls_undone: dict[int, bool] = {}
        """Lines whose fall never was, and whether their target is down all the same."""

    @property
    def log(self) -> Log:
        """With the lines that this correction has added so far."""
        return self.draft.rest.log.extended(self.recorder.entries)

    def name(self, who: int) -> str:
        here = self.draft.combatants.get(who)
        return str(
            here or next((each.name for each in self.draft.rest.departed if each.id == who), "Someone")
        )

    def accepts(self, key: OfferKey, offer: str) -> bool:
        self.report.offers[key] = offer
        return key not in self._declined

    def limit(self, sentence: str) -> None:
        if sentence not in self.report.limits:
            self.report.limits.append(sentence)

    @contextmanager
    def without_triggers(self) -> Iterator[None]:
        """An effect that is taken back has not ended, and one that is given back is not new."""
        queued = len(self.draft.firings)
        yield
        while len(self.draft.firings) > queued:
            self.draft.firings.pop()
