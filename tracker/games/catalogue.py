"""The games that the program offers. A new game adds its line here."""

from collections.abc import Mapping

from tracker.errors import Refusal, quoted
from tracker.games.ettes.game import EttesEternal
from tracker.games.fifth.game import FifthEdition
from tracker.games.mrq.game import RuneQuest
from tracker.games.other.game import AnyGame
from tracker.games.qod.game import QuestOfDestiny
from tracker.rules.game import Game
from tracker.words import listed

Games = Mapping[str, Game]
GAMES: Games = {
    game.id: game for game in (QuestOfDestiny(), EttesEternal(), RuneQuest(), FifthEdition(), AnyGame())
}


def game_named(system: str, games: Games = GAMES) -> Game:
    if system not in games:
        raise Refusal(f"unknown system {quoted(system)}: use {listed(list(games), 'or')}")
    return games[system]
