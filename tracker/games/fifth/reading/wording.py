"""The pieces that fifth edition's sentences are made of. Every pattern is bounded, so none is slow."""

import re

from tracker.dice.notation import Dice, parse_dice, plain_minus
from tracker.games.fifth.checks import ABILITIES
from tracker.games.fifth.stats import DAMAGE_TYPES
from tracker.rules.formats import BY_HAND
from tracker.rules.vocabulary import Remind
from tracker.schema.fields import MAX_NAME

CONDITION = (
    "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible"
    "|paralyzed|petrified|poisoned|prone|restrained|stunned|unconscious)"
)
CONDITIONS = rf"{CONDITION}(?:(?:,| and|, and) (?:knocked )?{CONDITION}){{0,4}}"
TYPE = f"(?:{'|'.join(DAMAGE_TYPES)})"
ABILITY = f"(?:{'|'.join(ABILITIES.values())}|{'|'.join(ABILITIES)})"
_DICE = r"\d{1,3} ?d ?\d{1,3}(?: ?[+-] ?\d{1,4})?"
AMOUNT = rf"(?:\d{{1,5}} ?\({_DICE}\)|{_DICE}|\d{{1,5}})"
DAMAGE = rf"(?P<amount>{AMOUNT})(?: (?P<type>{TYPE}))? damage"
TARGET = r"(?:(?:the|that|a|each) (?:\w{1,15} )?(?:target|creature)|it)"
SELF = r"(?!(?:the|that|a|each) (?:\w{1,15} )?(?:target|creature))(?:[\w'-]{1,30} ){0,3}?[\w'-]{1,30}"
"""Whose stat block it is, by any name."""
ITS = "(?:its|her|his|their)"
FEET = r"\d{1,4}[ -](?:feet|foot|ft)"

_PLAIN_SIGNS = str.maketrans({"’": "'", "‘": "'", "\u00ad": None})
_MECHANICAL = re.compile(
    rf"(?i)\dd\d|\b(?:{CONDITION}|damage|saving throws?|saves?|hit points?|(?:dis)?advantage|AC|DC|attacks?"
    r"|checks?|dies?|exhaustion|bonus(?! action)|penalty|casts?|statistics(?! are the same)|reactions?"
    r"|immune|immunity|resistance|cursed?|summons?|rises)\b"
)
_LONGEST_REMINDER = 1000


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


def tidy(text: str) -> str:
    """On one line, with plain signs, and no full stop but those that end sentences."""
    if not text.isascii():
        text = plain_minus(text.replace("—", "--")).translate(_PLAIN_SIGNS)
    text = " ".join(text.split()).replace(" .", ".")
    return re.sub(r"\bft\.(?! [A-Z])", "ft", text)


def sentences(text: str) -> list[str]:
    """Of tidy text, without their full stops."""
    return [each.rstrip(".") for each in re.split(r"(?<=\.) (?=[A-Z])", text) if each.rstrip(".")]


def is_mechanical(text: str) -> bool:
    """Whether it speaks of anything that the tracker keeps. Movement and senses are not among those."""
    return bool(_MECHANICAL.search(text))


def dice_of(amount: str) -> Dice:
    """The dice, and not their average."""
    return parse_dice(amount.partition("(")[2].rstrip(")") or amount)


def ability_of(name: str) -> str:
    return name[:3].upper()


def conditions_in(text: str) -> list[str]:
    return [each.capitalize() for each in re.findall(CONDITION, text.casefold())]


def as_name(text: str, otherwise: str) -> str:
    """Short enough to leave room for a remark in brackets."""
    return " ".join(text.split()).strip(" .:")[: MAX_NAME - 70] or otherwise


def by_hand(unread: str, *, for_target: bool = False) -> Remind:
    text = BY_HAND + unread
    text = text if len(text) <= _LONGEST_REMINDER else f"{text[: _LONGEST_REMINDER - 1]}…"
    return Remind(to="target" if for_target else "self", text=text)
