"""Limits on how long the odds and the forecast go on."""

from collections.abc import Callable

from tracker.dice.distribution import TooLarge


class Cancelled(Exception):
    pass


class Budget:
    """Work is counted and not timed, so that a busy machine gives the same answer. A unit is about one
    check's worth of rules."""

    def __init__(self, units: int, is_cancelled: Callable[[], bool] = lambda: False) -> None:
        self.left, self._is_cancelled = units, is_cancelled

    def expect(self, units: int) -> None:
        """Give up now, if this much is still to come."""
        if units > self.left:
            raise TooLarge("these dice together are too large for exact odds")

    def spend(self, units: int) -> None:
        if self._is_cancelled():
            raise Cancelled
        self.expect(units)
        self.left -= units
