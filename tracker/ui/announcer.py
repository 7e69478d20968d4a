"""Telling a screen reader what happens. With none running, it only keeps its place in the log."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget

from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session

_MOST_LINES = 6


class Announcer:
    def __init__(self, session: Session, order: OrderList, card: QWidget) -> None:
        self._session, self._order, self._card = session, order, card
        self._card_name = card.accessibleName()
        self._keep_place()
        session.opened.connect(self._keep_place)
        session.changed.connect(self._changed)
        session.said.connect(self._announce)
        order.picked.connect(self._name_card)

    def _keep_place(self) -> None:
        self._told, self._active = len(self._session.encounter.log), self._session.encounter.active

    def _changed(self) -> None:
        if QAccessible.isActive():
            self._announce(self._news())
            self._name_card()
            if count := (rows := self._order.rows).rowCount():  # A reader keeps the rows' old names.
                rows.dataChanged.emit(rows.index(0), rows.index(count - 1))
        self._keep_place()

    def _news(self) -> str:
        encounter = self._session.encounter
        fresh = range(self._told, len(encounter.log))
        lines = [encounter.log[line].text for line in fresh[:_MOST_LINES]]
        if len(fresh) > _MOST_LINES:
            lines.append(f"{len(fresh) - _MOST_LINES} more in the log.")
        if encounter.active != self._active and (acting := encounter.find(encounter.active)):
            lines.append(f"Now: {acting.name}.")
        return "\n".join(lines)

    def _name_card(self) -> None:
        if QAccessible.isActive():
            shown = self._order.current()
            self._card.setAccessibleName(f"{self._card_name}: {shown.name}" if shown else self._card_name)

    def _announce(self, text: str, refusal: bool = False) -> None:
        if text and QAccessible.isActive():
            event = QAccessibleAnnouncementEvent(self._order.window(), text)
            if refusal:
                event.setPoliteness(QAccessible.AnnouncementPoliteness.Assertive)
            QAccessible.updateAccessibility(event)
