"""What the players may see. It is built as if the hidden were not there at all."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from tracker.model import timers, turns
from tracker.model.encounter import Encounter
from tracker.model.log import Entry
from tracker.model.naming import split_number
from tracker.rules.combatant import Combatant, Side
from tracker.rules.fields import counted
from tracker.rules.game import Game

_MARK = re.compile(r"\{\{|\{([0-9]{1,18})\}")


class Row(NamedTuple):
    name: str
    side: Side
    health: str
    effects: tuple[str, ...]
    down: bool
    turn: str
    """“Now”, “Next” or nothing."""


class View(NamedTuple):
    clock: str
    rows: tuple[Row, ...]


def public_names(encounter: Encounter) -> dict[int, str]:
    """By id, for all but the hidden. Numbers close up over those whom the players do not know of."""
    everyone = encounter.everyone()
    unseen: dict[str, list[int]] = defaultdict(list)
    seen: dict[str, int] = defaultdict(int)
    for each in everyone:
        stem, number = split_number(each.name.casefold())
        if each.hidden or each.public_name:
            unseen[stem].append(number or 1)
        else:
            seen[stem] += 1
    names = {}
    for each in everyone:
        if each.hidden:
            continue
        stem, number = split_number(each.name)
        gaps = unseen.get(stem.casefold())
        if each.public_name or number is None or not gaps:
            names[each.id] = each.public_name or each.name
        elif seen[stem.casefold()] == 1:
            names[each.id] = stem
        else:
            names[each.id] = f"{stem} {number - sum(gap < number for gap in gaps)}"
    return names


def health_in_words(game: Game, combatant: Combatant) -> str:
    if game.is_down(combatant):
        return game.status(combatant)[0]
    share = combatant.hp / combatant.max_hp
    return (
        "Unhurt"
        if share >= 1
        else "Hurt"
        if share > 0.5
        else "Badly hurt"
        if share > 0.25
        else "Near collapse"
    )


def view(encounter: Encounter) -> View:
    game, names = encounter.game, public_names(encounter)
    queue = [each for each in turns.upcoming(encounter) if not each.hidden]
    active = encounter.find(encounter.active)
    clock = encounter.now
    if active and not active.hidden:
        queue = [active, *[each for each in queue if each is not active]]
    elif active and queue:
        # During a hidden turn the players see what they would if it had been nobody's.
        clock = queue[0].due or clock
    marks = dict(zip((each.id for each in queue), ("Now", "Next"), strict=False)) if active else {}
    rows = []
    for each in encounter.listed():
        if each.hidden:
            continue
        down = game.is_down(each)
        health = (
            f"{each.hp}/{each.max_hp}" if each.side == "party" and not down else health_in_words(game, each)
        )
        rows.append(
            Row(names[each.id], each.side, health, _effects(encounter, each), down, marks.get(each.id, ""))
        )
    return View(encounter.clock(clock), tuple(rows))


def _effects(encounter: Encounter, bearer: Combatant) -> tuple[str, ...]:
    shown = ["Delaying"] if bearer.delaying else []
    for condition in bearer.conditions:
        # A duration in turns would name, or by its absence betray, whoever it is timed by.
        if condition.lasts == "rounds" and condition.timer:
            shown.append(f"{condition} ({counted(timers.rounds_left(encounter, condition.timer), 'round')})")
        else:
            shown.append(str(condition))
    return (*shown, *(damage.type for damage in bearer.persistent))


def public_log(encounter: Encounter) -> Iterator[Entry]:
    names = public_names(encounter)

    def filled(mark: re.Match[str]) -> str:
        return "{" if mark[1] is None else names.get(int(mark[1]), "Someone")

    for entry in encounter.log:
        if entry.public and all(who in names for who in entry.who):
            yield Entry(_MARK.sub(filled, entry.public), entry.round, entry.kind)
