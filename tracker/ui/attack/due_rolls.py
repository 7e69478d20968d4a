"""Asking for the party's dice when a roll falls due outside an attack."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QPushButton, QWidget

from tracker.errors import Refusal
from tracker.model import due_rolls
from tracker.model.logging_referee import Key, Question, RollQuestion
from tracker.ui import key_names, theme, widgets
from tracker.ui.attack.questions import Questions, is_finishing
from tracker.ui.session import Attempt, Session

_HINT = "Type what was rolled, in any order. Enter goes on, and rolls an empty field."


def _whose(question: Question) -> str:
    assert isinstance(question, RollQuestion)
    named = question.during.casefold() in question.label.casefold()
    return f"{question.by}, " if named else f"{question.by}, {question.during} · "


class DueRollsDialog(QDialog):
    def __init__(self, parent: QWidget, attempt: Attempt, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Real dice")
        self._attempt, self._session = attempt, session
        self._asked: set[Key] = set()
        self.questions = Questions(lambda: session.random)
        self.questions.answers = attempt.answers
        self.questions.answered.connect(self._run)
        self._later = widgets.label(role=theme.MUTED)
        rest = widgets.button(key_names.in_text("Roll the rest (Ctrl+Enter)"), self.finish, default=True)
        buttons = widgets.row(self._later, None, widgets.button("Cancel", self.reject), rest)
        self._area = widgets.scrolling(widgets.holding(widgets.column(self.questions, None)))
        self.questions.moved.connect(self._show_focus)
        self.questions.tab_from = self._area
        hint = widgets.label(_HINT, role=theme.MUTED, wrap=True)
        self.setLayout(widgets.column(hint, self._area, buttons, margin=12, grow=self._area))
        self._run()
        self.questions.move_on()

    def _run(self) -> None:
        attempt, session = self._attempt, self._session
        referee = session.referee(attempt.answers, by_hand=attempt.by_hand)
        try:
            rolls = due_rolls.asked_by(session.encounter, attempt.action, referee)
        except Refusal as refusal:
            self._give_up(refusal)
            return
        lacking = [each.key for each in rolls if each.roll is None]
        self._asked.update(lacking[: due_rolls.MOST_AT_ONCE])
        later = sum(key not in self._asked for key in lacking)
        self._later.setText(f"{later:,} more will follow." if later else "")
        self.questions.show_questions([each for each in rolls if each.key in self._asked], _whose)
        self._grow()

    def _grow(self) -> None:
        unit = self.fontMetrics().height()
        width, most = 38 * unit, self.screen().availableSize().height() - 60
        wanted = min(self.questions.height_for(width - 3 * unit) + 6 * unit, most)
        if wanted > self.height() or not self.isVisible():
            self.resize(max(width, self.width()), wanted)

    def _show_focus(self) -> None:
        if focused := self.focusWidget():
            self._area.ensureWidgetVisible(focused)

    def finish(self) -> None:
        attempt, session = self._attempt, self._session
        if self.questions.to_fault():
            return
        try:
            due_rolls.roll_the_rest(session.encounter, attempt.action, session.referee(attempt.answers))
            outcome, _ = attempt.run()
        except Refusal as refusal:
            self._give_up(refusal)
            return
        if outcome is None:
            self._run()
            self.questions.to_fault()
        else:
            self.accept()
            attempt.conclude(outcome)

    def _give_up(self, refusal: Refusal) -> None:
        self._session.refuse(refusal)
        self.reject()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in widgets.ENTER_KEYS:
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QPushButton) and not is_finishing(event):
            focused.click()
        elif is_finishing(event) or not self.questions.enter():
            self.finish()
