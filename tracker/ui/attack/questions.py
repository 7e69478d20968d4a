"""The rolls and choices that the rules have asked for so far, each answered by typing or by a button."""

from collections.abc import Callable, Sequence
from random import Random

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QWidget

from tracker.dice.notation import Dice
from tracker.model.kept_dice import dice_added, throw_rest
from tracker.model.logging_referee import (
    Answers,
    ChoiceQuestion,
    Key,
    Question,
    RollQuestion,
)
from tracker.rules.referee import OUTCOME, REACTION, TARGET
from tracker.ui import theme, widgets

_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


def is_finishing(event: QKeyEvent) -> bool:
    return event.key() in widgets.ENTER_KEYS and bool(event.modifiers() & Qt.KeyboardModifier.ControlModifier)


def starts_a_roll(event: QKeyEvent) -> bool:
    held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
    return (event.text().isdecimal() or event.text() == "=") and not event.modifiers() & held


def _dice_changed(question: RollQuestion) -> str:
    if not (earlier := question.earlier) or question.needless:
        return ""
    shown = f"={earlier.total}" if earlier.finished else earlier.total - earlier.dice.flat
    was = f"{shown} was for {Dice(earlier.dice.terms)}."
    if added := dice_added(earlier, question.dice):
        return f"{was} Enter keeps it and rolls {len(added.signed_sides)} more, or type the new sum."
    return f"{was} Type the new roll, or Enter rolls it."


