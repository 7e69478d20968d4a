"""The names that need quotes. Any name is allowed, so stray words would otherwise pass and do nothing."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from tracker.notation.stat_text.terms import Terms
from tracker.notation.stat_text.tokens import did_you_mean, folded
from tracker.rules.ability import Option, is_called
from tracker.rules.modifier import PROTECTIONS, ROLLS, Conditional, Modifier
from tracker.rules.vocabulary import End, Points, Save

SLIP = 0.8
"""How like a known word another must be to be taken for a slip of the finger."""


class Unknown(NamedTuple):
    field: str
    what: str
    known: Mapping[str, str]


def passes_for_a_name(name: str, known: Mapping[str, str]) -> bool:
    """Effects and skills may be another's, so capitals vouch for one that is no slip."""
    if folded(name) in known:
        return True
    return all(word[0].isupper() for word in name.split()) and not did_you_mean(name, known.values(), SLIP)


def _is_a_skill(terms: Terms, names: str) -> bool:
    known = terms.stats | terms.abilities
    return all(
        passes_for_a_name(name, known) and folded(name) not in terms.conditions for name in names.split("/")
    )


def _in_modifier(terms: Terms, modifier: Modifier) -> Iterator[Unknown]:
    name, on = modifier.name, modifier.on
    if on == "stat" and not terms.has_stat(name):
        yield Unknown("name", "a stat or points", terms.stats | {"damage": "damage", "attacks": "attacks"})
    elif on == "cost" and folded(name) not in terms.points:
        yield Unknown("name", "points", terms.points)
    elif on in ("no_defense", "cost_against") and folded(name) not in terms.defenses:
        yield Unknown("name", "a defence", terms.defenses)
    elif on in ("immunity", "resisting", "ignores"):
        known = terms.damage_types | terms.conditions | terms.traits
        # “Immune to Critical Hits” has its capitals, but names no effect.
        if not passes_for_a_name(name, known) or folded(name).startswith("critical"):
            yield Unknown("name", "a condition or a type of damage", known)
    elif on in ROLLS and not _is_a_skill(terms, name):
        yield Unknown("name", "a skill", terms.stats | terms.abilities)
    elif (
        on in ("damage", "damage_taken", "damage_type", *PROTECTIONS)
        and folded(name) not in terms.damage_types
    ):
        yield Unknown("name", "a type of damage", terms.damage_types | terms.abilities | terms.kinds)


def unknown_names(terms: Terms, block: object) -> Iterator[Unknown]:
    """Those that neither the game nor the stat block knows."""
    effects = terms.conditions | terms.abilities | terms.damage_types
    if isinstance(block, Modifier) and block.name:
        yield from _in_modifier(terms, block)
    if isinstance(block, Conditional | Option):
        weapons = terms.kinds | terms.defenses | terms.abilities
        if not is_called(block.using, weapons.values()):
            yield Unknown("using", "a weapon, a kind of attack or a defence", weapons)
    if isinstance(block, Conditional) and block.condition and not passes_for_a_name(block.condition, effects):
        yield Unknown("condition", "a condition", effects)
    if isinstance(block, End) and block.name and not passes_for_a_name(block.name, effects):
        yield Unknown("name", "an effect", effects)
    if isinstance(block, Points) and folded(block.name) not in terms.points:
        yield Unknown("name", "points", terms.points)
    if isinstance(block, Save):
        if not _is_a_skill(terms, block.skill):
            yield Unknown("skill", "a skill", terms.stats)
        if folded(block.opposed) not in ("", "attack") and not _is_a_skill(terms, block.opposed):
            yield Unknown("opposed", "a skill", terms.stats)
