"""The rules ask; someone else answers.

Rules never roll or print. They put questions to a referee and tell it what happened, so the same
code serves the attack dialog, the command line, the odds and the forecast.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.grid import Grid

Item = TypeVar("Item")
Result = TypeVar("Result", bound=Hashable)
Grade = Callable[[int], Hashable]
Path = tuple[int | str, ...]
"""A place within an ability: the steps, repeats and triggers that lead to it."""


class Unanswered(Exception):
    """A referee has no answer yet. Its owner gets one and runs the rules again from the start."""


class Offer(Struct, frozen=True, gc=False):
    """One answer to a choice."""

    key: str
    title: str
    skill: int | None = None
    cost: int = 0
    """In the points that pay for reactions."""
    armor_points: int | None = None
    caution: str = ""
    """A sentence on what the rules have against it. It is then never the one suggested."""

    def __str__(self) -> str:
        text = self.title if self.skill is None else f"{self.title} {self.skill}"
        return text if self.armor_points is None else f"{text}, AP {self.armor_points}"


REACTION = "reaction"
TARGET, OTHER = "target", "other"
"""The names of the choices of whom a repeat falls on, and a step that is for someone else."""
NO_REACTION = Offer("none", "No reaction")
OUTCOME = "outcome"
"""The name of the GM's choice of whether an attack lands, where no roll decides it."""
HIT, MISS = Offer("hit", "Hit"), Offer("miss", "Miss")


class Referee(ABC):
    """What it is told is ignored unless a subclass listens."""

    path: Path | None = None
    """Where the questions come from, while an ability is being used. With `target`, it names each roll."""
    target: int | None = None
    shared: dict[tuple[Path | None, str, Dice], Roll] | None = None
    """The rolls that were made for all, while an ability has several targets."""
    during = ""
    """The name of the ability, effect or option whose step is asking."""
    needless = False
    """The GM has overruled what is being rolled for, so only dice that are already there count."""
    listens = False
    """If not, the rules need not tell it their working. It still hears `annotate`."""
    asks_the_gm = False
    """If not, the rules need not put choices that nobody would take unasked."""
    weighs_reactions = True
    """If not, it would declare none whatever is offered, so the rules need not work out the offers."""
    options: Any = None
    """The encounter's, for what wounds do."""
    declared = NO_REACTION
    used: tuple[tuple[int, str], ...] = ()
    """The bearers and names of effects that last for so many uses, and have just had one."""

    def leave_ability(self) -> None:
        self.path, self.target, self.shared, self.during = None, None, None, ""

    @abstractmethod
    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        """An amount."""

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        """A roll whose total matters only through `grade`, so the odds need try one total a grade."""
        return self.roll(name, label, dice, by, bonus)

    def roll_unasked(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        """One that is not worth asking a player for."""
        return self.roll(name, label, dice, by, bonus)

    def roll_for_all(
        self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0, grade: Grade | None = None
    ) -> Roll:
        """One roll that serves every target of the step. Each may add another bonus to it."""
        if self.shared and (roll := self.shared.get((self.path, name, dice))):
            return (
                roll if roll.finished else replace(roll, bonus=bonus, total=roll.total - roll.bonus + bonus)
            )
        target, self.target = self.target, None
        try:
            roll = (
                self.check(name, label, dice, by, grade, bonus)
                if grade
                else self.roll(name, label, dice, by, bonus)
            )
        finally:
            self.target = target
        if self.shared is not None:
            self.shared[self.path, name, dice] = roll
        return roll

    def stage(self, rule: Callable[..., Result], *arguments: object) -> Result:
        """A rule that changes nobody, and whose rolls matter only through its result, so the odds may merge
        equal ones. It is given this referee last."""
        return rule(*arguments, self)

    def recall(self, rule: Callable[..., Item], *arguments: object) -> Item:
        """A rule of one attack that changes nobody, so that a forecast may remember what its dice lead to. It
        is given this referee last."""
        return rule(*arguments, self)

    def fold(
        self, step: Callable[[Result, Item], Result | None], items: Sequence[Item], carried: Result
    ) -> None:
        """Take each item in turn, until `step` gives None. One passes on nothing but its result and its
        changes to the draft, so the odds may merge equal states in between."""
        for item in items:
            if (result := step(carried, item)) is None:
                return
            carried = result

    def saved(self, who: int, skill: str, success: bool) -> None:
        """How a save that a step called for came out."""

    def last_resort(self, target: Combatant, ability: Ability) -> Option | None:
        """An option to take on a save that has just failed, though none was ticked beforehand."""
        return None

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        return suggested

    def creature(self, name: str) -> Combatant | None:
        """From the GM's library."""
        return None

    def may_overrule(self, label: object, rulings: Sequence[str]) -> None:
        """What comes next has a result that the GM can set, under the present path and target."""

    def needs(self, name: str, words: Callable[..., str], *values: object) -> None:
        """What the next roll needs, if it has this name. `words` is given `values` only if it is shown."""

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

        What follows a `|` in `template` is kept from the players, and so is all of it if any of
        `values` is a hidden combatant, even one that `template` leaves out.
        """
