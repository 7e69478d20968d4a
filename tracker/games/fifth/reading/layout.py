"""Finds the stat blocks in text that was copied from a web page, a PDF or Markdown."""

import re
from collections.abc import Sequence
from itertools import pairwise
from string import capwords
from typing import NamedTuple, get_args

from tracker.errors import Refusal
from tracker.games.fifth.reading import pasted_scores
from tracker.games.fifth.reading.creature import creature
from tracker.games.fifth.reading.pasted_entries import is_section, is_title, read_entries
from tracker.games.fifth.reading.pasted_labels import field_of, one_label_each, read_labels
from tracker.games.fifth.reading.pasted_lines import Line, as_pasted, joined, plain_lines
from tracker.games.fifth.reading.printed import Printed
from tracker.games.fifth.stats import CREATURE_TYPES, Size
from tracker.rules.formats import Format, Found, Item, LookUp

MAX_LINES = 2000
"""Of one stat block, with whatever lies between it and the next."""
NO_NAME = "Unnamed creature"
_MOST_LINES_APART = 40
"""Of the labels at the top, between which the scores may stand with a line for each cell."""
_NEAR = 6
"""Lines between the Armour Class and the hitpoints."""
_SIZE = "|".join(get_args(Size))
_KIND = re.compile(rf"(?:{_SIZE})\b[^.:]{{0,100}}", re.I)
_TYPE = re.compile(rf"\b(?:{'|'.join(CREATURE_TYPES)}|swarm|unaligned|good|neutral|evil|alignment)", re.I)
_OWN_ABILITY = re.compile(
    r"(?:Melee|Ranged|Action|Spell|Legendary|Option|Trait) (?!(?:or Ranged )?(?:Weapon |Spell )?Attack\b"
    r"|Action Uses|Resistance)[^.:]{1,60}:"
)
_CHALLENGE_APART = re.compile(r"(?:CR|Challenge) (?P<rating>\d{1,2}(?:/\d)?)(?: (?P<role>[^.]{1,40}))?")
_XP = re.compile(r"[\d,]{1,7} XP")
_THIRD_EDITION = re.compile(r"flat-footed|\bFort \+", re.I)
_SHEET_HEADER = re.compile(r"""(?:^|[,;\t])"?name"?[,;\t]|[,;\t]"?name"?$""", re.I)


class Pasted(NamedTuple):
    """One stat block, yet to be read."""

    name: str
    before: Sequence[Line]
    """What stands above it, apart from its name."""
    lines: Sequence[Line]
    """From the one after its name."""
    source: str

    def read(self, look_up: LookUp) -> Found:
        return creature(self.printed(), look_up)

    def printed(self) -> Printed:
        if len(self.lines) > MAX_LINES:
            raise Refusal(f"a stat block has at most {MAX_LINES:,} lines")
        printed = Printed(self.name, strays=[line.text for line in self.before], source=self.source)
        lines, framed = self.lines, self.lines[0].framed
        if _is_kind(lines[0].text):
            end = 1
            while end < min(len(lines), 4) and _continues_kind(lines[end - 1].text, lines[end].text):
                end += 1
            printed.kind, lines = joined(line.text for line in lines[:end]), lines[end:]
        rest = list(read_labels(lines, printed))
        if not printed.challenge:
            _find_challenge(printed, rest)
        read_entries(rest, printed, framed=framed)
        return printed


class PastedBlocks(Format):
    name = "a fifth edition stat block"

    def in_text(self, text: str) -> Sequence[Item]:
        return [Item(block.name, block.read) for block in stat_blocks(text)]


