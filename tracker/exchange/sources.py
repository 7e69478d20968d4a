"""What a file or the clipboard holds, known by its content: rows of cells, or stat blocks."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.exchange.encodings import decoded
from tracker.exchange.sheets import columns
from tracker.exchange.sheets.cells import MAX_BYTES, Sheet, sheet_from_text
from tracker.exchange.sheets.roster import Table
from tracker.notation.stat_text import Reading, read_text
from tracker.rules.game import Game
from tracker.storage import disk

_SIGN_OF_A_BLOCK = re.compile(
    r"(?i)\b(?:hit\s?points|hp)[*_:\s]{1,8}[0-9]|\((?:party|foes?|neutral)\)|\blocation\s[^:\r\n]{1,200}:"
)


class StatBlocks(NamedTuple):
    text: str
    reading: Reading
    notices: tuple[str, ...] = ()


def from_file(game: Game, path: Path) -> Sheet | StatBlocks:
    try:
        data = disk.read_bytes(path, MAX_BYTES)
        if data.startswith(b"PK\x03\x04"):
            from tracker.exchange.sheets.workbook import read_workbook

            return read_workbook(data, partial(columns.header_score, game))
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Refusal("it is an old or password-protected workbook; save it as XLSX, ODS or CSV")
        text, notices = decoded(data)
        source = from_text(game, text)
        return source._replace(notices=(*notices, *source.notices))
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name or path}: {refusal}.") from None


def _has_a_bodys_stats(game: Game, text: str) -> bool:
    """With these a block needs no hitpoints."""
    stats = game.anatomy.made_from if game.anatomy else ()
    return bool(stats) and all(re.search(rf"(?i)\b{name}[*_: ]{{1,8}}[0-9]", text) for name in stats)


def from_text(game: Game, text: str) -> Sheet | StatBlocks:
    """A cell may hold words like a stat block's. So where no block can be read, a row that can decides."""
    as_sheet = partial(sheet_from_text, text, partial(columns.header_score, game))
    head = text[:100_000]
    if not (_SIGN_OF_A_BLOCK.search(head) or _has_a_bodys_stats(game, head)):
        return as_sheet() if game.needs_hitpoints else _without_hitpoints(game, text, as_sheet())
    reading = read_text(game, text.rstrip("\x1a\x00"))
    if not reading.combatants:
        with suppress(Refusal):
            table = Table(game, sheet := as_sheet())
            if "name" in table.mapping and (table.read().found or len(set(table.mapping) - {None}) > 2):
                return sheet
    return StatBlocks(text, reading)


def _without_hitpoints(game: Game, text: str, sheet: Sheet) -> Sheet | StatBlocks:
    """Where a name is enough, text with no header is stat blocks, or else a name on each line."""
    rows = [row for row in sheet.rows if any(row)]
    if not rows or "name" in Table(game, sheet).mapping:
        return sheet
    reading, has_colon = read_text(game, text.rstrip("\x1a\x00")), ":" in text
    is_numbered = rows[0][0][-1:].isdecimal()  # Then “Goblin 2” on the next line is no stat.
    is_list = not has_colon and all(not any(row[1:]) for row in rows)
    if is_list and (reading.faults or is_numbered):
        return Sheet([["name"], *sheet.rows], ("Each line was taken for a name.",))
    is_table = not has_colon and any(rows[0][1:])
    return sheet if is_table else StatBlocks(text, reading)


def with_stats_of(game: Game, source: Sheet | StatBlocks) -> Game:
    """A game whose stats are yet to be named, with the source's own: in a sheet, its spare numbers."""
    if game.named_stats or not game.scores_field:
        return game
    if isinstance(source, StatBlocks):
        names = [
            name for each in source.reading.combatants for name in getattr(each.stats, game.scores_field)
        ]
    else:
        table = Table(game, source)
        names = [
            header
            for column, header in enumerate(table.headers)
            if table.mapping[column] is None and table.holds_numbers(column)
        ]
    for name in dict.fromkeys(names):
        with suppress(ValueError):
            game = game.with_stats((name,))
    return game
