"""The action that corrects a line, and with it the lines that followed from it."""

from random import Random

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model import harm
from tracker.model.corrections import aftermath, conditions, lines, wounds
from tracker.model.corrections.lines import Correctable, Fact
from tracker.model.corrections.request import Correcting, Correction, Report, Unchanged
from tracker.model.draft import Draft
from tracker.model.log import Entry
from tracker.model.log_events import (
    Change,
    Damaged,
    EffectEnded,
    EffectGained,
    Healed,
    PointsChanged,
    TemporaryGained,
)
from tracker.model.logging_referee import LoggingReferee
from tracker.rules import hitpoints, points
from tracker.rules.effective import effective
from tracker.rules.locations import find_location
from tracker.rules.vocabulary import MAX_VALUE
from tracker.schema.fields import MAX_NUMBER
from tracker.words import same_word


def correct(draft: Draft, asked: Correction) -> Report:
    work, log = Correcting(draft, asked.declined), draft.rest.log
    line = lines.original(log, asked.line) if 0 <= asked.line < len(log) else None
    if line is None:
        raise Refusal("Only a line of damage, healing or an effect can be corrected.")
    old = lines.standing(log, line)
    basis = old or lines.as_logged(log[line])
    assert basis
    new = None if asked.struck else _as_asked(work, basis, asked)
    if new == old:
        raise Unchanged(
            "Change the amount or the target, or strike it out." if old else "It is struck out already."
        )
    first = draft.next_line
    _revise(work, line, new)
    work.recorder.amend(first, working=(*work.log[first].working, *work.report.limits))
    return work.report


def _as_asked(work: Correcting, basis: Fact, asked: Correction) -> Fact:
    draft, event, amount = work.draft, basis.event, asked.amount
    who = basis.target if asked.target is None else asked.target
    if who != basis.target and draft[who].schedule:
        raise Refusal(f"{draft[who]} is an event, and has no hitpoints.")
    if isinstance(event, EffectGained):
        return Fact(who, event if amount is None else _with_amount(event, amount))
    assert isinstance(event, Change)
    if amount is not None:
        if isinstance(amount, Dice) or not 0 <= amount <= MAX_NUMBER:
            raise Refusal(f"The amount must be a whole number from 0 to {MAX_NUMBER:,}.")
        event = replace(event, amount=amount)
    if who != basis.target or asked.location not in (None, event.location):
        event = replace(event, location=_place(work, who, event, asked.location))
        if isinstance(event, Damaged):
            _say_what_is_assumed(work, basis, Fact(who, event))
    return Fact(who, event)


def _with_amount(event: EffectGained, amount: int | Dice) -> EffectGained:
    if event.persistent:
        dice = amount if isinstance(amount, Dice) else Dice((), amount)
        if dice.maximum <= 0:
            raise Refusal("Persistent damage needs an amount above 0.")
        return replace(event, persistent=dice)
    if isinstance(amount, Dice) or not 0 <= amount <= MAX_VALUE:
        raise Refusal(f"The value must be a whole number from 0 to {MAX_VALUE:,}.")
    return replace(event, value=amount)


def _place(work: Correcting, who: int, event: Change, chosen: str | None) -> str:
    """The chosen location, or the same one on the new body. Failing that, as for any damage or healing."""
    target = work.draft[who]
    if isinstance(event, TemporaryGained):
        return ""
    place = chosen or (event.location if find_location(target.locations, event.location) else "")
    if isinstance(event, Healed):
        return hitpoints.place_healed(target, place)
    return hitpoints.place_struck(target, place, harm.THE_GM, work.draft.referee)


def _armor(work: Correcting, fact: Fact) -> int | None:
    game, wearer = work.draft.game, work.draft.combatants.get(fact.target)
    location = fact.event.location if isinstance(fact.event, Change) else ""
    if wearer is None or (location and not find_location(wearer.locations, location)):
        return None
    return game.armor(
        effective(game, wearer), location, LoggingReferee(Random(0))
    )  # Its notes are thrown away.


def _say_what_is_assumed(work: Correcting, old: Fact, new: Fact) -> None:
    assert isinstance(old.event, Damaged)
    work.limit("The amount is taken as what gets through: defence and protection are not worked out again.")
    was, now = _armor(work, old), _armor(work, new)
    if was is not None and now is not None and was != now:
        through = max(0, old.event.amount + was - now)
        work.limit(f"Armour there is {now}, not {was}: if it applies, {old.event.amount} becomes {through}.")


def _revise(work: Correcting, line: int, new: Fact | None) -> None:
    earlier = work.log
    old = lines.standing(earlier, line)
    _announce(work, line, old, new)
    if lines.in_force_from(earlier, line) > line:
        work.limit("The fight has been reset since, so only the log changes.")
        return
    if any(fact and isinstance(fact.event, EffectGained) for fact in (old, new)):
        _revise_effect(work, line, old, new)
    else:
        for who in dict.fromkeys(fact.target for fact in (old, new) if fact):
            wounds.apply_difference(work, who, line, earlier)
    falls, work.falls_undone = work.falls_undone, {}
    for fall, is_down in falls.items():
        for later, entry in lines.followers(work.log, fall):
            if entry.link == "fall" and (not is_down or isinstance(entry.event, PointsChanged)):
                _take_back(work, later, entry)
    if old:
        _revise_followers(work, line, old, new)


