"""Ettes Eternal's conditions, in the vocabulary that a GM uses, and how a repeat of one has less effect."""

from typing import Any

from msgspec.structs import replace

from tracker.games.ettes.stats import State, Stats
from tracker.rules.ability import HOSTILE
from tracker.rules.checks import Check
from tracker.rules.combatant import Combatant
from tracker.rules.game import REGENERATION, SUSTAINS, by_name
from tracker.rules.modifier import Modifier
from tracker.rules.referee import Referee
from tracker.rules.vocabulary import SURPRISED, Effect, End, Give, Points, Remind, Save, Trigger
from tracker.schema.fields import MAX_NUMBER
from tracker.words import counted, same_word

Character = Combatant[Stats, Any, State]

AWARE, CHARMED, INVISIBLE, SLOWED = "Aware", "Charmed", "Invisible", "Slowed"
GRAPPLED, _GRAPPLING = "Grappled", "Grappling"
_NO_AP, _NO_RP, _NO_FP = (Modifier(on="stat", name=name, limit=0) for name in ("AP", "RP", "FP"))
_LOSES_POINTS = (Points(name="RP", amount=-MAX_NUMBER), Points(name="FP", amount=-MAX_NUMBER))
_IT_ENDS = (End(to="self"),)
_KEEPING_HOLD = Save(to="self", skill="Spellcasting", opposed="attack", on_failure=_IT_ENDS)
_BREAKING_FREE = Save(to="source", skill="Athletics", opposed="Athletics", on_failure=_IT_ENDS)
_CLEARED = "A Willpower check as its turn ends clears it."

_PARALYZED = Effect(
    name="Paralyzed",
    description="No action, reaction or Flow Points, and it falls Prone.",
    modifiers=(_NO_AP, _NO_RP, _NO_FP),
    triggers=(Trigger(on="gained", steps=(*_LOSES_POINTS, Give(effect=Effect(name="Prone")))),),
)
_STUNNED = Effect(
    name="Stunned",
    description="No reaction or Flow Points, and it moves one hex at most.",
    modifiers=(_NO_RP, _NO_FP),
    triggers=(Trigger(on="gained", steps=_LOSES_POINTS),),
)
_STATUSES = by_name(
    _PARALYZED,
    replace(_PARALYZED, name="Asleep", description=f"{_PARALYZED.description} An ally can Wake it."),
    _STUNNED,
    replace(
        _STUNNED,
        name="Restrained",
        description="As Stunned. An Endurance or Agility check as its turn ends frees it.",
        save="Endurance/Agility",
    ),
    Effect(
        name="Prone",
        description="Disadvantage on its weapon attacks and Agility rolls, and on ranged attacks at it. "
        "Melee attacks on it have Advantage.",
        modifiers=(
            Modifier(on="attacks", using="weapon", edge="disadvantage"),
            Modifier(on="rolls", name="Agility", edge="disadvantage"),
            Modifier(on="attacks_against", using="melee", edge="advantage"),
            Modifier(on="attacks_against", using="ranged", edge="disadvantage"),
        ),
    ),
    Effect(
        name="Blind",
        description="−50 on its attacks, reactions and Perception.",
        modifiers=(
            Modifier(on="attacks", amount=-50),
            Modifier(on="defenses", amount=-50),
            Modifier(on="checks", name="Perception", amount=-50),
        ),
    ),
    Effect(
        name="Deafened",
        description="−50 on Perception.",
        modifiers=(Modifier(on="checks", name="Perception", amount=-50),),
    ),
    Effect(
        name=SLOWED,
        description="A Move costs 2 AP, and it cannot Step.",
        modifiers=(Modifier(on="cost", name="AP", amount=1, using="Move"),),
    ),
    Effect(
        name=CHARMED,
        description=f"It treats its giver as an ally, until that attacks it. {_CLEARED}",
        save="Willpower",
        triggers=tuple(
            Trigger(on=event, when="against_source", steps=_IT_ENDS)
            for event in ("is_hit", "is_missed", "is_damaged")
        ),
    ),
    Effect(
        name="Confused",
        description=f"It attacks whoever last acted against it, or else the nearest. {_CLEARED}",
        save="Willpower",
        triggers=(
            Trigger(on="turn_starts", steps=(Remind(text="it attacks its last attacker, or the nearest"),)),
        ),
    ),
    Effect(
        name="Frightened",
        description=f"Disadvantage against its giver, whom it cannot approach. {_CLEARED}",
        save="Willpower",
        modifiers=(Modifier(on="rolls", edge="disadvantage", when="against_source"),),
    ),
)
"""Those whose repeats have less effect."""

