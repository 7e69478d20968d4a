"""Passing the turn, with everything that falls due as one ends and the next starts."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from msgspec.structs import replace

from tracker.dice.notation import parse_dice
from tracker.errors import Refusal
from tracker.model import (
    castings,
    checks,
    effects,
    events,
    groups,
    initiative,
    interpreter,
    plans,
    reminders,
    timers,
)
from tracker.model.draft import Draft
from tracker.model.encounter import Encounter
from tracker.model.in_play import PER_TURN
from tracker.rules import points
from tracker.rules.ability import MAX_SEGMENTS
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game
from tracker.rules.makeup import ENDED_BY_A_SAVE, TILL_A_TURN_ENDS, TIMED, makeup
from tracker.rules.referee import Unanswered
from tracker.rules.vocabulary import Damage, Effect, Heal, Moment

_due: Any = attrgetter("due")
_D6 = parse_dice("d6")


def takes_turns(game: Game, combatant: Combatant) -> bool:
    """The fallen are skipped, unless they have a check to make, damage to take or wounds to close."""
    if combatant.schedule:
        return not combatant.dead and combatant.schedule.comes_in(combatant.due[0] if combatant.due else 1)
    if not game.is_down(combatant):
        return True
    if combatant.dead:
        return False
    if game.has_check_due(combatant):
        return True
    return bool(triggers := makeup(game, combatant).triggers) and any(
        isinstance(step, Damage | Heal) and (step.dice or effect.persistent or effect.value)
        for trigger, effect in (*triggers.get("turn_starts", ()), *triggers.get("turn_ends", ()))
        if not (trigger.area or trigger.optional)
        for step in trigger.steps
    )


def upcoming(encounter: Encounter) -> list[Combatant]:
    """Who acts after those who have the turn, as far as is known now."""
    acting = {each.id for each in groups.acting(encounter)}
    waiting = [
        each
        for each in encounter.combatants
        if each.due and each.id not in acting and takes_turns(encounter.game, each)
    ]
    return sorted(waiting, key=_due)


def next_turn(draft: Draft) -> None:
    if not draft.running:
        raise Refusal("The fight has not started. Start it first.")
    if draft.active is None:
        raise Refusal("Nobody is able to act. Heal or add someone, or end the fight.")
    if len(mob := groups.acting(draft)) > 1:
        _let_pass(draft)
        for member in mob:
            draft.active = member.id
            _end_action(draft)
    else:
        end_action(draft)
    advance(draft)
    if draft.active is None:
        draft.referee.announce("|Nobody is able to act")


def end_own_turn(draft: Draft, who: int) -> None:
    """The rest of its mob carry on."""
    if not (others := [each for each in groups.acting(draft) if each.id != who]):
        next_turn(draft)
        return
    draft.active = who
    _end_action(draft)
    _hand_to(draft, others[0].id)


def _hand_to(draft: Draft, who: int) -> None:
    draft.active = draft.put(replace(draft[who], interrupted=False)).id


def bring_in_mob(draft: Draft) -> None:
    """Begin the action of each in the active combatant's mob who is due. Off a timeline a caster is left for
    afterwards, as its casting may need the turn to itself."""
    if draft.active is None or draft.power or not (active := draft[draft.active]).folded:
        return
    casters = () if draft.order.timeline else {each.who for each in draft.castings}
    announced = any(not each.hidden for each in groups.acting(draft))
    # A delayed turn that is lost leaves its owner due again, hence the outer loop.
    while joining := [each for each in groups.yet_to_join(draft, active) if each.id not in casters]:
        for member in joining:
            if _begin_action(draft, draft[member.id], quietly=announced or member.hidden):
                draft.put(replace(draft[member.id], interrupted=True))
                announced = announced or not member.hidden
            draft.active = active.id


def _let_pass(draft: Draft) -> None:
    """What was there for this turn alone."""
    for waiting in plans.due_now(draft) if draft.waiting else ():
        interpreter.let_go(draft, waiting)
    if draft.rest.reminders:
        draft.amend(reminders=())
    for each in draft.combatants.values() if PER_TURN in draft.in_play else ():
        if each.spent:
            draft.combatants[each.id] = points.refill(draft.game, each, "any_turn")


def end_action(draft: Draft) -> None:
    """Of the active combatant alone. The others of a mob then take their turns one by one."""
    _let_pass(draft)
    _end_action(draft)


def _end_action(draft: Draft) -> None:
    if draft.active is not None and not (draft.power and draft.order.timeline):
        combatant, due, turn_over = draft.order.after_action(draft.combatants[draft.active], draft.now)
        if combatant.schedule:
            due, turn_over = draft.order.rounds_later(draft.now, 1), True
        if combatant.group:
            due = groups.next_due(draft, combatant) or due
            groups.bring_along(draft, combatant, due)
        if combatant.effects and "delay" in draft.in_play:
            due = draft.order.postponed(due, effects.setback(draft.game, combatant))
        combatant = draft.put(replace(combatant, due=due, attacked=False, interrupted=False))
        if turn_over:
            _end_turn(draft, combatant)


def advance(draft: Draft) -> None:
    """Give the turn to whoever is due first. If nobody can act, the clock stands still."""
    draft.active, draft.power = None, None
    while _anyone_can_act(draft):
        combatant = min(draft.combatants.values(), key=_due)
        casting = castings.due_before(draft, combatant) if draft.waiting else None
        due = _due(casting or combatant)
        if due[0] > draft.now[0]:
            begin_round(draft, due[0])
            interpreter.settle(draft)
            continue
        if due > draft.now:
            draft.now = due
        if casting:
            if castings.comes_up(draft, casting):
                return
        elif _begin_action(draft, combatant):
            if not (draft.waiting and castings.takes_action(draft, combatant.id)):
                return
            end_action(draft)
            draft.active = None


def advance_without_dice(draft: Draft) -> None:
    """As far as it goes before a roll is lacking. Even then all of a mob are given the turn."""
    try:
        advance(draft)
        bring_in_mob(draft)
    except Unanswered:
        if draft.active is not None and not draft.power:
            for each in groups.yet_to_join(draft, draft[draft.active]):
                draft.put(replace(each, interrupted=takes_turns(draft.game, each)))


def _anyone_can_act(draft: Draft) -> bool:
    for combatant in draft.combatants.values():
        if not combatant.schedule and takes_turns(draft.game, combatant):
            return True
    return False


def begin_round(draft: Draft, number: int) -> None:
    draft.now = (number, 1)
    draft.referee.annotate(round=number, kind="round")
    if draft.ambush_is_unseen:
        draft.referee.annotate(public=f"Round {number - 1}" if number > 1 else "")
    draft.referee.announce("Surprise round" if number == 1 and draft.rest.surprise else "Round {}", number)
    for combatant in draft.combatants.values():
        if combatant.spent:
            draft.combatants[combatant.id] = points.refill(draft.game, combatant, "round")
    if number > 1 and draft.order.rerolls:
        initiative.take_next_numbers(draft)
    events.happen_to_all(draft, "round_starts", draft.combatants.values())


def roll_ahead_of_hidden(draft: Draft) -> None:
    """Once only the hidden are left to act, the players' round is over and they must see the next order."""
    if not (draft.active and draft[draft.active].hidden and draft.order.rerolls):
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


