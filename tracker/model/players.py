"""What the players may see. It is built as if the hidden were not there at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model import groups, players_timeline, timers, turns
from tracker.model.encounter import Encounter
from tracker.model.log import Entry, Log
from tracker.model.naming import Namer, split_number
from tracker.model.players_choices import EVERYTHING, Shown
from tracker.model.players_secrets import past_hidden_turns, without_secrets
from tracker.model.players_timeline import Step, is_their_own
from tracker.rules import hitpoints, points
from tracker.rules.balance import Balance, balance_in
from tracker.rules.combatant import Combatant, Side
from tracker.rules.game import Game
from tracker.rules.vocabulary import SURPRISED
from tracker.words import counted

_MARK = re.compile(r"\{\{|\{([0-9]{1,18})\}")
_RESULT_LINES = 3


class Row(NamedTuple):
    name: str
    side: Side
    health: str
    effects: tuple[str, ...]
    down: bool
    turn: str
    """“Now”, “Next” or nothing."""
    wounds: tuple[str, ...] = ()
    """Its hit locations that are hurt, the gravest first."""
    status: tuple[str, ...] = ()
    """Its injuries, and how near it is to dying."""
    points: tuple[str, ...] = ()
    due: str = ""
    """The round and segment of its next turn on a timeline."""
    portrait: str = ""


class View(NamedTuple):
    clock: str
    rows: tuple[Row, ...]
    timeline: tuple[Step, ...] = ()
    balance: Balance | None = None
    result: tuple[str, ...] = ()
    """The latest lines of the players' log, the oldest first."""
    game: str = ""
    """Its name, if the GM gave it one."""


def public_names(encounter: Encounter) -> dict[int, str]:
    """By id, for all but the hidden. Numbers close up over those whom the players do not know of."""
    everyone = sorted(encounter.everyone(), key=lambda each: each.id)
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
        if each.hidden or each.public_name:
            continue
        stem, number = split_number(each.name)
        gaps = unseen.get(stem.casefold())
        if number is None or not gaps:
            names[each.id] = each.name
        elif seen[stem.casefold()] == 1:
            names[each.id] = stem
        else:
            names[each.id] = f"{stem} {number - sum(gap < number for gap in gaps)}"
    disguises = {each.id: each.public_name for each in everyone if each.public_name and not each.hidden}
    namer, wearers = Namer(names.values(), ()), Counter(map(str.casefold, disguises.values()))
    return names | {
        who: namer.name(name, one_of_several=wearers[name.casefold()] > 1) for who, name in disguises.items()
    }


def health_in_words(game: Game, combatant: Combatant) -> str:
    if game.is_down(combatant):
        return game.status(combatant)[0]
    if not combatant.max_hp:
        return ""
    share = hitpoints.health(combatant)
    return (
        "Unhurt"
        if share >= 1
        else "Hurt"
        if share > 0.5
        else "Badly hurt"
        if share > 0.25
        else "Near collapse"
    )


def _clock(encounter: Encounter) -> str:
    if not encounter.ambush_is_unseen:
        return encounter.clock()
    return replace(encounter, surprise=False).clock((max(1, encounter.round - 1), encounter.now[1]))


def view(encounter: Encounter, shown: Shown = EVERYTHING) -> View:
    encounter = past_hidden_turns(encounter)
    known, names = without_secrets(encounter), public_names(encounter)
    game, unseen = encounter.game, encounter.ambush_is_unseen
    marks = _turn_marks(known)
    has_timeline = shown.timeline and encounter.order.timeline and encounter.round > 0
    dues = players_timeline.dues(known) if has_timeline else {}
    castings = defaultdict(list)
    for casting in known.castings if shown.timeline else ():
        castings[casting.who].append(players_timeline.casting_in_words(known, casting))
    rows = tuple(
        Row(
            names[each.id],
            each.side,
            _health(game, each, shown),
            (*castings.get(each.id, ()), *_effects(encounter, each, unseen)),
            game.is_down(each),
            marks.get(each.id, ""),
            _wounds(game, each) if shown.wounds else (),
            _status(game, each) if shown.wounds else (),
            _points(game, each, shown),
            dues.get(each.id, ""),
            each.portrait if shown.portraits and not each.public_name else "",
        )
        for each in known.listed()
    )
    return View(
        _clock(encounter),
        rows,
        players_timeline.steps(known, names) if has_timeline else (),
        balance_in(encounter.options) if shown.balance else None,
        _last_result(encounter, names) if shown.result else (),
        game.own_name,
    )


