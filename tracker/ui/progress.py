"""A progress bar that does its work in slices, so that the window still answers."""

from collections.abc import Callable, Iterator
from time import monotonic

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QProgressBar

_SLICE = 0.08
_FEWEST = 20
"""In a slice, so that a short job is done at once and shows no bar."""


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
        (steps, then), end = self._job, monotonic() + _SLICE
        for done, _ in enumerate(steps, start=1):
            if done > _FEWEST and monotonic() > end:
                self.setValue(self.value() + done)
                self.show()
                self._timer.start()
                self.advanced.emit()
                return
        self.stop()
        self.advanced.emit()
        then()
