"""A referee that gives every possible answer in turn."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from fractions import Fraction
from math import lcm, prod
from typing import Any, TypeVar

from tracker.analysis.convolution import Convolution
from tracker.analysis.work import Budget
from tracker.dice.distribution import ways
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules import damage
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.referee import Grade, Offer, Referee

T = TypeVar("T", bound=Hashable)
Branches = Sequence[tuple[Any, int]]
"""Answers, each with the number of ways to it."""
_MOST_PATHS = 60_000
_SUMS_A_UNIT = 200


class _Fork:
    __slots__ = ("branches", "taken", "ways")

    def __init__(self, branches: Branches) -> None:
        self.branches, self.taken = branches, 0
        self.ways = sum(count for _, count in branches)


def as_branches(chances: Mapping[Any, Fraction]) -> Branches:
    whole = lcm(*(chance.denominator for chance in chances.values()))
    return [(each, chance.numerator * (whole // chance.denominator)) for each, chance in chances.items()]


class Explorer(Referee):
    """Runs a rule again and again, each time along the next path through its rolls."""

    def __init__(self, budget: Budget, chosen: Mapping[str, str]) -> None:
        self.budget, self.chosen = budget, chosen
        self._forks: list[_Fork] = []
        self._depth, self._cost = 0, 1

    def chances(self, rule: Callable[[], T], cost: int = 1) -> dict[T, Fraction]:
        """Of each result. `cost` is that of one run, and a rule may call this in its turn."""
        outer = self._forks, self._depth, self._cost
        forks = self._forks = []
        counts: Counter[tuple[T, int]] = Counter()
        self._cost = cost
        while True:
            self.budget.spend(cost)
            self._depth = 0
            result = rule()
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
        self._forks, self._depth, self._cost = outer
        found: dict[T, Fraction] = {}
        for (result, out_of), count in counts.items():
            chance = Fraction(count, out_of)
            found[result] = found[result] + chance if result in found else chance
        return found

    def fork(self, branches: Callable[[], Branches]) -> Any:
        """The present path's answer. `branches` is called only as the path first comes here."""
        if self._depth == len(self._forks):
            self._forks.append(_Fork(branches()))
            self.budget.expect(self._cost * prod([len(each.branches) - each.taken for each in self._forks]))
        fork = self._forks[self._depth]
        self._depth += 1
        return fork.branches[fork.taken][0]

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        return Roll(dice, bonus, (self.fork(lambda: ways(dice)) if dice.terms else dice.flat) + bonus)

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return Roll(dice, bonus, self.fork(lambda: graded(dice, bonus, grade)))

    def roll_for_all(
        self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0, grade: Grade | None = None
    ) -> Roll:
        """It is never given a step with several targets."""
        if grade:
            return self.check(name, label, dice, by, grade, bonus)
        return self.roll(name, label, dice, by, bonus)

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        return next((offer for offer in offers if offer.key == self.chosen.get(name)), suggested)

    def stage(self, rule: Callable[..., T], *arguments: Any) -> T:
        result: T
        result, self.used = self.fork(lambda: self._merged(rule, arguments))
        return result

    def _merged(self, rule: Callable[..., Hashable], arguments: Sequence[Any]) -> Branches:
        used = self.used
        if rule in (damage.rolled, damage.dealt) and (sums := self._convolved(*arguments)):
            return [((result, used), count) for result, count in sums]

        def run() -> Hashable:
            self.used = used
            return rule(*arguments, self), self.used

        return as_branches(self.chances(run))

    def _convolved(
        self, game: Game, roll: damage.DamageRoll, location: str | None = None
    ) -> Iterable[tuple[Hashable, int]] | None:
        if any(each.effect.uses for each in roll.target.modifiers):
            return None  # Whether its protection is used up hangs on each part's roll.
        sums = Convolution(game, roll)
        dealt = None if location is None else sums.dealt(location)
        self.budget.spend(2 + sums.sums // _SUMS_A_UNIT)
        if dealt:
            return dealt.items()
        self.budget.expect(len(sums.armored) * len(sums.past))
        return [((a, b), m * n) for a, m in sums.armored.items() for b, n in sums.past.items()]


def graded(dice: Dice, bonus: int, grade: Grade) -> Branches:
    """Neighbours alone are merged, so that keeping the lower or higher of two rolls stays exact."""
    runs: dict[int, int] = {}
    previous: Hashable = object()
    for total, count in ways(dice):
        if (graded := grade(total + bonus)) != previous:
            first, previous = total + bonus, graded
            runs[first] = 0
        runs[first] += count
    return list(runs.items())


def chances(rule: Callable[[Referee], T], chosen: Mapping[str, str]) -> dict[T, Fraction]:
    """The chance of each result of `rule`. `chosen` answers its choices, by name."""
    explorer = Explorer(Budget(_MOST_PATHS), chosen)
    return explorer.chances(lambda: rule(explorer))
