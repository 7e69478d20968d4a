"""A table that the rules read a result from, and that a GM may copy and change."""

from tracker.schema.fields import Block, Name


class Grid(Block, frozen=True):
    title: Name
    rows: tuple[Name, ...]
    columns: tuple[Name, ...]
    cells: tuple[tuple[Name, ...], ...]

    def __post_init__(self) -> None:
        if [len(row) for row in self.cells] != [len(self.columns)] * len(self.rows):
            raise ValueError(f"the table “{self.title}” needs one cell for each row and column")

    def cell(self, row: str, column: str) -> str:
        return self.cells[self.rows.index(row)][self.columns.index(column)]
