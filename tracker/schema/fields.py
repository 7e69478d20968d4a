"""Labels, groups and ranges on stat blocks. Editors, sheets and the log are built from these."""

from collections.abc import Iterator
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta, Struct

from tracker.dice.notation import Dice, parse_dice

MAX_NUMBER = 1_000_000
MAX_NAME = 200
MAX_NOTES = 50_000


class Block(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of everything that is saved: immutable, and strict about what it reads."""


Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Score = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


def label(title: str, group: str = "", hint: str = "", **extra: Any) -> Meta:
    """Show a field in editors. `extra` may hold `names` for a choice's values, or `suggest`ed words."""
    return Meta(title=title, description=hint or None, extra={"group": group, **extra})


def number(
    title: str, group: str = "", hint: str = "", low: int = -MAX_NUMBER, high: int = MAX_NUMBER
) -> Meta:
    return Meta(title=title, description=hint or None, ge=low, le=high, extra={"group": group})


def words(
    title: str,
    group: str = "",
    hint: str = "",
    *,
    required: bool = False,
    longest: int = MAX_NAME,
    **extra: Any,
) -> Meta:
    return Meta(
        title=title,
        description=hint or None,
        min_length=int(required),
        max_length=longest,
        extra={"group": group, **extra},
    )


def dice_default(text: str) -> Dice:
    """As a factory, because msgspec cannot put a default of our own type into a schema."""
    return msgspec.field(default_factory=partial(parse_dice, text))


class Field(NamedTuple):
    name: str
    type: Any
    optional: bool
    meta: Meta

    @property
    def label(self) -> str:
        return self.meta.title or self.name

    @property
    def group(self) -> str:
        return str(self.extra("group", ""))

    @property
    def choices(self) -> dict[str, str]:
        """The words for each value, if the field is a choice among several."""
        if get_origin(self.type) is not Literal:
            return {}
        names = self.extra("names", {})
        return {value: names.get(value, value.capitalize()) for value in get_args(self.type)}

    def extra(self, key: str, default: Any = None) -> Any:
        return (self.meta.extra or {}).get(key, default)


def alternatives(kind: Any) -> tuple[Any, ...]:
    return get_args(kind) if get_origin(kind) in (Union, UnionType) else (kind,)


@cache
def labelled_fields(block: type[Struct]) -> tuple[Field, ...]:
    """The fields of `block` that a GM sees and edits, in order."""
    hints = get_type_hints(block, include_extras=True)
    found = []
    for name in block.__struct_fields__:
        kinds = alternatives(hints[name])
        if get_origin(kinds[0]) is Annotated:
            kind, meta = get_args(kinds[0])[:2]
            if meta.title:
                found.append(Field(name, kind, NoneType in kinds, meta))
    return tuple(found)


def differences(before: Struct, after: Struct) -> Iterator[str]:
    """What an edit changed, in the game's words."""
    for field in labelled_fields(type(after)):
        old, new = getattr(before, field.name, None), getattr(after, field.name)
        if old == new:
            continue
        if isinstance(new, tuple | dict) or field.extra("multiline"):
            yield f"{field.label} edited"
        elif isinstance(new, bool):
            yield f"{'marked' if new else 'no longer marked'} “{field.label}”"
        else:
            yield f"{field.label} {_shown(field, old)} → {_shown(field, new)}"


def _shown(field: Field, value: object) -> str:
    return "none" if value in (None, "") else field.choices.get(str(value), str(value))
