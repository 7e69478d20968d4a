"""What a line of the log did, in figures: enough to correct it later, and no more."""

from typing import Annotated, Any, Literal

from msgspec import Meta

from tracker.dice.notation import Dice
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import Block

Figure = Annotated[int, Meta(ge=-(2**53), le=2**53)]
Link = Literal["rules", "hit", "reaction", "fall"]
"""How one line follows from another: by the game's rules for wounds, as a rider or a trigger of whoever
dealt it, as a trigger of whoever suffered it, or from the fall that it caused."""


class _Event(Block, tag_field="kind", kw_only=True, omit_defaults=True, frozen=True):
    pass


class Change(_Event, kw_only=True, frozen=True):
    """To hitpoints. `was` and `now` are those of the location, if there is one."""

    amount: Figure = 0
    """After armour, and before temporary hitpoints, 0 or the maximum took any of it."""
    location: str = ""
    was: Figure = 0
    now: Figure = 0
    temp_was: Figure = 0
    temp_now: Figure = 0
    effect: str = ""
    """The one whose trigger it was, as for persistent damage."""


class Damaged(Change, tag="damaged", kw_only=True, frozen=True):
    using: tuple[str, ...] = ()
    """The names of the ability, if its user has a trigger for dropping someone that asks for them."""


class Healed(Change, tag="healed", kw_only=True, frozen=True):
    pass


class TemporaryGained(Change, tag="temporary", kw_only=True, frozen=True):
    pass


class Adjusted(Change, tag="adjusted", kw_only=True, frozen=True):
    """The difference that a correction made."""


class EffectGained(_Event, tag="gained", kw_only=True, frozen=True):
    """The effect itself is on its bearer, and may be large."""

    name: str
    value: Figure | None = None
    """For one that adds up, what was added."""
    persistent: Dice | None = None
    secret: bool = False
    replaced: Effect | None = None

    @property
    def outline(self) -> Effect:
        return Effect(name=self.name, value=self.value, persistent=self.persistent)


class EffectEnded(_Event, tag="ended", kw_only=True, frozen=True):
    effect: Effect


class PointsChanged(_Event, tag="points", kw_only=True, frozen=True):
    key: str
    amount: Figure


LogEvent = Damaged | Healed | TemporaryGained | Adjusted | EffectGained | EffectEnded | PointsChanged


class Aftermath(Block, omit_defaults=True, frozen=True):
    """What the game's rules made of a line, beyond its hitpoints or its effect."""

    died: bool = False
    effects_lost: tuple[Effect, ...] = ()
    state_was: dict[str, Any] = {}
    state_now: dict[str, Any] = {}
    """Only the fields of the game's state that changed."""
