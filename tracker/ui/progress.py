"""A progress bar that does its work in slices, so that the window still answers."""

import gc
from collections.abc import Callable, Iterator
from time import monotonic

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar

_SLICE = 0.08
_FEWEST = 20
"""In a slice, so that a short job is done at once and shows no bar."""


def _for_a_slice(steps: Iterator[object]) -> int | None:
    """How many were done. None once there are no more."""
    end = monotonic() + _SLICE
    return next((done for done, _ in enumerate(steps, start=1) if done > _FEWEST and monotonic() > end), None)


class Progress(QProgressBar):
    advanced = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Progress")
        self._job: tuple[Iterator[object], Callable[[], object]] | None = None
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._work)
        self.hide()

    @property
    def is_busy(self) -> bool:
        return self._job is not None

    def run(self, doing: str, steps: Iterator[object], count: int, then: Callable[[], object]) -> None:
        self._job = steps, then
        self.setFormat(f"{doing} %v of %m")
        self.setRange(0, count)
        self.setValue(0)
        self._work()

    def stop(self) -> None:
        self._job = None
        self._timer.stop()
        self.hide()

    def _work(self) -> None:
        assert self._job
        steps, then = self._job
        # Collecting garbage once a slice, and not all along, takes a fifth off a long import.
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            done = _for_a_slice(steps)
        finally:
            if was_collecting:
                gc.enable()
        if done:
            self.setValue(self.value() + done)
            self.show()
            self._timer.start()
        else:
            self.stop()
        self.advanced.emit()
        if not done:
            then()
