"""Asking which file, and saying why work on it failed."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from tracker.errors import Refusal
from tracker.storage import disk
from tracker.ui import widgets
from tracker.ui.session import Session

ENCOUNTERS = "Encounters (*.encounter)"


class FileDialogs:
    def __init__(self, session: Session, parent: QWidget) -> None:
        self.session, self.parent = session, parent

    def telling_why(self, title: str, task: Callable[[], object]) -> None:
        """For work on files, whose failure must not pass unseen in the status bar."""
        try:
            task()
        except Refusal as refusal:
            widgets.tell(self.parent, title, str(refusal))
        for notice in self.session.journals.take_notices():
            self.session.noticed.emit(notice)

    def choose_file(self, title: str, kinds: str, then: Callable[[Path], object], save_as: str = "") -> None:
        """`save_as` is the name to offer when the file is to be written."""
        dialog = QFileDialog(
            self.parent, title, self.session.settings.folder or str(Path.home()), f"{kinds};;All files (*)"
        )
        if save_as:
            dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
            dialog.setDefaultSuffix(Path(save_as).suffix.removeprefix("."))
            dialog.selectFile("".join("_" if letter in '\\/:*?"<>|' else letter for letter in save_as))
            dialog.filterSelected.connect(
                lambda kind: dialog.setDefaultSuffix(kind.partition("*.")[2].rstrip(")"))
            )
        else:
            dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

        def chosen() -> None:
            path = Path(dialog.selectedFiles()[0])
            self.session.remember(folder=str(path.parent))
            # To Qt the “.5” of “Session 3.5” is a suffix, so it adds none.
            if not save_as or f"(*{path.suffix.lower()})" in kinds or disk.exists(path):
                self.telling_why(title, lambda: then(path))
                return
            path = path.with_name(f"{path.name}.{dialog.defaultSuffix() or Path(save_as).suffix[1:]}")
            write = partial(self.telling_why, title, partial(then, path))
            if disk.exists(path):
                widgets.ask(
                    self.parent, title, f"{path.name} already exists.", {"Replace it": write, "Cancel": None}
                )
            else:
                write()

        widgets.pop_up(dialog)
        dialog.accepted.connect(chosen)
