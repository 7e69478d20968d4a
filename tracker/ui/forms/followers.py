"""The parts of an ability that repeat another, and so change with it."""

from typing import Any

from msgspec.structs import replace

from tracker.rules.ability import Ability, Option
from tracker.rules.game import Game
from tracker.rules.makeup import definition
from tracker.rules.vocabulary import Damage, Effect, End
from tracker.schema.paths import Path, blocks_within, part_at, with_part
from tracker.words import same_word


def followers(game: Game, whole: Any, path: Path) -> list[Path]:
    """Find them before the typing starts: a half-typed value may equal another by chance."""
    part = part_at(whole, path)
    if isinstance(part, Ability | Option):
        return _namesakes(game, part)
    if isinstance(part, Damage) and path[-2] == "on_failure":
        success, half = (*path[:-2], "on_success"), replace(part, half=True)
        # One half each, if the failure has the same damage twice.
        twins_before = part_at(whole, path[:-1])[: int(path[-1])].count(part)
        halves = [(*success, place) for place, step in enumerate(part_at(whole, success)) if step == half]
        return halves[twins_before : twins_before + 1]
    return []


def _namesakes(game: Game, whole: Ability | Option) -> list[Path]:
    """Its effects, and the steps that end them. A condition would do something else under another name."""
    named = {
        path: block
        for path, block in blocks_within(whole)
        if isinstance(block, Effect | End) and same_word(block.name, whole.name)
    }
    effects = [each for each in named.values() if isinstance(each, Effect)]
    its_own = effects and not any(each.persistent or definition(game, each) for each in effects)
    return list(named) if its_own else []


def carried_over(whole: Any, before: Any, after: Any, paths: list[Path]) -> Any:
    """`whole`, with the change of one part from `before` to `after` made to its followers."""
    for path in paths:
        if isinstance(after, Damage):
            whole = with_part(whole, path, replace(after, half=True))
        elif after.name != before.name:
            whole = with_part(whole, (*path, "name"), after.name)
    return whole
