"""From a text to its stat blocks, and from those to combatants."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from tracker.notation.stat_text.block_reader import MAX_FAULTS, Block, BlockReader, side_of
from tracker.notation.stat_text.heads import Head, head_of
from tracker.notation.stat_text.terms import Terms, stat_labels
from tracker.notation.stat_text.tokens import Line, TextFault, keys
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game

MAX_TEXT = 1_000_000

LINE_BREAK = re.compile(r"\r\n|[\n\r\u2028\u2029]")
_MARKS = re.compile(r"(?:[\s\ufeff\u200b>]++|[-+*•–](?=\s)|[0-9]{1,3}[.)](?=\s))*+(?P<heading>#{1,6}(?=\s))?")
_RULE = re.compile(r"[\s\ufeff\u200b\x1a>]*+(?:(?:```|~~~)[\w -]*+|[-=_*\s]*+)")
_SECTIONS = frozenset(
    (
        "abilities",
        "actions",
        "attacks",
        "effects",
        "locations",
        "options",
        "reactions",
        "spells",
        "stats",
        "traits",
    )
)
_HITPOINTS = (("hitpoints",), ("hit", "points"), ("hp",))


class Reading(NamedTuple):
    combatants: list[Combatant]
    """Those whose blocks have no fault."""
    faults: list[TextFault]
    terms: dict[int, Terms]
    """Each block's words, by the line on which it starts."""


def _starts_with_a_stat(game: Game, line: Line) -> bool:
    if _has_hitpoints(line):
        return True
    for words in map(keys, game.named_stats):
        if line.has(words, 0) and line[len(words)].kind == "number":
            return True
    if game.scores_field and any(
        one.kind == "number" and after.key in (",", ".") for one, after in pairwise(line.tokens)
    ):
        return True
    found = stat_labels(game).find(line, 0)
    after = line[found[2]] if found else line[1]
    if found:
        return (
            after.kind in ("number", "quoted")
            or after.key == ":"
            or (after.is_separator and found[1].type is bool)
        )
    return after.key in (".", ",", "") and stat_labels(game).is_a_choice(line[0].key)


def _is_a_name(game: Game, line: Line, head: Head | None, *, set_apart: bool, heading: bool) -> bool:
    if head and head.has_colon:
        return False
    if heading or side_of(line):
        return True
    if not set_apart or (head and head.keyword.what in ("traits", "effect", "effects")):
        return False
    return not _starts_with_a_stat(game, line) and not any(each.key == ":" for each in line.tokens)


def _blocks(game: Game, text: str) -> Iterator[Block]:
    """A name has its side after it, or is a heading, or comes first or after a gap."""
    block, level, set_apart = None, 0, True
    for number, source in enumerate(LINE_BREAK.split(text), start=1):
        if _RULE.fullmatch(source):
            set_apart = True
            continue
        marks = _MARKS.match(source)
        assert marks
        line, depth = Line(number, source, marks.end()), len(marks["heading"] or "")
        words = [each.key for each in line.tokens if each.key != ":"]
        if (not words and not line.flaw) or (block and len(words) == 1 and words[0] in _SECTIONS):
            continue
        head = head_of(game, line)
        if block is None and (
            not line.tokens or (head and head.has_colon) or (_has_hitpoints(line) and not side_of(line))
        ):
            raise line.fault(
                "a stat block starts with a name",
                "Put a line above this, such as: Goblin (foes)",
                0,
                len(line.tokens),
            )
        if block is None or (
            line.tokens and _is_a_name(game, line, head, set_apart=set_apart, heading=depth > 0)
        ):
            is_a_title = (
                block
                and not block.lines
                and level
                and (depth > level or not depth)
                and not side_of(block.name)
            )
            if block and not is_a_title:
                yield block
            block, level = Block(line, []), depth
        else:
            block.lines.append((line, head))
        set_apart = False
    if block:
        yield block


def _has_hitpoints(line: Line) -> bool:
    return any(line.has(words, 0) and re.match(r"[:0-9]|none$", line[len(words)].key) for words in _HITPOINTS)


def read_text(game: Game, text: str) -> Reading:
    """All that can be read, and what is wrong with the rest."""
    reading = Reading([], [], {})
    if len(text) > MAX_TEXT:
        reading.faults.append(TextFault(1, 1, 1, f"a text has at most {MAX_TEXT:,} characters", "Split it."))
        return reading
    try:
        for block in _blocks(game, text):
            reader = BlockReader(game, block)
            if combatant := reader.read():
                reading.combatants.append(combatant)
            reading.faults.extend(reader.faults)
            reading.terms[block.name.number] = reader.terms
            if len(reading.faults) >= MAX_FAULTS:
                cause = f"reading stopped here, after {MAX_FAULTS} faults"
                raise TextFault(reading.faults[-1].line, 1, 1, cause, "Is it a stat block for this game?")
    except TextFault as fault:
        reading.faults.append(fault)
    if not (reading.combatants or reading.faults):
        reading.faults.append(
            TextFault(1, 1, 1, "there is no stat block", "Start with a name, such as: Goblin (foes)")
        )
    return reading


def read_combatants(game: Game, text: str) -> list[Combatant]:
    """Raises the first TextFault, if there is any."""
    reading = read_text(game, text)
    if reading.faults:
        raise reading.faults[0]
    return reading.combatants
