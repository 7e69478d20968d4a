"""What a combatant has to spend: its game's points, its own, and the uses of its abilities."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.combatant import Combatant
from tracker.rules.common import Common
from tracker.rules.effective import GameTerms, changed_by, effective, may_change_stats
from tracker.rules.resource import Cost, Refill, Resource
from tracker.words import as_typed

OWN, USES, ONCE = "counter:", "uses:", "once:"
"""How a key of `spent` begins for its own points, an ability's uses, and a trigger that has fired."""


class Pool(Struct, frozen=True, gc=False):
    """One resource of one combatant, as it stands."""

    key: str
    resource: Resource
    maximum: int
    left: int

    @property
    def short(self) -> str:
        """Its name on the row."""
        return self.resource.short or self.resource.name

    def is_named(self, name: str) -> bool:
        return _is_named(self.resource, name)

    @property
    def is_the_games(self) -> bool:
        return ":" not in self.key


@lru_cache(maxsize=4096)
def _folded(name: str) -> str:
    return "".join(as_typed(name).replace("_", " ").split())


def _is_named(resource: Resource, name: str) -> bool:
    return _folded(name) in (_folded(resource.name), _folded(resource.short or resource.name))


def _resources(game: GameTerms, combatant: Combatant) -> Iterator[tuple[str, Resource]]:
    for resource in () if combatant.schedule else game.points(combatant.stats):
        yield resource.name.replace(" ", "_"), resource
    for resource in combatant.resources:
        yield OWN + resource.name, resource
    for ability in combatant.abilities:
        if uses := ability.uses:
            yield USES + ability.name, uses
    for option in combatant.options:
        if uses := option.uses:
            yield USES + option.name, uses


@lru_cache(maxsize=256)
def _common_uses(common: Common) -> tuple[tuple[str, Resource], ...]:
    """These are counted, but are not among its pools, or every row would list them."""
    limited = [each.uses for each in common.abilities] + [each.uses for each in common.options]
    return tuple((USES + each.name, each) for each in limited if each)


def _pool(game: GameTerms, combatant: Combatant, key: str, resource: Resource) -> Pool:
    maximum = resource.maximum
    if combatant.effects or combatant.traits:
        if key.startswith(USES) and combatant.has(not_ready(resource.name)):
            maximum = 0
        elif may_change_stats(game, combatant):
            on_stats = effective(game, combatant).on("stat")
            changes = [each for each in on_stats if _is_named(resource, each.modifier.name)]
            maximum = max(0, changed_by(maximum, changes))
    return Pool(key, resource, maximum, max(0, maximum - _spent(combatant, key, resource)))


def _spent(combatant: Combatant, key: str, resource: Resource) -> int:
    """A game's points that start a fight below their maximum also stand there outside one."""
    if (spent := combatant.spent.get(key)) is not None:
        return spent
    return 0 if resource.start is None or ":" in key else resource.maximum - resource.start


def out_of_fight(game: GameTerms, combatant: Combatant) -> Combatant:
    earned = [each.name.replace(" ", "_") for each in game.points(combatant.stats) if each.start is not None]
    combatant = replace(combatant, spent={key: n for key, n in combatant.spent.items() if key not in earned})
    return refill(game, combatant, "turn", "any_turn", "round", "fight")


def not_ready(ability: str) -> str:
    """The name of the effect that times an ability's wait. Its bearer has no uses of the ability."""
    return f"{ability[:150]} not ready"


def pools(game: GameTerms, combatant: Combatant) -> list[Pool]:
    return [_pool(game, combatant, key, resource) for key, resource in _resources(game, combatant)]


def shown(game: GameTerms, combatant: Combatant) -> list[Pool]:
    """Points like mana are left out for those who have none."""
    return [
        pool
        for pool in pools(game, combatant)
        if pool.maximum or pool.left or not pool.is_the_games or pool.resource.refill in ("turn", "round")
    ]