def _begin_action(draft: Draft, combatant: Combatant, *, quietly: bool = False) -> bool:
    """False if the combatant is passed over."""
    referee, who = draft.referee, combatant.id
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
    if referee.listens and not quietly:
        _announce_turn(draft, combatant)
    if combatant.schedule and starts_turn:
        reminders.show(draft, ": ".join(filter(None, (combatant.name, combatant.schedule.text))), combatant)
    parting: Sequence[Effect] = ()
    if TIMED in draft.in_play:
        parting = timers.ending_with_own_turn(draft, combatant) if combatant.effects else ()
        timers.action_comes(draft, who, starts_turn=starts_turn)
    if starts_turn:
        _start_turn(draft, who, parting)
    if combatant.interrupted:
        draft.put(replace(draft[who], interrupted=False))
    elif "action_starts" in draft.in_play:
        events.happen(draft, "action_starts", draft[who])
    interpreter.settle(draft)
    may_lose_it = "no_turn" in draft.in_play and (combatant.effects or combatant.traits)
    return not (may_lose_it and _loses_action(draft, draft[who]))


def _announce_turn(draft: Draft, combatant: Combatant) -> None:
    template = "{}'s turn|, with its mob" if combatant.folded else "{}'s turn|"
    if combatant.schedule:  # Its name may be a sentence: “The roof gives way”.
        template = "{}|"
    draft.referee.annotate(kind="turn")
    if draft.order.step_name:
        draft.referee.announce(template + ", {} {}", combatant, draft.order.step_name, draft.now[1])
    else:
        draft.referee.announce(template, combatant)


def _loses_action(draft: Draft, combatant: Combatant) -> bool:
    """One who cannot act keeps the turn only if the GM has a use for it, or nobody else could take it."""
    game = draft.game
    if not (cause := effects.cannot_act(game, combatant)):
        return False
    draft.referee.announce("{} cannot act|: {}", combatant, cause)
    may_save = not game.check_type.retry_is_free and checks.saves_to_end(game, combatant)
    others = (
        each
        for each in draft.combatants.values()
        if not each.schedule and (combatant.hidden or not each.hidden)
    )
    if may_save or draft.rest.reminders or plans.due_now(draft):
        return False
    if not any(not game.is_down(each) and not effects.cannot_act(game, each) for each in others):
        return False
    end_action(draft)
    draft.active = None
    return True


