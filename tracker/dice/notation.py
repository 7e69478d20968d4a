"""Dice as people write them."""

import re
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

from tracker.errors import Refusal, quoted

MAX_DICE = 200
MAX_SIDES = 1000
MAX_FLAT = 1_000_000
_MAX_LENGTH = 4000
_MINUSES = str.maketrans("−–—‐‑", "-----")
_SIGN = re.compile(r"\s*([+-])")
KEEP_OR_DROP = "(?:[kK][hHlL]?|[dD][hHlL])"
"""A pattern for the letters that may follow the sides."""
_TERM = re.compile(
    r"\s*(?P<count>[0-9]+)?(?:\s*(?P<d>[dD])\s*"
    rf"(?:(?P<sides>[0-9]+|%)(?:(?P<rule>{KEEP_OR_DROP})(?![^\W0-9])(?P<chosen>[0-9]+)?)?)?)?"
)


class DiceError(Refusal, ValueError):
    """Also a ValueError, so that msgspec adds the path of the field."""


class Term(NamedTuple):
    sign: int
    number: int
    sides: int
    dropped: int = 0
    """How many of the dice are rolled but not counted. At least one is kept."""
    rule: str = ""
    """Which those are, as it was written: kh, kl, dh or dl. Empty if none is dropped."""

    @property
    def kept(self) -> int:
        return self.number - self.dropped

    @property
    def keeps_highest(self) -> bool:
        return self.rule in ("kh", "dl")

    def times(self, count: int) -> tuple["Term", ...]:
        """Twice 4d6dl1 is two such rolls, each of which drops a die of its own."""
        return (self,) * count if self.dropped else (self._replace(number=self.number * count),)

    def __str__(self) -> str:
        chosen = f"{self.rule}{self.kept if self.rule[0] == 'k' else self.dropped}" if self.dropped else ""
        return f"{self.sign * self.number:+}d{self.sides}{chosen}"


class Dice:
    """An immutable sum of dice and a flat number. It is false if it is a plain 0."""

    __slots__ = ("drops", "flat", "maximum", "minimum", "signed_sides", "terms")

    def __init__(self, terms: tuple[Term, ...] = (), flat: int = 0) -> None:
        self.terms = terms
        self.flat = flat
        self.signed_sides = tuple(term.sign * term.sides for term in terms for _ in range(term.number))
        """Of every die that is rolled, kept or not."""
        self.drops = False
        self.minimum = self.maximum = flat
        for term in terms:
            self.drops |= term.dropped > 0
            self.minimum += term.kept * min(term.sign * term.sides, 1)
            self.maximum += term.kept * max(term.sign * term.sides, -1)

    @property
    def mixed_signs(self) -> bool:
        return len({term.sign for term in self.terms}) > 1

    @property
    def average(self) -> Fraction:
        if self.drops:
            return sum((term.sign * _average(term) for term in self.terms), Fraction(self.flat))
        return Fraction(self.minimum + self.maximum, 2)

    def doubled(self) -> "Dice":
        """Every die twice, and the flat number once."""
        return Dice(self.times(2).terms, self.flat)

    def times(self, count: int) -> "Dice":
        return self if count == 1 else _multiplied(self, count)

    def with_more(self, count: int) -> "Dice":
        """With so many more of its first die, or fewer. As many are dropped as before."""
        if not (count and self.terms):
            return self
        first, *others = self.terms
        if len(self.signed_sides) + count > MAX_DICE:
            raise DiceError(f"{self} with {count} more is more than {MAX_DICE} dice")
        kept = [first._replace(number=first.number + count)] * (first.kept + count > 0)
        return Dice((*kept, *others), self.flat)

    def __bool__(self) -> bool:
        return bool(self.terms or self.flat)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Dice) and self.terms == other.terms and self.flat == other.flat

    def __hash__(self) -> int:
        return hash((self.terms, self.flat))

    def __str__(self) -> str:
        text = "".join(map(str, self.terms))
        if self.flat or not text:
            text += f"{self.flat:+}"
        return text.removeprefix("+")

    def __repr__(self) -> str:
        return f"parse_dice('{self}')"


@lru_cache(maxsize=1024)
def _multiplied(dice: Dice, count: int) -> Dice:
    if len(dice.signed_sides) * count > MAX_DICE:
        raise DiceError(f"{count} times {dice} is more than {MAX_DICE} dice")
    terms = tuple(each for term in dice.terms for each in term.times(count)) if count else ()
    return Dice(terms, dice.flat * count)


@lru_cache(maxsize=256)
def _average(term: Term) -> Fraction:
    """Without its sign. It needs no distribution, so no dice are too large for it."""
    number, sides = term.number, term.sides
    if not term.dropped:
        return Fraction(number * (sides + 1), 2)
    # Each face adds 1 to the sum of the highest for every kept die that reaches it.
    weights = [min(reaching, term.kept) * comb(number, reaching) for reaching in range(number + 1)]
    total = 0
    for below in range(sides):
        of_face, ways_to_reach = 0, 1
        for weight in weights:
            of_face = of_face * below + weight * ways_to_reach
            ways_to_reach *= sides - below
        total += of_face
    highest = Fraction(total, sides**number)
    return highest if term.keeps_highest else term.kept * (sides + 1) - highest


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
            if found["rule"]:
                rule, chosen = found["rule"].lower().ljust(2, "h"), int(found["chosen"] or 1)
                dropped = term.number - chosen if rule[0] == "k" else chosen
                if not 0 <= dropped < term.number:
                    what = "more dice are kept than rolled" if dropped < 0 else "no die is kept"
                    raise fault(what, found.start("chosen" if found["chosen"] else "rule"))
                term = term._replace(dropped=dropped, rule=rule if dropped else "")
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
