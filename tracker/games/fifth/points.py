"""What a creature has to spend: its actions, spell slots and Hit Dice, and what an ability takes of them."""

from functools import lru_cache

from tracker.games.fifth.stats import Stats
from tracker.rules.resource import Cost, Resource
from tracker.words import word_key

ACTION = Resource(name="action", short="Action", maximum=1, refill="turn")
BONUS = Resource(name="bonus action", short="Bonus", maximum=1, refill="turn")
REACTION = Resource(name="reaction", short="Reaction", maximum=1, refill="turn")
LEGENDARY_ACTIONS, LEGENDARY_RESISTANCES, HIT_DICE = "LA", "LR", "HD"
HIT_DICE_NAME = "Hit Dice"
AN_ACTION = (Cost(ACTION.short),)
_TIMES = {word_key(name) for each in (ACTION, BONUS, REACTION) for name in (each.name, each.short)}


def names_its_time(costs: tuple[Cost, ...]) -> bool:
    return any(word_key(each.points) in _TIMES for each in costs)


def slot(stats: Stats, level: int) -> tuple[Cost, ...]:
    """The lowest that it has of that level or above. One who has no slots at all pays none."""
    levels = [each for each, count in enumerate(stats.slots_by_level, start=1) if count]
    if not (level and levels):
        return ()
    return (Cost(f"L{next((each for each in levels if each >= level), level)}"),)


def of(stats: Stats) -> tuple[Resource, ...]:
    hit_dice = len(stats.rest_dice.signed_sides) if stats.rest_dice else 0
    legendary = stats.legendary_actions, stats.legendary_resistances
    return _points(stats.slots_by_level, stats.pact_slots, hit_dice, *legendary)


@lru_cache(maxsize=1024)
def _points(
    slots: tuple[int, ...], pact: bool, hit_dice: int, acts: int, resists: int
) -> tuple[Resource, ...]:
    some = (
        Resource(name="legendary actions", short=LEGENDARY_ACTIONS, maximum=acts, refill="turn"),
        Resource(
            name="Legendary Resistances", short=LEGENDARY_RESISTANCES, maximum=resists, refill="long_rest"
        ),
        Resource(name=HIT_DICE_NAME, short=HIT_DICE, maximum=hit_dice),
    )
    # A caster has the empty levels too, so that a spell which is beyond it draws a warning.
    by_level = (
        Resource(
            name=f"level {level} slots",
            short=f"L{level}",
            maximum=count,
            refill="short_rest" if pact else "long_rest",
        )
        for level, count in enumerate((*slots, *[0] * (9 - len(slots))) if slots else (), start=1)
    )
    return ACTION, BONUS, REACTION, *by_level, *(each for each in some if each.maximum)
