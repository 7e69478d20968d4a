"""A request of the `resolve` and `odds` commands."""

import re
from collections.abc import Sequence
from functools import cache, reduce
from operator import or_
from random import Random
from typing import Any, Literal, NamedTuple

import msgspec

from tracker.dice.notation import Dice, DiceError
from tracker.dice.rolling import Roll, from_faces, from_sum, throw
from tracker.errors import Refusal, quoted
from tracker.games.catalogue import game_named
from tracker.model.logging_referee import LoggingReferee
from tracker.rules.attack import Bout
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.referee import OUTCOME, Grade, Offer
from tracker.rules.resolution import bout_between
from tracker.schema.fields import Block
from tracker.storage import json_file
from tracker.storage.migrations.upgrade import Upgrade
from tracker.words import listed

Rolls = dict[str, int | list[int]]


class Request(NamedTuple):
    game: Game
    bout: Bout
    reaction: str
    rolls: msgspec.Raw
    outcome: str = ""
    """The GM's word, for an attack that no roll decides."""


class _System(msgspec.Struct):
    system: str


@cache
def _request_type(game: Game) -> Any:
    reaction = [("reaction", str, "none")] if game.attack_types[0].reaction_names else []
    is_said = any(kind.may_be_left_to_gm for kind in game.attack_types)
    outcome: list[Any] = [(OUTCOME, Literal["", "hit", "miss"], "")] * is_said
    choices = msgspec.defstruct("Choices", [*reaction, *outcome], bases=(game.choices_type,))
    fields: list[Any] = [
        ("system", str),
        ("attack", reduce(or_, game.attack_types)),
        ("attacker", game.stats_type, msgspec.field(default_factory=game.stats_type)),
        ("defender", game.stats_type, msgspec.field(default_factory=game.stats_type)),
        ("choices", choices, msgspec.field(default_factory=choices)),
        ("options", game.options_type, msgspec.field(default_factory=game.options_type)),
        ("rolls", msgspec.Raw, msgspec.Raw(b"{}")),
    ]
    return msgspec.defstruct("Request", fields, bases=(Block,))


def read_request(line: bytes) -> Request:
    game = game_named(json_file.decode(line, _System).system)
    plain = json_file.decode(line, dict[str, msgspec.Raw])
    if "attack" in plain:  # It may be in the form of any release.
        plain["attack"] = msgspec.Raw(
            json_file.encode(Upgrade(1).attack(json_file.decode_plain(plain["attack"]), game.id))
        )
    asked = json_file.decode(json_file.encode(plain), _request_type(game))
    game = game.set_up(asked.options)
    attacker = game.recruit("The attacker", 1, "neutral", id=1, stats=asked.attacker)
    defender = game.recruit("The defender", 1, "neutral", id=2, stats=asked.defender)
    bout = bout_between(game, attacker, asked.attack, defender, asked.choices, asked.options)
    reaction, known = getattr(asked.choices, "reaction", "none"), asked.attack.reaction_names
    offered = [offer.key for offer in asked.attack.reactions(bout)]
    if known and not _is_among(reaction, known):
        raise Refusal(f"choices.reaction: {quoted(reaction)} is not {listed(known, 'or')}")
    if offered and reaction not in offered:
        raise Refusal(
            f"choices.reaction: this defender cannot {reaction} this {asked.attack.title.lower()} attack; "
            f"it may choose {listed(offered, 'or')}"
        )
    outcome, why = getattr(asked.choices, OUTCOME, ""), asked.attack.left_to_gm(bout)
    if why and not outcome:
        raise Refusal(f"choices.outcome: this attack {why}, so say whether it is a hit or a miss")
    if outcome and not why:
        raise Refusal("choices.outcome: this attack's own roll decides whether it lands")
    return Request(game, bout, reaction, asked.rolls, outcome)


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
        known = (*request.bout.attack.roll_names, "extra_#")
        for name in self._given:
            if not _is_among(name, known):
                raise Refusal(f"rolls: unknown field {quoted(name)}; use {listed(known, 'or')}")
        self._reaction, self._outcome = request.reaction, request.outcome
        self.made: Rolls = {}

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
        self.made[name] = list(roll.faces) if dice.mixed_signs else abs(roll.natural)
        return roll

    def check(self, name: str, label: str, dice: Dice, by: Combatant, grade: Grade, bonus: int = 0) -> Roll:
        return self.roll(name, label, dice, by, bonus)

    def counts_as(self, name: str, face: int) -> None:
        self.made[name] = face

    def choose(self, name: str, label: str, offers: Sequence[Offer], suggested: Offer) -> Offer:
        return next(
            offer for offer in offers if offer.key == (self._outcome if name == OUTCOME else self._reaction)
        )
