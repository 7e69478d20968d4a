"""What each step does by itself. Running the steps that one holds is the interpreter's work."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from tracker.dice.notation import MAX_FLAT, NO_DICE, Dice
from tracker.model import effects, harm, reminders, roster, sustaining
from tracker.model.log_events import PointsChanged
from tracker.model.run import Run
from tracker.rules import damage as damaging
from tracker.rules import points
from tracker.rules.attack import Part
from tracker.rules.combatant import Combatant
from tracker.rules.damage import DamageRoll
from tracker.rules.effective import effective
from tracker.rules.referee import Offer
from tracker.rules.resolution import locate, locate_healing
from tracker.rules.vocabulary import (
    MAX_VALUE,
    Amount,
    Damage,
    Effect,
    End,
    Give,
    Heal,
    Points,
    Remind,
    Save,
    Summon,
    Temporary,
    find_effect,
)
from tracker.words import listed

MAX_SUMMONED = 100
"""By one ability, with all that it sets off."""


def _dice(run: Run, step: Amount) -> Dice:
    dice = NO_DICE if step.dice is None else step.dice
    if dice is NO_DICE and step.of_value and not step.share and run.effect and run.effect.persistent:
        return run.effect.persistent
    terms, flat = dice.terms, dice.flat
    if step.of_value and run.effect:
        value = run.effect.persistent or Dice((), run.effect.value or 0)
        terms, flat = terms + value.terms, flat + value.flat
    if step.share:
        flat += min(damaging.share_of(run.draft.game, run.amount, step.share), MAX_FLAT)
    return dice if (terms, flat) == (dice.terms, dice.flat) else Dice(terms, flat)


def _halve(run: Run, kind: str, amount: int, referee: object) -> int:
    half = damaging.share_of(run.draft.game, max(0, amount), 50)
    run.draft.referee.note("Half is {}.", half)
    return half


def _roll_for(run: Run, who: int, parts: Sequence[Part], *, harmless: bool, ignored: int = 0) -> DamageRoll:
    """The user's modifiers add to its abilities, but not to what its effects do."""
    game, user, target = run.draft.game, run.user, run.draft[who]
    dealer = run.user_against(target)
    if (
        dealer.modifiers
        and run.boosted
        and run.ability
        and run.ability.takes_more_dice
        and parts[0].dice.terms
    ):
        more = dealer.total("weapon_dice", run.draft.referee, "Its dice have {}.", run.names)
        parts = [replace(parts[0], dice=parts[0].dice.with_more(more)), *parts[1:]]
    scale = partial(_halve, run) if any([part.scaled for part in parts]) else None  # noqa: C419
    roll = DamageRoll(
        dealer, effective(game, target, user, run.ability), parts, scale, run.names, ignored, harmless
    )
    boosts = dealer.modifiers and run.boosted and run.effect is None and (harmless or who != user.id)
    roll = damaging.boosted(game, roll, run.draft.referee) if boosts else roll
    return damaging.exposed(roll, run.draft.referee) if run.boosted and run.effect is None else roll


def damage(run: Run, blow: Sequence[Damage], who: int) -> tuple[int, str]:
    """The steps are one blow. Returns what it dealt, and where if that is one location."""
    draft, game, referee = run.draft, run.draft.game, run.draft.referee
    target, ticking = draft[who], run.effect if run.effect and run.effect.persistent else None
    parts = [damaging.part_for(game, step, number, _dice(run, step)) for number, step in enumerate(blow)]
    if ticking:
        parts[0] = replace(parts[0], name="persistent", label=f"Persistent {ticking.name}", remark="")
    overrule = run.turn_to(who, "Damage")
    roll = _roll_for(run, who, parts, harmless=False, ignored=max(step.armor_ignored for step in blow))
    if blow[0].everywhere and target.locations:
        places = [place.name for place in target.locations]
    else:
        struck = effects.own_place(target, ticking.location if ticking else run.location_on(who))
        places = [struck or locate(target, harm.THE_GM if ticking else run.user, referee)]
    rolled = referee.stage(damaging.rolled, game, roll) if overrule.amount is None else (0, overrule.amount)
    kinds = [step.type for step in blow if step.type]
    words = _in_words(run, kinds, overruled=overrule.amount is not None) if referee.listens else ()
    dealt, names = 0, (*run.names, *kinds)
    for place in places:
        amount = damaging.suffered(game, roll, *rolled, place, referee)
        cause, dealt = replace(run.cause(who), names=names, same_blow=dealt > 0), dealt + amount
        harm.wound(draft, who, amount, place, "{} takes {} {}|{}", target, amount, *words, cause=cause)
    return dealt, places[0] if len(places) == 1 else ""


