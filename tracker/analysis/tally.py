"""What the fights of a forecast came to, and how sure that is."""

from collections import Counter
from dataclasses import dataclass, field, fields
from math import ceil, sqrt
from typing import Any

from tracker.analysis.playout import Playout, Result

RESULTS: tuple[Result, ...] = ("party", "foes", "draw")
_Z = 1.96


def runs_for(margin: float, share: float = 0.5) -> int:
    """About how many it takes to know that share so closely."""
    return ceil(_Z**2 * max(share * (1 - share) / margin**2, 1 / margin))


@dataclass
class Tally:
    """Combatants go by their ids, and are counted as each fight ends."""

    runs: int = 0
    attacks: int = 0
    wins: Counter[str] = field(default_factory=Counter)
    rounds: Counter[int] = field(default_factory=Counter)
    down: Counter[int] = field(default_factory=Counter)
    dead: Counter[int] = field(default_factory=Counter)
    anyone_down: int = 0
    anyone_dead: int = 0
    hp: Counter[int] = field(default_factory=Counter)
    spent: Counter[tuple[int, str]] = field(default_factory=Counter)
    """These four are of the party's members who were alive at the start."""
    played: set[tuple[int, str]] = field(default_factory=set)
    """Each ability that was declared and each effect whose trigger ran, by name."""
    ticked: set[tuple[int, str]] = field(default_factory=set)

    def count(self, playout: Playout, result: Result, rounds: int, party: list[int]) -> None:
        everyone, is_down = playout.draft.combatants, playout.draft.game.is_down
        self.runs += 1
        self.attacks += playout.attacks
        self.wins[result] += 1
        self.rounds[rounds] += 1
        down = [who for who, each in everyone.items() if is_down(each)]
        dead = [who for who in down if everyone[who].dead]
        self.down.update(down)
        self.dead.update(dead)
        self.anyone_down += not set(down).isdisjoint(party)
        self.anyone_dead += not set(dead).isdisjoint(party)
        for who in party:
            self.hp[who] += everyone[who].hp
            for key, amount in everyone[who].spent.items():
                self.spent[who, key] += amount
        self.played.update(playout.played, playout.draft.fired)
        self.ticked.update(playout.ticked)

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*[_sum(getattr(self, each.name), getattr(other, each.name)) for each in fields(self)])

    @property
    def mean_rounds(self) -> float:
        return sum(rounds * count for rounds, count in self.rounds.items()) / self.runs

    @property
    def chance(self) -> float:
        """The party's."""
        return self.wins["party"] / self.runs

    def margin(self, count: int) -> float:
        """How far the true share may be from `count / runs`, by the 95% Wilson interval."""
        share, weight = count / self.runs, _Z**2 / self.runs
        centre = (share + weight / 2) / (1 + weight)
        return abs(centre - share) + sqrt(weight * share * (1 - share) + weight**2 / 4) / (1 + weight)

    @property
    def widest_margin(self) -> float:
        return max(self.margin(self.wins[result]) for result in RESULTS)

    def progress(self, runs: int, margin: float) -> float:
        """From 0 to 1, towards whichever of these comes first."""
        return min(1, max(self.runs / runs, (margin / self.widest_margin) ** 2))

    def share_in_words(self, result: Result) -> str:
        return f"{self.wins[result] / self.runs:.1%} ± {100 * self.margin(self.wins[result]):.1f}"


def _sum(one: Any, other: Any) -> Any:
    if isinstance(one, Counter):  # Its own + drops sums below 0, as a body's hitpoints can be.
        both = one.copy()
        both.update(other)
        return both
    return one | other if isinstance(one, set) else one + other
