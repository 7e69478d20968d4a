"""The side panel: the selected combatant's stat card, or its editors."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QStackedLayout, QWidget

from tracker.rules.combatant import Combatant
from tracker.ui import theme, widgets
from tracker.ui.card.stat_card import StatCard
from tracker.ui.inspector.tabs import EditorTabs
from tracker.ui.session import Session


class Inspector(QWidget):
    done = Signal()
    """The keys may go back to the list."""

    def __init__(self, session: Session, run: Callable[[str], None]) -> None:
        super().__init__()
        self._session = session
        self._combatant: Combatant | None = None
        self._selected: Sequence[Combatant] = ()
        self._turn: object = None
        self._escaping = False
        self.card = StatCard(session)
        self.editors = EditorTabs(session, run)
        self._hint = widgets.label("The selected combatant is shown here.", role=theme.MUTED, wrap=True)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._stack = QStackedLayout(self)
        for each in (self._hint, self.card, self.editors):
            self._stack.addWidget(each)
        self.setMinimumWidth(280)
        self.card.done.connect(self.done)
        self.card.does.command_chosen.connect(run)
        self.editors.done.connect(self._field_left)
        self.editors.finished.connect(self._finish)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._watch)

    @property
    def is_editing(self) -> bool:
        return self._stack.currentWidget() is self.editors

    @property
    def fault(self) -> str:
        """Why something that is typed in the editors has not been kept."""
        return self.editors.fault

    def show_combatant(self, combatant: Combatant | None, selected: Sequence[Combatant]) -> None:
        """`selected` are all who are, with it. A new turn brings back the card."""
        encounter = self._session.encounter
        self._combatant, self._selected = combatant, selected
        turn, self._turn = self._turn, (self._session.document, encounter.active, encounter.now)
        if self.is_editing:
            self.editors.show_combatant(combatant, len(selected))
        if combatant is None or not self.is_editing or turn != self._turn:
            self.show_card()

    def show_card(self) -> None:
        """The editors stay while they hold something that was refused, which would be out of sight."""
        if self.is_editing:
            if self.fault:
                return
            if (focused := self.window().focusWidget()) and self.editors.isAncestorOf(focused):
                self.done.emit()
            self.editors.show_combatant(None)
        self.card.show_combatant(self._combatant, self._selected)
        self._stack.setCurrentWidget(self.card if self._combatant else self._hint)

    def show_editors(self) -> None:
        if self._combatant and not self.is_editing:
            self.done.emit()  # Or Qt would pass the card's keys to a field.
            self.editors.show_combatant(self._combatant, len(self._selected))
            self._stack.setCurrentWidget(self.editors)

    def commit(self) -> None:
        self.editors.commit()

    def close_editors(self) -> None:
        """As the GM asks, who is told if they must stay."""
        self.commit()
        self.show_card()
        if self.is_editing:
            self._session.refuse(f"{self.fault.rstrip('.')}. Mend it, or press Esc in its field to drop it.")

    def _finish(self) -> None:
        self.done.emit()
        self.close_editors()

    # A field takes Esc for itself, and says only that it is done, as it does for Enter.

    def _watch(self, left: QWidget | None, entered: QWidget | None) -> None:
        if entered and self.editors.isAncestorOf(entered):
            entered.installEventFilter(self)

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            self._escaping = event.key() == Qt.Key.Key_Escape
        return False

    def _field_left(self) -> None:
        escaped, self._escaping = self._escaping, False
        self.done.emit()
        if escaped:
            self.close_editors()
