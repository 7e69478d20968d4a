"""Giving combatants an ability, an option or a trait that was made elsewhere."""

from collections.abc import Iterable
from itertools import count
from typing import Any

from msgspec.structs import replace

from tracker.model import roster
from tracker.model.draft import Draft
from tracker.rules import points
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import OF_ONE_FIGHT, Effect
from tracker.schema.fields import MAX_NAME
from tracker.words import same_word

_ENDINGS = ("lasts", "rounds", "timed_by", "uses", "save", "save_dice", "save_target", "remedy")


def teach(draft: Draft, ids: Iterable[int], thing: Ability | Option | Effect) -> list[int]:
    """An effect becomes a trait, which nothing ends. Returns those who did not have it already."""
    field = (
        "abilities" if isinstance(thing, Ability) else "options" if isinstance(thing, Option) else "traits"
    )
    taught = []
    for who in ids:
        known = getattr(draft[who], field)
        if (after := _with(known, thing)) != known:
            roster.edit(draft, who, **{field: after})
            taught.append(who)
    return taught


def _with(known: tuple[Any, ...], thing: Ability | Option | Effect) -> tuple[Any, ...]:
    """A trait takes the place of its like. The others are numbered, as uses and ticks go by name."""
    if isinstance(thing, Effect):
        trait = replace(thing, **{field: getattr(Effect(), field) for field in (*_ENDINGS, *OF_ONE_FIGHT)})
        return known if trait in known else (*(each for each in known if not each.is_like(trait)), trait)
    stem, numbers = thing.name[: MAX_NAME - 10], count(2)
    while thing not in known and any(same_word(each.name, thing.name) for each in known):
        thing = replace(thing, name=f"{stem} {next(numbers)}")
    return known if thing in known else (*known, thing)


def points_lacking(game: Game, combatant: Combatant, thing: Ability | Option | Effect) -> list[str]:
    """The kinds of points that it costs, and of which the combatant has none even when rested."""
    costs: tuple[Cost, ...]
    if isinstance(thing, Effect):
        costs = (*thing.remedy, *(cost for trigger in thing.triggers for cost in trigger.costs))
    else:
        costs = (
            (*game.price(combatant, thing, {}), *thing.costs) if isinstance(thing, Ability) else thing.costs
        )
    lacking = []
    for cost in costs:
        pool = points.find(game, combatant, cost.points)
        if cost.amount and not (pool and pool.resource.maximum + pool.maximum):
            lacking.append(pool.resource.name if pool else cost.points)
    return list(dict.fromkeys(lacking))
