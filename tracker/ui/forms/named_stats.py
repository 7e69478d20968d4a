"""A field for each stat that the GM has named, so that they are edited like any game's."""

from collections.abc import Iterator
from functools import cache
from typing import Annotated, Any

from msgspec import Struct, defstruct

from tracker.rules.game import Game
from tracker.schema.fields import Name, Score, label, number
from tracker.words import look_up, word_key


def _names(game: Game) -> dict[str, str]:
    """By field."""
    return {f"stat_{place}": name for place, name in enumerate(game.named_stats)}


def fields(game: Game, group: str = "") -> Iterator[tuple[str, Any, None]]:
    """For `defstruct`. One that is left empty is a stat that it lacks."""
    annotated: Any = Annotated
    for field, name in _names(game).items():
        yield field, annotated[int, number(name, group)] | None, None


@cache
def block(game: Game) -> type[Struct]:
    annotated: Any = Annotated
    others = label("Others" if game.named_stats else "Any", "Stats", "e.g. Defence 12, Nerve 3")
    return defstruct(
        "NamedStats",
        [*fields(game, "Stats"), ("others", annotated[dict[Name, Score], others], {})],
        frozen=True,
    )


def spread(game: Game, stats: Any) -> Struct:
    """The game's stats, as a `block`."""
    scores, named = getattr(stats, game.scores_field), set(map(word_key, game.named_stats))
    others = {name: score for name, score in scores.items() if word_key(name) not in named}
    return block(game)(*(look_up(scores, name) for name in game.named_stats), others)


def gathered(game: Game, value: Any) -> Any:
    """The game's stats, from anything that has `fields`. A stat that is typed among the others wins."""
    others, scores = dict(getattr(value, "others", {})), {}
    for field, name in _names(game).items():
        typed = [others.pop(each) for each in list(others) if word_key(each) == word_key(name)]
        if (score := typed[0] if typed else getattr(value, field)) is not None:
            scores[name] = score
    return game.stats_type(**{game.scores_field: scores | others})
