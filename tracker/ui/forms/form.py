"""A stat block as a grid of editors, in the game's own groups and words."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any, get_origin

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.rules.game import Game
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import Field, Name, labelled_fields
from tracker.ui import theme, widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.editors import ChoiceEditor, FlagEditor, NotesEditor, TextEditor
from tracker.ui.forms.lists import EffectField, ListEditor

_TYPED = (TextEditor, NotesEditor)
Suggest = Mapping[str, Callable[[], Sequence[str]]]


def game_words(game: Game) -> dict[str, Callable[[], Sequence[str]]]:
    return {
        "damage_types": lambda: game.damage_types,
        "persistent_types": lambda: game.persistent_types,
        "condition_names": lambda: list(game.conditions),
    }


class Form(QWidget):
    edited = Signal(str, object)
    """A field's name and its new value. `value` has it already."""
    done = Signal()

    def __init__(
        self,
        block: type[Struct],
        suggest: Suggest | None = None,
        *,
        only: Collection[str] | None = None,
        titles: Mapping[str, str] | None = None,
        columns: int = 2,
        live: bool = False,
    ) -> None:
        super().__init__()
        self.value: Any = None
        self.editors: dict[str, Any] = {}
        self._suggest, self._live, self._columns = suggest or {}, live, columns
        self._labels: dict[str, QLabel] = {}
        self._faults: dict[str, QLabel] = {}
        self._invalid = ""
        self._emitting: tuple[str, Any] | None = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        for column in range(columns):
            self._grid.setColumnStretch(2 * column + 1, 1)
        groups: dict[str, list[Field]] = {"": []}
        for field in sorted(labelled_fields(block), key=lambda field: field.name != "name"):
            if only is None or field.name in only:
                groups.setdefault(field.label if _is_list(field) else field.group, []).append(field)
        # The fields of a base class come first in a struct, but these matter least.
        for name in sorted(groups, key=lambda name: (name == "More", any(map(_is_list, groups[name])))):
            self._add_group(name, groups[name], titles or {})

    def _add_group(self, heading: str, fields: list[Field], titles: Mapping[str, str]) -> None:
        grid, width = self._grid, 2 * self._columns
        if heading:
            label = widgets.label(heading, bold=True, role=theme.ACCENT)
            label.setContentsMargins(0, 6, 0, 0)
            grid.addWidget(label, grid.rowCount(), 0, 1, width)
        line, column = grid.rowCount(), 0
        fault = widgets.label(role=theme.ALARM, wrap=True)
        for field in fields:
            editor = self.editors[field.name] = self._editor(field)
            span = 2 if _is_short(field, roomy=self._live) else width
            if column + span > width:
                line, column = line + 1, 0
            editor.setToolTip(widgets.tip(field.meta.description or ""))
            if field.type is bool or _is_list(field) or field.extra("multiline"):
                grid.addWidget(editor, line, column, 1, span)
            else:
                label = self._labels[field.name] = widgets.label(titles.get(field.name, field.label))
                grid.addWidget(label, line, column, Qt.AlignmentFlag.AlignVCenter)
                grid.addWidget(editor, line, column + 1, 1, span - 1)
            column += span
            editor.edited.connect(partial(self._edited, field.name))
            self._faults[field.name] = fault
            if isinstance(editor, _TYPED):
                editor.faulted.connect(self._show_faults)
            if isinstance(editor, TextEditor):
                editor.done.connect(self.done)
        grid.addWidget(fault, line + 1, 0, 1, width)
        fault.hide()

    def _editor(self, field: Field) -> Any:
        if field.type is bool:
            return FlagEditor(field)
        if field.choices:
            choice = ChoiceEditor(field)
            if self._live:  # A dialog has room that the panel beside the list has not.
                choice.setMinimumContentsLength(min(max(map(len, field.choices.values())), 11))
            return choice
        if field.type is Effect:
            return EffectField(field, self._item_dialog)
        if field.extra("multiline"):
            return NotesEditor(field)
        if field.extra("presets"):
            from tracker.ui.forms.grids import GridsEditor

            return GridsEditor(field)
        if _is_list(field):
            return ListEditor(field, self._item_dialog)
        words = field.extra("suggest")
        suggestions = self._suggest.get(words) if isinstance(words, str) else words and (lambda: words)
        return TextEditor(field, suggestions, live=self._live)

    def _item_dialog(self, parent: QWidget, item: Any, then: Callable[[object], None]) -> None:
        form = Form(type(item), self._suggest, live=True)
        form.show_value(item)
        if isinstance(item, Effect):
            follow_duration(form)
        widgets.pop_up(FormDialog(parent, item.title, form, None, use=lambda: then(form.valid_value())))
        form.focus()

    def show_value(self, value: Any, *, discard: bool = False) -> None:
        if value is not self.value or discard:
            self.value, self._invalid = value, ""
            for name, editor in self.editors.items():
                editor.show_value(getattr(value, name), discard=discard)

    def _edited(self, name: str, new: object) -> None:
        before = self.value
        try:
            self.value = replace(before, **{name: new})
        except ValueError as error:  # Each field is sound, but not all of them together.
            self._invalid = str(error)
            widgets.show_text(self._faults[name], self._invalid)
            return
        self._invalid = ""
        self._show_faults()
        self._emitting = name, before
        self.edited.emit(name, new)
        self._emitting = None

    def refuse(self, cause: str) -> None:
        """For whoever is handling `edited`: the value cannot be taken. Any other form ignores this."""
        if self._emitting:
            name, self.value = self._emitting
            editor, held = self.editors[name], getattr(self.value, name)
            if hasattr(editor, "refuse"):
                editor.refuse(held, cause)
            else:
                editor.show_value(held)

    def _field_faults(self) -> dict[str, str]:
        texts = {name: each for name, each in self.editors.items() if isinstance(each, _TYPED)}
        return {
            name: f"{editor.field.label}: {editor.fault}" for name, editor in texts.items() if editor.fault
        }

    def _show_faults(self) -> None:
        shown = {self._faults[name]: fault for name, fault in self._field_faults().items()}
        for label in set(self._faults.values()):
            widgets.show_text(label, shown.get(label, ""))

    def commit(self) -> None:
        for editor in self.editors.values():
            editor.commit()

    @property
    def fault(self) -> str:
        return next(iter(self._field_faults().values()), self._invalid)

    def valid_value(self) -> Any:
        """Raises a Refusal while any field is wrong."""
        self.commit()
        if wrong := next(iter(self._field_faults()), None):
            self.focus(wrong)
        if self.fault:
            raise Refusal(self.fault)
        return self.value

    def set_usable(self, name: str, usable: bool) -> None:
        for widget in filter(None, (self.editors[name], self._labels.get(name))):
            widget.setEnabled(usable)

    def focus(self, name: str = "") -> None:
        editor = self.editors[name] if name else next(iter(self.editors.values()))
        editor.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(editor, TextEditor):
            editor.selectAll()  # Qt leaves this out in a window that is not yet active.


def follow_duration(form: Form) -> None:
    """A condition's number of rounds matters for only one of its durations."""

    def follow() -> None:
        form.set_usable("rounds", form.value.lasts == "rounds")

    form.edited.connect(follow)
    follow()


def _is_list(field: Field) -> bool:
    return get_origin(field.type) is tuple and field.type != tuple[Name, ...]


def _is_short(field: Field, *, roomy: bool) -> bool:
    if field.type is bool:
        return len(field.label) <= 20
    if field.choices:
        return max(map(len, field.choices.values())) <= (12 if roomy else 8)
    return field.type in (int, Dice) and not (field.optional and field.meta.description)
