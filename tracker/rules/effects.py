"""Persistent damage and conditions: as an attack carries them, and as a combatant bears them."""

from typing import Annotated, ClassVar, Literal

from tracker.dice.notation import Dice
from tracker.schema.fields import Block, dice_default, label, number, words
from tracker.words import counted, same_word

Moment = tuple[int, int]
"""A round, and the segment or pass within it; both count from 1."""

Edge = Literal["none", "advantage", "disadvantage"]
Lasts = Literal["removed", "rounds", "start", "end"]
REGENERATION = "Regeneration"
SURPRISED = "Surprised"


class Persistent(Block, tag="persistent", tag_field="kind", frozen=True):
    title: ClassVar[str] = "Persistent damage"

    amount: Annotated[Dice, label("Amount", hint="A number or dice")] = dice_default("1")
    type: Annotated[str, words("Type", required=True, suggest="persistent_types")] = "bleed"
    location: str = ""

    def __str__(self) -> str:
        return f"{self.type} {self.amount}" + (f" ({self.location})" if self.location else "")


class Timer(Block, omit_defaults=True, frozen=True):
    """When a condition ends.

    `start` and `end` wait for the next turn of `turn_of`. `moment` waits for the first turn at or
    after `moment`, and within that moment for the place of `turn_of` in the order.
    """

    ends: Literal["start", "end", "moment"]
    turn_of: int | None = None
    moment: Moment = (0, 0)
    armed: bool = False
    """The turn whose end is awaited has begun."""


class Condition(Block, tag="condition", tag_field="kind", frozen=True):
    title: ClassVar[str] = "Condition"

    name: Annotated[str, words("Condition", required=True, suggest="condition_names")] = "Prone"
    value: (
        Annotated[int, number("Value", hint="Such as the 5 of Regeneration 5", low=0, high=9999)] | None
    ) = None
    lasts: Annotated[
        Lasts,
        label(
            "Lasts",
            names={
                "removed": "Until removed",
                "rounds": "A number of rounds",
                "start": "Until a next turn starts",
                "end": "Until a next turn ends",
            },
        ),
    ] = "removed"
    rounds: Annotated[int, number("Rounds", low=1, high=9999)] = 1
    bonus: Annotated[int, number("Bonus", "On its bearer's rolls", "A penalty is negative")] = 0
    edge: Annotated[Edge, label("Advantage", "On its bearer's rolls")] = "none"
    bonus_against: Annotated[int, number("Bonus", "On attacks against it", "A penalty is negative")] = 0
    edge_against: Annotated[Edge, label("Advantage", "On attacks against it")] = "none"
    timer: Timer | None = None
    """Set from `lasts` when the condition is given to someone."""

    def __str__(self) -> str:
        return self.name if self.value is None else f"{self.name} {self.value}"

    def carried(self) -> list[str]:
        """Its bonuses and Advantage, in words."""
        found = []
        for bonus, edge, on in (
            (self.bonus, self.edge, "its rolls"),
            (self.bonus_against, self.edge_against, "attacks against it"),
        ):
            found += [f"{bonus:+} on {on}"] * bool(bonus) + [f"{edge.capitalize()} on {on}"] * (
                edge != "none"
            )
        return found

    def in_full(self) -> str:
        """As written on an attack, where a turn means the target's."""
        duration = {
            "removed": "",
            "rounds": f" for {counted(self.rounds, 'round')}",
            "start": " until its next turn starts",
            "end": " until its next turn ends",
        }
        return f"{self}{duration[self.lasts]}"


Effect = Persistent | Condition


def describe(effect: Effect) -> str:
    return effect.in_full() if isinstance(effect, Condition) else f"Persistent {effect.amount} {effect.type}"


def find_condition(conditions: tuple[Condition, ...], name: str) -> Condition | None:
    for condition in conditions:
        if same_word(condition.name, name):
            return condition
    return None


def with_persistent(borne: tuple[Persistent, ...], new: Persistent) -> tuple[Persistent, ...] | None:
    """Of two of one type the higher minimum stays, and on a tie the older. None if `new` gives way."""
    for index, old in enumerate(borne):
        if same_word(old.type, new.type):
            if new.amount.minimum <= old.amount.minimum:
                return None
            return (*borne[:index], new, *borne[index + 1 :])
    return (*borne, new)
