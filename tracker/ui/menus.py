"""Actions and menus, made from the table of commands."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QWidget

from tracker.rules.balance import balance_in
from tracker.ui import commands, icons, key_names, widgets
from tracker.ui.commands import COMMANDS, Command
from tracker.ui.session import Session
from tracker.ui.toolbar import Toolbar

_MAC_ROLES = {
    "about": QAction.MenuRole.AboutRole,
    "quit": QAction.MenuRole.QuitRole,
    "settings": QAction.MenuRole.PreferencesRole,
}
"""Left to itself, Qt moves any entry that starts with “Set up” or the like to the application's menu."""


class Menus:
    def __init__(
        self, window: QMainWindow, session: Session, run: Callable[[str], None], order_list: QWidget
    ) -> None:
        self._session = session
        self.actions: dict[str, QAction] = {}
        for command in COMMANDS.values():
            action = self.actions[command.id] = QAction(command.title, window)
            action.setMenuRole(_MAC_ROLES.get(command.id, QAction.MenuRole.NoRole))
            action.setAutoRepeat(command.repeats)
            action.triggered.connect(partial(lambda name, *_: run(name), command.id))
        # Elsewhere Delete and Ctrl+C belong to whatever list or field has the keys.
        for name in ("remove", "copy_as_text"):
            self.actions[name].setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            order_list.addAction(self.actions[name])
        menus = {
            name: self._fill(window.menuBar().addMenu(name), items) for name, items in commands.MENUS.items()
        }
        self.recent = QMenu("Open Recent", window)
        menus["&File"].insertMenu(self.actions["recent_fights"], self.recent)
        self.right_click = self._fill(QMenu(window), commands.RIGHT_CLICK)
        self.right_click.aboutToShow.connect(self._offer_party_commands)
        self.drop_downs: dict[str, Callable[[QWidget], None]] = {}
        """What a button does instead of its command, which is made for the keyboard."""
        self.toolbar = Toolbar(self._press)
        self.buttons = self.toolbar.buttons
        self.keys: dict[str, str] = {}
        self.bind_keys()
        self.follow_theme()

    def _fill(self, menu: QMenu, items: Iterable[Command | None]) -> QMenu:
        for command in items:
            if command:
                menu.addAction(self.actions[command.id])
            else:
                menu.addSeparator()
        return menu

    def _offer_party_commands(self) -> None:
        for action in (self.actions["sit_out"], self.actions["membership"]):
            self.right_click.removeAction(action)
            if self._session.campaign:
                self.right_click.insertAction(self.actions["step_in"], action)

    def _press(self, name: str) -> None:
        if name in self.drop_downs:
            self.drop_downs[name](self.buttons[name])
        else:
            self.actions[name].trigger()

    def follow_theme(self) -> None:
        self.toolbar.follow_theme()
        for name in icons.names() & self.actions.keys():
            self.actions[name].setIcon(icons.icon(name))

    def bind_keys(self) -> None:
        self.keys = commands.bindings(self._session.settings.keys)
        for name, key in self.keys.items():
            # The plus sign is where people look for “larger”, and on most keyboards it is a shifted equals.
            also = ["Ctrl++"] if key == "Ctrl+=" and "Ctrl++" not in self.keys.values() else []
            self.actions[name].setShortcuts(
                [QKeySequence(each) for each in (*key_names.both(key), *also) if each]
            )
        self.toolbar.show_keys({name: self.key(name) for name in self.buttons})

    def key(self, name: str) -> str:
        return commands.native(self.keys[name])

    def is_enabled(self, name: str) -> bool:
        return self.actions[name].isEnabled()

    def refresh(self, *, has_row: bool) -> None:
        document, encounter = self._session.document, self._session.encounter
        met = {"nothing": True, "fight": document is not None, "row": document is not None and has_row}
        campaign = self._session.campaign
        met |= {"campaign": campaign is not None, "campaign_row": campaign is not None and has_row}
        enabled = {command.id: met[command.needs] for command in COMMANDS.values()}
        enabled["join_campaign"] &= campaign is None
        enabled["recovery"] &= encounter.order.timeline
        enabled["between_turns"] &= any(kind.between_turns for kind in encounter.game.action_types)
        for name in ("favor_party", "favor_foes"):
            enabled[name] &= balance_in(encounter.options) is not None
        history = document.history if document else None
        for name, what in (
            ("undo", history and history.undo_label),
            ("redo", history and history.redo_label),
        ):
            enabled[name] = bool(what)
            self.actions[name].setText(widgets.caption(f"{COMMANDS[name].title} {what or ''}".strip()))
        for name, state in enabled.items():
            self.actions[name].setEnabled(state)
        for name, button in self.buttons.items():
            button.setEnabled(enabled[name])
        self.buttons["start"].setVisible(not encounter.round)
        self.buttons["next_turn"].setVisible(bool(encounter.round))
