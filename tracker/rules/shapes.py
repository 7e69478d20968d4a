"""Common shapes of abilities, options, traits and points, filled in for a game, for a GM to start from."""

from typing import Any

from tracker.dice.notation import parse_dice
from tracker.rules import points
from tracker.rules.ability import Ability, Action, Option, is_called
from tracker.rules.attack import Attack
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective, stat_places
from tracker.rules.game import Game
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Cost, Resource
from tracker.rules.vocabulary import Damage, Effect, Give, Heal, Remind, Save, Trigger, Use

_PRONE = Give(effect=Effect(name="Prone"))
_MORE_DAMAGE = Modifier(on="damage", amount=2)
_USUAL_RECOVERY = 5


def usual_save(game: Game, combatant: Combatant) -> str:
    """The skill that shakes off poison, or else the game's first."""
    skills = game.skills(effective(game, combatant))
    return game.persistent_damage("poison").save or next(iter(skills), Save().skill)


def usual_points(game: Game, combatant: Combatant) -> str:
    """What it would most likely pay with, or nothing if it has no points."""
    return next((pool.short for pool in points.shown(game, combatant) if points.USES not in pool.key), "")


def _attack(kind: type[Attack], name: str, dice: str, **rest: Any) -> Attack:
    if kind.dice_field in kind.__struct_fields__:
        rest[kind.dice_field] = parse_dice(dice)
    return kind(name=name, **rest)


def _offered_as(kind: type[Attack]) -> str:
    return "An attack" if kind.title == Attack.title else f"{kind.title.removesuffix(' attack')} attack"


def _own_actions(game: Game, save: Save) -> dict[str, Ability]:
    """The game's own kinds of ability with no attack roll."""
    return {
        f"{kind.title} action" if kind.between_turns else f"{kind.title}, with a save": kind(
            name=kind.title, steps=(Use() if kind.between_turns else save,)
        )
        for kind in game.action_types
    }


def _lingering(game: Game) -> Give:
    kind = "bleed" if "bleed" in game.persistent_types else next(iter(game.persistent_types), "bleed")
    return Give(effect=Effect(name=kind, persistent=parse_dice("1d4"), lasts="rounds", rounds=3))


def abilities(game: Game, combatant: Combatant) -> dict[str, Ability]:
    order, skill = game.order(game.options_type()), usual_save(game, combatant)
    action_points = points.find(game, combatant, order.action_points) if order.action_points else None
    time: dict[str, Any] = {"recovery": _USUAL_RECOVERY} if order.timeline else {}
    paid: dict[str, Any] = time | ({"costs": (Cost(action_points.short, 1),)} if action_points else {})
    # An effect has its ability's name, so that the editor renames the two together.
    blessing = Effect(name="Blessing", lasts="rounds", rounds=3, modifiers=(_MORE_DAMAGE,))
    frenzy = Effect(name="Frenzy", lasts="fight", modifiers=(_MORE_DAMAGE,))
    blast = parse_dice("2d6")
    billow = Trigger(on="turn_starts", area=True, steps=(Damage(dice=blast),))
    cloud = Effect(name="Cloud", lasts="rounds", rounds=3, triggers=(billow,))
    for_half = Save(
        skill=skill, on_failure=(Damage(dice=blast),), on_success=(Damage(dice=blast, half=True),)
    )
    or_prone = Save(skill=skill, on_failure=(_PRONE,))
    spells = [kind for kind in game.attack_types if is_called("spell", (kind.title, *kind.kind_words))]
    gales = [_attack(kind, "Gale", "2d6", targets="area", on_hit=(or_prone,)) for kind in spells]
    area_spell = {"An area spell, and save or suffer": gales[0]} if gales else {}
    return {
        **{_offered_as(kind): _attack(kind, kind.title, "1d8") for kind in game.attack_types},
        **_own_actions(game, for_half),
        "An attack with an effect on a hit": _attack(
            game.attack_types[0], "Rending blow", "1d8", on_hit=(_lingering(game),)
        ),
        "Several attacks": Action(name="Flurry", steps=(Use(times=2),), **time),
        "A buff for an ally": Action(name="Blessing", targets="ally", steps=(Give(effect=blessing),), **paid),
        "A buff for itself": Action(name="Frenzy", targets="self", steps=(Give(effect=frenzy),), **paid),
        "A heal": Action(name="Mend", targets="ally", steps=(Heal(dice=parse_dice("1d8")),), **paid),
        "Save or suffer": Action(name="Trip", steps=(or_prone,), **paid),
        "An area, with a save for half": Action(name="Blast", targets="area", steps=(for_half,), **paid),
        **area_spell,
        "A cloud that lasts some rounds": Action(
            name="Cloud", targets="self", steps=(Give(effect=cloud),), **paid
        ),
        "An empty action": Action(**paid),
    }


def options(game: Game, combatant: Combatant) -> dict[str, Option]:
    costs = (Cost(name, 1),) if (name := usual_points(game, combatant)) else ()
    return {
        "More damage": Option(name="Mighty blow", costs=costs, modifiers=(_MORE_DAMAGE,)),
        "One more weapon die": Option(
            name="Heavy swing", costs=costs, modifiers=(Modifier(on="weapon_dice", amount=1),)
        ),
        "An effect on a hit": Option(name="Knockdown", costs=costs, steps=(_PRONE,)),
        "An empty option": Option(),
    }


def traits(game: Game, combatant: Combatant) -> dict[str, Effect]:
    has_armor = stat_places(game, combatant.stats, "Armour")
    bonus = Modifier(on="stat", name="Armour", amount=1) if has_armor else _MORE_DAMAGE
    thorns = Trigger(on="is_hit", steps=(Damage(dice=parse_dice("2")),))
    reminder = Trigger(on="turn_starts", steps=(Remind(to="self", text="Remember its aura"),))
    return {
        "A bonus": Effect(name="Hardened", modifiers=(bonus,)),
        "Resistance": Effect(name="Fireproof", modifiers=(Modifier(on="resistance", name="fire", amount=5),)),
        "Immunity": Effect(name="Steady", modifiers=(Modifier(on="immunity", name="Prone"),)),
        "An effect on its critical hits": Effect(
            name="Brutal", triggers=(Trigger(on="critically_hits", steps=(_lingering(game),)),)
        ),
        "A reaction to being hit": Effect(name="Thorns", triggers=(thorns,)),
        "A reminder": Effect(name="Aura", triggers=(reminder,)),
        "An empty trait": Effect(name="Trait"),
    }


def resources(game: Game, combatant: Combatant) -> dict[str, Resource]:
    return {
        "Ammunition": Resource(name="Arrows", maximum=20),
        "Points that return at a rest": Resource(name="Stamina", maximum=5, refill="long_rest"),
        "Points earned in a fight": Resource(name="Momentum", maximum=5, start=0),
    }
