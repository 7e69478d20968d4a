"""A resource: points that are spent and come back, such as AP, mana, arrows or the uses of an ability."""

from typing import Annotated, ClassVar, Literal

from tracker.schema.fields import Block, label, number, words

Refill = Literal["never", "turn", "any_turn", "round", "fight", "short_rest", "long_rest", "recharge"]
REFILLS = {
    "turn": "As its turn starts",
    "any_turn": "As anyone's turn passes",
    "round": "Each round",
    "fight": "Each fight",
    "short_rest": "At any rest",
    "long_rest": "At a long rest",
    "recharge": "On a d6, as its turn starts",
}


class Resource(Block, kw_only=True, omit_defaults=True, frozen=True, cache_hash=True):
    # The hash is kept because a combatant's points are looked up by it, several times an attack.
    title: ClassVar[str] = "Points"

    name: Annotated[str, words("Name", required=True)] = "Arrows"
    short: Annotated[str, words("On the row", hint="Empty for its name")] = ""
    maximum: Annotated[int, number("Full", low=0)] = 10
    start: Annotated[int, number("Starts a fight at", hint="Empty for what is left", low=0)] | None = None
    refill: Annotated[Refill, label("Refill", names=REFILLS)] = "never"
    recharge: Annotated[
        int, number("Recharges from", hint="The least d6 roll", low=1, high=6, when={"refill": ("recharge",)})
    ] = 5

    def __str__(self) -> str:
        return self.name


class Cost(Block, frozen=True):
    title: ClassVar[str] = "Cost"

    points: Annotated[
        str, words("Points", hint="e.g. AP, Arrows", required=True, suggest="point_names", must_match=True)
    ] = "AP"
    amount: Annotated[int, number("How many", low=0)] = 1

    def __str__(self) -> str:
        return f"{self.amount} {self.points}"
