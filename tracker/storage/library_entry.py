"""An entry of the library, and the file in which entries travel."""

from collections.abc import Sequence
from contextlib import suppress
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
from tracker.rules.ability import Ability, Option
from tracker.rules.combatant import Abilities, Combatant, State, Stats
from tracker.rules.game import Game
from tracker.rules.makeup import definition
from tracker.rules.reading import ability_type, check_nesting, validate
from tracker.rules.vocabulary import OF_ONE_FIGHT, Effect, steps_of
from tracker.schema.fields import Block, Name, label, words
from tracker.storage import disk, json_file
from tracker.storage.migrations.upgrade import Upgrade
from tracker.words import as_typed, word_key

FORMAT = "combat-tracker-library"
STARTER = RESOURCES / "starter"
MAX_ENTRIES = 100_000
"""In one file."""
Kind = Literal["creature", "attack", "member", "effect", "option"]
"""A member is one of the party. An attack is any ability, under the name that release 1.0 stored."""
Feature = Ability | Option | Effect
"""What the library keeps beside whole combatants."""
FIELDS: dict[str, str] = {
    "creature": "combatant",
    "member": "combatant",
    "attack": "attack",
    "effect": "effect",
    "option": "option",
}
"""Where an entry of each kind has its content."""


class LibraryEntry(Block, Generic[Stats, Abilities, State], frozen=True, kw_only=True, omit_defaults=True):
    system: str
    setup: Annotated[str, words("")] = ""
    """The name of the GM's own game that it belongs to. Without one, it serves every set-up."""
    kind: Kind
    tags: Annotated[tuple[Name, ...], label("Tags", hint="e.g. undead, forest")] = ()
    hit_dice: Annotated[Dice, label("Hitpoint dice", hint="Used when hitpoints are rolled")] = NO_DICE
    combatant: Combatant[Stats, Abilities, State] | None = None
    attack: Abilities | None = None
    effect: Effect | None = None
    option: Option | None = None
    options: tuple[Option, ...] = ()
    """Those that come with its ability, such as a spell's own Higher slot."""
    source: Annotated[str, words("")] = ""
    """The format that it was imported from."""

    def __post_init__(self) -> None:
        if self.content is None:
            raise ValueError(f"an entry of kind {self.kind} lacks its `{FIELDS[self.kind]}`")

    @property
    def content(self) -> Any:
        """Its combatant, ability, effect or option."""
        return getattr(self, FIELDS[self.kind])

    @property
    def feature(self) -> Feature | None:
        return None if isinstance(self.content, Combatant) else self.content

    @property
    def name(self) -> str:
        return str(self.content.name)

    def holding(self, content: Combatant | Feature) -> "LibraryEntry":
        changes: dict[str, Any] = {FIELDS[self.kind]: content}
        return replace(self, **changes)

    def named(self, name: str) -> "LibraryEntry":
        return self.holding(replace(self.content, name=name))

    def recruits(self, count: int, random: Random | None = None) -> list[Combatant]:
        """Copies for an encounter. With `random`, a single pool of hitpoints is rolled from its dice."""
        if self.combatant is None:
            raise Refusal(f"{self.name} is not a creature.")
        if random is None or not self.hit_dice or self.combatant.locations:
            return [self.combatant] * count
        return [with_rolled_hitpoints(self.combatant, self.hit_dice, random) for _ in range(count)]


def new_entry(game: Game, kind: Kind, content: Combatant | Feature, hit_dice: Dice = NO_DICE) -> LibraryEntry:
    held: dict[str, Any] = {FIELDS[kind]: content}
    return LibraryEntry(system=game.id, setup=game.own_name, kind=kind, hit_dice=hit_dice, **held)


def scope(system: str, setup: str) -> str:
    """What the database files an entry under."""
    return f"{system}/{word_key(setup)}" if setup else system


def entry_for(game: Game, feature: Feature) -> LibraryEntry:
    if isinstance(feature, Effect):
        return new_entry(game, "effect", _out_of_the_fight(feature))
    return new_entry(game, "option" if isinstance(feature, Option) else "attack", feature)


def has_the_games_name(game: Game, entry: LibraryEntry) -> bool:
    """As a condition or persistent damage has. Under another name it would do something else."""
    return entry.kind == "effect" and definition(game, entry.content) is not None


def _out_of_the_fight(effect: Effect) -> Effect:
    blank = Effect()
    return replace(effect, **{field: getattr(blank, field) for field in OF_ONE_FIGHT})


class _File(Block, frozen=True):
    format: str
    version: int
    entries: list[msgspec.Raw]
    about: str = ""


