"""A finished total holds its bonuses, so an option that is ticked afterwards cannot change it."""

from collections.abc import Mapping, Sequence

from tracker.model.logging_referee import Key, Question, RollQuestion
from tracker.rules.ability import Option
from tracker.rules.modifier import ROLLS
from tracker.ui.attack.options import Offered
from tracker.words import listed

Ticks = Mapping[tuple[int, str], int]


def _bears_on(option: Option, question: RollQuestion) -> bool:
    subjects = ("damage", "healing") if question.key.name in ("damage", "healing") else ROLLS
    return any(modifier.on in subjects for modifier in option.modifiers)


class TypedTotals:
    def __init__(self) -> None:
        self._typed_with: dict[Key, tuple[int, Ticks]] = {}

    def warnings(self, questions: Sequence[Question], offered: Sequence[Offered], ticked: Ticks) -> list[str]:
        """Call it after each change, so that it learns what was ticked as each total was typed."""
        found = []
        for question in questions:
            if not isinstance(question, RollQuestion):
                continue
            total, then = self._typed_with.pop(question.key, (None, ticked))
            if not (question.roll and question.roll.finished):
                continue
            then = then if total == question.roll.total else ticked
            self._typed_with[question.key] = question.roll.total, then
            if changed := [
                each.option
                for each in offered
                if then.get(each.key, 0) != ticked.get(each.key, 0) and _bears_on(each.option, question)
            ]:
                found.append(f"={total} stands as typed: retype it if {listed(changed, 'or')} changes it.")
        return found
