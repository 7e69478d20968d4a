"""Asking for the party's dice when a roll falls due outside an attack."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLayout, QPushButton, QWidget

from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.model.logging_referee import Key, Question, RollQuestion
from tracker.ui import theme, widgets
from tracker.ui.attack.questions import Questions, is_finishing
from tracker.ui.session import Attempt, Session


def _whose(question: Question) -> str:
    assert isinstance(question, RollQuestion)
    named = question.during.casefold() in question.label.casefold()
    return f"{question.by}, " if named else f"{question.by}, {question.during} · "


class DueRollsDialog(QDialog):
    def __init__(self, parent: QWidget, attempt: Attempt, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Real dice")
        self._attempt, self._session = attempt, session
        self._outcome: Encounter | None = None
        self._asked: set[Key] = set()
        self.questions = Questions(lambda: session.random)
        self.questions.answers = attempt.answers
        self.questions.answered.connect(self._run)
        hint = widgets.label("Type what was rolled and press Enter. Enter alone rolls it.", role=theme.MUTED)
        buttons = widgets.row(
            None,
            widgets.button("Cancel", self.reject),
            widgets.button("Roll the rest (Ctrl+Enter)", self.finish, default=True),
        )
        self.questions.setMinimumWidth(38 * self.fontMetrics().height())
        layout = widgets.column(hint, self.questions, buttons, margin=12)
        layout.setSizeConstraint(QLayout.SizeConstraint.SetFixedSize)
        self.setLayout(layout)
        self._run()
        self.questions.move_on()

    def _run(self) -> None:
        try:
            self._outcome, referee = self._attempt.run()
        except Refusal as refusal:
            self._session.refuse(refusal)
            self.reject()
            return
        rolls = [each for each in referee.questions if isinstance(each, RollQuestion) and not each.needless]
        self._asked |= {each.key for each in rolls if each.roll is None}
        self.questions.show_questions([each for each in rolls if each.key in self._asked], _whose)

    def finish(self) -> None:
        while self._outcome is None:
            row = self.questions.rows[-1]
            if row.field.text().strip():
                return  # What was typed is wrong, and the row says why.
            self.questions.roll(row)
        self.accept()
        self._attempt.conclude(self._outcome)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in widgets.ENTER_KEYS:
            super().keyPressEvent(event)
        elif isinstance(focused := self.focusWidget(), QPushButton) and not is_finishing(event):
            focused.click()
        elif is_finishing(event) or not self.questions.enter():
            self.finish()
