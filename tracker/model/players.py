"""What the players may see. It is built as if the hidden were not there at all."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll, from_faces
from tracker.model import roster, timers, turns
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.log import Entry
from tracker.model.naming import Namer, split_number
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant, Side
from tracker.rules.game import Game
from tracker.rules.referee import Referee, Unanswered
from tracker.rules.vocabulary import SURPRISED
from tracker.words import counted

_MARK = re.compile(r"\{\{|\{([0-9]{1,18})\}")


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


class View(NamedTuple):
    clock: str
    rows: tuple[Row, ...]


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


class _NoDice(Referee):
    def roll(self, name: str, label: str, dice: Dice, by: Combatant, bonus: int = 0) -> Roll:
        if dice.terms:
            raise Unanswered(label)
        return from_faces(dice, (), bonus)


def _past_hidden_turns(encounter: Encounter) -> Encounter:
    """During a hidden turn: the fight as it would stand without the hidden, short of any new roll."""
    active = encounter.find(encounter.active)
    if not (active and active.hidden):
        return encounter
    draft = Draft(encounter, _NoDice())
    roster.remove(draft, [each.id for each in encounter.combatants if each.hidden])
    with suppress(Unanswered):
        draft.sustainers.clear()  # What the hidden sustain on others is there to be seen.
        turns.advance(draft)
    return draft.snapshot()


def _clock(encounter: Encounter) -> str:
    if not encounter.ambush_is_unseen:
        return encounter.clock()
    return replace(encounter, surprise=False).clock((max(1, encounter.round - 1), encounter.now[1]))


def view(encounter: Encounter) -> View:
    encounter = _past_hidden_turns(encounter)
    game, names, unseen = encounter.game, public_names(encounter), encounter.ambush_is_unseen
    queue = [each for each in turns.upcoming(encounter) if not each.hidden]
    if active := encounter.find(encounter.active):
        queue = [active, *[each for each in queue if each is not active]]
    marks = dict(zip((each.id for each in queue), ("Now", "Next"), strict=False))
    rows = []
    for each in encounter.listed():
        if each.hidden:
            continue
        rows.append(
            Row(
                names[each.id],
                each.side,
                _health(game, each),
                _effects(encounter, each, unseen),
                game.is_down(each),
                marks.get(each.id, ""),
                _wounds(game, each),
            )
        )
    return View(_clock(encounter), tuple(rows))


def _health(game: Game, combatant: Combatant) -> str:
    if combatant.side == "party" and not (combatant.locations or game.is_down(combatant)):
        return f"{combatant.hp}/{combatant.max_hp}"
    return health_in_words(game, combatant)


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
    names = public_names(encounter)

    def filled(mark: re.Match[str]) -> str:
        return "{" if mark[1] is None else names.get(int(mark[1]), "Someone")

    for entry in encounter.log:
        if entry.public and all(who in names for who in entry.who):
            yield Entry(_MARK.sub(filled, entry.public), kind=entry.kind)
