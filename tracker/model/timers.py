"""When effects run out."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.log_events import EffectEnded
from tracker.rules.combatant import Combatant
from tracker.rules.vocabulary import SURPRISED, Effect, Timer
from tracker.words import counted


def timer_for(draft: Draft, effect: Effect, turn_of: int) -> Timer | None:
    """None for one that outlasts a fight."""
    match effect.lasts:
        case "start" | "end":
            return Timer(effect.lasts, turn_of)
        case "turn":
            return Timer("end", draft.active or turn_of, armed=draft.active is not None)
        case "rounds" if draft.running:
            return Timer("moment", draft.active, draft.order.rounds_later(draft.now, effect.rounds))
        case "rounds":
            return Timer("moment", None, (1 + effect.rounds, 1))
    return Timer("fight") if effect.lasts == "fight" or effect.sustained else None


def started(draft: Draft, combatant: Combatant) -> Combatant:
    """Effects that were written into a stat block start to run as it enters the encounter."""
    effects = tuple(
        each if each.timer else replace(each, timer=timer_for(draft, each, combatant.id))
        for each in combatant.effects
    )
    return combatant if effects == combatant.effects else replace(combatant, effects=effects)


def announce_end(draft: Draft, bearer: Combatant, effect: Effect) -> None:
    if effect.secret or (effect.name == SURPRISED and draft.ambush_is_unseen):
        draft.referee.annotate(public="")
    draft.referee.announce(
        "{} ends on {}", f"Persistent {effect.name}" if effect.persistent else effect.name, bearer
    )
    if draft.recorder:
        draft.recorder.record_if_it_follows(bearer.id, EffectEnded(effect=effect))


def _revise(
    draft: Draft, revised: Callable[[Timer], Timer | None], among: Iterable[Combatant] | None = None
) -> None:
    """Put each timer through `revised`, and end the effects for which it gives None.

    What happens at every turn says `among` whom a timer may change, as most are far from their end.
    """
    for bearer in draft.combatants.values() if among is None else among:
        if bearer.effects:
            for effect in bearer.effects:
                if effect.timer and revised(effect.timer) is not effect.timer:
                    _revise_on(draft, bearer, revised)
                    break


def _revise_on(draft: Draft, bearer: Combatant, revised: Callable[[Timer], Timer | None]) -> None:
    kept = []
    for effect in bearer.effects:
        timer = effect.timer and revised(effect.timer)
        if timer is effect.timer:
            kept.append(effect)
        elif timer:
            kept.append(replace(effect, timer=timer))
        else:
            announce_end(draft, bearer, effect)
    draft.put(replace(bearer, effects=tuple(kept)))


def ending_with_own_turn(draft: Draft, bearer: Combatant) -> list[Effect]:
    """Those that it gave itself for so many rounds. This turn's start is the last that belongs to them."""
    return [each for each in bearer.effects if each.timer == Timer("moment", bearer.id, draft.now)]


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

    _revise(draft, revised, _concerned(draft, who))


def _concerned(draft: Draft, who: int) -> Iterable[Combatant]:
    """Those with a timer that waits for that turn, or for a moment that has come."""
    now = draft.now
    return {
        bearer.id: bearer
        for bearer in draft.combatants.values()
        for effect in bearer.effects
        if (timer := effect.timer)
        and (timer.moment <= now if timer.ends == "moment" else timer.turn_of == who)
    }.values()


def turn_is_over(draft: Draft, who: int) -> None:
    _revise(
        draft, lambda timer: None if timer.armed and timer.turn_of == who else timer, _concerned(draft, who)
    )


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
            moment = draft.order.postponed(draft.now, draft.order.wait(leaver))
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
    places = encounter.places
    now = (encounter.now[1], places.get(encounter.active or 0, 0))
    ends = (timer.moment[1], places.get(timer.turn_of or 0, 0))
    return max(1, timer.moment[0] - encounter.round + (now < ends))


def time_left(encounter: Encounter, bearer: Combatant, effect: Effect, *, brief: bool = False) -> str:
    timer = effect.timer
    if timer is None or timer.ends == "fight":
        return (
            ""
            if brief
            else effect.duration().strip() or ("while sustained" if effect.sustained else "until removed")
        )
    if timer.ends == "moment":
        rounds = rounds_left(encounter, timer)
        return f"{rounds}r" if brief else f"{counted(rounds, 'round')} left"
    whose = "own" if timer.turn_of == bearer.id else f"{encounter[timer.turn_of or 0]}'s"
    if brief:
        return f"till {'its' if whose == 'own' else whose} turn{' ends' * (timer.ends == 'end')}"
    turn = "turn" if timer.armed else "next turn"
    return f"until the {timer.ends} of {'its own' if whose == 'own' else whose} {turn}"
