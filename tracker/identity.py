"""An action leaves most of an encounter as the very objects that they were. These tell what it did not."""

from collections.abc import Callable, Sequence
from functools import wraps
from itertools import compress, count
from operator import is_not
from typing import Any, TypeVar, cast

T = TypeVar("T")
Function = TypeVar("Function", bound=Callable[..., Any])


def by_identity(most: int) -> Callable[[Function], Function]:
    """Keep so many results of a pure function of immutable values, which may be slow to hash or unhashable.

    Its arguments are positional, and its callers share each result, so they must not change it.
    """

    def decorate(function: Function) -> Function:
        kept: dict[tuple[int, ...], tuple[object, object]] = {}

        @wraps(function)
        def recall(*arguments: object) -> object:
            key = tuple(map(id, arguments))
            if (found := kept.get(key)) is None:
                if len(kept) >= most:
                    kept.clear()
                # The arguments are held, so that nothing else can have their ids.
                found = kept[key] = function(*arguments), arguments
            return found[0]

        return cast(Function, recall)

    return decorate


def for_each_changed(function: Callable[..., T]) -> Callable[..., tuple[T, ...]]:
    """Turn a pure function of `(*context, item)` into one of `(*context, items)` that gives every result.

    It is run only for items that were not there at the last call. If no result differs the last tuple comes
    back, so that what follows from it can be kept `by_identity`.
    """
    latest: tuple[tuple[object, ...], tuple[object, ...], tuple[T, ...]] = ((), (), ())

    @wraps(function)
    def for_each(*arguments: Any) -> tuple[T, ...]:
        nonlocal latest
        context, items = arguments[:-1], arguments[-1]
        its_context, old, results = latest
        if differing_places(context, its_context):
            old, results = (), ()
        places = differing_places(items, old)
        moved = {id(old[at]): results[at] for at in _displaced(places, items, old)}
        new = {}
        for at in places:
            result = moved[id(items[at])] if id(items[at]) in moved else function(*context, items[at])
            if at >= len(old) or result != results[at]:
                new[at] = result
        if new or len(items) != len(old):
            results = tuple([new[at] if at in new else results[at] for at in range(len(items))])
        latest = context, items, results
        return results

    return for_each


def differing_places(items: Sequence[T], old: Sequence[T]) -> list[int]:
    """Those of `items` at which `old` has another object, or none."""
    if items is old:
        return []
    return [*compress(count(), map(is_not, items, old)), *range(len(old), len(items))]


def new_among(items: Sequence[T], old: Sequence[T]) -> list[T]:
    """Those that are not the very objects that were there before. Neither holds an object twice."""
    places = differing_places(items, old)
    moved = {id(old[at]) for at in _displaced(places, items, old)}
    return [items[at] for at in places if id(items[at]) not in moved]


def _displaced(differing: list[int], items: Sequence[T], old: Sequence[T]) -> list[int]:
    """The places of `old` whose objects have moved or gone."""
    return [*(at for at in differing if at < len(old)), *range(len(items), len(old))]