def stat_blocks(text: str) -> list[Pasted]:
    """Nothing, unless it has a block in one of these layouts."""
    pasted = as_pasted(text)
    if not pasted or _SHEET_HEADER.search(pasted[0]):
        return []
    lines = list(one_label_each(plain_lines(pasted)))
    starts: list[tuple[int, int]] = []
    floor = 0
    for place, line in enumerate(lines):
        if field_of(line.text) == "armor_class" and (top := _top(lines, place, floor)) is not None:
            starts.append((_name_above(lines, top, floor), top))
            floor = place + 1
    blocks: list[Pasted] = []
    for (name, top), (end, _) in pairwise([*starts, (len(lines), 0)]):
        first = name if blocks else 0
        title = lines[name].text if name < top else NO_NAME
        before = [line for line in lines[first:top] if line.text.casefold() != title.casefold()]
        last_line = lines[end].place if end < len(lines) else None
        source = "\n".join(pasted[lines[first].place if blocks else 0 : last_line]).strip("\n")
        blocks.append(Pasted(capwords(title) if title.isupper() else title, before, lines[top:end], source))
    return blocks


def _find_challenge(printed: Printed, rest: list[Line]) -> None:
    """Some books print it beside the name, and it is then copied above the block or below."""
    for place, text in enumerate(printed.strays):
        if found := _CHALLENGE_APART.fullmatch(text):
            printed.challenge = found["rating"]
            printed.strays[place : place + 1] = filter(None, [found["role"]])
            return
    for place, line in enumerate(rest):
        if found := _CHALLENGE_APART.fullmatch(line.text):
            has_xp = any(_XP.fullmatch(each.text) for each in rest[place + 1 : place + 2])
            printed.challenge = found["rating"]
            printed.strays += filter(None, [found["role"], rest[place + 1].text if has_xp else ""])
            del rest[place : place + 1 + has_xp]
            return


def _is_kind(text: str) -> bool:
    return bool(_KIND.fullmatch(text) and _TYPE.search(text))


def _continues_kind(last: str, text: str) -> bool:
    if field_of(text) or pasted_scores.starts_table(text):
        return False
    return text[0].islower() or text[0] == "(" or last.endswith((",", "-")) or bool(_TYPE.match(text))


def _top(lines: Sequence[Line], armor_class: int, floor: int) -> int | None:
    """Where the block starts below its name, if this Armour Class is a block's."""
    beside = lines[max(floor, armor_class - _NEAR) : armor_class + _NEAR]
    if not any(field_of(line.text) == "hitpoints" for line in beside):
        return None
    above = range(armor_class - 1, max(floor, armor_class - _MOST_LINES_APART) - 1, -1)
    top = armor_class
    for place in above:
        text = lines[place].text
        if not (field_of(text) or pasted_scores.cells(text)):
            break
        top = top if lines[place].is_furniture else place
    kind = next(
        (place for place in range(top - 1, max(floor, top - 4) - 1, -1) if _is_kind(lines[place].text)), None
    )
    # A name such as “Large Beast of the Moor” has nothing above it that could be one.
    top = kind if kind is not None and (kind > floor or "," in lines[kind].text) else top
    near = [line.text for line in lines[top : armor_class + _MOST_LINES_APART]]
    if _THIRD_EDITION.search("\n".join(near[: 2 * _NEAR])):
        return None
    if top == kind:
        return top
    has_table = any("WIS" in pasted_scores.cells(text) for text in near if "w" in text or "W" in text)
    is_laid_out = has_table and not any(map(_OWN_ABILITY.match, near))
    return top if is_laid_out or any(map(is_section, near)) else None


def _name_above(lines: Sequence[Line], top: int, floor: int) -> int:
    """Or `top`, if it has none."""
    above = [
        place
        for place in range(top - 1, max(floor, top - 5) - 1, -1)
        if len(text := lines[place].text) <= 80 and not text.endswith((".", ":"))
        if not (lines[place].is_furniture or field_of(text) or pasted_scores.cells(text) or is_section(text))
    ]
    name = next((place for place in above if place == top - 1 or is_title(lines[place].text)), top)
    is_repeated = floor < name < top and lines[name - 1].text.casefold() == lines[name].text.casefold()
    return name - is_repeated
