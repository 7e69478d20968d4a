"""The traits and actions of a pasted stat block: where each starts, and where its paragraphs do."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from tracker.games.fifth.reading.pasted_lines import BULLET, Line, joined
from tracker.games.fifth.reading.printed import Entry, Printed, Section

_SECTIONS: dict[str, Section] = {
    **dict.fromkeys(("trait", "specialtrait", "feature"), "trait"),
    **{"action": "action", "bonusaction": "bonus action", "reaction": "reaction"},
    **{"legendaryaction": "legendary", "lairaction": "lair"},
}
_OTHER_HEADING = re.compile(
    r"(?:regional effects|description|(?:mythic|villain) actions|[\w' -]{1,40}'s lair):?"
    r"|(?:variant|habitat|environment|treasure|monster tags|source): .{0,100}",
    re.I,
)
_NAME = re.compile(r"""([^\W_][\w'"“”/&+, -]{0,60}(?:\([^()]{1,100}\) ?){0,2})([.:!?])(?: |$)""")
_BRACKETED = re.compile(r"\([^()]*\)")
_MINOR_WORDS = frozenset(
    [
        "a",
        "against",
        "an",
        "and",
        "as",
        "at",
        "by",
        "for",
        "from",
        "in",
        "into",
        "of",
        "on",
        "or",
        "over",
        "the",
        "through",
        "to",
        "under",
        "upon",
        "with",
        "without",
        "&",
    ]
)
_BEFORE_A_NAME = frozenset(
    [
        "its",
        "his",
        "her",
        "their",
        "this",
        "that",
        "is",
        "has",
        "use",
        "uses",
        "cast",
        "casts",
        "using",
        "one",
        "two",
        "no",
    ]
)
_OPENS_A_SENTENCE = re.compile(
    r"(?:The|A|An|It|Its|If|On|In|At|Each|This|That|These|They|He|She|You|While|When|Otherwise|Any|Roll|See)\b"
)
_PART_OF_AN_ENTRY = re.compile(
    r"(?:Hit|Miss|Hit or Miss|(?:\w+ )?Failures?(?: or Success| by \d+ or More)?|Success"
    r"|Trigger|Response|Effect|(?:Melee|Ranged)[\w ]{0,30}|\w+ Saving Throw"
    r"|Legendary Action Uses|Half damage(?=\.)|DC \d+)[:.]",
    re.I,
)
_ATTACK = re.compile(r"(?:Melee|Ranged)\b[\w ]{0,30}:|\w+ Saving Throw:")
_LIST_ITEM = re.compile(
    r"- |\* ?\w|(?:At will|Cantrips(?: \([^()]{1,30}\))?|\d ?/ ?day(?: each)?"
    r"|\d\w\w[ -]level \([^()]{1,30}\)) ?:"
    r"|\d{1,2}(?:[-–]\d{1,2})?[.:] (?-i:[A-Z])",
    re.I,
)
_OFFERS_A_CHOICE = re.compile(r"\b(?:following|below)\b")
_LAIR_INTRO = re.compile(r"\btakes? [\w ]{0,30}lair action", re.I)
_RULES_WORDS = re.compile(
    r"\d|\b(?:target|creature|damage|sav(?:e|ing)|attack|turn|action|spell|effect|hit point|form)", re.I
)
_NEARLY_FULL = 0.75
"""Of the longest line. Letters differ in width, so a line that is broken may be this much shorter."""


def _heading_key(text: str) -> str:
    """Small capitals are often copied with spaces among them."""
    return text[:40].casefold().replace(" ", "").rstrip(":").removesuffix("s")


def is_section(text: str) -> bool:
    return text[:1].isupper() and _heading_key(text) in _SECTIONS


def is_title(text: str) -> bool:
    words = _BRACKETED.sub("", text).split()
    return (
        0 < len(words) <= 8
        and not words[0][0].islower()
        and any(word[0].isalpha() for word in words)
        and all(not word[0].islower() or word in _MINOR_WORDS for word in words)
    )


def _ends_sentence(text: str) -> bool:
    return text.rstrip("\"”')").endswith((".", "!", "?", ":"))


def _ahead(lines: Sequence[Line], place: int) -> str:
    return joined(each.text[:200] for each in lines[place : place + 4]).removeprefix(BULLET)


def starts_with_name(lines: Sequence[Line], place: int, *, full: int = 0, any_case: bool = False) -> bool:
    """Going by its words alone. A name runs on only within brackets, or from a line that is `full`."""
    line = lines[place]
    if line.text[0].islower():
        return False
    text = _ahead(lines, place)
    if _PART_OF_AN_ENTRY.match(text) or _LIST_ITEM.match(text):
        return False
    if line.bold:
        return True
    if not (found := _NAME.match(text)):
        return False
    if found.end(1) > len(line.text) and not (
        0 < full <= len(line.text) or "(" in text[: len(line.text) + 2]
    ):
        return False
    if is_title(found[1]) or (len(found[1]) < 40 and _ATTACK.match(text, found.end())):
        return True
    is_short = len(_BRACKETED.sub("", found[1]).split()) <= 4 and found.end() < len(line.text)
    return any_case and is_short and found[2] == "." and not _OPENS_A_SENTENCE.match(text)


@dataclass
class _Passage:
    """An entry, or words that belong to none."""

    section: Section | None
    is_named: bool = False
    bold: str = ""
    paragraphs: list[list[str]] = field(default_factory=list)
    after_gap: int = 0
    """The first of its paragraphs that follows an empty line."""


def read_entries(lines: Sequence[Line], printed: Printed, *, framed: bool) -> None:
    """If the block is `framed`, what is outside the frame is no part of it, except its lair actions."""
    printed.strays += [line.text for line in lines if line.is_furniture]
    passages = _passages([line for line in lines if not line.is_furniture], framed)
    last = next((each for each in reversed(passages) if each.is_named), None)
    for passage in passages:
        paragraphs = [joined(each) for each in passage.paragraphs]
        lore = paragraphs[passage.after_gap :] if passage is last and passage.after_gap else []
        if lore and not _RULES_WORDS.search(lore[0]):
            printed.strays += lore
            del paragraphs[passage.after_gap :]
        if passage.section and passage.is_named:
            _add_entry(printed, passage.section, passage.bold, "\n".join(paragraphs))
        elif passage.section == "legendary" and not printed.legendary_intro:
            printed.legendary_intro = " ".join(paragraphs)
        elif passage.section == "lair":
            _add_lair_actions(printed, paragraphs)
        else:
            printed.strays += paragraphs


def _passages(lines: Sequence[Line], framed: bool) -> list[_Passage]:
    is_broken = any(two.text[0].islower() and not _ends_sentence(one.text) for one, two in pairwise(lines))
    lengths = sorted(len(line.text) for line in lines)
    full = int(_NEARLY_FULL * lengths[len(lengths) * 9 // 10]) if is_broken else 0
    passages: list[_Passage] = []
    section: Section | None = "trait"
    passage: _Passage | None = None
    for place, line in enumerate(lines):
        text, before = line.text, lines[place - 1].text if passage else "."
        in_list = bool(passage and _LIST_ITEM.match(passage.paragraphs[-1][0]))
        has_room = len(before) + len(text.partition(" ")[0]) < full or len(before) > 2 * full
        may_end = _ends_sentence(before) or (in_list and not before.endswith(","))
        leads_on = before.rpartition(" ")[2] in _BEFORE_A_NAME
        is_apart = may_end or line.is_heading or ((has_room or line.after_gap) and not leads_on)
        if is_section(text) and (is_apart or text.isupper() or text.endswith("s")):
            section, passage = _SECTIONS[_heading_key(text)], None
            continue
        if line.is_heading or (is_apart and _OTHER_HEADING.fullmatch(text)):
            section, passage = None, None
            passages.append(_Passage(None, paragraphs=[[text]]))
            continue
        if framed and not line.framed and section not in (None, "lair"):
            section, passage = None, None
        elif section and may_end and _is_running_head(lines, place):
            passages.append(_Passage(None, paragraphs=[[text]]))
            continue
        is_clear = may_end and (has_room or line.after_gap or not passage)
        if (
            section
            and (is_apart or line.bold or _is_surely_named(lines, place, before))
            and starts_with_name(lines, place, full=full, any_case=is_clear and section != "lair")
            and not (passage and _awaits_its_text(passage) and not line.bold)
        ):
            passage = _Passage(section, True, line.bold, [[text.removeprefix(BULLET)]])
            passages.append(passage)
        elif not passage or (section == "lair" and text.startswith(BULLET)):
            passage = _Passage(section, paragraphs=[[text]])
            passages.append(passage)
        elif (_LIST_ITEM.match(_ahead(lines, place)) or text.startswith(BULLET)) and (
            is_apart and (may_end or not text[0].isdigit())
        ):
            passage.paragraphs.append([text])
        elif is_clear and not text[0].islower() and not _PART_OF_AN_ENTRY.match(_ahead(lines, place)):
            if line.after_gap and not passage.after_gap:
                passage.after_gap = len(passage.paragraphs)
            passage.paragraphs.append([text])
        else:
            passage.paragraphs[-1].append(text)
    return passages


def _is_running_head(lines: Sequence[Line], place: int) -> bool:
    """A few words by themselves, such as the name of the next group of creatures."""
    text = lines[place].text
    if len(text) > 40 or not is_title(text) or not all(each.isalpha() or each in " ,'-" for each in text):
        return False
    following = lines[place + 1] if place + 1 < len(lines) else None
    return text.isupper() or not following or following.after_gap or is_section(following.text)


def _is_surely_named(lines: Sequence[Line], place: int, before: str) -> bool:
    """It then starts an entry even if the last lacks its full stop."""
    text = _ahead(lines, place)
    if not (name := _NAME.match(text)) or is_title(before):
        return False
    if _ATTACK.match(text, name.end()) and before.rpartition(" ")[2] not in _BEFORE_A_NAME:
        return True
    word = before.rpartition(" ")[2]
    leads_on = word in _MINOR_WORDS or word in _BEFORE_A_NAME or not (word.isalpha() and word.islower())
    return " " in name[1] and not leads_on and bool(_OPENS_A_SENTENCE.match(text, name.end()))


def _awaits_its_text(passage: _Passage) -> bool:
    first, *others = passage.paragraphs
    return passage.is_named and not others and len(first) < 4 and bool(_NAME.fullmatch(joined(first)))


def _add_entry(printed: Printed, section: Section, bold: str, text: str) -> None:
    flat = text[:400].replace("\n", " ")
    if bold and text.startswith(bold):
        name, rest = bold, text[len(bold) + 1 :]
    elif found := _NAME.match(flat):
        name, rest = found[1].strip() + found[2].strip(".:"), text[found.end() :]
    else:
        printed.strays.append(text)
        return
    rest = rest.strip()
    if (limit := _BRACKETED.match(rest)) and rest[limit.end() : limit.end() + 1] == ".":
        name, rest = f"{name} {limit[0]}", rest[limit.end() + 1 :].strip()
    if printed.entries and _is_choice_of(last := printed.entries[-1], section, name):
        printed.entries[-1] = last._replace(text=f"{last.text}\n{text}")
    else:
        printed.entries.append(Entry(section, name, rest))


def _is_choice_of(entry: Entry, section: Section, name: str) -> bool:
    """As Fire Breath is of Breath Weapons, whose recharge it shares."""
    if entry.section != section or "(" in name or not _OFFERS_A_CHOICE.search(entry.text[:400]):
        return False
    words = {word.removesuffix("s") for word in _BRACKETED.sub("", entry.name).split()}
    return " " in name and name.split()[-1] in words


def _add_lair_actions(printed: Printed, paragraphs: list[str]) -> None:
    """They seldom have names."""
    if paragraphs[0].startswith(BULLET):
        paragraphs = ["\n".join(paragraphs)]
    count = sum(each.section == "lair" for each in printed.entries)
    for text in paragraphs:
        if not count and not text.startswith(BULLET) and _LAIR_INTRO.search(text):
            printed.remarks.append(f"Lair actions: {text}")
        else:
            count += 1
            printed.entries.append(Entry("lair", f"Lair action {count}", text.removeprefix(BULLET)))
