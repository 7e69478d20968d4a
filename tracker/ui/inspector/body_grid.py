"""A body's locations as a grid of editors, one row each."""

from collections.abc import Callable
from functools import partial
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from tracker.errors import Refusal
from tracker.rules import body_edits
from tracker.rules.locations import Body, Location, faces_striking
from tracker.schema.fields import labelled_fields
from tracker.ui import theme, widgets
from tracker.ui.forms.editors import FlagEditor, TextEditor

FIELDS = {field.name: field for field in labelled_fields(Location)}
_HEADINGS = {
    "name": "Location",
    "up_to": "d20",
    "hp": "HP",
    "max_hp": "Max",
    "armor": "Armour",
    "vital": "Vital",
}
_ROW_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class _Row:
    def __init__(self, live: bool) -> None:
        self.texts = {name: TextEditor(FIELDS[name], live=live) for name in _HEADINGS if name != "vital"}
        self.vital = FlagEditor(FIELDS["vital"])
        self.vital.setText("")
        self.editors: dict[str, TextEditor | FlagEditor] = {**self.texts, "vital": self.vital}
        self.lowest_face = widgets.label(role=theme.MUTED)
        self.lowest_face.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.remove = QToolButton(autoRaise=True)
        self.remove.setText("✕")
        self.remove.setToolTip("Remove this location")
        self.cells: list[QWidget] = [*self.editors.values(), self.remove]
        for name, editor in self.editors.items():
            editor.setToolTip(widgets.tip(FIELDS[name].meta.description or FIELDS[name].label))
        for name, text in self.texts.items():
            if name != "name":
                text.setMinimumWidth(0)
                text.setMaximumWidth(text.fontMetrics().horizontalAdvance("-000") + 8)

    @property
    def parts(self) -> list[QWidget]:
        """One for each column."""
        return [self.cells[0], self.lowest_face, *self.cells[1:]]

    def show_place(self, place: Location, faces: list[int], *, discard: bool) -> None:
        for name, editor in self.editors.items():
            editor.show_value(getattr(place, name), discard=discard)
            editor.setAccessibleName(f"{place.name}: {FIELDS[name].label}")
        self.remove.setAccessibleName(f"Remove the {place.name}")
        self.lowest_face.setText(f"{faces[0]} –" if faces else "none")


class BodyGrid(QWidget):
    """Tab goes along a row, and Up and Down go along a column."""

    removing = Signal(int)
    done = Signal()

    def __init__(self, change: Callable[[Body], None], *, live: bool) -> None:
        """`change` takes each edited body, or raises a Refusal."""
        super().__init__()
        self._change, self._live = change, live
        self._body: Body = ()
        self._rows: list[_Row] = []
        self._fault = widgets.label(role=theme.ALARM, wrap=True)
        self._grid = QGridLayout()
        self._grid.setSpacing(2)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnMinimumWidth(1, self.fontMetrics().horizontalAdvance(" none"))
        for column, heading in zip((0, 2, 3, 4, 5, 6), _HEADINGS.values(), strict=True):
            label = widgets.label(heading, role=theme.MUTED, scale=0.86)
            label.setContentsMargins(2, 0, 2, 0)
            self._grid.addWidget(label, 0, column)
        self.setLayout(widgets.column(self._grid, self._fault))

    def show_body(self, body: Body, *, discard: bool = False) -> None:
        discard = discard or len(body) != len(self._body)  # Rows may now stand for other locations.
        self._body, faces = body, faces_striking(body)
        while len(self._rows) < len(body):
            self._add_row()
        for number, row in enumerate(self._rows):
            place = body[number] if number < len(body) else Location()
            row.show_place(place, faces.get(place.name, []), discard=discard or number >= len(body))
            for part in row.parts:
                part.setVisible(number < len(body))
        self._show_fault()

    def _add_row(self) -> None:
        number, row = len(self._rows), _Row(self._live)
        self._rows.append(row)
        for column, part in enumerate(row.parts):
            self._grid.addWidget(part, number + 1, column)
        self._grid.setAlignment(row.vital, Qt.AlignmentFlag.AlignCenter)
        for name, editor in row.editors.items():
            editor.edited.connect(partial(self._edited, number, name))
        for text in row.texts.values():
            text.faulted.connect(self._show_fault)
            text.done.connect(self.done)
        row.remove.clicked.connect(lambda: self.removing.emit(number))
        for cell in row.cells:
            cell.installEventFilter(self)

    def _edited(self, number: int, name: str, value: Any) -> None:
        body, place = self._body, self._body[number]
        edited = (
            body_edits.with_maximum(place, value) if name == "max_hp" else replace(place, **{name: value})
        )
        try:
            self._change((*body[:number], edited, *body[number + 1 :]))
        except Refusal as refusal:
            if text := self._rows[number].texts.get(name):
                text.refuse(getattr(place, name), str(refusal))

    def eventFilter(self, cell: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if step := _ROW_STEPS.get(Qt.Key(event.key()), 0):
            number, row = next((number, row) for number, row in enumerate(self._rows) if cell in row.cells)
            if 0 <= number + step < len(self._body):
                self.focus(number + step, next(at for at, each in enumerate(row.cells) if each is cell))
        return bool(step)

    def focus(self, number: int, column: int = 0) -> None:
        self._rows[number].cells[column].setFocus(Qt.FocusReason.TabFocusReason)

    def commit(self) -> None:
        for row in self._rows:
            for text in row.texts.values():
                text.commit()

    @property
    def fault(self) -> str:
        texts = (text for row in self._rows for text in row.texts.values())
        return next((f"{text.accessibleName()}: {text.fault}" for text in texts if text.fault), "")

    def _show_fault(self) -> None:
        widgets.show_text(self._fault, self.fault[:1].upper() + self.fault[1:])
