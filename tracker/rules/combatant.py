"""Whoever takes part in a fight."""

from typing import Annotated, Any, ClassVar, Generic, Literal, NamedTuple

from typing_extensions import TypeVar

from tracker.rules.effects import Condition, Moment, Persistent, find_condition
from tracker.rules.locations import Location
from tracker.schema.fields import MAX_NOTES, Block, Score, label, number, words

Side = Literal["party", "foes", "neutral"]
MAX_RECOVERY = 1000

Stats = TypeVar("Stats", default=Any)
Attacks = TypeVar("Attacks", default=Any)
State = TypeVar("State", default=Any)


class Counter(Block, frozen=True):
    """Anything that the GM wants counted: ammunition, Flow, charges."""

    title: ClassVar[str] = "Counter"

    name: Annotated[str, words("Name", required=True)] = "Arrows"
    value: Annotated[int, number("Now", low=0)] = 10
    maximum: Annotated[int, number("Full", low=0)] = 10
    refill: Annotated[
        Literal["never", "turn", "round"], label("Refill", names={"turn": "Each turn", "round": "Each round"})
    ] = "never"

    def __str__(self) -> str:
        return f"{self.name} {self.value}/{self.maximum}"


class Pool(NamedTuple):
    """Points that a game's own rules spend and refill."""

    key: str
    label: str
    short: str
    per_round: bool = True
    """Otherwise it is like mana: it never refills by itself, and only those who have some show it."""


class Combatant(Block, Generic[Stats, Attacks, State], kw_only=True, frozen=True):
    id: int = 0
    name: Annotated[str, words("Name", required=True)]
    base_name: Annotated[str, words("")] = ""
    """What it was called before the tracker numbered it, if it did."""
    side: Annotated[Side, label("Side")] = "foes"
    hp: Annotated[int, number("Current", "Hitpoints")]
    max_hp: Annotated[int, number("Maximum", "Hitpoints", low=1)]
    """With locations, `hp` and `max_hp` are their sums."""
    temp_hp: Annotated[int, number("Temporary", "Hitpoints", low=0)] = 0
    dead: Annotated[bool, label("Dead", "Hitpoints")] = False
    locations: Annotated[tuple[Location, ...], label("Hit locations")] = ()
    initiative: Annotated[int, number("Initiative")] | None = None
    placed: bool = False
    """The GM has set its place in the order by hand, so its number no longer says where it stands."""
    next_initiative: Score | None = None
    """The coming round's, if that was rolled ahead of a hidden turn."""
    group: Annotated[str, words("Group", "At the table", "A group shares one initiative")] = ""
    hidden: Annotated[bool, label("Hidden", "At the table", "The players' window and log leave it out")] = (
        False
    )
    public_name: Annotated[str, words("Public name", "At the table", "What the players see instead")] = ""
    stats: Stats
    attacks: tuple[Attacks, ...] = ()
    counters: Annotated[tuple[Counter, ...], label("Counters")] = ()
    notes: Annotated[str, words("Notes", longest=MAX_NOTES, multiline=True)] = ""
    persistent: tuple[Persistent, ...] = ()
    conditions: tuple[Condition, ...] = ()
    state: State
    """What the game keeps beyond hitpoints, such as injuries."""
    spent: dict[str, int] = {}
    """By pool. Keeping what is spent, not what is left, lets a maximum be edited at any time."""
    due: Moment | None = None
    """When it next acts, once it is in a running fight."""
    mid_turn: bool = False
    """Its turn has started and not ended, though others may act meanwhile."""
    delaying: bool = False
    recovery: Annotated[int, number("", low=1, high=MAX_RECOVERY)] = 5
    """On a timeline, the Recovery Time of its last action."""
    attacked: bool = False
    """It has attacked in its present action."""
    saving: Annotated[int, number("", low=0, high=MAX_RECOVERY)] = 0
    """Segments of its present action spent on trying saves again."""
    last_attack: str = ""
    last_target: int | None = None

    @property
    def wait(self) -> int:
        """The segments from its present action to its next. Saves alone take only their own time."""
        return self.saving + (self.recovery if self.attacked or not self.saving else 0)

    def has(self, condition: str) -> bool:
        return bool(self.conditions) and find_condition(self.conditions, condition) is not None

    def __str__(self) -> str:
        return self.name