@lru_cache(maxsize=4096)
def _usual(resources: tuple[Resource, ...], name: str) -> tuple[str, Resource] | None:
    """One of the game's own points. A forecast looks these up several times an attack."""
    fitting = (each for each in resources if each.maximum and _is_named(each, name))
    return next(((each.name.replace(" ", "_"), each) for each in fitting), None)


def find(game: GameTerms, combatant: Combatant, name: str) -> Pool | None:
    """By key or by name. Points of its own come before a game's of that name of which it has none."""
    if not combatant.schedule and (known := _usual(game.points(combatant.stats), name)):
        return _pool(game, combatant, *known)
    unused = None
    for key, resource in _resources(game, combatant):
        if key == name or _is_named(resource, name):
            if resource.maximum or ":" in key:
                return _pool(game, combatant, key, resource)
            unused = _pool(game, combatant, key, resource)
    for key, resource in _common_uses(game.common(combatant.stats)):
        if key == name:
            return _pool(game, combatant, key, resource)
    return unused


def left(game: GameTerms, combatant: Combatant, name: str) -> int:
    pool = find(game, combatant, name)
    return pool.left if pool else 0


def with_left(combatant: Combatant, pool: Pool, points: int) -> Combatant:
    """What was spent before a maximum fell stays spent."""
    if points == pool.left:
        return combatant
    return replace(combatant, spent={**combatant.spent, pool.key: pool.maximum - points})


def at_start(combatant: Combatant, pool: Pool) -> Combatant:
    """Of a fight. A limit, such as that on the surprised, keeps them back and does not spend them."""
    full, start = max(pool.maximum, pool.resource.maximum), pool.resource.start
    spent = 0 if start is None else max(0, full - start)
    if spent == _spent(combatant, pool.key, pool.resource):
        return combatant
    return replace(combatant, spent={**combatant.spent, pool.key: spent})


def having_lost(combatant: Combatant, pool: Pool, amount: int) -> Combatant:
    """Even those that a limit keeps from it for now."""
    spent = _spent(combatant, pool.key, pool.resource)
    after = min(spent + amount, max(pool.maximum, pool.resource.maximum))
    return replace(combatant, spent={**combatant.spent, pool.key: after}) if after > spent else combatant


def pay(game: GameTerms, combatant: Combatant, costs: Iterable[Cost]) -> Combatant:
    """The GM may go ahead without the points, which runs up no debt."""
    for cost in costs:
        if cost.amount and (pool := find(game, combatant, cost.points)):
            combatant = with_left(combatant, pool, max(0, pool.left - cost.amount))
    return combatant


def shortfalls(game: GameTerms, combatant: Combatant, costs: Iterable[Cost]) -> list[str]:
    """The points of which it has too few to pay all of these. A kind that it lacks costs nothing."""
    lacking = {}
    owed: dict[str, int] = {}
    for cost in costs:
        if cost.amount and (pool := find(game, combatant, cost.points)):
            owed[pool.key] = owed.get(pool.key, 0) + cost.amount
            if owed[pool.key] > pool.left:
                lacking[f"uses of {pool.resource}" if pool.key.startswith(USES) else pool.resource.name] = (
                    True
                )
    return list(lacking)


def has_spent_uses(combatant: Combatant) -> bool:
    """Or points of its own. Far quicker to ask than which."""
    return ":" in "".join(combatant.spent)


def refill(game: GameTerms, combatant: Combatant, *when: Refill) -> Combatant:
    if not combatant.spent:
        return combatant
    every = dict(_common_uses(game.common(combatant.stats)))
    every.update(_resources(game, combatant))
    full = [key for key, resource in every.items() if resource.refill in when]
    spent = {
        key: points
        for key, points in combatant.spent.items()
        if key not in full and not ("round" in when and key.startswith(ONCE))
    }
    return combatant if len(spent) == len(combatant.spent) else replace(combatant, spent=spent)
