"""Any labelled field as “Label value”, which is all that a game's own stats need."""

import re
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from typing import Annotated, Any, get_origin

import msgspec
from msgspec import Struct

from tracker.dice.notation import Dice, parse_dice
from tracker.errors import Refusal
from tracker.notation.stat_text.tokens import Line, in_quotes, keys, plain_words
from tracker.schema.fields import Field, labelled_fields
from tracker.schema.plain import from_plain
from tracker.words import listed


def fields_of(block: Any) -> dict[str, Field]:
    return _by_name(block)


@cache
def _by_name(block: type[Struct]) -> dict[str, Field]:
    return {field.name: field for field in labelled_fields(block)}


@cache
def defaults_of(block: type[Struct]) -> dict[str, Any]:
    return {
        field.name: field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory()
        for field in msgspec.structs.fields(block)
    }


def is_single(field: Field) -> bool:
    return field.type in (int, str, bool, Dice) or bool(field.choices)


def lists_of(block: Any) -> list[Field]:
    return [field for field in labelled_fields(block) if get_origin(field.type) in (tuple, dict)]


def bare_label(field: Field) -> str:
    """Without “%” or a remark in brackets."""
    return re.sub(r"\s*(%|\[.*\]|\(.*\))", "", field.label)


class Values:
    """The fields of one block, as they are read."""

    def __init__(self, block: type[Struct], line: Line) -> None:
        self.block, self.line, self.first = block, line, line.at
        self.given: dict[str, Any] = {}
        self.spans: dict[str, tuple[int, int]] = {}
        """The tokens of each value that a phrase has read."""

    def set(self, name: str, value: Any, first: int) -> None:
        """`first` is the token at which its words began."""
        field = fields_of(self.block)[name]
        if self.given.get(name, value) != value:
            if name == "when":
                raise self.line.fault("it can hold on only one such term", "Keep one of the two.", first)
            raise self.line.fault(f"“{field.label}” is given twice", "Keep one of the two.", first)
        if value is not None and field.type in (int, str):
            annotated: Any = Annotated
            try:
                from_plain(value, annotated[field.type, field.meta])
            except Refusal as refusal:
                raise self.line.fault(f"{field.label}: {refusal}", "Change the value.", first) from None
        self.given[name] = value

    def add(self, name: str, *items: object) -> None:
        self.given[name] = (*self.given.get(name, ()), *items)

    def build(self) -> Any:
        try:
            return self.block(**self.given)
        except ValueError as error:
            raise self.line.fault(str(error), "Change it or leave it out.", self.first) from None


def read_dice(line: Line) -> Dice:
    if line.next.kind != "number":
        raise line.unexpected("Give dice or a number, such as 2d6+1.")
    try:
        return parse_dice(line.pop().key)
    except Refusal as refusal:
        raise line.fault(str(refusal), "Dice are written like 2d6+1.", line.at - 1) from None


def read_number(line: Line) -> int:
    if (number := line.next.whole_number) is None:
        raise line.unexpected("Give a whole number, in figures.")
    line.pop()
    line.take("%")
    return number


def read_words(line: Line) -> str:
    """A quotation, or all up to the next comma or the like."""
    first = line.at
    if line.next.is_separator:
        raise line.unexpected("Give a name or some words.")
    line.at = first + 1 if line.next.kind == "quoted" else line.item_end(first)
    return line.text(first, line.at)


def write_words(text: str) -> str:
    plain = plain_words(re.sub(r"(?<![^ ])[0-9]+(?![^ ])", "n", text))
    is_markdown = text.startswith(("#", ">", "~"))
    return text if plain and plain != ("none",) and not is_markdown else in_quotes(text)


