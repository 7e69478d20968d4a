"""The commands that change what is on screen, and help."""

from msgspec.structs import asdict
from PySide6.QtWidgets import QApplication, QWidget

from tracker import __version__
from tracker.storage import folders
from tracker.storage.settings import MAX_ZOOM, MIN_ZOOM, Settings
from tracker.ui import theme, widgets
from tracker.ui.forms.dialog import FormDialog
from tracker.ui.forms.form import Form
from tracker.ui.handlers.handler import Handler


class Viewing(Handler):
    players: QWidget | None = None
    help: QWidget | None = None

    def empty_text(self) -> str:
        ways = {
            "add": "add a combatant: a name and hitpoints are enough",
            "library": "add creatures from the library",
            "add_party": "add the party that you have kept",
            "import_sheet": "import a spreadsheet, or drop one here",
        }
        return "Nobody is here yet.\n\n" + "\n".join(
            f"{self.window.menus.key(name)} to {text}" for name, text in ways.items()
        )

    def focus_list(self) -> None:
        self.window.prompt.dismiss()
        self.window.log.search.clear()
        self.window.order.setFocus()

    def edit(self) -> None:
        self.window.inspector.focus()

    def next_panel(self) -> None:
        window, focused = self.window, QApplication.focusWidget()
        if focused is window.order and window.order.listed:
            window.inspector.tabs.setFocus()
        elif focused is None or not window.log.isAncestorOf(focused):
            window.log.view.focus()
        else:
            window.order.setFocus()

    def search_log(self) -> None:
        self.window.log.search.setFocus()
        self.window.log.search.selectAll()

    def copy_log(self) -> None:
        self.window.log.copy()

    def players_window(self) -> None:
        from tracker.ui.players_window import PlayersWindow

        self.players = self.players or PlayersWindow(self.session, self.window.screen())
        self.players.setVisible(not self.players.isVisible())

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
        form = Form(Settings, live=True, columns=1)
        form.show_value(self.session.settings)

        def use() -> None:
            fields = asdict(form.valid_value())
            self.session.change_settings(**{name: fields[name] for name in form.editors})

        widgets.pop_up(FormDialog(self.window, "Settings", form, None, use=use))
        form.focus()

    def keys(self) -> None:
        from tracker.ui.dialogs.keys import KeysDialog

        widgets.pop_up(KeysDialog(self.window, self.session))

    def manual(self) -> None:
        from tracker.ui.manual import Manual

        self.help = self.help or Manual()
        self.help.show()
        self.help.activateWindow()

    def about(self) -> None:
        text = (
            f"Combat Tracker {__version__}\n\nAn unofficial aid, not made or endorsed by the publishers of "
            "the games it knows. It never uses the network.\n\n"
            f"Your library and recovery journal are in {folders.data_folder()}"
        )
        widgets.tell(self.window, "About", text).setIconPixmap(self.window.windowIcon().pixmap(64, 64))
