"""What fifth edition's GMs write in a spreadsheet's cells, and what the spreadsheet makes of it."""

import re
from collections.abc import Callable
from datetime import date, timedelta
from typing import get_args

from tracker.dice.notation import plain_minus
from tracker.errors import Refusal, quoted
from tracker.games.fifth.stats import CHALLENGES, DAMAGE_TYPES, Size

_FRACTIONS = {"125": "1/8", "13": "1/8", "25": "1/4", "5": "1/2", "⅛": "1/8", "¼": "1/4", "½": "1/2"}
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
    if key == "size":
        return {key: _SIZES.get(text.casefold().rstrip("."), text)}
    if key == "attack" and (found := _ATTACK.fullmatch(plain_minus(text[:300]))):
        return {name: part for name, part in found.groupdict().items() if part}
    return {}


def _challenge(cell: str, notice: Callable[[str], None]) -> str:
    text = re.sub(r"^cr ?|^'|\(.*\)$|\s(?=/)|(?<=/)\s|^0 (?=1/)", "", cell[:100].casefold()).strip()
    text = re.sub(r"^([0-9]+)[.,]0+$", r"\1", text)
    if decimal := re.fullmatch(r"0?[.,]([0-9]*[1-9])0*|([⅛¼½])", text):
        text = _FRACTIONS.get(decimal[1] or decimal[2], text)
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
