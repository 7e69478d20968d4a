"""Damage and healing."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.errors import Refusal
from tracker.model import events
from tracker.model.draft import Draft
from tracker.model.log_events import Damaged, Healed, TemporaryGained
from tracker.model.recorder import change_between
from tracker.rules import hitpoints
from tracker.rules.checks import Rank
from tracker.rules.combatant import Combatant
from tracker.rules.damage import past_armor, protected
from tracker.rules.effective import Effective, effective
from tracker.rules.locations import find_location
from tracker.rules.makeup import borne_by, triggers_of
from tracker.schema.fields import MAX_NUMBER
from tracker.words import Later

Share = Literal["full", "half", "none"]
THE_GM: Combatant = Combatant(name="The GM", side="neutral", hp=1, max_hp=1, stats=None, state=None)
"""Makes the rolls that are nobody's own."""


class Cause(Struct, frozen=True, gc=False):
    """Whose ability it is, for the summary and for triggers."""

    by: Combatant | None = None
    names: Sequence[str] = ()
    rank: Rank = ()
    same_blow: bool = False
    """It has damaged another location of the same body already."""
    view: Effective | None = None
    """Of its user, with the options that it has ticked."""
    critical: bool = False


NOBODYS = Cause()


def wound(
    draft: Draft, who: int, amount: int, location: str, headline: str, *values: object, cause: Cause = NOBODYS
) -> None:
    """Take off damage that has been reduced already, log it under `headline`, and apply what follows."""
    before, referee = draft[who], draft.referee
    if before.schedule:  # An event may bear an effect that deals damage, but has no hitpoints to lose.
        return
    after = hitpoints.damaged(before, amount, location)
    referee.annotate(source=cause.by.id if cause.by else 0, target=who, damage=amount)
    if referee.listens:
        headline += ": {}" * bool(before.max_hp or before.temp_hp)
        referee.announce(headline, *values, Later(hitpoints.change, before, after, location), cause.by)
    if draft.recorder:
        event = change_between(Damaged, amount, location, before, after)
        draft.recorder.record(who, replace(event, using=_names_for_a_kill(draft, cause)))
    felt = amount - (before.temp_hp - after.temp_hp)
    if not before.max_hp:
        draft.uncounted[who] += felt
    after = suffer(draft, before, after, felt, critical=cause.critical)
    if amount and not cause.same_blow and "is_damaged" in draft.in_play:
        events.happen(draft, "is_damaged", after, cause.by, events.About(cause.names, amount, cause.rank))
    if amount and not events.OF_HARM.isdisjoint(draft.in_play):
        events.after_harm(draft, before, after, cause.by, events.About(cause.names, view=cause.view))


def reserves(draft: Draft, ids: Iterable[int]) -> dict[int, int]:
    """For each, a figure that falls by as much as damage takes from it, even if it has no hitpoints."""
    return {who: draft[who].hp + draft[who].temp_hp - draft.uncounted[who] for who in ids}


def lost_since(draft: Draft, earlier: Mapping[int, int]) -> dict[int, int]:
    """By id. `earlier` came from `reserves`."""
    return {who: max(0, earlier[who] - now) for who, now in reserves(draft, earlier).items()}


def _names_for_a_kill(draft: Draft, cause: Cause) -> tuple[str, ...]:
    """A correction may yet make the blow a fatal one."""
    borne = borne_by(draft.game, cause.by) if cause.by and cause.by.id else ()
    triggers = (trigger for effect in borne for trigger in triggers_of(draft.game, effect))
    return tuple(cause.names) if any(each.on == "kills" and each.using for each in triggers) else ()


def suffer(
    draft: Draft, before: Combatant, hurt: Combatant, felt: int, *, critical: bool = False
) -> Combatant:
    """What the game's rules make of the damage in the latest line. `felt` got past temporary hitpoints."""
    if not felt or before.dead or not hurt.max_hp:
        return draft.put(hurt)
    referee, recorder = draft.referee, draft.recorder
    start = recorder.next_line if recorder else 0
    # What the wound calls for is no roll of the ability's.
    path, during, referee.path, referee.during = referee.path, referee.during, None, ""
    after = draft.put(draft.game.after_damage(before, hurt, felt, referee, critical=critical))
    referee.path, referee.during = path, during
    if recorder:
        recorder.record_aftermath(start - 1, hurt, after)
        recorder.link(start, start - 1, "rules")
        if draft.game.is_down(after) and not draft.game.is_down(before):
            recorder.falls[after.id] = start - 1
    return after


