"""An encounter while an action is changing it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.encounter import Encounter, are_all_hidden
from tracker.rules.combatant import Combatant
from tracker.rules.referee import Referee


class Draft:
    """A working copy of an encounter. An action changes it freely; if the action fails, it is thrown away."""

    def __init__(self, encounter: Encounter, referee: Referee) -> None:
        self.referee = referee
        self.game = encounter.game
        self.options = encounter.options
        self.order = encounter.order
        self.now = encounter.now
        self.active = encounter.active
        self.power = encounter.power
        self.castings = encounter.castings
        self.combatants = {combatant.id: combatant for combatant in encounter.combatants}
        self.rest = encounter
        """Holds the fields that rarely change. Those copied above are stale in it."""

    @property
    def running(self) -> bool:
        return self.now[0] > 0

    @property
    def ambush_is_unseen(self) -> bool:
        """If so, the players know of no surprise round, and count the rounds from the next."""
        return are_all_hidden(self.rest.ambushers, chain(self.combatants.values(), self.rest.departed))

    def __getitem__(self, who: int) -> Combatant:
        try:
            return self.combatants[who]
        except KeyError:
            raise Refusal("That combatant is no longer in the encounter.") from None

    def put(self, combatant: Combatant) -> Combatant:
        if combatant.id:  # A trap or hazard has no id and no place.
            if combatant.dead and (combatant.persistent or combatant.conditions):
                combatant = replace(combatant, persistent=(), conditions=())
            self.combatants[combatant.id] = combatant
        return combatant

    def arrange(self, combatants: Iterable[Combatant]) -> None:
        self.combatants = {combatant.id: combatant for combatant in combatants}

    def amend(self, **fields: Any) -> None:
        self.rest = replace(self.rest, **fields)

    def snapshot(self) -> Encounter:
        return replace(
            self.rest,
            options=self.options,
            now=self.now,
            active=self.active,
            power=self.power,
            castings=self.castings,
            combatants=tuple(self.combatants.values()),
        )
