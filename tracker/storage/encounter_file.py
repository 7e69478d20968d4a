"""The `*.encounter` file."""

import json
import re
from itertools import count
from pathlib import Path
from typing import Any, Generic, Literal

import msgspec
from msgspec.structs import asdict, replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal, quoted
from tracker.games.catalogue import GAMES, Games, game_named
from tracker.model.encounter import MAX_COMBATANTS, Encounter, EncounterData
from tracker.model.log import Entry, Log
from tracker.model.validation import typed_for, validate_encounter
from tracker.resources import RESOURCES
from tracker.rules.attack import GameOptions
from tracker.rules.combatant import Abilities, State, Stats
from tracker.rules.game import Game
from tracker.schema.plain import Fault
from tracker.storage import disk, json_file, migrations
from tracker.storage.migrations.upgrade import Upgrade

FORMAT = "combat-tracker-encounter"
SUFFIX = ".encounter"
_LARGE_PARTS = ("stats", "abilities", "options", "traits", "effects", "notes", "portrait")


class EncounterFile(
    EncounterData[Stats, Abilities, State, GameOptions],
    Generic[Stats, Abilities, State, GameOptions],
    kw_only=True,
    frozen=True,
):
    format: Literal["combat-tracker-encounter"]
    version: int
    system: str
    log: tuple[Entry, ...] = ()


class _Seat:
    """A combatant of which only the name has been kept."""

    def __init__(self, plain: object) -> None:
        self.name = plain.get("name") if isinstance(plain, dict) else None


class _Outline(msgspec.Struct):
    system: str
    combatants: list[_Seat] = []
    opening: list[_Seat] = []


def stored_fields(data: EncounterData) -> dict[str, Any]:
    return {name: value for name, value in asdict(data).items() if name in EncounterData.__struct_fields__}


def encode(encounter: Encounter) -> bytes:
    header = json_file.header(FORMAT) | {"system": encounter.game.id}
    return json_file.encode(header | stored_fields(encounter) | {"log": list(encounter.log)}, indent=True)


def decode(data: bytes, games: Games = GAMES) -> Encounter:
    if len(data) > json_file.MAX_BYTES:
        raise Refusal(f"it is larger than {json_file.MAX_BYTES // disk.MEGABYTE} MB")
    data = json_file.as_utf8(data)
    version = version_of(data)
    outline = _read_outline(data)
    game = game_named(outline.system, games)
    if version < migrations.VERSION:
        data = _upgraded(data, version)
    try:
        file = json_file.decode(data, typed_for(EncounterFile, game))
    except Fault as fault:
        raise _naming_combatant(fault, outline) from None
    return _sharing_parts(validate_encounter(Encounter(**stored_fields(file), game=game, log=Log(file.log))))


def _sharing_parts(encounter: Encounter) -> Encounter:
    """A file has each stat block twice, as it is and as the fight began. Memory needs it only once."""
    opening = []
    for then in encounter.opening:
        now = encounter.find(then.id) or then
        same = {
            name: getattr(now, name) for name in _LARGE_PARTS if getattr(now, name) == getattr(then, name)
        }
        opening.append(replace(then, **same))
    return replace(encounter, opening=tuple(opening))


def version_of(data: bytes) -> int:
    return json_file.check_header(data, FORMAT, "a Combat Tracker encounter")


def _upgraded(data: bytes, version: int) -> bytes:
    upgrade, plain = Upgrade(version), json_file.decode_plain(data)
    log = plain.pop("log", [])
    plain = upgrade.encounter(plain, plain["system"])
    return json_file.encode(
        plain | {"log": list(map(upgrade.log_entry, log)) if isinstance(log, list) else log}
    )


def _read_outline(data: bytes) -> _Outline:
    """Counts the combatants as they go by, so that a file with too many is refused before they are built."""
    too_many = Refusal(f"it has more than {MAX_COMBATANTS:,} combatants")
    seats = count(1)

    def seat(_: type, plain: object) -> _Seat:
        if next(seats) > 2 * MAX_COMBATANTS:
            raise too_many
        return _Seat(plain)

    outline = json_file.decode(data, _Outline, seat)
    if max(len(outline.combatants), len(outline.opening)) > MAX_COMBATANTS:
        raise too_many
    return outline


def _naming_combatant(fault: Fault, outline: _Outline) -> Refusal:
    if found := re.match(r"(combatants|opening)\[(\d+)\]", fault.path):
        for seat in getattr(outline, found[1])[int(found[2]) :][:1]:
            if isinstance(seat.name, str):
                return Refusal(f"{quoted(seat.name)}, at {fault}")
    return fault


def read(path: Path, games: Games = GAMES) -> tuple[Encounter, bytes]:
    """The encounter, and the bytes that it came from."""
    try:
        data = disk.read_bytes(path, json_file.MAX_BYTES)
        return decode(data, games), data
    except Refusal as refusal:
        raise Refusal(f"Cannot open {path.name or path}: {refusal}.") from None


def load(path: Path, games: Games = GAMES) -> Encounter:
    return read(path, games)[0]


def save(encounter: Encounter, path: Path) -> bytes:
    """Returns what was written."""
    data = encode(encounter)
    try:
        decode(data, {encounter.game.id: encounter.game})
    except Refusal as refusal:
        raise Refusal(f"Cannot save {path.name}, because it could not be opened again: {refusal}.") from None
    disk.write_safely(path, data)
    return data


def sample_path(game: Game) -> Path:
    return RESOURCES / "samples" / f"{game.id}{SUFFIX}"


def schema(game: Game) -> dict[str, Any]:
    return schema_of(typed_for(EncounterFile, game), game, f"An encounter of {game.name}")


def schema_of(file_type: Any, game: Game, title: str) -> dict[str, Any]:
    def dice_schema(kind: type) -> dict[str, Any]:
        if kind is not Dice:
            raise NotImplementedError(kind)
        return {"type": ["string", "integer"], "description": "Dice or a number, such as 2d6+1"}

    generated = msgspec.json.schema(file_type, schema_hook=dice_schema)
    head = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": title,
    }
    constants = {"system": {"const": game.id}, "version": {"const": migrations.VERSION}}
    # A generic type is named after its arguments, Python's module names and all.
    text = re.sub(r'"(#/\$defs/)?(EncounterFile|Combatant|Waiting)_[^"]*"', r'"\1\2"', json.dumps(generated))
    return head | {"properties": constants} | dict(json.loads(text))
