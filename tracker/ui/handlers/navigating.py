"""The commands that move between the panels, and those of the log."""

from PySide6.QtWidgets import QApplication

from tracker.ui.commands import Handlers
from tracker.ui.inspector.panel import Inspector
from tracker.ui.panels.log_panel import LogPanel
from tracker.ui.panels.order_list import OrderList
from tracker.ui.panels.prompt_bar import PromptBar


class Navigating:
    def __init__(self, order: OrderList, prompt: PromptBar, log: LogPanel, inspector: Inspector) -> None:
        self.order = order
        self.prompt = prompt
        self.log = log
        self.inspector = inspector

    def commands(self) -> Handlers:
        return {
            "focus_list": self.focus_list,
            "edit": self.edit,
            "focus_card": self.focus_card,
            "next_panel": self.next_panel,
            "search_log": self.search_log,
            "copy_log": self.copy_log,
        }

    def focus_list(self) -> None:
        self.prompt.dismiss()
        self.log.search.clear()
        self.order.setFocus()
        self.inspector.close_editors()

    def edit(self) -> None:
        self.inspector.show_editors()
        self.inspector.editors.focus()

    def focus_card(self) -> None:
        self.inspector.close_editors()
        if not self.inspector.is_editing:
            self.inspector.card.focus()

    def next_panel(self) -> None:
        focused = QApplication.focusWidget()
        if focused is self.order and self.order.listed:
            self.inspector.show_editors()
            self.inspector.editors.tabs.setFocus()
        elif focused is None or not self.log.isAncestorOf(focused):
            self.log.view.focus()
            self.inspector.show_card()
        else:
            self.order.setFocus()

    def search_log(self) -> None:
        self.log.search.setFocus()
        self.log.search.selectAll()

    def copy_log(self) -> None:
        self.log.copy()
