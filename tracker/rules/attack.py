"""An attack: an ability with its game's own roll, whose outcomes have steps."""

from collections.abc import Collection, Hashable, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace
from typing_extensions import TypeVar

from tracker.dice.notation import Dice
from tracker.rules import points
from tracker.rules.ability import Ability, is_called
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant, Stats
from tracker.rules.effective import Active, Effective
from tracker.rules.referee import NO_REACTION, REACTION, Offer, Referee
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Give, Step
from tracker.schema.fields import Block, label, number, words

Outcome = Literal["hit", "glance", "avoided", "miss"]
OUTCOMES: tuple[Outcome, ...] = ("hit", "glance", "avoided", "miss")
Ruling = Literal["miss", "glance", "hit", "critical", "failure", "success"]
"""The last two are for a save."""

RIPOSTE = "riposte"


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

    @property
    def riposte_price(self) -> tuple[Cost, ...]:
        """Of the counter-attack, in place of its usual price."""
        return ()


GameChoices = TypeVar("GameChoices", default=Any)
GameOptions = TypeVar("GameOptions", default=Any)


class Bout(Struct, Generic[Stats, GameChoices, GameOptions], frozen=True, gc=False):
    """One attack on one target, before any dice."""

    attacker: Effective[Stats]
    attack: "Attack"
    defender: Effective[Stats]
    choices: GameChoices
    options: GameOptions
    riposte: bool = False
    if_it_lands: tuple[Step, ...] = ()
    """From the options that are ticked."""
    defender_is_down: bool = False
    names: tuple[str, ...] = ()
    """Of the attack and of the options that its user has ticked, for what holds only with one of them."""
    others: Collection[Combatant] = ()
    """Everyone in the fight, if there is a GM to ask whether one of them takes part."""

    def allows(self, *defense: str) -> bool:
        """A defence, by any of its names."""
        return not any(
            is_called(each.modifier.using, self.names) and is_called(each.modifier.name, defense)
            for each in self.attacker.on("no_defense")
        )


class Verdict(Struct, frozen=True, gc=False):
    """How the attack and the defence came out, before damage."""

    outcome: Outcome
    blow: Hashable = None
    """All that the game needs to work out damage; None if there is none. The odds merge equal blows."""
    critical: bool = False
    remark: str = ""
    follow_ups: tuple[str, ...] = ()
    reaction_cost: int = 0
    defended: bool = False
    rank: Rank = ()
    """Of the attack's roll, for a check that is opposed to it."""
    defense: tuple[str, ...] = ()
    """The names of the defence that was made."""
    struck: int = 0
    """Someone else, on whom the blow falls instead."""
    owed: tuple[tuple[int, Cost], ...] = ()
    """Who must pay what, beside the defender's reaction."""

    @property
    def landed(self) -> bool:
        return self.outcome == "hit" or self.outcome == "glance"


class Part(Struct, frozen=True, gc=False):
    """One roll of damage."""

    name: str
    label: str
    kind: str
    dice: Dice
    bonus: int = 0
    remark: object = ""
    """For the working, after the roll."""
    scaled: bool = True
    """It is doubled, halved or parried along with the weapon's own."""
    armored: bool = True
    in_total: bool = False
    """It is left out if the first part was typed as a finished total."""
    least: int | None = None


