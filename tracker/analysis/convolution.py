"""The chances of a blow's damage. Its parts are independent, so they are added up and not multiplied out."""

from collections import defaultdict
from collections.abc import Callable
from functools import partial
from itertools import product

from tracker.dice.distribution import TooLarge, ways
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules import damage
from tracker.rules.combatant import Combatant
from tracker.rules.damage import DamageRoll
from tracker.rules.game import Game
from tracker.rules.referee import Referee

_MOST_PAIRS = 3_000_000

Counts = dict[int, int]
"""The number of ways to each amount. Whole numbers multiply far faster than fractions."""


class NoDice(Referee):
    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        raise TypeError(f"protection may not roll dice, but asked for {name}")


class Convolution:
    """As `damage.rolled`: what is left for armour to meet, and what goes past it."""

    def __init__(self, game: Game, roll: DamageRoll) -> None:
        self._game, self._roll, self._referee = game, roll, NoDice()
        self.sums = 0
        """How many it has done, as a measure of its time."""
        sums = {True: {0: 1}, False: {0: 1}}
        for parts in damage.by_kind(roll.parts):
            totals = {True: {0: 1}, False: {0: 1}}
            for part in parts:
                counts = {total + part.bonus: n for total, n in ways(part.dice)}
                counts = _mapped(counts, partial(damage.counted_as, part))
                totals[part.scaled] = self._added(totals[part.scaled], counts)
            self._count(totals[True], totals[False], each=50)
            of_kind: Counts = defaultdict(int)
            for (scaled, one), (plain, other) in product(totals[True].items(), totals[False].items()):
                of_kind[damage.of_one_kind(game, roll, parts, scaled, plain, self._referee)] += one * other
            sums[parts[0].armored] = self._added(sums[parts[0].armored], of_kind)
        self.armored, self.past = sums[True], sums[False]

    def dealt(self, location: str) -> Counts:
        """As `damage.dealt`."""
        left = partial(
            damage.suffered, self._game, self._roll, past=0, location=location, referee=self._referee
        )
        return self._added(_mapped(self.armored, left), self.past)

    def _count(self, one: Counts, other: Counts, each: int = 1) -> None:
        self.sums += (sums := len(one) * len(other) * each)
        if sums > _MOST_PAIRS:
            raise TooLarge("these dice together are too large for exact odds")

    def _added(self, one: Counts, other: Counts) -> Counts:
        self._count(one, other)
        sums: Counts = defaultdict(int)
        for amount, count in one.items():
            for more, times in other.items():
                sums[amount + more] += count * times
        return sums


def _mapped(counts: Counts, change: Callable[[int], int]) -> Counts:
    changed: Counts = defaultdict(int)
    for amount, count in counts.items():
        changed[change(amount)] += count
    return changed
