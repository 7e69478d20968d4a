"""What everyone has by a game's rules. It is never stored, so a mended rule mends saved fights too."""

from collections.abc import Sequence
from typing import Any, Protocol, TypeVar

from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Effect
from tracker.words import word_key

Named = TypeVar("Named", Ability, Option, Effect)


class Common:
    """A game keeps those that it makes: they are told apart by identity, which is quick."""

    __slots__ = ("abilities", "at_zero", "options", "traits", "words")

    def __init__(
        self,
        abilities: Sequence[Ability] = (),
        options: Sequence[Option] = (),
        traits: Sequence[Effect] = (),
        *,
        at_zero: Sequence[Effect] = (),
        words: Sequence[str] = (),
    ) -> None:
        """The traits `at_zero` hold only at 0 hitpoints. `words` are what else an attack may be called."""
        self.at_zero, self.words = tuple(at_zero), tuple(words)
        self.abilities, self.options, self.traits = tuple(abilities), tuple(options), tuple(traits)

    @property
    def attack_words(self) -> list[str]:
        """Those with which its options and traits alone hold, such as “impaling”."""
        triggers = [trigger for each in self.traits for trigger in each.triggers]
        using = [each.using for each in self.options] + [each.using for each in triggers]
        return [*filter(None, using), *self.words]


NOTHING_COMMON = Common()


class HasCommon(Protocol):
    def common(self, stats: Any) -> Common: ...


def common_to(game: HasCommon, combatant: Combatant) -> Common:
    """A trap or an event has only what is its own."""
    return game.common(combatant.stats) if combatant.id and not combatant.schedule else NOTHING_COMMON


def not_replaced(common: Sequence[Named], own: Sequence[Named]) -> tuple[Named, ...]:
    """One of its own takes the place of the game's of that name."""
    taken = {word_key(each.name) for each in own}
    return tuple([each for each in common if word_key(each.name) not in taken])


def abilities_of(game: HasCommon, combatant: Combatant) -> tuple[Ability, ...]:
    """Its own first."""
    return combatant.abilities + not_replaced(common_to(game, combatant).abilities, combatant.abilities)
