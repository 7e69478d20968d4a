"""A game's builder as a form, beside the stat block that it will make."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tracker.errors import Refusal
from tracker.notation.stat_text import write_combatant
from tracker.rules.builders import Builder, Built
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.schema.fields import differences
from tracker.ui import theme, widgets
from tracker.ui.forms.form import Form
from tracker.words import listed

Use = Callable[[Built], object]
"""It may raise a Refusal."""


class BuilderDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        game: Game,
        builder: Builder[Any],
        answers: Any,
        base: Combatant,
        uses: Mapping[str, Use],
    ) -> None:
        """`uses` are its buttons, and Enter presses the last. A `base` with an id is being changed."""
        super().__init__(parent.window())
        self.setWindowTitle(widgets.title(title))
        self._game, self._builder, self._base = game, builder, base
        self.form = Form(type(answers), live=True)
        self.form.show_value(answers)
        self.form.edited.connect(self._show_preview)
        self.preview = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.preview.setAccessibleName("What it will be")
        self.fault = widgets.label(role=theme.ALARM, wrap=True)
        buttons = [widgets.button(words, partial(self._use, use)) for words, use in uses.items()]
        buttons[-1].setDefault(True)
        questions = widgets.scrolling(widgets.holding(widgets.column(self.form, None, margin=2)))
        heading = widgets.label("What it will be", bold=True, role=theme.ACCENT)
        sides = widgets.row(questions, widgets.column(heading, self.preview))
        sides.setSpacing(14)
        for side in (0, 1):
            sides.setStretch(side, 1)
        foot = widgets.row(self.fault, widgets.button("Cancel", self.reject), *buttons, grow=self.fault)
        self.setLayout(widgets.column(sides, foot, margin=12, grow=sides))
        line = self.fontMetrics().height()
        width = max(30 * line, self.form.minimumSizeHint().width() + 3 * line)
        self.resize(2 * width, self.form.sizeHint().height() + 8 * line)
        self._show_preview()
        self.form.focus()

    def _show_preview(self) -> None:
        answers = self.form.value
        for name, offer in self._builder.offers(answers, self._base).items():
            self.form.editors[name].setPlaceholderText(str(offer))
        built = self._builder.build(answers, self._base)
        text = write_combatant(self._game, built.combatant)
        self.preview.setPlainText("\n\n".join(filter(None, (text, self._remark(built)))))
        self.fault.clear()

    def _remark(self, built: Built) -> str:
        if self._base.id:
            return _changes(self._base, built.combatant)
        copies = f"{built.copies} of them. " * (built.copies > 1)
        return copies + f"Hitpoints are rolled on {built.hit_dice}." * bool(built.hit_dice)

    def _use(self, use: Use) -> None:
        try:
            use(self._builder.build(self.form.valid_value(), self._base))
        except Refusal as refusal:
            self.fault.setText(f"⚠ {refusal}")
        else:
            self.accept()


def _changes(before: Combatant, after: Combatant) -> str:
    changes = [*differences(before, after), *differences(before.stats, after.stats)]
    return f"Changes: {listed(changes)}." if changes else "Nothing changes."
