"""Quest of Destiny's immunity, resistance and reduction."""

from tracker.games.qod.stats import Stats
from tracker.rules.effective import Effective
from tracker.rules.referee import Referee


def protect(target: Effective[Stats], kind: str, amount: int, referee: Referee) -> int:
    stats = target.stats
    if not (stats.immune or stats.resistance or stats.reduction):
        return amount
    target.explain(kind, referee)
    covering = (kind.strip().casefold(), "all")
    if any(name.strip().casefold() in covering for name in stats.immune):
        referee.note("{} is immune to {}: 0.", target.combatant, kind or "it")
        return 0
    if percent := _largest(stats.resistance, covering):
        amount = max(0, amount * (100 - percent) // 100)
        referee.note("Resistance {}% leaves {}.", percent, amount)
    if reduction := _largest(stats.reduction, covering):
        amount = max(0, amount - reduction)
        referee.note("Reduction {} leaves {}.", reduction, amount)
    return amount


def in_words(stats: Stats) -> list[str]:
    kinds = {
        "Immune to": stats.immune,
        "Resistance": [f"{name} {percent}%" for name, percent in stats.resistance.items()],
        "Reduction": [f"{name} {amount}" for name, amount in stats.reduction.items()],
    }
    return [f"{title} {', '.join(found)}" for title, found in kinds.items() if found]


def _largest(protection: dict[str, int], covering: tuple[str, str]) -> int:
    return max(
        [score for name, score in protection.items() if name.strip().casefold() in covering], default=0
    )
