"""What a game must provide. Only its names and types have no default.

How an attack is rolled belongs to its kinds of attack, and who acts when to its turn order.
"""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any, Generic

from tracker.dice.notation import D20
from tracker.rules.ability import Ability
from tracker.rules.attack import Attack, Choices, GameOptions, Options
from tracker.rules.builders import Builders
from tracker.rules.checks import Check, CheckResult
from tracker.rules.combatant import Combatant, Side, State, Stats
from tracker.rules.common import NOTHING_COMMON, Common
from tracker.rules.defenses import Defense
from tracker.rules.effective import Effective
from tracker.rules.formats import Format
from tracker.rules.locations import Anatomy
from tracker.rules.needs import at_least
from tracker.rules.referee import Referee
from tracker.rules.resource import Cost, Resource
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import ROUNDS, TurnOrder
from tracker.rules.vocabulary import SUSTAINING, Damage, Effect, End, Heal, Trigger
from tracker.schema.fields import Block
from tracker.words import look_up

USUAL_SAVE = 10
"""What a d20 must reach, unless something says otherwise."""


class NoState(Block, frozen=True):
    pass


def by_name(*conditions: Effect) -> dict[str, Effect]:
    return {each.name: each for each in conditions}


@lru_cache(maxsize=256)
def persistent_damage(kind: str, save: str = "") -> Effect:
    """As most games have it."""
    taken = Trigger(on="turn_ends", steps=(Damage(type=kind, of_value=True, past_armor=True),))
    return Effect(name=kind, description="Taken as each of its turns ends.", triggers=(taken,), save=save)


REGENERATION = Effect(
    name="Regeneration",
    description="Heals its value as the bearer's turn starts.",
    triggers=(Trigger(on="turn_starts", steps=(Heal(of_value=True),)),),
)
SUSTAINS = Effect(
    name=SUSTAINING,
    description="When this ends, so does all that it sustains.",
    triggers=(Trigger(on="drops", steps=(End(to="self"),)),),
)


