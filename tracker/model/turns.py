"""Passing the turn, with everything that falls due as one ends and the next starts."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects, groups, initiative, timers
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.rules.combatant import MAX_RECOVERY, Combatant
from tracker.rules.effects import Moment
from tracker.rules.game import Game

_due: Any = attrgetter("due")


def takes_turns(game: Game, combatant: Combatant) -> bool:
    """The fallen are skipped, unless they have a check to make, damage to take or wounds to close."""
    if not game.is_down(combatant):
        return True
    if combatant.dead:
        return False
    return bool(combatant.persistent or game.has_check_due(combatant) or effects.regeneration(combatant))


def upcoming(encounter: Encounter) -> list[Combatant]:
    """Who acts after the active combatant, as far as is known now."""
    waiting = [
        each
        for each in encounter.combatants
        if each.due and (each.id != encounter.active or encounter.power) and takes_turns(encounter.game, each)
    ]
    return sorted(waiting, key=_due)


def next_turn(draft: Draft) -> None:
    if not draft.running:
        raise Refusal("The fight has not started. Start it first.")
    if draft.active is None:
        raise Refusal("Nobody is able to act. Heal or add someone, or end the fight.")
    end_action(draft)
    advance(draft)
    if draft.active is None:
        draft.referee.announce("|Nobody is able to act")


def end_action(draft: Draft) -> None:
    if draft.power == "due":
        casting = draft.castings[0]
        draft.referee.announce("{}'s power comes to nothing|: {}", draft[casting.caster], casting.attack)
        draft.castings = draft.castings[1:]
    elif draft.active is not None and not draft.power:
        combatant, due, turn_over = draft.order.after_action(draft.combatants[draft.active], draft.now)
        if combatant.group:
            due = groups.next_due(draft, combatant) or due
            groups.bring_along(draft, combatant, due)
        if combatant.conditions:
            due = draft.order.postponed(due, effects.setback(draft.game, combatant))
        combatant = draft.put(replace(combatant, due=due, attacked=False, saving=0))
        if turn_over:
            _end_turn(draft, combatant)


def advance(draft: Draft) -> None:
    """Give the turn to whoever is due first. If nobody can act, the clock stands still."""
    draft.active, draft.power = None, None
    while _anyone_can_act(draft):
        combatant = min(draft.combatants.values(), key=_due)
        casting = draft.castings[0] if draft.castings and draft.castings[0].due <= _due(combatant) else None
        due = casting.due if casting else _due(combatant)
        if due[0] > draft.now[0]:
            begin_round(draft, due[0])
            continue
        if due > draft.now:
            draft.now = due
        if _casting_comes_up(draft) if casting else _begin_action(draft, combatant):
            return


def _anyone_can_act(draft: Draft) -> bool:
    for combatant in draft.combatants.values():  # noqa: SIM110 - a generator costs more than the usual single test
        if takes_turns(draft.game, combatant):
            return True
    return False


def begin_round(draft: Draft, number: int) -> None:
    draft.now = (number, 1)
    draft.referee.annotate(round=number, kind="round")
    if draft.ambush_is_unseen:
        draft.referee.annotate(public=f"Round {number - 1}" if number > 1 else "")
    draft.referee.announce("Surprise round" if number == 1 and draft.rest.surprise else "Round {}", number)
    for combatant in list(draft.combatants.values()):
        refreshed = draft.game.round_starts(combatant)
        draft.combatants[combatant.id] = _refilled(refreshed, "round") if combatant.counters else refreshed
    if number > 1 and draft.game.rerolls_initiative(draft.options):
        initiative.take_next_numbers(draft)


def roll_ahead_of_hidden(draft: Draft) -> None:
    """Once only the hidden are left to act, the players' round is over and they must see the next order."""
    if not (draft.active and draft[draft.active].hidden and draft.game.rerolls_initiative(draft.options)):
        return
    seen = [each for each in draft.combatants.values() if not each.hidden]
    if draft.now[0] == 1 and draft.ambush_is_unseen:
        for each in seen:  # They have not used the numbers that they just rolled.
            if each.next_initiative is None:
                draft.put(replace(each, next_initiative=each.initiative))
    if not any(_due(each)[0] == draft.now[0] and _has_action(draft, each) for each in seen):
        initiative.roll_for_next_round(draft)


