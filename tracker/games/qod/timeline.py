"""Quest of Destiny's timeline."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.dice.notation import D10, Dice
from tracker.games.qod.injury import Character
from tracker.games.qod.stats import Stats
from tracker.rules.ability import MAX_SEGMENTS
from tracker.rules.effective import effective, may_change_stats
from tracker.rules.makeup import GameTerms
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Moment

_SEGMENTS = 10


class Rounds(TurnOrder):
    """For a table that does without the timeline."""

    def initiative_dice(self, stats: Stats) -> tuple[Dice, int]:
        return D10, 0

    def tie_break(self, stats: Stats) -> int:
        return stats.initiative_order


class Timeline(Rounds):
    """Rounds of ten segments. Each action has a Recovery Time, so the fast act more often."""

    step_name = "segment"
    timeline = True

    def __init__(self, game: GameTerms) -> None:
        self._game = game

    def rank(self, initiative: int | None) -> tuple[int, ...]:
        # Initiative only gives the first segment. The list holds the order within any segment.
        return ()

    def _first_wait(self, combatant: Character) -> int:
        """A typed number over 10 runs on into a later round."""
        return min(max(combatant.initiative or 1, 1), MAX_SEGMENTS)

    def first_due(self, combatant: Character, round_: int) -> Moment:
        return self.postponed((round_, 0), self._first_wait(combatant))

    def joins_at(self, combatant: Character, now: Moment) -> Moment:
        return self.postponed(now, self._first_wait(combatant))

    def after_action(self, combatant: Character, now: Moment) -> tuple[Character, Moment, bool]:
        return combatant, self.postponed(now, self.wait(combatant)), True

    def rounds_later(self, now: Moment, rounds: int) -> Moment:
        return now[0] + rounds, now[1]

    def postponed(self, moment: Moment, segments: int) -> Moment:
        rounds, segment = divmod(moment[1] - 1 + segments, _SEGMENTS)
        return moment[0] + rounds, segment + 1

    def listed(self, combatants: Iterable[Character]) -> list[Character]:
        return sorted(
            combatants, key=lambda each: (each.initiative is None, each.due or self.first_due(each, 1))
        )

    def wait(self, combatant: Character) -> int:
        """Saves alone take only their own time."""
        if combatant.stats.simple:
            return min(max(1, self._fixed_recovery(combatant)), MAX_SEGMENTS)
        state = combatant.state
        return state.saving + (state.recovery if combatant.attacked or not state.saving else 0)

    def _fixed_recovery(self, monster: Character) -> int:
        """A simple monster's, as its effects make it."""
        own = _own_recovery(monster)
        if not may_change_stats(self._game, monster):
            return own
        return int(effective(self._game, _with_own_recovery(monster, own)).stats.simple_recovery or 0)

    def with_wait(self, combatant: Character, segments: int) -> Character:
        segments = min(segments, MAX_SEGMENTS)
        if combatant.stats.simple:
            own = segments - self._fixed_recovery(combatant) + _own_recovery(combatant)
            return _with_own_recovery(combatant, min(max(1, own), MAX_SEGMENTS))
        return _timed(combatant, segments, 0)

    def having_taken(self, combatant: Character, recovery: int | None = None, segments: int = 0) -> Character:
        if combatant.stats.simple:
            return combatant
        state = combatant.state
        return _timed(combatant, recovery or state.recovery, min(state.saving + segments, MAX_SEGMENTS))

    def afresh(self, combatant: Character) -> Character:
        return _timed(combatant, combatant.state.recovery, 0)


def _with_own_recovery(monster: Character, segments: int) -> Character:
    return replace(monster, stats=replace(monster.stats, simple_recovery=segments))


def _own_recovery(monster: Character) -> int:
    """Release 1.0 kept a Recovery Time only on attacks, and a sheet of monsters often does."""
    if monster.stats.simple_recovery:
        return monster.stats.simple_recovery
    times: Iterable[int | None] = (each.recovery_time for each in monster.abilities)
    return next(filter(None, times), monster.state.recovery)


def _timed(combatant: Character, recovery: int, saving: int) -> Character:
    state = combatant.state
    if state.recovery == recovery and state.saving == saving:
        return combatant
    return replace(combatant, state=replace(state, recovery=recovery, saving=saving))


ROUNDS = Rounds()
