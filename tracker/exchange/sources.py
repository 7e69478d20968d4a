"""What a file or the clipboard holds, known by its content."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.exchange import own_files
from tracker.exchange.encodings import decoded
from tracker.exchange.items import MAX_ITEMS, Items
from tracker.exchange.labelled import Labelled
from tracker.exchange.own_files import OwnFile
from tracker.exchange.sheets import columns
from tracker.exchange.sheets.cells import HEADER_WITHIN, MAX_BYTES, Sheet, sheet_from_text
from tracker.exchange.sheets.roster import Table
from tracker.games.catalogue import GAMES, Games
from tracker.notation.stat_text import Reading, read_text
from tracker.notation.stat_text.reader import MAX_TEXT
from tracker.rules.combatant import Combatant
from tracker.rules.formats import Format, Found, Item
from tracker.rules.game import Game
from tracker.storage import disk, json_file
from tracker.words import listed

_SIGN_OF_A_BLOCK = re.compile(
    r"(?i)\b(?:hit\s?points|hp)[*_:\s]{1,8}[0-9]|\((?:party|foes?|neutral)\)|\blocation\s[^:\r\n]{1,200}:"
)
_SIGN_OF_OUR_TEXT = re.compile(r"\((?:party|foes?|neutral)\)[*_ ]{0,8}[\r\n]|[\r\n]Hitpoints [0-9]{1,7}\.")
_SIGN_OF_JSON = re.compile(r'[\s\ufeff]*+(?:\{\s*+["}]|\[\s*+[\[\]{"])')
_ABOVE_JSON = re.compile(r"(?:[\s\ufeff]*+(?:```|//)[^\n]*+\n)++")
MAX_LAID_OUT = 5_000_000
_HEAD = 100_000
"""As much of a text as is searched for a sign."""
_TOO_LARGE = f"it is larger than {MAX_BYTES // disk.MEGABYTE} MB"


class StatBlocks(NamedTuple):
    """In our own form, though they may have faults."""

    text: str
    reading: Reading
    notices: tuple[str, ...] = ()


Source = Sheet | StatBlocks | Items | OwnFile


def from_file(game: Game, path: Path, games: Games = GAMES) -> Source:
    """`game` is tried first, and is the game of whatever could be for any."""
    try:
        data = disk.read_bytes(path, json_file.MAX_BYTES)
        if len(data) > MAX_BYTES:
            return _large_file_of_ours(data)
        if data.startswith(b"PK\x03\x04"):
            from tracker.exchange.sheets.workbook import read_workbook

            return read_workbook(data, partial(columns.header_score, game))
        if data.startswith(b"\xd0\xcf\x11\xe0"):
            raise Refusal("it is an old or password-protected workbook; save it as XLSX, ODS or CSV")
        if data.startswith(b"%PDF-"):
            raise Refusal("it is a PDF; copy a stat block's text from it, and paste that")
        text, notices = decoded(data)
        source = from_text(game, text, games)
        if isinstance(source, Sheet) and source.origin:
            source = source._replace(origin=data)
        return source if isinstance(source, OwnFile) else source._replace(notices=(*notices, *source.notices))
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name or path}: {refusal}.") from None


def _large_file_of_ours(data: bytes) -> OwnFile:
    with suppress(Refusal):
        if ours := _own_file(json_file.as_utf8(data)):
            return ours
    raise Refusal(_TOO_LARGE)


def _own_file(data: bytes) -> OwnFile | None:
    found = json_file.format_of(data)
    return OwnFile(str(found), data) if found in own_files.FORMATS else None


def is_json(text: str) -> bool:
    return bool(_SIGN_OF_JSON.match(_unwrapped(text)))


def _unwrapped(text: str) -> str:
    """JSON that is copied from a page may come in a Markdown fence, or below a comment."""
    above = _ABOVE_JSON.match(text)
    return text[above.end() :].rstrip().removesuffix("```") if above else text


def from_text(game: Game, text: str, games: Games = GAMES) -> Source:
    if len(text) > MAX_BYTES:
        raise Refusal(_TOO_LARGE)
    tried = [game, *(each for each in games.values() if each.id != game.id)]
    if is_json(text):
        return _from_json(tried, _unwrapped(text).strip().strip("\ufeff\x1a\x00").encode(errors="replace"))
    if len(text) > MAX_LAID_OUT:
        if isinstance(sheet := _sheet_or_blocks(game, text), Sheet):
            return sheet
        raise Refusal(f"a text of stat blocks has at most {MAX_LAID_OUT:,} characters")
    laid_out = partial(_laid_out, tried, text)
    try:
        plain = _sheet_or_blocks(game, text)
    except Refusal:  # Prose makes a bad sheet: it may open a quotation and never close it.
        if "\x00" not in text and (found := laid_out() or _labelled(game, text)):
            return found
        raise
    if isinstance(plain, Sheet):
        is_ours = _starts_with_a_header(game, plain)
    else:
        is_ours = not plain.reading.faults or bool(_SIGN_OF_OUR_TEXT.search(text, 0, _HEAD))
    if is_ours:
        return _for_another_game(tried[1:], plain) or plain
    return laid_out() or _last_resort(game, text, plain)


def as_for(game: Game, text: str) -> Sheet | StatBlocks | Items:
    """Though it is laid out as another game's."""
    return _last_resort(game, text, _sheet_or_blocks(game, text))


