"""Undo and redo: a line of encounters, and a place on it."""

from typing import NamedTuple

from tracker.errors import Refusal
from tracker.model.encounter import Encounter

UNDO_STEPS = 1000


class Step(NamedTuple):
    revision: int
    """Never reused in one history, so it tells whether a state is the one that was saved."""
    label: str
    encounter: Encounter


class History:
    def __init__(self, steps: list[Step], place: int, last_revision: int = 0) -> None:
        self.steps, self._place = steps, place
        self.last_revision = max(last_revision, steps[-1].revision)

    @classmethod
    def starting_at(cls, encounter: Encounter) -> "History":
        return cls([Step(0, "", encounter)], 0)

    @property
    def present(self) -> Step:
        return self.steps[self._place]

    @property
    def undo_label(self) -> str | None:
        return self.present.label if self._place else None

    @property
    def redo_label(self) -> str | None:
        return self.steps[self._place + 1].label if self._place + 1 < len(self.steps) else None

    def record(self, label: str, encounter: Encounter, *, merging: bool = False) -> None:
        """With `merging`, this and the present step become one."""
        self.last_revision += 1
        self._place -= merging
        self.steps[self._place + 1 :] = [Step(self.last_revision, label, encounter)]
        del self.steps[: -UNDO_STEPS - 1]
        self._place = len(self.steps) - 1

    def undo(self) -> str:
        if (label := self.undo_label) is None:
            raise Refusal("There is nothing to undo.")
        self._place -= 1
        return label

    def redo(self) -> str:
        if (label := self.redo_label) is None:
            raise Refusal("There is nothing to redo.")
        self._place += 1
        return label
