"""A modifier: a number, dice, Advantage, a limit or an immunity, with what it applies to and when."""

from typing import Annotated, ClassVar, Literal, get_args

from tracker.dice.notation import Dice
from tracker.schema.fields import Block, label, number, words

Edge = Literal["none", "advantage", "disadvantage"]
CheckKind = Literal["checks", "saves", "ability_checks"]
"""The last two are for a game that tells them apart. Elsewhere any check is both."""
RollKind = Literal["attacks", "defenses", CheckKind]
_Roll = Literal["rolls", RollKind, "attacks_against", "defenses_against", "resisting"]
Subject = Literal[
    "stat",
    "max_hp",
    "max_hp_percent",
    _Roll,
    "no_defense",
    "cost_against",
    "reflects",
    "initiative",
    "damage",
    "damage_percent",
    "damage_type",
    "damage_taken",
    "weapon_dice",
    "armor_ignored",
    "critical",
    "critical_against",
    "healing",
    "no_healing",
    "resistance",
    "half_damage",
    "double_damage",
    "immunity",
    "ignores",
    "cost",
    "value",
    "duration",
    "sustained",
    "delay",
    "must_attack",
    "no_turn",
]
When = Literal[
    "always",
    "bloodied",
    "below_half",
    "against_source",
    "against_mark",
    "target_bloodied",
    "target_afflicted",
    "target_has",
    "target_lacks",
    "bearer_has",
    "bearer_lacks",
]
Result = Literal["rolled", "success", "failure"]
_BY_A_CONDITION = ("target_has", "target_lacks", "bearer_has", "bearer_lacks")

ROLLS: tuple[Subject, ...] = get_args(_Roll)
"""Those that may have Advantage."""
PROTECTIONS: tuple[Subject, ...] = ("immunity", "resistance", "half_damage", "double_damage")
TAKE_DICE: tuple[Subject, ...] = (*ROLLS, "damage", "healing")
NEED_A_NAME: tuple[Subject, ...] = ("stat", "immunity", "resisting", "ignores", "cost", "damage_type")
TAKE_A_NAME: tuple[Subject, ...] = (
    *NEED_A_NAME,
    "rolls",
    *get_args(RollKind),
    "damage",
    "damage_taken",
    "resistance",
    "half_damage",
    "double_damage",
    "no_defense",
    "cost_against",
)
"""The stat or points; the effect or damage type; the skill; the defence."""
TAKE_NO_AMOUNT: tuple[Subject, ...] = (
    *("critical", "immunity", "ignores", "no_defense"),
    *("no_turn", "must_attack", "reflects", "damage_type"),
    *("critical_against", "half_damage", "double_damage", "no_healing"),
)

_SUBJECTS = {
    "stat": "A stat, skill or points",
    "max_hp": "Maximum hitpoints",
    "max_hp_percent": "The percentage of its maximum hitpoints that it has",
    "rolls": "All its rolls",
    "attacks": "Its attack rolls",
    "defenses": "Its defence rolls",
    "checks": "Its checks and saves",
    "saves": "Its saves",
    "ability_checks": "Its ability checks",
    "attacks_against": "Attacks against it",
    "defenses_against": "Defences against its attacks",
    "resisting": "Its saves to resist something",
    "no_defense": "Its attacks allow no defence",
    "cost_against": "What a defence against its attacks costs",
    "reflects": "Attacks that land on it fall on the attacker",
    "initiative": "Its initiative roll",
    "damage": "Damage that it deals",
    "damage_percent": "The percentage of its damage that it deals",
    "damage_type": "The type of its damage",
    "damage_taken": "Damage that it takes",
    "weapon_dice": "Its number of weapon dice",
    "armor_ignored": "Armour that it ignores",
    "critical": "Its hits are critical",
    "critical_against": "Hits on it are critical",
    "healing": "Healing that it gives",
    "no_healing": "It cannot be healed",
    "resistance": "Resistance to damage, by an amount",
    "half_damage": "Resistance that halves damage",
    "double_damage": "Vulnerability that doubles damage",
    "immunity": "Immunity",
    "ignores": "It ignores an effect or trait",
    "cost": "What its abilities cost",
    "value": "The value of effects that it gives",
    "duration": "The rounds of effects that it gives",
    "sustained": "How many abilities it can sustain",
    "must_attack": "It must attack whoever gave it",
    "delay": "Segments until its next turn",
    "no_turn": "It cannot act",
}
_WHENS = {
    "bloodied": "At half hitpoints or less",
    "below_half": "Below half hitpoints",
    "against_source": "Against whoever gave it",
    "against_mark": "Against the target it was gained on",
    "target_bloodied": "Against one at half hitpoints or less",
    "target_afflicted": "Against one who has any condition",
    "target_has": "Against one who has a condition",
    "target_lacks": "Against one who lacks a condition",
    "bearer_has": "While its bearer has a condition",
    "bearer_lacks": "Unless its bearer has a condition",
}
_WHENS_NEED = {"against_source": "given", "against_mark": "given"}
_WITHOUT_A_WEAPON = (
    *("max_hp", "max_hp_percent", "initiative", "delay", "no_turn", "sustained", "must_attack"),
    "no_healing",
    *("gained", "ends", "giver_stops"),
    *("fight_starts", "fight_ends", "round_starts", "turn_starts", "turn_ends", "action_starts"),
)
_NAMES = {
    "stat": ("Stat or points", "stat_names"),
    "immunity": ("Immune to", "immunities"),
    **dict.fromkeys(("rolls", *get_args(RollKind)), ("Only the skill", "skills")),
    "damage": ("As the type", "damage_types"),
    **dict.fromkeys(
        ("resistance", "half_damage", "double_damage", "damage_taken"), ("Only the type", "damage_types")
    ),
    "resisting": ("To resist", "immunities"),
    "ignores": ("Effect or trait", "condition_names"),
    "cost": ("In the points", "point_names"),
    **dict.fromkeys(("no_defense", "cost_against"), ("Only the defence", "attack_words")),
    "damage_type": ("Becomes", "damage_types"),
}
_NEEDS = {
    "delay": "timeline",
    "must_attack": "given",
    **dict.fromkeys(("saves", "ability_checks"), "kinds_of_check"),
    **dict.fromkeys(("defenses_against", "no_defense", "cost_against", "defenses"), "defenses"),
}
ALL_ARMOR = 99
"""To ignore this much armour is to ignore all that anyone wears."""


