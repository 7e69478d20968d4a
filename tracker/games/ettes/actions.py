"""What everyone can do in Ettes Eternal, and what Flow and being legendary add."""

from functools import lru_cache

from tracker.dice.notation import Dice
from tracker.games.ettes.attack import REACTION_ATTACK, Melee, Spell, Weapon
from tracker.games.ettes.characters import level_of
from tracker.games.ettes.conditions import AWARE, CHARMED, GRAPPLED, INVISIBLE, SLOWED
from tracker.games.ettes.stats import Stats
from tracker.rules.ability import Ability, Action, Option
from tracker.rules.common import Common
from tracker.rules.effective import Effective
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import Effect, End, Give, Heal, Points, Remind, Save, Step, Trigger, find_effect

_FLOW, _DECAY, _TREATED = "Flow", "Flow decay", "Treated"


def _ap(amount: int) -> tuple[Cost, ...]:
    return (Cost("AP", amount),)


def _own(name: str, verb: str, *steps: Step, description: str = "") -> Action:
    return Action(name=name, verb=verb, targets="self", costs=_ap(1), steps=steps, description=description)


def _wrestled(outcome: Step) -> tuple[Step, ...]:
    return (Save(skill="Athletics", opposed="Athletics", on_failure=(outcome,)),)


_FEINTED = Effect(
    name="Feint",
    lasts="fight",
    uses=1,
    modifiers=(Modifier(on="attacks", using="weapon", edge="advantage", when="against_mark"),),
)
_DEFENDING = Effect(
    name="Total Defense",
    lasts="start",
    modifiers=(Modifier(on="stat", name="RP", amount=1), Modifier(on="defenses", edge="advantage")),
)
_ACTIONS: tuple[Ability, ...] = (
    Action(
        name="Shove",
        costs=_ap(1),
        limit=1,
        refill="round",
        steps=_wrestled(Give(effect=Effect(name="Prone"))),
        description="A hard success may also push it back a hex.",
    ),
    Action(
        name="Push",
        verb="shoves",
        costs=_ap(1),
        limit=1,
        refill="round",
        steps=_wrestled(Remind(text="is pushed back a hex", aloud=True)),
    ),
    Action(name="Grapple", costs=_ap(2), steps=_wrestled(Give(effect=Effect(name=GRAPPLED, lasts="fight")))),
    Action(
        name="Feint",
        verb="feints at",
        costs=_ap(1),
        limit=1,
        refill="round",
        steps=(
            Save(
                skill="Melee/Agility",
                opposed="Melee/Deception",
                on_failure=(Give(to="self", effect=_FEINTED),),
            ),
        ),
    ),
    Melee(name="Disarm", edge="disadvantage", on_hit=(Remind(text="drops what it holds", aloud=True),)),
    Action(
        name="Total Defense", targets="self", costs=_ap(3), ends_turn=True, steps=(Give(effect=_DEFENDING),)
    ),
    _own("Move", "moves"),
    Action(name="Step", verb="takes a step", targets="self", costs=_ap(1), limit=1, refill="round"),
    _own("Draw", "draws or stows something"),
    _own("Stand", "stands up", End(name="Prone")),
    _own(
        "Tumble Through",
        "tumbles",
        Save(
            skill="Agility",
            on_failure=(Remind(text="stays put, and provokes that enemy", aloud=True),),
            on_success=(Remind(text="gets past its enemy", aloud=True),),
        ),
    ),
    Action(name="Wake", verb="wakes", targets="ally", costs=_ap(2), steps=(End(name="Asleep"),)),
)
_NO_LARGER = ("Shove", "Push", "Grapple", "Disarm")

_OPTIONS = (
    Option(name="Ganging up", using="melee", modifiers=(Modifier(on="attacks", amount=10),)),
    Option(name="Off hand", using="melee", modifiers=(Modifier(on="attacks", amount=-10),)),
    Option(name="Range increment", using="ranged", most=9, modifiers=(Modifier(on="attacks", amount=-10),)),
    Option(
        name="Heighten",
        using="spell",
        most=4,
        costs=(Cost("Mana", 1),),
        modifiers=(Modifier(on="weapon_dice", amount=1), Modifier(on="value", amount=1)),
        description="Each adds a die, and 1 to an effect's value.",
    ),
)
_LEGENDARY_ACTION = Option(
    name="Legendary Action",
    out_of_turn=True,
    limit=1,
    refill="any_turn",
    costs=(Cost("LA", 1),),
    description="As another's turn ends.",
)
_OUT_OF_TURN = (
    Option(
        name=REACTION_ATTACK,
        using="weapon",
        out_of_turn=True,
        costs=(Cost("RP", 1),),
        modifiers=(Modifier(on="no_defense", name="riposte"),),
    ),
    Option(name="Readied", out_of_turn=True, description="It was declared in its own turn."),
)
_LEGENDARY_RESISTANCE = Option(
    name="Legendary Resistance",
    on="save",
    costs=(Cost("LR", 1),),
    description="It wins the check if it loses.",
)

