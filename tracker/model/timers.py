"""When conditions run out."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.rules.combatant import Combatant
from tracker.rules.effects import SURPRISED, Condition, Timer
from tracker.words import counted


def timer_for(draft: Draft, condition: Condition, turn_of: int) -> Timer | None:
    if condition.lasts == "removed":
        return None
    if condition.lasts != "rounds":
        return Timer(condition.lasts, turn_of)
    if not draft.running:
        return Timer("moment", None, (1 + condition.rounds, 1))
    return Timer("moment", draft.active, draft.order.rounds_later(draft.now, condition.rounds))


def _revise(draft: Draft, revised: Callable[[Timer], Timer | None]) -> None:
    """Put each timer through `revised`, and end the conditions for which it gives None."""
    for bearer in [each for each in draft.combatants.values() if each.conditions]:
        kept = []
        for condition in bearer.conditions:
            timer = condition.timer and revised(condition.timer)
            if timer is condition.timer:
                kept.append(condition)
            elif timer:
                kept.append(replace(condition, timer=timer))
            else:
                if condition.name == SURPRISED and draft.ambush_is_unseen:
                    draft.referee.annotate(public="")
                draft.referee.announce("{} ends on {}", condition.name, bearer)
        if tuple(kept) != bearer.conditions:
            draft.put(replace(bearer, conditions=tuple(kept)))


def action_comes(draft: Draft, who: int, *, starts_turn: bool) -> None:
    """Also for a turn that is skipped: a timer does not wait for the dead."""

    def revised(timer: Timer) -> Timer | None:
        if timer.ends == "moment":
            if timer.moment != draft.now:
                return timer if draft.now < timer.moment else None
            places = list(draft.combatants)
            return timer if timer.turn_of and places.index(who) < places.index(timer.turn_of) else None
        if timer.turn_of != who or not starts_turn:
            return timer
        return replace(timer, armed=True) if timer.ends == "end" else None

    _revise(draft, revised)


def turn_is_over(draft: Draft, who: int) -> None:
    _revise(draft, lambda timer: None if timer.armed and timer.turn_of == who else timer)


def end_all(draft: Draft) -> None:
    _revise(draft, lambda _: None)


def hand_over(draft: Draft, leavers: Mapping[int, Combatant]) -> None:
    """Timers that wait for someone who is leaving end when its turn would have come."""
    behind: dict[int, int | None] = {}
    staying = None
    for who in reversed(draft.combatants):
        behind[who], staying = staying, staying if who in leavers else who

    def revised(timer: Timer) -> Timer | None:
        if (leaver := leavers.get(timer.turn_of or 0)) is None:
            return timer
        if timer.ends == "moment":
            moment = timer.moment
        elif leaver.due is None:
            moment = draft.order.first_due(leaver, 1)
        elif not leaver.mid_turn or timer.armed or leaver.delaying:
            moment = leaver.due
        elif draft.order.timeline:
            moment = draft.order.postponed(draft.now, leaver.recovery)
        else:
            moment = (draft.now[0] + 1, 1)
        heir = behind[leaver.id]
        return Timer("moment", heir, moment if heir else (moment[0], moment[1] + 1))

    _revise(draft, revised)


def follow_new_order(draft: Draft) -> None:
    """A duration in rounds keeps its last round, and ends at the step in which its giver now acts."""

    def revised(timer: Timer) -> Timer | None:
        giver = draft.combatants.get(timer.turn_of or 0)
        step = giver.due[1] if giver and giver.due and draft.order.timeline else 1
        if timer.ends != "moment" or timer.moment[1] == step:
            return timer
        if giver is None and timer.moment[0] <= draft.now[0]:
            return replace(timer, moment=(draft.now[0] + 1, 1))  # It was to last until later in this round.
        return replace(timer, moment=(timer.moment[0], step))

    _revise(draft, revised)


def rounds_left(encounter: Encounter, timer: Timer) -> int:
    """Counting a part of a round as one."""
    if not encounter.round:
        return max(1, timer.moment[0] - 1)
    places = {each.id: place for place, each in enumerate(encounter.combatants)}
    now = (encounter.now[1], places.get(encounter.active or 0, 0))
    ends = (timer.moment[1], places.get(timer.turn_of or 0, 0))
    return max(1, timer.moment[0] - encounter.round + (now < ends))


def time_left(encounter: Encounter, bearer: Combatant, condition: Condition, *, brief: bool = False) -> str:
    timer = condition.timer
    if timer is None:
        return "" if brief else "until removed"
    if timer.ends == "moment":
        rounds = rounds_left(encounter, timer)
        return f"{rounds}r" if brief else f"{counted(rounds, 'round')} left"
    whose = "own" if timer.turn_of == bearer.id else f"{encounter[timer.turn_of or 0]}'s"
    if brief:
        return f"till {'its' if whose == 'own' else whose} turn{' ends' * (timer.ends == 'end')}"
    turn = "turn" if timer.armed else "next turn"
    return f"until the {timer.ends} of {'its own' if whose == 'own' else whose} {turn}"
