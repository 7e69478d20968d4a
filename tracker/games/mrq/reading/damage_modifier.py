"""Printed damage often includes the damage modifier, which the tracker adds by itself."""

from tracker.dice.notation import NO_DICE, Dice
from tracker.games.mrq.reading.creature import Creature


def _ending(damage: Dice) -> Dice:
    """All after the weapon's own dice."""
    return Dice(damage.terms[1:])


def _without(damage: Dice, modifier: Dice) -> Dice | None:
    """None if it is not in there. 2d6 is 1d6 with a modifier of 1d6."""
    terms = list(damage.terms)
    for term in modifier.terms:
        alike = [at for at, each in enumerate(terms) if each._replace(number=term.number) == term]
        if not alike or (left := terms[alike[-1]].number - term.number) < 0:
            return None
        terms[alike[-1] : alike[-1] + 1] = [term._replace(number=left)] * (left > 0)
    return Dice(tuple(terms), damage.flat - modifier.flat) if terms or damage.flat else None


def separate(creature: Creature) -> None:
    """Leave each weapon its own dice, and say what was assumed."""
    stated: Dice | None = creature.stats.get("damage_modifier")
    adding = {at: arm.damage for at, arm in enumerate(creature.arms) if arm.kind.adds_modifier and arm.damage}
    endings = [_ending(damage) for damage in adding.values() if _ending(damage)]
    if not adding or (stated == NO_DICE and not endings):
        return
    if stated and not endings:
        creature.notices.append(
            f"The printed damage was taken not to include the damage modifier, so {stated} is added to it."
        )
        return
    modifier = stated if stated is not None else Dice(endings[0].terms[-1:]) if endings else NO_DICE
    own = {at: dice for at, damage in adding.items() if (dice := _without(damage, modifier))}
    if modifier and len(own) == len(adding):
        creature.stats["damage_modifier"] = modifier
        for at, dice in own.items():
            creature.arms[at] = creature.arms[at]._replace(damage=dice)
        creature.notices.append(
            f"The printed damage was taken to include a modifier of {modifier}, which is added only once."
        )
        return
    creature.stats["damage_modifier"] = NO_DICE
    if stated:
        creature.by_hand(f"Damage modifier {stated}")
    creature.notices.append(
        "The printed damage was taken to include any modifier: it is rolled as printed, with none added."
    )