class Game(Generic[Stats, State, GameOptions]):
    id: str
    name: str
    stats_type: type[Stats]
    attack_types: tuple[type[Attack], ...]
    action_types: tuple[type[Ability], ...] = ()
    """Its own kinds of ability that have no attack roll."""
    state_type: type[Any] = NoState
    options_type: type[Any] = Options
    choices_type: type[Choices] = Choices
    check_type: type[Check] = Check

    initiative_name = "Initiative"
    needs_hitpoints = True
    """If so, they are asked for, and one who has none is marked as still to be filled in."""
    forecasts_the_unarmed = False
    """Whether a forecast runs though a side has no attacks, as it did in release 1.0's games."""
    anatomy: Anatomy | None = None
    falling_ends_effects = False
    rounds_up = False
    """How a share or a half is rounded."""
    damage_types: tuple[str, ...] = ()
    typed_damage_is: tuple[str, ...] = ()
    """What protection takes damage for when the GM types it, as it comes from no ability."""
    persistent_types: tuple[str, ...] = ("bleed", "poison", "fire")
    conditions: Mapping[str, Effect] = by_name(REGENERATION, SUSTAINS)
    sustaining = SUSTAINING
    """The name of the condition of one who sustains an ability."""
    states: Mapping[str, Callable[[Combatant[Stats, Any, State], Referee], Combatant[Stats, Any, State]]] = {}
    """Words that are given like conditions, but change what the game keeps, and announce it: Stable."""
    synonyms: Mapping[str, str] = {}
    """Everyday words for this game's fields, beyond their names and labels."""
    card_points: tuple[str, ...] = ()
    """The names of those of its points that would crowd a row, and that only the card shows."""
    builders = Builders()
    asked_stats: tuple[str, ...] = ()
    """The fields that are asked for beside a newcomer's name and hitpoints."""

    # A game that the GM sets up has an instance for each set-up, which is its options.

    scores_field = ""
    """Set in such a game: the field of its stats that holds whatever the GM has named."""
    named_stats: tuple[str, ...] = ()
    own_name = ""
    """What the GM calls it."""

    def set_up(self, options: GameOptions) -> "Game[Stats, State, GameOptions]":
        """The game as an encounter with these options plays it."""
        return self

    def with_stats(self, names: tuple[str, ...]) -> "Game[Stats, State, GameOptions]":
        """With more of `named_stats`. Raises a ValueError for a name that cannot be one."""
        return self

    def usual_options(self) -> GameOptions:
        options: GameOptions = self.options_type()
        return options

    # Combatants

    def recruit(self, name: str, hp: int, side: Side = "foes", **rest: Any) -> Combatant[Stats, Any, State]:
        plain: dict[str, Any] = {"max_hp": hp, "stats": self.stats_type(), "state": self.state_type()}
        return Combatant(name=name, hp=hp, side=side, **plain | rest)

    def formats(self) -> Sequence[Format]:
        """Import their readers here, as most runs never need them."""
        return ()

    def read_cell(self, key: str, text: str, notice: Callable[[str], None]) -> Mapping[str, str]:
        """A spreadsheet's cell in the game's own idiom, as plain cells by column. Empty to read it as it is.

        It may raise a Refusal.
        """
        return {}

    def order(self, options: GameOptions) -> TurnOrder:
        return ROUNDS

    def points(self, stats: Stats) -> tuple[Resource, ...]:
        """Those that everyone has."""
        return ()

    def common(self, stats: Stats) -> Common:
        return NOTHING_COMMON

    def price(
        self, user: Combatant[Stats, Any, State], ability: Ability, ticked: Mapping[str, int]
    ) -> tuple[Cost, ...]:
        """Beside the ability's own costs. `ticked` has how many times each option is taken.

        It is remembered, so of the user it may read only the stats.
        """
        return ability.price

    def cautions(self, user: Effective[Stats], ability: Ability, target: Effective[Stats]) -> list[str]:
        """Whole sentences on what the rules have against this. The GM may go ahead."""
        return []

    def rating(self, combatants: Sequence[Combatant[Stats, Any, State]]) -> str:
        """How hard the game's own measure makes their fight, in whole sentences."""
        return ""

    def afflict(
        self, bearer: Combatant[Stats, Any, State], effect: Effect, referee: Referee, *, imposed: bool
    ) -> tuple[Combatant[Stats, Any, State], Effect | None]:
        """As it gains an effect in a fight: what it remembers of that, and what is left of the effect."""
        return bearer, effect

    def at_rest(self, combatant: Combatant[Stats, Any, State]) -> Combatant[Stats, Any, State]:
        """Without what its state holds for one fight."""
        return combatant

    def persistent_damage(self, kind: str) -> Effect:
        """What persistent damage of a type does, and how it ends."""
        return persistent_damage(kind)

    # Protection. Neither may roll dice.

    def protect(self, target: Effective[Stats], kind: str, amount: int, referee: Referee) -> int:
        """What is left of one type of damage, before armour."""
        return amount

    def armor(self, target: Effective[Stats], location: str, referee: Referee) -> int:
        """It comes off a whole blow once."""
        return 0

    def armor_stops(self, kind: str) -> bool:
        return True

    def defenses(self, combatant: Effective[Stats], options: GameOptions) -> tuple[Defense, ...]:
        """What an attack on it is up against, the most often wanted first."""
        return ()

    def protections(self, combatant: Effective[Stats]) -> list[str]:
        """What `protect` finds in its stats, in words."""
        return []

    # Checks

    unlisted_skills: tuple[str, ...] = ()
    """What anyone can roll, though `skills` leaves it out."""

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        return {}

    def score(self, combatant: Effective[Stats], skill: str) -> tuple[str, int]:
        """The skill's proper name, and what a check with it starts from, even if it is not listed."""
        return skill.strip(), look_up(self.skills(combatant), skill) or 0

    def check(self, check: Any, modifiers: RollModifiers) -> CheckResult:
        modifiers.explain()
        if modifiers.result != "rolled":
            return modifiers.unrolled()
        bonus, target = check.score + modifiers.total, USUAL_SAVE if check.target is None else check.target
        modifiers.referee.needs(modifiers.name, at_least, max((target, *modifiers.to_beat[:1])), D20, bonus)
        roll = modifiers.referee.roll(modifiers.name, check.label, D20, modifiers.roller.combatant, bonus)
        return CheckResult(roll.total >= target, (roll.total,), str(roll))

    # Wounds

    def is_down(self, combatant: Combatant[Stats, Any, State]) -> bool:
        return combatant.dead or combatant.down or (combatant.hp <= 0 and combatant.at_zero)

    def has_check_due(self, combatant: Combatant[Stats, Any, State]) -> bool:
        """Whether one who is down still needs its turn."""
        return False

    def status(self, combatant: Combatant[Stats, Any, State]) -> list[str]:
        """Words for the row, the gravest first."""
        return ["Dead"] if combatant.dead else ["Down"] if self.is_down(combatant) else []

    def after_damage(
        self,
        before: Combatant[Stats, Any, State],
        after: Combatant[Stats, Any, State],
        amount: int,
        referee: Referee,
        *,
        critical: bool = False,
    ) -> Combatant[Stats, Any, State]:
        """`amount` is what got past temporary hitpoints, and is at least 1. `after` has a maximum."""
        if self.is_down(after) and not self.is_down(before):
            referee.announce("{} is down", after)
        return after

    def kills_outright(self, combatant: Combatant[Stats, Any, State], hp: int, amount: int) -> bool:
        """Whether that damage, taken at `hp`, kills by its size alone one who would otherwise be dying."""
        return False

    def after_healing(self, combatant: Combatant[Stats, Any, State]) -> Combatant[Stats, Any, State]:
        return combatant

    def turn_starts(
        self, combatant: Combatant[Stats, Any, State], referee: Referee
    ) -> Combatant[Stats, Any, State]:
        """What its wounds do. All else that happens as a turn starts or ends is a trigger."""
        return combatant

    def turn_ends(
        self, combatant: Combatant[Stats, Any, State], referee: Referee
    ) -> Combatant[Stats, Any, State]:
        return combatant

    def rest(
        self, combatant: Combatant[Stats, Any, State], referee: Referee, *, long: bool
    ) -> Combatant[Stats, Any, State]:
        """What it heals. Resources say for themselves whether they come back."""
        return combatant
