"""Unexpected exceptions: written to a file and reported in plain words."""

import sys
import time
import traceback
from types import TracebackType

from PySide6.QtWidgets import QMessageBox, QWidget

from tracker import __version__
from tracker.storage import disk, folders
from tracker.ui.widgets import tell

_NAME = "crash_report"


def report_crashes_to(window: QWidget) -> None:
    def report(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = "".join(traceback.format_exception(kind, error, trace))
        path = folders.log_folder() / "errors.log"
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            if disk.exists(path) and path.stat().st_size > disk.MEGABYTE:
                path.replace(path.with_suffix(".old"))
            with path.open("a", encoding="utf-8", errors="replace") as file:
                file.write(f"{time.strftime('%Y-%m-%d %H:%M:%S')}, version {__version__}\n{details}\n")
            where = f"The details are in {path}."
        except OSError:
            where = details
        # One at a time: a fault in painting would otherwise raise boxes without end.
        if not any(box.isVisible() for box in window.findChildren(QMessageBox, _NAME)):
            text = (
                "The tracker could not do that. The encounter is as the log shows it, and you can carry on."
            )
            tell(window, "Something went wrong", f"{text}\n\n{where}").setObjectName(_NAME)

    sys.excepthook = report
