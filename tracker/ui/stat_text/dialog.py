"""The dialog in which stat blocks are written, mended or imported."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut, QTextCursor
from PySide6.QtWidgets import QDialog, QWidget

from tracker.errors import Refusal
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.ui import commands, key_names, theme, widgets
from tracker.ui.stat_text.editor import StatTextEditor
from tracker.words import counted, listed

Use = Callable[[list[Combatant]], object]
"""It may raise a Refusal."""

EXAMPLES = (
    "Points Fury: 3, refills each fight",
    "Action Roar: 1 Fury, 2 per long rest; area; 1d6 damage, Shaken (-2 on its attacks) for 1 round",
    "Option Heavy Blow: 1 Fury; +5 damage",
    "Trait Thorns: resists 2 fire; when it is hit, 2 damage",
)
_NAMES_SHOWN = 6


class StatTextDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        game: Game,
        title: str,
        text: str,
        uses: Mapping[str, Use],
        notices: Sequence[str] = (),
    ) -> None:
        """`uses` are its buttons. Ctrl+Enter presses the last."""
        super().__init__(parent.window())
        self.setWindowTitle(widgets.title(title))
        self._notices = notices
        self.editor = StatTextEditor(game, text)
        self._original = self.editor.toPlainText()
        self.verdict = widgets.label(wrap=True)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.verdict.setMinimumHeight(2 * self.fontMetrics().lineSpacing() + 4)
        buttons = [widgets.button(words, partial(self._use, use)) for words, use in uses.items()]
        *_, (self._main_words, self._main_use) = uses.items()
        buttons[-1].setText(
            f"{self._main_words}  ({commands.native('Ctrl+Return').replace('Return', 'Enter')})"
        )
        buttons[-1].setDefault(True)
        for key in ("Ctrl+Return", "Ctrl+Enter"):
            QShortcut(QKeySequence(key), self).activated.connect(buttons[-1].click)
        for key in key_names.both("F8"):
            QShortcut(QKeySequence(key), self).activated.connect(self._next_fault)
        examples = widgets.label(
            "\n".join(("Lines read like these:", *EXAMPLES)), role=theme.MUTED, wrap=True
        )
        keys = widgets.OneLine(
            key_names.in_text("Tab completes · Ctrl+Space lists words · F8 next fault"), role=theme.MUTED
        )
        foot = widgets.row(keys, widgets.button("Cancel", self.reject), *buttons, grow=keys)
        self.setLayout(widgets.column(self.editor, self.verdict, examples, foot, margin=12, grow=self.editor))
        self.resize(58 * self.fontMetrics().height(), 35 * self.fontMetrics().height())
        self.editor.checked.connect(self._show_verdict)
        self.editor.cursorPositionChanged.connect(self._show_verdict)
        self.editor.setFocus()
        self.editor.moveCursor(QTextCursor.MoveOperation.End)
        self._next_fault()
        self._show_verdict()

    def _say(self, text: str, *, fault: bool) -> None:
        self.verdict.setForegroundRole(theme.ALARM if fault else theme.INK)
        self.verdict.setText(f"⚠ {text}" if fault else text)

    def _show_verdict(self) -> None:
        reading = self.editor.reading
        if faults := reading.faults:
            fault = next((each for each in faults if each.line == self.editor.line_number), faults[0])
            self._say(f"{fault}{f' ({len(faults)} faults in all.)' * (len(faults) > 1)}", fault=True)
            return
        names, more = reading.combatants[:_NAMES_SHOWN], len(reading.combatants) - _NAMES_SHOWN
        who = listed([*(each.name[:40] for each in names), *[counted(more, "other")] * (more > 0)])
        self._say(" ".join((f"✓ Every line is read: {who}.", *self._notices)), fault=False)

    def _next_fault(self) -> None:
        if faults := self.editor.check().faults:
            fault = next((each for each in faults if each.line > self.editor.line_number), faults[0])
            self.editor.setTextCursor(self.editor.cursor_on(fault))
            self.editor.setFocus()

    def _use(self, use: Use) -> None:
        reading = self.editor.check()
        if reading.faults:
            self.editor.setTextCursor(self.editor.cursor_on(reading.faults[0]))
            self.editor.setFocus()
            return
        try:
            use(reading.combatants)
        except Refusal as refusal:
            self._say(str(refusal), fault=True)
        else:
            self.accept()

    def reject(self) -> None:
        if self.editor.toPlainText() == self._original:
            super().reject()
            return
        answers: dict[str, Callable[[], object] | None] = {
            self._main_words: partial(self._use, self._main_use),
            "Drop it": super().reject,
            "Go back": None,
        }
        widgets.ask(self, "Keep the text?", "What you wrote has not been kept yet.", answers)
