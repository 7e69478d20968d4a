"""Dice as people write them."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from tracker.errors import Refusal, quoted

MAX_DICE = 200
MAX_SIDES = 1000
MAX_FLAT = 1_000_000
_MAX_LENGTH = 4000
_MINUSES = str.maketrans("−–—‐‑", "-----")
_SIGN = re.compile(r"\s*([+-])")
_TERM = re.compile(r"\s*(?P<count>[0-9]+)?(?:\s*(?P<d>[dD])\s*(?P<sides>[0-9]+|%)?)?")


class DiceError(Refusal, ValueError):
    """Also a ValueError, so that msgspec adds the path of the field."""


class Term(NamedTuple):
    sign: int
    number: int
    sides: int


class Dice:
    """An immutable sum of dice and a flat number. It is false if it is a plain 0."""

    __slots__ = ("flat", "maximum", "minimum", "signed_sides", "terms")

    def __init__(self, terms: tuple[Term, ...] = (), flat: int = 0) -> None:
        self.terms = terms
        self.flat = flat
        self.signed_sides = tuple(term.sign * term.sides for term in terms for _ in range(term.number))
        self.minimum = flat + sum(min(sides, 1) for sides in self.signed_sides)
        self.maximum = flat + sum(max(sides, -1) for sides in self.signed_sides)

    @property
    def mixed_signs(self) -> bool:
        return len({term.sign for term in self.terms}) > 1

    @property
    def average(self) -> Fraction:
        return Fraction(self.minimum + self.maximum, 2)

    def doubled(self) -> "Dice":
        """Every die twice, and the flat number once."""
        return Dice(self.times(2).terms, self.flat)

    def times(self, count: int) -> "Dice":
        return self if count == 1 else _multiplied(self, count)

    def with_more(self, count: int) -> "Dice":
        """With so many more of its first die, or fewer."""
        if not (count and self.terms):
            return self
        first, *others = self.terms
        if len(self.signed_sides) + count > MAX_DICE:
            raise DiceError(f"{self} with {count} more is more than {MAX_DICE} dice")
        kept = [first._replace(number=first.number + count)] * (first.number + count > 0)
        return Dice((*kept, *others), self.flat)

    def __bool__(self) -> bool:
        return bool(self.terms or self.flat)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.terms == other.terms and self.flat == other.flat

    def __hash__(self) -> int:
        return hash((self.terms, self.flat))

    def __str__(self) -> str:
        text = "".join(f"{term.sign * term.number:+}d{term.sides}" for term in self.terms)
        if self.flat or not text:
            text += f"{self.flat:+}"
        return text.removeprefix("+")

    def __repr__(self) -> str:
        return f"parse_dice('{self}')"


@lru_cache(maxsize=1024)
def _multiplied(dice: Dice, count: int) -> Dice:
    if len(dice.signed_sides) * count > MAX_DICE:
        raise DiceError(f"{count} times {dice} is more than {MAX_DICE} dice")
    terms = tuple(term._replace(number=term.number * count) for term in dice.terms) if count else ()
    return Dice(terms, dice.flat * count)


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Dice:
    """Read the whole of `text`, or raise a DiceError that gives the place of the fault."""
    source = text.translate(_MINUSES).rstrip()

    def fault(what: str, at: int) -> DiceError:
        at += len(source[at:]) - len(source[at:].lstrip())
        place = "at the end" if at >= len(source) else f"at character {at + 1}"
        return DiceError(f"{quoted(text)}: {what} {place}")

    if not source:
        raise DiceError("give dice or a number, such as 2d6+1")
    if len(source) > _MAX_LENGTH:
        raise fault("too long", _MAX_LENGTH)
    terms: list[Term] = []
    flat = position = 0
    while position < len(source):
        sign, after = _read_signs(source, position)
        if position and after == position:
            raise fault("expected + or -", position)
        found = _TERM.match(source, after)
        assert found is not None  # Every part of the pattern is optional.
        count, sides = found["count"], found["sides"]
        if found["d"]:
            if sides is None:
                raise fault("expected the number of sides", found.end())
            term = Term(sign, int(count or 1), 100 if sides == "%" else int(sides))
            if not 1 <= term.sides <= MAX_SIDES:
                raise fault(f"a die has 1 to {MAX_SIDES:,} sides", found.start("sides"))
            if term.number == 0 or term.number + sum(each.number for each in terms) > MAX_DICE:
                raise fault(f"a roll has 1 to {MAX_DICE} dice", after)
            terms.append(term)
        elif count:
            flat += sign * int(count)
            if abs(flat) > MAX_FLAT:
                raise fault(f"a number over {MAX_FLAT:,}", after)
        else:
            raise fault("expected dice or a number", after)
        position = found.end()
    return Dice(tuple(terms), flat)


def _read_signs(source: str, position: int) -> tuple[int, int]:
    """The operator and the term's own sign, as in `1d6 + -2`. The first term has no operator."""
    sign = 1
    for _ in range(2 if position else 1):
        if found := _SIGN.match(source, position):
            sign *= -1 if found[1] == "-" else 1
            position = found.end()
    return sign, position


def plain_minus(text: str) -> str:
    return text.translate(_MINUSES)


NO_DICE = Dice()
D10 = parse_dice("d10")
D20 = parse_dice("d20")
D100 = parse_dice("d100")
