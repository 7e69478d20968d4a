"""What a simple monster pays for its actions, and a legendary one's Automatic Action."""

from functools import lru_cache

from tracker.games.qod.attack import Power
from tracker.games.qod.points import ACTION_POINTS, AUTOMATIC_ACTION, action_points
from tracker.rules.ability import Ability, Action, Option
from tracker.rules.common import Common
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.words import same_word

_STANDARD, _SPECIAL = action_points(2), action_points(3)
_MOVE = Action(name="Move", targets="self", verb="moves", costs=(Cost(ACTION_POINTS.short),))
_FREE_OF_ACTION_POINTS = Modifier(on="cost", name=ACTION_POINTS.short, amount=-ACTION_POINTS.maximum)


def simple_price(ability: Ability) -> tuple[Cost, ...]:
    """An attack that names its own number of action points costs only those."""
    if not isinstance(ability, Power):
        return ()
    for cost in ability.costs:
        if same_word(cost.points, ACTION_POINTS.short) or same_word(cost.points, ACTION_POINTS.name):
            return ()
    return _SPECIAL if ability.is_special else _STANDARD


@lru_cache(maxsize=256)
def common(simple: bool, legendary: bool, automatic_power: str) -> Common:
    automatic = Option(
        name=AUTOMATIC_ACTION.name,
        description="Once a round, at any point, even when it cannot act. It takes no Recovery Time.",
        using=automatic_power,
        out_of_turn=True,
        costs=(Cost(AUTOMATIC_ACTION.short),),
        modifiers=(_FREE_OF_ACTION_POINTS,) * simple,
    )
    return Common([_MOVE] * simple, [automatic] * legendary)