def _in_words(run: Run, kinds: Sequence[str], *, overruled: bool) -> tuple[str, str]:
    """What damage is called, and a remark on it for the GM."""
    named = listed(list(dict.fromkeys(kinds)))
    if not (run.effect and run.effect.persistent):
        return f"{named} damage".strip(), f" ({run.name}{', overruled by the GM' * overruled})"
    return ("damage", f" (persistent {named})") if run.effect.secret else (f"persistent {named}", "")


def _amount(run: Run, step: Amount, who: int, name: str, label: str) -> int:
    """Of healing or temporary hitpoints."""
    draft, dice = run.draft, _dice(run, step)
    overruled = run.turn_to(who, label if step.dice or step.of_value else "").amount
    if overruled is not None:
        draft.referee.note("The GM sets the amount to {}.", overruled)
        return overruled
    if isinstance(step, Heal) and not step.share:  # What it is a share of has had its modifiers.
        roll = _roll_for(run, who, [Part(name, label, "", dice, scaled=False)], harmless=True)
        return draft.referee.stage(damaging.dealt, draft.game, roll, "")
    result = draft.referee.roll_for_all(name, label, dice, run.user)
    if dice.terms:
        draft.referee.note("{}: {}.", label, result)
    elif step.share and step.share != 100:
        draft.referee.note("{}% of {} makes {}.", step.share, run.amount, result.total)
    return max(0, result.total)


def heal(run: Run, step: Heal, who: int) -> None:
    draft, target, user = run.draft, run.draft[who], run.user
    if not _dice(run, step) or (run.effect and target.hp >= target.max_hp):
        return  # Or regeneration would fill the log with nothing.
    if barred := effective(draft.game, target).first_with("no_healing"):
        draft.referee.announce("{} cannot be healed| ({})", target, barred.effect.name, user)
        return
    amount = _amount(run, step, who, "healing", "Healing")
    place = locate_healing(target, draft.referee)
    if who == user.id:
        harm.mend(draft, who, amount, place, "{} heals {}| ({})", target, amount, run.name)
    else:
        values = (user, target, amount, run.name)
        harm.mend(draft, who, amount, place, "{} heals {} for {}| ({})", *values, cause=run.cause(who))


def temporary(run: Run, step: Temporary, who: int) -> None:
    harm.give_temporary(run.draft, who, _amount(run, step, who, "temporary", "Temporary hitpoints"), run.user)


def give(run: Run, step: Give, who: int) -> None:
    draft, user, target = run.draft, run.user, run.draft[who]
    sustained = bool(run.sustained) and not step.effect.lingers
    if target.dead or _has_just_fallen(run, target) or (sustained and draft.game.is_down(user)):
        return
    if cause := effects.immunity(draft.game, target, step.effect):
        template = "|{} is immune to {} ({})" if step.effect.secret else "{} is immune to {}| ({})"
        draft.referee.announce(template, target, step.effect.name, cause, user)
        return
    if step.effect.share and not step.effect.persistent:
        if not (value := min(damaging.share_of(draft.game, run.amount, step.effect.share), MAX_VALUE)):
            return
        step = replace(step, effect=replace(step.effect, value=value, share=0))
    run.turn_to(who)
    if sustained:
        sustaining.hold(draft, user.id, run.sustained)
    mark = run.mark if who == user.id else None
    location = run.location_on(who)
    effect = replace(
        _strengthened(run, step.effect, target),
        source=user.id or None,
        mark=mark,
        sustained=sustained,
        abilities=(run.sustained,) * sustained,
        location=location,
        save_tried=run.failed_save,
    )
    if who == user.id and any(trigger.area for trigger in effect.triggers):
        effect = replace(effect, targets=tuple(each for each in run.plan.targets if each != who))
    effects.inflict(draft, who, effect, user)


