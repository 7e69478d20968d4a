"""`resolve` and `odds`: one request a line in, one reply a line out."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from tracker.analysis.odds import OddsOf
from tracker.cli.input_lines import LONGEST_LINE, numbered_lines
from tracker.cli.requests import GivenRolls, Request, read_request
from tracker.errors import Refusal
from tracker.rules.referee import OUTCOME
from tracker.rules.resolution import resolve
from tracker.storage import disk

Reply = dict[str, Any]


def resolved(request: Request, random: Random) -> Reply:
    referee = GivenRolls(request, random)
    strike = resolve(request.game, request.bout, referee)
    healing, amount = request.bout.attack.is_friendly, strike.amount or 0
    return {
        "outcome": strike.verdict.outcome,
        "critical": strike.verdict.critical,
        "damage": 0 if healing else amount,
        "healing": amount if healing else 0,
        "effects": sorted(strike.verdict.follow_ups),
        "rolls": referee.made,
        "steps": list(referee.take_working()),
    }


def odds_of(request: Request) -> Reply:
    odds = OddsOf(request.game, request.bout, {OUTCOME: request.outcome}).against(request.reaction)
    amounts, nothing = {str(amount): str(chance) for amount, chance in odds.damage.items()}, {"0": "1"}
    healing = request.bout.attack.is_friendly
    return {
        "outcomes": {outcome: str(chance) for outcome, chance in odds.outcomes.items() if chance},
        "critical": str(odds.critical),
        "damage": nothing if healing else amounts,
        "healing": amounts if healing else nothing,
    }


def resolve_command(arguments: Namespace) -> int:
    random = Random(arguments.seed)
    return _answer_each(arguments.file, lambda request: resolved(request, random))


def odds_command(arguments: Namespace) -> int:
    return _answer_each(arguments.file, odds_of)


def _answer_each(path: Path | None, answer: Callable[[Request], Reply]) -> int:
    status = 0
    for _, line in _lines(path):
        try:
            if len(line) > LONGEST_LINE:
                raise Refusal("the request is longer than 1 MB")
            reply = answer(read_request(line))
        except Refusal as refusal:
            reply, status = {"error": str(refusal)}, 1
        print(json.dumps(reply, ensure_ascii=False), flush=True)
    return status


def _lines(path: Path | None) -> Iterator[tuple[int, bytes]]:
    if path is None or str(path) == "-":
        yield from numbered_lines(sys.stdin.buffer)
        return
    try:
        file = path.open("rb")
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {disk.why(error)}.") from None
    with file:
        yield from numbered_lines(file)
