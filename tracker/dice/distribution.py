"""Exactly how often dice give each sum."""

from functools import lru_cache

from tracker.dice.notation import Dice
from tracker.errors import Refusal

# About the multiplications needed to add the dice up; this many take a few tenths of a second.
_MOST_WORK = 3_000_000


class TooLarge(Refusal):
    """The exact odds would take too long."""


@lru_cache(maxsize=256)
def ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Each total that the dice can give, with the number of ways to roll it."""
    faces = sum(map(abs, dice.signed_sides))
    if len(dice.signed_sides) > 1 and faces * (dice.maximum - dice.minimum) > _MOST_WORK:
        raise TooLarge(f"{dice} is too large for exact odds")
    import icepool  # Slow to import, and most runs never need it.

    total: icepool.Die[int] = icepool.Die([dice.flat])
    for term in dice.terms:
        total = total + term.sign * (term.number @ icepool.d(term.sides))
    return tuple(total.items())
