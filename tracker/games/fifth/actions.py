"""What everyone can do in fifth edition, and what being legendary or a caster adds."""

from collections.abc import Mapping
from functools import lru_cache
from typing import get_args

from tracker.dice.notation import Dice
from tracker.games.fifth import points, protection, rests
from tracker.games.fifth.attack import FAR, LEVELLED, NEAR, Legendary, Spell, SpellAttack
from tracker.games.fifth.conditions import AT_ZERO, CHARMED, FALLS_PRONE, GRAPPLED
from tracker.games.fifth.stats import Size, Stats
from tracker.rules.ability import Ability, Action, Option
from tracker.rules.common import Common
from tracker.rules.effective import Effective
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Effect, End, Give, Heal, Save, Step, Trigger, find_effect

HIGHER_SLOT = "Higher slot"
_FREE, _A_REACTION = (Cost(points.ACTION.short, 0),), (Cost(points.REACTION.short),)
_SIZES = get_args(Size)


def _wrestled(outcome: Step) -> tuple[Step, ...]:
    return (Save(skill="Athletics/Acrobatics", opposed="Athletics", on_failure=(outcome,)),)


_DODGING = Effect(
    name="Dodging",
    lasts="start",
    modifiers=(
        Modifier(on="attacks_against", edge="disadvantage"),
        Modifier(on="saves", name="DEX", edge="advantage"),
    ),
)
_HELPED = Effect(
    name="Helped",
    lasts="start",
    timed_by="source",
    uses=1,
    modifiers=(Modifier(on="attacks", edge="advantage"),),
)
_WRESTLING = (
    Action(name="Grapple", steps=_wrestled(Give(effect=Effect(name=GRAPPLED, lasts="fight")))),
    Action(name="Shove", steps=_wrestled(Give(effect=Effect(name="Prone")))),
)
_ACTIONS: tuple[Ability, ...] = (
    Action(name="Dodge", verb="dodges", targets="self", steps=(Give(effect=_DODGING),)),
    Action(name="Dash", verb="dashes", targets="self"),
    Action(name="Disengage", verb="disengages", targets="self"),
    Action(name="Help", verb="helps", targets="ally", steps=(Give(effect=_HELPED),)),
    *_WRESTLING,
    Action(
        name="Escape",
        verb="struggles against",
        description="A contest with whoever has Grappled it. Against an escape DC, roll a check instead.",
        steps=(
            Save(
                skill="Athletics", opposed="Athletics/Acrobatics", on_failure=(End(to="self", name=GRAPPLED),)
            ),
        ),
    ),
    Action(name="Stand", verb="stands up", targets="self", costs=_FREE, steps=(End(name="Prone"),)),
    Action(
        name="Stabilise",
        verb="tends",
        targets="ally",
        steps=(
            Save(skill="Medicine", target=10, by_user=True, on_success=(Give(effect=Effect(name="Stable")),)),
        ),
    ),
)
_LEGENDARY_ACTION = Option(
    name="Legendary action",
    using=Legendary.title,
    out_of_turn=True,
    limit=1,
    refill="any_turn",
    description="One as each other's turn ends.",
)
_OPTIONS = (
    Option(name=FAR, using="melee", description="It matters to a target that is Prone or helpless."),
    Option(name=NEAR, using="ranged", description="It matters to a target that is Prone or helpless."),
    Option(name="Opportunity attack", using="melee", out_of_turn=True, costs=_A_REACTION),
    Option(name="Readied", out_of_turn=True, costs=_A_REACTION),
)
_HIGHER_SLOT = Option(
    name=HIGHER_SLOT,
    using=LEVELLED,
    most=8,
    description="Each adds a level, and a die.",
    modifiers=(Modifier(on="weapon_dice", amount=1),),
)
_LEGENDARY_RESISTANCE = Option(
    name="Legendary Resistance",
    on="save",
    costs=(Cost(points.LEGENDARY_RESISTANCES),),
    description="It succeeds if it fails.",
)
_FALLING = Effect(name="Falling", triggers=(Trigger(on="drops", steps=(FALLS_PRONE,)),))


@lru_cache(maxsize=1024)
def _common(acts: bool, resists: bool, hit_die: Dice | None, lists: protection.Lists) -> Common:
    spend = Action(
        name="Spend a Hit Die",
        targets="self",
        costs=(*_FREE, Cost(points.HIT_DICE)),
        steps=(Heal(dice=hit_die),),
    )
    return Common(
        (*_ACTIONS, *[spend] * bool(hit_die)),
        (*[_LEGENDARY_ACTION] * acts, _HIGHER_SLOT, *_OPTIONS, *[_LEGENDARY_RESISTANCE] * resists),
        (*protection.traits(lists), _FALLING),
        at_zero=(AT_ZERO,),
        words=protection.EXCEPTIONS,
    )


def common(stats: Stats) -> Common:
    hit_die = rests.hit_die(stats) if stats.rest_dice else None
    legendary = stats.legendary_actions > 0, stats.legendary_resistances > 0
    return _common(*legendary, hit_die, protection.lists(stats))


def price(stats: Stats, ability: Ability, ticked: Mapping[str, int]) -> tuple[Cost, ...]:
    """An action, unless its own costs say what it takes instead, and a spell's slot."""
    if isinstance(ability, Legendary):
        return ability.price
    time = () if points.names_its_time(ability.costs) else points.AN_ACTION
    if isinstance(ability, Spell | SpellAttack) and ability.level:
        return *time, *points.slot(stats, min(9, ability.level + ticked.get(HIGHER_SLOT, 0)))
    return time


def cautions(view: Effective[Stats], ability: Ability, other: Effective[Stats]) -> list[str]:
    user, target, found = view.combatant, other.combatant, []
    if isinstance(ability, Legendary) and not user.stats.legendary_actions:
        found.append(f"{user}'s stats give it no Legendary actions, so none are counted.")
    larger = _SIZES.index(other.stats.size) - _SIZES.index(view.stats.size)
    if larger > 1 and any(ability is each for each in _WRESTLING):
        found.append(f"{target} is too large for {user} to {ability.name.lower()}.")
    if (
        not ability.is_friendly
        and (charm := find_effect(user.effects, CHARMED))
        and charm.source == target.id
    ):
        found.append(f"{user} is Charmed by {target}.")
    return found
