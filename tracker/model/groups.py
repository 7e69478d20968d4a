"""A group acts as one: it has one initiative, one place in the list and one Recovery Time.

A folded group is a mob, which also has one row and one turn.
"""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from tracker.model import effects
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import Moment


def key(combatant: Combatant) -> str:
    """Empty for one who is in no group."""
    return combatant.group.strip().casefold()


def mob_key(combatant: Combatant) -> str:
    """Empty for one who is in no mob."""
    return key(combatant) if combatant.folded else ""


def title(mob: Sequence[Combatant]) -> str:
    """Such as “Goblin ×6”."""
    return f"{mob[0].group.strip()} ×{len(mob)}"


def rows(combatants: Iterable[Combatant]) -> list[list[Combatant]]:
    """Each alone, but for a mob, which stands where its first member does."""
    first, mobs = heads(combatants)
    return [mobs.get(each.id) or [each] for each in first]


def heads(combatants: Iterable[Combatant]) -> tuple[list[Combatant], dict[int, list[Combatant]]]:
    """The first of each of the `rows`, and by that one's id the members of each row that has several."""
    first = list(combatants)
    mobs: dict[str, list[Combatant]] = {}
    for each in [each for each in first if each.folded and key(each)]:
        mobs.setdefault(key(each), []).append(each)
    if behind := {each.id for mob in mobs.values() for each in mob[1:]}:
        first = [each for each in first if each.id not in behind]
    return first, {mob[0].id: mob for mob in mobs.values() if len(mob) > 1}


def is_acting(state: Encounter | Draft, combatant: Combatant) -> bool:
    """Whether it has the turn, alone or with its mob."""
    if state.active is None or state.power:
        return False
    return combatant.id == state.active or (
        combatant.interrupted and _shares_turn(state, state[state.active], combatant)
    )


def acting(state: Encounter | Draft) -> list[Combatant]:
    """All who have the turn, in the order of the list."""
    if state.active is None or state.power:
        return []
    if not (active := state[state.active]).folded:
        return [active]
    everyone = state.combatants.values() if isinstance(state, Draft) else state.combatants
    return [
        each
        for each in everyone
        if each is active or (each.interrupted and _shares_turn(state, active, each))
    ]


def yet_to_join(draft: Draft, active: Combatant) -> list[Combatant]:
    """Those of its mob who are due now, and whose action has not begun."""
    return [
        each
        for each in draft.combatants.values()
        if each.id != active.id and not each.interrupted and _shares_turn(draft, active, each)
    ]


def _shares_turn(state: Encounter | Draft, active: Combatant, other: Combatant) -> bool:
    is_due = other.due is not None and other.due <= state.now
    return is_due and bool(mob_key(other)) and mob_key(other) == mob_key(active)


def mates(state: Encounter | Draft, combatant: Combatant) -> list[Combatant]:
    if not (own := key(combatant)):
        return []
    everyone = state.combatants.values() if isinstance(state, Draft) else state.combatants
    return [each for each in everyone if each.id != combatant.id and each.group and key(each) == own]


def members(draft: Draft, combatant: Combatant) -> list[Combatant]:
    """It and its mates, in the order of the list."""
    own = key(combatant)
    return [each for each in draft.combatants.values() if key(each) == own] if own else [combatant]


def next_due(state: Encounter | Draft, combatant: Combatant) -> Moment | None:
    """When its group next acts on a timeline, if that is settled. One who was put off falls in again."""
    game = state.game
    ahead = [
        mate.due
        for mate in (mates(state, combatant) if state.order.timeline else ())
        if mate.due and mate.due > state.now
        if not (mate.delaying or game.is_down(mate) or effects.setback(game, mate))
    ]
    return min(ahead, default=None)


def bring_along(draft: Draft, combatant: Combatant, due: Moment) -> None:
    """The fallen keep their group's time, so that they act with it once they are healed."""
    for mate in mates(draft, combatant) if draft.order.timeline else ():
        if mate.due and draft.now < mate.due != due and draft.game.is_down(mate):
            draft.put(replace(mate, due=due))


def wait(state: Encounter | Draft, combatant: Combatant) -> int:
    """Its Recovery Time, or that of a mate who has just acted and so set the group's."""
    order, due = state.order, next_due(state, combatant)
    for mate in mates(state, combatant) if due else ():
        if mate.due == due == order.postponed(state.now, order.wait(mate)):
            return order.wait(mate)
    return order.wait(combatant)


def share_recovery(draft: Draft, combatant: Combatant) -> None:
    """Its mates take the Recovery Time that the GM has given it."""
    _share(draft, combatant, draft.order.with_wait)


def share_action(draft: Draft, combatant: Combatant) -> None:
    """Its mates wait as if they had done what it did, which is nothing to those with a time of their own."""
    _share(draft, combatant, draft.order.having_taken)


def _share(draft: Draft, combatant: Combatant, timed: Callable[[Combatant, int], Combatant]) -> None:
    """Those who have just acted wait by the new time instead."""
    order, segments = draft.order, draft.order.wait(combatant)
    for mate in mates(draft, combatant) if order.timeline else ():
        if order.wait(mate) != segments:
            after, setback = timed(mate, segments), effects.setback(draft.game, mate)
            if mate.due == order.postponed(draft.now, order.wait(mate) + setback):
                after = replace(after, due=order.postponed(draft.now, order.wait(after) + setback))
            draft.put(after)
