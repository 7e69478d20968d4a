"""A referee that gives every possible answer in turn."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from math import prod
from typing import TypeVar

from tracker.dice.distribution import TooLarge, ways
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Grade, Offer, Referee

T = TypeVar("T", bound=Hashable)
_MOST_PATHS = 60_000


class _Fork:
    __slots__ = ("branches", "taken", "ways")

    def __init__(self, branches: list[tuple[Roll, int]]) -> None:
        self.branches, self.taken = branches, 0
        self.ways = sum(count for _, count in branches)


class _Explorer(Referee):
    """Follows the path that `forks` describes, and extends it where the rules ask for more."""

    def __init__(self, chosen: Mapping[str, str]) -> None:
        self.forks: list[_Fork] = []
        self.depth = 0
        self._chosen = chosen
        self._amounts: dict[tuple[Dice, int], list[tuple[Roll, int]]] = {}

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        if self.depth == len(self.forks):
            if (dice, bonus) not in self._amounts:
                self._amounts[dice, bonus] = [
                    (Roll(dice, bonus, total + bonus), n) for total, n in ways(dice)
                ]
            self._fork(self._amounts[dice, bonus])
        return self._follow()

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        if self.depth == len(self.forks):
            # Neighbours alone are merged, so that keeping the lower or higher of two rolls stays exact.
            runs: list[list[int]] = []
            previous: Hashable = object()
            for total, count in ways(dice):
                if (graded := grade(total + bonus)) != previous:
                    runs.append([total + bonus, 0])
                    previous = graded
                runs[-1][1] += count
            self._fork([(Roll(dice, bonus, total), count) for total, count in runs])
        return self._follow()

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        return next((offer for offer in offers if offer.key == self._chosen.get(name)), suggested)

    def _fork(self, branches: list[tuple[Roll, int]]) -> None:
        self.forks.append(_Fork(branches))
        if prod([len(fork.branches) for fork in self.forks]) > _MOST_PATHS:
            raise TooLarge("these dice together are too large for exact odds")

    def _follow(self) -> Roll:
        fork = self.forks[self.depth]
        self.depth += 1
        return fork.branches[fork.taken][0]


def chances(rule: Callable[[Referee], T], chosen: Mapping[str, str]) -> dict[T, Fraction]:
    """The chance of each result of `rule`. `chosen` answers its choices, by name."""
    explorer = _Explorer(chosen)
    forks = explorer.forks
    counts: Counter[tuple[T, int]] = Counter()
    while True:
        explorer.depth = 0
        result = rule(explorer)
        count = out_of = 1
        for fork in forks:
            count *= fork.branches[fork.taken][1]
            out_of *= fork.ways
        counts[result, out_of] += count
        while forks and forks[-1].taken == len(forks[-1].branches) - 1:
            forks.pop()
        if not forks:
            break
        forks[-1].taken += 1
    found: dict[T, Fraction] = {}
    for (result, out_of), count in counts.items():
        found[result] = found.get(result, 0) + Fraction(count, out_of)
    return found
