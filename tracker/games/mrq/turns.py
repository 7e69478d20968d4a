"""RuneQuest's Strike Ranks and passes."""

from msgspec.structs import replace

from tracker.dice.notation import D10, Dice
from tracker.games.mrq import wounds
from tracker.games.mrq.stats import COMBAT_ACTIONS, Stats
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.makeup import GameTerms
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Moment


class StrikeRanks(TurnOrder):
    casting_name = "spell"

    def __init__(self, game: GameTerms, *, rerolls: bool) -> None:
        self._game, self.rerolls = game, rerolls

    def initiative_dice(self, stats: Stats) -> tuple[Dice, int]:
        return D10, (stats.dex + stats.intelligence) // 2

    def tie_break(self, stats: Stats) -> int:
        return stats.dex

    def casting_due(self, combatant: Combatant, now: Moment, time: int) -> Moment | None:
        """With one turn a round, that turn holds all its combat actions."""
        rounds = (time - 1) // max(1, self._actions(combatant).maximum)
        return (now[0] + rounds, 1) if rounds else None

    def _actions(self, combatant: Combatant) -> points.Pool:
        pool = points.find(self._game, combatant, COMBAT_ACTIONS)
        assert pool
        return pool


class Passes(StrikeRanks):
    """Everyone takes a first action in order, then those who have one a second, and so on."""

    step_name = "pass"

    def after_action(self, combatant: Combatant, now: Moment) -> tuple[Combatant, Moment, bool]:
        taken = combatant.spent.get(COMBAT_ACTIONS, 0) + 1
        combatant = replace(combatant, spent={**combatant.spent, COMBAT_ACTIONS: taken})
        if self.has_action(combatant) and not wounds.is_down(combatant):
            return combatant, (now[0], now[1] + 1), False
        return combatant, (now[0] + 1, 1), True

    def casting_due(self, combatant: Combatant, now: Moment, time: int) -> Moment | None:
        """At the last of the actions that it takes. The first is the present one, or else its next."""
        actions, (round_, pass_) = self._actions(combatant), combatant.due or now
        left = actions.maximum if round_ > now[0] else actions.left
        if time <= left:
            return round_, pass_ + time - 1
        rounds, passes = divmod(time - left - 1, max(1, actions.maximum))
        return round_ + 1 + rounds, 1 + passes

    def next_chance(self, now: Moment) -> Moment:
        return now[0], now[1] + 1

    def has_action(self, combatant: Combatant) -> bool:
        return points.left(self._game, combatant, COMBAT_ACTIONS) > 0