def _read_value(line: Line, field: Field) -> Any:
    if field.optional and line.take("none"):
        return None
    if field.type is bool:
        return line.take("yes") or not line.take("no")
    if field.choices:
        spelt = {words: value for value, name in field.choices.items() for words in (name, value)}
        for words in sorted(spelt, key=len, reverse=True):
            if line.take(words):
                return spelt[words]
        raise line.unexpected(f"{field.label} is {listed(list(field.choices), 'or')}.")
    return (
        read_number(line)
        if field.type is int
        else read_dice(line)
        if field.type is Dice
        else read_words(line)
    )


class Labels:
    """The words for the single fields of some blocks. Where two share a label, the first keeps it."""

    def __init__(
        self, *blocks: type[Struct], without: Iterable[str] = (), synonyms: Mapping[str, str] | None = None
    ) -> None:
        self.written: dict[tuple[type[Struct], str], str] = {}
        self._fields: dict[tuple[str, ...], tuple[type[Struct], Field]] = {}
        self._lone: dict[tuple[str, ...], tuple[type[Struct], Field, str]] = {}
        found = [
            (block, field)
            for block in blocks
            for field in labelled_fields(block)
            if is_single(field) and not (block is blocks[0] and field.name in without)
        ]
        for block, field in found:
            label = bare_label(field)
            spellings = (
                label,
                f"{field.group} {label}".strip(),
                field.name,
                f"{block.__name__} {field.name}",
            )
            free = next(each for each in spellings if keys(each) not in self._fields)
            self.written[block, field.name], self._fields[keys(free)] = free, (block, field)
        for block, field in found:
            others = [word for word, meaning in (synonyms or {}).items() if meaning == field.name]
            for words in (field.label, field.name, field.name.replace("_", " "), *others):
                self._fields.setdefault(keys(words), (block, field))
        for block, field in found:
            for value, name in field.choices.items():
                if plain_words(name) and keys(name) not in self._fields and value != "none":
                    self._lone.setdefault(keys(name), (block, field, value))
        self._longest = max(map(len, (*self._fields, *self._lone)), default=0)

    @property
    def words(self) -> list[str]:
        return [*self.written.values(), *(field.choices[value] for _, field, value in self._lone.values())]

    def is_a_choice(self, key: str) -> bool:
        return (key,) in self._lone

    def _spans(self, line: Line, place: int) -> list[tuple[str, ...]]:
        ahead = tuple(line[place + each].key for each in range(self._longest))
        return [ahead[:length] for length in range(self._longest, 0, -1)]

    def find(self, line: Line, place: int) -> tuple[type[Struct], Field, int] | None:
        """The field whose label is at `place`, and the place after it."""
        for span in self._spans(line, place):
            if span in self._fields:
                return *self._fields[span], place + len(span)
        return None

    def read(self, line: Line, *blocks: Values) -> bool:
        """One field, if its label or one of its choices comes next."""
        first, values = line.at, {each.block: each for each in blocks}
        if found := self.find(line, first):
            block, field, line.at = found
            line.take(":")
            values[block].set(field.name, _read_value(line, field), first)
            return True
        for span in self._spans(line, first):
            if span in self._lone:
                block, field, choice = self._lone[span]
                line.at += len(span)
                values[block].set(field.name, choice, first)
                return True
        return False

    def write(self, block: Struct, name: str, *, lone_choices: bool = False) -> str:
        field, value, label = (
            fields_of(type(block))[name],
            getattr(block, name),
            self.written[type(block), name],
        )
        if value is None:
            return f"{label} none"
        if field.type is bool:
            return label if value else f"{label} no"
        if field.choices:
            lone = self._lone.get(keys(field.choices[value])) == (type(block), field, value)
            return field.choices[value] if lone and lone_choices else f"{label} {value}"
        text = (
            f"{label} {write_words(value) if field.type is str else value}{'%' * field.label.endswith('%')}"
        )
        # Its value might carry on the label into a longer one.
        found = self.find(Line(1, text), 0)
        return text if found and found[2] == len(keys(label)) else f"{label}: {text[len(label) + 1 :]}"


labels_of: Callable[[Any], Labels] = cache(Labels)
"""Those of one block."""
