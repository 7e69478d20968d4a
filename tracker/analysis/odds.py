"""The exact odds of an attack.

The stages of `rules.resolution` are explored one at a time, and equal results are merged in between,
so the work is the sum of the stages and not their product.
"""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from fractions import Fraction
from math import lcm
from typing import NamedTuple, TypeVar

from tracker.analysis.branching import chances
from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules.attack import OUTCOMES, Bout, Outcome
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.hitpoints import damaged
from tracker.rules.referee import REACTION, Offer, Referee
from tracker.rules.resolution import locate, suffered

T = TypeVar("T")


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


class OddsOf:
    """One bout's odds. Asking about several reactions shares the work on damage."""

    def __init__(self, game: Game, bout: Bout, chosen: Mapping[str, str] | None = None) -> None:
        self._game, self._bout, self._chosen = game, bout, dict(chosen or {})
        self._blows: dict[Hashable, tuple[dict[int, Fraction], Fraction]] = {
            None: ({0: Fraction(1)}, Fraction())
        }
        self._drops: dict[tuple[int, str], bool] = {}

    def against(self, reaction: str) -> Odds:
        verdicts = chances(
            lambda referee: self._game.contest(self._bout, referee), self._chosen | {REACTION: reaction}
        )
        outcomes = dict.fromkeys(OUTCOMES, Fraction())
        blows: dict[Hashable, Fraction] = defaultdict(Fraction)
        for verdict, chance in verdicts.items():
            outcomes[verdict.outcome] += chance
            blows[verdict.blow] += chance
        damage: dict[int, Fraction] = defaultdict(Fraction)
        drop = Fraction()
        for blow, chance in blows.items():
            if blow not in self._blows:
                self._blows[blow] = self._harm_of(blow)
            amounts, drops = self._blows[blow]
            drop += chance * drops
            for amount, share in amounts.items():
                damage[amount] += chance * share
        critical = sum((chance for verdict, chance in verdicts.items() if verdict.critical), Fraction())
        return Odds(outcomes, critical, dict(sorted(damage.items())), drop)

    def by_reaction(self) -> dict[Offer | None, Odds]:
        offers = self._game.reactions(self._bout)
        return {offer: self.against(offer.key) for offer in offers} if offers else {None: self.against("")}

    def _harm_of(self, blow: Hashable) -> tuple[dict[int, Fraction], Fraction]:
        game, bout, referee = self._game, self._bout, _NoDice()
        dealt, dealt_ways = _as_counts(
            chances(lambda referee: game.damage(bout, blow, referee), self._chosen)
        )
        places, place_ways = _as_counts(
            chances(lambda referee: locate(bout, referee) if bout.defender.locations else "", self._chosen)
        )
        amounts: dict[int, int] = defaultdict(int)
        drops = 0
        for damage, count in dealt:
            for place, times in places:
                amount = suffered(game, bout, damage, place, referee)
                amounts[amount] += count * times
                drops += count * times * self._drops_it(amount, place)
        whole = dealt_ways * place_ways
        return {amount: Fraction(count, whole) for amount, count in amounts.items()}, Fraction(drops, whole)

    def _drops_it(self, amount: int, place: str) -> bool:
        if (amount, place) not in self._drops:
            target, is_down = self._bout.defender, self._game.is_down
            harmless = self._bout.attack.is_healing or is_down(target)
            self._drops[amount, place] = not harmless and is_down(damaged(target, amount, place))
        return self._drops[amount, place]


def _as_counts(found: Mapping[T, Fraction]) -> tuple[list[tuple[T, int]], int]:
    """Whole numbers over one denominator, which multiply far faster than fractions."""
    whole = lcm(*(chance.denominator for chance in found.values()))
    return [
        (result, chance.numerator * whole // chance.denominator) for result, chance in found.items()
    ], whole
