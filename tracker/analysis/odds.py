"""Odds, and those of one attack's own blow.

The stages of `rules.resolution` are explored one at a time, and equal results are merged in between,
so the work is the sum of the stages and not their product.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from typing import NamedTuple

from tracker.analysis.branching import chances
from tracker.analysis.convolution import Convolution, NoDice
from tracker.rules import damage
from tracker.rules.attack import OUTCOMES, Bout, Outcome, Verdict
from tracker.rules.game import Game
from tracker.rules.hitpoints import damaged
from tracker.rules.referee import REACTION, Offer
from tracker.rules.resolution import contest, locate
from tracker.rules.vocabulary import Effect

Amounts = Mapping[int, Fraction]
"""The chance of each."""
NOTHING: Amounts = {0: Fraction(1)}


def mean_of(amounts: Amounts) -> Fraction:
    return sum((amount * chance for amount, chance in amounts.items()), Fraction())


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
        game, referee, target = self._game, NoDice(), self._bout.defender.combatant
        if (roll := damage.of_attack(game, self._bout, verdict, referee)) is None:
            return {0: Fraction(1)}, Fraction()
        sums = Convolution(game, roll)
        places = chances(lambda referee: locate(target, target, referee), self._chosen)
        can_drop = not (roll.harmless or game.is_down(target))
        amounts: dict[int, Fraction] = defaultdict(Fraction)
        drop = Fraction()
        for place, chance in places.items():
            counts = sums.dealt(place)
            each = chance / sum(counts.values())
            for amount, count in counts.items():
                amounts[amount] += each * count
            if can_drop:
                drop += each * sum(
                    n for amount, n in counts.items() if game.is_down(damaged(target, amount, place))
                )
        return amounts, drop
