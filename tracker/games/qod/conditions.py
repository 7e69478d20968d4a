"""Quest of Destiny's conditions."""

from tracker.rules.game import REGENERATION, SUSTAINS, by_name
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import SURPRISED, Effect

_GRANTS_ADVANTAGE = Modifier(on="attacks_against", edge="advantage")
_PUTS_OFF = Modifier(on="delay", amount=1, per_value=True)
_CANNOT_ACT = Modifier(on="no_turn")

CONDITIONS = by_name(
    *(
        Effect(name=name, description="Cannot act.", modifiers=(_CANNOT_ACT,))
        for name in ("Asleep", "Incapacitated", "Unconscious")
    ),
    *(Effect(name=name) for name in ("Helpless", "Stupefied", SURPRISED)),
    Effect(
        name="Dazed",
        description="Puts the next turn off by its value in segments, and grants one Advantage until then.",
        modifiers=(_PUTS_OFF, _GRANTS_ADVANTAGE),
    ),
    Effect(
        name="Stunned", description="Puts the next turn off by its value in segments.", modifiers=(_PUTS_OFF,)
    ),
    Effect(
        name="Paralyzed",
        description="Cannot act, and grants one Advantage.",
        modifiers=(_CANNOT_ACT, _GRANTS_ADVANTAGE),
    ),
    REGENERATION,
    SUSTAINS,
)
