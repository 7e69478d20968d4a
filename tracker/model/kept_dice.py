"""Dice that are on the table still count when an option adds more to the roll."""

from collections import Counter
from random import Random

from tracker.dice.notation import NO_DICE, Dice, Term
from tracker.dice.rolling import Roll, from_faces, throw


def _separate(dice: Dice) -> Counter[Term]:
    """Each die alone, but for those that are rolled together so as to drop some."""
    return Counter(
        each
        for term in dice.terms
        for each in ([term] if term.dropped else [term._replace(number=1)] * term.number)
    )


def dice_added(earlier: Roll, dice: Dice) -> Dice:
    """What `dice` has beyond `earlier`, if that can be kept as a part of it."""
    old, new = _separate(earlier.dice), _separate(dice)
    if earlier.finished or any(term.sign < 0 for term in new) or old - new:
        return NO_DICE
    return Dice(tuple((new - old).elements()))


def throw_rest(dice: Dice, earlier: Roll | None, random: Random) -> str | tuple[int, ...]:
    """An answer for `dice`, which keeps those that are on the table if it can."""
    if earlier and (added := dice_added(earlier, dice)):
        return str(earlier.total - earlier.dice.flat + from_faces(added, throw(added, random)).total)
    return throw(dice, random)
