"""The exact odds of an attack.

The stages of `rules.resolution` are explored one at a time, and equal results are merged in between,
so the work is the sum of the stages and not their product.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from fractions import Fraction
from functools import partial
from itertools import product
from typing import NamedTuple

from tracker.analysis.branching import chances
from tracker.dice.distribution import TooLarge, ways
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules import damage
from tracker.rules.attack import OUTCOMES, Bout, Outcome, Verdict
from tracker.rules.combatant import Combatant
from tracker.rules.damage import DamageRoll
from tracker.rules.game import Game
from tracker.rules.hitpoints import damaged
from tracker.rules.referee import REACTION, Offer, Referee
from tracker.rules.resolution import contest, locate

_MOST_PAIRS = 3_000_000


class Odds(NamedTuple):
    outcomes: dict[Outcome, Fraction]
    critical: Fraction
    damage: dict[int, Fraction]
    drop: Fraction
    """The chance that the blow itself puts the target down."""

    @property
    def lands(self) -> Fraction:
        return self.outcomes["hit"] + self.outcomes["glance"]

    @property
    def mean(self) -> Fraction:
        return sum((amount * chance for amount, chance in self.damage.items()), Fraction())


class _NoDice(Referee):
    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        raise TypeError(f"protection may not roll dice, but asked for {name}")


Blow = tuple[Hashable, bool, bool]
"""All of a verdict that its damage depends on."""
Counts = dict[int, int]
"""The number of ways to each amount. Whole numbers multiply far faster than fractions."""


class OddsOf:
    """One bout's odds. Asking about several reactions shares the work on damage."""

    def __init__(self, game: Game, bout: Bout, chosen: Mapping[str, str] | None = None) -> None:
        self._game, self._bout, self._chosen = game, bout, dict(chosen or {})
        self._blows: dict[Blow, tuple[dict[int, Fraction], Fraction]] = {}

    def against(self, reaction: str) -> Odds:
        verdicts = chances(lambda referee: contest(self._bout, referee), self._chosen | {REACTION: reaction})
        outcomes = dict.fromkeys(OUTCOMES, Fraction())
        blows: dict[Blow, Fraction] = defaultdict(Fraction)
        for verdict, chance in verdicts.items():
            outcomes[verdict.outcome] += chance
            blows[blow := (verdict.blow, verdict.landed, verdict.critical)] += chance
            if blow not in self._blows:
                self._blows[blow] = self._harm_of(verdict)
        amounts: dict[int, Fraction] = defaultdict(Fraction)
        drop = Fraction()
        for blow, chance in blows.items():
            shares, drops = self._blows[blow]
            drop += chance * drops
            for amount, share in shares.items():
                amounts[amount] += chance * share
        critical = sum((chance for verdict, chance in verdicts.items() if verdict.critical), Fraction())
        return Odds(outcomes, critical, dict(sorted(amounts.items())), drop)

    def by_reaction(self) -> dict[Offer | None, Odds]:
        offers = self._bout.attack.reactions(self._bout)
        return {offer: self.against(offer.key) for offer in offers} if offers else {None: self.against("")}

    def _harm_of(self, verdict: Verdict) -> tuple[dict[int, Fraction], Fraction]:
        game, referee, target = self._game, _NoDice(), self._bout.defender.combatant
        if (roll := damage.of_attack(game, self._bout, verdict, referee)) is None:
            return {0: Fraction(1)}, Fraction()
        armored, past = _before_armor(game, roll, referee)
        places = chances(lambda referee: locate(target, target, referee), self._chosen)
        can_drop = not (roll.harmless or game.is_down(target))
        amounts: dict[int, Fraction] = defaultdict(Fraction)
        drop = Fraction()
        for place, chance in places.items():
            left = _mapped(
                armored, partial(damage.suffered, game, roll, past=0, location=place, referee=referee)
            )
            counts = _added(left, past)
            each = chance / sum(counts.values())
            for amount, count in counts.items():
                amounts[amount] += each * count
            if can_drop:
                drop += each * sum(
                    n for amount, n in counts.items() if game.is_down(damaged(target, amount, place))
                )
        return amounts, drop


def _before_armor(game: Game, roll: DamageRoll, referee: Referee) -> tuple[Counts, Counts]:
    """As `damage.rolled`. The parts are independent, so their chances are added up and not multiplied out."""
    sums = {True: {0: 1}, False: {0: 1}}
    for parts in damage.by_kind(roll.parts):
        totals = {True: {0: 1}, False: {0: 1}}
        for part in parts:
            counts = _mapped(
                {total + part.bonus: n for total, n in ways(part.dice)}, partial(damage.counted_as, part)
            )
            totals[part.scaled] = _added(totals[part.scaled], counts)
        _check_size(totals[True], totals[False], _MOST_PAIRS // 50)
        of_kind: Counts = defaultdict(int)
        for (scaled, one), (plain, other) in product(totals[True].items(), totals[False].items()):
            of_kind[damage.of_one_kind(game, roll, parts, scaled, plain, referee)] += one * other
        sums[parts[0].armored] = _added(sums[parts[0].armored], of_kind)
    return sums[True], sums[False]


def _check_size(one: Counts, other: Counts, most: int) -> None:
    if len(one) * len(other) > most:
        raise TooLarge("these dice together are too large for exact odds")


def _added(one: Counts, other: Counts) -> Counts:
    _check_size(one, other, _MOST_PAIRS)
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
