"""Starts the program on a file, or else an empty window, and measures in place of its event loop."""

import os
import sys
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from time import perf_counter, process_time, sleep, thread_time
from typing import Any, NamedTuple

from PySide6.QtCore import QEvent, QEventLoop, QObject, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QApplication, QDialog, QMainWindow

PRESSES = int(os.environ.get("PRESSES", "100"))
"""Of each key."""


def until(condition: Callable[[], object]) -> None:
    while not condition():
        sleep(0.0005)
        QApplication.processEvents()
    for _ in range(2):  # The first may only lay out, and ask for the painting.
        QApplication.processEvents()


class Took(NamedTuple):
    """In milliseconds."""

    wall: float
    work: float
    """The time for which the window's thread ran: no waiting for the disk, the display or a processor."""


def timed(task: Callable[[], object]) -> Took:
    """To the end of painting, a new dialog's included."""
    until(lambda: front().isActiveWindow())
    began, worked = perf_counter(), thread_time()
    task()
    until(lambda: front().windowHandle().isExposed())
    took = Took(1000 * (perf_counter() - began), 1000 * (thread_time() - worked))
    sleep(0.005)  # No hand is quicker, and the display server needs a core too.
    return took


def press(chord: str) -> Took:
    from PySide6.QtTest import QTest

    keys = QKeySequence(chord)[0]  # type: ignore[index]
    return timed(lambda: QTest.keyClick(front().windowHandle(), keys.key(), keys.keyboardModifiers()))


def front() -> Any:
    mains = (each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow))
    return QApplication.activeModalWidget() or next(mains)


def p95(times: list[Took]) -> str:
    wall, work = (sorted(each)[int(0.95 * len(each))] for each in zip(*times, strict=True))
    return f"{wall:.0f} ({work:.0f})"


def megabytes() -> float:
    """The peak of resident memory."""
    status = Path("/proc/self/status")
    if not status.exists():
        return float("nan")
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024


def size(window: Any) -> None:
    print(megabytes())


def has_dialog(window: Any) -> bool:
    return front() is not window or window.playing.open_dialog is not None


def keys(window: Any) -> None:
    times = defaultdict(list)
    steps = {"next turn": "N", "down": "Down", "up": "Up", "D": "D", "amount": "3", "damage": "Return"}
    steps |= {"undo": "Ctrl+Z", "A": "A", "attack": "Ctrl+Return"}
    for _ in range(PRESSES):
        for name, chord in steps.items():
            took = press(chord)
            opened = name not in ("A", "attack") and has_dialog(window)
            times[f"{name} that opens a dialog" if opened else name].append(took)
            while name != "A" and has_dialog(window):
                press("Esc")  # A casting or a riposte, whose dialog would take the keys that follow.
    print(", ".join(f"{name} {p95(each)}" for name, each in times.items()), "ms")


def floor(window: Any) -> None:
    """What Qt and the display take with nothing of ours to do."""
    dialog = QDialog(window)
    dialog.resize(1000, 620)
    steps = {"repaint": window.update, "open a dialog": dialog.open, "close it": dialog.accept}
    dialog.accepted.connect(window.activateWindow)
    times = defaultdict(list)
    for _ in range(100):
        for name, task in steps.items():
            times[name].append(timed(task))
            front().activateWindow()
    print(", ".join(f"{name} {p95(each)}" for name, each in times.items()), "ms")


class TimerCount(QObject):
    count = 0

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        self.count += event.type() == QEvent.Type.Timer
        return False


def wait(seconds: int) -> None:
    loop = QEventLoop()
    QTimer.singleShot(1000 * seconds, loop.quit)
    loop.exec()


def wear(window: Any) -> None:
    sizes = [megabytes()]
    for commands in (["next_turn"] * 1000, ["next_turn", "undo"] * 250):  # The first fill the history.
        for command in commands:
            window.run(command)
            QApplication.processEvents()
        sizes.append(megabytes())
    print(*sizes)
    wait(1)
    application, timers = QApplication.instance(), TimerCount()
    assert application is not None
    application.installEventFilter(timers)
    wait(5)
    application.removeEventFilter(timers)
    print(f"{timers.count - 1} timers in 5 idle seconds")  # One is the timer that ends the wait.


def library(window: Any) -> None:
    from msgspec.structs import replace

    from tracker.storage.library_entry import starter_entries

    creatures = [each for each in starter_entries(window.session.encounter.game) if each.combatant]
    window.session.library.add(
        replace(entry, combatant=replace(entry.combatant, name=f"{entry.name} {number}"))
        for number in range(10_000)
        for entry in [creatures[number % len(creatures)]]
        if entry.combatant
    )
    opening = press("L").wall
    typing = [
        press(key)
        for word in ("barrow", "raider", "e", "gob7") * 5
        for key in (*word, *["Backspace"] * len(word))
    ]
    print(f"10,000 creatures: opens in {opening:.0f} ms; a key takes {p95(typing)} ms")


def importing(window: Any) -> None:
    folder = Path(os.environ["COMBAT_TRACKER_HOME"]).parent
    for what, seed in (("new", 1), ("the same again", 1), ("all changed", 2)):
        began, worked = perf_counter(), process_time()
        window.importing.take_dropped(folder / f"bestiary-{seed}.json")
        front().to_library.click()
        until(lambda: QApplication.activeModalWidget() is None)
        took = f"{perf_counter() - began:.1f} ({process_time() - worked:.1f}) s"
        print(f"{what}: {took}. {window.status.text()}")
    opening = press("L").wall
    typing = [press(key) for key in (*"gloam12", *["Backspace"] * 7) * 5]
    print(f"the library opens in {opening:.0f} ms; a key takes {p95(typing)} ms")


def measure() -> int:
    window = front()
    until(lambda: window.windowHandle().isExposed())
    print(process_time(), flush=True)
    tasks = (size, keys, floor, wear, library, importing)
    {task.__name__: task for task in tasks}[TASK](window)
    return 0


if __name__ == "__main__":
    TASK = sys.argv.pop(1)
    if sys.argv[1:]:
        from tracker.__main__ import main

        QApplication.exec = staticmethod(measure)  # type: ignore[method-assign]
        main()
    else:
        application, empty = QApplication([]), QMainWindow()
        empty.resize(1280, 720)
        empty.show()
        measure()
