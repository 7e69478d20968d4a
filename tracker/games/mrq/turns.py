"""RuneQuest's Strike Ranks and passes."""

from msgspec.structs import replace

from tracker.dice.notation import D10, Dice
from tracker.games.mrq import wounds
from tracker.games.mrq.stats import COMBAT_ACTIONS, Stats
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.effective import GameTerms
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Moment


class StrikeRanks(TurnOrder):
    def __init__(self, game: GameTerms, *, rerolls: bool) -> None:
        self._game, self.rerolls = game, rerolls

    def initiative_dice(self, stats: Stats) -> tuple[Dice, int]:
        return D10, (stats.dex + stats.intelligence) // 2

    def tie_break(self, stats: Stats) -> int:
        return stats.dex


class Passes(StrikeRanks):
    """Everyone takes a first action in order, then those who have one a second, and so on."""

    step_name = "pass"

    def after_action(self, combatant: Combatant, now: Moment) -> tuple[Combatant, Moment, bool]:
        taken = combatant.spent.get(COMBAT_ACTIONS, 0) + 1
        combatant = replace(combatant, spent={**combatant.spent, COMBAT_ACTIONS: taken})
        if self.has_action(combatant) and not wounds.is_down(combatant):
            return combatant, (now[0], now[1] + 1), False
        return combatant, (now[0] + 1, 1), True

    def next_chance(self, now: Moment) -> Moment:
        return now[0], now[1] + 1

    def has_action(self, combatant: Combatant) -> bool:
        return points.left(self._game, combatant, COMBAT_ACTIONS) > 0
