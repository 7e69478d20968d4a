"""Our own files, known by their header whatever they are called, and the combatants in them."""

from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from tracker.errors import Refusal
from tracker.exchange.items import Items
from tracker.games.catalogue import Games
from tracker.notation.stat_text import write_combatant
from tracker.rules.ability import Ability
from tracker.rules.combatant import Combatant
from tracker.rules.formats import Found, Item, LookUp
from tracker.rules.game import Game
from tracker.storage import encounter_file, library_entry, setups

ENCOUNTER, LIBRARY, SETUP = FORMATS = encounter_file.FORMAT, library_entry.FORMAT, setups.FORMAT
OWN_TEXT = "Combat Tracker's own text"


class OwnFile(NamedTuple):
    format: str
    data: bytes


def _item(game: Game, found: Found) -> Item:
    def read(_: LookUp) -> Found:
        if isinstance(found.content, Combatant):
            return found._replace(source=write_combatant(game, found.content))
        return found

    return Item(found.content.name, read)


def items_of(game: Game, what: str, contents: Iterable[Found]) -> Items:
    return Items(game, what, list(map(partial(_item, game), contents)))


def items_in(file: OwnFile, game: Game, games: Games) -> Items:
    """An encounter's combatants, or the creatures and abilities that a library has for `game`."""
    if file.format == ENCOUNTER:
        encounter = encounter_file.decode(file.data, games)
        game = game if game.id == encounter.game.id else encounter.game
        found = items_of(game, "a saved encounter", map(Found, encounter.listed()))
    elif file.format == LIBRARY:
        contents = (
            Found(each.content, hit_dice=each.hit_dice, tags=each.tags, options=each.options)
            for each in library_entry.decode_file(file.data, games).entries
            if each.system == game.id and isinstance(each.content, Combatant | Ability)
        )
        found = items_of(game, "a library file", contents)
    else:
        raise Refusal("it is a game's set-up, which has no combatants")
    if not found.items:
        raise Refusal(f"it is {found.format} with nobody in it for {game.name}")
    return found
