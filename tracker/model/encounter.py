"""An encounter: an immutable value that holds a whole fight."""

from collections.abc import Collection, Iterable, Mapping
from typing import Annotated, Generic, Literal

from msgspec import Meta
from msgspec.structs import force_setattr

from tracker.errors import Refusal
from tracker.identity import by_identity
from tracker.model.log import Log
from tracker.rules.attack import GameOptions
from tracker.rules.combatant import Abilities, Combatant, State, Stats
from tracker.rules.game import Game
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Effect, Moment
from tracker.schema.fields import Block, Name

MAX_COMBATANTS = 2000
NOT_STARTED: Moment = (0, 0)
Count = Annotated[int, Meta(ge=0, le=2**53)]
PowerStage = Literal["due", "resolved"]
"""A power that is due is the first of `castings`."""


class Waiting(Block, Generic[Abilities], kw_only=True, omit_defaults=True, frozen=True):
    """An ability that has yet to take effect: a casting, a riposte, or a trigger that asks the GM."""

    id: int
    why: Literal["casting", "riposte", "trigger"]
    who: int
    ability: Abilities
    targets: tuple[int, ...] = ()
    due: Moment | None = None
    """For a casting. The others are due at once, and are let go when the turn passes."""
    ticked: dict[str, int] = {}
    """The options that a casting has paid for."""
    effect: Effect | None = None
    """The one whose trigger it is."""
    amount: Count = 0
    rank: tuple[int, ...] = ()
    location: str = ""
    """Of the event that set it off: its damage or healing, its attack roll, and where it struck."""


def castings_among(waiting: Iterable[Waiting]) -> list[Waiting]:
    """The soonest first."""
    return sorted((each for each in waiting if each.due), key=lambda each: each.due or NOT_STARTED)


class Departed(Block, frozen=True):
    """What the log and the numbering still need of someone who was removed."""

    id: int
    name: str
    public_name: str = ""
    hidden: bool = False
    fell: bool = False


class Fought(Block, frozen=True):
    """A fight that has been ended: its part of the log, and how it left those who fell."""

    began_at: Count
    ended_at: Count
    rounds: Count
    who: tuple[int, ...] = ()
    fallen: dict[int, str] = {}


def are_all_hidden(ids: Collection[int], everyone: Iterable[Combatant | Departed]) -> bool:
    return bool(ids) and all(each.hidden for each in everyone if each.id in ids)


@by_identity(4)
def _places(combatants: tuple[Combatant, ...]) -> Mapping[int, int]:
    return {each.id: place for place, each in enumerate(combatants)}


class EncounterData(Block, Generic[Stats, Abilities, State, GameOptions], kw_only=True, frozen=True):
    """All of an encounter that a file or the journal stores as it is."""

    title: Name = "New encounter"
    options: GameOptions
    now: Moment = NOT_STARTED
    active: int | None = None
    power: PowerStage | None = None
    """Set while it is the active combatant's power that has come up, and not its turn."""
    surprise: bool = False
    ambushers: tuple[int, ...] = ()
    """Those who act in the surprise round."""
    combatants: tuple[Combatant[Stats, Abilities, State], ...] = ()
    """In the order that settles who acts first within a moment."""
    waiting: tuple[Waiting[Abilities], ...] = ()
    reminders: tuple[str, ...] = ()
    """For the GM, until the turn passes."""
    departed: tuple[Departed, ...] = ()
    next_id: Count = 1
    opening: tuple[Combatant[Stats, Abilities, State], ...] = ()
    """The combatants as the fight began, for a reset."""
    began_at: Count = 0
    """The length of the log as the fight began."""
    fought: tuple[Fought, ...] = ()
    members: dict[int, Name] = {}
    """In a campaign: by its id here, the id that each of the party has in every encounter. No copy has it."""
    benched: tuple[Combatant[Stats, Abilities, State], ...] = ()
    """The members who sit this one out, or have left. They are among `departed` too."""
    guests: tuple[int, ...] = ()
    """Those who do not go on with the party: the summoned, allies, and members who have left it."""
    arrivals: Count = 0
    """How often a campaign's party has been brought here. It tells when undo has gone back past that."""


class Encounter(EncounterData, kw_only=True, frozen=True):
    game: Game
    log: Log

    def __post_init__(self) -> None:
        # Here, so that opening, undo and recovery all bring back the game that goes with the options.
        force_setattr(self, "game", self.game.set_up(self.options))

    @classmethod
    def new(cls, game: Game, title: str = "New encounter") -> "Encounter":
        return cls(game=game, title=title, options=game.usual_options(), log=Log())

    @property
    def round(self) -> int:
        return self.now[0]

    @property
    def order(self) -> TurnOrder:
        return self.game.order(self.options)

    @property
    def castings(self) -> list[Waiting]:
        return castings_among(self.waiting)

    def listed(self) -> list[Combatant]:
        listed = self.order.listed(self.combatants)
        if self.order.timeline and self.round:
            # The one acting comes first. The dead have no next turn, so they come last.
            head = None if self.power else self.active
            listed.sort(key=lambda each: (each.id != head, each.dead))
        return listed

    def party_first(self) -> list[Combatant]:
        return sorted(self.combatants, key=lambda each: (each.side != "party", each.id))

    def is_member(self, who: int) -> bool:
        return who in self.members and who not in self.guests

    def everyone(self) -> list[Combatant | Departed]:
        return [*self.combatants, *self.departed]

    @property
    def ambush_is_unseen(self) -> bool:
        return are_all_hidden(self.ambushers, self.everyone())

    @property
    def places(self) -> Mapping[int, int]:
        """By id, where each stands in `combatants`."""
        return _places(self.combatants)

    def find(self, who: int | None) -> Combatant | None:
        place = None if who is None else _places(self.combatants).get(who)
        return None if place is None else self.combatants[place]

    def __getitem__(self, who: int) -> Combatant:
        if found := self.find(who):
            return found
        raise Refusal("That combatant is no longer in the encounter.")

    def clock(self, moment: Moment | None = None) -> str:
        """Such as “Round 2, segment 3”."""
        round_, step = moment or self.now
        if not round_:
            return "Fight over" if self.opening else "Not started"
        text = "Surprise round" if self.surprise and round_ == 1 else f"Round {round_}"
        return f"{text}, {self.order.step_name} {step}" if self.order.step_name else text
