"""What a combatant has to spend: its game's points, its own, and the uses of its abilities."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from tracker.rules.combatant import Combatant
from tracker.rules.common import Common
from tracker.rules.effective import changed_by, effective
from tracker.rules.makeup import NOT_READY, GameTerms, Makeup, makeup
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


class _Source(Struct, frozen=True, gc=False):
    """A pool, less what hangs on its owner's present state."""

    key: str
    resource: Resource
    unless_spent: int
    """A game's points that start a fight below their maximum also stand there outside one."""


def _source(key: str, resource: Resource) -> _Source:
    return _Source(
        key, resource, 0 if resource.start is None or ":" in key else resource.maximum - resource.start
    )


def _maximum(made: Makeup, combatant: Combatant, source: _Source) -> int:
    """Only if `made.may_limit_points` can it differ from the resource's own."""
    resource = source.resource
    if source.key.startswith(USES) and combatant.has(not_ready(resource.name)):
        return 0
    on_stats = effective(made.game, combatant).on("stat")
    return max(
        0,
        changed_by(resource.maximum, [each for each in on_stats if _is_named(resource, each.modifier.name)]),
    )


def _pool(made: Makeup, combatant: Combatant, source: _Source) -> Pool:
    maximum = _maximum(made, combatant, source) if made.may_limit_points else source.resource.maximum
    left = maximum - combatant.spent.get(source.key, source.unless_spent)
    return Pool(source.key, source.resource, maximum, left if left > 0 else 0)


def _spent(combatant: Combatant, key: str, resource: Resource) -> int:
    return combatant.spent.get(key, _source(key, resource).unless_spent)


def out_of_fight(game: GameTerms, combatant: Combatant) -> Combatant:
    earned = [each.name.replace(" ", "_") for each in game.points(combatant.stats) if each.start is not None]
    combatant = replace(combatant, spent={key: n for key, n in combatant.spent.items() if key not in earned})
    return refill(game, combatant, "turn", "any_turn", "round", "fight")


def not_ready(ability: str) -> str:
    """The name of the effect that times an ability's wait. Its bearer has no uses of the ability."""
    return ability[:150] + NOT_READY


def pools(game: GameTerms, combatant: Combatant) -> list[Pool]:
    made = makeup(game, combatant)
    if (sources := made.known.get(pools)) is None:
        sources = made.known[pools] = [_source(*each) for each in _resources(game, combatant)]
    return [_pool(made, combatant, each) for each in sources]


def shown(game: GameTerms, combatant: Combatant) -> list[Pool]:
    """Points like mana are left out for those who have none."""
    return [
        pool
        for pool in pools(game, combatant)
        if pool.maximum or pool.left or not pool.is_the_games or pool.resource.refill in ("turn", "round")
    ]


def _named(made: Makeup, combatant: Combatant, name: str) -> _Source | None:
    """Points of its own come before a game's of that name of which it has none."""
    game = made.game
    fitting = [each for each in _resources(game, combatant) if each[0] == name or _is_named(each[1], name)]
    found = [each for each in fitting if each[1].maximum or ":" in each[0]]
    found += [each for each in _common_uses(game.common(combatant.stats)) if each[0] == name] + fitting[-1:]
    source = made.known[name] = _source(*found[0]) if found else None
    return source


def find(game: GameTerms, combatant: Combatant, name: str) -> Pool | None:
    """By key or by name."""
    return _find(makeup(game, combatant), combatant, name)


def _find(made: Makeup, combatant: Combatant, name: str) -> Pool | None:
    source = made.known[name] if name in made.known else _named(made, combatant, name)
    return _pool(made, combatant, source) if source else None


def left(game: GameTerms, combatant: Combatant, name: str) -> int:
    pool = _find(makeup(game, combatant), combatant, name)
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


def spent_after(game: GameTerms, combatant: Combatant, costs: Iterable[Cost]) -> dict[str, int]:
    """The GM may go ahead without the points, which runs up no debt."""
    spent, made = combatant.spent, makeup(game, combatant)
    for cost in costs:
        if cost.amount and (pool := _find(made, combatant, cost.points)):
            left = (
                pool.left
                if spent is combatant.spent or pool.key not in spent
                else pool.maximum - spent[pool.key]
            )
            if left > 0:
                spent = {**spent, pool.key: pool.maximum - (left - cost.amount if left > cost.amount else 0)}
    return spent


def pay(game: GameTerms, combatant: Combatant, costs: Iterable[Cost]) -> Combatant:
    spent = spent_after(game, combatant, costs)
    return combatant if spent is combatant.spent else replace(combatant, spent=spent)


def shortfalls(game: GameTerms, combatant: Combatant, costs: Iterable[Cost]) -> list[str]:
    """The points of which it has too few to pay all of these. A kind that it lacks costs nothing."""
    lacking = []
    owed: dict[str, int] = {}
    for cost in costs:
        if cost.amount and (pool := find(game, combatant, cost.points)):
            total = owed[pool.key] = owed.get(pool.key, 0) + cost.amount
            if total > pool.left >= total - cost.amount:
                lacking.append(
                    f"uses of {pool.resource.name}" if pool.key.startswith(USES) else pool.resource.name
                )
    return lacking


def refilled_at(game: GameTerms, combatant: Combatant, when: tuple[Refill, ...]) -> frozenset[str]:
    """The keys of those of its points that come back then."""
    known = makeup(game, combatant).known
    if (keys := known.get(when)) is None:
        every = dict(_common_uses(game.common(combatant.stats)))
        every.update(_resources(game, combatant))
        keys = known[when] = frozenset(key for key, resource in every.items() if resource.refill in when)
    return keys


def refill(game: GameTerms, combatant: Combatant, *when: Refill) -> Combatant:
    if not (spent := combatant.spent):
        return combatant
    full = refilled_at(game, combatant, when)
    if "round" in when and ONCE in "".join(spent):
        full = full.union([key for key in spent if key.startswith(ONCE)])
    if full.isdisjoint(spent):
        return combatant
    return replace(combatant, spent={key: points for key, points in spent.items() if key not in full})
