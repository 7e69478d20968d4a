"""The words that a game and a combatant bring with them, on which the reading of a line may depend."""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any, get_origin

from tracker.notation.stat_text.labels import Labels, bare_label, fields_of
from tracker.notation.stat_text.tokens import folded
from tracker.rules.ability import HOSTILE, Ability
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective, stat_places
from tracker.rules.game import Game
from tracker.rules.resource import Resource
from tracker.schema.fields import labelled_fields

_EVERYDAY_DAMAGE = (
    *("bludgeoning", "crushing", "piercing", "slashing", "acid", "bleed", "cold", "fire", "force", "frost"),
    *("holy", "lightning", "necrotic", "poison", "psychic", "radiant", "sonic", "thunder"),
)
"""These are taken for types of damage in any game."""


@cache
def stat_labels(game: Game) -> Labels:
    synonyms = dict.fromkeys(("temporary hitpoints", "temp hp"), "temp_hp") | dict(game.synonyms)
    labels = Labels(
        Combatant,
        game.stats_type,
        game.state_type,
        without=("name", "hp", "max_hp", "notes"),
        synonyms=synonyms,
    )
    labels.written[Combatant, "temp_hp"] = "Temporary hitpoints"
    return labels


@cache
def ability_labels(game: Game, kind: type[Ability]) -> Labels:
    """For the fields that are not every ability's, and so have no phrase."""
    return Labels(kind, without=fields_of(Ability), synonyms=game.synonyms)


def _by_key(words: Iterable[str]) -> dict[str, str]:
    return {folded(each): each for each in words}


class Terms:
    """Each set of words is kept by its folded form."""

    def __init__(self, game: Game, stats: Any, own: Iterable[Resource], abilities: Iterable[str]) -> None:
        self.game, self._stats, self._its_points = game, stats, game.points(stats)
        fields = fields_of(game.stats_type).values()
        common = game.common(stats)
        self.abilities = _by_key(
            (*abilities, *map(str, (*common.abilities, *common.options)), *common.attack_words, HOSTILE)
        )
        """And options, as “with” may name either."""
        self.traits = _by_key(each.name for each in common.traits)
        self.points = _by_key(
            name for each in (*self._its_points, *own) for name in (each.name, each.short) if name
        )
        self.kinds = _by_key(word for kind in game.attack_types for word in (kind.title, *kind.kind_words))
        self.damage_types = _by_key((*game.damage_types, *game.persistent_types, *_EVERYDAY_DAMAGE))
        self.defenses = _by_key(
            name
            for kind in game.attack_types
            for name in kind.reaction_names
            if name.isalpha() and name != "none"
        )
        self.conditions = _by_key((*game.conditions, *game.states))
        self.stats = _by_key(
            (
                *(bare_label(field) for field in fields if field.type is int or field.extra("ordered")),
                *(
                    name
                    for field in fields
                    if get_origin(field.type) is dict
                    for name in getattr(stats, field.name)
                ),
                *(meaning.partition(".")[2] for meaning in game.synonyms.values() if "." in meaning),
                *self.points.values(),
            )
        )

    def has_stat(self, name: str) -> bool:
        """Whether a modifier of that name would change anything on this combatant."""
        known = folded(name) in self.stats or folded(name) in self.abilities
        return known or bool(stat_places(self.game, self._stats, name))

    @cached_property
    def skills(self) -> dict[str, str]:
        return _by_key(self.game.skills(Effective(self.game, self.game.recruit("It", 1, stats=self._stats))))

    def price_fields(self, kind: type[Ability]) -> dict[str, Resource]:
        """Those that are labelled with the name of the game's points, and so say what it costs."""
        return {
            field.name: points
            for field in labelled_fields(kind)
            for points in self._its_points
            if field.type is int and folded(field.label) == folded(points.name)
        }

    def price_field(self, kind: type[Ability], points: str) -> str:
        return next(
            (
                name
                for name, each in self.price_fields(kind).items()
                if folded(points) in (folded(each.name), folded(each.short))
            ),
            "",
        )