class Conditional(Block, kw_only=True, omit_defaults=True, frozen=True):
    """What holds only at times."""

    using: Annotated[
        str,
        words(
            "Only with",
            "Limits",
            "A weapon, a kind of attack or a defence",
            suggest="attack_words",
            must_match=True,
            unless={"on": _WITHOUT_A_WEAPON},
        ),
    ] = ""
    when: Annotated[When, label("Holds", "Limits", names=_WHENS, choices_need=_WHENS_NEED)] = "always"
    condition: Annotated[
        str,
        words(
            "Condition",
            "Limits",
            suggest="condition_names",
            must_match=True,
            when={"when": _BY_A_CONDITION},
        ),
    ] = ""
    from_value: Annotated[
        int,
        number("From the value", "Limits", "The least that the effect must have", 0, 9999, needs="effect"),
    ] = 0

    @property
    def is_steady(self) -> bool:
        """Whether it holds between two combatants whatever their hitpoints and their other effects."""
        return self.when in ("always", "against_source", "against_mark")

    def __post_init__(self) -> None:
        if self.when in _BY_A_CONDITION and not self.condition.strip():
            raise ValueError("name the condition that it depends on")


class Modifier(Conditional, kw_only=True, frozen=True):
    title: ClassVar[str] = "Modifier"

    on: Annotated[Subject, label("Changes", names=_SUBJECTS, choices_need=_NEEDS)] = "rolls"
    name: Annotated[str, words("Which", varies=("on", _NAMES), must_match=True, when={"on": TAKE_A_NAME})] = (
        ""
    )
    amount: Annotated[int, number("Amount", hint="A penalty is negative", unless={"on": TAKE_NO_AMOUNT})] = 0
    dice: Annotated[Dice, label("Dice", when={"on": TAKE_DICE})] | None = None
    edge: Annotated[Edge, label("Advantage", when={"on": ROLLS})] = "none"
    levels: Annotated[
        int,
        number(
            "Success levels",
            "More",
            "A success is raised or lowered",
            -9,
            9,
            when={"on": ROLLS},
            needs="levels",
        ),
    ] = 0
    result: Annotated[
        Result,
        label(
            "Result",
            "More",
            names={"success": "An automatic success", "failure": "An automatic failure"},
            when={"on": ROLLS},
        ),
    ] = "rolled"
    limit: Annotated[int, number("At most", hint="Empty for no limit", when={"on": ("stat",)})] | None = None
    per_value: Annotated[
        bool,
        label(
            "Times the effect's value",
            "More",
            "As for Magnitude",
            needs="effect",
            unless={"on": TAKE_NO_AMOUNT},
        ),
    ] = False

    def amount_at(self, value: int | None) -> int:
        """In an effect of that value."""
        return self.amount * (value or 0) if self.per_value else self.amount

    def __post_init__(self) -> None:
        super().__post_init__()
        what = _SUBJECTS[self.on].lower()
        if self.on in NEED_A_NAME and not self.name.strip():
            raise ValueError(f"name which: {what}")
        if self.dice and self.on not in TAKE_DICE:
            raise ValueError(f"dice cannot be added to {what}")
        if self.edge != "none" and self.on not in ROLLS:
            raise ValueError(f"only a roll has Advantage, not {what}")
        if (self.levels or self.result != "rolled") and self.on not in ROLLS:
            raise ValueError(f"only a roll succeeds or fails, not {what}")
        if self.limit is not None and self.on != "stat":
            raise ValueError(f"only a stat or points have a limit, not {what}")
