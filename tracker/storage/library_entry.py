"""An entry of the library, and the file in which entries travel."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from random import Random
from typing import Annotated, Any, Generic, Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from tracker.dice.notation import NO_DICE, Dice
from tracker.errors import Refusal
from tracker.games.catalogue import Games, game_named
from tracker.model.roster import with_rolled_hitpoints
from tracker.resources import RESOURCES
from tracker.rules.combatant import Abilities, Combatant, State, Stats
from tracker.rules.game import Game
from tracker.rules.reading import ability_type, validate
from tracker.schema.fields import Block, Name, label
from tracker.storage import disk, json_file
from tracker.storage.migrations.upgrade import Upgrade

FORMAT = "combat-tracker-library"
Kind = Literal["creature", "attack", "member"]
"""A member is one of the party."""


class LibraryEntry(Block, Generic[Stats, Abilities, State], frozen=True, kw_only=True, omit_defaults=True):
    system: str
    kind: Kind
    tags: Annotated[tuple[Name, ...], label("Tags", hint="e.g. undead, forest")] = ()
    hit_dice: Annotated[Dice, label("Hitpoint dice", hint="Used when hitpoints are rolled")] = NO_DICE
    combatant: Combatant[Stats, Abilities, State] | None = None
    attack: Abilities | None = None

    def __post_init__(self) -> None:
        if (self.attack if self.kind == "attack" else self.combatant) is None:
            raise ValueError(f"an entry of kind {self.kind} lacks its `attack` or `combatant`")

    @property
    def name(self) -> str:
        return str(self.attack if self.kind == "attack" else self.combatant)

    def named(self, name: str) -> "LibraryEntry":
        part = "attack" if self.kind == "attack" else "combatant"
        return replace(self, **{part: replace(getattr(self, part), name=name)})

    def recruits(self, count: int, random: Random | None = None) -> list[Combatant]:
        """Copies for an encounter. With `random`, a single pool of hitpoints is rolled from its dice."""
        if self.combatant is None:
            raise Refusal(f"{self.name} is an attack, not a creature.")
        if random is None or not self.hit_dice or self.combatant.locations:
            return [self.combatant] * count
        return [with_rolled_hitpoints(self.combatant, self.hit_dice, random) for _ in range(count)]


class _File(Block, frozen=True):
    format: str
    version: int
    entries: list[msgspec.Raw]
    about: str = ""


class _Named(msgspec.Struct):
    name: str = "Attack"


class _Outline(msgspec.Struct):
    """What can be read of an entry without knowing its game."""

    system: str
    kind: str
    tags: tuple[str, ...] = ()
    combatant: _Named | None = None
    attack: _Named | None = None


def row_of(data: bytes) -> tuple[str, str, str, str, bytes]:
    """The entry's system, kind, name and tags, and the entry."""
    entry = json_file.decode(data, _Outline)
    named = (entry.attack if entry.kind == "attack" else entry.combatant) or _Named("")
    return entry.system, entry.kind, named.name, ", ".join(entry.tags), data


@cache
def _entry_type(game: Game) -> Any:
    generic: Any = LibraryEntry
    return generic[game.stats_type, ability_type(game), game.state_type]


def decode_entry(data: bytes | msgspec.Raw, games: Games) -> LibraryEntry:
    game = game_named(json_file.decode(data, _Outline).system, games)
    entry: LibraryEntry = json_file.decode(data, _entry_type(game))
    return replace(entry, combatant=validate(game, entry.combatant)) if entry.combatant else entry


def decode_if_known(data: bytes, games: Games) -> LibraryEntry | None:
    """None for an entry of a game that this release lacks, which is carried along unread."""
    return decode_entry(data, games) if json_file.decode(data, _Outline).system in games else None


def upgraded(data: bytes | msgspec.Raw, upgrade: Upgrade) -> bytes:
    return json_file.encode(upgrade.library_entry(json_file.decode_plain(data)))


class Contents(NamedTuple):
    entries: list[LibraryEntry]
    of_unknown_games: list[bytes]


def read_file(path: Path, games: Games) -> Contents:
    found, where = Contents([], []), ""
    try:
        data = json_file.as_utf8(disk.read_bytes(path, json_file.MAX_BYTES))
        upgrade = Upgrade(json_file.check_header(data, FORMAT, "a Combat Tracker library"))
        for number, stored in enumerate(json_file.decode(data, _File).entries, start=1):
            where = f"entry {number}: "
            data = upgraded(stored, upgrade)
            if entry := decode_if_known(data, games):
                found.entries.append(entry)
            else:
                found.of_unknown_games.append(data)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}: {where}{refusal}.") from None
    return found


def write_file(path: Path, entries: Iterable[bytes]) -> None:
    data = json_file.encode(
        json_file.header(FORMAT) | {"entries": list(map(msgspec.Raw, entries))}, indent=True
    )
    if len(data) > json_file.MAX_BYTES:
        raise Refusal(f"Cannot save {path.name}: it would be too large to import again.")
    disk.write_safely(path, data)


def starter_entries(game: Game) -> list[LibraryEntry]:
    path = RESOURCES / "starter" / f"{game.id}.json"
    return read_file(path, {game.id: game}).entries if path.exists() else []
