"""The line that says where the fight stands and what waits."""

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QSpacerItem, QWidget

from tracker.model import groups, plans, turns
from tracker.model.encounter import Encounter
from tracker.rules.ability import MAX_SEGMENTS
from tracker.schema.fields import Field, number
from tracker.ui import commands, theme, widgets
from tracker.ui.attack.captions import cut_short
from tracker.ui.forms.editors import TextEditor
from tracker.ui.panels.balance_buttons import BalanceButtons
from tracker.ui.panels.turn_timer import TurnTimer
from tracker.ui.session import Session


def _what_waits(encounter: Encounter, key: str) -> str:
    if not (due := plans.due_now(encounter)):
        return ""
    first, how = due[0], f"Press {key}" if key else "Use Attack"
    if first.due:  # The turn's own label names it.
        return f"{how} to resolve it"
    name = "riposte" if first.why == "riposte" else cut_short(first.ability.name)
    more = f" and {len(due) - 1} more" * (len(due) > 1)
    return f"Waiting: {cut_short(encounter[first.who].name)}'s {name}{more}. {how}".replace("….", "…")


def _who_has_lost(encounter: Encounter, key: str) -> str:
    """Nothing ends a fight but the GM, who may have reinforcements in mind."""
    if not encounter.round:
        return ""
    for side, words in (("foes", "Every foe is down"), ("party", "The whole party is down")):
        fighters = [each for each in encounter.combatants if each.side == side and not each.schedule]
        if fighters and all(map(encounter.game.is_down, fighters)):
            return f"{words}. {key} ends the fight" if key else words
    return ""


class Header(QWidget):
    """As room runs short it drops what the strip also shows, and then shortens captions and the clock."""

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
        self._wait_caption = widgets.label()
        self._wait = widgets.holding(widgets.row(self._wait_caption, self.recovery, self._next))
        self.waiting = widgets.label(bold=True, scale=1.1, role=theme.ALARM)
        self.waiting.setMinimumWidth(1)
        self.balance = BalanceButtons(session)
        self.timer = TurnTimer(session)
        self._line = widgets.row(
            self.clock,
            self.timer,
            self.turn,
            self.waiting,
            self._wait,
            self.about,
            self.balance,
            grow=self.turn,
        )
        self._line.setSpacing(16)
        self._strut = QSpacerItem(0, 0)
        self._line.addItem(self._strut)
        self.setLayout(widgets.column(self._line))
        self.setMinimumWidth(300)  # Otherwise large text widens the window past the screen.

    def _fit(self) -> None:
        # As high without the Recovery Time as with it, so that the list does not jump.
        self._strut.changeSize(0, self.recovery.sizeHint().height(), vData=QSizePolicy.Policy.Fixed)
        for brevity in range(4):
            self._shorten(brevity)
            if self._width_needed() <= self.width():
                return

    def _shorten(self, brevity: int) -> None:
        encounter = self._session.encounter
        self._next.setVisible(not (brevity or self.waiting.text()))
        self._wait_caption.setText("RT" if brevity > 1 else "Recovery Time")
        self.balance.show_name(short=brevity > 1)
        if (campaign := self._session.campaign) and campaign.is_between_fights:
            self.clock.setText("The party")
        elif brevity > 2 and encounter.round and encounter.order.timeline:
            self.clock.setText("{}.{}".format(*encounter.now))
        else:
            self.clock.setText(encounter.clock())

    def _width_needed(self) -> int:
        parts = (self.clock, self.timer, self.turn, self.waiting, self._wait, self.balance)
        return sum(each.sizeHint().width() + self._line.spacing() for each in parts if not each.isHidden())

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            QTimer.singleShot(0, self, self._fit)  # Its parts get the font after it.

    def refresh(self) -> None:
        encounter = self._session.encounter
        game, active = encounter.game, encounter.find(encounter.active)
        if active and encounter.power == "due":
            self.turn.setText(f"{active}'s {encounter.castings[0].ability} is due")
        elif active and encounter.power:
            self.turn.setText(f"{active}'s power is resolved")
        elif active and active.schedule:
            self.turn.setText(active.name)
        elif len(mob := groups.acting(encounter)) > 1:
            able = [each for each in mob if not game.is_down(each)] or mob
            self.turn.setText(f"Turn of {groups.title(able)}")
        else:
            self.turn.setText(
                f"{active}'s turn" if active else "Nobody can act" if encounter.round else encounter.title
            )
        key = self._key("attack") if encounter.waiting else ""
        call = _what_waits(encounter, key) or _who_has_lost(encounter, self._key("finish"))
        widgets.show_text(self.waiting, call)
        self.balance.refresh()
        self.timer.refresh()
        has_room = self.balance.isHidden() and not self.waiting.text()
        widgets.show_text(self.about, game.name if has_room else "")
        waits = (
            active is not None
            and encounter.order.timeline
            and not (encounter.power or active.dead or active.schedule)
        )
        self._wait.setVisible(waits)
        if active and waits:
            self.recovery.show_value(groups.wait(encounter, active))
            self._next.setText("next in round {}, segment {}".format(*turns.next_due(encounter, active)))
        self._fit()

    def _key(self, command: str) -> str:
        return commands.native(commands.bindings(self._session.settings.keys)[command])

    def commit(self) -> None:
        self.recovery.commit()

    def _set_recovery(self, segments: int) -> None:
        if who := self._session.encounter.active:
            self._session.act("Recovery Time", lambda draft: turns.set_recovery(draft, who, segments))