def _turn_marks(known: Encounter) -> dict[int, str]:
    """A mob's members are marked together."""
    now = {each.id for each in players_timeline.acting(known)}
    later = [each for each in turns.upcoming(known) if each.id not in now]
    queue = [now] * bool(now)
    for row in groups.rows(later)[:2]:
        queue.append({each.id for each in row if each.due == row[0].due})
    return {who: mark for ids, mark in zip(queue, ("Now", "Next"), strict=False) for who in ids}


def _health(game: Game, combatant: Combatant, shown: Shown) -> str:
    if combatant.schedule:
        return ""
    if combatant.side != "party":
        return health_in_words(game, combatant)
    in_words = combatant.locations or not combatant.max_hp or game.is_down(combatant)
    text = health_in_words(game, combatant) if in_words else f"{combatant.hp}/{combatant.max_hp}"
    return (
        f"{text} +{combatant.temp_hp}".lstrip()
        if shown.temporary and combatant.temp_hp and not combatant.dead
        else text
    )


def _points(game: Game, combatant: Combatant, shown: Shown) -> tuple[str, ...]:
    if combatant.side != "party" or combatant.dead:
        return ()
    return tuple(
        f"{pool.short} {pool.left}/{pool.maximum}" if pool.maximum else f"{pool.short} {pool.left}"
        for pool in points.shown(game, combatant)
        if (shown.uses if pool.key.startswith(points.USES) else shown.points)
        if (pool.resource.name not in game.card_points if pool.is_the_games else is_their_own(combatant))
    )


def _status(game: Game, combatant: Combatant) -> tuple[str, ...]:
    """The party's, short of what its health and its wounds say."""
    if combatant.side != "party":
        return ()
    places = tuple(f"{place.name} " for place in combatant.locations)
    return tuple(
        each for each in game.status(combatant)[game.is_down(combatant) :] if not each.startswith(places)
    )


def _wounds(game: Game, combatant: Combatant) -> tuple[str, ...]:
    """The party's are in figures, and the others' in words."""
    if game.anatomy is None or combatant.dead:
        return ()
    return tuple(
        place.in_figures if combatant.side == "party" else f"{place.name} {game.anatomy.wound(place)}"
        for place in hitpoints.gravest_wounds(combatant)
    )


def _effects(encounter: Encounter, bearer: Combatant, ambush_is_unseen: bool) -> tuple[str, ...]:
    shown = ["Delaying"] if bearer.delaying else []
    for effect in sorted(bearer.effects, key=lambda each: bool(each.persistent)):
        if effect.secret or (ambush_is_unseen and effect.name == SURPRISED):
            continue
        text = effect.name if effect.persistent else str(effect)
        # A duration in turns would name, or by its absence betray, whoever it is timed by.
        if effect.lasts == "rounds" and effect.timer:
            text += f" ({counted(timers.rounds_left(encounter, effect.timer), 'round')})"
        shown.append(text)
    return tuple(shown)


def public_log(encounter: Encounter) -> Iterator[Entry]:
    log, names = encounter.log, public_names(encounter)
    for line, entry in enumerate(log):
        if _is_public(entry, names):
            yield Entry(log.marked(line, _public_text(log, line, names)), kind=entry.kind)


def _is_public(entry: Entry, names: Mapping[int, str]) -> bool:
    return bool(entry.public) and all(who in names for who in entry.who)


def _public_text(log: Log, line: int, names: Mapping[int, str]) -> str:
    def filled(mark: re.Match[str]) -> str:
        return "{" if mark[1] is None else names.get(int(mark[1]), "Someone")

    entry = log[line]
    # To call it a correction would betray a line that they were never shown.
    corrects = (
        entry.corrects is not None and 0 <= entry.corrects < line and _is_public(log[entry.corrects], names)
    )
    return "Correction: " * corrects + _MARK.sub(filled, entry.public)


def _last_result(encounter: Encounter, names: Mapping[int, str]) -> tuple[str, ...]:
    """The latest things that were seen to happen, in this round or the one before, and that still stand."""
    log, rounds = encounter.log, 0
    lines: list[str] = []
    for line in reversed(range(encounter.began_at, len(log))) if encounter.round else ():
        if _is_public(entry := log[line], names):
            rounds += entry.kind == "round"
            if entry.kind == "event" and not log.is_struck(line):
                lines.insert(0, _public_text(log, line, names))
            if len(lines) == _RESULT_LINES or rounds == 2:
                break
    return tuple(lines)
