"""Plays a fight and goes on to the next, but stands still at one write of that move, to be killed there."""

import os
import sys
from itertools import count
from pathlib import Path
from unittest.mock import patch

from tests.storage.playing_campaign import CAVE, begin, fight, store_in
from tracker.model.campaign import BETWEEN_FIGHTS
from tracker.storage.journal import Journal

POINTS = count()


def reach():
    if next(POINTS) == int(sys.argv[2]):
        print("stopped", flush=True)
        sys.stdin.read()  # It returns only if the test has gone.
        os._exit(1)


def stopping(write):
    def around(*arguments):
        reach()
        write(*arguments)
        reach()

    return around


if __name__ == "__main__":
    saga = begin(store_in(Path(sys.argv[1])))
    fight(saga, "A", "-5")
    # A step is put within its transaction, and the index is swapped after that has been committed.
    with (
        patch("os.replace", stopping(os.replace)),
        patch.object(Journal, "_put_step", stopping(Journal._put_step)),
    ):
        saga.go_to(BETWEEN_FIGHTS)
        saga.go_to(CAVE)
