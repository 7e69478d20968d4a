"""The rules ask; someone else answers.

Rules never roll or print. They put questions to a referee and tell it what happened, so the same
code serves the attack dialog, the command line, the odds and the forecast.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence

from msgspec import Struct

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules.combatant import Combatant
from tracker.rules.grid import Grid

Grade = Callable[[int], Hashable]


class Offer(Struct, frozen=True, gc=False):
    """One answer to a choice."""

    key: str
    title: str
    skill: int | None = None
    cost: int = 0
    """In the game's reaction pool."""
    armor_points: int | None = None

    def __str__(self) -> str:
        text = self.title if self.skill is None else f"{self.title} {self.skill}"
        return text if self.armor_points is None else f"{text}, AP {self.armor_points}"


REACTION = "reaction"
NO_REACTION = Offer("none", "No reaction")


class Referee(ABC):
    """What it is told is ignored unless a subclass listens."""

    @abstractmethod
    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        """An amount. The targets of an area attack share it."""

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        """A roll whose total matters only through `grade`, so the odds need try one total a grade."""
        return self.roll(name, label, dice, by, bonus)

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        return suggested

    def turn_to(self, target: Combatant | None) -> None:
        """The questions that follow are those of an attack on `target`, until this is called with None."""

    def counts_as(self, name: str, face: int) -> None:
        """A roll that the rules fix instead of asking for it."""

    def consult(self, grid: Grid, row: str = "", column: str = "") -> None:
        """The table in use, and the cell once it is known."""

    def note(self, template: str, *values: object) -> None:
        """A step of the working. `template` is for `str.format`, so users' text goes in `values`."""

    def annotate(self, **details: object) -> None:
        """Facts for the log to keep with the next announcement, such as the damage dealt."""

    def announce(self, template: str, *values: object) -> None:
        """An event for the log, explained by the notes since the last one.

        What follows a `|` in `template` is kept from the players.
        """
