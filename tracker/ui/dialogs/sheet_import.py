"""The preview of a spreadsheet: which column goes to which field, and what cannot be read."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QDialog, QGridLayout, QPlainTextEdit, QWidget

from tracker.errors import Refusal
from tracker.exchange.sheets import columns
from tracker.exchange.sheets.cells import Sheet
from tracker.exchange.sheets.roster import Table
from tracker.exchange.sources import with_stats_of
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.storage.library_entry import LibraryEntry
from tracker.ui import theme, widgets
from tracker.ui.dialogs.library_merge import put_in_library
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
        self._session, self._game, self._bring_in = (
            session,
            with_stats_of(session.encounter.game, sheet),
            bring_in,
        )
        self._owner = parent
        self._table = Table(self._game, sheet, new_characters=True)
        super().__init__(parent)
        self.setWindowTitle(widgets.title(f"Import {source}"))
        self.mappers: dict[int, widgets.Combo] = {}
        self.roster = Figures("What will be imported")
        self.report = QPlainTextEdit(
            readOnly=True, tabChangesFocus=True, placeholderText="Every cell was read."
        )
        self.report.setAccessibleName("Problems and notices")
        self.report.setMaximumHeight(7 * self.fontMetrics().height())
        self.to_library = widgets.button("", partial(self._use, self._to_library))
        self.to_encounter = widgets.button("", partial(self._use, self._add), default=True)
        panes = widgets.row(
            widgets.scrolling(widgets.holding(widgets.column(self._mapping_grid(), None))), self.roster
        )
        foot = widgets.row(None, widgets.button("Cancel", self.reject), self.to_library, self.to_encounter)
        self.setLayout(widgets.column(panes, self.report, foot, margin=12, grow=panes))
        self.resize(64 * self.fontMetrics().height(), 36 * self.fontMetrics().height())
        self._read()
        self.to_encounter.setFocus()

    def _mapping_grid(self) -> QGridLayout:
        table, grid = self._table, QGridLayout()
        choices: dict[str | None, str] = {None: "(not used)"}
        choices |= {key: target.title for key, target in columns.targets(self._game).items()}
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
                    ((header, theme.INK), (next(iter(cells), ""), theme.MUTED))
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
        self._reading = reading = self._table.read()
        rows = [
            [
                each.combatant.name,
                str(each.copies),
                each.combatant.side,
                hitpoints.in_figures(each.combatant),
                str(*each.combatant.abilities),
            ]
            for each in reading.found[:_ROWS_SHOWN]
        ]
        self.roster.show_rows(["Name", "Count", "Side", "Hitpoints", "Attack"], rows)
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
