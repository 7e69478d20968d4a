"""The stats by which a game's creatures can be filtered: those whose field has the extra `filters`."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from typing import Any

import msgspec

from tracker.errors import Refusal
from tracker.rules.game import Game
from tracker.schema.fields import Field, fields_of, values_of
from tracker.storage import json_file
from tracker.words import word_key


def fields(game: Game) -> list[Field]:
    return [each for each in fields_of(game.stats_type()) if each.extra("filters")]


def is_a_range(field: Field) -> bool:
    return bool(field.extra("filters") == "range")


def in_order(field: Field, values: Iterable[str]) -> list[str]:
    """Each once: as the field lists them, or else by number or by the alphabet."""
    listed = [*map(word_key, field.choices.values() or field.extra("suggest", ()))]

    def place(value: str) -> tuple[int, str]:
        if field.type is int:
            return int(value), value
        return listed.index(value) if value in listed else len(listed), value

    return sorted(set(values) - {""}, key=place)


def _value(field: Field, stat: object) -> str:
    """A humanoid (goblin) is a humanoid."""
    if not isinstance(stat, int if field.type is int else str):
        return ""
    return word_key(field.choices.get(str(stat), str(stat)).partition("(")[0])


@cache
def reader(game: Game) -> Callable[[bytes], tuple[str, ...]] | None:
    """It takes those stats from a stored entry, and skips the rest, which is many times quicker."""
    if not (wanted := fields(game)):
        return None
    usual = values_of(game.stats_type())
    stats = msgspec.defstruct("Stats", [(each.name, Any, usual[each.name]) for each in wanted])
    entry: Any = msgspec.defstruct("Entry", [("combatant", msgspec.defstruct("It", [("stats", stats)]))])

    def read(data: bytes) -> tuple[str, ...]:
        with suppress(Refusal, TypeError):  # A damaged entry is still listed.
            found = json_file.decode(data, entry).combatant.stats
            return tuple(_value(each, getattr(found, each.name)) for each in wanted)
        return ("",) * len(wanted)

    return read
