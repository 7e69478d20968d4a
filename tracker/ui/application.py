"""Starting the window."""

import builtins
import gc
import signal
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtGui import QIcon, qt_set_sequence_auto_mnemonic

from tracker.resources import RESOURCES
from tracker.ui.file_requests import Application

if TYPE_CHECKING:
    from tracker.ui.window import MainWindow


def make_window(file: Path | None) -> "MainWindow":
    from tracker.ui.window import MainWindow

    window = MainWindow()
    window.filing.start_up(file)
    window.show()
    window.activateWindow()
    return window


def make_application() -> Application:
    application = Application(sys.argv)  # All of them, or macOS would send each again as a file to open.
    application.setApplicationName("Combat Tracker")
    application.setDesktopFileName("combat-tracker")
    application.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
    application.setStyle("Fusion")  # The one style that takes a palette alike on every system.
    qt_set_sequence_auto_mnemonic(True)  # Off on macOS, which would leave many fields with no key.
    # Qt takes Python's lock many times in one repaint, and the odds must not make it wait 5 ms for each.
    sys.setswitchinterval(0.0002)
    return application


def open_window(file: Path | None) -> int:
    gc.disable()  # Nearly all that starting makes is kept, so the imports come after this.
    # PySide reads the source of every module that is imported, for `__feature__`, which we do not use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    from tracker.ui.crash_report import report_crashes_to

    application = make_application()
    window = make_window(file)
    report_crashes_to(window)
    application.open_files_with(window.open_file)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # The journal has everything, so Ctrl+C may simply stop it.
    gc.freeze()  # Keeps the collector from going over Qt's wrappers in the middle of a key press.
    gc.set_threshold(20_000)  # Or the lists that a key makes of a large fight set it off again and again.
    gc.enable()
    return application.exec()
