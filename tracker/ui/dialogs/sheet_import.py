"""The preview of a spreadsheet: which column goes to which field, and what cannot be read."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QGridLayout, QPlainTextEdit, QWidget

from tracker.errors import Refusal
from tracker.exchange.sheets import columns
from tracker.exchange.sheets.cells import Sheet
from tracker.exchange.sheets.roster import Reading, Table
from tracker.exchange.sources import with_stats_of
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.storage.library_entry import LibraryEntry
from tracker.ui import theme, widgets
from tracker.ui.dialogs.library_merge import put_in_library
from tracker.ui.dialogs.sheet_choices import SheetChoices
from tracker.ui.figures import Figures
from tracker.ui.session import Session
from tracker.words import counted

_ROWS_SHOWN = 200


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        session: Session,
        sheet: Sheet,
        source: str,
        bring_in: Callable[[Sequence[Combatant], str], None],
    ) -> None:
        self._session, self._bring_in, self._owner = session, bring_in, parent
        self._take(sheet)
        super().__init__(parent)
        self.setWindowTitle(widgets.title(f"Import {source}"))
        self.choices = SheetChoices(sheet, self._reopen, self._choose_header)
        self.mappers: dict[int, widgets.Combo] = {}
        self._columns = widgets.scrolling(QWidget())
        self.roster = Figures("What will be imported")
        self.report = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, placeholderText="Every cell was read."
        )
        self.report.setAccessibleName("Problems and notices")
        self.report.setMaximumHeight(10 * self.fontMetrics().height())
        self.to_library = widgets.button("", partial(self._use, self._to_library))
        self.to_encounter = widgets.button("", partial(self._use, self._add), default=True)
        panes = widgets.row(self._columns, self.roster)
        foot = widgets.row(None, widgets.button("Cancel", self.reject), self.to_library, self.to_encounter)
        self.setLayout(widgets.column(self.choices, panes, self.report, foot, margin=12, grow=panes))
        self.resize(66 * self.fontMetrics().height(), 39 * self.fontMetrics().height())
        self._show_table()
        self.to_encounter.setFocus()

    def _take(self, sheet: Sheet, header: int | None = None) -> None:
        sheet = sheet._replace(header=header)
        game = with_stats_of(self._session.encounter.game, sheet)
        self._table = Table(game, sheet, new_characters=True)
        self._game, self._sheet = game, sheet

    def _reopen(self) -> None:
        try:
            self._take(self.choices.opened(self._session.encounter.game))
        except Refusal as refusal:
            self._show_columns(QGridLayout())
            self._show(Reading([], [f"It cannot be read that way: {str(refusal).rstrip('.')}."], []))
            self.choices.header.setEnabled(False)
        else:
            self._show_table()

    def _choose_header(self) -> None:
        self._take(self._sheet, self.choices.header.chosen)
        self._show_table()

    def _show_table(self) -> None:
        self.choices.offer_headers(self._sheet, self._table.header)
        self.choices.header.setEnabled(True)
        self._show_columns(self._mapping_grid())
        self._read()

    def _show_columns(self, grid: QGridLayout) -> None:
        self._columns.setWidget(content := widgets.holding(widgets.column(grid, None)))
        widgets.tab_after(self.choices.header, content)

    def _mapping_grid(self) -> QGridLayout:
        table, grid, self.mappers = self._table, QGridLayout(), {}
        choices: dict[str | None, str] = {None: "(not used)"}
        choices |= {
            key: columns.target_of(self._game, key).title
            for key in columns.keys_for(self._game, table.mapping)
        }
        for place, text in enumerate(("Column", "For example", "Goes to")):
            grid.addWidget(widgets.label(text, bold=True), 0, place)
            grid.setColumnStretch(place, (2, 2, 3)[place])
        for column, header in enumerate(table.headers):
            cells = table.cells(column)
            if header or cells:
                mapper = self.mappers[column] = widgets.Combo(
                    f"Column {header or column + 1} goes to", choices
                )
                mapper.choose(table.mapping[column])
                mapper.activated.connect(self._read)
                for place, (text, role) in enumerate(
                    ((header or f"Column {column + 1}", theme.INK), (next(iter(cells), ""), theme.MUTED))
                ):
                    grid.addWidget(
                        widgets.OneLine(" ".join(text.split())[:40], role=role),
                        column + 1,
                        place,
                    )
                grid.addWidget(mapper, column + 1, 2)
        return grid

    def _read(self) -> None:
        for column, mapper in self.mappers.items():
            self._table.mapping[column] = mapper.chosen
        self._show(self._table.read())

    def _show(self, reading: Reading) -> None:
        self._reading = reading
        no_hitpoints = "to fill in" if self._game.needs_hitpoints else "none"
        rows = [
            [
                each.combatant.name,
                str(each.copies),
                each.combatant.side,
                hitpoints.in_figures(each.combatant) if each.combatant.max_hp else no_hitpoints,
                ", ".join(ability.name for ability in each.combatant.abilities),
            ]
            for each in reading.found[:_ROWS_SHOWN]
        ]
        self.roster.show_rows(["Name", "Count", "Side", "Hitpoints", "Attacks"], rows)
        problems = [f"⚠ {problem}" for problem in reading.problems[:_ROWS_SHOWN]]
        self.report.setPlainText("\n".join([*problems, *reading.notices]))
        count, rest = sum(each.copies for each in reading.found), "the other " if reading.problems else ""
        self.to_encounter.setText(f"Add {rest}{counted(count, 'combatant')} to the encounter")
        self.to_library.setText(
            f"Add {rest}{counted(len(reading.found), 'entry', 'entries')} to the &library"
        )
        self.to_encounter.setEnabled(count > 0)
        self.to_library.setEnabled(bool(reading.found))

    def _use(self, task: Callable[[], None]) -> None:
        try:
            task()
        except Refusal as refusal:
            self.report.setPlainText(f"⚠ {refusal}")
        else:
            self.accept()

    def _add(self) -> None:
        self._bring_in(self._reading.recruits(), "Import")

    def _to_library(self) -> None:
        entries = [
            LibraryEntry(
                system=self._game.id,
                setup=self._game.own_name,
                kind="creature",
                tags=each.tags,
                hit_dice=each.hit_dice,
                combatant=replace(each.combatant, initiative=None),
            )
            for each in self._reading.found
        ]
        put_in_library(self._owner, self._session, entries)
