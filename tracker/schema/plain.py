"""Values to and from plain data, with faults named in a GM's words."""

import re
from typing import Any, TypeVar

import msgspec

from tracker.dice.notation import Dice, parse_dice
from tracker.errors import Refusal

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
