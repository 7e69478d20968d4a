"""What an attack is, and what it comes to, in any game."""

from collections.abc import Hashable
from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from tracker.rules.combatant import Combatant, Stats
from tracker.rules.effects import Effect
from tracker.schema.fields import Block, label, number, words

Outcome = Literal["hit", "glance", "avoided", "miss"]
OUTCOMES: tuple[Outcome, ...] = ("hit", "glance", "avoided", "miss")
Ruling = Literal["miss", "glance", "hit", "critical"]
Damage = tuple[tuple[str, int], ...]
"""Amounts by damage type, before the target's protection."""

RIPOSTE = "riposte"


class Attack(Block, tag_field="kind", kw_only=True, frozen=True):
    title: ClassVar[str] = "Attack"
    ripostes: ClassVar[bool] = False
    """Whether this kind of attack can answer a parry."""
    dice_field: ClassVar[str] = "damage"
    """The field that a spreadsheet's plain “damage” column means."""

    name: Annotated[str, words("Name", required=True)] = "Attack"
    reach: Annotated[str, words("Reach or range", "More", "Shown, not enforced")] = ""
    uses: Annotated[str, words("Uses counter", "More", "e.g. Arrows; each attack spends 1")] = ""
    on_hit: Annotated[tuple[Effect, ...], label("Effects when it lands")] = ()

    @property
    def is_healing(self) -> bool:
        return False

    @property
    def miss_effects(self) -> tuple[Effect, ...]:
        return ()

    @property
    def recovery_time(self) -> int | None:
        return None

    @property
    def casting_segments(self) -> int:
        return 0

    def __str__(self) -> str:
        return self.name


class Choices(Block, frozen=True):
    """What the GM declares before the dice are rolled."""

    modifier: Annotated[int, number("Attack modifier")] = 0
    defense_modifier: Annotated[int, number("Defence modifier")] = 0


class Options(Block, frozen=True):
    """House rules, saved with the encounter."""

    turns: Annotated[
        Literal["game", "rounds"],
        label("Turn order", names={"game": "The game's own", "rounds": "One turn each, highest first"}),
    ] = "game"


OneAttack = TypeVar("OneAttack", default=Any)
GameChoices = TypeVar("GameChoices", default=Any)
GameOptions = TypeVar("GameOptions", default=Any)


class Bout(Struct, Generic[Stats, OneAttack, GameChoices, GameOptions], frozen=True, gc=False):
    """One attack on one target, before any dice."""

    attacker: Combatant[Stats]
    attack: OneAttack
    defender: Combatant[Stats]
    choices: GameChoices
    options: GameOptions
    riposte: bool = False


class Verdict(Struct, frozen=True, gc=False):
    """How the attack and the defence came out, before damage."""

    outcome: Outcome
    blow: Hashable = None
    """All that the game needs to work out damage; None if there is none. The odds merge equal blows."""
    critical: bool = False
    remark: str = ""
    follow_ups: tuple[str, ...] = ()
    reaction_cost: int = 0

    @property
    def landed(self) -> bool:
        return self.outcome == "hit" or self.outcome == "glance"


class Strike(Struct, frozen=True, gc=False):
    """A resolved attack, not yet applied."""

    bout: Bout
    verdict: Verdict
    amount: int
    """Damage after every reduction, or healing."""
    location: str = ""
    overruled: bool = False