class Attack(Ability, kw_only=True, frozen=True):
    """A game's kinds of attack write `contest` and `parts`. For exact odds, `contest` must put all that
    `parts` and `scale` need in the verdict's blow, and a check's total may matter only through its grade."""

    title: ClassVar[str] = "Attack"
    ripostes: ClassVar[bool] = False
    """Whether this kind of attack can answer a parry."""
    meets_defense: ClassVar[bool] = True
    """Whether the target has a roll or a score against it."""
    dice_field: ClassVar[str] = "damage"
    """The field that a spreadsheet's plain “damage” column means."""
    rulings: ClassVar[tuple[Ruling, ...]] = ("miss", "hit")
    roll_names: ClassVar[tuple[str, ...]] = ("attack", "damage")
    reaction_names: ClassVar[tuple[str, ...]] = ()
    reaction_points: ClassVar[str] = ""
    attacker_stats: ClassVar[tuple[str, ...]] = ()
    """The stats that it draws on, and so the ones that a trap needs."""
    follow_ups: ClassVar[Mapping[str, tuple[Step, ...]]] = {}
    """What each follow-up of a verdict does. A riposte needs no steps."""
    riposte_names: ClassVar[tuple[str, ...]] = (RIPOSTE,)
    """What else it is called as a riposte."""
    picks: ClassVar[tuple[str, ...]] = ()
    """The names of its choices among `Bout.others`."""
    pick_rolls: ClassVar[tuple[str, ...]] = ()
    """And of the rolls that those may lead to."""
    paid_after_roll: ClassVar[str] = ""
    """The points of which `charge` says how many it costs."""
    may_be_left_to_gm: ClassVar[bool] = False
    """Whether `left_to_gm` ever gives a reason."""
    doubles_dice: ClassVar[bool] = False
    """Whether a critical rolls twice each die that a plain hit would roll."""
    weighs_blow: ClassVar[bool] = False
    """Whether to ask `after_blow`, which slows the odds."""

    damage_type: Annotated[str, words("Damage type", "Damage", suggest="damage_types")] = ""
    on_hit: Annotated[tuple[Step, ...], label("When it lands")] = ()
    on_critical: Annotated[tuple[Step, ...], label("Also on a critical")] = ()
    on_miss: Annotated[tuple[Step, ...], label("When it does not land")] = ()

    def names_with(self, options: Sequence[str]) -> tuple[str, ...]:
        """What modifiers may call it while these are ticked."""
        return *self.names, *options

    def contest(self, bout: Bout, referee: Referee) -> Verdict:
        """The attack and any defence, in the game's own order."""
        raise NotImplementedError

    def parts(self, bout: Bout, blow: Any, more_dice: int) -> list[Part]:
        """Its own damage, the weapon's first. `more_dice` is how many weapon dice modifiers add."""
        raise NotImplementedError

    def scale(self, blow: Any, kind: str, amount: int, referee: Referee) -> int:
        """What the blow makes of the scaled parts of one type."""
        return amount

    def scales(self, kind: str) -> bool:
        """Whether added damage of this type is scaled. Without a type it always is."""
        return True

    def blow_for(self, ruling: Ruling, rolled: Verdict | None) -> Hashable:
        """The blow when the outcome is set and not rolled."""
        return None if ruling == "miss" else ruling

    def left_to_gm(self, bout: Bout) -> str:
        """Why `contest` will ask whether it lands, if it will: such as “has no roll”."""
        return ""

    def is_aimed(self, bout: Bout) -> bool:
        """Whether its location is chosen, and never rolled."""
        return False

    def charge(self, verdict: Verdict, owed: int) -> int:
        return owed

    def after_blow(self, bout: Bout, verdict: Verdict, before_armor: int) -> tuple[Step, ...]:
        """What follows from the size of its damage."""
        return ()

    def reactions(self, bout: Bout) -> Sequence[Offer]:
        return ()

    def summary(self, attacker: Effective, options: Any) -> str:
        """Its chance, damage and time, in a few words."""
        return self.title

    @property
    def against(self) -> str:
        """The score that its roll must reach, or the skill that resists it."""
        return ""

    @property
    def miss_damage(self) -> str:
        """In words, if a miss deals any."""
        return ""

    @property
    def roll_label(self) -> str:
        """Of its own dice."""
        return "Damage" if not self.is_friendly else "Healing" if self.heals else "Amount"

    @property
    def pierces(self) -> int:
        """How much armour it ignores."""
        return 0

    @property
    def every_step(self) -> tuple[Step, ...]:
        return (*self.steps, *self.on_hit, *self.on_critical, *self.on_miss)

    def steps_after(self, verdict: Verdict) -> tuple[Step, ...]:
        if not verdict.landed:
            return self.on_miss
        if not (verdict.critical and self.on_critical):
            return self.on_hit
        # An effect that a critical gives takes the place of the one like it that a hit gives.
        better = [each for each in self.on_critical if isinstance(each, Give)]
        usual = [
            step
            for step in self.on_hit
            if not (
                isinstance(step, Give)
                and any(each.to == step.to and each.effect.is_like(step.effect) for each in better)
            )
        ]
        return (*usual, *self.on_critical)


def suggest_reaction(bout: Bout, offers: Sequence[Offer]) -> Offer:
    """The likeliest to succeed of those that the defender can pay for."""
    best = NO_REACTION
    if not bout.defender_is_down:
        left = points.left(bout.defender.game, bout.defender.combatant, bout.attack.reaction_points)
        for offer in offers:
            if offer.cost <= left and (offer.skill or 0) > (best.skill or 0) and not offer.caution:
                best = offer
    return best


def _price_changes(bout: Bout, offer: Offer) -> list[tuple[Effective, Active]]:
    """With whoever bears each."""
    defender, names = bout.defender, (offer.key.partition("_")[0], offer.title)
    pool = points.find(defender.game, defender.combatant, bout.attack.reaction_points)
    own = [
        (defender, each)
        for each in defender.on("cost")
        if pool and pool.is_named(each.modifier.name) and is_called(each.modifier.using, names)
    ]
    return own + [
        (bout.attacker, each)
        for each in bout.attacker.on("cost_against")
        if is_called(each.modifier.using, bout.names) and is_called(each.modifier.name, names)
    ]


def priced_reactions(bout: Bout) -> Sequence[Offer]:
    """At what each costs this defender against this attack."""
    offers = bout.attack.reactions(bout)
    if not (bout.attacker.modifiers or bout.defender.modifiers):
        return offers
    return [
        replace(each, cost=max(0, each.cost + sum(by.amount for _, by in _price_changes(bout, each))))
        if each.cost
        else each
        for each in offers
    ]


def declare_reaction(bout: Bout, label: str, referee: Referee) -> Offer:
    if not (referee.weighs_reactions and (offers := priced_reactions(bout))):
        return NO_REACTION
    if bout.attacker.modifiers and (cause := bout.attacker.first_with("no_defense", bout.names)):
        bout.attacker.use(cause, referee)
        if not cause.modifier.name:
            referee.note("{} allows no defence.", cause.effect.name)
    chosen = referee.declared = referee.choose(REACTION, label, offers, suggest_reaction(bout, offers))
    if chosen.skill is not None and (bout.attacker.modifiers or bout.defender.modifiers):
        for bearer, each in _price_changes(bout, chosen):
            bearer.use(each, referee)
            referee.note("Its cost has {}.", each)
    return chosen
