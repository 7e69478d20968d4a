"""Steps, triggers and effects. They share a file because each may hold the others."""

from collections.abc import Iterable, Iterator
from typing import Annotated, ClassVar, Literal

import msgspec

from tracker.dice.notation import Dice
from tracker.rules.modifier import Conditional, Modifier
from tracker.rules.resource import Cost
from tracker.schema.fields import FILLED, MAX_NOTES, Block, label, number, words
from tracker.words import counted, same_word

MAX_NESTING = 6
"""Of steps within steps, as they are written."""
MAX_WRITTEN_STEPS = 1000
"""Of one ability, option or effect, counting those within others."""
MAX_REPEATS = 20
"""Of an ability that another uses, of an option, and of a summoned creature."""
MAX_VALUE = 9999
"""Of an effect's value, rounds and uses."""
SURPRISED, SUSTAINING = "Surprised", "Sustaining"

Moment = tuple[int, int]
"""A round, and the segment or pass within it; both count from 1."""
_RECIPIENTS = {
    **{"target": "The target", "self": "Itself", "source": "Whoever gave the effect"},
    "other": "Someone else, whom you pick",
}


class BaseStep(Block, tag_field="kind", kw_only=True, omit_defaults=True, frozen=True):
    """In a trigger the target is the other party to the event, or the bearer if there is none."""

    title: ClassVar[str]

    to: Annotated[
        Literal["target", "self", "source", "other"],
        label(
            "To",
            names=_RECIPIENTS,
            choices_need={"source": "given"},
            unless={"kind": ("summon",)},
        ),
    ] = "target"


class Amount(BaseStep, kw_only=True, frozen=True):
    """The dice, the share and the value are added up."""

    dice: Annotated[Dice, label("Amount", hint="A number or dice")] | None = None
    share: Annotated[
        int, number("Share %", "More", "Of what was just dealt, or rolled for an ally", low=0, high=1000)
    ] = 0
    of_value: Annotated[bool, label("Add the effect's value", "More", needs="effect")] = False


class Damage(Amount, tag="damage", kw_only=True, frozen=True):
    title: ClassVar[str] = "Damage"

    type: Annotated[str, words("Type", suggest="damage_types")] = ""
    half: Annotated[bool, label("Half", "More")] = False
    armor_ignored: Annotated[int, number("Armour ignored", "More", low=0, unless={"past_armor": FILLED})] = 0
    past_armor: Annotated[bool, label("Past all armour", "More")] = False
    everywhere: Annotated[bool, label("To every location", "More", needs="locations")] = False


class Heal(Amount, tag="heal", kw_only=True, frozen=True):
    title: ClassVar[str] = "Healing"


class Temporary(Amount, tag="temporary", kw_only=True, frozen=True):
    title: ClassVar[str] = "Temporary hitpoints"


class Give(BaseStep, tag="give", kw_only=True, frozen=True):
    title: ClassVar[str] = "Give an effect"

    effect: Annotated["Effect", label("Effect")] = msgspec.field(default_factory=lambda: Effect())


class End(BaseStep, tag="end", kw_only=True, frozen=True):
    title: ClassVar[str] = "End an effect"

    name: Annotated[
        str,
        words(
            "Effect",
            hint="Empty: a trigger's own, or you pick",
            suggest="condition_names",
            must_match=True,
        ),
    ] = ""
    its_own: Annotated[bool, label("Only if it gave it", "More", when={"name": FILLED})] = False


class Points(BaseStep, tag="points", kw_only=True, frozen=True):
    title: ClassVar[str] = "Gain or lose points"

    name: Annotated[str, words("Points", required=True, suggest="point_names", must_match=True)] = "AP"
    amount: Annotated[int, number("Amount", hint="Negative to lose them")] = 1


class Save(BaseStep, tag="save", kw_only=True, frozen=True):
    title: ClassVar[str] = "Save or opposed check"

    skill: Annotated[
        str,
        words(
            "It rolls",
            hint="With / between, the best of several",
            required=True,
            suggest="skills",
            must_match=True,
        ),
    ] = "Save"
    modifier: Annotated[int, number("Modifier")] = 0
    target: (
        Annotated[
            int,
            number(
                "Against",
                hint="The number to reach; 10 if empty",
                needs="target_numbers",
                unless={"opposed": FILLED},
            ),
        ]
        | None
    ) = None
    target_share: Annotated[
        int,
        number(
            "Or this % of the amount",
            "More",
            "Of the damage just dealt, if that is higher",
            0,
            1000,
            needs="target_numbers",
            when={"target": FILLED},
        ),
    ] = 0
    opposed: Annotated[
        str,
        words("Opposed by", hint="The user's skill, or “attack”", suggest="opposing_skills", must_match=True),
    ] = ""
    by_user: Annotated[
        bool,
        label("Its user rolls", "More", "What follows still falls on the target", unless={"opposed": FILLED}),
    ] = False
    on_failure: Annotated[tuple["Step", ...], label("If it fails")] = ()
    on_success: Annotated[tuple["Step", ...], label("If it succeeds")] = ()