class _Row(QWidget):
    """Serves for a roll or for a choice, so that rows are reused and not made anew for each attack."""

    def __init__(self, panel: "Questions") -> None:
        super().__init__()
        self.question: Question | None = None
        self.label = widgets.label(wrap=True)
        self.needs = widgets.label(role=theme.ACCENT, wrap=True)
        self.field = QLineEdit()
        self._panel = panel
        self.field.installEventFilter(self)
        self.field.textEdited.connect(lambda text: panel.answer(self, text.strip() or None))
        self.dice = widgets.button("Roll", lambda: panel.roll(self))
        self.dice.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Enter in the empty field does the same.
        self.dice.setFixedWidth(3 * self.fontMetrics().height())
        self.choice = widgets.Combo("")
        self.choice.activated.connect(lambda: panel.answer(self, self.choice.chosen))
        self.choice.installEventFilter(self)
        self.fault = widgets.label(role=theme.ALARM, wrap=True)
        answer = widgets.holding(widgets.row(self.field, self.dice, self.choice))
        answer.setFixedWidth(round(11.5 * self.fontMetrics().height()))
        words = widgets.column(self.label, self.needs)
        words.setSpacing(0)
        layout = widgets.column(widgets.row(words, answer, grow=words), self.fault)
        layout.setSpacing(0)
        self.setLayout(layout)

    @property
    def input(self) -> QWidget:
        return self.choice if isinstance(self.question, ChoiceQuestion) else self.field

    @property
    def is_lacking(self) -> bool:
        question = self.question
        return (
            isinstance(question, RollQuestion)
            and not question.roll
            and bool(question.error or not question.needless)
        )

    @property
    def is_declared(self) -> bool:
        """A choice that the GM is not to pass by unseen."""
        return isinstance(self.question, ChoiceQuestion) and self.question.key.name in (REACTION, OUTCOME)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Up and Down go from roll to roll. A roll typed at a choice accepts it, and goes on."""
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if watched is self.field:
            step = _ARROWS.get(event.key())
            return bool(step and self._panel.go_to_neighbour(self, step))
        if not starts_a_roll(event) or not self._panel.move_on(self):
            return False
        QApplication.sendEvent(self.window().focusWidget(), event)
        return True

    def show_question(self, question: Question, answers: Answers, prefix: str) -> None:
        self.question, is_roll = question, isinstance(question, RollQuestion)
        needs = str(question.needs) if isinstance(question, RollQuestion) and not question.needless else ""
        widgets.show_text(self.needs, needs)
        self.field.setAccessibleDescription(needs)
        self.field.setVisible(is_roll)
        self.dice.setVisible(is_roll)
        self.choice.setVisible(not is_roll)
        self.input.setAccessibleName(prefix + question.label)
        widgets.show_text(
            self.fault,
            (question.error or _dice_changed(question)) if isinstance(question, RollQuestion) else "",
        )
        if isinstance(question, ChoiceQuestion):
            self.label.setText(prefix + question.label)
            self.choice.offer({offer.key: str(offer) for offer in question.offers}, question.chosen.key)
            return
        dice, answer = question.dice, answers.get(question.key, "")
        self.label.setText(f"{prefix}{question.label}: {Dice(dice.terms, dice.flat + question.bonus)}")
        wanted = "each face" if dice.mixed_signs else "kept dice's sum" if dice.drops else "dice, or =total"
        self.field.setPlaceholderText(wanted)
        if isinstance(answer, tuple):
            answer = " ".join(map(str, answer)) if dice.mixed_signs or dice.drops else str(sum(answer))
        if self.field.text().strip() != answer:
            self.field.setText(answer)


class Questions(QWidget):
    answered = Signal()
    """The owner runs the rules again, and calls `show_questions`."""
    moved = Signal()
    """It has given the keys to another row."""
    retargeted = Signal(object, int, int)
    """The path of a repeat, whom it was on and whom it is on now. It comes before `answered`."""

    def __init__(self, random: Callable[[], Random]) -> None:
        super().__init__()
        self.answers: Answers = {}
        self.rows: list[_Row] = []
        self._spare: list[_Row] = []
        self._random = random
        self._column = widgets.column()
        self._column.setSpacing(4)
        self.setLayout(self._column)
        self.tab_from: QWidget | None = None

    def show_questions(self, questions: Sequence[Question], prefix: Callable[[Question], str]) -> None:
        in_hand = self.in_hand
        if len(self._spare) < len(questions):
            for _ in questions[len(self._spare) :]:
                self._spare.append(_Row(self))
                self._column.addWidget(self._spare[-1])
            if self.tab_from:
                widgets.tab_after(self.tab_from, self)
        self.rows = self._spare[: len(questions)]
        for row, question in zip(self.rows, questions, strict=True):
            row.show_question(question, self.answers, prefix(question))
        for index, row in enumerate(self._spare):
            row.setVisible(index < len(questions))
        if in_hand and in_hand != self.in_hand:  # Rows have come or gone above the one that has the keys.
            for row in self.rows:
                if row.question and row.question.key == in_hand:
                    self._go_to(row, Qt.FocusReason.OtherFocusReason)

    def height_for(self, width: int) -> int:
        self._column.invalidate()
        return self._column.totalHeightForWidth(width) if self.rows else 0

    def _go_to(self, row: _Row, why: Qt.FocusReason = Qt.FocusReason.TabFocusReason) -> bool:
        row.input.setFocus(why)
        self.moved.emit()
        return True

    def go_to_neighbour(self, row: _Row, step: int) -> bool:
        """The next roll up or down. A choice is passed over, since an arrow there would change it."""
        rolls = [each for each in self.rows if each.input is each.field]
        place = rolls.index(row) + step
        return 0 <= place < len(rolls) and self._go_to(rolls[place])

    def to_fault(self) -> bool:
        """Give the keys to a roll that was typed wrongly, if there is one."""
        wrong = (row for row in self.rows if isinstance(row.question, RollQuestion) and row.question.error)
        return any(self._go_to(row) for row in wrong)

    def answer(self, row: _Row, answer: str | tuple[int, ...] | None) -> None:
        question = row.question
        assert question is not None
        if isinstance(question, ChoiceQuestion) and question.key.name == TARGET:
            self.retargeted.emit(question.key.path, int(question.chosen.key), int(str(answer)))
        self.answers.pop(question.key, None)  # The latest comes last.
        self.answers[question.key] = answer or ""
        self.answered.emit()

    def roll(self, row: _Row) -> bool:
        """And move on. False if nothing is left."""
        assert isinstance(row.question, RollQuestion)
        self.answer(row, throw_rest(row.question.dice, row.question.earlier, self._random()))
        return self.move_on(row)

    def move_on(self, after: _Row | None = None) -> bool:
        """Give the keys to the next thing that needs the GM. False if nothing does."""
        start = self.rows.index(after) + 1 if after in self.rows else 0
        if after and start and after.is_lacking:
            return self._go_to(after)
        wanting = [row for row in self.rows[start:] if row.is_lacking or row.is_declared]
        wanting += [row for row in self.rows[:start] if row.is_lacking]
        return bool(wanting) and self._go_to(wanting[0])

    def to_lacking(self) -> bool:
        """Give the keys to the first roll that has no answer, if there is one."""
        return any(self._go_to(row) for row in self.rows if row.is_lacking)

    @property
    def in_hand(self) -> Key | None:
        focused = self.window().focusWidget()
        return next((row.question.key for row in self.rows if row.question and row.input is focused), None)

    def enter(self) -> bool:
        """Enter rolls an empty field and moves on. False if the keys are elsewhere or nothing is left."""
        row = next((row for row in self.rows if row.input is self.window().focusWidget()), None)
        if row and row.input is row.field and not row.field.text().strip():
            return self.roll(row)
        return self.move_on(row) if row else self.to_lacking()
