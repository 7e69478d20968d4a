"""What one cell says."""

import re
from fractions import Fraction
from typing import NamedTuple

from tracker.dice.notation import NO_DICE, Dice, parse_dice, plain_minus
from tracker.errors import Refusal, quoted
from tracker.schema.field_text import read_field
from tracker.schema.fields import Field
from tracker.words import listed, same_word

_NOTHING = {"", "-", "--", "na", "n/a", "n.a.", "#n/a", "null", "nan", "none"}
_TOTALS = ("total", "totals", "sum", "grand total", "subtotal")
_FORMULA_STARTS = tuple("=+-@'\t\r")
_YES, _NO = ("yes", "y", "true", "x", "1", "✓", "✔"), ("no", "n", "false", "0")
_SIDES = {
    word: side
    for side, words in {
        "party": "pc, player, player character, ally, allies, allied, hero, heroes, friend, friendly, "
        "good guy, adventurer",
        "foes": "foe, enemy, enemies, monster, hostile, villain, bad guy, opponent, opposition, adversary, "
        "adversaries",
        "neutral": "neutral, bystander, civilian",
    }.items()
    for each in words.split(", ")
    for word in (each, f"{each}s")
}
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LONGEST_NUMBER = 100
NO_RESULT = "#UNCALCULATED!"
"""In place of a workbook's formula that was saved without its result."""
_ERROR = re.compile(r"#(REF!|DIV/0!|VALUE!|NAME\?|NUM!|NULL!|SPILL!|CALC!|ERROR!)|Err:[0-9]{3}")
_REMARK = re.compile(r"(?s)([-+−]? ?[0-9][0-9 /%]{0,30}?)\s*(?:[(\[](.*)[)\]]|,\s+([^\W\d].*))")
_DAMAGE = re.compile(r"(?i)(?:[0-9]+ ?\()?([0-9 ]*d[0-9d +\-−]+)\)? ?([^\W\d_]{3,})?(?: damage)?")


def is_error(cell: str) -> bool:
    return cell == NO_RESULT or bool(_ERROR.fullmatch(cell))


def refuse_errors(cell: str) -> None:
    if cell == NO_RESULT:
        raise Refusal(
            "its formula has no saved result; open the workbook in a spreadsheet program and save it"
        )
    if is_error(cell):
        raise Refusal(f"{quoted(cell)} is a formula's error")


def without_remark(cell: str) -> tuple[str, str]:
    """`15 (thick hide)` is 15 and a remark."""
    found = _REMARK.fullmatch(cell)
    return (found[1], found[2] or found[3] or "") if found else (cell, "")


def damage_and_type(cell: str) -> tuple[str, str]:
    """Of `1d6+2 slashing` and `5 (1d6+2)`."""
    found = _DAMAGE.fullmatch(cell[:200])
    return (found[1], found[2] or "") if found else (cell, "")


def is_nothing(cell: str) -> bool:
    return plain_minus(cell).casefold() in _NOTHING


def is_ruling(cell: str) -> bool:
    """As Markdown puts under a header, or around a table."""
    return bool(re.fullmatch(r":?-+:?|[=_`]{3,}", cell))


def is_figure(cell: str) -> bool:
    return cell.strip("'+-−% ").isdecimal()


def is_total(cell: str) -> bool:
    return cell.casefold().rstrip(":") in _TOTALS


def as_text(text: str) -> str:
    """A spreadsheet shows a cell that starts with an apostrophe as text, never as a formula."""
    misread = (
        text.lstrip(" \n").startswith(_FORMULA_STARTS) or is_nothing(text) or is_total(text) or is_error(text)
    )
    return f"'{text}" if text and misread else text


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and as_text(cell[1:]) == cell else cell


def amount(cell: str) -> Fraction:
    if len(cell) > _LONGEST_NUMBER:
        raise Refusal(f"{quoted(cell)} is not a number")
    text = re.sub(r"(?<=^[+-])\s+|\s*%$|(?<=\d)[ '’\u202f](?=\d{3}\b)|^'", "", plain_minus(cell))
    text = text.translate(_FULL_WIDTH)
    if re.fullmatch(r"[+-]?[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise Refusal(f"{quoted(cell)} could be thousands or a decimal; write it without the separator")
    if re.match(r"\d{4}-\d\d-\d\d", text):
        raise Refusal(f"{quoted(cell)} is a date; the spreadsheet may have changed what was typed")
    if not re.fullmatch(r"[+-]?[0-9]{1,12}([.,][0-9]{0,12})?([eE][+-]0[0-9])?", text):
        raise Refusal(f"{quoted(cell)} is not a number")
    return Fraction(text.replace(",", ".").rstrip("."))


def whole_number(cell: str) -> int:
    value = amount(cell)
    if value.denominator != 1:
        raise Refusal(f"{quoted(cell)} is not a whole number")
    return int(value)


def pair(cell: str) -> tuple[int, int]:
    """`13/17`, or one number for both."""
    first, slash, second = cell.partition("/")
    return whole_number(first.strip()), whole_number((second if slash else first).strip())


class Hitpoints(NamedTuple):
    now: int
    maximum: int | None = None
    dice: Dice = NO_DICE
    notice: str = ""


def average_of(dice: Dice) -> Hitpoints:
    notice = "Hitpoints given as dice count as their average, rounded down."
    return Hitpoints(max(1, int(dice.average)), None, dice, notice)


def hitpoints(cell: str) -> Hitpoints:
    cell = re.sub(r"(?i)\s*hp$", "", cell[:200])
    if "/" in cell:
        return Hitpoints(*pair(cell))
    dice = NO_DICE
    if bracketed := re.fullmatch(r"(?s)(.*?)\s*[(\[](.*)[)\]]", cell):
        cell, inner = sorted(bracketed.groups(), key=lambda part: "d" in part.casefold())
        dice = parse_dice(inner)
        if not dice.terms:
            raise Refusal(f"{quoted(bracketed[0])} has two numbers; write current/maximum, or one number")
    elif re.search(r"(?i)d\s*[0-9%]", cell):
        return average_of(parse_dice(cell))
    value = amount(cell)
    return Hitpoints(
        int(value), None, dice, "" if value.denominator == 1 else "Fractions of a hitpoint are dropped."
    )


def value_for(field: Field, cell: str) -> object:
    if field.type is int:
        return read_field(field, str(whole_number(cell)))
    if field.type is bool:
        if cell.casefold() not in _YES + _NO:
            raise Refusal(f"{quoted(cell)} is not yes or no")
        return cell.casefold() in _YES
    if choices := field.choices:
        word = cell.translate(_FULL_WIDTH).removesuffix(".")
        word = _SIDES.get(word.casefold(), word) if field.name == "side" else word
        if key := next(
            (key for key, title in choices.items() if same_word(key, word) or same_word(title, word)), None
        ):
            return key
        raise Refusal(f"{quoted(cell)} is not {listed(list(choices), 'or')}")
    if field.type is Dice:
        cell = re.sub(r"^([+-]?\d+)[.,]0{1,2}$", r"\1", cell)
    elif field.type is str and not field.extra("multiline"):
        cell = " ".join(filter(None, map(str.strip, re.split(r"[\r\n]", cell))))
    return read_field(field, cell)
