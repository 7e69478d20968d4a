"""What a line of shorthand is read into, and what it may look up in the library."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.model.actions import Action
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Effect
from tracker.words import listed


class ParsedCommand(NamedTuple):
    label: str
    preview: str
    action: Action
    warnings: Sequence[str] = ()
    """None of them stops it."""
    resolves: int | None = None
    """The id of what was waiting, if this uses it or lets it go."""
    is_ability: bool = False


class Addition(NamedTuple):
    recruits: Sequence[Combatant]


class Selection(NamedTuple):
    combatants: Sequence[Combatant]


class MenuCommand(NamedTuple):
    id: str


ParsedLine = ParsedCommand | Addition | Selection | MenuCommand


class LibraryLookup:
    """One game's part of the library. This one is empty."""

    def effects(self) -> Sequence[Effect]:
        return ()

    def abilities(self) -> Sequence[Ability]:
        return ()

    def creature_names(self, query: str) -> list[str]:
        return []

    def recruits(self, count_and_name: str) -> list[Combatant]:
        raise Refusal("There is no library to add from.")


NO_LIBRARY = LibraryLookup()


def names_of(combatants: Sequence[Combatant]) -> str:
    return listed(combatants) if len(combatants) <= 4 else f"{len(combatants)} combatants"
