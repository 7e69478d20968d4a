"""Stat blocks to and from plain data, with faults named in a GM's words."""

import re
from functools import cache, reduce
from operator import or_
from typing import Any, TypeVar

import msgspec

from tracker.dice.notation import Dice, parse_dice
from tracker.errors import Refusal
from tracker.rules.combatant import Combatant
from tracker.rules.fields import MAX_NUMBER
from tracker.rules.game import Game
from tracker.rules.hitpoints import MAX_LOCATIONS, with_body

T = TypeVar("T")

_PLAIN_WORDS = {
    "Object contains unknown field": "unknown field",
    "Object missing required field": "missing field",
    "Invalid enum value": "there is no such choice as",
    "Invalid value": "there is no such kind as",
    "Expected `str` of length >= 1": "it cannot be empty",
    "Expected `str` of length <=": "the most characters allowed is",
    "Expected `int` >=": "the least allowed is",
    "Expected `int` <=": "the most allowed is",
    "Expected": "expected",
    "`int | null`": "a whole number or null",
    "`int`": "a whole number",
    "`float`": "a fraction",
    "`str`": "text",
    "`bool`": "true or false",
    "`array`": "a list",
    "`object`": "an object",
    "`null`": "null",
}


class Fault(Refusal):
    """A value that does not fit its field."""

    def __init__(self, error: msgspec.ValidationError) -> None:
        cause, path = str(error), ""
        if found := re.fullmatch(r"(?s)(.*) - at `(?:key` in `)?\$\.?(.*)`", cause):
            cause, path = found[1], found[2].replace("[...]", "")
        for jargon, plain in _PLAIN_WORDS.items():
            cause = cause.replace(jargon, plain)
        self.cause, self.path = " ".join(cause.split())[:300], path
        super().__init__(f"{path}: {self.cause}" if path else self.cause)


def encode_hook(value: object) -> str:
    if isinstance(value, Dice):
        return str(value)
    raise NotImplementedError(type(value))


def decode_hook(kind: type, value: object) -> Dice:
    if kind is not Dice:
        raise NotImplementedError(kind)
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError('dice are written as text, such as "2d6+1"')
    return parse_dice(str(value))


def to_plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=encode_hook)


def from_plain(data: object, kind: type[T]) -> T:
    try:
        value = msgspec.convert(data, kind, dec_hook=decode_hook)
        msgspec.json.encode(value, enc_hook=encode_hook)
    except msgspec.ValidationError as error:
        raise Fault(error) from None
    except UnicodeError:
        raise Refusal("the text holds a broken character") from None
    return value


@cache
def attack_type(game: Game) -> Any:
    return reduce(or_, game.attack_types)


@cache
def combatant_type(game: Game) -> Any:
    generic: Any = Combatant
    return generic[game.stats_type, attack_type(game), game.state_type]


def checked(game: Game, combatant: Combatant) -> Combatant:
    """As it would be after saving and opening, or else a Refusal."""
    return sound(game, from_plain(to_plain(combatant), combatant_type(game)))


def sound(game: Game, combatant: Combatant) -> Combatant:
    """Refuse what the types alone allow but no fight can lead to."""
    body = combatant.locations
    if not combatant.name.strip():
        raise Refusal("a combatant needs a name")
    if body and not game.has_locations:
        raise Refusal(f"{game.name} has no hit locations")
    if len(body) > MAX_LOCATIONS:
        raise Refusal(f"a body has at most {MAX_LOCATIONS} locations")
    if len({place.name.strip().casefold() for place in body}) < len(body):
        raise Refusal("two hit locations have the same name")
    for place in body:
        if place.hp > place.max_hp:
            raise Refusal(f"the {place.name} has hp {place.hp}, over its maximum of {place.max_hp}")
    if sum(place.max_hp for place in body) > MAX_NUMBER or sum(place.hp for place in body) < -MAX_NUMBER:
        raise Refusal(f"the hit locations add up to more than {MAX_NUMBER:,} hitpoints")
    if body:
        return with_body(combatant, body)
    if not 0 <= combatant.hp <= combatant.max_hp:
        raise Refusal(f"hp is {combatant.hp}, but hitpoints go from 0 to the maximum, {combatant.max_hp}")
    return combatant
