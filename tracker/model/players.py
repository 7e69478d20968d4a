"""What the players may see. It is built as if the hidden were not there at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model import groups, players_timeline, roster, timers, turns
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.log import Entry
from tracker.model.logging_referee import LoggingReferee
from tracker.model.naming import Namer, split_number
from tracker.model.players_choices import EVERYTHING, Shown
from tracker.model.players_timeline import Step, is_their_own
from tracker.rules import hitpoints, points
from tracker.rules.balance import Balance, balance_in
from tracker.rules.combatant import Combatant, Side
from tracker.rules.game import Game
from tracker.rules.referee import Unanswered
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


def _past_hidden_turns(encounter: Encounter) -> Encounter:
    """During a hidden turn: the fight as it would stand without the hidden, short of any new roll."""
    active = encounter.find(encounter.active)
    if not (active and active.hidden):
        return encounter
    referee = LoggingReferee(Random(0), declared="ask", asks_for=lambda _: True)
    draft = Draft(encounter, referee)
    roster.remove(draft, [each.id for each in encounter.combatants if each.hidden])
    with suppress(Unanswered):
        draft.sustainers.clear()  # What the hidden sustain on others is there to be seen.
        turns.advance(draft)
    return replace(draft.snapshot(), log=encounter.log.extended(referee.entries))


def _without_secrets(encounter: Encounter) -> Encounter:
    """So that no figure that is worked out from it can owe anything to what is hidden."""
    seen = {each.id: _as_known(each) for each in encounter.combatants if not each.hidden}
    if 0 < encounter.round <= 2 and encounter.ambush_is_unseen:
        seen = {who: _unsurprised(encounter, each) for who, each in seen.items()}
    hidden = [roster.departure(encounter.game, each) for each in encounter.combatants if each.hidden]
    return replace(
        encounter,
        combatants=tuple(seen.values()),
        departed=(*encounter.departed, *hidden),
        waiting=tuple(each for each in encounter.waiting if each.who in seen),
    )


def _as_known(combatant: Combatant) -> Combatant:
    """One of the party without its secret effects and traits, but for those that time its own abilities."""
    if combatant.side != "party" or not any(each.secret for each in (*combatant.effects, *combatant.traits)):
        return combatant
    waits = {points.not_ready(each.name) for each in combatant.abilities}
    return replace(
        combatant,
        effects=tuple(each for each in combatant.effects if not each.secret or each.name in waits),
        traits=tuple(each for each in combatant.traits if not each.secret),
    )


def _clock(encounter: Encounter) -> str:
    if not encounter.ambush_is_unseen:
        return encounter.clock()
    return replace(encounter, surprise=False).clock((max(1, encounter.round - 1), encounter.now[1]))


def _unsurprised(encounter: Encounter, combatant: Combatant) -> Combatant:
    """The surprised have no points until their first turn, which would tell of an unseen ambush."""
    if combatant.mid_turn or combatant.due != encounter.order.first_due(combatant, 2):
        return combatant
    effects = tuple(each for each in combatant.effects if each.name != SURPRISED)
    return points.refill(encounter.game, replace(combatant, effects=effects), "turn", "round")


def view(encounter: Encounter, shown: Shown = EVERYTHING) -> View:
    encounter = _past_hidden_turns(encounter)
    known, names = _without_secrets(encounter), public_names(encounter)
    game, unseen = encounter.game, encounter.ambush_is_unseen
    marks = _turn_marks(known)
    has_timeline = shown.timeline and encounter.order.timeline and encounter.round > 0
    dues = _dues(known) if has_timeline else {}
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
    )


def _turn_marks(known: Encounter) -> dict[int, str]:
    """A mob's members are marked together."""
    now = {each.id for each in players_timeline.acting(known)}
    later = [each for each in turns.upcoming(known) if each.id not in now]
    queue = [now] * bool(now)
    for row in groups.rows(later)[:2]:
        queue.append({each.id for each in row if each.due == row[0].due})
    return {who: mark for ids, mark in zip(queue, ("Now", "Next"), strict=False) for who in ids}


def _dues(known: Encounter) -> dict[int, str]:
    return {
        each.id: players_timeline.in_figures(known, each.due)
        for each in turns.upcoming(known)
        if each.due and not each.delaying
    }


def _health(game: Game, combatant: Combatant, shown: Shown) -> str:
    if combatant.schedule:
        return ""
    if combatant.side != "party":
        return health_in_words(game, combatant)
    in_words = combatant.locations or game.is_down(combatant)
    text = health_in_words(game, combatant) if in_words else f"{combatant.hp}/{combatant.max_hp}"
    return (
        f"{text} +{combatant.temp_hp}"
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
        if pool.is_the_games or is_their_own(combatant)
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
    return _made_public(encounter.log, public_names(encounter))


def _made_public(entries: Iterable[Entry], names: Mapping[int, str]) -> Iterator[Entry]:
    def filled(mark: re.Match[str]) -> str:
        return "{" if mark[1] is None else names.get(int(mark[1]), "Someone")

    for entry in entries:
        if entry.public and all(who in names for who in entry.who):
            yield Entry(_MARK.sub(filled, entry.public), kind=entry.kind)


def _last_result(encounter: Encounter, names: Mapping[int, str]) -> tuple[str, ...]:
    """The latest things that were seen to happen, in this round or the one before."""
    log, rounds = encounter.log, 0
    this_fight = range(encounter.began_at, len(log)) if encounter.round else ()
    lines: list[str] = []
    for entry in _made_public((log[index] for index in reversed(this_fight)), names):
        rounds += entry.kind == "round"
        if entry.kind == "event":
            lines.insert(0, entry.text)
        if len(lines) == _RESULT_LINES or rounds == 2:
            break
    return tuple(lines)
