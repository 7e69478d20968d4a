"""Reading and replacing a part of a block, however deep it lies."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.schema.fields import labelled_fields

Path = tuple[str | int, ...]
"""Names of fields and places in lists, from the outside in."""


def part_at(whole: Any, path: Path) -> Any:
    for key in path:
        whole = whole[key] if isinstance(key, int) else getattr(whole, key)
    return whole


def with_part(whole: Any, path: Path, part: Any) -> Any:
    if not path:
        return part
    key, inner = path[0], with_part(part_at(whole, path[:1]), path[1:], part)
    return (
        (*whole[:key], inner, *whole[key + 1 :]) if isinstance(key, int) else replace(whole, **{key: inner})
    )


def blocks_within(block: Struct, path: Path = ()) -> Iterator[tuple[Path, Struct]]:
    """The block itself, and then every one that it holds in a labelled field."""
    yield path, block
    for field in labelled_fields(type(block)):
        value = getattr(block, field.name)
        if field.item_types:
            for place, item in enumerate(value):
                yield from blocks_within(item, (*path, field.name, place))
        elif isinstance(value, Struct) and labelled_fields(type(value)):
            yield from blocks_within(value, (*path, field.name))


def moved(items: tuple[Any, ...], place: int, to: int) -> tuple[Any, ...]:
    rest = (*items[:place], *items[place + 1 :])
    return (*rest[:to], items[place], *rest[to:])
