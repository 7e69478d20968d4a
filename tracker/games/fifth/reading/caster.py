"""A spell from the library, with one caster's numbers in it."""

import re
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.games.fifth.attack import Attack, Spell, SpellAttack
from tracker.rules.ability import Ability
from tracker.rules.vocabulary import Amount, Damage, Effect, Save
from tracker.schema.paths import blocks_within, part_at, with_part

_ADDS_MODIFIER = re.compile(
    r"\b(\d{1,2})d(\d{1,3}) ?(?:\+|plus) your spellcasting (?:ability )?modifier", re.I
)
_GROWS = re.compile(r"damage increases by 1d(\d{1,3}) when you reach (?:5th|levels? 5)\b", re.I)
_CANTRIP_LEVELS = (1, 5, 11, 17)
"""At each of these a cantrip has one more die."""


def for_caster(
    spell: Ability, *, dc: int | None, bonus: int | None, modifier: int | None, level: int | None
) -> Ability:
    """What is None is left alone. The description says which dice take the modifier, or grow by level."""
    is_cantrip = isinstance(spell, Spell | SpellAttack) and not spell.level
    growing = {int(sides) for sides in _GROWS.findall(spell.description)} if is_cantrip else set()
    adding = {(int(count), int(sides)) for count, sides in _ADDS_MODIFIER.findall(spell.description)}

    def rolled(dice: Dice, is_damage: bool) -> Dice:
        if len(dice.terms) != 1:
            return dice
        term = dice.terms[0]
        if modifier is not None and (term.number, term.sides) in adding:
            dice = Dice(dice.terms, modifier)
        if level and is_damage and term.sides in growing:
            dice = dice.with_more(sum(level >= each for each in _CANTRIP_LEVELS) - term.number)
        return dice

    def changes(part: Struct) -> dict[str, Any]:
        match part:
            case Attack():
                return {"bonus": part.bonus if bonus is None else bonus, "damage": rolled(part.damage, True)}
            case Amount(dice=Dice() as dice):
                return {"dice": rolled(dice, isinstance(part, Damage))}
            case Save(opposed="", by_user=False, to="target") if dc is not None:
                return {"target": dc}
            case Effect() if part.save and dc is not None:
                return {"save_target": dc}
        return {}

    for path, part in list(blocks_within(spell)):
        if changed := changes(part):
            spell = with_part(spell, path, replace(part_at(spell, path), **changed))
    return spell
