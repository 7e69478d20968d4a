"""Short ways to put a question to the rules."""

import json
from random import Random

from tracker.cli.attacks import resolved
from tracker.cli.requests import read_request
from tracker.model import checks
from tracker.rules import points
from tracker.schema.plain import from_plain


def resolve(**request):
    """The reply to one request of the `resolve` command."""
    return resolved(read_request(json.dumps(request).encode()), Random(1))


def result(reply):
    return reply["outcome"], reply["damage"]


def said(lines, text):
    return any(text in line for line in lines)


def left(table, name, pool):
    return points.left(table.game, table[name], pool)


def status(table, name):
    return table.game.status(table[name])


def persistent(table, name):
    return [str(each) for each in table[name].effects if each.persistent]


def turns(table, count):
    """Who has each of the next turns, this one included, as (name, round, segment or pass)."""
    taken = [(table.active, *table.encounter.now)]
    for _ in range(count - 1):
        table.next()
        taken.append((table.active, *table.encounter.now))
    return taken


def check(table, who, rolls, **fields):
    """The log's headline for a check that the GM calls for."""
    asked = from_plain({"name": "Stealth", **fields}, table.game.check_type)
    table.do(checks.make_check, table[who].id, asked, dice=rolls)
    (entry,) = table.encounter.log.since(len(table.encounter.log) - 1)
    return entry.text.removeprefix(f"{who} rolls Stealth: ")
