"""A campaign's recap, to read."""

from collections.abc import Callable

from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from tracker.exchange.recap_export import as_html
from tracker.model.recap import Recap
from tracker.ui import widgets
from tracker.ui.attack.keyed_button import keyed_button


class RecapDialog(QDialog):
    def __init__(self, parent: QWidget, recap: Recap, export: Callable[[], object]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Recap")
        self.text = QTextBrowser(openLinks=False)
        self.text.setAccessibleName("The recap")
        self.text.document().setDocumentMargin(14)
        self.text.setHtml(as_html(recap))

        def leave_and_export() -> None:
            self.accept()
            export()

        close = widgets.button("Close", self.accept, default=True)
        buttons = widgets.row(keyed_button("Export…", "Ctrl+S", leave_and_export), None, close)
        self.setLayout(widgets.column(self.text, buttons, margin=12))
        unit = self.fontMetrics().height()
        self.resize(50 * unit, 36 * unit)
        self.text.setFocus()
