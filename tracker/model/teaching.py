"""Giving combatants an ability, an option or a trait that was made elsewhere."""

from collections.abc import Iterable, Sequence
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
from tracker.words import same_word, word_key

_ENDINGS = ("lasts", "rounds", "timed_by", "uses", "save", "save_dice", "save_target", "remedy")


def teach(
    draft: Draft, ids: Iterable[int], thing: Ability | Option | Effect, options: Sequence[Option] = ()
) -> list[int]:
    """An effect becomes a trait, and an ability brings `options`. Returns those who lacked any of it."""
    field = (
        "abilities" if isinstance(thing, Ability) else "options" if isinstance(thing, Option) else "traits"
    )
    taught = []
    for who in ids:
        after = {"options": with_options(draft[who].options, options)}
        after[field] = _with(getattr(draft[who], field), thing)
        if changes := {name: value for name, value in after.items() if value != getattr(draft[who], name)}:
            roster.edit(draft, who, **changes)
            taught.append(who)
    return taught


def with_options(known: tuple[Option, ...], options: Sequence[Option]) -> tuple[Option, ...]:
    """Those that come with an ability keep their names, as each spell may have its own Higher slot."""
    brought = {(word_key(each.name), word_key(each.using)) for each in options}
    if all(each in known for each in options):
        return known
    return (*(each for each in known if (word_key(each.name), word_key(each.using)) not in brought), *options)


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
