"""Passing the turn, with everything that falls due as one ends and the next starts."""

from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import effects, groups, initiative, timers
from tracker.model.encounter import Encounter
from tracker.model.fight import Fight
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


def next_turn(fight: Fight) -> None:
    if not fight.running:
        raise Refusal("The fight has not started. Start it first.")
    if fight.active is None:
        raise Refusal("Nobody is able to act. Heal or add someone, or end the fight.")
    end_action(fight)
    advance(fight)
    if fight.active is None:
        fight.referee.announce("|Nobody is able to act")


def end_action(fight: Fight) -> None:
    if fight.power == "due":
        casting = fight.castings[0]
        fight.referee.announce("{}'s power comes to nothing|: {}", fight[casting.caster], casting.attack)
        fight.castings = fight.castings[1:]
    elif fight.active is not None and not fight.power:
        combatant, due, turn_over = fight.order.after_action(fight.combatants[fight.active], fight.now)
        if combatant.group:
            due = groups.next_due(fight, combatant) or due
            groups.bring_along(fight, combatant, due)
        if combatant.conditions:
            due = fight.order.postponed(due, effects.setback(fight.game, combatant))
        combatant = fight.put(replace(combatant, due=due, attacked=False, saving=0))
        if turn_over:
            _end_turn(fight, combatant)


def advance(fight: Fight) -> None:
    """Give the turn to whoever is due first. If nobody can act, the clock stands still."""
    fight.active, fight.power = None, None
    while _anyone_can_act(fight):
        combatant = min(fight.combatants.values(), key=_due)
        casting = fight.castings[0] if fight.castings and fight.castings[0].due <= _due(combatant) else None
        due = casting.due if casting else _due(combatant)
        if due[0] > fight.now[0]:
            begin_round(fight, due[0])
            continue
        if due > fight.now:
            fight.now = due
        if _casting_comes_up(fight) if casting else _begin_action(fight, combatant):
            return


def _anyone_can_act(fight: Fight) -> bool:
    for combatant in fight.combatants.values():  # noqa: SIM110 - a generator costs more than the usual single test
        if takes_turns(fight.game, combatant):
            return True
    return False


def begin_round(fight: Fight, number: int) -> None:
    fight.now = (number, 1)
    fight.referee.file_as(round=number, kind="round")
    if fight.ambush_is_unseen:
        fight.referee.file_as(public=f"Round {number - 1}" if number > 1 else "")
    fight.referee.announce("Surprise round" if number == 1 and fight.rest.surprise else "Round {}", number)
    for combatant in list(fight.combatants.values()):
        refreshed = fight.game.round_starts(combatant)
        fight.combatants[combatant.id] = _refilled(refreshed, "round") if combatant.counters else refreshed
    if number > 1 and fight.game.rerolls_initiative(fight.options):
        initiative.take_next_numbers(fight)


def roll_ahead_of_hidden(fight: Fight) -> None:
    """Once only the hidden are left to act, the players' round is over and they must see the next order."""
    if not (fight.active and fight[fight.active].hidden and fight.game.rerolls_initiative(fight.options)):
        return
    seen = [each for each in fight.combatants.values() if not each.hidden]
    if fight.now[0] == 1 and fight.ambush_is_unseen:
        for each in seen:  # They have not used the numbers that they just rolled.
            if each.next_initiative is None:
                fight.put(replace(each, next_initiative=each.initiative))
    if not any(_due(each)[0] == fight.now[0] and _has_action(fight, each) for each in seen):
        initiative.roll_for_next_round(fight)


def _has_action(fight: Fight, combatant: Combatant) -> bool:
    return takes_turns(fight.game, combatant) and (
        not combatant.mid_turn or fight.order.has_action(combatant)
    )


def _refilled(combatant: Combatant, when: str) -> Combatant:
    counters = [
        replace(each, value=each.maximum) if each.refill == when else each for each in combatant.counters
    ]
    return replace(combatant, counters=tuple(counters))


