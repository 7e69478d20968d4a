"""Combatants made by a game's own tables, from a few answers. A form shows the answers' labelled fields."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from tracker.dice.notation import NO_DICE, Dice
from tracker.rules.combatant import Combatant
from tracker.schema.fields import Block

Answers = TypeVar("Answers", bound=Block)


class Offered(NamedTuple):
    """What stands for an answer that is left empty."""

    value: Any
    working: str = ""

    def __str__(self) -> str:
        return f"{self.value}: {self.working}" if self.working else str(self.value)


class Built(NamedTuple):
    combatant: Combatant
    copies: int = 1
    hit_dice: Dice = NO_DICE
    """If there are any, each copy rolls its hitpoints."""


class Builder(Generic[Answers]):
    """`base` is what is built on: a blank recruit, or a character that is being changed."""

    def start(self, party: Sequence[Combatant]) -> Answers:
        """The first answers for someone new, who will meet or join that party."""
        raise NotImplementedError

    def offers(self, answers: Answers, base: Combatant) -> Mapping[str, Offered]:
        """By the name of the field."""
        return {}

    def build(self, answers: Answers, base: Combatant) -> Built:
        raise NotImplementedError

    def settled(self, answers: Answers, base: Combatant) -> dict[str, Any]:
        """For each field that has an offer, what was typed or else the offer."""
        return {
            name: offer.value if getattr(answers, name) in (None, "") else getattr(answers, name)
            for name, offer in self.offers(answers, base).items()
        }


class CharacterBuilder(Builder[Answers]):
    def read(self, character: Combatant) -> Answers:
        """The answers that describe it as it is."""
        raise NotImplementedError

    def starting_stats(self, stats: Any) -> Mapping[str, Any]:
        """What a new character has, where the stored defaults must stay as they are for old ones."""
        return {}


class Builders(NamedTuple):
    enemy: Builder[Any] | None = None
    character: CharacterBuilder[Any] | None = None

    def as_new(self, recruit: Combatant, given: Mapping[str, Any] = MappingProxyType({})) -> Combatant:
        """One on the party's side gets a new character's stats, except those that were `given`."""
        if self.character is None or recruit.side != "party":
            return recruit
        usual = self.character.starting_stats(recruit.stats)
        return replace(recruit, stats=replace(recruit.stats, **{**usual, **given}))