class Use(BaseStep, tag="use", kw_only=True, frozen=True):
    title: ClassVar[str] = "Use another ability"

    ability: Annotated[
        str, words("Ability", hint="Empty for its usual attack", suggest="ability_names", must_match=True)
    ] = ""
    times: Annotated[int, number("Times", low=1, high=MAX_REPEATS)] = 1


class Summon(BaseStep, tag="summon", kw_only=True, frozen=True):
    title: ClassVar[str] = "Summon from the library"

    name: Annotated[str, words("Creature", required=True, suggest="creature_names", must_match=True)] = (
        "Goblin"
    )
    count: Annotated[int, number("How many", low=1, high=MAX_REPEATS)] = 1


class Remind(BaseStep, tag="remind", kw_only=True, frozen=True):
    title: ClassVar[str] = "Remind the GM"

    text: Annotated[str, words("Text", required=True, longest=1000)] = "Remember"
    aloud: Annotated[bool, label("The players hear it", hint="It is logged after the target's name")] = False


Step = Damage | Heal | Temporary | Give | End | Points | Save | Use | Summon | Remind

Event = Literal[
    "fight_starts",
    "fight_ends",
    "round_starts",
    "turn_starts",
    "turn_ends",
    "action_starts",
    "gained",
    "ends",
    "giver_stops",
    "uses",
    "attacks",
    "hits",
    "critically_hits",
    "misses",
    "kills",
    "is_hit",
    "is_critically_hit",
    "is_missed",
    "defends",
    "stops_attack",
    "is_damaged",
    "is_healed",
    "drops",
    "ally_drops",
    "ally_critically_hits",
]
_EVENTS = {
    **{"fight_starts": "The fight starts", "fight_ends": "The fight ends", "round_starts": "A round starts"},
    **{"turn_starts": "Its turn starts", "turn_ends": "Its turn ends", "action_starts": "Its action starts"},
    **{"attacks": "It attacks", "hits": "It hits", "critically_hits": "It hits critically"},
    **{
        "misses": "It misses",
        "kills": "It drops someone",
        "is_hit": "It is hit",
        "is_missed": "It is missed",
    },
    **{"defends": "It defends", "is_damaged": "It is damaged", "is_healed": "It is healed"},
    **{"drops": "It drops", "ally_drops": "An ally drops", "ally_critically_hits": "An ally hits critically"},
    **{"gained": "It gains this", "ends": "It loses this", "uses": "It uses an ability"},
    **{"is_critically_hit": "It is hit critically", "stops_attack": "It stops an attack"},
    "giver_stops": "Its giver drops or cannot act",
}
_EVENTS_NEED = {
    "defends": "defenses",
    "stops_attack": "defenses",
    **dict.fromkeys(("gained", "ends", "giver_stops"), "given"),
}


class Trigger(Conditional, kw_only=True, frozen=True):
    title: ClassVar[str] = "Trigger"

    on: Annotated[Event, label("When", names=_EVENTS, choices_need=_EVENTS_NEED)] = "turn_starts"
    optional: Annotated[bool, label("Ask first")] = False
    area: Annotated[bool, label("Ask whom it falls on")] = False
    once_a_round: Annotated[bool, label("Once a round", "Limits")] = False
    costs: Annotated[tuple[Cost, ...], label("Costs")] = ()
    steps: Annotated[tuple[Step, ...], label("What happens")] = ()


class Timer(Block, omit_defaults=True, frozen=True):
    """When an effect ends.

    `start` and `end` wait for the next turn of `turn_of`. `moment` waits for the first turn at or
    after `moment`, and within that moment for the place of `turn_of` in the order.
    """

    ends: Literal["start", "end", "moment", "fight"]
    turn_of: int | None = None
    moment: Moment = (0, 0)
    armed: bool = False
    """The turn whose end is awaited has begun."""


Lasts = Literal["removed", "rounds", "turn", "start", "end", "fight", "short_rest", "long_rest"]
_LASTS = {
    "removed": "Until removed",
    "rounds": "A number of rounds",
    "turn": "Until the present turn ends",
    "start": "Until a next turn starts",
    "end": "Until a next turn ends",
    "fight": "Until the fight ends",
    "short_rest": "Until any rest",
    "long_rest": "Until a long rest",
}


