"""A field's value as text that a GM can type, in an editor or in a spreadsheet."""

import re
from typing import Annotated, Any, get_origin

from tracker.dice.notation import NO_DICE, Dice, parse_dice, plain_minus
from tracker.errors import Refusal, quoted
from tracker.schema.fields import Field
from tracker.schema.plain import Fault, from_plain
from tracker.words import look_up


def write_field(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{name} {score}" for name, score in value.items())
    if isinstance(value, tuple):
        return ", ".join(value)
    return "" if value is None else str(value)


def read_field(field: Field, text: str) -> Any:
    """Raises a Refusal that says what is wrong with `text`."""
    text = text.strip()
    if field.optional and not text:
        return None
    if field.type is Dice:
        return parse_dice(text) if text else NO_DICE
    value: object = text
    if field.type is int:
        if not re.fullmatch(r"([+-]?[0-9]{1,15} ?%?)?", plain_minus(text)):
            raise Refusal(f"{quoted(text)} is not a whole number")
        value = int(plain_minus(text).rstrip(" %") or 0)
    elif get_origin(field.type) is dict:
        value = _scores(text)
    elif get_origin(field.type) is tuple:
        value = _items(text)
    annotated: Any = Annotated
    try:
        return from_plain(value, annotated[field.type, field.meta])
    except Fault as fault:
        raise Refusal(fault.cause) from None


def _items(text: str) -> list[str]:
    return [item.strip() for item in re.split(r"[,;\n]", text) if item.strip()]


def _scores(text: str) -> dict[str, int]:
    scores: dict[str, int] = {}
    for item in _items(text):
        found = re.fullmatch(r"(.{1,200}?)[\s:=]+([+\-−]?[0-9]{1,15}) ?%?", item[:300])
        if not found:
            raise Refusal(f"{quoted(item)} should be a name and then a number")
        if look_up(scores, found[1]) is not None:
            raise Refusal(f"{quoted(found[1])} is given twice")
        scores[found[1]] = int(plain_minus(found[2]))
    return scores
