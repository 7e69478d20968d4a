"""What a game must provide. Only the abstract methods and the types have no default."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Mapping, Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from tracker.dice.notation import D20, Dice
from tracker.rules.attack import Attack, Bout, Choices, Damage, Options, Ruling, Strike, Verdict
from tracker.rules.checks import Check
from tracker.rules.combatant import Combatant, Pool, Side
from tracker.rules.effects import REGENERATION, Condition, Persistent
from tracker.rules.locations import Location
from tracker.rules.modifiers import Modifiers
from tracker.rules.referee import NO_REACTION, Offer, Referee
from tracker.rules.turns import ROUNDS, TurnOrder
from tracker.schema.fields import Block


class NoState(Block, frozen=True):
    pass


class Remedy(NamedTuple):
    """A price that ends persistent damage without a roll."""

    pool: Pool
    points: int


class Game(ABC):
    id: str
    name: str
    stats_type: type[Block]
    attack_types: tuple[type[Attack], ...]
    state_type: type[Block] = NoState
    options_type: type[Options] = Options
    choices_type: type[Choices] = Choices
    check_type: type[Check] = Check

    own_order: TurnOrder = ROUNDS
    initiative_name = "Initiative"
    pools: tuple[Pool, ...] = ()
    reaction_pool = ""
    action_pool = ""
    """Set if a turn holds as many attacks as this pool pays for."""
    remedy: Remedy | None = None
    has_locations = False
    body_stats: tuple[str, ...] = ()
    """The stats that `standard_body` works from."""
    single_pool_stats: tuple[str, ...] = ()
    """The stats that mean nothing once a combatant has locations."""
    falling_ends_effects = False
    rulings: tuple[Ruling, ...] = ("miss", "hit")
    roll_names: tuple[str, ...] = ("attack", "damage")
    reaction_names: tuple[str, ...] = ()
    attacker_stats: tuple[str, ...] = ()
    """The stats that an attack draws on, and so the ones that a trap needs."""
    damage_types: tuple[str, ...] = ()
    persistent_types: tuple[str, ...] = ("bleed", "poison", "fire")
    conditions: Mapping[str, str] = {REGENERATION: "Heals its value as the bearer's turn starts."}
    """The game's own conditions, and what the tracker does about each."""
    sheet_headers: Mapping[str, str] = {}
    """Everyday spreadsheet headers for this game's fields, beyond their names and labels."""

    def recruit(self, name: str, hp: int, side: Side = "foes", **rest: Any) -> Combatant:
        plain: dict[str, Any] = {"max_hp": hp, "stats": self.stats_type(), "state": self.state_type()}
        return Combatant(name=name, hp=hp, side=side, **plain | rest)

    # Attacks

    @abstractmethod
    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        """The attack and any defence, in the game's own order."""

    @abstractmethod
    def damage(self, bout: Bout, blow: Any, referee: Referee) -> Damage:
        """What a verdict's blow deals before protection, or heals."""

    def blow_for(self, bout: Bout, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        """The blow when the GM overrules the outcome."""
        return None if ruling == "miss" else ruling

    def protect(self, target: Combatant, kind: str, amount: int, location: str, referee: Referee) -> int:
        return amount

    def protect_persistent(self, bearer: Combatant, kind: str, amount: int, referee: Referee) -> int:
        return amount

    def reactions(self, bout: Bout) -> Sequence[Offer]:
        return ()

    def suggest_reaction(self, defender: Combatant, offers: Sequence[Offer]) -> Offer:
        """The likeliest to succeed of those that the defender can pay for."""
        best = NO_REACTION
        if not self.is_down(defender):
            left = self.left(defender, self.reaction_pool)
            for offer in offers:
                if offer.cost <= left and (offer.skill or 0) > (best.skill or 0):
                    best = offer
        return best

    def cost(self, attack: Any, options: Any, riposte: bool) -> Mapping[str, int]:
        """By pool."""
        return {}

    def follow_up(
        self, strike: Strike, attacker: Combatant, defender: Combatant, referee: Referee
    ) -> tuple[Combatant, Combatant]:
        """Whatever else an applied attack does to the two."""
        return attacker, defender

    def attack_summary(self, attacker: Combatant, attack: Any, options: Any) -> str:
        return str(attack.title)

    # Pools

    def pool(self, key: str) -> Pool:
        return {pool.key: pool for pool in self.pools}[key]

    def maximum(self, combatant: Combatant, pool: str) -> int:
        return int(getattr(combatant.stats, pool))

    def left(self, combatant: Combatant, pool: str) -> int:
        return max(0, self.maximum(combatant, pool) - combatant.spent.get(pool, 0))

    def spend(self, combatant: Combatant, pool: str, points: int) -> Combatant:
        """The GM may go ahead without the points, which runs up no debt."""
        points = min(points, self.left(combatant, pool))
        return replace(combatant, spent={**combatant.spent, pool: combatant.spent.get(pool, 0) + points})

    def refill(self, combatant: Combatant, *pools: str) -> Combatant:
        if not combatant.spent:
            return combatant
        return replace(combatant, spent={key: n for key, n in combatant.spent.items() if key not in pools})

    # Turns

    def order(self, options: Options) -> TurnOrder:
        return self.own_order if options.turns == "game" else ROUNDS

    def initiative_dice(self, combatant: Combatant) -> tuple[Dice, int]:
        return D20, 0

    def tie_break(self, combatant: Combatant) -> int:
        """Higher acts first."""
        return 0

    def rerolls_initiative(self, options: Any) -> bool:
        return False

    def banner(self, options: Any) -> str:
        """Something in the options that should stay in sight during the fight."""
        return ""

    def setback(self, condition: Condition) -> int:
        """How many segments a condition puts off its bearer's next turn."""
        return 0

    def surprised(self, combatant: Combatant) -> Combatant:
        return combatant

    def round_starts(self, combatant: Combatant) -> Combatant:
        return combatant

    def turn_starts(self, combatant: Combatant, referee: Referee) -> Combatant:
        return combatant

    def action_starts(self, combatant: Combatant, referee: Referee) -> Combatant:
        return combatant

    def shake_off(self, bearer: Combatant, damage: Persistent, referee: Referee) -> bool:
        """Whether persistent damage ends by itself after being taken."""
        return False

    def turn_ends(self, combatant: Combatant, referee: Referee) -> Combatant:
        return combatant

    # Wounds

    def is_down(self, combatant: Combatant) -> bool:
        return combatant.dead or combatant.hp <= 0

    def has_check_due(self, combatant: Combatant) -> bool:
        """Whether one who is down still needs its turn."""
        return False

    def status(self, combatant: Combatant) -> list[str]:
        """Words for the row, the gravest first."""
        return ["Dead"] if combatant.dead else ["Down"] if self.is_down(combatant) else []

    def after_damage(self, before: Combatant, after: Combatant, amount: int, referee: Referee) -> Combatant:
        """`amount` is what got past temporary hitpoints, and is at least 1."""
        if self.is_down(after) and not self.is_down(before):
            referee.announce("{} is down", after)
        return after

    def after_healing(self, combatant: Combatant) -> Combatant:
        return combatant

    def standard_body(self, combatant: Combatant) -> tuple[Location, ...]:
        return ()

    # Checks

    def skills(self, combatant: Combatant) -> dict[str, int]:
        return {}

    def make_check(self, combatant: Combatant, check: Any, referee: Referee) -> str:
        """Roll a check that the GM calls for, and say how it went."""
        bonus = check.score + Modifiers(combatant, check.modifier).total
        return str(referee.roll("check", check.name, D20, combatant, bonus))
