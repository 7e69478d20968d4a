"""What fifth edition's GMs write in a spreadsheet's cells, and what the spreadsheet makes of it."""

import re
import unicodedata
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta
from fractions import Fraction
from typing import get_args

from tracker.dice.notation import plain_minus
from tracker.errors import Refusal, quoted
from tracker.games.fifth.protection import EXCEPTIONS
from tracker.games.fifth.reading.printed import Printed
from tracker.games.fifth.reading.scores import Scores
from tracker.games.fifth.stats import CHALLENGES, DAMAGE_TYPES, Size

_BY_VALUE = {float(Fraction(each)): each for each in CHALLENGES} | {0.13: "1/8"}  # As two decimals show it.
_PROTECTION = ("immune", "resistant", "vulnerable")
_AS_IN_THE_EDITOR = re.compile(rf"(?i)({'|'.join(EXCEPTIONS)})( \w+)?")
_MONTHS = {"jan": "1", "feb": "2", "apr": "4", "aug": "8"}
_DAY_ZERO = date(1899, 12, 30)
_SIZES = {size[0]: size for size in get_args(Size)} | {"med": "medium"}
_ATTACK = re.compile(
    r"(?i)(?P<attack>[^\W\d][^():,]*?)[\s:,(]+(?:(?P<bonus>[+-][0-9]{1,2})(?: to hit)?[\s:,;/(]+)?"
    r"(?P<damage>[0-9]{1,3}d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3})?)\)?"
    rf"(?: (?P<damage_type>{'|'.join(DAMAGE_TYPES)}))?\)?"
)


def read(key: str, text: str, notice: Callable[[str], None]) -> dict[str, str]:
    if key == "challenge":
        return {key: _challenge(text, notice)}
    if key in _PROTECTION:
        return _protection(key, text)
    if key == "size":
        return {key: _SIZES.get(text.casefold().rstrip("."), text)}
    if key == "attack" and (found := _ATTACK.fullmatch(plain_minus(text[:300]))):
        return {name: part for name, part in found.groupdict().items() if part}
    return {}


def _protection(key: str, text: str) -> dict[str, str]:
    """As a stat block prints it, or as the editor has it."""
    items = [item.strip() for item in text.split(",")]
    ours = [item for item in items if _AS_IN_THE_EDITOR.fullmatch(item)]
    scores = Scores(Printed("", immune=", ".join(item for item in items if item not in ours)))
    return {key: ", ".join((*scores.fields["immune"], *ours)), "notes": "; ".join(scores.unread)}


def _challenge(cell: str, notice: Callable[[str], None]) -> str:
    text = unicodedata.normalize("NFKC", cell[:100]).casefold().replace("⁄", "/")
    text = re.sub(r"^cr ?|^'|\(.*\)$|\s(?=/)|(?<=/)\s|^0 (?=1/)", "", text).strip()
    with suppress(ValueError):
        text = _BY_VALUE.get(float(text.replace(",", ".")), text)
    if text in CHALLENGES:
        return text
    if fraction := _from_date(text):
        notice(f"The challenge {quoted(cell)} was read as {fraction}, which a spreadsheet turns into a date.")
        return fraction
    raise Refusal(f"{quoted(cell)} is not 0, 1/8, 1/4, 1/2 or a whole number up to 30")


def _from_date(text: str) -> str:
    """1/4 becomes 4 January or 1 April, so its day and month are 1 and 4 either way."""
    if re.fullmatch(r"[34][0-9]{4}", text):
        text = str(_DAY_ZERO + timedelta(int(text)))
    parts = re.findall(r"[0-9]+|[a-z]+", re.sub(r"[ t]0?0:00.*", "", text))
    if len(parts) == 3:
        parts = parts[1:] if len(parts[0]) == 4 and parts[0].isdecimal() else parts[:2]
    fraction = "/".join(sorted(_MONTHS.get(part[:3], part).lstrip("0") for part in parts))
    return fraction if len(parts) == 2 and fraction in CHALLENGES else ""
