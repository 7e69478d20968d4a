"""The commands for the selected rows that need no prompt."""

from functools import partial

from PySide6.QtWidgets import QWidget

from tracker.model import roster
from tracker.model.actions import for_each
from tracker.ui.commands import Handlers
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session


class RowCommands(RowHandler):
    def __init__(self, session: Session, parent: QWidget, order: OrderList) -> None:
        super().__init__(session, order)
        self.parent = parent

    def commands(self) -> Handlers:
        return {
            "move_up": self.move_up,
            "move_down": self.move_down,
            "fold": self.fold,
            "hide": self.hide,
            "kill": self.kill,
            "duplicate": self.duplicate,
            "remove": self.remove,
            "check": self.check,
            "condition_in_full": self.condition_in_full,
        }

    def move_up(self) -> None:
        self.order.move_row(self.current, self.order.row_of(self.current) - 1)

    def move_down(self) -> None:
        self.order.move_row(self.current, self.order.row_of(self.current) + 1)

    def fold(self) -> None:
        self.order.toggle_fold(self.order.selected(fallen=True))

    def _toggle(self, label: str, field: str) -> None:
        ids = [each.id for each in self.order.selected(fallen=field == "hidden")]
        change = {field: not getattr(self.current, field)}
        self.session.act(label, for_each(ids, roster.edit, **change))

    def hide(self) -> None:
        self._toggle("Hide or reveal", "hidden")

    def kill(self) -> None:
        self._toggle("Mark dead or alive", "dead")

    def duplicate(self) -> None:
        ids = [each.id for each in self.selected]
        self.session.act("Duplicate", partial(roster.duplicate, ids=ids), self.order.select)

    def remove(self) -> None:
        ids = [each.id for each in self.order.selected(fallen=True)]
        self.session.act("Remove", partial(roster.remove, ids=ids))

    def check(self) -> None:
        from tracker.ui.dialogs.check import check_dialog

        check_dialog(self.parent, self.session, self.selected)

    def condition_in_full(self) -> None:
        from tracker.ui.dialogs.play_forms import condition_dialog

        condition_dialog(self.parent, self.session, self.selected)
