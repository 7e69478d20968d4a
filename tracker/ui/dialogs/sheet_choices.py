"""How a spreadsheet is opened: its worksheet, or its encoding and separator, and its header row."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from tracker.errors import quoted
from tracker.exchange.encodings import ENCODINGS, encoding_name, guess_encoding
from tracker.exchange.sheets.cells import HEADER_WITHIN, SEPARATORS, Sheet
from tracker.exchange.sheets.opening import reopened
from tracker.exchange.sheets.roster import NO_HEADER
from tracker.rules.game import Game
from tracker.ui import widgets


class SheetChoices(QWidget):
    def __init__(self, sheet: Sheet, reopen: Callable[[], None], header_chosen: Callable[[], None]) -> None:
        super().__init__()
        self._first = sheet
        self.worksheet = widgets.Combo("Worksheet", {name: name for name in sheet.worksheets})
        self.worksheet.choose(sheet.worksheet)
        self.encoding = widgets.Combo("Encoding")
        if isinstance(sheet.origin, bytes) and not sheet.from_workbook:
            guess = guess_encoding(sheet.origin)
            others = {key: name for key, name in ENCODINGS.items() if name != encoding_name(guess)}
            self.encoding.offer({"": encoding_name(guess)} | others)
        self.separator = widgets.Combo("Separator")
        if sheet.separator:
            self.separator.offer({sheet.separator: sheet.separator} | SEPARATORS, sheet.separator)
        self.header = widgets.Combo("Header row")
        self.header.activated.connect(lambda: header_chosen())
        layout = widgets.row()
        for text, combo, share in (
            ("&Worksheet", self.worksheet, 2),
            ("&Encoding", self.encoding, 5),
            ("&Separator", self.separator, 2),
            ("&Header row", self.header, 5),
        ):
            if combo is self.header or combo.count() > 1:
                (label := widgets.label(text)).setBuddy(combo)
                layout.addWidget(label)
                layout.addWidget(combo, share)
            if combo is not self.header:
                combo.activated.connect(lambda: reopen())
        self.setLayout(layout)

    def opened(self, game: Game) -> Sheet:
        """Raises a Refusal if it cannot be read so."""
        return reopened(
            game,
            self._first,
            encoding=self.encoding.chosen or "",
            separator=self.separator.chosen or "",
            worksheet=self.worksheet.chosen or "",
        )

    def offer_headers(self, sheet: Sheet, chosen: int) -> None:
        filled = [(index, row) for index, row in enumerate(sheet.rows) if any(row)][:HEADER_WITHIN]
        rows = {index: f"{index + 1}: {quoted(', '.join(filter(None, row)), 24)}" for index, row in filled}
        self.header.offer(rows | {NO_HEADER: "None: every row is a combatant"}, chosen)
