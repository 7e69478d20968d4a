"""Correcting an effect that was given: its value, its bearer, or that it was given at all."""

from msgspec.structs import replace

from tracker.model import effects
from tracker.model.corrections import aftermath, lines
from tracker.model.corrections.request import Correcting
from tracker.model.log import Log
from tracker.model.log_events import EffectGained
from tracker.rules.vocabulary import MAX_VALUE, Effect


def _gives(fact: lines.Fact | None, who: int, effect: Effect) -> bool:
    return bool(
        fact
        and fact.target == who
        and isinstance(fact.event, EffectGained)
        and fact.event.outline.is_like(effect)
    )


def given_again(log: Log, line: int, who: int, effect: Effect) -> int | None:
    """The next line that gave the same combatant one like it."""
    later = (each for each in range(line + 1, len(log)) if log[each].corrects is None)
    return next((each for each in later if _gives(lines.standing(log, each), who, effect)), None)


def _replaced(log: Log, line: int, who: int, gained: EffectGained) -> Effect | None:
    """What it took the place of, unless that has been struck out or moved as well."""
    for earlier in reversed(range(line)) if gained.replaced and log.corrected else ():
        logged = lines.as_logged(log[earlier])
        if logged and log[earlier].corrects is None and _gives(logged, who, gained.outline):
            assert isinstance(logged.event, EffectGained) and gained.replaced
            if not _gives(true := lines.standing(log, earlier), who, gained.outline):
                return _replaced(log, earlier, who, logged.event)
            assert true and isinstance(true.event, EffectGained)
            if earlier in log.corrected and not gained.replaced.stacks:
                return replace(gained.replaced, value=true.event.value, persistent=true.event.persistent)
            break
    return gained.replaced


def still_borne(work: Correcting, line: int, who: int, gained: EffectGained) -> Effect | None:
    """What that line gave, if its bearer has it yet. If not, the GM is told."""
    bearer = work.draft.combatants.get(who)
    borne = effects.borne_like(bearer, gained.outline) if bearer else None
    if bearer is None:
        work.limit(f"{work.name(who)} has left with its {gained.name}, so only the log changes.")
    elif borne is None:
        work.limit(f"{bearer}'s {gained.name} has since ended, so only the log changes.")
    elif not borne.stacks and given_again(work.log, line, who, borne) is not None:
        work.limit(f"{bearer} has since been given {gained.name} again, and keeps that one.")
    else:
        return borne
    return None


def change_amount(work: Correcting, who: int, borne: Effect, old: EffectGained, new: EffectGained) -> None:
    value = (borne.value or 1) + (new.value or 0) - (old.value or 0) if borne.stacks else new.value
    after = replace(borne, value=value and min(max(0, value), MAX_VALUE), persistent=new.persistent)
    effects.put_on(work.draft, who, after)
    work.report.changes.append(f"{work.draft[who]} has {after}")


def withdraw(work: Correcting, line: int, who: int, borne: Effect | None, gained: EffectGained) -> None:
    """`borne` is None if it has ended. The game forgets it all the same."""
    draft, log = work.draft, work.log
    if who not in draft.combatants:
        return
    logged = lines.as_logged(log[line])
    if (
        logged
        and logged.target == who
        and line not in draft.rest.log.corrected
        and (memory := log[line].aftermath)
    ):
        draft.put(replace(draft[who], state=aftermath.state_without(draft[who], memory)))
    if borne is None:
        return
    work.report.changes.append(f"{draft[who]} loses {gained.outline}")
    if borne.stacks and (left := (borne.value or 1) - (gained.value or 1)) > 0:
        effects.put_on(draft, who, replace(borne, value=left))
        return
    with work.without_triggers():
        effects.take_off(draft, who, borne)
    old = None if borne.stacks else _replaced(log, line, who, gained)
    if old and aftermath.can_come_back(work, line, who, old):
        work.report.changes.append(f"it has its earlier {old} again")
        aftermath.give_back(work, line, who, old)


def bestow(work: Correcting, line: int, who: int, effect: Effect, formerly: int) -> Effect | None:
    """With the time that it had left on its former bearer. Returns what it replaces."""
    draft, bearer = work.draft, work.draft[who]
    if bearer.dead or (draft.game.falling_ends_effects and draft.game.is_down(bearer)):
        work.limit(f"{bearer} is down, and gains no {effect.name}.")
        return None
    if cause := effects.immunity(draft.game, bearer, effect):
        work.limit(f"{bearer} is immune to {effect.name} ({cause}), but is given it.")
    timer, old = effect.timer, effects.borne_like(bearer, effect)
    if (
        timer
        and timer.turn_of == formerly
        and effect.lasts in ("start", "end")
        and effect.timed_by == "bearer"
    ):
        timer = replace(timer, turn_of=who, armed=False)
    if old and old.persistent and effect.persistent and old.persistent.minimum >= effect.persistent.minimum:
        work.limit(f"{bearer} keeps its own {old}, which is at least as bad.")
        return old
    if old and effect.stacks:
        effect = replace(effect, value=min((old.value or 1) + (effect.value or 1), MAX_VALUE))
    with work.without_triggers():
        effects.put_on(
            draft, who, replace(effect, timer=timer, location=effects.own_place(bearer, effect.location))
        )
    work.report.changes.append(f"{bearer} gains {effect}")
    if work.log[line].source or work.log[line].follows is not None:
        work.limit(f"No save is rolled for {bearer}.")
    return old
