"""What a combatant bears and has by its game's rules, sorted once for as long as none of it changes.

The rules ask such things dozens of times an attack, and most answers are “nothing”.
"""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any, Protocol

from msgspec.structs import replace

from tracker.rules.combatant import Combatant
from tracker.rules.common import Common, common_to, not_replaced
from tracker.rules.modifier import Modifier
from tracker.rules.resource import Resource
from tracker.rules.vocabulary import Effect, Event, Trigger
from tracker.words import word_key

TIMED, ENDED_BY_A_SAVE, NOT_READY = "timed", "ended by a save", " not ready"
"""Among `Makeup.words`, for an effect that is so. The last is also how such an effect's name ends."""
TILL_A_TURN_ENDS = "till a turn ends"
_WORDS_OF_TIMERS = {"start": (TIMED,), "moment": (TIMED,), "end": (TIMED, TILL_A_TURN_ENDS), "fight": ()}
_KEPT = 16_384


class GameTerms(Protocol):
    """What a game says in the vocabulary. `Game` has these, and is built on what reads them."""

    @property
    def stats_type(self) -> Any: ...

    @property
    def conditions(self) -> Mapping[str, Effect]: ...

    @property
    def synonyms(self) -> Mapping[str, str]: ...

    @property
    def sustaining(self) -> str: ...

    def __hash__(self) -> int: ...

    def persistent_damage(self, kind: str) -> Effect: ...

    def points(self, stats: Any) -> tuple[Resource, ...]: ...

    def common(self, stats: Any) -> Common: ...


@lru_cache(maxsize=1024)
def _condition(game: GameTerms, name: str) -> Effect | None:
    return {known.casefold(): effect for known, effect in game.conditions.items()}.get(word_key(name))


def definition(game: GameTerms, effect: Effect) -> Effect | None:
    """What the game says that it does. This is looked up, so a mended rule mends old fights too."""
    if effect.persistent:
        return game.persistent_damage(effect.name)
    return _condition(game, effect.name)


def modifiers_of(game: GameTerms, effect: Effect) -> tuple[Modifier, ...]:
    known = definition(game, effect)
    return (*known.modifiers, *effect.modifiers) if known else effect.modifiers


def triggers_of(game: GameTerms, effect: Effect) -> tuple[Trigger, ...]:
    known = definition(game, effect)
    return (*known.triggers, *effect.triggers) if known else effect.triggers


def ending_save(game: GameTerms, effect: Effect) -> str:
    """The skill with which it is shaken off, if any."""
    known = None if effect.save or effect.no_save else definition(game, effect)
    return known.save if known else effect.save


class Makeup:
    """It does not follow hitpoints or spent points, so it says what may hold, and not what does."""

    __slots__ = (
        *("abilities", "bearing", "borne", "effects", "game", "is_trap", "known", "modifiers"),
        "may_limit_points",
        *("options", "resources", "schedule", "stats", "traits", "triggers", "words"),
    )

    def __init__(self, game: GameTerms, combatant: Combatant) -> None:
        self.game, self.is_trap, self.schedule = game, not combatant.id, combatant.schedule
        self.stats, self.traits, self.effects = combatant.stats, combatant.traits, combatant.effects
        self.abilities, self.options, self.resources = (
            combatant.abilities,
            combatant.options,
            combatant.resources,
        )
        common = common_to(game, combatant)
        everyones = common.traits + common.at_zero if combatant.at_zero else common.traits
        self.borne = (
            self.traits + self.effects + (not_replaced(everyones, self.traits) if self.traits else everyones)
        )
        """Its traits and effects, and last the game's traits."""
        self.modifiers: list[tuple[Modifier, Effect]] = []
        self.triggers: dict[Event, list[tuple[Trigger, Effect]]] = {}
        self.words: set[str] = set()
        """The subjects of its modifiers, and the events of its triggers."""
        self.known: dict[Any, Any] = {}
        """For other modules to keep what follows from its stat block alone. Effects do not change it."""
        for effect in self.borne:
            known = definition(game, effect)
            for modifier in known.modifiers + effect.modifiers if known else effect.modifiers:
                self.modifiers.append((modifier, effect))
                self.words.add(modifier.on)
            for trigger in known.triggers + effect.triggers if known else effect.triggers:
                self.triggers.setdefault(trigger.on, []).append((trigger, effect))
                self.words.add(trigger.on)
            if effect.timer:
                self.words.update(_WORDS_OF_TIMERS[effect.timer.ends])
            if effect.save or (known and known.save):
                self.words.add(ENDED_BY_A_SAVE)
            if effect.name.endswith(NOT_READY):
                self.words.add(NOT_READY)
        self.may_limit_points = "stat" in self.words or NOT_READY in self.words
        self.bearing: Makeup | None = self
        """The same for two whose modifiers always come to the same in an attack. None if they may not."""
        if self.effects:
            plain = makeup(game, replace(combatant, effects=()))
            self.known, self.bearing = plain.known, plain
            if len(self.modifiers) > len(plain.modifiers):
                borne = [(id(rule), by.name, by.value, by.source, by.mark) for rule, by in self.modifiers]
                self.bearing = self.known.setdefault(tuple(borne), self)
        for modifier, effect in self.modifiers:
            if effect.uses or not modifier.is_steady or modifier.on == "reflects":
                self.bearing = None


# Each holds the objects whose ids are its key, so no others can have those ids while it is kept.
_standing: dict[int, Makeup] = {}
_at_zero: dict[int, Makeup] = {}


def makeup(game: GameTerms, combatant: Combatant) -> Makeup:
    effects, stats = combatant.effects, combatant.stats
    kept = _standing if combatant.hp > 0 or not combatant.max_hp else _at_zero
    found = kept.get(id(effects or stats))
    if (
        found
        and found.effects is effects
        and found.stats is stats
        and found.traits is combatant.traits
        and found.abilities is combatant.abilities
        and found.options is combatant.options
        and found.resources is combatant.resources
        and found.game is game
        and found.schedule is combatant.schedule
        and found.is_trap is (not combatant.id)
    ):
        return found
    if len(kept) > _KEPT:
        kept.clear()
    found = kept[id(effects or stats)] = Makeup(game, combatant)
    return found


def borne_by(game: GameTerms, combatant: Combatant) -> tuple[Effect, ...]:
    return makeup(game, combatant).borne
