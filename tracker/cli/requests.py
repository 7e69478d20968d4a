"""A request of the `resolve` and `odds` commands."""

import re
from collections.abc import Sequence
from functools import cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from tracker.dice.notation import Dice, DiceError
from tracker.dice.rolling import Roll, from_faces, from_sum, throw
from tracker.errors import Refusal, quoted
from tracker.games.catalogue import game_named
from tracker.model.logging_referee import LoggingReferee
from tracker.rules.attack import Bout
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.reading import attack_type
from tracker.rules.referee import Grade, Offer
from tracker.schema.fields import Block
from tracker.storage import json_file
from tracker.words import listed

Rolls = dict[str, int | list[int]]


class Request(NamedTuple):
    game: Game
    bout: Bout
    reaction: str
    rolls: msgspec.Raw


class _System(msgspec.Struct):
    system: str


@cache
def _request_type(game: Game) -> Any:
    reaction = [("reaction", str, "none")] if game.reaction_names else []
    choices = msgspec.defstruct("Choices", reaction, bases=(game.choices_type,))
    fields: list[Any] = [
        ("system", str),
        ("attack", attack_type(game)),
        ("attacker", game.stats_type, msgspec.field(default_factory=game.stats_type)),
        ("defender", game.stats_type, msgspec.field(default_factory=game.stats_type)),
        ("choices", choices, msgspec.field(default_factory=choices)),
        ("options", game.options_type, msgspec.field(default_factory=game.options_type)),
        ("rolls", msgspec.Raw, msgspec.Raw(b"{}")),
    ]
    return msgspec.defstruct("Request", fields, bases=(Block,))


def read_request(line: bytes) -> Request:
    game = game_named(json_file.decode(line, _System).system)
    asked = json_file.decode(line, _request_type(game))
    attacker = game.recruit("The attacker", 1, "neutral", id=1, stats=asked.attacker)
    defender = game.recruit("The defender", 1, "neutral", id=2, stats=asked.defender)
    bout = Bout(attacker, asked.attack, defender, asked.choices, asked.options)
    reaction = getattr(asked.choices, "reaction", "none")
    offered = [offer.key for offer in game.reactions(bout)]
    if game.reaction_names and not _is_among(reaction, game.reaction_names):
        raise Refusal(f"choices.reaction: {quoted(reaction)} is not {listed(game.reaction_names, 'or')}")
    if offered and reaction not in offered:
        raise Refusal(
            f"choices.reaction: this defender cannot {reaction} this {asked.attack.title.lower()} attack; "
            f"it may choose {listed(offered, 'or')}"
        )
    return Request(game, bout, reaction, asked.rolls)


def _is_among(name: str, names: Sequence[str]) -> bool:
    """In `names`, `#` stands for a number."""
    return "#" not in name and re.sub(r"[0-9]+$", "#", name) in names


class GivenRolls(LoggingReferee):
    """Answers from a request, rolling whatever it leaves out."""

    def __init__(self, request: Request, random: Random) -> None:
        super().__init__(random)
        try:
            self._given = json_file.decode(request.rolls, Rolls)
        except Refusal:
            raise Refusal("rolls: each roll is a whole number or a list of faces") from None
        for name in self._given:
            if not _is_among(name, request.game.roll_names):
                raise Refusal(
                    f"rolls: unknown field {quoted(name)}; use {listed(request.game.roll_names, 'or')}"
                )
        self._reaction = request.reaction
        self.used: Rolls = {}

    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        if not dice.terms:
            return from_faces(dice, (), bonus)
        given = self._given.get(name)
        try:
            if isinstance(given, int):
                roll = from_sum(dice, given, bonus)
            else:
                faces = throw(dice, self._random) if given is None else given
                roll = from_faces(dice, faces, bonus, typed=given is not None)
        except DiceError as error:
            raise Refusal(f"rolls.{name}: {error}") from None
        self.used[name] = list(roll.faces) if dice.mixed_signs else abs(roll.natural)
        return roll

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return self.roll(name, label, dice, by, bonus)

    def counts_as(self, name: str, face: int) -> None:
        self.used[name] = face

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        return next(offer for offer in offers if offer.key == self._reaction)