class Effect(Block, kw_only=True, omit_defaults=True, frozen=True):
    """Anything borne. One that has the name of a game's condition also does what that does."""

    title: ClassVar[str] = "Effect"

    name: Annotated[str, words("Name", required=True, suggest="condition_names")] = "Effect"
    value: (
        Annotated[
            int,
            number(
                "Value",
                hint="Such as the 5 of Regeneration 5",
                low=0,
                high=MAX_VALUE,
                unless={"persistent": FILLED},
            ),
        ]
        | None
    ) = None
    persistent: (
        Annotated[Dice, label("Persistent damage", hint="Its name is then the type", needs="given")] | None
    ) = None
    description: Annotated[str, words("Description", "More", longest=MAX_NOTES)] = ""
    secret: Annotated[bool, label("Kept from the players", "More")] = False
    stacks: Annotated[
        bool,
        label(
            "It adds up", "More", "Given again, its value grows", needs="given", unless={"persistent": FILLED}
        ),
    ] = False
    share: Annotated[
        int,
        number(
            "Value as a % of the amount",
            "More",
            "Of what was just dealt",
            0,
            1000,
            needs="given",
            unless={"persistent": FILLED},
        ),
    ] = 0
    lingers: Annotated[
        bool, label("Not sustained", "More", "It outlasts a sustained ability that gave it", needs="given")
    ] = False
    lasts: Annotated[Lasts, label("Lasts", "It ends", names=_LASTS, needs="given")] = "removed"
    rounds: Annotated[
        int, number("Rounds", "It ends", low=1, high=MAX_VALUE, when={"lasts": ("rounds",)})
    ] = 1
    timed_by: Annotated[
        Literal["bearer", "source"],
        label(
            "Whose turn",
            "It ends",
            names={"bearer": "Its own", "source": "The giver's"},
            when={"lasts": ("start", "end")},
        ),
    ] = "bearer"
    uses: (
        Annotated[
            int, number("After uses", "It ends", "Each roll, blow or trigger", 1, MAX_VALUE, needs="given")
        ]
        | None
    ) = None
    save: Annotated[
        str,
        words(
            "On a save with",
            "It ends",
            suggest="skills",
            must_match=True,
            needs="given",
            unless={"no_save": FILLED},
        ),
    ] = ""
    save_dice: (
        Annotated[
            Dice,
            label("Its dice", "It ends", "A d20 if empty", needs="target_numbers", when={"save": FILLED}),
        ]
        | None
    ) = None
    save_target: (
        Annotated[
            int,
            number(
                "Against",
                "It ends",
                "The number to reach; 10 if empty",
                needs="target_numbers",
                when={"save": FILLED},
            ),
        ]
        | None
    ) = None
    no_save: Annotated[
        bool,
        label("No check ends it", "More", "Not even the game's own", needs="given", unless={"save": FILLED}),
    ] = False
    remedy: Annotated[tuple[Cost, ...], label("Price of ending it", needs="given")] = ()
    modifiers: Annotated[tuple[Modifier, ...], label("Modifiers")] = ()
    triggers: Annotated[tuple[Trigger, ...], label("Triggers")] = ()

    # These are set as it is given to someone.
    timer: Timer | None = None
    source: int | None = None
    mark: int | None = None
    """The target of the ability by which its bearer gained it."""
    sustained: bool = False
    location: str = ""
    targets: tuple[int, ...] = ()
    """Those on whom its trigger last fell."""
    save_tried: bool = False
    abilities: tuple[str, ...] = ()
    """The one that sustains it; for Sustaining, all that are sustained, the oldest first."""

    def __str__(self) -> str:
        amount = self.persistent or self.value
        text = self.name if amount is None else f"{self.name} {amount}"
        return f"{text} ({self.location})" if self.location else text

    def duration(self, whose: str = "its") -> str:
        """Such as “ for 3 rounds”, to follow its name."""
        return {
            "removed": "",
            "rounds": f" for {counted(self.rounds, 'round')}",
            "turn": " until this turn ends",
            "start": f" until {whose} next turn starts",
            "end": f" until {whose} next turn ends",
            "fight": " until the fight ends",
            "short_rest": " until a short rest",
            "long_rest": " until a long rest",
        }[self.lasts]

    def is_like(self, other: "Effect") -> bool:
        """Nobody bears two that are alike."""
        return same_word(self.name, other.name) and bool(self.persistent) == bool(other.persistent)


OF_ONE_FIGHT = ("timer", "source", "mark", "sustained", "location", "targets", "save_tried", "abilities")
"""The fields of an effect that are set as it is given."""


def find_effect(effects: Iterable[Effect], name: str) -> Effect | None:
    """A condition comes before persistent damage of the same name."""
    return min(
        (each for each in effects if same_word(each.name, name)),
        key=lambda each: bool(each.persistent),
        default=None,
    )


def steps_within(step: Step) -> Iterator[Step]:
    if isinstance(step, Save):
        yield from (*step.on_failure, *step.on_success)
    elif isinstance(step, Give):
        yield from steps_of(step.effect)


def with_outcomes(steps: Iterable[Step]) -> Iterator[Step]:
    """Each, and all that may follow from its saves."""
    for step in steps:
        yield step
        if isinstance(step, Save):
            yield from with_outcomes((*step.on_failure, *step.on_success))


def steps_of(effect: Effect) -> Iterator[Step]:
    return (step for trigger in effect.triggers for step in trigger.steps)


def deals_damage(steps: Iterable[Step]) -> bool:
    """To the target, outright or by a save."""
    return any(
        (isinstance(step, Damage) and step.to == "target")
        or (isinstance(step, Save) and deals_damage(steps_within(step)))
        for step in steps
    )
