"""What a form knows beyond its own value: the game, whose it is, who else is there, and the library."""

from dataclasses import dataclass, replace
from typing import Any

from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.schema.fields import labelled_fields
from tracker.ui.session import Session


@dataclass(frozen=True)
class Context:
    game: Game
    combatant: Combatant | None = None
    session: Session | None = None
    place: frozenset[str] = frozenset()
    """“effect” within any effect, and “given” within one that is not a trait."""
    whole: Any = None
    """The ability or the like that is being edited, whose own names count as known."""

    @classmethod
    def of(cls, session: Session, combatant: Combatant | None = None) -> "Context":
        return cls(session.encounter.game, combatant, session)

    def but(self, **changes: Any) -> "Context":
        return replace(self, **changes)

    @property
    def owner(self) -> Combatant:
        return self.combatant or self.game.recruit("It", 1)

    @property
    def everyone(self) -> list[Combatant]:
        """The owner first."""
        owner, session = self.owner, self.session
        others = session.encounter.combatants if session and session.encounter.game is self.game else ()
        return [owner, *(each for each in others if each.id != owner.id)]

    @property
    def options(self) -> Any:
        in_play = self.session and self.session.encounter.game is self.game
        return self.session.encounter.options if self.session and in_play else self.game.usual_options()

    @property
    def features(self) -> frozenset[str]:
        """What a field's `needs` may name."""
        game = self.game
        has = {
            "timeline": game.order(self.options).timeline,
            "levels": game.check_type.has_levels,
            "kinds_of_check": game.check_type.has_kinds,
            "locations": game.anatomy is not None,
            "defenses": any(kind.reaction_names or kind.reaction_points for kind in game.attack_types),
            "target_numbers": any(field.name == "target" for field in labelled_fields(game.check_type)),
        }
        return self.place | {feature for feature, there in has.items() if there}
