"""A phrase is a template that both writes some fields of a block and reads them, so the two cannot differ.

In a template `(a|b|)` offers spellings, of which the first is written, and `{field}` is a field's value.
`{field:+}` has a sign, `{field:-}` is negated, `{field:text}` is a quotation and `{field:rest}` runs to
the next comma.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import product
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from tracker.dice.notation import Dice
from tracker.notation.stat_text.labels import (
    Values,
    defaults_of,
    fields_of,
    is_single,
    labels_of,
    read_dice,
    write_words,
)
from tracker.notation.stat_text.tokens import Line, in_quotes, keys, plain_words

Style = Literal["sentence", "natural", "exact"]
"""A sentence is not read back. The exact style quotes every name and takes no short cut."""

_SLOT = re.compile(r"\{(\w+)(?::([^}]+))?\}")
_LONGEST_NAME = 12
JOINING_WORDS = frozenset(
    (
        *("adding", "against", "and", "as", "at", "below", "by", "dc", "else", "for", "halved"),
        *("if", "ignoring", "in", "not", "on", "once", "opposed", "or", "over", "past"),
        *("paying", "per", "plus", "secretly", "then", "to", "twice", "unless", "until", "versus"),
        *("vs", "when", "while", "with", "without"),
    )
)
"""A name that is not in quotes stops before any of these."""


class _Slot(NamedTuple):
    name: str
    form: str


def _parts_of(word: str) -> Sequence[str | _Slot]:
    slot = _SLOT.fullmatch(word)
    return [_Slot(*slot.groups(""))] if slot else keys(word)


class Phrase:
    def __init__(self, template: str, **fixed: Any) -> None:
        self._parts = [part.split("|") for part in re.split(r"[()]", template)]
        self.written = " ".join("".join(part[0] for part in self._parts).split())
        self.fixed = fixed
        self.slots = [name for name, _ in _SLOT.findall(self.written)]

    @cached_property
    def spellings(self) -> list[tuple[str | _Slot, ...]]:
        return [
            tuple(each for word in "".join(choice).split() for each in _parts_of(word))
            for choice in product(*self._parts)
        ]


class _Match(NamedTuple):
    end: int
    words: int
    """How many of its tokens the template spells out. The more, the better the match."""
    spans: tuple[tuple[_Slot, int, int], ...]


def name_end(line: Line, place: int) -> int:
    if line[place].kind == "quoted":
        return place + 1
    end = place
    while line[end].kind == "word" and line[end].key not in JOINING_WORDS and end < place + _LONGEST_NAME:
        end += 1
    return end


def _slot_ends(line: Line, place: int, slot: _Slot, kind: Any) -> Sequence[int]:
    token = line[place]
    if kind is Dice:
        fits = token.kind == "number"
    elif kind is int:
        fits = token.whole_number is not None and (slot.form != "+" or token.is_signed)
    elif slot.form == "text" or token.kind == "quoted":
        fits = token.kind == "quoted"
    elif slot.form == "rest":
        return () if token.is_separator else (line.item_end(place),)
    else:
        return range(place + 1, name_end(line, place) + 1)
    return (place + 1,) if fits else ()


def _matches(
    line: Line, block: type[Struct], rest: Sequence[str | _Slot], so_far: _Match
) -> Iterator[_Match]:
    place, words, spans = so_far
    for index, part in enumerate(rest):
        if isinstance(part, _Slot):
            for end in _slot_ends(line, place, part, fields_of(block)[part.name].type):
                yield from _matches(
                    line, block, rest[index + 1 :], _Match(end, words, (*spans, (part, place, end)))
                )
            return
        if line[place].key != part:
            return
        place, words = place + 1, words + 1
    yield _Match(place, words, spans)


class Phrases:
    """Those that may stand in one place. The first that fits is written, and the longest is read."""

    def __init__(self, *phrases: Phrase) -> None:
        self.all = phrases

    @cached_property
    def _by_first_word(self) -> dict[str | None, list[tuple[Phrase, tuple[str | _Slot, ...]]]]:
        index: dict[str | None, list[tuple[Phrase, tuple[str | _Slot, ...]]]] = {None: []}
        for phrase in self.all:
            for spelling in phrase.spellings:
                first = spelling[0] if isinstance(spelling[0], str) else None
                index.setdefault(first, []).append((phrase, spelling))
        return index

    def match(self, line: Line, block: type[Struct]) -> tuple[Phrase, _Match] | None:
        index, fields = self._by_first_word, fields_of(block)
        found = [
            (phrase, match)
            for phrase, spelling in (*index.get(line.next.key, ()), *index[None])
            if all(name in fields for name in phrase.slots)
            for match in _matches(line, block, spelling, _Match(line.at, 0, ()))
        ]
        return max(found, key=lambda each: each[1][:2], default=None)

    def read(self, values: Values) -> dict[str, tuple[int, int]] | None:
        """If one comes next, the tokens from which each of its values was read."""
        line, first = values.line, values.line.at
        if (found := self.match(line, values.block)) is None:
            return None
        phrase, match = found
        given = dict(phrase.fixed)
        for slot, line.at, end in match.spans:
            kind = fields_of(values.block)[slot.name].type
            if kind is int:
                given[slot.name] = int(line.next.key) * (-1 if slot.form == "-" else 1)
            else:
                given[slot.name] = read_dice(line) if kind is Dice else line.text(line.at, end)
        line.at = match.end
        for name, value in given.items():
            values.set(name, value, first)
        spans = {slot.name: (start, end) for slot, start, end in match.spans}
        values.spans |= spans
        return spans

    def read_all(self, values: Values) -> bool:
        """As many as come next, and any fields in square brackets among them."""
        first = values.line.at
        while self.read(values) is not None or _read_bracket(values):
            pass
        return values.line.at > first

    @property
    def words(self) -> list[str]:
        """The first fixed words of each, for completion and hints."""
        fixed = (
            re.sub(r"^(\{[^}]*\}|[ %])*", "", each.written).partition("{")[0].strip() for each in self.all
        )
        return list(filter(None, fixed))


def _read_bracket(values: Values) -> bool:
    line, labels = values.line, labels_of(values.block)
    if line.next.key != "[" or not labels.find(line, line.at + 1):
        return False
    line.pop()
    labels.read(line, values)
    if not line.take("]"):
        raise line.unexpected("Close the square bracket.")
    return True


def write_name(name: str, style: Style) -> str:
    words = plain_words(name)
    bare = words and len(words) <= _LONGEST_NAME and not JOINING_WORDS.intersection(words)
    return name if style == "sentence" or (bare and style == "natural") else in_quotes(name)


def write_text(text: str, style: Style) -> str:
    return f"“{text}”" if style == "sentence" else in_quotes(text)


class Unsaid:
    """A block that is being written, and those of its fields that have yet to be."""

    def __init__(self, block: Struct, style: Style, *said: str) -> None:
        self.block, self.style, self.said = block, style, set(said)
        self.to_quote: Collection[str] = ()
        """The fields whose names would be refused without quotes."""
        defaults = defaults_of(type(block))
        self._unusual = [
            name
            for name, field in fields_of(type(block)).items()
            if is_single(field) and getattr(block, name) != defaults[name]
        ]

    @property
    def names(self) -> list[str]:
        return [name for name in self._unusual if name not in self.said]

    def take(self, name: str) -> Any:
        self.said.add(name)
        return getattr(self.block, name)

    def _fits(self, phrase: Phrase) -> bool:
        block = self.block
        return (
            all(getattr(block, name, None) == value for name, value in phrase.fixed.items())
            and all(getattr(block, name, None) not in (None, "") for name in phrase.slots)
            and self.said.isdisjoint((*phrase.fixed, *phrase.slots))
            and all(getattr(block, name) < 0 for name in phrase.slots if f"{{{name}:-}}" in phrase.written)
        )

    def _value(self, slot: re.Match[str]) -> str:
        value, form = self.take(slot[1]), slot[2]
        if not isinstance(value, str):
            return f"{value:+}" if form == "+" else str(-value if form == "-" else value)
        if slot[1] in self.to_quote:
            return in_quotes(value)
        if form == "rest" and self.style == "natural":
            return write_words(value)
        return write_text(value, self.style) if form == "text" else write_name(value, self.style)

    def _say(self, phrase: Phrase) -> str:
        self.said.update(phrase.fixed)
        return _SLOT.sub(self._value, phrase.written.replace(" %", "%"))

    def first(self, phrases: Phrases) -> str:
        """Even if it says only what is usual."""
        return next((self._say(each) for each in phrases.all if self._fits(each)), "")

    def all(self, phrases: Phrases) -> list[str]:
        """Each that says something new."""
        return [
            self._say(each)
            for each in phrases.all
            if any(name in each.fixed or name in each.slots for name in self.names) and self._fits(each)
        ]

    def rest(self) -> list[str]:
        """What no phrase says has no bearing as things stand, like the rounds of an endless effect."""
        labels = labels_of(type(self.block))
        return [f"[{labels.write(self.block, name)}]" for name in self.names if self.style != "sentence"]
