"""Exactly how often dice give each sum."""

from functools import lru_cache

from tracker.dice.notation import Dice, Term
from tracker.errors import Refusal

# About the multiplications needed to add the dice up; this many take a few tenths of a second.
_MOST_WORK = 3_000_000
# To keep several dice of a pool icepool recurses once for each side.
_MOST_POOL_SIDES = 200


class TooLarge(Refusal):
    """The exact odds would take too long."""


@lru_cache(maxsize=256)
def ways(dice: Dice) -> tuple[tuple[int, int], ...]:
    """Each total that the dice can give, with the number of ways to roll it."""
    pools = [term for term in dice.terms if term.dropped and term.kept > 1]
    if _work(dice, pools) > _MOST_WORK or any(term.sides > _MOST_POOL_SIDES for term in pools):
        raise TooLarge(f"{dice} is too large for exact odds")
    import icepool  # Slow to import, and most runs never need it.

    total: icepool.Die[int] = icepool.Die([dice.flat])
    for term in dice.terms:
        die = icepool.d(term.sides)
        if term.dropped:
            kept = (die.highest if term.keeps_highest else die.lowest)(term.number, term.kept)
        else:
            kept = term.number @ die
        total = total + term.sign * kept
    return tuple(total.items())


def _work(dice: Dice, pools: list[Term]) -> int:
    """Of picking the kept dice from the pools, and adding up. To pick a single one costs next to nothing."""
    picking = sum(term.number * (term.kept * term.sides) ** 2 for term in pools)
    if sum(term.kept for term in dice.terms) <= 1:
        return picking
    return picking + sum(term.kept * term.sides for term in dice.terms) * (dice.maximum - dice.minimum)