class _Named(msgspec.Struct):
    name: str | None = None


class _Outline(msgspec.Struct):
    """What can be read of an entry without knowing its game."""

    system: str
    kind: str
    setup: str = ""
    source: str = ""
    tags: tuple[str, ...] = ()
    combatant: _Named | None = None
    attack: _Named | None = None
    effect: _Named | None = None
    option: _Named | None = None


Row = tuple[str, str, str, str, bytes]
"""An entry's scope, kind, name and tags, and the entry."""


def row_of(data: bytes) -> Row:
    entry = json_file.decode(data, _Outline)
    named = getattr(entry, FIELDS.get(entry.kind, "combatant")) or _Named("")
    name = entry.kind.capitalize() if named.name is None else named.name  # A default name is not stored.
    return scope(entry.system, entry.setup), entry.kind, name, ", ".join(entry.tags), data


def is_imported(data: bytes) -> bool:
    with suppress(Refusal):
        return bool(json_file.decode(data, _Outline).source)
    return False


@cache
def _entry_type(game: Game) -> Any:
    generic: Any = LibraryEntry
    return generic[game.stats_type, ability_type(game), game.state_type]


def decode_entry(data: bytes | msgspec.Raw, games: Games) -> LibraryEntry:
    game = game_named(json_file.decode(data, _Outline).system, games)
    entry: LibraryEntry = json_file.decode(data, _entry_type(game))
    for option in entry.options:
        _valid(game, option)
    held = {field: getattr(entry, field) for field in FIELDS.values()}
    return replace(entry, **{field: _valid(game, each) for field, each in held.items() if each})


def _valid(game: Game, content: Combatant | Feature) -> Combatant | Feature:
    if isinstance(content, Combatant):
        return validate(game, content)
    if isinstance(content, Effect):
        check_nesting(content.name, steps_of(content))
        return _out_of_the_fight(content)
    check_nesting(content.name, content.steps if isinstance(content, Option) else content.every_step)
    return content


def decode_if_known(data: bytes, games: Games) -> LibraryEntry | None:
    """None for an entry of a game that this release lacks, which is carried along unread."""
    return decode_entry(data, games) if json_file.decode(data, _Outline).system in games else None


def upgraded(data: bytes, upgrade: Upgrade) -> bytes:
    return json_file.encode(upgrade.library_entry(json_file.decode_plain(data)))


class Contents(NamedTuple):
    entries: list[LibraryEntry]
    of_unknown_games: list[bytes]


def _with_exact_system(stored: msgspec.Raw, games: Games) -> Any:
    """Or “Ettes” would pass for an unknown game, and its entry would never be seen."""
    entry = json_file.decode_plain(stored)
    if isinstance(entry, dict) and isinstance(system := entry.get("system"), str):
        meant = as_typed(system).strip(" .")
        entry["system"] = meant if meant in games else system
    return entry


def read_file(path: Path, games: Games) -> Contents:
    try:
        return decode_file(disk.read_bytes(path, json_file.MAX_BYTES), games)
    except Refusal as refusal:
        raise Refusal(f"Cannot import {path.name}: {refusal}.") from None


def decode_file(file: bytes, games: Games) -> Contents:
    found, file = Contents([], []), json_file.as_utf8(file)
    upgrade = Upgrade(json_file.check_header(file, FORMAT, "a Combat Tracker library"))
    entries = json_file.decode(file, _File).entries
    if len(entries) > MAX_ENTRIES:
        raise Refusal(f"it has more than {MAX_ENTRIES:,} entries")
    for number, stored in enumerate(entries, start=1):
        try:
            data = json_file.encode(upgrade.library_entry(_with_exact_system(stored, games)))
            if entry := decode_if_known(data, games):
                found.entries.append(entry)
            else:
                json_file.check_depth(json_file.decode_plain(data))
                found.of_unknown_games.append(data)
        except Refusal as refusal:
            raise Refusal(f"entry {number}: {refusal}") from None
    return found


def write_file(path: Path, entries: Sequence[bytes]) -> None:
    data = json_file.encode(
        json_file.header(FORMAT) | {"entries": list(map(msgspec.Raw, entries))}, indent=True
    )
    if len(data) > json_file.MAX_BYTES or len(entries) > MAX_ENTRIES:
        raise Refusal(f"Cannot save {path.name}: it would be too large to import again.")
    disk.write_safely(path, data)


def starter_files(game: Game) -> list[Path]:
    return list(STARTER.glob(f"{game.id}.json"))


def starter_entries(game: Game) -> list[LibraryEntry]:
    return [entry for path in starter_files(game) for entry in read_file(path, {game.id: game}).entries]
