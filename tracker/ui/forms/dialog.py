"""A dialog of forms, which stays open and says why for as long as what is in it cannot be used."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QWidget

from tracker.errors import Refusal
from tracker.ui import theme, widgets


class FormDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        *parts: widgets.Part,
        use: Callable[[], object],
        ok: str = "OK",
        ems: int = 28,
        has_work: Callable[[], bool] = lambda: False,
    ) -> None:
        """`use` carries out the dialog's purpose, or raises a Refusal. Cancel asks first if it `has_work`."""
        super().__init__(parent.window())
        self.setWindowTitle(widgets.title(title))
        self._use, self._has_work = use, has_work
        self.fault = widgets.label(role=theme.ALARM, wrap=True)
        self.ok = widgets.button(ok, self.accept, default=True)
        cancel = widgets.button("Cancel", self.reject)
        body = widgets.holding(widgets.column(*parts, margin=2))
        area = widgets.scrolling(body)
        self.setLayout(
            widgets.column(area, self.fault, widgets.row(None, cancel, self.ok), margin=12, grow=area)
        )
        self._body = body
        self.resize(max(ems * self.fontMetrics().height(), body.minimumSizeHint().width() + 50), 1)
        self.grow_to_fit()

    def grow_to_fit(self) -> None:
        body = self._body
        height = (
            max(body.sizeHint().height(), body.heightForWidth(self.width() - 30))
            + 6 * self.fontMetrics().height()
        )
        self.resize(
            self.width(), max(self.height(), min(height, self.screen().availableSize().height() - 70))
        )

    def accept(self) -> None:
        try:
            self._use()
        except Refusal as refusal:
            self.fault.setText(f"⚠ {refusal}")
        else:
            super().accept()

    def reject(self) -> None:
        if self._has_work():
            answers = {"Keep them": self.accept, "Drop them": super().reject, "Go back": None}
            widgets.ask(self, "Keep the changes?", "What you changed has not been kept yet.", answers)
        else:
            super().reject()
