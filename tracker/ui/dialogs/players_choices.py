"""Choosing what the players' window shows. Each tick is kept, and seen there, at once."""

from PySide6.QtWidgets import QDialog, QWidget

from tracker.model.players_choices import Shown
from tracker.ui import theme, widgets
from tracker.ui.forms.form import Form
from tracker.ui.session import Session


class PlayersChoicesDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session, window_key: str) -> None:
        super().__init__(parent.window())
        self.setWindowTitle("What the players see")
        self.form = Form(Shown, live=True, columns=1)
        self.form.show_value(session.settings.players_see)
        self.form.edited.connect(lambda *_: session.change_settings(players_see=self.form.value))
        where = f"The players' window ({window_key})" if window_key else "The players' window"
        always = widgets.label(f"{where} shows the order, health and conditions, and also:", wrap=True)
        never = widgets.label(
            "It never shows the hidden, secret effects, your notes or a foe's numbers.",
            role=theme.MUTED,
            wrap=True,
        )
        close = widgets.button("Close", self.accept, default=True)
        self.setLayout(widgets.column(always, self.form, never, widgets.row(None, close), margin=12))
