"""Processes that all do one job, and that never outlive the program."""

import os
import signal
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from threading import Thread
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from tracker.analysis.work import Cancelled
from tracker.errors import Refusal

if TYPE_CHECKING:
    from concurrent.futures import Future
    from multiprocessing.connection import _ConnectionBase as Connection  # Windows's pipes are another class.

Task = TypeVar("Task")
Answer = TypeVar("Answer")
_job: Callable[[Any], Any]


def core_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, 61)  # The most that Windows can wait on.


def _start(job: Callable[[Any], Any], parent: "Connection") -> None:
    global _job
    _job = job
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to handle.
    Thread(target=_exit_with, args=(parent,), daemon=True).start()


def _exit_with(parent: "Connection") -> None:
    """The parent sends nothing. Its end closes when it wants no more, or dies in any way."""
    with suppress(EOFError, OSError):
        parent.recv_bytes()
    os._exit(0)


def _do(task: Any) -> Any:
    return _job(task)


class Workers(Generic[Task, Answer]):
    def __init__(self, job: Callable[[Task], Answer], count: int, is_cancelled: Callable[[], bool]) -> None:
        """Each gets a copy of `job` as it starts, and keeps it."""
        import multiprocessing
        from concurrent.futures import ProcessPoolExecutor

        # Spawned, because forking a process that has Qt's threads is not safe.
        context = multiprocessing.get_context("spawn")
        self._theirs, self._ours = context.Pipe(duplex=False)
        self._pool = ProcessPoolExecutor(count, context, _start, (job, self._theirs))
        self._count, self._is_cancelled, self._unanswered = count, is_cancelled, 0

    def answers(self, tasks: Iterable[Task]) -> Iterator[Answer]:
        """In order. Only a few are begun ahead, as the rest may never be wanted."""
        from concurrent.futures import BrokenExecutor

        waiting: deque[Future[Answer]] = deque()
        try:
            for task in tasks:
                self._unanswered += 1
                waiting.append(self._pool.submit(_do, task))
                if len(waiting) > 2 * self._count:
                    yield self._answer(waiting.popleft())
            while waiting:
                yield self._answer(waiting.popleft())
        except BrokenExecutor:
            raise Refusal("A forecast worker stopped unexpectedly.") from None

    def _answer(self, future: "Future[Answer]") -> Answer:
        from concurrent.futures import wait

        while not self._is_cancelled():
            if wait([future], timeout=0.1).done:
                self._unanswered -= 1
                return future.result()
        raise Cancelled

    def close(self) -> None:
        with self._theirs, self._ours:
            if self._unanswered:
                self._ours.close()
            self._pool.shutdown()
