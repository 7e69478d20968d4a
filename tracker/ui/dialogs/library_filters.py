"""The row of choices that narrows the library's creatures by their stats."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.rules.game import Game
from tracker.schema.fields import Field
from tracker.storage import library_filters
from tracker.storage.library import EntrySummary
from tracker.ui import widgets


class _Filter:
    """One choice, or for a range two. It offers the values that some creature has."""

    def __init__(self, field: Field) -> None:
        self.field = field
        self.values: list[str] = []
        ends = (" from", " to") if library_filters.is_a_range(field) else ("",)
        self.choices = [widgets.Combo(field.label + end) for end in ends]
        self.parts: list[QWidget] = []
        for words, choice in zip((field.label + ends[0], "to"), self.choices, strict=False):
            choice.setSizeAdjustPolicy(widgets.Combo.SizeAdjustPolicy.AdjustToContents)
            self.parts += [widgets.label(words), choice]

    def offer(self, values: Sequence[str]) -> None:
        self.values = library_filters.in_order(self.field, values)
        for choice in self.choices:
            choice.offer({"": "any"} | {each: each[:24].capitalize() for each in self.values}, choice.chosen)

    def passing(self) -> set[str] | None:
        """None for all, even those that lack the stat."""
        low, high = self.choices[0].chosen, self.choices[-1].chosen
        if not (low or high):
            return None
        ends = self.values.index(low) if low else 0, self.values.index(high or self.values[-1])
        return set(self.values[min(ends) : max(ends) + 1])


class FilterRow(QWidget):
    changed = Signal()

    def __init__(self, game: Game) -> None:
        super().__init__()
        self._filters = [_Filter(field) for field in library_filters.fields(game)]
        self.setLayout(widgets.row(*(part for each in self._filters for part in each.parts)))
        for each in self._filters:
            for choice in each.choices:
                choice.activated.connect(self.changed)

    def offer(self, summaries: Sequence[EntrySummary]) -> None:
        for place, each in enumerate(self._filters):
            each.offer([summary.stats[place] for summary in summaries])

    def clear(self) -> None:
        for each in self._filters:
            for choice in each.choices:
                choice.choose("")

    def narrow(self, summaries: list[EntrySummary]) -> list[EntrySummary]:
        for place, each in enumerate(self._filters):
            if (passing := each.passing()) is not None:
                summaries = [summary for summary in summaries if summary.stats[place] in passing]
        return summaries
