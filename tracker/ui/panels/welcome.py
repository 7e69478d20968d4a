"""What a first start shows."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from tracker.games.catalogue import Games
from tracker.resources import RESOURCES
from tracker.rules.game import Game
from tracker.storage.encounter_file import sample_path
from tracker.ui import theme, widgets


def welcome_page(
    games: Games, sample: Callable[[Game], None], empty: Callable[[Game], None], open_file: Callable[[], None]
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
    middle = widgets.column(None, widgets.row(icon, heading, None), grid, None, None)
    middle.setSpacing(28)
    page = widgets.holding(widgets.row(None, middle, None))
    buttons = page.findChildren(QPushButton)
    for button in buttons:
        button.setMinimumHeight(2 * button.fontMetrics().height() + 4)
    page.setFocusProxy(buttons[0])
    return page
