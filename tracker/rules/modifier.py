"""A modifier: a number, dice, Advantage, a limit or an immunity, with what it applies to and when."""

from typing import Annotated, ClassVar, Literal

from tracker.dice.notation import Dice
from tracker.schema.fields import Block, label, number, words

Edge = Literal["none", "advantage", "disadvantage"]
RollKind = Literal["attacks", "defenses", "checks"]
Subject = Literal[
    "stat",
    "max_hp",
    "rolls",
    "attacks",
    "defenses",
    "checks",
    "attacks_against",
    "initiative",
    "damage",
    "weapon_dice",
    "armor_ignored",
    "critical",
    "healing",
    "resistance",
    "immunity",
    "delay",
]
When = Literal["always", "bloodied", "against_source", "against_mark", "target_has", "bearer_has"]

ROLLS: tuple[Subject, ...] = ("rolls", "attacks", "defenses", "checks", "attacks_against")
"""Those that may have Advantage."""
TAKE_DICE: tuple[Subject, ...] = (*ROLLS, "damage", "healing")
NEED_A_NAME: tuple[Subject, ...] = ("stat", "immunity")
TAKE_A_NAME: tuple[Subject, ...] = (
    *NEED_A_NAME,
    "rolls",
    "attacks",
    "defenses",
    "checks",
    "damage",
    "resistance",
)
"""The stat or points; the condition or damage type; the skill; the type of the damage."""
TAKE_NO_AMOUNT: tuple[Subject, ...] = ("critical", "immunity")

_SUBJECTS = {
    "stat": "A stat, skill or points",
    "max_hp": "Maximum hitpoints",
    "rolls": "All its rolls",
    "attacks": "Its attack rolls",
    "defenses": "Its defence rolls",
    "checks": "Its checks and saves",
    "attacks_against": "Attacks against it",
    "initiative": "Its initiative roll",
    "damage": "Damage that it deals",
    "weapon_dice": "Its number of weapon dice",
    "armor_ignored": "Armour that it ignores",
    "critical": "Its hits are critical",
    "healing": "Healing that it gives",
    "resistance": "Resistance to damage",
    "immunity": "Immunity",
    "delay": "Segments until its next turn",
}
_WHENS = {
    "bloodied": "At half hitpoints or less",
    "against_source": "Against whoever gave it",
    "against_mark": "Against the target it was gained on",
    "target_has": "Against one who has a condition",
    "bearer_has": "While its bearer has a condition",
}


class Conditional(Block, kw_only=True, omit_defaults=True, frozen=True):
    """What holds only at times."""

    using: Annotated[
        str, words("Only with", "When", "A weapon, a kind of attack or a defence", suggest="attack_words")
    ] = ""
    when: Annotated[When, label("Holds", "When", names=_WHENS)] = "always"
    condition: Annotated[str, words("Condition", "When", suggest="condition_names")] = ""

    def __post_init__(self) -> None:
        if self.when in ("target_has", "bearer_has") and not self.condition.strip():
            raise ValueError("name the condition that it depends on")


class Modifier(Conditional, kw_only=True, frozen=True):
    title: ClassVar[str] = "Modifier"

    on: Annotated[Subject, label("Changes", names=_SUBJECTS)] = "rolls"
    name: Annotated[str, words("Which", hint="The stat, skill, damage type or condition")] = ""
    amount: Annotated[int, number("Amount", hint="A penalty is negative")] = 0
    dice: Annotated[Dice, label("Dice")] | None = None
    edge: Annotated[Edge, label("Advantage")] = "none"
    limit: Annotated[int, number("At most", hint="Empty for no limit")] | None = None
    of_value: Annotated[bool, label("Add the effect's value")] = False

    def __post_init__(self) -> None:
        super().__post_init__()
        what = _SUBJECTS[self.on].lower()
        if self.on in NEED_A_NAME and not self.name.strip():
            raise ValueError(f"name which: {what}")
        if self.dice and self.on not in TAKE_DICE:
            raise ValueError(f"dice cannot be added to {what}")
        if self.edge != "none" and self.on not in ROLLS:
            raise ValueError(f"only a roll has Advantage, not {what}")
        if self.limit is not None and self.on != "stat":
            raise ValueError(f"only a stat or points have a limit, not {what}")
