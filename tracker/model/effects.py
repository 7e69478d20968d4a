"""Giving and ending effects."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import events, harm, timers
from tracker.model.draft import Draft
from tracker.model.log_events import EffectGained
from tracker.rules import hitpoints, points
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.locations import find_location
from tracker.rules.makeup import definition, makeup, modifiers_of
from tracker.rules.reading import check_nesting
from tracker.rules.resource import Cost
from tracker.rules.vocabulary import MAX_VALUE, OF_ONE_FIGHT, Effect, find_effect, steps_of
from tracker.schema.fields import differences
from tracker.schema.plain import from_plain, to_plain
from tracker.words import Later, listed, same_word

DEAD, DOWN = "Dead", "Down"
_LONGEST_DELAY = 9999


def give(draft: Draft, ids: Iterable[int], effect: Effect, turn_of: int | None = None) -> None:
    """By hand, which no immunity binds. A duration in turns is timed by `turn_of`, or else by each bearer."""
    effect = from_plain(to_plain(effect), Effect)
    check_nesting(effect.name, steps_of(effect))
    if effect.persistent is not None and effect.persistent.maximum <= 0:
        raise Refusal("Persistent damage needs an amount above 0.")
    if turn_of:
        effect = replace(effect, source=draft[turn_of].id, timed_by="source")
    for who in ids:
        if draft[who].dead:
            draft.referee.announce("|{} is dead, and takes no {}", draft[who], effect)
            continue
        if cause := immunity(draft.game, draft[who], effect):
            draft.referee.note("It is immune ({}), but the GM imposes it.", cause)
        inflict(draft, who, effect)


def immunity(game: Game, bearer: Combatant, effect: Effect) -> str:
    """The name of what makes it immune to an effect, if anything does."""
    for each in effective(game, bearer).on("immunity") if "immunity" in makeup(game, bearer).words else ():
        if same_word(each.modifier.name, effect.name):
            return each.effect.name
    return ""


def cannot_act(game: Game, combatant: Combatant) -> str:
    """The name of what keeps it from acting, if anything does."""
    stopping = effective(game, combatant).on("no_turn") if "no_turn" in makeup(game, combatant).words else ()
    return stopping[0].effect.name if stopping else ""


def inflict(draft: Draft, who: int, effect: Effect, by: Combatant | None = None) -> None:
    """Of two alike the newer stays, except that damage or a delay gives way only to a greater."""
    game, bearer = draft.game, draft[who]
    if not effect.persistent and _impose_state(draft, bearer, effect.name, by_hand=by is None):
        return
    if (known := definition(game, effect)) and not effect.persistent:
        # A value that the GM types is the value, and is added to nothing.
        adds_up = known.stacks and (by is not None or effect.value is None)
        effect = replace(effect, name=known.name, stacks=effect.stacks or adds_up)
    old = next((each for each in bearer.effects if each.is_like(effect)), None)
    if draft.running and not (old or effect.persistent):
        bearer, lessened = game.afflict(bearer, effect, draft.referee, imposed=by is None)
        if lessened is None:
            return
        effect = lessened
    value = (effect.value or 1) if effect.stacks else effect.value
    if effect.stacks and not effect.persistent:
        effect = replace(effect, value=min(((old.value or 1) if old else 0) + (effect.value or 1), MAX_VALUE))
    if damage := effect.persistent:
        place = hitpoints.place_struck(bearer, own_place(bearer, effect.location), harm.THE_GM, draft.referee)
        effect = replace(effect, location=place)
        if old and old.persistent and old.persistent.minimum >= damage.minimum:
            draft.referee.announce(
                "|{} already has {} at least as bad as {}", bearer, old.name, effect.persistent
            )
            return
    else:
        effect = replace(effect, location="")
    if delay := _delay_of(game, effect):
        if old and _delay_of(game, old) >= delay:
            draft.referee.announce("|{} is already {}", bearer, old)
            return
        effect = replace(effect, lasts="start", timed_by="bearer")
    turn_of = _timed_by(draft, effect, who)
    effect = replace(effect, timer=timers.timer_for(draft, effect, turn_of))
    borne = [
        effect if each is old else each for each in bearer.effects if each is not old or effect.persistent
    ]
    before = draft[who]
    _set_effects(draft, bearer, (*borne, *[effect] * (effect not in borne)))
    if draft.referee.listens:
        _announce_gain(draft, bearer, effect, draft[turn_of], by)
    if recorder := draft.recorder:
        gained = EffectGained(
            name=effect.name, value=value, persistent=effect.persistent, secret=effect.secret, replaced=old
        )
        recorder.record(who, gained)
        recorder.record_aftermath(recorder.next_line - 1, before, bearer)
    if "giver_stops" in draft.in_play and any(each.on == "no_turn" for each in modifiers_of(game, effect)):
        events.giver_stops(draft, draft[who])


def _timed_by(draft: Draft, effect: Effect, bearer: int) -> int:
    source = effect.source if effect.timed_by == "source" else None
    return source if source and source in draft.combatants else bearer


def _announce_gain(
    draft: Draft, bearer: Combatant, effect: Effect, timed_by: Combatant, by: Combatant | None
) -> None:
    if effect.secret:
        draft.referee.annotate(public="")
    name = f"Persistent {effect.persistent} {effect.name}" if effect.persistent else Later(str, effect)
    duration = effect.duration("its" if timed_by.id == bearer.id else f"{timed_by}'s")
    # The players are told of no duration in turns, or its absence elsewhere would hint at a hidden turn.
    template = "{} {} {}{}" if effect.lasts == "rounds" else "{} {} {}|{}"
    draft.referee.announce(template, bearer, "suffers" if effect.persistent else "gains", name, duration, by)


def _impose_state(draft: Draft, bearer: Combatant, name: str, *, by_hand: bool) -> bool:
    """For a word such as Stable, which as a condition would contradict what the game keeps."""
    marks = (DEAD,) if bearer.max_hp else (DEAD, DOWN)
    state = next((known for known in (*marks, *draft.game.states) if same_word(known, name)), None)
    if state is None:
        return False
    if state in marks:
        after = replace(bearer, dead=True) if state == DEAD else replace(bearer, down=True)
    else:
        after = draft.game.states[state](bearer, draft.referee)
    if after != bearer:
        if state in marks:
            draft.referee.annotate(target=bearer.id)
            draft.referee.announce("{} is {}", bearer, state)
        events.after_harm(draft, bearer, draft.put(after))
    elif by_hand:
        draft.referee.announce("|{} is as it was: {} does nothing for it now", bearer, state)
    return True


def own_place(bearer: Combatant, location: str) -> str:
    """A body may have been edited since the place was named."""
    return location if find_location(bearer.locations, location) else ""


def _delay_of(game: Game, effect: Effect) -> int:
    delays = [each for each in modifiers_of(game, effect) if each.on == "delay"]
    segments = sum(each.amount_at(effect.value) for each in delays)
    return min(max(0, segments), _LONGEST_DELAY)


def setback(game: Game, combatant: Combatant) -> int:
    """The segments by which its next turn is put off. They do not add up: the longest counts."""
    if not (combatant.effects and "delay" in makeup(game, combatant).words):
        return 0
    return max([_delay_of(game, each) for each in combatant.effects])


def _set_effects(draft: Draft, bearer: Combatant, effects: tuple[Effect, ...]) -> None:
    after = replace(bearer, effects=effects)
    shift = setback(draft.game, after) - setback(draft.game, bearer) if draft.order.timeline else 0
    # In mid-turn the next turn is not yet fixed; the setback is added as the turn ends.
    if shift and bearer.due and not bearer.mid_turn:
        due = max(draft.now, draft.order.postponed(bearer.due, shift))
        draft.referee.note("Its next turn moves to round {}, segment {}.", *due)
        after = replace(after, due=due)
    draft.put(after)


def borne_like(bearer: Combatant, effect: Effect) -> Effect | None:
    """The effect as it is now, if it is still borne."""
    return next((each for each in bearer.effects if each.is_like(effect)), None)


def take_off(draft: Draft, who: int, effect: Effect) -> None:
    """Without a word in the log. Any trigger of its that waits goes with it."""
    draft.waiting = tuple(
        each
        for each in draft.waiting
        if not (each.who == who and each.effect and each.effect.is_like(effect))
    )
    _set_effects(draft, draft[who], tuple(each for each in draft[who].effects if not each.is_like(effect)))


def put_on(draft: Draft, who: int, effect: Effect) -> None:
    """Just as it is, in place of any like it, and without a word in the log."""
    _set_effects(
        draft, draft[who], (*(each for each in draft[who].effects if not each.is_like(effect)), effect)
    )


def remove(draft: Draft, who: int, effect: Effect) -> None:
    take_off(draft, who, effect)
    timers.announce_end(draft, draft[who], effect)


def update(draft: Draft, who: int, effect: Effect) -> None:
    effects = tuple(effect if each.is_like(effect) else each for each in draft[who].effects)
    draft.put(replace(draft[who], effects=effects))


def edit(draft: Draft, who: int, old: Effect, new: Effect) -> None:
    """By hand. It keeps its source, and the time that it has left unless its duration is changed."""
    new, bearer = from_plain(to_plain(new), Effect), draft[who]
    check_nesting(new.name, steps_of(new))
    if (borne := borne_like(bearer, old)) is None:
        raise Refusal(f"{bearer} no longer has {quoted(old.name)}.")
    if not new.is_like(old) and borne_like(bearer, new):
        raise Refusal(f"{bearer} already has {quoted(new.name)}.")
    if new.persistent is not None and new.persistent.maximum <= 0:
        raise Refusal("Persistent damage needs an amount above 0.")
    new = replace(new, **{name: getattr(borne, name) for name in OF_ONE_FIGHT})
    if (new.lasts, new.rounds, new.timed_by) != (borne.lasts, borne.rounds, borne.timed_by):
        new = replace(new, timer=timers.timer_for(draft, new, _timed_by(draft, new, who)))
    if new != borne:
        draft.referee.announce("|{}'s {}: {}", bearer, borne.name, listed(list(differences(borne, new))))
        _set_effects(draft, bearer, tuple(new if each is borne else each for each in bearer.effects))


def remedy(game: Game, effect: Effect) -> tuple[Cost, ...]:
    """The price that ends it without a roll, if it has one."""
    known = None if effect.remedy else definition(game, effect)
    return known.remedy if known else effect.remedy


def end(draft: Draft, who: int, name: str, *, paying: bool = False) -> None:
    """By hand, or for its price."""
    bearer = draft[who]
    effect = find_effect([each for each in bearer.effects if not paying or remedy(draft.game, each)], name)
    if effect is None:
        lacking = (
            f"There is no price for ending {name}."
            if bearer.has(name)
            else f"{bearer} has no {quoted(name)}."
        )
        raise Refusal(lacking)
    if not paying:
        remove(draft, who, effect)
        return
    price = remedy(draft.game, effect)
    for lacking in points.shortfalls(draft.game, bearer, price):
        draft.referee.note("It did not have enough {}; the GM went ahead.", lacking)
    draft.put(points.pay(draft.game, bearer, price))
    take_off(draft, who, effect)
    draft.referee.announce("|" * effect.secret + "{} spends {} to end {}", bearer, listed(price), effect.name)


def use_up(draft: Draft) -> None:
    """Count one use of each effect that has just changed something."""
    used = dict.fromkeys(draft.referee.used)
    draft.referee.used = tuple(each for each in used if each[0] in draft.area_users)
    for who, name in used:
        if who in draft.area_users:
            continue
        effect = find_effect(draft[who].effects, name) if who in draft.combatants else None
        if effect and effect.uses == 1:
            remove(draft, who, effect)
        elif effect and effect.uses:
            update(draft, who, replace(effect, uses=effect.uses - 1))
