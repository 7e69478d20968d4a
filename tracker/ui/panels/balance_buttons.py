"""The number that favours one side, between a button for each side."""

from functools import partial
from typing import get_args

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from tracker.model import balance
from tracker.rules.balance import Favored, balance_in
from tracker.ui import commands, theme, widgets
from tracker.ui.session import Session

_CAPTIONS = {"party": "◂ Party", "foes": "Foes ▸"}


def shift(session: Session, side: Favored) -> None:
    shown = balance_in(session.encounter.options)
    session.act(shown.name if shown else "", partial(balance.shift, side=side))


class BalanceButtons(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._name = widgets.label()
        self.standing = widgets.label(bold=True)
        self.standing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._buttons = {side: self._button(side) for side in get_args(Favored)}
        self.setLayout(widgets.row(self._name, self._buttons["party"], self.standing, self._buttons["foes"]))

    def _button(self, side: Favored) -> QToolButton:
        button = QToolButton()
        button.setText(_CAPTIONS[side])
        button.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Each has a key, and the list should keep the focus.
        button.clicked.connect(lambda: shift(self._session, side))
        return button

    def show_name(self, *, short: bool) -> None:
        if shown := balance_in(self._session.encounter.options):
            self._name.setText(shown.name.split()[0] if short else shown.name)

    def refresh(self) -> None:
        shown = balance_in(self._session.encounter.options)
        self.setVisible(shown is not None)
        if shown is None:
            return
        self.standing.setText(f"{shown.side} {shown.amount:+}" if shown.amount else "even")
        self.standing.setForegroundRole(theme.INK if shown.amount else theme.MUTED)
        # As wide for any usual number, so that a button stays under the pointer.
        self.standing.setMinimumWidth(self.standing.fontMetrics().horizontalAdvance("party +00"))
        keys = commands.bindings(self._session.settings.keys)
        for side, button in self._buttons.items():
            about = f"{shown.name}: one towards the {side}"
            button.setAccessibleName(about)
            button.setToolTip(widgets.tip(f"{about}  {commands.native(keys[f'favor_{side}'])}"))
