"""The manual, read offline in a window of its own."""

from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QListWidget, QTextBrowser, QWidget

from tracker.resources import MANUAL
from tracker.ui import key_names, widgets

PAGES = (
    "first-fight",
    "running-a-fight",
    "attacking",
    "mobs",
    "log",
    "players-window",
    "abilities",
    "recipes",
    "keys",
    "your-computer",
    "all-games",
    "quest-of-destiny",
    "ettes-eternal",
    "ettes-building",
    "runequest",
    "fifth-edition",
    "bodies",
    "any-game",
    "preparing",
    "campaigns",
    "importing",
    "stat-blocks",
    "odds-and-forecast",
    "files",
    "file-format",
    "commands",
    "installing",
    "speed",
    "architecture",
)


def _page(name: str) -> Path:
    return MANUAL / f"{name}.md"


class Manual(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setWindowTitle("Combat Tracker manual")
        self.contents = QListWidget()
        self.contents.setSpacing(2)
        self.contents.setAccessibleName("Contents")
        self.contents.addItems(
            [_page(name).read_text("utf-8").partition("\n")[0].lstrip("# ") for name in PAGES]
        )
        self.contents.setFixedWidth(self.contents.sizeHintForColumn(0) + 24)
        self.text = QTextBrowser(openLinks=False)
        self.text.setSearchPaths([str(MANUAL)])
        self.text.setAccessibleName("The page")
        self.text.document().setDocumentMargin(16)
        self.text.anchorClicked.connect(self._follow)
        self.contents.currentRowChanged.connect(self._show_page)
        self.setLayout(widgets.row(self.contents, self.text, margin=10))
        self.resize(1040, 640)
        self.contents.setCurrentRow(0)

    def _show_page(self, row: int) -> None:
        self.text.setMarkdown(key_names.in_text(_page(PAGES[row]).read_text("utf-8")))

    def _follow(self, link: QUrl) -> None:
        if (name := Path(link.path()).stem) in PAGES:
            self.contents.setCurrentRow(PAGES.index(name))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.close()
