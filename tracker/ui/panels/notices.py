"""Warnings that stay in sight without stopping play."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tracker.ui import theme, widgets


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.trouble = widgets.label(role=theme.ALARM, wrap=True, bold=True)
        self.text = widgets.label(role=theme.ALARM, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._line = widgets.holding(
            widgets.row(self.text, widgets.button("Dis&miss", self._dismiss), grow=self.text)
        )
        self.setLayout(widgets.column(self.trouble, self._line))
        self._dismiss()

    def add(self, notice: str) -> None:
        if notice not in self.text.text():
            self.text.setText(f"{self.text.text()}\n⚠ {notice}".strip())
        self._show()

    def show_trouble(self, trouble: str) -> None:
        """This one goes only when the trouble does."""
        advice = "You can carry on, but save often: unsaved work would not survive a crash."
        self.trouble.setText(trouble and f"⚠ The recovery journal cannot be written: {trouble}. {advice}")
        self._show()

    def _dismiss(self) -> None:
        self.text.clear()
        self._show()

    def _show(self) -> None:
        self.trouble.setVisible(bool(self.trouble.text()))
        self._line.setVisible(bool(self.text.text()))
        self.setHidden(not (self.trouble.text() or self.text.text()))
