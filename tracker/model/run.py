"""What a step knows of how it came about."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from tracker.model.draft import Draft
from tracker.model.harm import Cause
from tracker.model.plans import Plan, Spot
from tracker.rules.ability import Ability
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, effective
from tracker.rules.referee import Path
from tracker.rules.resolution import AS_ROLLED, Overrule
from tracker.rules.vocabulary import Effect

Struck = tuple[tuple[int, str], ...]
"""Who has been struck, and in which location. What follows a blow goes to the same place."""


class Run(Struct, frozen=True, gc=False):
    draft: Draft
    plan: Plan
    """As the GM declared it; for a trigger, one made up of its bearer."""
    path: Path | None
    """None where the GM has declared nothing, as at the end of a turn."""
    ability: Ability | None = None
    effect: Effect | None = None
    """The one whose trigger this is."""
    options: tuple[Effect, ...] = ()
    mark: int | None = None
    amount: int = 0
    """What was just dealt, or rolled for an ally."""
    struck: Struck = ()
    rank: Rank = ()
    sustained: str = ""
    """The ability by which what it gives is sustained."""
    boosted: bool = True
    """False once the user's modifiers have added to an amount, so that they do not add to its riders too."""
    failed_save: bool = False

    @property
    def user(self) -> Combatant:
        return self.draft.combatants.get(self.plan.user.id, self.plan.user)

    @property
    def name(self) -> str:
        return self.effect.name if self.effect else self.ability.name if self.ability else ""

    @property
    def names(self) -> Sequence[str]:
        return (*self.ability.names, *[each.name for each in self.options]) if self.ability else ()

    def user_against(self, target: Combatant) -> Effective:
        return effective(self.draft.game, self.user, target, self.ability, self.options)

    def location_on(self, who: int) -> str:
        return next((location for each, location in self.struck if each == who), "")

    def within(self, *place: int | str) -> "Run":
        return self if self.path is None else replace(self, path=(*self.path, *place))

    def turn_to(self, who: int, label: object = "", rulings: Sequence[str] = ()) -> Overrule:
        """The questions that follow are about `who`. With a label, the GM may overrule their result."""
        referee = self.draft.referee
        referee.path, referee.target, referee.during = self.path, who, self.name
        if self.path is None or not label:
            return AS_ROLLED
        referee.may_overrule(label, rulings)
        return self.plan.overrules.get(Spot(who, self.path), AS_ROLLED) if self.plan.overrules else AS_ROLLED

    def cause(self, who: int) -> Cause:
        return Cause(None if who == self.plan.user.id else self.user, self.names, self.rank)
