"""The lines that give an amount: `-2d6 fire`, `+5`, `temp 5`, `init 14`, `ap -1`."""

import re
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain

from tracker.dice.notation import Dice, DiceError, parse_dice, plain_minus
from tracker.errors import Refusal, quoted
from tracker.identity import for_each_changed
from tracker.model import harm, initiative, roster
from tracker.model.encounter import Encounter
from tracker.model.harm import Share
from tracker.notation.abbreviations import first_of, one_of
from tracker.notation.shorthand.parsed import ParsedCommand, names_of
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.makeup import makeup
from tracker.rules.modifier import PROTECTIONS
from tracker.words import listed

_EVERYDAY_TYPES = (
    *("acid", "bludgeoning", "cold", "fire", "force", "holy", "lightning", "magic", "necrotic"),
    *("piercing", "poison", "psychic", "radiant", "slashing", "thunder"),
)


def as_dice(text: str) -> Dice | None:
    with suppress(DiceError):
        return parse_dice(text)
    return None


def sharers(encounter: Encounter, shares: Mapping[int, Share]) -> list[Combatant]:
    return [encounter[who] for who, share in shares.items() if share != "none"]


def _names_and_shares(encounter: Encounter, shares: Mapping[int, Share]) -> str:
    whole, halved = ([encounter[who] for who in shares if shares[who] == share] for share in ("full", "half"))
    if not (whole or halved):
        raise Refusal("Every target's share is “none”.")
    return ", ".join(filter(None, (names_of(whole), f"half to {names_of(halved)}" if halved else "")))


def amount_and_words(text: str) -> tuple[Dice, list[str]]:
    """Dice are read whole: the words begin at the first that holds no part of a roll."""
    words = text.split()
    length = next(
        (at for at, word in enumerate(words) if at and word.isalpha() and word not in "dD"), len(words)
    )
    return parse_dice(" ".join(words[:length])), words[length:]


def location_names(combatants: Iterable[Combatant]) -> list[str]:
    return list(dict.fromkeys(place.name for each in combatants for place in each.locations))


@for_each_changed
def _resisted(game: Game, combatant: Combatant) -> tuple[str, ...]:
    if makeup(game, combatant).words.isdisjoint(PROTECTIONS):
        return ()
    return tuple(active.modifier.name for active in effective(game, combatant).on(*PROTECTIONS))


def other_damage_types(encounter: Encounter) -> list[str]:
    """Beyond the game's own: the everyday ones, and any that someone here resists or is immune to."""
    game = encounter.game
    resisted = chain.from_iterable(dict.fromkeys(_resisted(game, encounter.combatants)))
    names = {name.casefold(): name for name in (*resisted, *game.persistent_types, *_EVERYDAY_TYPES) if name}
    return [name for folded, name in names.items() if folded not in game.damage_types]


def type_and_place(
    words: list[str], types: Sequence[str], places: Sequence[str], other_types: Sequence[str] = ()
) -> tuple[str, str]:
    """A few letters stand for one of `other_types` only if they fit nothing else."""
    if not words:
        return "", ""
    if whole := first_of(" ".join(words), [*types, *places], other_types):
        return ("", whole) if whole in places else (whole, "")
    kind = first_of(words[0], types, other_types)
    if kind and (place := one_of(" ".join(words[1:]), places)):
        return kind, place
    if len(words) == 1 and len(types) > 8:  # A game with many types lets the GM name more.
        return words[0], ""
    known = (
        f"Use {listed([*[*types, *other_types][:6], *places], 'or')}."
        if types or places or other_types
        else "Type just the amount."
    )
    raise Refusal(f"{quoted(' '.join(words))} is not understood here. {known}")


def damage_command(encounter: Encounter, shares: Mapping[int, Share], text: str) -> ParsedCommand:
    targets = sharers(encounter, shares)
    dice, words = amount_and_words(text.strip().removeprefix("-"))
    places = location_names(targets)
    others = other_damage_types(encounter)
    kind, place = type_and_place(words, encounter.game.damage_types, places, others)
    where = f" to the {place}" if place else " to a rolled location" if places else ""
    what = f"{kind} damage{where}, less any protection" if kind else f"damage{where}, past any armour"
    preview = f"{_names_and_shares(encounter, shares)}: {dice} {what}"
    if kind and kind not in (*encounter.game.damage_types, *others):
        preview += f". {quoted(kind)} is not one of the game's types"
    return ParsedCommand("Damage", preview, lambda draft: harm.damage(draft, shares, dice, kind, place))


def healing_command(encounter: Encounter, shares: Mapping[int, Share], text: str) -> ParsedCommand:
    targets = sharers(encounter, shares)
    dice, words = amount_and_words(text)
    places = location_names(targets)
    _, place = type_and_place(words, (), places)
    where = f" to the {place or 'worst wound'}" if places else ""
    return ParsedCommand(
        "Heal",
        f"{_names_and_shares(encounter, shares)}: heal {dice}{where}",
        lambda draft: harm.heal(draft, shares, dice, place),
    )


def temporary_command(encounter: Encounter, shares: Mapping[int, Share], text: str) -> ParsedCommand:
    dice = parse_dice(text)
    preview = f"{_names_and_shares(encounter, shares)}: {dice} temporary hitpoints"
    return ParsedCommand(
        "Temporary hitpoints", preview, lambda draft: harm.grant_temporary(draft, shares, dice)
    )


VERBS = {"damage": damage_command, "dmg": damage_command, "heal": healing_command, "temp": temporary_command}
"""Words that go before an amount."""


def whole_number(text: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", plain_minus(text).strip()):
        raise Refusal(f"{quoted(text)} is not a whole number." if text.strip() else "Type a number.")
    return int(plain_minus(text))


def initiative_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand:
    name, ids = encounter.game.initiative_name, [each.id for each in targets]
    if "roll".startswith(text.strip().casefold()):
        return ParsedCommand(
            name, f"{names_of(targets)}: roll {name}", lambda draft: initiative.roll_again(draft, ids)
        )
    number = whole_number(text)
    preview = f"{names_of(targets)}: {name} {number}"
    return ParsedCommand(name, preview, partial(initiative.set_for_all, ids=ids, number=number))


def spending_command(encounter: Encounter, targets: Sequence[Combatant], text: str) -> ParsedCommand | None:
    """Such as `ap -1` or `arrows+5`."""
    if len(targets) != 1 or not (found := re.fullmatch(r"(.+)([+-][0-9]{1,6})", plain_minus(text))):
        return None
    who, by = targets[0], int(found[2])
    if (pool := points.find(encounter.game, who, found[1])) is None:
        return None
    name = pool.resource.name
    adjust = partial(roster.adjust_points, who=who.id, key=pool.key, by=by)
    return ParsedCommand(name[0].upper() + name[1:], f"{who}: {name} {by:+}", adjust)
