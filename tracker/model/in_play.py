"""The words that the combatants of an encounter bear, so that the rules need not look for any others."""

from functools import lru_cache

from msgspec.structs import replace

from tracker.identity import by_identity, for_each_changed
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.common import common_to
from tracker.rules.game import Game
from tracker.rules.makeup import makeup

PER_TURN = "per turn"
"""For points that come back as anyone's turn passes."""


def words_of(game: Game, combatant: Combatant) -> set[str]:
    """Its `Makeup.words`, whether it is standing or at 0 hitpoints."""
    words = makeup(game, combatant).words
    if common_to(game, combatant).at_zero:
        words = words | makeup(game, replace(combatant, hp=0)).words
    return words | {PER_TURN} if points.refilled_at(game, combatant, ("any_turn",)) else words


@lru_cache(maxsize=1024)
def _shared(words: frozenset[str]) -> frozenset[str]:
    """Most combatants bear the same as many others, and one object is quick to meet again."""
    return words


@for_each_changed
def _words_of_each(game: Game, combatant: Combatant) -> frozenset[str]:
    return _shared(frozenset(words_of(game, combatant)))


@by_identity(1)  # The odds and the forecast make thousands of drafts of one encounter.
def words_of_all(game: Game, combatants: tuple[Combatant, ...]) -> frozenset[str]:
    return _union(_words_of_each(game, combatants))


@by_identity(1)
def _union(words: tuple[frozenset[str], ...]) -> frozenset[str]:
    return frozenset().union(*set(words))