def _last_resort(game: Game, text: str, plain: Sheet | StatBlocks) -> Sheet | StatBlocks | Items:
    if isinstance(plain, Sheet):
        is_ours = any(_is_a_header(game, row) for row in plain.rows[:HEADER_WITHIN])
    else:
        is_ours = bool(_SIGN_OF_OUR_TEXT.search(text, 0, _HEAD))
    return plain if is_ours else _labelled(game, text) or plain


def _labelled(game: Game, text: str) -> Items | None:
    if len(text) > MAX_TEXT:
        return None
    found = _items(game, {(lines := Labelled(game)): lines.in_text(text)})
    return found._replace(fits_any_game=True) if found else None


def _is_a_header(game: Game, row: list[str]) -> bool:
    """With a name and something more. “Name: Rat” is a line of labels."""
    keys = set(columns.suggest(game, row[:200])) - {None}
    return "name" in keys and len(keys) > 1


def _starts_with_a_header(game: Game, sheet: Sheet) -> bool:
    return _is_a_header(game, next(filter(any, sheet.rows), []))


def _laid_out(games: Sequence[Game], text: str) -> Items | None:
    found = (_items(game, {each: each.in_text(text)}) for game in games for each in game.formats())
    return next(filter(None, found), None)


def _items(game: Game, by_format: Mapping[Format, Sequence[Item]]) -> Items | None:
    formats = [each for each, items in by_format.items() if items]
    items = [item for each in formats for item in by_format[each]]
    if len(items) > MAX_ITEMS:
        raise Refusal(f"it has more than {MAX_ITEMS:,} creatures and spells")
    notices = tuple(each.notice for each in formats if each.notice)
    return Items(game, listed([each.name for each in formats]), items, notices) if items else None


def _from_json(games: Sequence[Game], data: bytes) -> Items | OwnFile:
    """One file may be in several of a game's formats, as an export with creatures and spells is."""
    if ours := _own_file(data):
        return ours
    json_file.check_depth(plain := json_file.decode_plain(data))
    for game in games:
        if found := _items(game, {each: each.in_json(plain) for each in game.formats()}):
            return found
    raise Refusal("it is JSON, but in none of the formats that the manual's page on importing lists")


def _for_another_game(games: Sequence[Game], source: Sheet | StatBlocks) -> Items | None:
    """Our own text. One fault is more likely a slip, and a game with no fixed stats would read any."""
    if isinstance(source, Sheet) or source.reading.combatants or len(source.reading.faults) < 2:
        return None
    for game in (each for each in games if not each.scores_field):
        if not (reading := read_text(game, source.text)).faults:
            return own_files.items_of(game, own_files.OWN_TEXT, map(Found, reading.combatants))
    return None


def _has_a_bodys_stats(game: Game, text: str) -> bool:
    """With these a block needs no hitpoints."""
    stats = game.anatomy.made_from if game.anatomy else ()
    return bool(stats) and all(re.search(rf"(?i)\b{name}[*_: ]{{1,8}}[0-9]", text) for name in stats)


def _sheet_or_blocks(game: Game, text: str) -> Sheet | StatBlocks:
    """A cell may hold words like a stat block's. So where no block can be read, a row that can decides."""
    as_sheet = partial(sheet_from_text, text, partial(columns.header_score, game))
    head = text[:_HEAD]
    if not (_SIGN_OF_A_BLOCK.search(head) or _has_a_bodys_stats(game, head)):
        return as_sheet() if game.needs_hitpoints else _without_hitpoints(game, text, as_sheet())
    reading = read_text(game, text.rstrip("\x1a\x00"))
    if not reading.combatants:
        with suppress(Refusal):
            table = Table(game, sheet := as_sheet())
            # A name alone proves nothing: any line would pass for one.
            has_hitpoints = any(each.combatant.max_hp for each in table.read().found)
            if "name" in table.mapping and (has_hitpoints or len(set(table.mapping) - {None}) > 2):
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
    if isinstance(source, StatBlocks):
        return with_stats_named_by(game, source.reading.combatants)
    if game.named_stats or not game.scores_field:
        return game
    table = Table(game, source)
    spare = (
        column for column, key in enumerate(table.mapping) if key is None and table.holds_numbers(column)
    )
    return _with_stats(game, [table.headers[column] for column in spare])


def with_stats_named_by(game: Game, things: Sequence[object]) -> Game:
    if game.named_stats or not game.scores_field:
        return game
    scores = (getattr(each.stats, game.scores_field) for each in things if isinstance(each, Combatant))
    return _with_stats(game, [name for each in scores for name in each])


def _with_stats(game: Game, names: Sequence[str]) -> Game:
    for name in dict.fromkeys(names):
        with suppress(ValueError):
            game = game.with_stats((name,))
    return game
