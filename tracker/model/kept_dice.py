"""Dice that are on the table still count when an option adds more to the roll."""

from collections import Counter
from random import Random

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll, throw


def dice_added(earlier: Roll, dice: Dice) -> tuple[int, ...]:
    """The sides of what `dice` has beyond `earlier`, if that can be kept as a part of it."""
    old, new = Counter(earlier.dice.signed_sides), Counter(dice.signed_sides)
    return () if earlier.finished or min(new) < 0 or old - new else tuple((new - old).elements())


def throw_rest(dice: Dice, earlier: Roll | None, random: Random) -> str | tuple[int, ...]:
    """An answer for `dice`, which keeps those that are on the table if it can."""
    if earlier and (added := dice_added(earlier, dice)):
        return str(earlier.total - earlier.dice.flat + sum(random.randint(1, sides) for sides in added))
    return throw(dice, random)
