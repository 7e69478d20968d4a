"""The table of ability scores, whichever way its cells were copied."""

import re
from collections import deque

from tracker.games.fifth.checks import ABILITIES

_SHORT = {name.upper(): short for short, long in ABILITIES.items() for name in (short, long)}
_TITLES = {"MOD", "SAVE", "ABILITY", "SCORE", "MODIFIER"}
_CELL = re.compile(r"[^\W\d_]+|\( ?[+-]? ?\d{1,3} ?\)|(?:[+-] ?)?\d+|[^ ,;:|/]")
_NUMBER = re.compile(r"(\()? ?([+-])? ?([0-9]{1,2}) ?\)?")
_SMALL_CAPITALS = re.compile(r"\b(?:S tr|D ex|C on|I nt|W is|C ha)\b", re.I)
_LONGEST_ROW = 300


def cells(line: str) -> list[str]:
    """Nothing, unless the whole line is a part of the table."""
    if len(line) > _LONGEST_ROW:
        return []
    line = _SMALL_CAPITALS.sub(lambda found: found[0].replace(" ", ""), line.removeprefix("- "))
    found = _CELL.findall(line.upper())
    return (
        found if all(each in _SHORT or each in _TITLES or _NUMBER.fullmatch(each) for each in found) else []
    )


def starts_table(line: str) -> bool:
    return any(each.isalpha() for each in cells(line))


def scores_and_saves(table: list[str]) -> tuple[dict[str, int], dict[str, int]]:
    """The saves are those that are not just the modifier. Both are empty if any cell is out of place."""
    waiting: deque[str] = deque()
    scores: dict[str, int] = {}
    bonuses: dict[str, list[int]] = {}
    for cell in table:
        if cell in _SHORT:
            waiting.append(_SHORT[cell])
        elif number := _NUMBER.fullmatch(cell):
            bracket, sign, digits = number.groups("")
            if waiting and not (bracket or sign):
                if waiting[0] in scores:
                    return {}, {}
                scores[waiting.popleft()] = int(digits)
            elif scores:
                bonuses.setdefault(next(reversed(scores)), []).append(int(sign + digits))
            else:
                return {}, {}
    if len(bonuses) == 1 and len(rows := next(iter(bonuses.values()))) in (len(scores), 2 * len(scores)):
        bonuses = {name: rows[place :: len(scores)] for place, name in enumerate(scores)}
    if waiting or any(len(each) > 2 for each in bonuses.values()):
        return {}, {}
    saves = {name: each[1] for name, each in bonuses.items() if len(each) == 2}
    return scores, {name: save for name, save in saves.items() if save != scores[name] // 2 - 5}