def _has_action(draft: Draft, combatant: Combatant) -> bool:
    return takes_turns(draft.game, combatant) and (
        not combatant.mid_turn or draft.order.has_action(combatant)
    )


def _refilled(combatant: Combatant, when: str) -> Combatant:
    counters = [
        replace(each, value=each.maximum) if each.refill == when else each for each in combatant.counters
    ]
    return replace(combatant, counters=tuple(counters))


def _casting_comes_up(draft: Draft) -> bool:
    casting = draft.castings[0]
    caster = draft[casting.caster]
    if draft.game.is_down(caster):
        draft.referee.announce("{} has fallen, and its power is lost|: {}", caster, casting.attack)
        draft.castings = draft.castings[1:]
        return False
    draft.active, draft.power = caster.id, "due"
    draft.referee.annotate(kind="turn")
    draft.referee.announce("{}'s power is ready|: {}", caster, casting.attack)
    return True


def _begin_action(draft: Draft, combatant: Combatant) -> bool:
    """False if the combatant is passed over."""
    game, referee, who = draft.game, draft.referee, combatant.id
    if combatant.delaying:
        referee.announce("{} never stepped in, and loses the delayed turn", combatant)
        _end_turn(draft, draft.put(replace(combatant, delaying=False)))
        return False
    starts_turn = not combatant.mid_turn
    if not _has_action(draft, combatant):
        timers.action_comes(draft, who, starts_turn=starts_turn)
        due = groups.next_due(draft, combatant) or draft.order.rounds_later(draft.now, 1)
        _end_turn(draft, draft.put(replace(draft[who], due=due)))
        return False
    draft.active = who
    referee.annotate(kind="turn")
    if draft.order.step_name:
        referee.announce("{}'s turn|, {} {}", combatant, draft.order.step_name, draft.now[1])
    else:
        referee.announce("{}'s turn", combatant)
    timers.action_comes(draft, who, starts_turn=starts_turn)
    if starts_turn:
        if combatant.conditions:
            effects.regenerate(draft, draft[who])
        combatant = game.turn_starts(replace(draft.combatants[who], mid_turn=True), referee)
        draft.put(_refilled(combatant, "turn") if combatant.counters else combatant)
    draft.put(game.action_starts(draft.combatants[who], referee))
    return True


def _end_turn(draft: Draft, combatant: Combatant) -> None:
    who = combatant.id
    if combatant.mid_turn:
        if combatant.persistent:
            effects.suffer_persistent(draft, who)
        rested = replace(draft.combatants[who], mid_turn=False, attacked=False, saving=0)
        draft.put(draft.game.turn_ends(rested, draft.referee))
    timers.turn_is_over(draft, who)


def set_recovery(draft: Draft, who: int, segments: int) -> None:
    if not 1 <= segments <= MAX_RECOVERY:
        raise Refusal(f"A Recovery Time is 1 to {MAX_RECOVERY} segments.")
    if draft[who].wait != segments:
        combatant = draft.put(replace(draft[who], recovery=segments, saving=0))
        groups.share_recovery(draft, combatant)
        draft.referee.announce("|{}'s Recovery Time is {}", combatant, segments)


def next_due(encounter: Encounter, combatant: Combatant) -> Moment:
    """When the active combatant of a timeline would act again if its turn ended now."""
    due = groups.next_due(encounter, combatant) or encounter.order.postponed(encounter.now, combatant.wait)
    return encounter.order.postponed(due, effects.setback(encounter.game, combatant))


def delay(draft: Draft) -> None:
    """The active combatant holds its turn, for up to a round. Nothing ticks until that turn ends."""
    if draft.active is None or draft.power:
        raise Refusal("It is nobody's turn, so there is none to delay.")
    combatant = draft.put(
        replace(draft[draft.active], delaying=True, due=draft.order.rounds_later(draft.now, 1))
    )
    draft.referee.announce("{} delays", combatant)
    advance(draft)


def step_in(draft: Draft, who: int) -> None:
    """It acts now and keeps the new place. The one it interrupts carries on afterwards."""
    if not draft[who].delaying:
        raise Refusal(f"{draft[who]} is not delaying.")
    combatant = draft.put(replace(draft[who], delaying=False, due=draft.now))
    if draft.active is not None and draft.active != who:
        initiative.place_beside(draft, [combatant], draft[draft.active], after=False)
    draft.active, draft.power = who, None
    draft.referee.annotate(kind="turn")
    draft.referee.announce("{} steps in", combatant)