def _strengthened(run: Run, effect: Effect, target: Combatant) -> Effect:
    """By its user's modifiers, as for Magnitude. Like those to damage, they do not add to a trigger's."""
    if run.effect or not (user := run.user_against(target)).modifiers:
        return effect
    referee, names = run.draft.referee, run.names
    if damage := effect.persistent:
        flat = damage.flat + user.total("value", referee, "Its value has {}.", names)
        effect = replace(effect, persistent=Dice(damage.terms, min(max(flat, min(1, damage.flat)), MAX_FLAT)))
    elif effect.value is not None:
        value = effect.value + user.total("value", referee, "Its value has {}.", names)
        effect = replace(effect, value=min(max(0, value), MAX_VALUE))
    if effect.lasts == "rounds":
        rounds = effect.rounds + user.total("duration", referee, "Its rounds have {}.", names)
        effect = replace(effect, rounds=min(max(1, rounds), MAX_VALUE))
    return effect


def _has_just_fallen(run: Run, target: Combatant) -> bool:
    """Where falling ends effects, the blow that drops someone leaves none. Its side's triggers may."""
    game = run.draft.game
    if not (game.falling_ends_effects and game.is_down(target)) or (
        run.effect and target.side == run.user.side
    ):
        return False
    before = run.draft.rest.find(target.id)
    return before is None or not game.is_down(before)


def is_beyond(run: Run, save: Save, target: Combatant) -> bool:
    """Whether nothing hangs on its save, as all that could follow is an effect that would not take."""
    outcomes = (*save.on_failure, *save.on_success)
    return _has_just_fallen(run, target) and all(
        isinstance(each, Give) and each.to == "target" for each in outcomes
    )


def end(run: Run, step: End, who: int) -> None:
    draft = run.draft
    if step.name:
        given = [each for each in draft[who].effects if not step.its_own or each.source == run.plan.user.id]
        effect = find_effect(given, step.name)
    elif run.effect:  # The one whose trigger this is, whoever the target may be.
        who = run.plan.user.id
        effect = effects.borne_like(draft[who], run.effect)
    else:
        effect = _picked_effect(run, draft[who])
    if effect:
        effects.remove(draft, who, effect)


def _picked_effect(run: Run, bearer: Combatant) -> Effect | None:
    """The latest that was given by none of its own side is offered."""
    if not bearer.effects:
        return None
    friends = {each.id for each in run.draft.combatants.values() if each.side == bearer.side}
    offers = [Offer(str(place), str(each)) for place, each in enumerate(bearer.effects)]
    usual = max(range(len(offers)), key=lambda place: (bearer.effects[place].source not in friends, place))
    run.turn_to(bearer.id)
    return bearer.effects[int(run.draft.referee.choose("effect", "It ends", offers, offers[usual]).key)]


def change_points(run: Run, step: Points, who: int) -> None:
    draft, target = run.draft, run.draft[who]
    if (pool := points.find(draft.game, target, step.name)) is None:
        draft.referee.announce("|{} has no points called {} ({})", target, step.name, run.name)
        return
    left = max(0, min(pool.left + step.amount, max(pool.left, pool.maximum)))
    draft.put(
        points.with_left(target, pool, left)
        if step.amount > 0
        else points.having_lost(target, pool, -step.amount)
    )
    if left != pool.left:
        draft.referee.announce("|{}'s {}: {} → {} ({})", target, pool.resource, pool.left, left, run.name)
        if draft.recorder:
            draft.recorder.record_if_it_follows(who, PointsChanged(key=pool.key, amount=left - pool.left))


def summon(run: Run, step: Summon) -> None:
    draft, user = run.draft, run.user
    if (creature := draft.referee.creature(step.name)) is None:
        draft.referee.announce("|{} summons nothing: the library has no {}", user, step.name)
        return
    draft.summoned += step.count
    if draft.summoned > MAX_SUMMONED:
        draft.referee.announce("|{} summons no more: at most {} come at once", user, MAX_SUMMONED)
        return
    draft.referee.path = None  # Their initiative is no roll of the ability's.
    if not user.schedule:  # What an event brings keeps its own side, and is seen.
        creature = replace(creature, side=user.side, hidden=user.hidden)
    summoned = roster.add(draft, [creature] * step.count)
    draft.amend(guests=(*draft.rest.guests, *summoned))


def remind(run: Run, step: Remind, who: int) -> None:
    draft, target = run.draft, run.draft[who]
    if step.aloud:
        draft.referee.announce("{} {}", target, step.text, run.user)
        return
    reminders.show(draft, f"{target}, {run.name}: {step.text}", target)
