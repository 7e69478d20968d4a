"""What a first start shows."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from tracker.games.catalogue import Games
from tracker.resources import RESOURCES
from tracker.rules.game import Game
from tracker.storage.encounter_file import sample_path
from tracker.ui import theme, widgets

_LONGEST_NAME = 13
"""On a button, in heights of the font."""


def _own_games(
    grid: QGridLayout,
    setups: Sequence[Game],
    rows: int,
    empty: Callable[[Game], None],
    set_up: Callable[[], None],
    own_games: Callable[[], None],
) -> None:
    """A column beside the games, and no higher than theirs."""
    buttons = []
    for game in setups[: rows - 2]:
        buttons.append(button := widgets.button("", partial(empty, game)))
        metrics = button.fontMetrics()
        name = metrics.elidedText(game.name, Qt.TextElideMode.ElideRight, _LONGEST_NAME * metrics.height())
        button.setText(widgets.caption(name))
        button.setAccessibleName(f"New encounter: {game.name}")
    buttons.append(
        widgets.button("All your games…", own_games) if setups else widgets.button("Set up a game…", set_up)
    )
    grid.setColumnMinimumWidth(3, 16)
    grid.addWidget(widgets.label("Your own games", bold=True, scale=1.2), 0, 4)
    for line, button in enumerate(buttons, start=1):
        grid.addWidget(button, line, 4)


def welcome_page(
    games: Games,
    setups: Sequence[Game],
    *,
    sample: Callable[[Game], None],
    empty: Callable[[Game], None],
    open_file: Callable[[], None],
    set_up: Callable[[], None],
    own_games: Callable[[], None],
) -> QWidget:
    icon = widgets.label()
    icon.setPixmap(QIcon(str(RESOURCES / "icon.svg")).pixmap(88, 88))
    heading = widgets.column(
        None,
        widgets.label("Combat Tracker", bold=True, scale=2.2),
        widgets.label(
            "Try a sample fight, or start your own. F1 lists the keys.", role=theme.MUTED, scale=1.1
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
    if any(game.scores_field for game in games.values()):
        _own_games(grid, setups, len(games) + 1, empty, set_up, own_games)
    middle = widgets.column(None, widgets.row(icon, heading, None), grid, None, None)
    middle.setSpacing(28)
    page = widgets.holding(widgets.row(None, middle, None))
    buttons = page.findChildren(QPushButton)
    for button in buttons:
        button.setMinimumHeight(2 * button.fontMetrics().height() + 4)
    page.setFocusProxy(buttons[0])
    return page
