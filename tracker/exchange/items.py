"""Creatures and abilities in a known format, and reading them one by one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import roster
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Combatant
from tracker.rules.formats import Found, Item, LookUp
from tracker.rules.game import Game
from tracker.rules.reading import checked
from tracker.schema.fields import Name
from tracker.schema.plain import from_plain
from tracker.storage.library_entry import LibraryEntry, new_entry
from tracker.words import as_typed

MAX_ITEMS = 20_000


class Items(NamedTuple):
    game: Game
    format: str
    """Such as “a fifth edition stat block”."""
    items: Sequence[Item]
    notices: tuple[str, ...] = ()
    fits_any_game: bool = False
    """Nothing in it says which game it is for."""


class LeftOut(NamedTuple):
    name: str
    cause: str

    def __str__(self) -> str:
        return f"{quoted(self.name)}: {self.cause.rstrip('.')}."


def _checked(game: Game, found: Found) -> Found:
    from_plain(found.tags, tuple[Name, ...])
    if isinstance(found.content, Combatant):
        return found._replace(content=checked(game, found.content))
    user = checked(game, game.recruit("It", 1, abilities=(found.content,), options=found.options))
    return found._replace(content=user.abilities[0], options=user.options)


def _read(game: Game, item: Item, look_up: LookUp) -> Found | LeftOut:
    try:
        return _checked(game, item.read(look_up))
    except (Refusal, ValueError) as refusal:  # A block's own checks raise the second.
        return LeftOut(item.name, str(refusal))
    except Exception as error:  # A reader's slip over one must not cost the others.
        return LeftOut(item.name, f"its reader failed ({type(error).__name__})")


def read_each(source: Items, in_library: LookUp) -> Iterator[Found | LeftOut]:
    """One for each item. A spell that is in the same source is found there, before the library's."""
    by_name = {as_typed(item.name): item for item in source.items}
    beside: dict[str, Sequence[Ability | Option]] = {}

    def look_up(name: str) -> Sequence[Ability | Option]:
        if item := by_name.pop(key := as_typed(name.strip()), None):
            found = _read(source.game, item, in_library)
            if isinstance(found, Found) and isinstance(found.content, Ability):
                beside[key] = (found.content, *found.options)
        return beside.get(key) or in_library(name)

    return (_read(source.game, item, look_up) for item in source.items)


def entry_of(game: Game, found: Found, source: str) -> LibraryEntry:
    if isinstance(found.content, Combatant):
        entry = new_entry(game, "creature", roster.as_creature(game, found.content), found.hit_dice)
    else:
        entry = replace(new_entry(game, "attack", found.content), options=found.options)
    return replace(entry, tags=found.tags, source=source)
