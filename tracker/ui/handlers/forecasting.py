"""Forecast and Balance, which share a dialog."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from tracker.ui import widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session
from tracker.ui.wording import capitalised

if TYPE_CHECKING:
    from tracker.analysis.adjustments import Adjustment
    from tracker.ui.dialogs.forecast import LastAsked


class Forecasting(RowHandler):
    def __init__(self, session: Session, parent: QWidget, order: OrderList) -> None:
        super().__init__(session, order)
        self.parent = parent
        self._last: LastAsked | None = None

    def commands(self) -> Handlers:
        return {"forecast": self.forecast, "balance": partial(self.forecast, to_balance=True)}

    def forecast(self, *, to_balance: bool = False) -> None:
        from tracker.analysis.readiness import Lacking
        from tracker.ui.dialogs.forecast import ForecastDialog, LastAsked

        encounter, current = self.encounter, self.order.current()
        library = partial(self.session.library.creature_named, encounter.game)
        self._last = self._last or LastAsked()
        try:
            dialog = ForecastDialog(
                self.parent, encounter, library, self._apply, self._last, current.id if current else None
            )
        except Lacking as lacking:  # Too much for the status bar.
            rating = encounter.game.rating(encounter.combatants)
            lacks = "\n".join(f"• {capitalised(each)}." for each in lacking.lacks)
            widgets.tell(self.parent, "Forecast", "\n\n".join(filter(None, [rating, lacking.HEADING, lacks])))
            return
        if to_balance:
            dialog.ask_for_a_chance()
        widgets.pop_up(dialog)

    def _apply(self, adjustment: "Adjustment") -> None:
        self.session.attempt("Balance", adjustment.apply)
