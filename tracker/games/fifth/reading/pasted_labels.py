"""The top of a pasted stat block: its labelled lines and its scores."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tracker.games.fifth.reading import pasted_scores
from tracker.games.fifth.reading.pasted_entries import is_section, starts_with_name
from tracker.games.fifth.reading.pasted_lines import BULLET, Line, joined
from tracker.games.fifth.reading.printed import Printed

_REMARK = "remark"
_LABELS = {
    "armor_class": (r"Armou?r Class|AC", r"\d"),
    "hitpoints": (r"Hit Points|HP", r"\d"),
    "initiative": (r"Initiative(?: Bonus)?", r"[+-]? ?\d"),
    "speed": (r"Speed", r"\d|(?:walk|fly|swim|climb|burrow)\w{0,4} \d"),
    "saves": (r"Saving Throws?|Saves", r"\w{3,12} ?[+-]"),
    "skills": (r"Skills?", r"[\w ]{3,20},? ?[+-]"),
    "vulnerable": (r"(?:Damage )?Vulnerabilit(?:y|ies)", r"(?!to )\S"),
    "resistant": (r"(?:Damage )?Resistances?", r"(?!to )\S"),
    "immune": (r"(?:Damage |Condition )?Immunit(?:y|ies)", r"(?!to )\S"),
    "challenge": (r"Challenge(?: Rating)?|CR", r"[\d—–-]|None"),
    _REMARK: (r"Senses|Languages?|Gear|Proficiency(?: Bonus)?(?: \(PB\))?|PB(?= \+)|Habitat|Treasure", r"\S"),
}
"""For each field, its label and how its value starts."""
_LABELLED = re.compile(
    "|".join(f"(?P<{name}>{label})(?:: ?| )(?={value})" for name, (label, value) in _LABELS.items()), re.I
)
_BARE_LABEL = re.compile(f"(?:{'|'.join(label for label, _ in _LABELS.values())}):?", re.I)
_ANOTHER = re.compile(
    r"(?<=[\d).,;|]) (?=(?:Initiative|HP|Hit Points|Speed|Proficiency Bonus)(?::? [+-]?\d|:?$))", re.I
)
_SHARE_A_LINE = ("armor_class", "hitpoints", "initiative", "speed", "challenge")
_OF_NUMBERS = ("speed", "saves", "skills")
_LISTS = (*_OF_NUMBERS, "vulnerable", "resistant", "immune", _REMARK)
_MORE_SAVES = re.compile(r"(?:[+-]\d+,? )?(?:[A-Za-z]{3} [+-]\d+,? ?){1,6}")
_NOTHING = ("none", "-", "--", "–", "—")


@lru_cache(maxsize=256)  # The lines near each Armour Class are looked at many times.
def field_of(text: str) -> str:
    found = _LABELLED.match(text.removeprefix(BULLET))
    return (found and found.lastgroup) or ""


def one_label_each(lines: Iterable[Line]) -> Iterator[Line]:
    """With each label beside its value, on a line of their own."""
    bare: Line | None = None
    for line in lines:
        if bare and field_of(both := f"{bare.text} {line.text}") and not _is_label(line.text):
            line = bare._replace(text=both)
        elif bare:
            yield bare
        parts = _ANOTHER.split(line.text) if field_of(line.text) in _SHARE_A_LINE else [line.text]
        yield from (line._replace(text=part.rstrip(",;| ")) for part in parts[:-1])
        line = line._replace(text=parts[-1])
        bare = line if _is_bare(line.text) else None
        if not bare:
            yield line
    if bare:
        yield bare


def _is_bare(text: str) -> bool:
    return text[:1].isupper() and bool(_BARE_LABEL.fullmatch(text))


def _is_label(text: str) -> bool:
    return bool(field_of(text)) or _is_bare(text) or is_section(text)


def read_labels(lines: Sequence[Line], printed: Printed) -> Sequence[Line]:
    """Fills in what it finds, and gives the lines that follow."""
    values: list[tuple[str, list[str]]] = []
    table: list[str] = []
    last, end = "", len(lines)
    for place, line in enumerate(lines):
        text, field = line.text.removeprefix(BULLET), field_of(line.text)
        value = values[-1][1] if last in _LABELS else []
        is_open = bool(value) and _is_unfinished(value)
        is_named = not is_open and starts_with_name(lines, place)
        if field and not (is_named and any(each == "challenge" for each, _ in values)):
            values.append((field, [text]))
            last = field
        elif last == "saves" and _MORE_SAVES.fullmatch(text):
            value.append(text)
        elif pasted_scores.starts_table(text) or (last == "scores" and pasted_scores.cells(text)):
            table.append(text)
            last = "scores"
        elif is_section(text) or is_named:
            end = place
            break
        elif line.is_furniture and not is_open:
            printed.strays.append(text)
        elif is_open or _runs_on(last, line):
            value.append(text)
        else:
            printed.strays.append(text)
            last = ""
    for field, value in values:
        _fill(printed, field, joined(value))
    _fill_scores(printed, table)
    return lines[end:]


def _is_unfinished(value: list[str]) -> bool:
    recent = "".join(value[-4:])
    return recent.endswith((",", ";", "+", " and", "Perception")) or recent.count("(") > recent.count(")")


def _runs_on(field: str, line: Line) -> bool:
    if field not in _LABELS or line.is_heading or _is_bare(line.text):
        return False
    if line.text[0] == "(" or (field in _LISTS and line.text[0].islower()):
        return True
    has_numbers = field not in _OF_NUMBERS or any(map(str.isdigit, line.text))
    return field in _LISTS and has_numbers and not line.after_gap


def _fill(printed: Printed, field: str, text: str) -> None:
    label = _LABELLED.match(text)
    if label and field == _REMARK:
        printed.remarks.append(f"{label[field]} {text[label.end() :]}")
    elif not label or (getattr(printed, field) and field != "immune"):
        printed.strays.append(text)
    elif (value := text[label.end() :]).casefold() not in _NOTHING:
        setattr(printed, field, "; ".join(filter(None, (getattr(printed, field), value))))


def _fill_scores(printed: Printed, table: list[str]) -> None:
    printed.scores, saves = pasted_scores.scores_and_saves(
        [cell for line in table for cell in pasted_scores.cells(line)]
    )
    if table and not printed.scores:
        printed.strays.append(" ".join(table))
    listed = (f"{name.title()} {save:+}" for name, save in saves.items() if name not in printed.saves.upper())
    printed.saves = ", ".join(filter(None, (printed.saves, *listed)))
