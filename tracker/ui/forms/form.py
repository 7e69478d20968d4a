"""A stat block as a grid of editors, in the game's own groups and words."""

from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.schema.fields import MORE, Field, defaults_of, labelled_fields, values_of
from tracker.ui import theme, widgets
from tracker.ui.forms import names
from tracker.ui.forms.context import Context
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.editors import ChoiceEditor, FlagEditor, NotesEditor, TextEditor
from tracker.ui.forms.lists import ListEditor

_TYPED = (TextEditor, NotesEditor)
# The fields of a base class come first in a struct, but these matter least.
_LONGEST_LABEL = 16
"""On one line. A longer one would widen its whole column."""
_LAST_GROUPS = {"Limits": 1, MORE: 3}


class Form(QWidget):
    """It shows the fields that apply, and any other that holds something, so nothing acts unseen."""

    edited = Signal(str, object)
    """A field's name and its new value. `value` has it already."""
    done = Signal()

    def __init__(
        self,
        block: type[Struct],
        context: Context | None = None,
        *,
        only: Collection[str] | None = None,
        titles: Mapping[str, str] | None = None,
        columns: int = 2,
        live: bool = False,
    ) -> None:
        super().__init__()
        self.value: Any = None
        self.context = context
        self.editors: dict[str, Any] = {}
        self._block, self._titles, self._live, self._columns = block, titles or {}, live, columns
        self._labels: dict[str, QLabel] = {}
        self._headings: dict[str, QWidget] = {}
        self._faults: dict[str, QLabel] = {}
        self._invalid = ""
        self._emitting: tuple[str, Any] | None = None
        self._pending: dict[str, Any] = {}
        """Edits that are sound one by one, but not yet all together."""
        self._set_aside: dict[str, Any] = {}
        """What fields held when they ceased to apply, in case they apply again."""
        self._revealed: set[str] = set()
        self._unfolded = False
        self._laid_out: object = None
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setVerticalSpacing(4)
        for column in range(columns):
            self._grid.setColumnStretch(2 * column + 1, 1)
        groups: dict[str, list[Field]] = {"": []}
        for field in sorted(
            labelled_fields(block), key=lambda field: field.name != "name" or bool(field.extra("varies"))
        ):
            if only is None or field.name in only:
                groups.setdefault(field.label if field.item_types else field.group, []).append(field)
        order = sorted(
            groups, key=lambda name: _LAST_GROUPS.get(name, 2 * any(each.item_types for each in groups[name]))
        )
        self._groups = {name: groups[name] for name in order}
        self._fields = [field for fields in self._groups.values() for field in fields]
        for name, fields in self._groups.items():
            self._make_group(name, fields)
        self._lay_out({field.name for field in self._fields}, can_fold=False)

    def _make_group(self, heading: str, fields: list[Field]) -> None:
        if heading == MORE:
            self.more = widgets.link("", self._fold)
            self._headings[heading] = self.more
        elif heading:
            self._headings[heading] = widgets.label(heading, bold=True, role=theme.ACCENT)
            self._headings[heading].setContentsMargins(0, 6, 0, 0)
        if heading:
            self._headings[heading].setParent(self)  # In this order, which is then the order of Tab.
        fault = self._faults[heading] = widgets.label(role=theme.ALARM, wrap=True)
        fault.setParent(self)
        fault.hide()
        for field in fields:
            editor = self.editors[field.name] = self._editor(field)
            editor.setParent(self)
            editor.setToolTip(widgets.tip(field.meta.description or ""))
            if not (field.type is bool or field.item_types or field.extra("multiline")):
                self._labels[field.name] = widgets.label(self._titles.get(field.name, field.label))
                self._labels[field.name].setParent(self)
                self._labels[field.name].setWordWrap(len(field.label) > _LONGEST_LABEL)
            editor.edited.connect(partial(self._edited, field))
            if isinstance(editor, _TYPED):
                editor.faulted.connect(self._show_faults)
            if isinstance(editor, TextEditor):
                editor.done.connect(self.done)

    def _editor(self, field: Field) -> Any:
        if field.type is bool:
            return FlagEditor(field)
        if field.choices:
            choice = ChoiceEditor(field)
            if self._live:  # A dialog has room that the panel beside the list has not.
                choice.setMinimumContentsLength(min(max(map(len, field.choices.values())), 11))
            return choice
        if field.extra("multiline"):
            return NotesEditor(field)
        if field.extra("presets"):
            from tracker.ui.forms.grids import GridsEditor

            return GridsEditor(field)
        if field.item_types:
            return ListEditor(field, self._item_dialog)
        words = field.extra("suggest")
        completes = (words and not isinstance(words, str)) or (
            self.context and (words or field.extra("varies"))
        )
        return TextEditor(field, partial(self._suggestions, field) if completes else None, live=self._live)

    def _suggestions(self, field: Field) -> Sequence[str]:
        words = field.variant(self._values)[1] or ()
        return names.suggested(self.context, words) if self.context and isinstance(words, str) else words

    def _item_dialog(self, parent: QWidget, item: Any, then: Callable[[object], None]) -> None:
        form = Form(type(item), self.context, live=True)
        form.show_value(item)
        widgets.pop_up(FormDialog(parent, item.title, form, None, use=lambda: then(form.valid_value())))
        form.focus()

    # Which fields are shown

    @property
    def _values(self) -> dict[str, Any]:
        return values_of(self.value) | self._pending if self.value is not None else {}

    @property
    def _features(self) -> Collection[str]:
        return self.context.features if self.context else ()

    def _fold(self) -> None:
        self._unfolded = not self._unfolded
        self._show_what_applies()

    def _show_what_applies(self) -> None:
        values, features, shown, can_fold = self._values, self._features, set(), False
        for field in self._fields:
            name, applies = field.name, field.applies(values, features)
            if (not applies or field.group == MORE) and values[name] != defaults_of(self._block).get(name):
                self._revealed.add(name)  # And it stays, or it would go while it was being emptied.
            folds = applies and field.group == MORE and name not in self._revealed
            can_fold |= folds
            if name in self._revealed or (applies and (self._unfolded or not folds)):
                shown.add(name)
            if field.extra("choices_need"):
                self.editors[name].offer(field.choices_with(features, values[name]), values[name])
            if field.extra("varies"):
                self._labels[name].setText(field.variant(values)[0])
                self.editors[name].setAccessibleName(field.variant(values)[0])
        self._lay_out(shown, can_fold=can_fold)

    def _lay_out(self, shown: set[str], *, can_fold: bool) -> None:
        if MORE in self._headings:
            self.more.setText("▾ Fewer" if self._unfolded else "▸ More")
        if self._laid_out == (shown, can_fold):
            return
        self._laid_out = shown, can_fold
        grid, width, line = self._grid, 2 * self._columns, 0
        while grid.takeAt(0):
            pass
        for group, fields in self._groups.items():
            if heading := self._headings.get(group):
                heading.setVisible(can_fold if group == MORE else any(each.name in shown for each in fields))
                grid.addWidget(heading, line, 0, 1, width, Qt.AlignmentFlag.AlignLeft)
            line, column = line + 1, 0
            for field in fields:
                editor, label = self.editors[field.name], self._labels.get(field.name)
                for widget in filter(None, (editor, label)):
                    widget.setVisible(field.name in shown)
                if field.name not in shown:
                    continue
                span = 2 if _is_short(field, roomy=self._live) else width
                if column + span > width:
                    line, column = line + 1, 0
                if label:
                    grid.addWidget(label, line, column, Qt.AlignmentFlag.AlignVCenter)
                grid.addWidget(editor, line, column + bool(label), 1, span - bool(label))
                column += span
            grid.addWidget(self._faults[group], line + 1, 0, 1, width)
            line += 2

    # The value

    def show_value(self, value: Any, *, discard: bool = False) -> None:
        if value is not self.value or discard:
            self.value, self._invalid, self._pending = value, "", {}
            if discard:
                self._revealed, self._set_aside = set(), {}
            self._show_what_applies()
            for name, editor in self.editors.items():
                editor.show_value(getattr(value, name), discard=discard)
            self._show_faults()

    def _follow(self, before: Mapping[str, Any]) -> None:
        """Empty the fields that an edit has left meaningless, and refill those that apply again."""
        features = self._features
        for field in self._fields:
            name, now = field.name, self._values
            applied, applies = field.applies(before, features), field.applies(now, features)
            same_meaning = field.variant(before) == field.variant(now)
            if applied == applies and same_meaning:
                continue
            if applied:
                self._set_aside[f"{name} {field.variant(before)[0]}"] = before[name]
            empty = defaults_of(self._block)[name] if applied else now[name]
            held = self._set_aside.get(f"{name} {field.variant(now)[0]}", empty) if applies else empty
            self._pending[name] = held
            self._revealed.discard(name)
            self.editors[name].show_value(held, discard=True)

    def _edited(self, field: Field, new: object) -> None:
        before, values = self.value, self._values
        self._pending[field.name] = new
        self._follow(values)
        try:
            self.value = replace(before, **self._pending)
        except ValueError as error:
            self._invalid = str(error)[:1].upper() + str(error)[1:]
        else:
            self._invalid, self._pending = "", {}
        self._show_what_applies()
        self._show_faults()
        if self._invalid:
            widgets.show_text(self._faults[field.label if field.item_types else field.group], self._invalid)
            return
        self._emitting = field.name, before
        self.edited.emit(field.name, new)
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
        faults = self._field_faults()
        self._revealed |= {each.name for each in self._groups.get(MORE, ()) if each.name in faults}
        for group, fields in self._groups.items():
            widgets.show_text(
                self._faults[group], next((faults[each.name] for each in fields if each.name in faults), "")
            )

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

    def label_width(self) -> int:
        return max(
            (each.sizeHint().width() for each in self._labels.values() if not each.isHidden()), default=0
        )

    def indent(self, width: int) -> None:
        """So that its editors line up with those of another form."""
        self._grid.setColumnMinimumWidth(0, width)

    def set_usable(self, name: str, usable: bool) -> None:
        for widget in filter(None, (self.editors[name], self._labels.get(name))):
            widget.setEnabled(usable)

    def focus(self, name: str = "") -> None:
        shown = [each for each in self.editors.values() if not each.isHidden()]
        editor = self.editors[name] if name else next(iter(shown), self)
        editor.setFocus(Qt.FocusReason.TabFocusReason)
        if isinstance(editor, TextEditor):
            editor.selectAll()  # Qt leaves this out in a window that is not yet active.


def _is_short(field: Field, *, roomy: bool) -> bool:
    if field.type is bool:
        return len(field.label) <= 20
    if field.choices:
        return max(map(len, field.choices.values())) <= (12 if roomy else 8)
    return field.type in (int, Dice) and not (field.optional and field.meta.description)