def _start_turn(draft: Draft, who: int, parting: Sequence[Effect]) -> None:
    combatant = draft.put(points.refill(draft.game, replace(draft.combatants[who], mid_turn=True), "turn"))
    if combatant.spent and not points.refilled_at(draft.game, combatant, ("recharge",)).isdisjoint(
        combatant.spent
    ):
        _recharge(draft, combatant)
    if "turn_starts" in draft.in_play:
        events.happen(draft, "turn_starts", draft[who], parting=parting)
    interpreter.settle(draft)
    combatant = draft.combatants[who]
    if (after := draft.game.turn_starts(combatant, draft.referee)) is not combatant:
        draft.put(after)


def _recharge(draft: Draft, combatant: Combatant) -> None:
    for pool in points.pools(draft.game, combatant):
        if pool.resource.refill == "recharge" and pool.left < pool.maximum:
            least = pool.resource.recharge
            roll = draft.referee.check(
                "recharge", f"Recharge of {pool.resource}", _D6, combatant, least.__le__
            )
            draft.referee.note("{}, needing {}.", roll, least)
            if roll.total >= least:
                combatant = draft.put(points.with_left(combatant, pool, pool.maximum))
            template = "|{}'s {} recharges" if roll.total >= least else "|{}'s {} does not recharge"
            draft.referee.announce(template, combatant, pool.resource)


def _end_turn(draft: Draft, combatant: Combatant) -> None:
    who = combatant.id
    if combatant.mid_turn:
        if "turn_ends" in draft.in_play:
            events.happen(draft, "turn_ends", combatant)
            interpreter.settle(draft)
        if ENDED_BY_A_SAVE in draft.in_play and draft.combatants[who].effects:
            checks.shake_off(draft, who)
        rested = replace(
            draft.order.afresh(draft.combatants[who]), mid_turn=False, attacked=False, interrupted=False
        )
        draft.put(draft.game.turn_ends(rested, draft.referee))
    if TILL_A_TURN_ENDS in draft.in_play:
        timers.turn_is_over(draft, who)
    interpreter.settle(draft)


def set_recovery(draft: Draft, who: int, segments: int) -> None:
    if not 1 <= segments <= MAX_SEGMENTS:
        raise Refusal(f"A Recovery Time is 1 to {MAX_SEGMENTS} segments.")
    if draft.order.timeline and draft.order.wait(draft[who]) != segments:
        combatant = draft.put(draft.order.with_wait(draft[who], segments))
        groups.share_recovery(draft, combatant)
        draft.referee.announce("|{}'s Recovery Time is {}", combatant, segments)


def next_due(encounter: Encounter, combatant: Combatant) -> Moment:
    """When the active combatant would act again if its action ended now."""
    if combatant.schedule:
        return encounter.order.rounds_later(encounter.now, 1)
    if not encounter.order.timeline:
        return encounter.order.after_action(combatant, encounter.now)[1]
    due = groups.next_due(encounter, combatant) or encounter.order.postponed(
        encounter.now, encounter.order.wait(combatant)
    )
    return encounter.order.postponed(due, effects.setback(encounter.game, combatant))


def delay(draft: Draft) -> None:
    """Whoever has the turn holds it, for up to a round. Nothing ticks until that turn ends."""
    if draft.active is None or draft.power:
        raise Refusal("It is nobody's turn, so there is none to delay.")
    _let_pass(draft)
    due = draft.order.rounds_later(draft.now, 1)
    for each in groups.acting(draft):
        draft.referee.announce(
            "{} delays", draft.put(replace(each, delaying=True, interrupted=False, due=due))
        )
    advance(draft)


def step_in(draft: Draft, who: int) -> None:
    """It acts now, with its mob, and keeps the new place. The one it interrupts carries on afterwards."""
    if not draft[who].delaying:
        raise Refusal(f"{draft[who]} is not delaying.")
    mob = groups.members(draft, draft[who]) if draft[who].folded else [draft[who]]
    stepping = [
        draft.put(replace(each, delaying=False, interrupted=each.id != who, due=draft.now))
        for each in mob
        if each.delaying
    ]
    if draft.active is not None and draft.active != who:
        draft.put(replace(draft[draft.active], interrupted=not draft.power))
        moving = [draft[each.id] for each in mob]
        if draft.active not in [each.id for each in mob]:
            initiative.place_beside(draft, moving, draft[draft.active], after=False)
    draft.active, draft.power = who, None
    for each in stepping:
        draft.referee.annotate(kind="turn")
        draft.referee.announce("{} steps in", each)
