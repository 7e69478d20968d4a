"""Plays into the Ettes sample in the real window, and saves the README's picture."""

import os
import tempfile
from random import Random

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tracker.games.catalogue import GAMES
from tracker.resources import MANUAL
from tracker.ui.application import make_application, make_window


def main() -> None:
    make_application()
    window = make_window(None)
    window.session.random = Random(4)
    window.session.change_settings(theme="dark")
    window.filing.begin_sample(GAMES["ettes"])
    window.resize(1280, 700)
    window.run("start")
    for turn in range(14):
        if turn:
            window.run("next_turn")
        for _ in range(2):
            window.run("attack")
            window.playing.attack_dialog.finish()
    for line in ("poacher prone 2r", "brannock blessed +10 3r", "maren bleed 1d4"):
        window.run("command_line")
        QTest.keyClicks(window.prompt.field, line)
        QTest.keyClick(window.prompt.field, Qt.Key.Key_Return)
    window.run("attack")
    window.playing.attack_dialog.finish()
    window.run("next_turn")
    log = window.log.view
    log.toggle(max(row for row in range(len(log.shown)) if log.entry(row).working))
    QTest.qWait(200)
    log.scrollToBottom()
    window.grab().save(str(MANUAL / "window.png"))
    window.close()


if __name__ == "__main__":
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    with tempfile.TemporaryDirectory() as home:
        os.environ["COMBAT_TRACKER_HOME"] = home
        main()
