"""A format for fifth edition that is only as much as the way in needs: `@ name | hitpoints | remark`."""

import json
from functools import partial

from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.rules.ability import Ability, Action, Option
from tracker.rules.formats import BY_HAND, Format, Found, Item
from tracker.rules.vocabulary import Remind

FIFTH = GAMES["5e"]


def _read(name, hp, remark="", *, look_up):
    source = f"@ {name} | {hp} | {remark}"
    if hp == "spell":
        return Found(Action(name=name), source, options=(Option(name="Higher slot", using=name),))
    if not hp.lstrip("-").isdigit():
        raise Refusal(f"“{hp}” is no number")
    if remark.startswith("casts "):
        known = look_up(remark.removeprefix("casts "))
        spells = tuple(each for each in known if isinstance(each, Ability))
        return Found(FIFTH.recruit(name, int(hp), abilities=spells, options=tuple(known[1:])), source)
    odd = (Action(name="Oddity", steps=(Remind(text=BY_HAND + remark),)),) * bool(remark)
    return Found(
        FIFTH.recruit(name, int(hp), abilities=odd), source, (remark,) * bool(remark), ("It is a toy.",)
    )


def _item(cells):
    return Item(cells[0], partial(lambda cells, look_up: _read(*cells, look_up=look_up), cells))


class Toy(Format):
    name = "a toy list"

    def in_text(self, text):
        lines = [line[2:].split(" | ") for line in text.splitlines() if line.startswith("@ ")]
        return list(map(_item, lines))

    def in_json(self, data):
        return list(map(_item, data.get("toys", ()))) if isinstance(data, dict) else ()


def offer_it(monkeypatch):
    monkeypatch.setattr(type(FIFTH), "formats", lambda self: (Toy(),))


def toys(*rows):
    return json.dumps({"toys": rows})
