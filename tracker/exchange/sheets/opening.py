"""Opening a sheet again, with the GM's choices in place of our guesses."""

from functools import partial

from tracker.exchange.encodings import decoded
from tracker.exchange.sheets.cells import Sheet, sheet_from_text
from tracker.exchange.sheets.columns import header_score
from tracker.rules.game import Game


def reopened(
    game: Game, sheet: Sheet, *, encoding: str = "", separator: str = "", worksheet: str = ""
) -> Sheet:
    """What is not given is guessed."""
    score = partial(header_score, game)
    if isinstance(sheet.origin, str):
        return sheet_from_text(sheet.origin, score, separator)
    if sheet.from_workbook:
        from tracker.exchange.sheets.workbook import read_workbook

        return read_workbook(sheet.origin, score, worksheet)
    text, notices = decoded(sheet.origin, encoding)
    return sheet_from_text(text, score, separator)._replace(notices=notices, origin=sheet.origin)
