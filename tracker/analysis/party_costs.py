"""What a forecast's fights cost the party, on average."""

from typing import NamedTuple

from tracker.analysis.tally import Tally
from tracker.model.encounter import Encounter
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.points import Pool

_LASTING = ("never", "fight", "short_rest", "long_rest")


class Spending(NamedTuple):
    pool: Pool
    mean: float


class MembersCost(NamedTuple):
    hp: int
    hp_lost: float
    """Less what is healed, so below 0 for one who ends better off."""
    spending: list[Spending]

    @property
    def loss_in_words(self) -> str:
        return f"gains {-self.hp_lost:.1f}" if self.hp_lost < 0 else f"{self.hp_lost:.1f} of {self.hp}"

    @property
    def spending_in_words(self) -> list[str]:
        shown = [each for each in self.spending if each.mean >= 0.05]
        return [f"{each.pool.short} {each.mean:.1f} of {each.pool.left}" for each in shown]


def party_costs(encounter: Encounter, tally: Tally) -> dict[int, MembersCost]:
    """By id, for those who were alive at the start."""
    return {
        each.id: MembersCost(
            each.hp, each.hp - tally.hp[each.id] / tally.runs, _spending(encounter, each, tally)
        )
        for each in encounter.party_first()
        if each.side == "party" and not each.dead
    }


def _spending(encounter: Encounter, member: Combatant, tally: Tally) -> list[Spending]:
    """Of what does not come back during a fight. Points like Flow are the fight's own, and no cost."""
    if not encounter.round:
        member = points.refill(encounter.game, member, "fight")
    return [
        Spending(pool, mean)
        for pool in points.pools(encounter.game, member)
        if pool.resource.refill in _LASTING and pool.resource.start is None
        if (mean := tally.spent[member.id, pool.key] / tally.runs - member.spent.get(pool.key, 0)) > 0
    ]


def in_words(encounter: Encounter, tally: Tally) -> str:
    costs = party_costs(encounter, tally).values()
    lost, had = sum(each.hp_lost for each in costs), sum(each.hp for each in costs)
    change = f"gains {-lost:,.0f}" if lost < 0 else f"loses {lost:,.0f} of its {had:,}"
    down = f"At least one ends down in {tally.anyone_down / tally.runs:.1%} of fights"
    dead = f"and dead in {tally.anyone_dead / tally.runs:.1%}" if tally.anyone_dead else "but none dead"
    return f"The party {change} hitpoints. " + (
        f"{down}, {dead}." if tally.anyone_down else "None ends down."
    )
