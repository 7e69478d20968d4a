"""Ettes Eternal's conditions, in the vocabulary that a GM uses."""

from msgspec.structs import replace

from tracker.rules.game import REGENERATION, SUSTAINS, by_name
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Effect, End, Save, Trigger

_NO_AP, _NO_RP = (Modifier(on="stat", name=name, limit=0) for name in ("AP", "RP"))
_KEEPING_HOLD = Save(to="self", skill="Spellcasting", opposed="attack", on_failure=(End(to="self"),))

CONDITIONS = by_name(
    *(Effect(name=name) for name in ("Asleep", "Blind", "Deafened", "Invisible", "Restrained", "Slowed")),
    Effect(name="Paralyzed", description="No action or reaction points.", modifiers=(_NO_AP, _NO_RP)),
    Effect(name="Stunned", description="No reaction points.", modifiers=(_NO_RP,)),
    Effect(
        name="Prone",
        description="Disadvantage on its attacks and on ranged attacks at it; Advantage in melee against it.",
        modifiers=(
            Modifier(on="attacks", edge="disadvantage"),
            Modifier(on="attacks_against", using="melee", edge="advantage"),
            Modifier(on="attacks_against", using="ranged", edge="disadvantage"),
        ),
    ),
    *(
        Effect(name=name, description="A Willpower check as its turn ends clears it.", save="Willpower")
        for name in ("Charmed", "Confused", "Frightened")
    ),
    REGENERATION,
    replace(
        SUSTAINS,
        description=f"After damage it must win Spellcasting against the attack. {SUSTAINS.description}",
        triggers=(*SUSTAINS.triggers, Trigger(on="is_damaged", steps=(_KEEPING_HOLD,))),
    ),
)
