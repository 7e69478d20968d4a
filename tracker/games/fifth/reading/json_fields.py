"""Taking values from another tool's JSON, where any field may hold anything."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import Any


def as_words(value: Any) -> str:
    """Whatever a field holds, as words."""
    if isinstance(value, list):
        return ", ".join(filter(None, map(as_words, value)))
    if isinstance(value, dict):
        return as_words(value["name"]) if "name" in value else ", ".join(in_pairs(value))
    return "" if value is None else str(value)


def in_pairs(fields: dict[str, Any]) -> Iterator[str]:
    for name, value in fields.items():
        if name not in ("index", "url"):
            yield (
                name if value is True else f"{name.replace('_', ' ')} {as_words(value)}".removeprefix("walk ")
            )


def objects(value: Any) -> list[dict[str, Any]]:
    return [each for each in (value if isinstance(value, list) else [value]) if isinstance(each, dict)]


def exported(data: Any, *lists: str) -> Iterator[dict[str, Any]]:
    """What Improved Initiative's export holds in these lists. An older one keeps each as JSON in a string."""
    for key, value in data.items() if isinstance(data, dict) else ():
        if key.removeprefix("ImprovedInitiative.").rpartition(".")[0] in lists:
            with suppress(ValueError, RecursionError):
                yield from objects(json.loads(value) if isinstance(value, str) else value)
