"""Labels, groups and ranges on stat blocks. Editors, sheets and the log are built from these.

A label's extras say when a form shows the field, and what may be typed in it:

- `when`, `unless`: other fields of the block, each with the values (or FILLED) for which this one applies,
  or does not. A block's tag counts as its field `kind`.
- `needs`: a feature of the game or of the block's place, such as "timeline". `choices_need` has one for each
  value of a choice that needs one.
- `names`: the words for a choice's values.
- `suggest`: words to complete, or the name of a list of them. With `must_match`, any other gets a warning.
- `varies`: another field, and for each of its values this one's label and list of words.
- `by_name`: the log names the items of this list that an edit changed.
- `filters`: the library's creatures can be filtered by this stat, for "one" value or a "range".
- The group MORE is folded away.
"""

from collections.abc import Collection, Iterator, Mapping
from functools import cache, partial
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import msgspec
from msgspec import Meta, Struct

from tracker.dice.notation import Dice, parse_dice

MAX_NUMBER = 1_000_000
MAX_NAME = 200
MAX_NOTES = 50_000
MORE = "More"
FILLED = "filled"


class Block(Struct, frozen=True, forbid_unknown_fields=True):
    """The base of everything that is saved: immutable, and strict about what it reads."""


Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Score = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]


def label(title: str, group: str = "", hint: str = "", **extra: Any) -> Meta:
    """Show a field in editors."""
    return Meta(title=title, description=hint or None, extra={"group": group, **extra})


def number(
    title: str, group: str = "", hint: str = "", low: int = -MAX_NUMBER, high: int = MAX_NUMBER, **extra: Any
) -> Meta:
    return Meta(title=title, description=hint or None, ge=low, le=high, extra={"group": group, **extra})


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

    @property
    def item_types(self) -> tuple[type[Struct], ...]:
        """The kinds of block that it holds, if it is a list of blocks."""
        kinds = alternatives(get_args(self.type)[0]) if get_origin(self.type) is tuple else ()
        return tuple(each for each in kinds if isinstance(each, type) and issubclass(each, Struct))

    def applies(self, values: Mapping[str, Any], features: Collection[str]) -> bool:
        """Whether it means anything beside the block's other `values`."""

        def matches(rule: str) -> Iterator[bool]:
            for name, wanted in self.extra(rule, {}).items():
                yield bool(values.get(name)) if wanted == FILLED else values.get(name) in wanted

        needs = self.extra("needs")
        return (not needs or needs in features) and all(matches("when")) and not any(matches("unless"))

    def choices_with(self, features: Collection[str], held: str) -> dict[str, str]:
        needs = self.extra("choices_need", {})
        return {
            value: text
            for value, text in self.choices.items()
            if value == held or value not in needs or needs[value] in features
        }

    def variant(self, values: Mapping[str, Any]) -> tuple[str, Any]:
        """Its label and its suggested words, beside the block's other `values`."""
        other, variants = self.extra("varies", ("", {}))
        title, suggest = variants.get(values.get(other), (self.label, self.extra("suggest")))
        return title, suggest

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


def fields_of(block: Struct) -> tuple[Field, ...]:
    return labelled_fields(type(block))


def values_of(block: Struct) -> dict[str, Any]:
    return {"kind": block.__struct_config__.tag, **msgspec.structs.asdict(block)}


@cache
def defaults_of(block: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(block)
        if not field.required
    }


def differences(before: Struct, after: Struct) -> Iterator[str]:
    """What an edit changed, in the game's words."""
    for field in labelled_fields(type(after)):
        old, new = getattr(before, field.name, None), getattr(after, field.name)
        if old == new:
            continue
        if field.extra("by_name") and (named := _named_differences(old or (), new)):
            yield from named
        elif isinstance(new, tuple | dict) or field.extra("multiline"):
            yield f"{field.label} edited"
        elif isinstance(new, bool):
            yield f"{'marked' if new else 'no longer marked'} “{field.label}”"
        else:
            yield f"{field.label} {_shown(field, old)} → {_shown(field, new)}"


def _named_differences(old: tuple[Any, ...], new: tuple[Any, ...]) -> list[str]:
    """Which of a list came, went or changed."""
    was, now = ([each.name for each in items] for items in (old, new))
    changes = [f"{name} added" for name in now if name not in was]
    changes += [f"{name} removed" for name in was if name not in now]
    return changes + [f"{each.name} edited" for each in new if each.name in was and each not in old]


def _shown(field: Field, value: object) -> str:
    return "none" if value in (None, "") else field.choices.get(str(value), str(value))
