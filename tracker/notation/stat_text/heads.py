"""The first words of a line, which say what kind of line it is."""

from functools import cache
from typing import Any, Literal, NamedTuple, get_args

from msgspec import Struct

from tracker.notation.stat_text.labels import bare_label, lists_of
from tracker.notation.stat_text.terms import stat_labels
from tracker.notation.stat_text.tokens import Line, keys
from tracker.rules.game import Game
from tracker.rules.reading import ability_types
from tracker.schema.fields import Field

NAMED = ("abilities", "options", "traits", "effect", "resources", "locations", "part")
"""The lines that have a name between their keyword and their colon."""


class Keyword(NamedTuple):
    words: str
    what: Literal[
        "abilities",
        "options",
        "traits",
        "effect",
        "effects",
        "resources",
        "locations",
        "body",
        "notes",
        "left",
        "schedule",
        "part",
        "list",
    ]
    """A `part` is one of a game's own list of blocks, and a `list` is all of its names or scores."""
    blocks: tuple[Any, ...] = ()
    """The kinds of ability that it may be; or the block that has the `field`."""
    field: Field | None = None


def part_type(field: Field) -> Any:
    """What a field is a list of, if that is blocks."""
    kind = get_args(field.type)[0]
    return kind if isinstance(kind, type) and issubclass(kind, Struct) else None


@cache
def keywords(game: Game) -> dict[tuple[str, ...], Keyword]:
    """Of two with the same words, the first holds."""
    found = [
        *(Keyword(kind.title, "abilities", (kind,)) for kind in ability_types(game)),
        Keyword("Attack", "abilities", game.attack_types),
        *(
            Keyword(
                word.capitalize(),
                "abilities",
                tuple(each for each in game.attack_types if word in each.kind_words),
            )
            for kind in game.attack_types
            for word in kind.kind_words
        ),
        Keyword("Option", "options"),
        Keyword("Trait", "traits"),
        Keyword("Effect", "effect"),
        Keyword("Effects", "effects"),
        Keyword("Conditions", "effects"),
        Keyword("Points", "resources"),
        *[Keyword("Body", "body"), Keyword("Location", "locations")] * bool(game.anatomy),
        Keyword("Event", "schedule"),
        Keyword("Left", "left"),
        Keyword("Notes", "notes"),
    ]
    for block in (game.stats_type, game.state_type):
        for field in lists_of(block):
            if part := part_type(field):
                found.append(Keyword(part.title, "part", (block,), field))
            else:
                others = [word for word, meaning in game.synonyms.items() if meaning == field.name]
                spellings = (field.label, bare_label(field), field.name.replace("_", " "), *others)
                found += [Keyword(words, "list", (block,), field) for words in spellings]
    by_keys: dict[tuple[str, ...], Keyword] = {}
    for each in found:
        by_keys.setdefault(keys(each.words), each)
    return by_keys


class Head(NamedTuple):
    keyword: Keyword
    name: tuple[int, int]
    """Its tokens. The colon, if there is one, is the next."""
    has_colon: bool

    @property
    def body(self) -> int:
        return self.name[1] + self.has_colon


def head_of(game: Game, line: Line) -> Head | None:
    """None for a line of stats, or a name."""
    found = [words for words in keywords(game) if words[0] == line[0].key and line.has(words, 0)]
    if not found:
        return None
    start = len(words := max(found, key=len))
    keyword, stat = keywords(game)[words], stat_labels(game).find(line, 0)
    if stat and stat[2] >= start and (line[stat[2]].kind in ("number", "end") or line[stat[2]].key == ":"):
        return None
    if stat and stat[2] > start and all(token.key != ":" for token in line.tokens):
        return None  # A label may begin with a keyword: “Spell slots”.
    if keyword.what not in NAMED:
        return Head(keyword, (start, start), line[start].key == ":")
    colon = next((place for place, token in enumerate(line.tokens) if token.key == ":"), None)
    return Head(keyword, (start, len(line.tokens) if colon is None else colon), colon is not None)
