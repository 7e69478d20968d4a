"""Result tables: shown with the cell that came up, or copied and edited as house rules."""

from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableWidget, QTableWidgetItem, QWidget

from tracker.rules.grid import Grid
from tracker.schema.fields import Field
from tracker.ui import theme, widgets


class GridView(QTableWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setTabKeyNavigation(False)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._shown: tuple[object, ...] = ()
        theme.size_font(self, 0.86, False)

    def show_grid(self, grid: Grid, row: str = "", column: str = "") -> None:
        if self._shown == (grid, row, column, theme.colours()):
            return
        self._shown = (grid, row, column, theme.colours())
        blocked = self.blockSignals(True)
        self.setAccessibleName(f"The {grid.title} table")
        self.setRowCount(len(grid.rows))
        self.setColumnCount(len(grid.columns))
        self.setVerticalHeaderLabels(grid.rows)
        self.setHorizontalHeaderLabels(grid.columns)
        for y, cells in enumerate(grid.cells):
            for x, text in enumerate(cells):
                came_up = (grid.rows[y], grid.columns[x]) == (row, column)
                item = QTableWidgetItem(f"▶ {text}" if came_up else text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                if came_up:
                    item.setBackground(QColor(theme.colours().turn))
                    item.setForeground(QColor(theme.colours().base))
                self.setItem(y, x, item)
        height = 2 * self.fontMetrics().height() + 3
        self.verticalHeader().setDefaultSectionSize(height)
        self.setFixedHeight(self.horizontalHeader().sizeHint().height() + len(grid.rows) * height + 4)
        self.blockSignals(blocked)

    def forget(self) -> None:
        """Cells may have been typed in, so the next grid is drawn even if it is the last one shown."""
        self._shown = ()

    def texts(self) -> tuple[tuple[str, ...], ...]:
        items = [[self.item(y, x) for x in range(self.columnCount())] for y in range(self.rowCount())]
        return tuple(tuple(item.text().strip() if item else "" for item in row) for row in items)


class GridsEditor(QWidget):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__()
        self._presets = field.extra("presets")()
        self._grids: tuple[Grid, ...] = ()
        self.source = widgets.Combo("Tables to copy", {name: name for name in self._presets})
        self.source.setMinimumContentsLength(12)
        self.copy = widgets.button("Copy and edit", lambda: self._change(self._presets[self.source.chosen]))
        self._drop = widgets.button("Remove the house tables", lambda: self._change(()))
        self._help = widgets.label(field.meta.description or "", role=theme.MUTED, wrap=True)
        self.views: list[GridView] = []
        self._pages: list[QWidget] = []
        for grid in next(iter(self._presets.values())):
            view = GridView()
            view.itemChanged.connect(self._cell_changed)
            heading = widgets.label(
                f"{grid.title.capitalize()}: the attack down the side, the defence across"
            )
            self.views.append(view)
            self._pages.append(widgets.holding(widgets.column(heading, view)))
        self.setLayout(
            widgets.column(widgets.row(self.source, self.copy, self._drop, None), self._help, *self._pages)
        )

    def show_value(self, grids: tuple[Grid, ...], *, discard: bool = False) -> None:
        self._grids = grids
        for widget in (self._drop, self._help, *self._pages):
            widget.setVisible(bool(grids))
        for view, grid in zip(self.views, grids, strict=False):
            view.show_grid(grid)

    def commit(self) -> None:
        for view in self.views:
            view.setCurrentCell(-1, -1)  # Leaving a cell ends its editing.

    def _change(self, grids: tuple[Grid, ...]) -> None:
        for view in self.views:
            view.forget()
        self.show_value(grids)
        self.edited.emit(grids)

    def _cell_changed(self) -> None:
        self._grids = tuple(
            replace(grid, cells=view.texts()) for grid, view in zip(self._grids, self.views, strict=True)
        )
        self.edited.emit(self._grids)