CONDITIONS = _STATUSES | by_name(
    Effect(
        name=INVISIBLE,
        description="Only a target that is Aware may react to it, at Disadvantage. "
        "It ends after a hostile act or a spell.",
        modifiers=(
            Modifier(on="no_defense", when="target_lacks", condition=AWARE),
            Modifier(on="defenses_against", edge="disadvantage"),
        ),
        triggers=tuple(Trigger(on="uses", using=kind, steps=_IT_ENDS) for kind in (HOSTILE, "spell")),
    ),
    Effect(name=AWARE, description="It has found whoever is Invisible."),
    Effect(
        name=GRAPPLED,
        description="No action points. As its turn starts it tries Athletics against its giver's.",
        modifiers=(_NO_AP,),
        triggers=(
            Trigger(on="gained", steps=(Give(to="source", effect=Effect(name=_GRAPPLING, lasts="fight")),)),
            Trigger(on="turn_starts", steps=(_BREAKING_FREE,)),
            Trigger(on="ends", steps=(End(to="source", name=_GRAPPLING, its_own=True),)),
        ),
    ),
    Effect(
        name=_GRAPPLING,
        description="Its hold costs 2 AP a turn, and its attacks have Disadvantage. End this to let go.",
        modifiers=(Modifier(on="attacks", edge="disadvantage"),),
        triggers=(
            Trigger(on="turn_starts", steps=(Points(name="AP", amount=-2),)),
            Trigger(on="ends", steps=(End(to="source", name=GRAPPLED, its_own=True),)),
        ),
    ),
    Effect(name=SURPRISED, description="No Flow Points until the second round.", modifiers=(_NO_FP,)),
    REGENERATION,
    replace(
        SUSTAINS,
        description=f"After damage it must win Spellcasting against the attack. {SUSTAINS.description}",
        triggers=(*SUSTAINS.triggers, Trigger(on="is_damaged", steps=(_KEEPING_HOLD,))),
    ),
)


def _times_suffered(character: Character, name: str) -> int:
    return sum(same_word(each, name) for each in character.state.suffered)


def afflict(
    bearer: Character, effect: Effect, referee: Referee, *, imposed: bool
) -> tuple[Character, Effect | None]:
    """The second time it lasts half as long, and there is no third. What the GM imposes is only counted."""
    collapses = effect.name == "Prone" and (bearer.has("Paralyzed") or bearer.has("Asleep"))
    if collapses or effect.name not in _STATUSES:
        return bearer, effect
    times = _times_suffered(bearer, effect.name)
    if times >= 2 and imposed:
        referee.note("It has suffered that twice and is immune, but the GM imposes it.")
        return bearer, effect
    if times >= 2:
        referee.announce(
            "|" * effect.secret + "{} is immune to {}, having suffered it twice", bearer, effect.name
        )
        return bearer, None
    if times and not imposed and effect.lasts == "rounds" and effect.rounds > 1:
        referee.note("It has suffered that before, so {} are halved.", counted(effect.rounds, "round"))
        effect = replace(effect, rounds=-(-effect.rounds // 2))
    return replace(
        bearer, state=replace(bearer.state, suffered=(*bearer.state.suffered, effect.name))
    ), effect


def is_used_to(character: Character, check: Check) -> bool:
    """Whether it has Advantage. The status that it is trying to end is no earlier one."""
    return any(_times_suffered(character, name) > bool(check.ends) for name in check.against)
