"""Whoever takes part in a fight."""

from typing import Annotated, Any, Generic, Literal

import msgspec
from typing_extensions import TypeVar

from tracker.rules.ability import Option
from tracker.rules.locations import Location
from tracker.rules.resource import Resource
from tracker.rules.schedule import Schedule
from tracker.rules.vocabulary import Effect, Moment
from tracker.schema.fields import MAX_NOTES, Block, Score, label, number, words
from tracker.words import word_key

Side = Literal["party", "foes", "neutral"]

Stats = TypeVar("Stats", default=Any)
Abilities = TypeVar("Abilities", default=Any)
State = TypeVar("State", default=Any)


class Combatant(Block, Generic[Stats, Abilities, State], kw_only=True, frozen=True):
    """Three lists are stored under the names that release 1.0 gave them."""

    id: int = 0
    name: Annotated[str, words("Name", required=True)]
    base_name: Annotated[str, words("")] = ""
    """What it was called before the tracker numbered it, if it did."""
    side: Annotated[Side, label("Side")] = "foes"
    hp: Annotated[int, number("Current", "Hitpoints")]
    max_hp: Annotated[int, number("Maximum", "Hitpoints", low=0)]
    """0 for one who has no hitpoints. With locations, `hp` and `max_hp` are their sums."""
    max_hp_change: Score = 0
    """How much of `max_hp` is owed to its effects, and goes when they do."""
    temp_hp: Annotated[int, number("Temporary", "Hitpoints", low=0)] = 0
    down: Annotated[bool, label("Down", "Hitpoints", when={"max_hp": (0,)})] = False
    """Marked by the GM, on one who has no hitpoints to say so. Ask `Game.is_down`."""
    dead: Annotated[bool, label("Dead", "Hitpoints")] = False
    locations: Annotated[tuple[Location, ...], label("Hit locations", by_name=True)] = ()
    initiative: Annotated[int, number("Initiative")] | None = None
    placed: bool = False
    """The GM has set its place in the order by hand, so its number no longer says where it stands."""
    next_initiative: Score | None = None
    """The coming round's, if that was rolled ahead of a hidden turn."""
    group: Annotated[str, words("Group", "At the table", "A group shares one initiative")] = ""
    folded: bool = False
    """Its group is a mob: one row, which takes one turn."""
    hidden: Annotated[bool, label("Hidden", "At the table", "The players' window and log leave it out")] = (
        False
    )
    public_name: Annotated[str, words("Public name", "At the table", "What the players see instead")] = ""
    portrait: str = ""
    """A small JPEG or PNG in base64. Anything else is kept, and not shown."""
    schedule: Schedule | None = None
    """Set for an event. It is neutral and nobody's target, and its hitpoints mean nothing."""
    stats: Stats
    abilities: tuple[Abilities, ...] = msgspec.field(default=(), name="attacks")
    options: Annotated[tuple[Option, ...], label("Options", by_name=True)] = ()
    traits: Annotated[tuple[Effect, ...], label("Traits", by_name=True)] = ()
    """Effects that are part of what it is. Nothing ends them."""
    resources: Annotated[tuple[Resource, ...], label("Points of its own", by_name=True)] = msgspec.field(
        default=(), name="counters"
    )
    notes: Annotated[str, words("Notes", longest=MAX_NOTES, multiline=True)] = ""
    effects: tuple[Effect, ...] = msgspec.field(default=(), name="conditions")
    state: State
    """What the game keeps beyond hitpoints, such as injuries."""
    spent: dict[str, int] = {}
    """By resource. Keeping what is spent, not what is left, lets a maximum be edited at any time."""
    due: Moment | None = None
    """When it next acts, once it is in a running fight."""
    mid_turn: bool = False
    """Its turn has started and not ended, though others may act meanwhile."""
    delaying: bool = False
    interrupted: bool = False
    """Its action is under way though another is active: one who stepped in, or the first of its mob."""
    attacked: bool = False
    """It has attacked in its present action."""
    last_attack: str = ""
    last_target: int | None = None

    @property
    def at_zero(self) -> bool:
        """It has run out of hitpoints. One who has none never does."""
        return self.hp <= 0 and self.max_hp > 0

    def has(self, effect: str) -> bool:
        key = word_key(effect)
        return any(word_key(each.name) == key for each in (*self.effects, *self.traits))

    def __str__(self) -> str:
        return self.name
