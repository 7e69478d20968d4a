"""Odds, and those of one attack's own blow.

The stages of `rules.resolution` are explored one at a time, and equal results are merged in between,
so the work is the sum of the stages and not their product.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping, Sequence
from fractions import Fraction
from math import lcm
from typing import NamedTuple

from tracker.analysis.branching import chances
from tracker.analysis.convolution import Convolution, Counts, NoDice
from tracker.rules import damage
from tracker.rules.attack import OUTCOMES, Bout, Outcome, Verdict
from tracker.rules.game import Game
from tracker.rules.hitpoints import damaged
from tracker.rules.locations import location_named
from tracker.rules.referee import REACTION, Offer, Referee
from tracker.rules.resolution import contest, locate
from tracker.rules.vocabulary import Effect

Amounts = Mapping[int, Fraction]
"""The chance of each."""
NOTHING: Amounts = {0: Fraction(1)}


def mean_of(amounts: Amounts) -> Fraction:
    whole = lcm(*(chance.denominator for chance in amounts.values()))
    return Fraction(
        sum(amount * each.numerator * (whole // each.denominator) for amount, each in amounts.items()), whole
    )


class Odds(NamedTuple):
    """Of what happens to one target."""

    outcomes: dict[Outcome, Fraction]
    """Of the ability's own attack. Without one they are all 0."""
    critical: Fraction
    damage: Amounts
    drop: Fraction
    healing: Amounts = NOTHING
    temporary: Amounts = NOTHING
    saves: Mapping[str, Fraction] = {}
    """By skill: that it fails none, given that it has to make any."""
    effects: Mapping[Effect, Fraction] = {}
    """That it is left with each, newly."""
    samples: int = 0
    """If these are an estimate, the number of tries."""

    @property
    def lands(self) -> Fraction:
        return self.outcomes["hit"] + self.outcomes["glance"]

    @property
    def mean(self) -> Fraction:
        return mean_of(self.damage)


Blow = tuple[Hashable, bool, bool]
"""All of a verdict that its damage depends on."""


class _Harm(NamedTuple):
    counts: Counts
    drop: Fraction


class OddsOf:
    """One bout's odds. Asking about several reactions shares the work on damage."""

    def __init__(self, game: Game, bout: Bout, chosen: Mapping[str, str] | None = None) -> None:
        self._game, self._bout, self._chosen = game, bout, dict(chosen or {})
        self._blows: dict[Blow, _Harm] = {}
        self._drops: dict[tuple[int, str], Fraction] = {}

    def against(self, reaction: str) -> Odds:
        verdicts = chances(lambda referee: contest(self._bout, referee), self._chosen | {REACTION: reaction})
        outcomes = dict.fromkeys(OUTCOMES, Fraction())
        blows: dict[Blow, Fraction] = defaultdict(Fraction)
        for verdict, chance in verdicts.items():
            outcomes[verdict.outcome] += chance
            blows[blow := (verdict.blow, verdict.landed, verdict.critical)] += chance
            if blow not in self._blows:
                self._blows[blow] = self._harm_of(verdict)
        amounts = _mixed([(chance, self._blows[blow].counts) for blow, chance in blows.items()])
        out_of = sum(amounts.values())
        drop = sum((chance * self._blows[blow].drop for blow, chance in blows.items()), Fraction())
        critical = sum((chance for verdict, chance in verdicts.items() if verdict.critical), Fraction())
        shares = {amount: Fraction(amounts[amount], out_of) for amount in sorted(amounts)}
        return Odds(outcomes, critical, shares, drop)

    def by_reaction(self) -> dict[Offer | None, Odds]:
        offers = self._bout.attack.reactions(self._bout)
        return {offer: self.against(offer.key) for offer in offers} if offers else {None: self.against("")}

    def _harm_of(self, verdict: Verdict) -> _Harm:
        game, referee, target = self._game, NoDice(), self._bout.defender.combatant
        if (roll := damage.of_attack(game, self._bout, verdict, referee)) is None:
            return _Harm({0: 1}, Fraction())
        sums = Convolution(game, roll)
        places = chances(
            lambda referee: locate(target, target, referee, aimed=self._bout.attack.is_aimed(self._bout)),
            self._chosen,
        )
        can_drop = not (roll.harmless or game.is_down(target))
        dealt = {place: sums.dealt(place) for place in places}
        drop = Fraction()
        for place, counts in dealt.items() if can_drop else ():
            drops = sum(n * chance for amount, n in counts.items() if (chance := self._drop(amount, place)))
            drop += places[place] * drops / sum(counts.values())
        return _Harm(_mixed([(places[place], counts) for place, counts in dealt.items()]), drop)

    def _drop(self, amount: int, place: str) -> Fraction | int:
        """A location that goes below 0 may call for rolls to stay up."""
        game, before = self._game, self._bout.defender.combatant
        after = damaged(before, amount, place)
        if not (place and after.hp < before.hp and location_named(after.locations, place).hp < 0):
            return game.is_down(after)

        def falls(referee: Referee) -> bool:
            referee.options = self._bout.options
            return game.is_down(game.after_damage(before, after, before.hp - after.hp, referee))

        if (amount, place) not in self._drops:
            self._drops[amount, place] = chances(falls, {}).get(True, Fraction())
        return self._drops[amount, place]


def _mixed(cases: Sequence[tuple[Fraction, Counts]]) -> Counts:
    """The ways to each amount over all cases, whose chances add up to 1."""
    weights = [chance / sum(counts.values()) for chance, counts in cases]
    whole = lcm(*(weight.denominator for weight in weights))
    mixed: Counts = defaultdict(int)
    for weight, (_, counts) in zip(weights, cases, strict=True):
        times = int(weight * whole)
        for amount, count in counts.items():
            mixed[amount] += times * count
    return mixed
