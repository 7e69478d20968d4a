"""A combatant as its traits and effects make it. The rules read every stat through this."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from typing import Any, Generic, NamedTuple, get_origin

from msgspec.structs import replace

from tracker.rules.ability import Ability, is_called
from tracker.rules.combatant import Combatant, Stats
from tracker.rules.hitpoints import health
from tracker.rules.makeup import GameTerms, definition, makeup, modifiers_of
from tracker.rules.modifier import Conditional, Modifier, Subject
from tracker.rules.referee import Referee
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import fields_of, labelled_fields
from tracker.words import as_typed, same_word, word_key

_VIEWS_KEPT = 4096


def may_change_stats(game: GameTerms, bearer: Combatant) -> bool:
    """Far quicker to ask than to make the view that says how."""
    return "stat" in makeup(game, bearer).words


def holds(
    game: GameTerms, rule: Conditional, effect: Effect, bearer: Combatant, other: Combatant | None
) -> bool:
    """Leaving aside what it is `using`, which depends on the kind of roll."""
    if rule.from_value and (effect.value or 1) < rule.from_value:
        return False
    match rule.when:
        case "always":
            return True
        case "bloodied":
            return health(bearer) <= 0.5
        case "below_half":
            return health(bearer) < 0.5
        case "bearer_has":
            return bearer.has(rule.condition)
        case "bearer_lacks":
            return not bearer.has(rule.condition)
        case "target_lacks":
            return other is None or not other.has(rule.condition)
        case "target_bloodied":
            return other is not None and health(other) <= 0.5
        case "target_afflicted":
            borne = other.effects if other else ()
            return any(definition(game, each) and each.name != game.sustaining for each in borne)
        case "target_has":
            return other is not None and other.has(rule.condition)
        case "against_source":
            return other is not None and other.id == effect.source
        case "against_mark":
            return other is not None and other.id == effect.mark


class Active(NamedTuple):
    modifier: Modifier
    effect: Effect
    amount: int

    def __str__(self) -> str:
        limit = self.modifier.limit
        changes = [f"{self.amount:+}"] * bool(self.amount) + [f"at most {limit}"] * (limit is not None)
        return f"{' and '.join(changes)} ({self.effect.name})"


def changed_by(number: int, changes: Sequence[Active]) -> int:
    """Limits come after all that is added."""
    limits = [each.modifier.limit for each in changes if each.modifier.limit is not None]
    return min([number + sum(each.amount for each in changes), *limits])


Place = tuple[str, str]
"""A field of the stat block, and the entry in it if it holds named scores."""


def _folded(name: str) -> str:
    return (
        "".join(filter(str.isalnum, as_typed(name))).replace("armour", "armor").replace("defence", "defense")
    )


@cache
def _known_places(game: GameTerms) -> dict[str, tuple[Place, ...]]:
    fields = {field.name: field for field in labelled_fields(game.stats_type)}
    places: dict[str, tuple[Place, ...]] = {}
    for word, meaning in game.synonyms.items():
        name, _, entry = meaning.partition(".")
        if all(each in fields and (entry or fields[each].type is int) for each in name.split("/")):
            places[_folded(word)] = tuple((each, entry) for each in name.split("/"))
    for field in fields.values():
        if field.type is int or field.extra("ordered"):
            places[_folded(field.label)] = places[_folded(field.name)] = ((field.name, ""),)
    return places


@lru_cache(maxsize=1024)
def _fixed_places(game: GameTerms, name: str) -> tuple[Place, ...]:
    return _known_places(game).get(_folded(name), ())


@lru_cache(maxsize=64)
def _named_scores(game: GameTerms) -> tuple[str, ...]:
    return tuple(field.name for field in labelled_fields(game.stats_type) if get_origin(field.type) is dict)


def stat_places(game: GameTerms, stats: Any, name: str) -> tuple[Place, ...]:
    """Where a stat that a GM names is kept: by label, file name or synonym, or among the named scores."""
    scores = ((field, entry) for field in _named_scores(game) for entry in getattr(stats, field))
    return _fixed_places(game, name) or tuple(place for place in scores if same_word(place[1], name))[:1]


class Effective(Generic[Stats]):
    __slots__ = ("_changes", "combatant", "game", "modifiers", "stats")

    def __init__(
        self, game: GameTerms, combatant: Combatant[Stats], modifiers: tuple[Active, ...] = ()
    ) -> None:
        self.game, self.combatant, self.modifiers = game, combatant, modifiers
        self.stats = combatant.stats
        self._changes: dict[Place, list[Active]] = {}
        if modifiers:
            for each in self.on("stat"):
                for place in stat_places(game, combatant.stats, each.modifier.name):
                    self._changes.setdefault(place, []).append(each)
            for place, changes in self._changes.items():
                self.stats = _with_changes(self.stats, place, changes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Effective) and (self.combatant, self.modifiers) == (
            other.combatant,
            other.modifiers,
        )

    def on(self, *subjects: Subject) -> list[Active]:
        return [each for each in self.modifiers if each.modifier.on in subjects]

    def first_with(self, subject: Subject, names: Iterable[str] = ()) -> Active | None:
        return next((each for each in self.on(subject) if is_called(each.modifier.using, names)), None)

    @property
    def change_in_max_hp(self) -> int:
        own = self.combatant.max_hp - self.combatant.max_hp_change
        maximum = own + sum(each.amount for each in self.on("max_hp"))
        for each in self.on("max_hp_percent"):
            maximum = maximum * each.amount // 100
        return maximum - own

    def total(self, subject: Subject, referee: Referee, template: str = "", names: Iterable[str] = ()) -> int:
        """Of the modifiers on `subject`, each named in the working by `template`."""
        total = 0
        for each in self.on(subject) if self.modifiers else ():
            if each.amount and is_called(each.modifier.using, names):
                total += each.amount
                self.use(each, referee)
                referee.note(template, each)
        return total

    def use(self, active: Active, referee: Referee) -> None:
        if active.effect.uses:
            referee.used += ((self.combatant.id, active.effect.name),)

    def changes_to(self, stat: str) -> list[Active]:
        places = stat_places(self.game, self.combatant.stats, stat) if self._changes else ()
        return list(dict.fromkeys(each for place in places for each in self._changes.get(place, ())))

    def explain(self, stat: str, referee: Referee) -> None:
        """Name in the working whatever has changed a stat that the rules are about to read."""
        if self._changes:
            for each in self.changes_to(stat):
                self.use(each, referee)
                referee.note("{}'s {} has {}.", self.combatant, stat, each)


def _with_changes(stats: Any, place: Place, changes: Sequence[Active]) -> Any:
    name, entry = place
    old = getattr(stats, name)
    if isinstance(old, str):  # An ordered choice, such as size, moves along its values.
        scale = list(next(field for field in fields_of(stats) if field.name == name).choices)
        moved = changed_by(scale.index(old), changes)
        return replace(stats, **{name: scale[min(max(0, moved), len(scale) - 1)]})
    if not entry:
        return stats if old is None else replace(stats, **{name: changed_by(old, changes)})
    entry = next((known for known in old if same_word(known, entry)), entry)
    return replace(stats, **{name: old | {entry: changed_by(old.get(entry, 0), changes)}})


def _active(
    game: GameTerms,
    bearer: Combatant,
    other: Combatant | None,
    ability: Ability | None,
    modifiers: Iterable[tuple[Modifier, Effect]],
) -> tuple[Active, ...]:
    active = []
    for modifier, effect in modifiers:
        if (
            modifier.using
            and modifier.on == "stat"
            and not is_called(modifier.using, ability.names if ability else ())
        ):
            continue
        if (modifier.when == "always" and not modifier.from_value) or holds(
            game, modifier, effect, bearer, other
        ):
            active.append(Active(modifier, effect, modifier.amount_at(effect.value)))
    return tuple(active)


def ignored_by(modifiers: Iterable[Active], names: Sequence[str]) -> list[str]:
    """The effects and traits that do nothing for now, in lower case."""
    return [
        word_key(each.modifier.name)
        for each in modifiers
        if each.modifier.on == "ignores" and is_called(each.modifier.using, names)
    ]


_views: dict[int, Effective] = {}


def effective(
    game: GameTerms,
    combatant: Combatant[Stats],
    other: Combatant | None = None,
    ability: Ability | None = None,
    options: Sequence[Effect] = (),
) -> Effective[Stats]:
    """As it stands, or as it is against `other` while one of the two uses `ability`."""
    made = makeup(game, combatant)
    if not (made.modifiers or options):
        return Effective(game, combatant)
    alone = other is None and ability is None and not options
    # A view holds its combatant, so no other can have that id while the view is kept.
    if alone and (view := _views.get(id(combatant))) and view.game is game:
        return view
    ticked = (
        [(modifier, effect) for effect in options for modifier in modifiers_of(game, effect)]
        if options
        else []
    )
    active = _active(game, combatant, other, ability, made.modifiers + ticked)
    if (ticked or "ignores" in made.words) and (
        names := ignored_by(active, ability.names if ability else ())
    ):
        active = tuple(each for each in active if word_key(each.effect.name) not in names)
    view = Effective(game, combatant, active)
    if alone:
        if len(_views) > _VIEWS_KEPT:
            _views.clear()
        _views[id(combatant)] = view
    return view
