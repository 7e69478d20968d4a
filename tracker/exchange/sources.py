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
        return from_text(game, text)._replace(notices=notices)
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
        return as_sheet()
    reading = read_text(game, text.rstrip("\x1a\x00"))
    if not reading.combatants:
        with suppress(Refusal):
            table = Table(game, sheet := as_sheet())
            if "name" in table.mapping and (table.read().found or len(set(table.mapping) - {None}) > 2):
                return sheet
    return StatBlocks(text, reading)
