"""Who acts when.

Every order works alike: each combatant is due at a moment, the earliest acts, and the list
settles ties. Orders differ in how the list is sorted and in when someone is due again.
"""

from collections.abc import Iterable

from tracker.rules.combatant import MAX_RECOVERY, Combatant
from tracker.rules.effects import Moment


class TurnOrder:
    """One turn each a round, highest initiative first."""

    step_name = ""
    """What a round is divided into."""
    timeline = False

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

    def listed(self, combatants: Iterable[Combatant]) -> list[Combatant]:
        """The order in which the GM sees them."""
        return list(combatants)


class Timeline(TurnOrder):
    """Rounds of ten segments. Each action has a Recovery Time, so the fast act more often."""

    step_name = "segment"
    timeline = True
    steps = 10

    def rank(self, initiative: int | None) -> tuple[int, ...]:
        # Initiative only gives the first segment. The list holds the order within any segment.
        return ()

    def first_wait(self, combatant: Combatant) -> int:
        """A typed number over 10 runs on into a later round."""
        return min(max(combatant.initiative or 1, 1), MAX_RECOVERY)

    def first_due(self, combatant: Combatant, round_: int) -> Moment:
        return self.postponed((round_, 0), self.first_wait(combatant))

    def joins_at(self, combatant: Combatant, now: Moment) -> Moment:
        return self.postponed(now, self.first_wait(combatant))

    def after_action(self, combatant: Combatant, now: Moment) -> tuple[Combatant, Moment, bool]:
        return combatant, self.postponed(now, combatant.wait), True

    def rounds_later(self, now: Moment, rounds: int) -> Moment:
        return now[0] + rounds, now[1]

    def postponed(self, moment: Moment, segments: int) -> Moment:
        rounds, segment = divmod(moment[1] - 1 + segments, self.steps)
        return moment[0] + rounds, segment + 1

    def listed(self, combatants: Iterable[Combatant]) -> list[Combatant]:
        return sorted(
            combatants, key=lambda each: (each.initiative is None, each.due or self.first_due(each, 1))
        )


ROUNDS = TurnOrder()
