"""What is spent in Quest of Destiny: energy, a monster's pools of uses, and its actions."""

from functools import lru_cache

from tracker.games.qod.stats import Stats
from tracker.rules.resource import Cost, Resource

ACTION_POINTS = Resource(name="action points", short="AP", maximum=3, refill="turn")
AUTOMATIC_ACTION = Resource(name="Automatic Action", short="Auto", maximum=1, refill="round")


def action_points(amount: int) -> tuple[Cost, ...]:
    return (Cost(ACTION_POINTS.name, amount),)


def of(stats: Stats) -> tuple[Resource, ...]:
    return _points(
        stats.simple, stats.legendary, stats.energy, stats.short_rest_uses, stats.extended_rest_uses
    )


@lru_cache(maxsize=256)
def _points(simple: bool, legendary: bool, energy: int, short: int, extended: int) -> tuple[Resource, ...]:
    """The first that it has is what a new cost is offered in."""
    return (
        Resource(name="Energy", maximum=energy, refill="short_rest"),
        Resource(name="Short Rest uses", short="Short Rest", maximum=short, refill="short_rest"),
        Resource(name="Extended Rest uses", short="Extended Rest", maximum=extended, refill="long_rest"),
        *[ACTION_POINTS] * simple,
        *[AUTOMATIC_ACTION] * legendary,
    )