def _announce(work: Correcting, line: int, old: Fact | None, new: Fact | None) -> None:
    """The players get only the truth, with no word of a correction that might betray a hidden line."""
    draft, entry = work.draft, work.log[line]
    concerned = [*entry.who, *(fact.target for fact in (old, new) if fact)]
    if new is None:
        draft.referee.announce("|Struck out: {}", entry.text)
        work.recorder.amend(draft.next_line - 1, corrects=line, who=tuple(dict.fromkeys(concerned)))
        return
    event, name = new.event, work.name(new.target)
    assert isinstance(event, Correctable)
    instead = ""
    if old and old.target != new.target:
        instead = f", not {work.name(old.target)}"
    elif old:
        instead = f", not {_in_figures(old)}"
    draft.referee.announce("|Correction: {} {}{}", name, _in_words(new), instead)
    logged = lines.as_logged(entry)
    first = draft.combatants.get(logged.target if logged else 0)
    target = draft.combatants.get(new.target)
    secret = isinstance(event, EffectGained) and event.secret
    seen = (entry.public or (first and first.hidden)) and not (secret or (target and target.hidden))
    public = "gains temporary hitpoints" if isinstance(event, TemporaryGained) else _in_words(new)
    others = [who for who in entry.who if not (logged and who == logged.target and who != entry.source)]
    work.recorder.amend(
        draft.next_line - 1,
        corrects=line,
        who=tuple(dict.fromkeys([new.target, *others])),
        public=f"{{{new.target}}} {public.replace('{', '{{')}" if seen else "",
        source=entry.source,
        target=new.target,
        event=event,
    )


def _in_figures(fact: Fact) -> str:
    if isinstance(event := fact.event, Change):
        return f"{event.amount} to the {event.location}" if event.location else str(event.amount)
    assert isinstance(event, EffectGained)
    return f"Persistent {event.persistent} {event.name}" if event.persistent else str(event.outline)


def _in_words(fact: Fact) -> str:
    match fact.event:
        case Damaged(amount=amount, location=location):
            return f"takes {amount} damage" + f" to the {location}" * bool(location)
        case Healed():
            return f"is healed for {_in_figures(fact)}"
        case TemporaryGained(amount=amount):
            return f"gains {amount} temporary hitpoints"
        case EffectGained(persistent=Dice()):
            return f"suffers {_in_figures(fact)}"
    return f"gains {_in_figures(fact)}"


def _revise_effect(work: Correcting, line: int, old: Fact | None, new: Fact | None) -> None:
    correction = work.draft.next_line - 1
    if old is None:
        raise Refusal("An effect that was struck out cannot be put back. Undo that, or give it again.")
    assert isinstance(old.event, EffectGained)
    borne = conditions.still_borne(work, line, old.target, old.event)
    if new and new.target == old.target:
        assert isinstance(new.event, EffectGained)
        if borne:
            conditions.change_amount(work, old.target, borne, old.event, new.event)
    else:
        conditions.withdraw(work, line, old.target, borne, old.event)
    if new and new.target != old.target:
        assert isinstance(new.event, EffectGained)
        replaced = None
        if borne:
            effect = replace(borne, value=new.event.value, persistent=new.event.persistent)
            replaced = conditions.bestow(work, line, new.target, effect, old.target)
        work.recorder.amend(correction, event=replace(new.event, replaced=replaced))
    log = work.log
    end = conditions.given_again(log, line, old.target, old.event.outline) or len(log)
    for later in range(line + 1, end):
        tick = lines.standing(log, later) if log[later].target == old.target else None
        if (
            tick
            and log[later].corrects is None
            and isinstance(tick.event, Change)
            and same_word(tick.event.effect, old.event.name)
        ):
            if new and new.target == old.target:
                work.limit(f"What {old.event.name} has done so far stands.")
            elif log[later].follows != line:
                _take_back(work, later, log[later])


def _revise_followers(work: Correcting, line: int, old: Fact, new: Fact | None) -> None:
    """Riders go with the blow, and the first target's reactions go back. Its dealer keeps what it earned."""
    moved = new is not None and new.target != old.target
    for later, entry in lines.followers(work.log, line):
        if entry.link not in ("hit", "reaction"):
            continue
        fact = lines.standing(work.log, later)
        if new is None or (moved and entry.link == "reaction"):
            _take_back(work, later, entry)
        elif moved and fact and fact.target == old.target and isinstance(fact.event, Correctable):
            if work.accepts((later, "line"), f"{entry.text} (it moves too)"):
                _revise(work, later, _moved(work, fact, new))
        elif fact and isinstance(fact.event, Correctable):
            work.limit(f"This stands: {entry.text}.")


def _moved(work: Correcting, rider: Fact, blow: Fact) -> Fact:
    event = rider.event
    if isinstance(event, Change):
        struck = blow.event.location if isinstance(blow.event, Change) else None
        event = replace(event, location=_place(work, blow.target, event, struck))
    return Fact(blow.target, event)


def _take_back(work: Correcting, line: int, entry: Entry) -> None:
    draft, fact = work.draft, lines.standing(work.log, line)
    event = fact and fact.event
    if fact is None or not isinstance(event, Correctable | EffectEnded | PointsChanged):
        if line not in work.log.corrected:
            work.limit(f"This stands: {entry.text}.")
        return
    if isinstance(event, EffectEnded) and not aftermath.can_come_back(work, line, fact.target, event.effect):
        return
    if not work.accepts((line, "line"), entry.text):
        return
    if isinstance(event, Correctable):
        _revise(work, line, None)
        return
    _announce(work, line, fact, None)
    if isinstance(event, EffectEnded):
        aftermath.give_back(work, line, fact.target, event.effect)
    elif (holder := draft.combatants.get(fact.target)) and (
        pool := points.find(draft.game, holder, event.key)
    ):
        left = min(max(0, pool.left - event.amount), max(pool.left, pool.maximum))
        draft.put(points.with_left(holder, pool, left))
        work.report.changes.append(f"{holder}'s {pool.short} {pool.left} → {left}")
        if pool.left < event.amount:
            work.limit(f"{holder} has since spent some of those {pool.resource}, and owes none.")
