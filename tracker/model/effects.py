"""Giving, suffering and ending persistent damage and conditions."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.errors import Refusal, quoted
from tracker.model import harm, timers
from tracker.model.draft import Draft
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.effects import REGENERATION, Condition, Effect, Persistent, find_condition, with_persistent
from tracker.rules.game import Game
from tracker.rules.locations import find_location
from tracker.schema.plain import from_plain, to_plain
from tracker.words import Later, same_word


def give(draft: Draft, ids: Iterable[int], effect: Effect, turn_of: int | None = None) -> None:
    """By hand. A duration in turns is timed by `turn_of`, or else by each bearer."""
    effect = from_plain(to_plain(effect), type(effect))
    if isinstance(effect, Persistent) and effect.amount.maximum <= 0:
        raise Refusal("Persistent damage needs an amount above 0.")
    for who in ids:
        if draft[who].dead:
            draft.referee.announce("|{} is dead, and takes no {}", draft[who], effect)
        else:
            inflict(draft, who, effect, turn_of=turn_of and draft[turn_of].id)


def inflict(draft: Draft, who: int, effect: Effect, location: str = "", turn_of: int | None = None) -> None:
    if isinstance(effect, Condition):
        _add_condition(draft, draft[who], effect, turn_of or who)
        return
    bearer = draft[who]
    place = hitpoints.place_struck(
        bearer, _own_place(bearer, location or effect.location), harm.THE_GM, draft.referee
    )
    borne = with_persistent(bearer.persistent, replace(effect, location=place))
    if borne is None:
        draft.referee.announce("|{} already has {} at least as bad as {}", bearer, effect.type, effect.amount)
    else:
        draft.put(replace(bearer, persistent=borne))
        draft.referee.announce("{} suffers Persistent {} {}", bearer, effect.amount, effect.type)


def _own_place(bearer: Combatant, location: str) -> str:
    """A body may have been edited since the place was named."""
    return location if find_location(bearer.locations, location) else ""


def setback(game: Game, combatant: Combatant) -> int:
    """Setbacks do not add up: the longest counts."""
    return max(map(game.setback, combatant.conditions)) if combatant.conditions else 0


def _add_condition(draft: Draft, bearer: Combatant, condition: Condition, turn_of: int) -> None:
    game = draft.game
    name = next((known for known in game.conditions if same_word(known, condition.name)), condition.name)
    old = find_condition(bearer.conditions, name)
    if game.setback(condition):
        if old and game.setback(old) >= game.setback(condition):
            draft.referee.announce("|{} is already {}", bearer, old)
            return
        condition, turn_of = replace(condition, lasts="start"), bearer.id
    condition = replace(condition, name=name, timer=timers.timer_for(draft, condition, turn_of))
    _set_conditions(draft, bearer, (*[each for each in bearer.conditions if each is not old], condition))
    if condition.lasts in ("start", "end") and turn_of != bearer.id:
        template = "{} gains {}| until the {} of {}'s next turn"
        draft.referee.announce(template, bearer, condition, condition.lasts, draft[turn_of].name)
    elif condition.lasts == "rounds":
        draft.referee.announce("{} gains {}", bearer, Later(Condition.in_full, condition))
    else:
        # Without the duration for players, or its absence elsewhere would hint at a hidden turn.
        draft.referee.announce(
            "{} gains {}|{}", bearer, condition, condition.in_full().removeprefix(str(condition))
        )


def _set_conditions(draft: Draft, bearer: Combatant, conditions: tuple[Condition, ...]) -> None:
    after = replace(bearer, conditions=conditions)
    shift = setback(draft.game, after) - setback(draft.game, bearer)
    # In mid-turn the next turn is not yet fixed; the setback is added as the turn ends.
    if shift and draft.order.timeline and bearer.due and not bearer.mid_turn:
        due = max(draft.now, draft.order.postponed(bearer.due, shift))
        draft.referee.note("Its next turn moves to round {}, segment {}.", *due)
        after = replace(after, due=due)
    draft.put(after)


def end(draft: Draft, who: int, name: str) -> None:
    """End the condition, or else the persistent damage, of this name."""
    bearer = draft[who]
    if condition := find_condition(bearer.conditions, name):
        _set_conditions(draft, bearer, tuple(each for each in bearer.conditions if each is not condition))
        draft.referee.announce("{} ends on {}", condition.name, bearer)
    else:
        end_persistent(draft, who, name)


def end_persistent(draft: Draft, who: int, kind: str, *, paying: bool = False) -> None:
    bearer = draft[who]
    damage = next((each for each in bearer.persistent if same_word(each.type, kind)), None)
    if damage is None:
        raise Refusal(f"{bearer} has no {quoted(kind)}.")
    bearer = _without(bearer, damage)
    if paying and (remedy := draft.game.remedy):
        if draft.game.left(bearer, remedy.pool.key) < remedy.points:
            draft.referee.note("It had too few {}; the GM went ahead.", remedy.pool.label)
        bearer = draft.game.spend(bearer, remedy.pool.key, remedy.points)
        draft.referee.announce(
            "{} spends {} {} to end {}", bearer, remedy.points, remedy.pool.label, damage.type
        )
    else:
        draft.referee.announce("{} ends on {}", f"Persistent {damage.type}", bearer)
    draft.put(bearer)


def _without(bearer: Combatant, damage: Persistent) -> Combatant:
    return replace(bearer, persistent=tuple(each for each in bearer.persistent if each is not damage))


def suffer_persistent(draft: Draft, who: int) -> None:
    game, referee = draft.game, draft.referee
    for damage in draft[who].persistent:
        bearer = draft[who]
        if damage not in bearer.persistent:
            return  # Falling has ended them all.
        roll = referee.roll("persistent", f"Persistent {damage.type}", damage.amount, bearer)
        if damage.amount.terms:
            referee.note("{} {}.", roll, damage.type)
        amount = game.protect_persistent(bearer, damage.type, max(0, roll.total), referee)
        place = hitpoints.place_struck(bearer, _own_place(bearer, damage.location), harm.THE_GM, referee)
        harm.wound(draft, who, amount, place, "{} takes {} persistent {}|", bearer, amount, damage.type)
    for damage in draft[who].persistent:
        if game.shake_off(draft[who], damage, referee):
            draft.put(_without(draft[who], damage))


def regeneration(combatant: Combatant) -> int:
    condition = find_condition(combatant.conditions, REGENERATION)
    return (condition.value or 0) if condition else 0


def regenerate(draft: Draft, bearer: Combatant) -> None:
    if (amount := regeneration(bearer)) and bearer.hp < bearer.max_hp:
        harm.mend(
            draft, bearer.id, amount, hitpoints.place_healed(bearer, ""), "{} regenerates {}|", bearer, amount
        )
