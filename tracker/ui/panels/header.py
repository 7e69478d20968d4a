"""The line that says where the fight stands."""

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QWidget

from tracker.model import turns
from tracker.rules.ability import MAX_SEGMENTS
from tracker.schema.fields import Field, number
from tracker.ui import theme, widgets
from tracker.ui.forms.editors import TextEditor
from tracker.ui.session import Session


class Header(QWidget):
    done = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.clock = widgets.label(bold=True, scale=1.35)
        self.turn = widgets.OneLine(scale=1.35, role=theme.ACCENT)
        self.about = widgets.label(role=theme.MUTED)
        self.about.setMinimumWidth(1)
        self.recovery = TextEditor(
            Field("recovery", int, False, number("Recovery Time", low=1, high=MAX_SEGMENTS))
        )
        self.recovery.setMaximumWidth(56)
        self.recovery.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.recovery.edited.connect(self._set_recovery)
        self.recovery.done.connect(self.done)
        self.recovery.faulted.connect(
            lambda fault: session.refuse(f"Recovery Time: {fault}") if fault else session.say("")
        )
        self._next = widgets.label(role=theme.MUTED)
        self._wait = widgets.holding(widgets.row(widgets.label("Recovery Time"), self.recovery, self._next))
        layout = widgets.row(self.clock, self.turn, self._wait, self.about, grow=self.turn)
        layout.setSpacing(16)
        self.setLayout(layout)

    def sizeHint(self) -> QSize:
        """As high without the Recovery Time as with it, so that the list does not jump."""
        return super().sizeHint().expandedTo(QSize(0, self.recovery.sizeHint().height()))

    def refresh(self) -> None:
        encounter = self._session.encounter
        game, active = encounter.game, encounter.find(encounter.active)
        self.clock.setText("Fight over" if encounter.opening and not encounter.round else encounter.clock())
        if active and encounter.power == "due":
            self.turn.setText(f"{active}'s {encounter.castings[0].ability} is due: attack to resolve it")
        elif active and encounter.power:
            self.turn.setText(f"{active}'s power is resolved")
        else:
            self.turn.setText(
                f"{active}'s turn" if active else "Nobody can act" if encounter.round else encounter.title
            )
        self.about.setText(encounter.options.banner or game.name)
        waits = active is not None and encounter.order.timeline and not (encounter.power or active.dead)
        self._wait.setVisible(waits)
        if active and waits:
            self.recovery.show_value(encounter.order.wait(active))
            self._next.setText("next in round {}, segment {}".format(*turns.next_due(encounter, active)))

    def commit(self) -> None:
        self.recovery.commit()

    def _set_recovery(self, segments: int) -> None:
        if who := self._session.encounter.active:
            self._session.act("Recovery Time", lambda draft: turns.set_recovery(draft, who, segments))
