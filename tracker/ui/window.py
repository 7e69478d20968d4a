"""The main window: it lays out the panels and keeps them in step with the session."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent, QGuiApplication
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES, Games
from tracker.ui import commands, offering, theme, widgets
from tracker.ui.announcer import Announcer
from tracker.ui.attack.side_sheet import SideSheet
from tracker.ui.card.stat_card import NumberKeys
from tracker.ui.handlers.campaigning import Campaigning
from tracker.ui.handlers.campaigns import Campaigns
from tracker.ui.handlers.command_line import CommandLine
from tracker.ui.handlers.exporting import Exporting
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.filing import Filing
from tracker.ui.handlers.forecasting import Forecasting
from tracker.ui.handlers.importing import Importing
from tracker.ui.handlers.navigating import Navigating
from tracker.ui.handlers.picturing import Picturing, is_picture
from tracker.ui.handlers.playing import Playing
from tracker.ui.handlers.preparing import Preparing
from tracker.ui.handlers.prompting import Prompting
from tracker.ui.handlers.row_commands import RowCommands
from tracker.ui.handlers.scheduling import Scheduling
from tracker.ui.handlers.setting_up import SettingUp
from tracker.ui.handlers.taking_turns import TakingTurns
from tracker.ui.handlers.viewing import Viewing
from tracker.ui.inspector.panel import Inspector
from tracker.ui.keyboard import typing_ahead
from tracker.ui.keyboard.greyed_commands import GreyedCommands
from tracker.ui.keyboard.own_letters import leave_letters_to_commands
from tracker.ui.menus import Menus
from tracker.ui.panels.campaign_bar import CampaignBar
from tracker.ui.panels.header import Header
from tracker.ui.panels.log_panel import LogPanel
from tracker.ui.panels.notices import Notices
from tracker.ui.panels.order_list import OrderList
from tracker.ui.panels.prompt_bar import PromptBar
from tracker.ui.panels.reminders import Reminders
from tracker.ui.panels.timeline_strip import TimelineStrip
from tracker.ui.panels.welcome import welcome_page
from tracker.ui.session import Attempt, Session


class MainWindow(QMainWindow):
    def __init__(self, games: Games = GAMES) -> None:
        super().__init__()
        self.session = session = Session(games, self)
        self._look: tuple[str, int] | None = None
        self._apply_theme()
        self.order = OrderList(session)
        self.strip = TimelineStrip(session)
        self.prompt = PromptBar()
        self.log = LogPanel(session)
        self.inspector = Inspector(session, self.run)
        self.notices = Notices()
        self.status = widgets.OneLine()
        self.menus = Menus(self, session, self.run, self.order)
        self.header = Header(session)
        self.campaign_bar = CampaignBar(session, self.run)
        self.reminders = Reminders(session)
        self.sheet = SideSheet(self.menuBar(), self.order)
        typing_ahead.install()
        leave_letters_to_commands(self.order, self.log.view)
        GreyedCommands(self.order, self.menus.actions, session)
        self._make_handlers()
        self._lay_out()
        self._connect()
        self._announcer = Announcer(session, self.order, self.inspector.card)
        self._refresh()

    def _make_handlers(self) -> None:
        session, order, prompt, key = self.session, self.order, self.prompt, self.menus.key
        files = FileDialogs(session, self)
        self.filing = Filing(
            session,
            self,
            files,
            key=key,
            refused_edit=self.refused_edit,
            show_welcome=self.show_welcome,
            close_window=self.close,
            run=self.run,
        )
        self.campaigns = Campaigns(session, self, files, self.filing, key=key)
        campaigning = Campaigning(session, self, order, files, key=key)
        self.setting_up = SettingUp(session, self, files, self.filing, key=key)
        self.playing = Playing(session, self, order, self.sheet, key=key, run=self.run)
        self.preparing = Preparing(session, self, order, files, self.filing, key=key)
        self.importing = Importing(session, self, order, files, self.filing, self.preparing)
        self.prompting = Prompting(session, order, prompt)
        self.menus.drop_downs["condition"] = self._offer_conditions
        self.picturing = Picturing(session, order, files)
        self.viewing = Viewing(session, self, self.header.timer, key=key)
        command_line = CommandLine(
            session,
            order,
            prompt,
            self.prompting,
            self.preparing,
            is_enabled=self.menus.is_enabled,
            run=self.run,
        )
        self._handlers = commands.join_handlers(
            self.filing.commands(),
            self.setting_up.commands(),
            self.playing.commands(),
            self.campaigns.commands(),
            campaigning.commands(),
            TakingTurns(
                session, self, order, key=key, run=self.run, get_ready=campaigning.get_ready
            ).commands(),
            RowCommands(session, self, order).commands(),
            self.preparing.commands(),
            Forecasting(session, self, order).commands(),
            Scheduling(session, self, order).commands(),
            self.importing.commands(),
            self.prompting.commands(),
            self.picturing.commands(),
            self.viewing.commands(),
            command_line.commands(),
            Exporting(session, files).commands(),
            self.log.commands(),
            Navigating(order, prompt, self.log, self.inspector).commands(),
        )

    def _lay_out(self) -> None:
        self._down = QSplitter(Qt.Orientation.Vertical)
        self._down.addWidget(self.order)
        # The prompt takes its room from the log, so that no row moves while the GM types.
        self._down.addWidget(widgets.holding(widgets.column(self.prompt, self.log, grow=self.log)))
        self._across = QSplitter()
        self._across.addWidget(self._down)
        self._across.addWidget(self.inspector)
        for splitter, sizes in ((self._down, [370, 190]), (self._across, [860, 400])):
            splitter.setChildrenCollapsible(False)
            splitter.setHandleWidth(8)
            splitter.setStretchFactor(0, 1)
            splitter.setSizes(sizes)
        above = (self.header, self.menus.toolbar, self.campaign_bar, self.reminders, self.strip)
        self._table = widgets.holding(widgets.column(*above, self._across, grow=self._across))
        self.sheet.lie_over(self._across)
        self._pages = QStackedWidget()
        self._pages.addWidget(self._table)
        page = widgets.column(self.notices, self._pages, grow=self._pages)
        page.setContentsMargins(10, 6, 10, 0)
        self.setCentralWidget(widgets.holding(page))
        self.statusBar().addWidget(self.status, 1)
        self.statusBar().setContentsMargins(8, 0, 0, 0)
        self.setAcceptDrops(True)
        self.resize((self.screen().availableSize() - QSize(4, 34)).boundedTo(QSize(1280, 720)))
        saved = {
            name: QByteArray.fromBase64(state.encode())
            for name, state in self.session.settings.layout.items()
        }
        for name, restore in (
            ("window", self.restoreGeometry),
            ("across", self._across.restoreState),
            ("down", self._down.restoreState),
        ):
            if name in saved:
                restore(saved[name])

    def _connect(self) -> None:
        session = self.session
        session.opened.connect(self._opened)
        session.changed.connect(self._refresh)
        session.settings_changed.connect(self._settings_changed)
        session.said.connect(self._say)
        session.noticed.connect(self.notices.add)
        session.rolls_wanted.connect(self._ask_for_rolls)
        self.order.picked.connect(self._picked)
        self.order.doubleClicked.connect(lambda: self.run("edit"))
        self.order.customContextMenuRequested.connect(self._right_click)
        card = self.inspector.card
        card.chart.chosen.connect(self.prompting.damage_to)
        card.does.ability_chosen.connect(self.playing.use)
        card.does.row_chosen.connect(lambda who: self.order.select([who]))
        NumberKeys(card, self.order)
        self.menus.recent.aboutToShow.connect(partial(self.filing.fill_recent_menu, self.menus.recent))
        for panel in (self.prompt, self.inspector, self.header, self.log):
            panel.done.connect(self.order.setFocus)
        QGuiApplication.styleHints().colorSchemeChanged.connect(self._system_theme_changed)

    def run(self, name: str) -> None:
        """Every command comes through here, whether from a key, a menu, a button or the command line."""
        self.playing.close_dialog()
        if name != "focus_list":  # A shortcut fires before the field that is being edited has been left.
            self._commit_edits()
        try:
            self._handlers[name]()
        except Refusal as refusal:
            self.session.refuse(refusal)

    def open_file(self, path: Path) -> None:
        """At the system's request, which comes whatever the GM is doing."""
        self.playing.close_dialog()
        self._commit_edits()
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.filing.open_path(path)

    def _commit_edits(self) -> None:
        self.inspector.commit()
        self.header.commit()

    def refused_edit(self) -> str:
        """Why something that is typed in the window is not in the encounter, if anything is."""
        recovery = self.header.recovery
        waiting = f"Recovery Time: {recovery.fault}" if recovery.fault and recovery.isVisible() else ""
        fault = self.inspector.fault or waiting
        return fault and f"{fault.rstrip('.')}."

    def show_welcome(self) -> None:
        page = welcome_page(
            self.session.games,
            self.session.setups.all(),
            sample=self.filing.begin_sample,
            empty=self.filing.begin_empty,
            open_file=self.filing.open,
            set_up=self.setting_up.set_up,
            own_games=self.setting_up.own_games,
            campaigns=[
                (each.campaign.name, partial(self.campaigns.open, each.folder))
                for each in self.session.stored_campaigns()
            ],
            new_campaign=self.campaigns.new,
            all_campaigns=self.campaigns.campaigns,
        )
        if earlier := self._pages.widget(1):
            self._pages.removeWidget(earlier)
            earlier.deleteLater()
        self._pages.setCurrentIndex(self._pages.addWidget(page))
        page.setFocus()

    def _opened(self) -> None:
        self._pages.setCurrentWidget(self._table)
        self.prompt.dismiss()
        self.order.forget()
        self.log.forget()
        self._refresh()
        self.order.setFocus()

    def _refresh(self) -> None:
        document, encounter = self.session.document, self.session.encounter
        self.order.empty_text = self.viewing.empty_text() if not encounter.combatants else ""
        for panel in (self.header, self.campaign_bar, self.reminders, self.strip, self.log, self.order):
            panel.refresh()
        self._picked()
        self.prompt.refresh()
        self.notices.show_trouble(document.trouble if document else "")
        if campaign := self.session.campaign:
            self.setWindowTitle(widgets.title(f"{encounter.title} – {campaign.name} – Combat Tracker"))
        elif document:
            name = f"{encounter.title} ({document.path.name})" if document.path else encounter.title
            self.setWindowTitle(widgets.title(f"{name}{' *' if document.unsaved else ''} – Combat Tracker"))
        else:
            self.setWindowTitle("Combat Tracker")

    def _picked(self) -> None:
        selected = self.order.selected()
        self.inspector.show_combatant(self.order.current(), selected)
        self.menus.refresh(has_row=bool(selected))

    def _offer_conditions(self, below: QWidget) -> None:
        self._commit_edits()
        self.prompting.offer_conditions(below)

    def _right_click(self, point: QPoint) -> None:
        self.menus.right_click.popup(self.order.viewport().mapToGlobal(point))

    def _say(self, text: str, refusal: bool) -> None:
        self.status.setForegroundRole(theme.ALARM if refusal else theme.INK)
        self.status.setText(f"⚠ {text}" if refusal else text)
        self.status.setToolTip(widgets.tip(text))

    def _ask_for_rolls(self, attempt: Attempt) -> None:
        from tracker.ui.attack.due_rolls import DueRollsDialog

        widgets.pop_up(DueRollsDialog(self, attempt, self.session))

    def _apply_theme(self) -> None:
        look = (self.session.settings.theme, self.session.settings.zoom)
        if look != self._look:
            self._look = look
            theme.apply(*look)

    def _system_theme_changed(self) -> None:
        self._look = None
        self._settings_changed()

    def _settings_changed(self) -> None:
        self._apply_theme()
        self.menus.bind_keys()
        self.menus.follow_theme()
        self._refresh()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if offering.dropped(event):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if offer := offering.dropped(event):
            event.acceptProposedAction()
            self._commit_edits()
            if isinstance(offer, Path) and is_picture(offer):
                self.picturing.take_dropped(offer, self.mapToGlobal(event.position().toPoint()))
            else:
                self.importing.take_dropped(offer)

    def closeEvent(self, event: QCloseEvent) -> None:
        self._commit_edits()
        if not self.filing.may_quit():
            event.ignore()
            return
        states = {
            "window": self.saveGeometry(),
            "across": self._across.saveState(),
            "down": self._down.saveState(),
        }
        self.session.remember(
            layout={name: bytes(state.toBase64().data()).decode() for name, state in states.items()}
        )
        self.viewing.close_other_windows()
        self.session.close()
