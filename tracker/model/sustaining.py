"""Sustained abilities, whose effects last while their user has the effect Sustaining."""

from itertools import chain, count

from msgspec.structs import replace

from tracker.model import effects
from tracker.model.draft import Draft
from tracker.rules.effective import effective
from tracker.rules.vocabulary import Effect, find_effect
from tracker.words import listed


def make_room(draft: Draft, who: int, ability: str) -> str:
    """For one more, by ending the oldest. Returns what this use of the ability is sustained as."""
    if (hold := find_effect(draft[who].effects, draft.game.sustaining)) is None:
        return ability
    room = sum(each.amount for each in effective(draft.game, draft[who]).on("sustained"))
    kept = hold.abilities[-room:] if room > 0 else ()
    if kept:
        effects.update(draft, who, _holding(hold, kept))
    else:
        effects.remove(draft, who, hold)
    end_unsustained(draft)
    numbered = (f"{ability} {number}" for number in count(2))
    return next(name for name in chain([ability], numbered) if name not in kept)


def hold(draft: Draft, who: int, ability: str) -> None:
    draft.sustainers.add(who)
    if (old := find_effect(draft[who].effects, draft.game.sustaining)) is None:
        effects.inflict(
            draft, who, _holding(Effect(name=draft.game.sustaining, lasts="fight", source=who), (ability,))
        )
    elif ability not in old.abilities:
        effects.update(draft, who, _holding(old, (*old.abilities, ability)))


def _holding(hold: Effect, abilities: tuple[str, ...]) -> Effect:
    return replace(hold, abilities=abilities, description=listed(abilities))


def end_unsustained(draft: Draft) -> None:
    """What is sustained ends when its source stops, and its source stops when nothing is left of it."""
    while draft.sustainers:
        source, start = min(draft.sustainers), draft.next_line
        hold = (
            find_effect(draft[source].effects, draft.game.sustaining) if source in draft.combatants else None
        )
        held = [
            (bearer.id, effect)
            for bearer in draft.combatants.values()
            for effect in bearer.effects
            if effect.sustained and effect.source == source
        ]
        alive = tuple(
            name
            for name in (hold.abilities if hold else ())
            if any(name in each.abilities for _, each in held)
        )
        for who, effect in held:
            if hold is None or not set(effect.abilities) <= set(alive):
                effects.remove(draft, who, effect)
        if hold and hold.source and not alive:  # One that the GM gave by hand has no source, and is left.
            effects.remove(draft, source, hold)
        elif hold and alive != hold.abilities:
            effects.update(draft, source, _holding(hold, alive))
        draft.sustainers.remove(source)
        if draft.recorder:
            draft.recorder.link_to_fall(start, source)
