"""An editor for each kind of plain field. Each has `show_value`, `commit`, and an `edited` signal."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtCore import QEvent, QStringListModel, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QPalette
from PySide6.QtWidgets import QApplication, QCheckBox, QCompleter, QLineEdit, QPlainTextEdit

from tracker.errors import Refusal
from tracker.schema.field_text import read_field, write_field
from tracker.schema.fields import Field
from tracker.ui import theme, widgets
from tracker.words import same_word

_NOTES_KEPT_WITHIN_MS = 800


class TextEditor(QLineEdit):
    """Numbers, dice, words and lists of them, checked as they are typed. Only sound values are emitted."""

    edited = Signal(object)
    faulted = Signal(str)
    done = Signal()

    def __init__(
        self, field: Field, suggestions: Callable[[], Sequence[str]] | None = None, *, live: bool = False
    ) -> None:
        """A live editor emits at each key, and leaves Enter and Escape to its dialog."""
        super().__init__()
        self.field, self.fault = field, ""
        self._value: Any = None
        self._live, self._suggestions = live, suggestions
        self.setAccessibleName(f"{field.group} {field.label}".strip())
        self.setMinimumWidth(44)
        if field.type is not int or field.optional:
            self.setPlaceholderText(field.meta.description or "")
        self.textEdited.connect(self._typed)
        if suggestions:
            arrow = self.addAction(theme.down_arrow(), QLineEdit.ActionPosition.TrailingPosition)
            arrow.setToolTip("The names to choose from (Down)")
            arrow.triggered.connect(self._offer_all)

    def show_value(self, value: Any, *, discard: bool = False) -> None:
        """What is being typed stays, unless `discard` is set."""
        unchanged, self._value = value == self._value, value
        if discard or not (self.isModified() and (unchanged or self._live)):
            if self.text() != write_field(value) or self.isModified():
                self.setText(write_field(value))
                self.setCursorPosition(0)
            self._set_fault("")

    def _typed(self) -> None:
        try:
            read_field(self.field, self.text())
        except Refusal as refusal:
            self._set_fault(str(refusal))
            return
        self._set_fault("")
        if self._live:
            self._emit()

    def _set_fault(self, fault: str) -> None:
        if fault != self.fault:
            self.fault, palette = fault, QPalette()
            if fault:
                palette.setColor(QPalette.ColorRole.Text, theme.colours().alarm)
            self.setPalette(palette)
            self.faulted.emit(fault)

    def refuse(self, held: Any, cause: str) -> None:
        """What was typed stays in sight with the reason, though the field still holds `held`."""
        self._value = held
        self.setModified(True)
        self._set_fault(cause)

    def commit(self) -> None:
        if self.isModified() and not self.fault:
            self.setModified(False)
            self._emit()

    def _emit(self) -> None:
        value = read_field(self.field, self.text())
        if value != self._value:
            self._value = value
            self.edited.emit(value)

    def focusInEvent(self, event: QFocusEvent) -> None:
        if self._suggestions and event.reason() != Qt.FocusReason.PopupFocusReason:
            if self.completer() is None:
                completer = QCompleter(self, caseSensitivity=Qt.CaseSensitivity.CaseInsensitive)
                completer.activated.connect(self._completed)
                self.setCompleter(completer)
            self.completer().setModel(QStringListModel(list(self._suggestions()), self.completer()))
        super().focusInEvent(event)

    def _offer_all(self) -> None:
        self.setFocus()
        if completer := self.completer():
            completer.setCompletionPrefix("")
            completer.complete()

    def _completed(self, text: str) -> None:
        self.setText(text)
        self.setModified(True)
        self._typed()

    @property
    def _offered(self) -> list[str]:
        """The names in the popup, while it is open."""
        completer = self.completer()
        if not (completer and (popup := completer.popup()) and popup.isVisible()):
            return []
        model = completer.completionModel()
        return [model.index(row, 0).data() for row in range(model.rowCount())]

    def _take_first_offer(self) -> None:
        """Not where a thing is being named: a new Bless may be meant, though there is a Blessed."""
        offered, is_naming = self._offered, self.field.name == "name" and not self.field.extra("must_match")
        if offered and self.text() and not is_naming and not self._is_among(offered):
            self._completed(offered[0])

    def _is_among(self, names: Sequence[str]) -> bool:
        return any(same_word(self.text(), name) for name in names)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            if self._suggestions and self.text() != write_field(self._value):
                self.setModified(True)  # Choosing from the popup with the arrows does not count as an edit.
                self._typed()
            self.commit()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            undoing = event.matches(QKeySequence.StandardKey.Undo) or event.matches(
                QKeySequence.StandardKey.Redo
            )
            if undoing and not self.isModified():
                return False  # With nothing typed here, undo is the encounter's.
            if event.key() == Qt.Key.Key_Escape:
                event.accept()
                return True
        pressed = isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key()
        if pressed == Qt.Key.Key_Tab:
            self._take_first_offer()
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        popup = self.completer().popup() if self.completer() else None
        if popup and not popup.isVisible() and event.key() == Qt.Key.Key_Down:
            self._offer_all()
        elif self._live and event.key() in widgets.ENTER_KEYS and popup and popup.isVisible():
            picked = popup.currentIndex().data()
            popup.hide()
            self._completed(picked or self.text())
            if not picked:  # Then it was meant for the dialog, from which the popup would keep it.
                QApplication.sendEvent(self.window(), event)
            event.accept()
        elif self._live or event.key() not in (*widgets.ENTER_KEYS, Qt.Key.Key_Escape):
            before = self.text()
            super().keyPressEvent(event)
            if popup and self.text() != before and self._is_among(self._offered):
                popup.hide()  # Or it would take the next click for itself.
        elif event.key() == Qt.Key.Key_Escape:
            self.show_value(self._value, discard=True)
            self.done.emit()
        else:
            self.commit()
            if not self.fault:
                self.done.emit()


class NotesEditor(QPlainTextEdit):
    """Notes are long in the typing and have no Enter, so they are emitted as they go."""

    edited = Signal(object)
    faulted = Signal(str)

    def __init__(self, field: Field) -> None:
        super().__init__()
        self.field, self.fault = field, ""
        self._value = ""
        self.setAccessibleName(field.label)
        self.setTabChangesFocus(True)
        self._soon = QTimer(self, singleShot=True, interval=_NOTES_KEPT_WITHIN_MS)
        self._soon.timeout.connect(self.commit)
        self.textChanged.connect(self._typed)

    def show_value(self, value: str, *, discard: bool = False) -> None:
        if discard or value != self._value:
            self._value = value
            self.setPlainText(value)

    def _typed(self) -> None:
        length, most = len(self.toPlainText()), self.field.meta.max_length or 0
        self._set_fault(
            f"that is {length:,} characters, and the most allowed is {most:,}" if length > most else ""
        )
        if self.toPlainText() != self._value and not self._soon.isActive():
            self._soon.start()

    def _set_fault(self, fault: str) -> None:
        if fault != self.fault:
            self.fault = fault
            self.faulted.emit(fault)

    def refuse(self, held: str, cause: str) -> None:
        self._value = held
        self._set_fault(cause)

    def commit(self) -> None:
        self._soon.stop()
        if self.document().isModified() and not self.fault:
            self.document().setModified(False)
            if self.toPlainText() != self._value:
                self._value = self.toPlainText()
                self.edited.emit(self._value)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.commit()


class FlagEditor(QCheckBox):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__(widgets.caption(field.label))
        self.clicked.connect(lambda: self.edited.emit(self.isChecked()))

    def show_value(self, value: bool, *, discard: bool = False) -> None:
        self.setChecked(value)

    def commit(self) -> None:
        pass


class ChoiceEditor(widgets.Combo):
    edited = Signal(object)

    def __init__(self, field: Field) -> None:
        super().__init__(f"{field.group} {field.label}".strip(), field.choices)
        self.activated.connect(lambda: self.edited.emit(self.chosen))

    def show_value(self, value: str, *, discard: bool = False) -> None:
        self.choose(value)

    def commit(self) -> None:
        pass
