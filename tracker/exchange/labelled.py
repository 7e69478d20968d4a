"""Plain “label: value” lines, in any game. The labels are those of a sheet's columns."""

import re
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from tracker.errors import Refusal, quoted
from tracker.exchange.labelled_creature import Creature, Entry, target_of
from tracker.notation.stat_text import read_text
from tracker.rules.formats import Format, Found, Item, LookUp
from tracker.rules.game import Game
from tracker.rules.reading import ability_types

_LABEL = r"[^\W\d_][\w %'’/()-]{0,39}"
_LABELLED = re.compile(rf"({_LABEL})[:=](?!//)(.*)")
_NEXT_ON_THE_LINE = re.compile(rf"(?:[,;|.] |\t|(?<=[0-9%]) (?=[A-Z]))(?={_LABEL}:)")
_HAS_A_SIDE = re.compile(r"(?i)\((?:party|foes?|neutral)\)$")
_PROSE_ATTACK = re.compile(
    r"(?i)\b(?:(?:weapon|spell) attack|attack roll):[*_ ]{0,4}[+-][0-9]{1,2}(?: to hit)?, r"
)
_OUR_LINES = ("Option", "Trait", "Effect", "Points", "Location")
_FIRST_LINES = 200
MAX_ENTRIES = 300


class _Line(NamedTuple):
    printed: str
    entries: list[Entry]


class Labelled(Format):
    name = "plain labelled lines"

    def __init__(self, game: Game) -> None:
        self._game = game

    def in_text(self, text: str) -> Sequence[Item]:
        printed = re.sub(r"\n{4,}", "\n\n\n", text).splitlines()
        if not self._is_plain(text, [self._line(each) for each in printed[:_FIRST_LINES]]):
            return ()
        return [
            Item(name, partial(self._read, name, lines))
            for name, lines in self._blocks([self._line(each) for each in printed])
        ]

    def _key(self, entry: Entry) -> str:
        return target.key if entry.label and (target := target_of(self._game, entry.label)) else ""

    def _line(self, printed: str) -> _Line:
        line = re.sub(r"[*`\ufeff\x00\x1a]|(?<!\w)__|__(?!\w)", "", printed).strip()
        line = re.sub(r"^(?:[#>•]{1,6} ?|- )", "", re.sub(r"[^\S\t]+", " ", line))
        if not (first := _LABELLED.fullmatch(line)):
            return _Line(printed, [Entry("", line)] if line.strip("-=_ ") else [])
        label = first[1].strip()
        is_prose = self._key(Entry(label, "")) == "notes"
        value, *others = [first[2]] if is_prose else _NEXT_ON_THE_LINE.split(first[2].strip())
        pairs = [(label, value), *(each.partition(":")[::2] for each in others)]
        return _Line(printed, [Entry(label.strip(), " ".join(value.split())) for label, value in pairs])

    def _is_a_stat(self, entry: Entry) -> bool:
        if target := entry.label and target_of(self._game, entry.label):
            return target.owner in ("combatant", "stats") and target.key not in ("name", "notes")
        return bool(self._game.scores_field and entry.label and re.fullmatch(r"[+-]?[0-9]+%?", entry.value))

    def _is_plain(self, text: str, lines: list[_Line]) -> bool:
        """Most lines have a label, and no other reader has a better claim."""
        entries = [entry for line in lines for entry in line.entries]
        is_named = any(self._key(entry) == "name" and entry.value for entry in entries)
        if not (is_named or any(map(self._is_a_stat, entries))) or _PROSE_ATTACK.search(text):
            return False
        if 2 * sum(bool(entry.label) for entry in entries) < len(entries):
            return False
        if not entries[0].label and len(re.split(r"[,;\t]", entries[0].value)) > 2 - (
            "\t" in entries[0].value
        ):
            return False  # A sheet's header.
        if any(each.in_text(text) for each in self._game.formats()):
            return False
        return is_named or not (any(map(self._is_ours, entries)) or not read_text(self._game, text).faults)

    def _is_ours(self, entry: Entry) -> bool:
        """Our own text belongs in its editor, even with a fault."""
        if not entry.label:
            return bool(_HAS_A_SIDE.search(entry.value))
        is_a_head = entry.label.startswith(_heads(self._game))
        return is_a_head and not self._key(entry) and not re.fullmatch(r"[+-]?[0-9]+%?", entry.value)

    def _blocks(self, lines: list[_Line]) -> list[tuple[str, list[_Line]]]:
        """A name starts one: after “Name:”, or alone on a line above some stats."""
        names: list[str] = []
        blocks: list[list[_Line]] = [[]]
        for at, line in enumerate(lines):
            named = [each for each in line.entries if self._key(each) == "name" and each.value]
            if named and names and named[0].label.casefold() != "name" and at and lines[at - 1].entries:
                named = named if self._repeats(named[0], blocks[-1]) else []  # As in “Character: surly”.
            if name := named[0].value if named else self._title(lines, at, blocks[-1] if names else []):
                blocks += [[]] * bool(names)
                names.append(name)
            blocks[-1].append(line)
        return list(zip(names or [""], blocks, strict=True))

    def _repeats(self, entry: Entry, block: list[_Line]) -> bool:
        return any(each.label == entry.label for line in block[:_FIRST_LINES] for each in line.entries)

    def _title(self, lines: list[_Line], at: int, block: list[_Line]) -> str:
        if len(lines[at].entries) != 1:
            return ""
        label, value = lines[at].entries[0]
        title = "" if label and value else label or value
        if not title or len(title.split()) > 8 or title.endswith(".") or target_of(self._game, title):
            return ""
        below: list[Entry] = []
        for line in islice(filter(lambda line: line.entries, lines[at + 1 : at + 60]), 30):
            if not all(line.entries[0]):
                break
            below += line.entries
        stats = list(filter(self._is_a_stat, below))
        if not stats or self._key(below[0]) == "name":
            return ""
        is_apart = not block or lines[at].printed.startswith("#") or (not label and not lines[at - 1].entries)
        return title if is_apart or any(self._repeats(each, block) for each in stats) else ""

    def _read(self, name: str, lines: list[_Line], library: LookUp) -> Found:
        creature, entries = Creature(self._game, name), [entry for line in lines for entry in line.entries]
        if len(entries) > MAX_ENTRIES:
            raise Refusal(f"{quoted(name or 'the text')} has more than {MAX_ENTRIES} lines and labels")
        for entry in entries:
            if entry not in (("", name), (name, "")):
                creature.take(entry)
        return creature.found("\n".join(line.printed for line in lines).strip("\n"))


@lru_cache(maxsize=16)
def _heads(game: Game) -> tuple[str, ...]:
    return tuple(f"{word} " for word in (*(kind.title for kind in ability_types(game)), *_OUR_LINES))
