"""Who comes when on a timeline, as far as the players may know."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import NamedTuple

from tracker.model import groups, turns
from tracker.model.encounter import Encounter, Waiting
from tracker.model.naming import split_number
from tracker.rules.combatant import Combatant, Side
from tracker.rules.vocabulary import Moment

MOST_STEPS = 6


class Mark(NamedTuple):
    text: str
    side: Side


class Step(NamedTuple):
    """A segment in which something happens."""

    heading: str
    marks: tuple[Mark, ...]


def is_their_own(combatant: Combatant) -> bool:
    """Whether the players may know its abilities. Those of the disguised would give them away."""
    return combatant.side == "party" and not combatant.public_name


def acting(encounter: Encounter) -> list[Combatant]:
    """All who have the turn, or else the one whose power has come up."""
    active = encounter.find(encounter.active)
    return groups.acting(encounter) or ([active] if active else [])


def casting_in_words(encounter: Encounter, casting: Waiting) -> str:
    return f"Casting {casting.ability}" if is_their_own(encounter[casting.who]) else "Casting"


def _heading(encounter: Encounter, moment: Moment) -> str:
    """Such as “Segment 4”, or in a later round “Round 3: 4”."""
    if moment[0] == encounter.round:
        return f"{encounter.order.step_name.capitalize()} {moment[1]}"
    return f"Round {moment[0] - encounter.ambush_is_unseen}: {moment[1]}"


def dues(encounter: Encounter) -> dict[int, str]:
    """By id, the round and segment of each next turn, as on the GM's rows."""
    unseen = encounter.ambush_is_unseen
    return {
        each.id: f"{max(1, each.due[0] - unseen)}.{each.due[1]}"
        for each in turns.upcoming(encounter)
        if each.due and not each.delaying
    }


def _counted(marks: Sequence[Mark]) -> tuple[Mark, ...]:
    """Goblin 1 and Goblin 2 become “Goblin ×2”. It goes by the names shown, and never by the GM's groups."""
    found = []
    for (stem, side), run in groupby(marks, lambda mark: (split_number(mark.text)[0], mark.side)):
        first, *others = run
        found.append(Mark(f"{stem} ×{len(others) + 1}", side) if others else first)
    return tuple(found)


def steps(encounter: Encounter, names: Mapping[int, str]) -> tuple[Step, ...]:
    """Of an encounter that has no secrets left in it.

    Another side's Casting Times and Recovery Times are its own numbers, so they are not foretold.
    """
    coming: dict[Moment, list[Mark]] = defaultdict(list)
    now, castings = acting(encounter), encounter.castings
    ready = castings.pop(0) if encounter.power == "due" and castings else None
    for each in now:
        text = f"✦ {ready.ability}" if ready and is_their_own(each) else names[each.id]
        coming[encounter.now].append(Mark(text, each.side))
    for casting in castings:
        if casting.due and is_their_own(encounter[casting.who]):
            coming[casting.due].append(Mark(f"✦ {casting.ability}", "party"))
    for each in turns.upcoming(encounter):
        if each.due and not (each.delaying or groups.is_acting(encounter, each)):
            coming[each.due].append(Mark(names[each.id], each.side))
    for each in () if encounter.power else now[:1]:
        if is_their_own(each) and not each.dead:
            coming[turns.next_due(encounter, each)].append(Mark(f"({names[each.id]})", "party"))
    soonest = sorted(coming)[:MOST_STEPS]
    return tuple(Step(_heading(encounter, moment), _counted(coming[moment])) for moment in soonest)
