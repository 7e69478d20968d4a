"""An ability is anything that a combatant does, and an option is something ticked on one."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from tracker.rules.modifier import Modifier
from tracker.rules.resource import REFILLS, Cost, Refill, Resource
from tracker.rules.vocabulary import MAX_REPEATS, Heal, Step, with_outcomes
from tracker.schema.fields import FILLED, MAX_NOTES, Block, label, number, words
from tracker.words import as_typed

MAX_SEGMENTS = 1000
HOSTILE = "hostile"
"""What a modifier or a trigger may call any ability that is for an enemy or an area."""
_TARGETS = {"enemy": "An enemy", "ally": "An ally", "self": "Itself", "area": "An area"}
Uses = Annotated[int, number("Uses", "Limits", "Empty for any number", low=1)]
Returning = Annotated[Refill, label("They return", "Limits", names=REFILLS, when={"limit": FILLED})]
Recharge = Annotated[
    int,
    number(
        "Recharges from", "Limits", "The least d6 roll", 1, 6, when={"limit": FILLED, "refill": ("recharge",)}
    ),
]
TickedOn = Literal["attack", "defense", "save"]
_TICKED_ON = {"attack": "Its attack", "defense": "Its defence", "save": "A failed save, which then succeeds"}


class Ability(Block, tag_field="kind", kw_only=True, frozen=True):
    title: ClassVar[str]
    kind_words: ClassVar[tuple[str, ...]] = ()
    """What a modifier may call its kind, beside its title: “weapon”."""
    takes_more_dice: ClassVar[bool] = False
    """Whether added weapon dice go to its steps' damage and healing, if it has no dice of its own."""
    between_turns: ClassVar[bool] = False
    """Whether it is meant for the end of another's turn."""

    name: Annotated[str, words("Name", required=True)] = "Attack"
    targets: Annotated[Literal["enemy", "ally", "self", "area"], label("For", names=_TARGETS)] = "enemy"
    reach: Annotated[str, words("Reach or range", "More", "Shown, not enforced")] = ""
    description: Annotated[str, words("Description", "More", longest=MAX_NOTES)] = ""
    verb: Annotated[str, words("In the log", "More", "e.g. blesses")] = ""
    sustained: Annotated[bool, label("Sustained", "More", "Its effects end when its user stops")] = False
    ends_turn: Annotated[bool, label("Ends the turn", "More")] = False
    limit: Uses | None = None
    refill: Returning = "long_rest"
    recharge: Recharge = 5
    wait: Annotated[int, number("Rounds to wait", "More", "Before it is used again", low=0, high=9999)] = 0
    costs: Annotated[tuple[Cost, ...], label("Costs")] = ()
    steps: Annotated[tuple[Step, ...], label("What happens")] = ()

    @property
    def is_friendly(self) -> bool:
        """Its dice are then an amount for its steps to share, never damage, and nobody defends."""
        return self.targets == "ally" or self.targets == "self"

    @property
    def heals(self) -> bool:
        return self.is_friendly and any(isinstance(step, Heal) for step in with_outcomes(self.every_step))

    @property
    def price(self) -> tuple[Cost, ...]:
        """What the game itself asks for one of its kind, beside its `costs`."""
        return ()

    @property
    def recovery_time(self) -> int | None:
        return None

    @property
    def casting_segments(self) -> int:
        return 0

    @property
    def every_step(self) -> tuple[Step, ...]:
        return self.steps

    @property
    def uses(self) -> Resource | None:
        """Its own uses, if they are limited. One that must wait has one, which waiting takes away."""
        if self.limit is None:
            return Resource(name=self.name, maximum=1) if self.wait else None
        return Resource(name=self.name, maximum=self.limit, refill=self.refill, recharge=self.recharge)

    @property
    def names(self) -> tuple[str, ...]:
        return self.name, self.title, *self.kind_words, *([] if self.is_friendly else [HOSTILE])

    def __str__(self) -> str:
        return self.name


class Action(Ability, tag="action", kw_only=True, frozen=True):
    """An ability with no attack roll of its own. Every game has it."""

    title: ClassVar[str] = "Action"

    name: Annotated[str, words("Name", required=True)] = "Action"
    recovery: (
        Annotated[int, number("Recovery Time", "Time", "In segments", 1, MAX_SEGMENTS, needs="timeline")]
        | None
    ) = None
    casting_time: Annotated[
        int, number("Casting Time", "Time", "In segments", 0, MAX_SEGMENTS, needs="timeline")
    ] = 0

    @property
    def recovery_time(self) -> int | None:
        return self.recovery

    @property
    def casting_segments(self) -> int:
        return self.casting_time


class Option(Block, kw_only=True, omit_defaults=True, frozen=True):
    """Its steps happen if the attack lands, if the defence stops it, or as the failed save is mended."""

    title: ClassVar[str] = "Option"

    name: Annotated[str, words("Name", required=True)] = "Option"
    on: Annotated[TickedOn, label("Ticked on", names=_TICKED_ON, choices_need={"defense": "defenses"})] = (
        "attack"
    )
    using: Annotated[
        str,
        words("Only with", hint="A weapon, spell or kind of attack", suggest="attack_words", must_match=True),
    ] = ""
    after_roll: Annotated[bool, label("After the roll", hint="It is paid for only after a success")] = False
    most: Annotated[int, number("Up to times", hint="As for Magnitude", low=1, high=MAX_REPEATS)] = 1
    out_of_turn: Annotated[
        bool,
        label(
            "Outside its turn", "More", "The ability then takes no action or time", when={"on": ("attack",)}
        ),
    ] = False
    description: Annotated[str, words("Description", "More", longest=MAX_NOTES)] = ""
    limit: Uses | None = None
    refill: Returning = "long_rest"
    recharge: Recharge = 5
    costs: Annotated[tuple[Cost, ...], label("Costs")] = ()
    modifiers: Annotated[tuple[Modifier, ...], label("Modifiers")] = ()
    steps: Annotated[tuple[Step, ...], label("What also happens")] = ()

    @property
    def uses(self) -> Resource | None:
        if self.limit is None:
            return None
        return Resource(name=self.name, maximum=self.limit, refill=self.refill, recharge=self.recharge)

    def __str__(self) -> str:
        return self.name


def is_called(using: str, names: Iterable[str]) -> bool:
    """Whether `using` is a whole word or phrase of any of these. Nothing at all fits anything."""
    return not using or any(_is_phrase_of(using, name) for name in names)


@lru_cache(maxsize=8192)
def _is_phrase_of(phrase: str, name: str) -> bool:
    return f" {' '.join(as_typed(phrase).split())} " in f" {' '.join(as_typed(name).split())} "
