"""How large an encounter's file would be, kept up to date by measuring only what changes."""

from collections.abc import Iterable
from itertools import islice

from tracker.identity import new_among
from tracker.model.encounter import Encounter, EncounterData
from tracker.storage import json_file

_LISTS = ("combatants", "opening", "benched", "departed", "waiting")
_OTHERS = [name for name in EncounterData.__struct_fields__ if name not in _LISTS]
# The header, the fields' names and the brackets.
_FRAME = 1000
_AT_ONCE = 100


def size_of(encounter: Encounter) -> int:
    """In bytes. It is never too little, and too much by less than a thousand."""
    lists = [getattr(encounter, name) for name in _LISTS]
    others = [getattr(encounter, name) for name in _OTHERS]
    return _FRAME + sum(map(_size, (*lists, encounter.log))) + _size(others)


def growth(before: Encounter, after: Encounter) -> int:
    """One of the two logs must begin with the other, as neighbours in a history do."""
    return _size_of_new(after, before) - _size_of_new(before, after)


def _size_of_new(encounter: Encounter, other: Encounter) -> int:
    lists = [new_among(getattr(encounter, name), getattr(other, name)) for name in _LISTS]
    others = [
        getattr(encounter, name) for name in _OTHERS if getattr(encounter, name) is not getattr(other, name)
    ]
    return sum(map(_size, (*lists, others, encounter.log.since(len(other.log)))))


def _size(items: Iterable[object]) -> int:
    """As the items of a list that is a field of the file. A few at a time, as all could take 100 MB."""
    size, rest = 0, iter(items)
    while some := list(islice(rest, _AT_ONCE)):
        size += len(json_file.encode([some], indent=True)) - len(b"[\n  [\n  ]\n]")
    return size
