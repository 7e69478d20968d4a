"""The sheet of keys, where they are also rebound."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QKeySequenceEdit, QLineEdit, QWidget

from tracker.errors import Refusal
from tracker.ui import commands, key_names, theme, widgets
from tracker.ui.commands import COMMANDS, Command
from tracker.ui.figures import Figures
from tracker.ui.session import Session

_ELSEWHERE = (
    "In the list, Shift and the arrows select several rows. In an attack, Enter rolls or moves on, "
    "and Ctrl+Enter rolls the rest and applies it."
)
_PLAY_FIRST = ("Fi&ght", "&Combatant", "&Prepare")


class KeysDialog(QDialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Keys")
        self._session = session
        self.shown: list[Command] = []
        self.search = QLineEdit(placeholderText="Search")
        self.search.setAccessibleName("Search the commands")
        self.search.textChanged.connect(self._fill)
        self.table = Figures("Commands and their keys")
        self.table.doubleClicked.connect(self._listen)
        self.key = QKeySequenceEdit(maximumSequenceLength=1)
        self.key.setAccessibleName("New key")
        self.key.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.key.editingFinished.connect(self._key_pressed)
        self.message = widgets.label(key_names.in_text(_ELSEWHERE), role=theme.MUTED, wrap=True)
        buttons = widgets.row(
            widgets.button("&Change key", self._listen, default=True),
            self.key,
            widgets.button("&No key", lambda: self._bind("")),
            widgets.button("&Usual keys", self._restore),
            widgets.button("Close", self.reject),
        )
        self.setLayout(widgets.column(self.search, self.table, self.message, buttons, margin=12))
        self.resize(40 * self.fontMetrics().height(), 40 * self.fontMetrics().height())
        self._fill()

    def _fill(self) -> None:
        keys, wanted, row = (
            commands.bindings(self._session.settings.keys),
            self.search.text().casefold(),
            self.table.currentRow(),
        )
        rows, self.shown = [], []
        for menu in sorted(commands.MENUS, key=lambda name: name not in _PLAY_FIRST):
            for command in filter(None, commands.MENUS[menu]):
                if wanted in command.name.casefold():
                    self.shown.append(command)
                    rows.append([command.name, menu.replace("&", ""), commands.native(keys[command.id])])
        self.table.show_rows(["Command", "Menu", "Key"], rows)
        self.table.selectRow(min(max(row, 0), len(rows) - 1))

    def _say(self, text: str, *, refusal: bool = False) -> None:
        self.message.setText(f"⚠ {text}" if refusal else text)
        self.message.setForegroundRole(theme.ALARM if refusal else theme.INK)

    def _listen(self) -> None:
        if self.shown:
            self._say(f"Press the new key for “{self.shown[self.table.currentRow()].name}”.")
            self.key.setFocus()

    def _key_pressed(self) -> None:
        if key := commands.portable(self.key.keySequence()):
            self.key.clear()
            self.table.setFocus()
            self._bind(key)

    def _bind(self, key: str) -> None:
        if not self.shown:
            return
        command = self.shown[self.table.currentRow()].id
        try:
            self._session.change_settings(keys=commands.rebind(self._session.settings.keys, command, key))
        except Refusal as refusal:
            self._say(str(refusal), refusal=True)
        else:
            self._say(f"“{COMMANDS[command].name}” is now on {commands.native(key) or 'no key'}.")
            self._fill()

    def _restore(self) -> None:
        self._session.change_settings(keys={})
        self._say("Every command has its usual key.")
        self._fill()
