"""One line under the list that takes an amount, a condition or a command, and says what Enter will do."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QFrame, QLineEdit

from tracker.errors import Refusal
from tracker.model.harm import Share
from tracker.notation.shorthand.completion import Completion
from tracker.rules.combatant import Combatant
from tracker.ui import theme, widgets
from tracker.ui.panels.keypad import Keypad, Lists, small_button

Shares = Mapping[int, Share]


class Proposal(NamedTuple):
    preview: str
    carry_out: Callable[[], object]
    warnings: Sequence[str] = ()


class Prompt(NamedTuple):
    title: str
    hint: str
    read: Callable[[str, Shares], Proposal]
    """Raises a Refusal that says what is wrong or lacking."""
    complete: Callable[[str], Sequence[Completion]] = lambda _: ()
    targets: Sequence[Combatant] = ()
    shares: Sequence[Share] = ("full", "half", "none")
    keys: str = ""
    """Those of the keypad."""
    lists: Lists = {}
    ask_again: Callable[[str], None] | None = None
    """For the rows that are selected now, with what has been typed."""


class PromptBar(QFrame):
    done = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._prompt: Prompt | None = None
        self._shares: dict[int, Share] = {}
        self._completions: Sequence[Completion] = ()
        self._cycled = -1
        self._title = widgets.label(bold=True, role=theme.ACCENT)
        self.field = QLineEdit()
        self.field.textEdited.connect(self._typed)
        self.preview = widgets.label(wrap=True)
        self.warnings = widgets.label(wrap=True, role=theme.ALARM)
        self.offered = widgets.OneLine(role=theme.MUTED)
        self.targets = widgets.flowing_list("Each target's share. Space changes it")
        self.targets.clicked.connect(self._cycle_share)
        for widget in (self.field, self.targets):
            widget.installEventFilter(self)
        self._keypad = Keypad(self.field)
        ends = small_button("Apply", "Apply", self._enter), small_button("Cancel", "Cancel", self.dismiss)
        layout = widgets.column(
            widgets.row(self._title, self.field, *ends, grow=self.field),
            widgets.row(self._keypad, self.offered, grow=self.offered),
            self.targets,
            self.preview,
            self.warnings,
            margin=6,
        )
        layout.setSpacing(3)
        self.setLayout(layout)
        self.setFrameShape(QFrame.Shape.StyledPanel)
        self.hide()

    def ask(self, prompt: Prompt, text: str = "") -> None:
        self._prompt = prompt
        self._shares = {each.id: "full" for each in prompt.targets}
        self._title.setText(prompt.title)
        self.field.setAccessibleName(prompt.title)
        self.field.setPlaceholderText(prompt.hint)
        self.field.setText(text)
        self.field.setCursorPosition(0)
        self._keypad.offer(prompt.keys, prompt.lists)
        self.targets.clear()
        several = len(prompt.targets) > 1
        self.targets.setVisible(several)
        if several:
            self.targets.addItems([f"{each}: full" for each in prompt.targets])
            self.targets.setCurrentRow(0)
            self.targets.setFixedHeight(
                (1 if len(prompt.targets) < 5 else 2) * (self.fontMetrics().height() + 8) + 8
            )
        self._typed()
        self.show()
        self.field.setFocus()

    def dismiss(self) -> None:
        if self._prompt:
            self._prompt = None
            self.done.emit()
            self.hide()

    def refresh(self) -> None:
        if self._prompt:
            self._show_preview()

    def turn_to(self, selected: Sequence[Combatant]) -> None:
        if self._prompt and self._prompt.ask_again and {each.id for each in selected} != set(self._shares):
            cursor = self.field.cursorPosition()
            self._prompt.ask_again(self.field.text())
            self.field.setCursorPosition(cursor)

    def _typed(self) -> None:
        self._completions = self._prompt.complete(self.field.text()) if self._prompt else ()
        self._cycled = -1
        self._show_preview()

    def _show_preview(self, *, insisting: bool = False) -> Proposal | None:
        assert self._prompt is not None
        proposal = None
        try:
            proposal = self._prompt.read(self.field.text(), self._shares)
            text, role = f"Enter → {proposal.preview}", theme.INK
        except Refusal as refusal:
            text, role = (f"⚠ {refusal}", theme.ALARM) if insisting else (str(refusal), theme.MUTED)
            if not (insisting or self.field.text()) and self._shares:
                text = f"To {', '.join(each.name for each in self._prompt.targets[:8])}. Esc cancels."
        self.preview.setText(text[:400])
        self.preview.setForegroundRole(role)
        warnings = proposal.warnings if proposal else ()
        self.warnings.setText(f"⚠ {' '.join(warnings)}"[:300])
        self.warnings.setVisible(bool(warnings))
        names = [each.shown for each in self._completions[max(0, self._cycled) :][:12]]
        shares = (
            "Tab, arrows and Space (or a click) change a target's share." if len(self._shares) > 1 else " "
        )
        self.offered.setText(f"Tab completes:  {'  ·  '.join(names)}" if names else shares)
        return proposal

    def _enter(self) -> None:
        prompt, text = self._prompt, self.field.text()
        if prompt and (proposal := self._show_preview(insisting=True)):
            self.dismiss()
            try:
                proposal.carry_out()
            except Refusal as refusal:
                self.ask(prompt, text)
                self.field.end(False)
                self.preview.setText(f"⚠ {refusal}")
                self.preview.setForegroundRole(theme.ALARM)

    def _complete(self, step: int) -> None:
        self._cycled = (self._cycled + step) % len(self._completions)
        self.field.setText(self._completions[self._cycled].line)
        if len(self._completions) == 1:
            self._typed()
        else:
            self._show_preview()

    def _cycle_share(self) -> None:
        assert self._prompt is not None
        target, shares = self._prompt.targets[self.targets.currentRow()], self._prompt.shares
        self._shares[target.id] = shares[(shares.index(self._shares[target.id]) + 1) % len(shares)]
        self.targets.currentItem().setText(f"{target}: {self._shares[target.id]}")
        self._show_preview()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or self._prompt is None:
            return False
        key, typing = event.key(), watched is self.field
        if event.type() == QEvent.Type.ShortcutOverride and (key == Qt.Key.Key_Escape or not typing):
            event.accept()
            return True
        if event.type() != QEvent.Type.KeyPress:
            return False
        if key == Qt.Key.Key_Escape:
            self.dismiss()
        elif key in widgets.ENTER_KEYS:
            self._enter()
        elif typing and self._completions and key in (Qt.Key.Key_Tab, Qt.Key.Key_Down, Qt.Key.Key_Up):
            self._complete(-1 if key == Qt.Key.Key_Up else 1)
        elif key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab):
            (self.targets if typing and self.targets.isVisible() else self.field).setFocus()
        elif not typing and key == Qt.Key.Key_Space:
            self._cycle_share()
        elif not typing and event.text():
            self.field.setFocus()
            QApplication.sendEvent(self.field, event)
        else:
            return False
        return True
