"""A game that the GM has set up: the `*.game` file, and the folder of those that are saved."""

import re
from hashlib import sha256
from pathlib import Path
from typing import Any, Literal

import msgspec

from tracker.errors import Refusal, quoted
from tracker.games.catalogue import GAMES, Games, game_named
from tracker.rules.game import Game
from tracker.schema.fields import Block
from tracker.storage import disk, json_file
from tracker.storage.encounter_file import schema_of
from tracker.words import as_typed, word_key

FORMAT = "combat-tracker-game"
SUFFIX = ".game"


class _Outline(msgspec.Struct):
    system: str


def _file_type(options_type: Any) -> Any:
    fields: list[Any] = [("format", Literal["combat-tracker-game"]), ("version", int), ("system", str)]
    return msgspec.defstruct("SetUpFile", [*fields, ("options", options_type)], bases=(Block,))


def encode(game: Game) -> bytes:
    content = {"system": game.id, "options": game.usual_options()}
    return json_file.encode(json_file.header(FORMAT) | content, indent=True)


def decode(data: bytes, games: Games = GAMES) -> Game:
    data = json_file.as_utf8(data)
    json_file.check_header(data, FORMAT, "a game's set-up")
    game = game_named(json_file.decode(data, _Outline).system, games)
    if not game.scores_field:
        raise Refusal(f"{game.name} is not a game that is set up")
    game = game.set_up(json_file.decode(data, _file_type(game.options_type)).options)
    if not game.own_name:
        raise Refusal("options.name: the game needs a name")
    return game


def read_file(path: Path, games: Games = GAMES) -> Game:
    try:
        return decode(disk.read_bytes(path, disk.MEGABYTE), games)
    except Refusal as refusal:
        raise Refusal(f"Cannot open {path.name or path}: {refusal}.") from None


def write_file(path: Path, game: Game) -> None:
    if not game.own_name:
        raise Refusal("The game needs a name.")
    disk.write_safely(path, encode(game))


def schema(game: Game) -> dict[str, Any]:
    return schema_of(_file_type(game.options_type), game, "The set-up of a game")


class SavedSetups:
    """A file for each, known by the game's name."""

    def __init__(self, folder: Path, games: Games = GAMES) -> None:
        self._folder, self._games = folder, games
        self.faults: list[str] = []
        """Of the files that could not be read at the last look. They are left alone."""

    def _files(self) -> dict[Path, Game]:
        found, self.faults = {}, []
        for path in sorted(self._folder.glob(f"*{SUFFIX}")):
            try:
                found[path] = read_file(path, self._games)
            except Refusal as refusal:
                self.faults.append(f"{refusal} It is in {self._folder}.")
        return found

    def all(self) -> list[Game]:
        by_name = {word_key(game.own_name): game for game in self._files().values()}
        return sorted(by_name.values(), key=lambda game: as_typed(game.own_name))

    def named(self, name: str) -> Game | None:
        return next((game for game in self.all() if word_key(game.own_name) == word_key(name)), None)

    def save(self, game: Game) -> None:
        """In place of its namesake."""
        key = word_key(game.own_name)
        # Any name must make a file name on any system, and no two the same one.
        readable = re.sub("[^a-z0-9]+", "-", as_typed(key))[:30].strip("-")
        path = self._folder / f"{readable or 'game'}-{sha256(key.encode()).hexdigest()[:8]}{SUFFIX}"
        disk.make_folder(self._folder)
        write_file(path, game)
        self.delete(game.own_name, but=path)

    def delete(self, name: str, but: Path | None = None) -> None:
        for path, game in self._files().items():
            if path != but and word_key(game.own_name) == word_key(name):
                try:
                    path.unlink()
                except OSError as error:
                    raise Refusal(f"Cannot delete {quoted(name)}: {disk.why(error)}.") from None
