"""A number that favours one side and shifts during a fight, such as Tide of Battle."""

from typing import Any, Literal, NamedTuple

Favored = Literal["party", "foes"]


class Balance(NamedTuple):
    """A game that has one gives its options a `balance`, and a `with_balance` that returns them changed."""

    name: str
    side: Favored
    amount: int

    def towards(self, side: Favored) -> "Balance":
        """By one. The other side's lead must be gone before this side has any."""
        if side == self.side or not self.amount:
            return Balance(self.name, side, self.amount + 1)
        return self._replace(amount=self.amount - 1)

    @property
    def standing(self) -> str:
        return f"{self.amount:+} for the {self.side}" if self.amount else "even"


def balance_in(options: Any) -> Balance | None:
    return getattr(options, "balance", None)
