"""The commands that change what is on screen, and help."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from msgspec.structs import asdict
from PySide6.QtWidgets import QWidget

from tracker import __version__
from tracker.storage import folders
from tracker.storage.settings import MAX_ZOOM, MIN_ZOOM, Settings
from tracker.ui import theme, widgets
from tracker.ui.commands import Handlers
from tracker.ui.handlers.handler import Handler
from tracker.ui.panels.turn_timer import TurnTimer
from tracker.ui.session import Session

if TYPE_CHECKING:
    from tracker.ui.players_window import PlayersWindow


class Viewing(Handler):
    def __init__(
        self, session: Session, parent: QWidget, timer: TurnTimer, *, key: Callable[[str], str]
    ) -> None:
        super().__init__(session)
        self.parent = parent
        self.timer = timer
        self.key = key
        self.players: PlayersWindow | None = None
        self.help: QWidget | None = None

    def commands(self) -> Handlers:
        return {
            "players_window": self.players_window,
            "players_choices": self.players_choices,
            "switch_theme": self.switch_theme,
            "zoom_in": self.zoom_in,
            "zoom_out": self.zoom_out,
            "zoom_reset": self.zoom_reset,
            "settings": self.settings,
            "keys": self.keys,
            "manual": self.manual,
            "about": self.about,
        }

    def empty_text(self) -> str:
        enough = "a name and hitpoints are" if self.encounter.game.needs_hitpoints else "a name is"
        ways = {
            "add": f"add a combatant: {enough} enough",
            "library": "add creatures from the library",
            "add_party": "add the party that you have kept",
            "import_sheet": "import a spreadsheet, or drop one here",
        }
        between_fights = self.session.campaign and self.session.campaign.is_between_fights
        heading = "The party has no members yet." if between_fights else "Nobody is here yet."
        return f"{heading}\n\n" + "\n".join(f"{self.key(name)} to {text}" for name, text in ways.items())

    def players_window(self) -> None:
        from tracker.ui.players_window import PlayersWindow

        if self.players is None:
            window = self.players = PlayersWindow(self.session, self.timer, self.parent)
            window.choices_wanted.connect(self.players_choices)
        self.players.toggle()

    def players_choices(self) -> None:
        from tracker.ui.dialogs.players_choices import PlayersChoicesDialog

        dialog = PlayersChoicesDialog(self.parent, self.session, self.key("players_window"))
        widgets.pop_up(dialog)
        dialog.form.focus()

    def close_other_windows(self) -> None:
        for window in filter(None, (self.players, self.help)):
            window.close()

    def switch_theme(self) -> None:
        self.session.change_settings(theme="light" if theme.colours() is theme.DARK else "dark")

    def zoom_in(self) -> None:
        self.session.change_settings(zoom=min(MAX_ZOOM, self.session.settings.zoom + 10))

    def zoom_out(self) -> None:
        self.session.change_settings(zoom=max(MIN_ZOOM, self.session.settings.zoom - 10))

    def zoom_reset(self) -> None:
        self.session.change_settings(zoom=100)

    def settings(self) -> None:
        from tracker.ui.forms.dialog import FormDialog
        from tracker.ui.forms.form import Form

        form = Form(Settings, live=True, columns=1)
        form.show_value(self.session.settings)

        def use() -> None:
            fields = asdict(form.valid_value())
            self.session.change_settings(**{name: fields[name] for name in form.editors})

        widgets.pop_up(FormDialog(self.parent, "Settings", form, None, use=use))
        form.focus()

    def keys(self) -> None:
        from tracker.ui.dialogs.keys import KeysDialog

        widgets.pop_up(KeysDialog(self.parent, self.session))

    def manual(self) -> None:
        from tracker.ui import screens
        from tracker.ui.manual import Manual

        self.help = self.help or Manual()
        if not self.help.isVisible():
            screens.fit(self.help, self.parent.screen())
        self.help.show()
        self.help.activateWindow()

    def about(self) -> None:
        text = (
            f"Combat Tracker {__version__}\n\nAn unofficial aid, not made or endorsed by the publishers of "
            "the games it knows. It never uses the network.\n\n"
            f"Your library and recovery journal are in {folders.data_folder()}"
        )
        widgets.tell(self.parent, "About", text).setIconPixmap(self.parent.windowIcon().pixmap(64, 64))
