"""The names that a field completes, and a warning for one that matches nothing."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from difflib import get_close_matches
from typing import get_origin

from msgspec import Struct

from tracker.errors import Refusal, quoted
from tracker.model.encounter import Encounter
from tracker.notation import shorthand
from tracker.rules import points
from tracker.rules.ability import Ability, is_called
from tracker.rules.common import abilities_of
from tracker.rules.effective import effective, stat_places
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import fields_of, values_of
from tracker.schema.paths import blocks_within
from tracker.ui.forms.context import Context
from tracker.words import as_typed, same_word


def _skills(context: Context) -> Iterator[str]:
    for each in context.everyone:
        yield from context.game.skills(effective(context.game, each))
    yield from context.game.unlisted_skills


def _points(context: Context) -> Iterator[str]:
    for each in context.everyone:
        for pool in points.pools(context.game, each):
            yield from (pool.short, pool.resource.name)


def _stats(context: Context) -> Iterator[str]:
    for field in fields_of(context.owner.stats):
        if field.type is int or field.extra("ordered"):
            yield field.label
        elif get_origin(field.type) is dict:
            yield from (entry for each in context.everyone for entry in getattr(each.stats, field.name))
    yield from _points(context)


def _conditions(context: Context) -> Iterator[str]:
    """The game's, and any that someone here bears or can give."""
    session = context.session
    in_play = session and session.encounter.game is context.game
    yield from shorthand.condition_names(
        session.encounter if session and in_play else Encounter.new(context.game)
    )
    yield from context.game.conditions
    yield from (each.name for each in context.game.common(context.owner.stats).traits)
    owned = {
        id(thing): thing
        for each in context.everyone
        for thing in (*each.abilities, *each.options, *each.traits)
    }
    for thing in filter(None, (context.whole, *owned.values())):
        yield from (block.name for _, block in blocks_within(thing) if isinstance(block, Effect))
    if session:
        yield from (each.name for each in session.library.effects(context.game))
    yield from context.game.persistent_types


def _damage_types(context: Context) -> Iterable[str]:
    return *context.game.damage_types, *context.game.persistent_types


def _attack_words(context: Context) -> Iterator[str]:
    yield from context.game.common(context.owner.stats).attack_words
    for kind in context.game.attack_types:
        yield from (kind.title.lower(), *kind.kind_words)
        yield from (name for name in kind.reaction_names if name != "none" and name.isalpha())
    if isinstance(context.whole, Ability):
        yield from context.whole.names
    for each in context.everyone:
        yield from (name for ability in abilities_of(context.game, each) for name in ability.names)
        yield from (option.name for option in (*each.options, *context.game.common(each.stats).options))


def _creatures(context: Context) -> Iterable[str]:
    summaries = context.session.library.summaries(context.game, "creature") if context.session else []
    return [each.name for each in summaries]


_LISTS: dict[str, Callable[[Context], Iterable[str]]] = {
    "skills": _skills,
    "opposing_skills": lambda context: ("attack", *_skills(context)),
    "point_names": _points,
    "stat_names": _stats,
    "condition_names": _conditions,
    "damage_types": _damage_types,
    "persistent_types": lambda context: context.game.persistent_types,
    "immunities": lambda context: (*_conditions(context), *_damage_types(context)),
    "attack_words": _attack_words,
    "ability_names": lambda context: [each.name for each in abilities_of(context.game, context.owner)],
    "creature_names": _creatures,
}
_NO_MATCH = {
    "skills": "Nobody here has a skill called {}.",
    "opposing_skills": "Nobody here has a skill called {}.",
    "point_names": "Nobody here has points called {}.",
    "stat_names": "Nobody here has a stat or points called {}.",
    "condition_names": "Nothing here gives an effect called {}.",
    "attack_words": "No weapon, kind of attack or defence here is called {}.",
    "ability_names": "It has no ability called {}.",
    "creature_names": "The library has no creature called {}.",
}
"""Any word may be a type of damage, so those lists have no warning."""


def _names(context: Context, kind: str) -> Iterator[str]:
    """One at a time, so that a name which is known does not cost a look at everyone in a crowd."""
    with suppress(Refusal):  # A library that cannot be opened says so where it is asked for.
        yield from _LISTS[kind](context)


def suggested(context: Context, kind: str) -> list[str]:
    found: dict[str, str] = {}
    for name in _names(context, kind):
        found.setdefault(name.casefold(), name)
    return list(found.values())


def _is_known(context: Context, kind: str, name: str) -> bool:
    """As the rules would find it, which for stats and points is by more names than are suggested."""
    game = context.game
    if kind == "stat_names" and any(stat_places(game, each.stats, name) for each in context.everyone):
        return True
    if kind in ("stat_names", "point_names"):
        return any(points.find(game, each, name) for each in context.everyone)
    if kind.endswith("skills"):
        name, _ = game.score(effective(game, context.owner), name)
    if kind == "attack_words":
        return is_called(name, _names(context, kind))
    if kind == "creature_names":
        return not context.session or as_typed(name.strip()) in map(as_typed, suggested(context, kind))
    if kind == "ability_names" and not context.combatant:
        return True
    return any(same_word(name, known) for known in _names(context, kind))


def warnings(context: Context, block: Struct) -> Iterator[str]:
    """For the block's own fields, not for the blocks within it."""
    if isinstance(block, Modifier) and block.on == "max_hp" and context.owner.locations:
        yield "Maximum hitpoints do not change for a body with hit locations."
    values = values_of(block)
    for field in fields_of(block):
        kind, text = field.variant(values)[1], values[field.name]
        if not (field.extra("must_match") and text and kind in _NO_MATCH):
            continue
        for name in map(str.strip, text.split("/") if kind.endswith("skills") else [text]):
            if not _is_known(context, kind, name):
                known = {each.casefold(): each for each in suggested(context, kind)}
                begun = [each for each in known if name and each.startswith(name.casefold())]
                close = begun or get_close_matches(name.casefold(), known, n=1)
                hint = f" Did you mean {known[close[0]]}?" if close else ""
                yield _NO_MATCH[kind].format(quoted(name)) + hint