_EARNS_NONE = Modifier(on="ignores", name=_FLOW)
_FLOW_OPTIONS = (
    Option(
        name="Power Strike",
        using="weapon",
        costs=(Cost("FP", 2),),
        modifiers=(Modifier(on="weapon_dice", amount=1),),
    ),
    Option(
        name="Guaranteed Critical",
        using="weapon",
        after_roll=True,
        costs=(Cost("FP", 5),),
        modifiers=(Modifier(on="attacks", levels=3), _EARNS_NONE),
    ),
    Option(
        name="Perfect Defense",
        on="defense",
        using="weapon",
        after_roll=True,
        costs=(Cost("FP", 2),),
        modifiers=(Modifier(on="defenses", result="success"), _EARNS_NONE),
    ),
)
_FLOW_STATE = _own(
    "Flow State",
    "",
    Give(effect=Effect(name="Flow State", lasts="turn", modifiers=(Modifier(on="ignores", name=_DECAY),))),
)


def _earns(amount: int) -> tuple[Step, ...]:
    return (Points(to="self", name="FP", amount=amount),)


_FLOW_TRAITS = (
    Effect(
        name=_FLOW,
        triggers=(
            Trigger(on="hits", using="weapon", steps=_earns(2)),
            Trigger(on="critically_hits", using="weapon", steps=_earns(1)),
            Trigger(on="kills", using="weapon", steps=_earns(1)),
            Trigger(on="stops_attack", once_a_round=True, steps=_earns(1)),
        ),
    ),
    Effect(name=_DECAY, triggers=(Trigger(on="turn_ends", steps=(Points(name="FP", amount=-1),)),)),
)


def _first_aid(level: int) -> Action:
    mended = (
        Heal(dice=Dice((), -(-level // 2))),
        Give(effect=Effect(name=_TREATED, secret=True, lasts="long_rest")),
    )
    return Action(
        name="First Aid",
        verb="gives First Aid to",
        targets="ally",
        costs=_ap(2),
        steps=(Save(skill="Medicine", by_user=True, on_success=mended),),
    )


@lru_cache(maxsize=256)
def _common(level: int, flow: bool, acts: bool, resists: bool) -> Common:
    options = (*_FLOW_OPTIONS * flow, *_OPTIONS, *(_LEGENDARY_ACTION,) * acts, *_OUT_OF_TURN)
    abilities = (*_ACTIONS, _first_aid(level), *(_FLOW_STATE,) * flow)
    return Common(abilities, options + (_LEGENDARY_RESISTANCE,) * resists, _FLOW_TRAITS * flow)


def common(stats: Stats) -> Common:
    return _common(level_of(stats), stats.flow, stats.legendary_actions > 0, stats.legendary_resistances > 0)


def cautions(view: Effective[Stats], ability: Ability, other: Effective[Stats]) -> list[str]:
    user, target, found = view.combatant, other.combatant, []
    is_common = any(ability is each for each in _ACTIONS)
    if is_common and ability.name in _NO_LARGER and other.stats.sizes_above(view.stats) > 0:
        found.append(f"{target} is too large for {user} to {ability.name.lower()}.")
    if ability.name == "Step" and user.has(SLOWED):
        found.append(f"{user} is Slowed, and cannot Step.")
    if ability.name == "First Aid" and target.has(_TREATED):
        found.append(f"{target} has had First Aid today.")
    if ability.targets == "enemy" and target.id != user.id:
        if (charm := find_effect(user.effects, CHARMED)) and charm.source == target.id:
            found.append(f"{user} is Charmed by {target}.")
        if isinstance(ability, Weapon | Spell) and target.has(INVISIBLE) and not user.has(AWARE):
            found.append(f"{target} is Invisible, and {user} is not Aware.")
    return found
