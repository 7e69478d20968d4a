"""The first screen, for when nothing is open."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from tracker.games.catalogue import Games
from tracker.resources import RESOURCES
from tracker.rules.game import Game
from tracker.storage.encounter_file import sample_path
from tracker.ui import key_names, theme, widgets

_LONGEST_NAME = 13
"""On a button, in heights of the font."""
Way = tuple[str, Callable[[], None]]
"""A name, and what opens the thing that has it."""


def _named_button(name: str, pressed: Callable[[], None], purpose: str) -> QPushButton:
    button = widgets.button("", pressed)
    metrics = button.fontMetrics()
    shown = metrics.elidedText(name, Qt.TextElideMode.ElideRight, _LONGEST_NAME * metrics.height())
    button.setText(widgets.caption(shown))
    button.setAccessibleName(f"{purpose}: {name}")
    return button


def _add_column(grid: QGridLayout, heading: str, buttons: Sequence[QPushButton]) -> None:
    """Beside the games."""
    gap = grid.columnCount()
    grid.setColumnMinimumWidth(gap, 16)
    grid.addWidget(widgets.label(heading, bold=True, scale=1.2), 0, gap + 1)
    for line, button in enumerate(buttons, start=1):
        grid.addWidget(button, line, gap + 1)


def welcome_page(
    games: Games,
    setups: Sequence[Game],
    *,
    sample: Callable[[Game], None],
    empty: Callable[[Game], None],
    open_file: Callable[[], None],
    set_up: Callable[[], None],
    own_games: Callable[[], None],
    campaigns: Sequence[Way],
    new_campaign: Callable[[], None],
    all_campaigns: Callable[[], None],
) -> QWidget:
    icon = widgets.label()
    icon.setPixmap(QIcon(str(RESOURCES / "icon.svg")).pixmap(88, 88))
    heading = widgets.column(
        None,
        widgets.label("Combat Tracker", bold=True, scale=2.2),
        widgets.label(
            key_names.in_text("Try a sample fight, or start your own. F1 lists the keys."),
            role=theme.MUTED,
            scale=1.1,
        ),
        None,
    )
    grid = QGridLayout()
    grid.setSpacing(12)
    for line, game in enumerate(games.values()):
        grid.addWidget(widgets.label(game.name, bold=True, scale=1.2), line, 0)
        starts = {"Open the sample": sample} if sample_path(game).exists() else {}
        for place, (text, start) in enumerate((starts | {"New encounter": empty}).items(), start=1):
            button = widgets.button(text, partial(start, game))
            button.setAccessibleName(f"{text}: {game.name}")
            grid.addWidget(button, line, place)
    grid.addWidget(widgets.button("Open a saved encounter…", open_file), len(games), 1, 1, 2)
    room = len(games) - 1  # So that no column is higher than the games'.
    latest = [_named_button(name, open_, "Campaign") for name, open_ in campaigns[: max(room - 1, 0)]]
    latest += [widgets.button("All your campaigns…", all_campaigns)] if campaigns else []
    _add_column(grid, "Campaigns", [*latest, widgets.button("New campaign…", new_campaign)])
    if any(game.scores_field for game in games.values()):
        own = [_named_button(game.name, partial(empty, game), "New encounter") for game in setups[:room]]
        more = ("All your games…", own_games) if setups else ("Set up a game…", set_up)
        _add_column(grid, "Your own games", [*own, widgets.button(*more)])
    middle = widgets.column(None, widgets.row(icon, heading, None), grid, None, None)
    middle.setSpacing(28)
    page = widgets.holding(widgets.row(None, middle, None))
    buttons = page.findChildren(QPushButton)
    for button in buttons:
        button.setMinimumHeight(2 * button.fontMetrics().height() + 4)
    page.setFocusProxy(buttons[0])
    return page
