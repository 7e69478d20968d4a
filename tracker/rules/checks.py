"""A skill check or save, whether the GM calls for it or an ability does."""

from typing import Annotated, ClassVar, NamedTuple

from tracker.dice.notation import Dice
from tracker.rules.modifier import CheckKind, Edge
from tracker.rules.resource import Cost
from tracker.schema.fields import Block, label, number, words

Rank = tuple[int, ...]
"""Of two opposed rolls, the higher wins."""
# Out here, because from Python 3.14 an annotation inside the class would find its `label` property.
_Advantage = Annotated[Edge, label("Advantage")]


class Check(Block, kw_only=True, frozen=True):
    retry_is_free: ClassVar[bool] = True
    """If so, a save that would end an effect is rolled as each turn ends. If not, the GM calls for it."""
    has_levels: ClassVar[bool] = False
    """Whether one success can be better than another."""
    has_kinds: ClassVar[bool] = False
    """Whether saves and ability checks are different rolls."""

    name: Annotated[str, words("Check", required=True, suggest="skills")] = "Skill"
    score: Annotated[int, number("Score")] = 0
    modifier: Annotated[int, number("Modifier")] = 0
    edge: _Advantage = "none"
    target: int | None = None
    """A game of target numbers labels this."""
    is_save: bool = False
    """Something hangs on it, so it must succeed or fail."""

    opposed: bool = False
    """Its rank will be compared with another's."""
    ends: str = ""
    """The effect that a success ends."""
    against: tuple[str, ...] = ()
    """The effects and types of damage that it would ward off or end."""
    is_first: bool = False
    """It is a save, and none has been tried against the same thing."""

    @property
    def label(self) -> str:
        return f"{self.name} to end {self.ends}" if self.ends else self.name

    @property
    def kind(self) -> CheckKind:
        return "checks"

    @property
    def other_names(self) -> tuple[str, ...]:
        """What else a modifier may call its skill."""
        return ()

    @property
    def is_free(self) -> bool:
        """Whether this one is rolled as each turn ends, if it would end an effect."""
        return self.retry_is_free

    @property
    def segments(self) -> int:
        """How long it takes on a timeline."""
        return 0

    @property
    def price(self) -> tuple[Cost, ...]:
        """Paid on the roller's own turn. One who has such points spends no segments."""
        return ()

    def rolled_with(self, dice: Dice) -> "Check":
        """Unchanged in a game whose checks always have the same dice."""
        return self


class CheckResult(NamedTuple):
    success: bool
    rank: Rank
    in_words: str
    is_judged: bool = True
    """False for a bare total, which had no target to reach."""