def _casting_comes_up(fight: Fight) -> bool:
    casting = fight.castings[0]
    caster = fight[casting.caster]
    if fight.game.is_down(caster):
        fight.referee.announce("{} has fallen, and its power is lost|: {}", caster, casting.attack)
        fight.castings = fight.castings[1:]
        return False
    fight.active, fight.power = caster.id, "due"
    fight.referee.file_as(kind="turn")
    fight.referee.announce("{}'s power is ready|: {}", caster, casting.attack)
    return True


def _begin_action(fight: Fight, combatant: Combatant) -> bool:
    """False if the combatant is passed over."""
    game, referee, who = fight.game, fight.referee, combatant.id
    if combatant.delaying:
        referee.announce("{} never stepped in, and loses the delayed turn", combatant)
        _end_turn(fight, fight.put(replace(combatant, delaying=False)))
        return False
    starts_turn = not combatant.mid_turn
    if not _has_action(fight, combatant):
        timers.action_comes(fight, who, starts_turn=starts_turn)
        due = groups.next_due(fight, combatant) or fight.order.rounds_later(fight.now, 1)
        _end_turn(fight, fight.put(replace(fight[who], due=due)))
        return False
    fight.active = who
    referee.file_as(kind="turn")
    if fight.order.step_name:
        referee.announce("{}'s turn|, {} {}", combatant, fight.order.step_name, fight.now[1])
    else:
        referee.announce("{}'s turn", combatant)
    timers.action_comes(fight, who, starts_turn=starts_turn)
    if starts_turn:
        if combatant.conditions:
            effects.regenerate(fight, fight[who])
        combatant = game.turn_starts(replace(fight.combatants[who], mid_turn=True), referee)
        fight.put(_refilled(combatant, "turn") if combatant.counters else combatant)
    fight.put(game.action_starts(fight.combatants[who], referee))
    return True


def _end_turn(fight: Fight, combatant: Combatant) -> None:
    who = combatant.id
    if combatant.mid_turn:
        if combatant.persistent:
            effects.suffer_persistent(fight, who)
        rested = replace(fight.combatants[who], mid_turn=False, attacked=False, saving=0)
        fight.put(fight.game.turn_ends(rested, fight.referee))
    timers.turn_is_over(fight, who)


def set_recovery(fight: Fight, who: int, segments: int) -> None:
    if not 1 <= segments <= MAX_RECOVERY:
        raise Refusal(f"A Recovery Time is 1 to {MAX_RECOVERY} segments.")
    if fight[who].wait != segments:
        combatant = fight.put(replace(fight[who], recovery=segments, saving=0))
        groups.share_recovery(fight, combatant)
        fight.referee.announce("|{}'s Recovery Time is {}", combatant, segments)


def next_due(encounter: Encounter, combatant: Combatant) -> Moment:
    """When the active combatant of a timeline would act again if its turn ended now."""
    due = groups.next_due(encounter, combatant) or encounter.order.postponed(encounter.now, combatant.wait)
    return encounter.order.postponed(due, effects.setback(encounter.game, combatant))


def delay(fight: Fight) -> None:
    """The active combatant holds its turn, for up to a round. Nothing ticks until that turn ends."""
    if fight.active is None or fight.power:
        raise Refusal("It is nobody's turn, so there is none to delay.")
    combatant = fight.put(
        replace(fight[fight.active], delaying=True, due=fight.order.rounds_later(fight.now, 1))
    )
    fight.referee.announce("{} delays", combatant)
    advance(fight)


def step_in(fight: Fight, who: int) -> None:
    """It acts now and keeps the new place. The one it interrupts carries on afterwards."""
    if not fight[who].delaying:
        raise Refusal(f"{fight[who]} is not delaying.")
    combatant = fight.put(replace(fight[who], delaying=False, due=fight.now))
    if fight.active is not None and fight.active != who:
        initiative.place_beside(fight, [combatant], fight[fight.active], after=False)
    fight.active, fight.power = who, None
    fight.referee.file_as(kind="turn")
    fight.referee.announce("{} steps in", combatant)
