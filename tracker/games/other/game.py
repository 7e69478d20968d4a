"""Any other game, as the tracker sees a game. There is one instance for each set-up."""

from functools import lru_cache

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.games.other import rolls
from tracker.games.other.attack import Attack
from tracker.games.other.stats import Options, Stats, scores_of, spaced
from tracker.rules.checks import CheckResult
from tracker.rules.defenses import Defense, defense_score
from tracker.rules.effective import Effective
from tracker.rules.game import Game, NoState, by_name
from tracker.rules.rolls import RollModifiers
from tracker.rules.turns import TurnOrder
from tracker.rules.vocabulary import Effect
from tracker.words import look_up, word_key

_NOT_SET_UP = Options()


class Initiative(TurnOrder):
    def __init__(self, options: Options) -> None:
        self._dice, self._stat = options.initiative_dice, spaced(options.initiative_stat)
        self._lowest_first = options.first == "lowest" and options.turns == "game"
        self.rerolls = options.initiative_rolled == "each-round"

    def initiative_dice(self, stats: Stats) -> tuple[Dice, int]:
        return self._dice, look_up(stats.scores, self._stat) or 0

    def rank(self, initiative: int | None) -> tuple[int, ...]:
        return (0, initiative) if self._lowest_first and initiative is not None else super().rank(initiative)


class AnyGame(Game[Stats, NoState, Options]):
    id = "any"
    name = "Any other game"
    stats_type = Stats
    attack_types = (Attack,)
    options_type = Options
    check_type = rolls.Check
    needs_hitpoints = False
    scores_field = "scores"

    def __init__(self, options: Options = _NOT_SET_UP) -> None:
        self._options, self._order = options, Initiative(options)
        self.own_name = spaced(options.name)
        self.name = self.own_name or AnyGame.name
        self.named_stats = tuple(map(spaced, options.stats))
        self.synonyms = {each.casefold(): f"scores.{each}" for each in self.named_stats}
        taken = set(map(word_key, Game.conditions))
        own = (Effect(name=spaced(each)) for each in options.conditions if word_key(each) not in taken)
        self.conditions = {**by_name(*own), **Game.conditions}
        self._places = {word_key(name): place for place, name in enumerate(self.named_stats)}

    def usual_options(self) -> Options:
        return self._options

    def set_up(self, options: Options) -> "AnyGame":
        return self if options is self._options or options == self._options else _set_up(options)

    def with_stats(self, names: tuple[str, ...]) -> "AnyGame":
        return self.set_up(replace(self._options, stats=(*self._options.stats, *names)))

    def order(self, options: Options) -> TurnOrder:
        return self.set_up(options)._order

    def skills(self, combatant: Effective[Stats]) -> dict[str, int]:
        """In the set-up's order, and then any others."""
        scores, last = scores_of(combatant), len(self._places)
        return dict(sorted(scores.items(), key=lambda each: self._places.get(word_key(each[0]), last)))

    def defenses(self, combatant: Effective[Stats], options: Options) -> tuple[Defense, ...]:
        own = combatant.combatant.stats.scores
        return tuple(
            defense_score(name, name[:3], score, own[name], combatant.changes_to(name))
            for name, score in self.skills(combatant).items()
        )

    def check(self, check: rolls.Check, modifiers: RollModifiers) -> CheckResult:
        return rolls.make_check(check, modifiers, self._options)


_set_up = lru_cache(maxsize=64)(AnyGame)
