"""Pasted text without its layout, cut into one named block for each creature."""

import re
import unicodedata
from bisect import bisect
from itertools import accumulate
from typing import NamedTuple

from tracker.dice.notation import plain_minus
from tracker.games.mrq.reading import tables

_HEADING_WORDS = (
    r"characteristics?|attributes|dice|average|value|1?d20|roll|hit locations?|locations?|[AH]P|weapons?|"
    r"type|skill|attacks?|damage|special rules|size|reach|range|description|name|combat|stat(?:istic)?s?"
    r"|notes|armou?r (?:&|and) hit points"
)
HEADINGS = re.compile(rf"(?i)(?:(?:{_HEADING_WORDS})\b[ /:]{{0,3}}){{1,16}}")
TABLE_TITLE = re.compile(r"(?i)([^\d%:.]{1,60}?) hit locations?(?: table)?")
_LIST_HEADING = re.compile(r"(?i)skills|traits|spells|magic|armou?r|movement|combat styles?")
_NAMED = re.compile(r"(?i)name ?: ?(.+)")
_STR = re.compile(r"(?i)\bSTR\b")
_ANOTHER = re.compile(r"(?i)(CON|SIZ|DEX|INT|POW|CHA)\b")
_SCORES_WITHIN = 1500


class Block(NamedTuple):
    name: str
    """Empty if none was found."""
    before: str
    text: str
    """From its first characteristic on."""
    source: str


def _plain(line: str) -> str:
    line = plain_minus(unicodedata.normalize("NFKC", line)).replace("⁄", "/")
    line = re.sub(r"(?<!\w)_{1,2}|_{1,2}(?!\w)|[*`\u00ad\u200b\ufeff]", "", line)
    line = " ".join(re.sub(r"[|\x00-\x1f]|<br ?/?>", " ", line).split())
    is_rule = len(line) > 2 and not line.strip("-=:+ ")
    return tables.TAKEN if is_rule else re.sub(r"^(?:[#>•]{1,6} ?|- (?=[^\W\d]|[0-9]{1,2}-)){1,3}", "", line)


def split(text: str) -> list[Block]:
    printed = text.splitlines()
    lines = [line and _plain(line) for line in printed]
    anchors = _anchors(lines)
    afters = [0, *(anchor + 1 for anchor in anchors)]
    titles = [_title(printed, lines, after, anchor) for after, anchor in zip(afters, anchors, strict=False)]
    starts = [0, *(at for at, _ in titles[1:]), len(lines)]
    blocks = []
    for (at, name), anchor, start, end in zip(titles, anchors, starts, starts[1:], strict=False):
        if name:
            lines[at] = lines[at].partition(name)[2] if at == anchor else ""
        before, rest = ("\n".join(part) for part in (lines[start:anchor], lines[anchor:end]))
        name = name or next(
            (found[1] for line in lines[start:end] if (found := TABLE_TITLE.fullmatch(line))), ""
        )
        blocks.append(Block(name, _joined(before), _joined(rest), "\n".join(printed[start:end]).strip("\n")))
    return blocks


def _anchors(lines: list[str]) -> list[int]:
    """The line on which each creature's characteristics start. Prose may name one or two of them."""
    whole, starts = "\n".join(lines), [0, *accumulate(len(line) + 1 for line in lines)]
    marks = [found.start() for found in _STR.finditer(whole)]
    anchors = set()
    for mark, end in zip(marks, [*marks[1:], len(whole)], strict=False):
        at = own = bisect(starts, mark) - 1
        while at > max(0, own - 6) and _ANOTHER.match(lines[at - 1]) and not _STR.search(lines[at - 1]):
            at -= 1
        start = max(starts[at], mark - _SCORES_WITHIN)
        if at not in anchors and "SIZ" in whole[start:end].upper():
            found = tables.scores(_joined(whole[start : min(end, mark + _SCORES_WITHIN)]))[0]
            if len(found) > 2 and "STR" in found and "SIZ" in found:
                anchors.add(at)
    return sorted(anchors)


def _joined(text: str) -> str:
    """Without a table's rules, or several blank lines together."""
    return re.sub(r"\n{3,}", "\n\n", text.replace(f"{tables.TAKEN}\n", ""))


def _title(printed: list[str], lines: list[str], after: int, anchor: int) -> tuple[int, str]:
    """The line that names the creature whose characteristics start at `anchor`, and the name."""
    beside = _STR.split(lines[anchor])[0].strip(" :,.-").removesuffix(" Characteristics")
    if _could_be_a_name(beside):
        return anchor, beside
    above = range(anchor - 1, after - 1, -1)
    for at in above:
        if named := _NAMED.fullmatch(lines[at]):
            return at, named[1]
    could = {
        at
        for at in above
        if _could_be_a_name(lines[at].removesuffix(":")) and not (at and lines[at - 1].endswith((",", ":")))
    }
    headings = [at for at in could if printed[at].lstrip("> ").startswith("#")]
    at = max(headings or [at for at in could if at - 1 not in could], default=anchor)
    return at, "" if at == anchor else lines[at].removesuffix(":")


def _could_be_a_name(line: str) -> bool:
    return (
        0 < len(line) <= 80
        and line[0].isalpha()
        and len(line.split()) <= 8
        and line.count("(") == line.count(")")
        and not re.search(r"(?i)[%:/\0]|[.,;!?]$|[0-9]d[0-9]", line)
        and not _ANOTHER.match(line)
        and not re.match(r"(?i)(combat actions|strike rank|movement|magic points|damage modifier)\b", line)
        and not any(each.fullmatch(line) for each in (HEADINGS, TABLE_TITLE, _LIST_HEADING))
    )
