"""Fifth edition's fifteen conditions and concentration, in the vocabulary that a GM uses."""

from msgspec.structs import replace

from tracker.games.fifth.attack import FAR, NEAR
from tracker.games.fifth.points import LEGENDARY_ACTIONS, REACTION
from tracker.rules.game import REGENERATION, SUSTAINS, by_name
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import SURPRISED, Effect, End, Give, Save, Trigger

CHARMED, CONCENTRATING, EXHAUSTION, GRAPPLED = "Charmed", "Concentrating", "Exhaustion", "Grappled"
FALLS_PRONE = Give(to="self", effect=Effect(name="Prone"))

_EXPOSED = Modifier(on="attacks_against", edge="advantage")
_POOR_ATTACKS = Modifier(on="attacks", edge="disadvantage")
_POOR_CHECKS = Modifier(on="ability_checks", edge="disadvantage")
_NO_REACTIONS = tuple(Modifier(on="stat", name=name, limit=0) for name in (REACTION.short, LEGENDARY_ACTIONS))
_CANNOT_ACT = (Modifier(on="no_turn"), *_NO_REACTIONS)
_HELPLESS = (_EXPOSED, *(Modifier(on="saves", name=name, result="failure") for name in ("STR", "DEX")))
_CRITICAL_UP_CLOSE = Modifier(on="critical_against", using=NEAR)
_STOPS_CONCENTRATING = Trigger(on="gained", steps=(End(name=CONCENTRATING),))
_IT_ENDS = (End(to="self"),)
_HELPLESS_WORDS = "It cannot act or react, fails STR and DEX saves, and attacks on it have Advantage."
_CRITICAL_WORDS = "A hit from within 5 feet is critical."

AT_ZERO = Effect(name="Unconscious at 0", modifiers=(*_HELPLESS, _CRITICAL_UP_CLOSE))
"""It keeps its turn, for its death save."""


def _incapacitated(name: str, description: str, *modifiers: Modifier, falls: bool = False) -> Effect:
    triggers = (_STOPS_CONCENTRATING, *[Trigger(on="gained", steps=(FALLS_PRONE,))] * falls)
    return Effect(name=name, description=description, modifiers=(*_CANNOT_ACT, *modifiers), triggers=triggers)


CONDITIONS = by_name(
    Effect(
        name="Blinded",
        description="Its attacks have Disadvantage, and attacks on it Advantage. It fails checks by sight.",
        modifiers=(_POOR_ATTACKS, _EXPOSED),
    ),
    Effect(name=CHARMED, description="It may not harm its giver, whose social checks on it have Advantage."),
    Effect(name="Deafened", description="It fails checks by hearing."),
    Effect(
        name=EXHAUSTION,
        description="By level: 1, Disadvantage on ability checks; 2, half speed; 3, Disadvantage on attacks "
        "and saves; 4, half its maximum hitpoints; 5, no speed; 6, death.",
        stacks=True,
        modifiers=(
            _POOR_CHECKS,
            replace(_POOR_ATTACKS, from_value=3),
            Modifier(on="saves", edge="disadvantage", from_value=3),
            Modifier(on="max_hp_percent", amount=50, from_value=4),
        ),
        triggers=(Trigger(on="gained", from_value=6, steps=(Give(effect=Effect(name="Dead")),)),),
    ),
    Effect(
        name="Frightened",
        description="Disadvantage on its attacks and ability checks while its giver is in sight. "
        "It will not go nearer.",
        modifiers=(_POOR_ATTACKS, _POOR_CHECKS),
    ),
    Effect(
        name=GRAPPLED,
        description="It cannot move until it breaks free, as an action, or its giver cannot act.",
        save="Athletics/Acrobatics",
        triggers=(Trigger(on="giver_stops", steps=_IT_ENDS),),
    ),
    _incapacitated("Incapacitated", "It cannot act or react."),
    Effect(
        name="Invisible",
        description="Its attacks have Advantage, and attacks on it Disadvantage.",
        modifiers=(Modifier(on="attacks", edge="advantage"), replace(_EXPOSED, edge="disadvantage")),
    ),
    _incapacitated("Paralyzed", f"{_HELPLESS_WORDS} {_CRITICAL_WORDS}", *_HELPLESS, _CRITICAL_UP_CLOSE),
    _incapacitated(
        "Petrified",
        f"{_HELPLESS_WORDS} It takes half of any damage, and none from poison.",
        *_HELPLESS,
        Modifier(on="half_damage"),
        *(Modifier(on="immunity", name=name) for name in ("poison", "Poisoned")),
    ),
    Effect(
        name="Poisoned",
        description="Disadvantage on its attacks and ability checks.",
        modifiers=(_POOR_ATTACKS, _POOR_CHECKS),
    ),
    Effect(
        name="Prone",
        description="Its attacks have Disadvantage. Attacks on it have Advantage from within 5 feet, "
        "and Disadvantage from further.",
        modifiers=(
            _POOR_ATTACKS,
            replace(_EXPOSED, using=NEAR),
            replace(_EXPOSED, using=FAR, edge="disadvantage"),
        ),
    ),
    Effect(
        name="Restrained",
        description="It cannot move. Disadvantage on its attacks and DEX saves. "
        "Attacks on it have Advantage.",
        modifiers=(_POOR_ATTACKS, _EXPOSED, Modifier(on="saves", name="DEX", edge="disadvantage")),
    ),
    _incapacitated("Stunned", _HELPLESS_WORDS, *_HELPLESS),
    _incapacitated(
        "Unconscious",
        f"{_HELPLESS_WORDS} {_CRITICAL_WORDS} It falls Prone.",
        *_HELPLESS,
        _CRITICAL_UP_CLOSE,
        falls=True,
    ),
    Effect(
        name=CONCENTRATING,
        description="Damage calls for a CON save against 10, or half of it if that is more. "
        "When this ends, so does its spell.",
        triggers=(
            Trigger(
                on="is_damaged",
                steps=(Save(to="self", skill="CON", target=10, target_share=50, on_failure=_IT_ENDS),),
            ),
            *SUSTAINS.triggers,
        ),
    ),
    Effect(name=SURPRISED, description="It loses its first turn, and has no reaction before the next."),
    REGENERATION,
)
