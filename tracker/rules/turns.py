"""Who acts when.

Every order works alike: each combatant is due at a moment, the earliest acts, and the list
settles ties. Orders differ in how the list is sorted and in when someone is due again.
"""

from collections.abc import Iterable
from typing import Any

from tracker.dice.notation import D20, Dice
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective
from tracker.rules.referee import Referee
from tracker.rules.vocabulary import Moment


class TurnOrder:
    """One turn each a round, highest initiative first."""

    step_name = ""
    """What a round is divided into."""
    casting_name = "power"
    """What takes a Casting Time."""
    timeline = False
    """Whether each action has a Recovery Time."""
    rerolls = False
    """Whether initiative is rolled each round."""
    action_points = ""
    """Set if a turn holds as many attacks as these points pay for."""
    event_initiative: int | None = None
    """Of an event that is given none. Without this it rolls."""

    def initiative_roll(self, view: Effective, referee: Referee) -> tuple[Dice, int]:
        """With all that bears on it."""
        dice, bonus = self.initiative_dice(view.stats)
        return dice, bonus + view.total("initiative", referee, "Initiative has {}.")

    def initiative_dice(self, stats: Any) -> tuple[Dice, int]:
        return D20, 0

    def tie_break(self, stats: Any) -> int:
        """Higher acts first."""
        return 0

    def rank(self, initiative: int | None) -> tuple[int, ...]:
        """How the list is sorted before any tie-break; lower comes first."""
        return (1, 0) if initiative is None else (0, -initiative)

    def first_due(self, combatant: Combatant, round_: int) -> Moment:
        return round_, 1

    def after_action(self, combatant: Combatant, now: Moment) -> tuple[Combatant, Moment, bool]:
        """The combatant after acting, when it is next due, and whether its turn is over."""
        return combatant, (now[0] + 1, 1), True

    def joins_at(self, combatant: Combatant, now: Moment) -> Moment:
        return now

    def next_chance(self, now: Moment) -> Moment:
        """For someone who joins after its place in the list has gone by."""
        return now[0] + 1, 1

    def has_action(self, combatant: Combatant) -> bool:
        """False if the GM has taken away what it had left in mid-turn."""
        return True

    def rounds_later(self, now: Moment, rounds: int) -> Moment:
        return now[0] + rounds, 1

    def postponed(self, moment: Moment, segments: int) -> Moment:
        return moment

    def casting_due(self, combatant: Combatant, now: Moment, time: int) -> Moment | None:
        """When a casting that is begun now takes effect. None if it does so at once."""
        return self.postponed(now, time) if self.timeline else None

    def listed(self, combatants: Iterable[Combatant]) -> list[Combatant]:
        """The order in which the GM sees them."""
        return list(combatants)

    # On a timeline

    def wait(self, combatant: Combatant) -> int:
        """The segments from its present action to its next."""
        return 0

    def with_wait(self, combatant: Combatant, segments: int) -> Combatant:
        """With this as its whole wait, now and until it does something else."""
        return combatant

    def having_taken(self, combatant: Combatant, recovery: int | None = None, segments: int = 0) -> Combatant:
        """After using an ability that has a `recovery`, or spending `segments` of its action otherwise."""
        return combatant

    def afresh(self, combatant: Combatant) -> Combatant:
        """Without the time that it spent in its last action."""
        return combatant


ROUNDS = TurnOrder()