def mend(
    draft: Draft, who: int, amount: int, location: str, headline: str, *values: object, cause: Cause = NOBODYS
) -> None:
    before = draft[who]
    if before.dead:
        draft.referee.announce("|{} is dead, so healing does nothing. Untick Dead to bring it back", before)
        return
    after = hitpoints.healed(before, amount, location)
    draft.referee.annotate(target=who, healing=after.hp - before.hp)
    draft.referee.announce(
        headline + ": {}", *values, Later(hitpoints.change, before, after, location), cause.by
    )
    if draft.recorder:
        draft.recorder.record_change(Healed, amount, location, before, after)
    if after.hp > before.hp:
        healed, after = after, draft.put(draft.game.after_healing(after))
        if draft.recorder:
            draft.recorder.record_aftermath(draft.next_line - 1, healed, after)
        events.happen(draft, "is_healed", after, cause.by, events.About(cause.names, after.hp - before.hp))


def give_temporary(draft: Draft, who: int, amount: int, by: Combatant | None = None) -> None:
    target = draft[who]
    if amount > target.temp_hp:
        draft.put(replace(target, temp_hp=min(amount, MAX_NUMBER)))
        draft.referee.announce("{} gains temporary hitpoints|: {}", target, amount, by)
    else:
        draft.referee.announce(
            "|{} keeps its {} temporary hitpoints; they do not add up", target, target.temp_hp
        )
    if draft.recorder:
        draft.recorder.record_change(TemporaryGained, amount, "", target, draft[who])


def _shares(draft: Draft, targets: Mapping[int, Share], dice: Dice, title: str) -> dict[int, int]:
    if all(share == "none" for share in targets.values()):
        raise Refusal("Select a combatant first.")
    chosen = [draft[who] for who, share in targets.items() if share != "none"]
    if all(each.schedule for each in chosen):
        raise Refusal(f"{chosen[0]} is an event, and has no hitpoints.")
    if dice.maximum < 0:
        raise Refusal(f"{title} cannot be negative.")
    roll = draft.referee.roll("amount", title, dice, THE_GM)
    if dice.terms:
        draft.referee.note("{}: {}.", title, roll)
    whole = max(0, roll.total)
    return {
        each.id: whole if targets[each.id] == "full" else whole // 2 for each in chosen if not each.schedule
    }


def _chosen_place(draft: Draft, targets: Mapping[int, Share], who: int, location: str) -> str:
    """Among several targets, a body without the chosen place is treated as if none had been chosen."""
    return "" if len(targets) > 1 and not find_location(draft[who].locations, location) else location


def damage(
    draft: Draft, targets: Mapping[int, Share], dice: Dice, kind: str = "", location: str = ""
) -> None:
    """Plain damage. Without a type it goes past any armour."""
    for who, amount in _shares(draft, targets, dice, "Damage").items():
        target = draft[who]
        if targets[who] == "half":
            draft.referee.note("Half is {}.", amount)
        place = hitpoints.place_struck(
            target, _chosen_place(draft, targets, who, location), THE_GM, draft.referee
        )
        if kind:
            view = effective(draft.game, target)
            amount = protected(draft.game, view, kind, amount, draft.referee, draft.game.typed_damage_is)
            if draft.game.armor_stops(kind):
                amount = past_armor(draft.game, view, amount, place, draft.referee)
        wound(draft, who, amount, place, "{} takes {} {}|", target, amount, f"{kind} damage".strip())


def heal(draft: Draft, targets: Mapping[int, Share], dice: Dice, location: str = "") -> None:
    for who, amount in _shares(draft, targets, dice, "Healing").items():
        place = hitpoints.place_healed(draft[who], _chosen_place(draft, targets, who, location))
        mend(draft, who, amount, place, "{} is healed for {}|", draft[who], amount)


def grant_temporary(draft: Draft, targets: Mapping[int, Share], dice: Dice) -> None:
    for who, amount in _shares(draft, targets, dice, "Temporary hitpoints").items():
        give_temporary(draft, who, amount)
