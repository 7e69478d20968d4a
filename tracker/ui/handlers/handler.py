"""Short names for the open fight and the selected rows."""

from tracker.errors import Refusal
from tracker.model.encounter import Encounter
from tracker.rules.combatant import Combatant
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session


class Handler:
    def __init__(self, session: Session) -> None:
        self.session = session

    @property
    def encounter(self) -> Encounter:
        return self.session.encounter


class RowHandler(Handler):
    def __init__(self, session: Session, order: OrderList) -> None:
        super().__init__(session)
        self.order = order

    @property
    def selected(self) -> list[Combatant]:
        return self.order.selected()

    @property
    def current(self) -> Combatant:
        if combatant := self.order.current():
            return combatant
        raise Refusal("Select a combatant first.")
