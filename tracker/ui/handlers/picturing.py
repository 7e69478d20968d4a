"""The commands for portraits."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QMimeDatabase, QPoint

from tracker.model import portraits
from tracker.rules.combatant import Combatant
from tracker.ui import portrait_file
from tracker.ui.commands import Handlers
from tracker.ui.handlers.file_dialogs import FileDialogs
from tracker.ui.handlers.handler import RowHandler
from tracker.ui.panels.order_list import OrderList
from tracker.ui.session import Session

_TITLE = "Portrait"
_PICTURES = "Pictures (*.jpg *.jpeg *.png *.webp *.gif *.bmp)"


def is_picture(path: Path) -> bool:
    """By its name, so that one which cannot be used is refused as a picture, and not as a spreadsheet."""
    kind = QMimeDatabase().mimeTypeForFile(path.name, QMimeDatabase.MatchMode.MatchExtension)
    return kind.name().startswith("image/")


class Picturing(RowHandler):
    def __init__(self, session: Session, order: OrderList, files: FileDialogs) -> None:
        super().__init__(session, order)
        self.files = files

    def commands(self) -> Handlers:
        return {"portrait": self.choose, "remove_portrait": self.remove}

    def choose(self) -> None:
        self.files.choose_file(_TITLE, _PICTURES, partial(self._give, self._with_their_fallen()))

    def remove(self) -> None:
        ids = [each.id for each in self._with_their_fallen()]
        self.session.act("Remove portrait", partial(portraits.remove, ids=ids))

    def take_dropped(self, path: Path, on_screen: QPoint) -> None:
        """On one of several selected rows it is for them all."""
        rows = self.order.viewport()
        point = rows.mapFromGlobal(on_screen)
        row = self.order.rowAt(point.y()) if rows.isVisible() and rows.rect().contains(point) else -1
        if row < 0:
            self.session.refuse("To make a picture a portrait, drop it on a combatant's row.")
            return
        targets = self._with_their_fallen() if row in self.order.selected_rows() else self.order.members(row)
        self.files.telling_why(_TITLE, partial(self._give, targets, path))

    def _with_their_fallen(self) -> list[Combatant]:
        return self.order.selected(fallen=True)

    def _give(self, targets: Sequence[Combatant], path: Path) -> None:
        ids, portrait = [each.id for each in targets], portrait_file.read(path)
        self.session.attempt(_TITLE, partial(portraits.give, ids=ids, portrait=portrait))
