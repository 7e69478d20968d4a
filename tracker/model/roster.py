"""Who is in the encounter: adding, editing and removing combatants, and what they have to spend."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.dice.rolling import from_faces, throw
from tracker.errors import Refusal
from tracker.model import events, initiative, timers
from tracker.model.draft import Draft
from tracker.model.encounter import MAX_COMBATANTS, Departed, Encounter
from tracker.model.naming import Namer
from tracker.rules import points
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.rules.game import Game
from tracker.rules.hitpoints import with_body, with_maximum_changed
from tracker.rules.reading import checked
from tracker.rules.vocabulary import Effect
from tracker.schema.fields import MAX_NUMBER, differences
from tracker.words import listed


def at_rest(game: Game, combatant: Combatant) -> Combatant:
    """Out of any fight, with its wounds, lasting effects and spent magic."""
    combatant = game.order(game.options_type()).afresh(points.out_of_fight(game, game.at_rest(combatant)))
    combatant = replace(
        combatant,
        initiative=combatant.initiative if combatant.schedule else None,
        placed=False,
        next_initiative=None,
        due=None,
        mid_turn=False,
        delaying=False,
        interrupted=False,
        attacked=False,
        last_target=None,
        effects=tuple(_unattached(each) for each in combatant.effects if each.timer is None),
        traits=tuple(map(_unattached, combatant.traits)),
    )
    return _with_its_maximum(game, combatant)


def _unattached(effect: Effect) -> Effect:
    """In another encounter these ids would be strangers'."""
    return replace(effect, source=None, mark=None, targets=())


def _with_its_maximum(game: Game, combatant: Combatant) -> Combatant:
    """One who is unhurt stays so as a trait raises its maximum."""
    after = with_maximum_changed(combatant, effective(game, combatant).change_in_max_hp)
    return replace(after, hp=after.max_hp) if combatant.hp == combatant.max_hp else after


def unharmed(game: Game, combatant: Combatant) -> Combatant:
    """As it would be before its first fight."""
    combatant = with_body(combatant, [replace(place, hp=place.max_hp) for place in combatant.locations])
    combatant = at_rest(game, replace(combatant, effects=()))
    return replace(
        combatant, hp=combatant.max_hp, temp_hp=0, down=False, dead=False, state=game.state_type(), spent={}
    )


def as_creature(game: Game, combatant: Combatant) -> Combatant:
    """As the library keeps it: unharmed, and without the number that the tracker gave it."""
    name = combatant.base_name or combatant.name
    alone = replace(unharmed(game, combatant), group="", folded=False)
    return replace(alone, id=0, name=name, base_name="", last_attack="")


def absent(encounter: Encounter, members: Iterable[Combatant]) -> list[Combatant]:
    """Those of the party who are not in the encounter, on any side."""
    here = {each.name.casefold() for each in (*encounter.combatants, *encounter.benched)}
    return [each for each in members if each.name.casefold() not in here]


def with_rolled_hitpoints(combatant: Combatant, dice: Dice, random: Random) -> Combatant:
    hp = min(max(1, from_faces(dice, throw(dice, random)).total + combatant.max_hp_change), MAX_NUMBER)
    return replace(combatant, hp=hp, max_hp=hp)


def add(draft: Draft, recruits: Sequence[Combatant]) -> list[int]:
    """Recruits of one name are numbered. In a running fight they roll any missing initiative."""
    if not recruits:
        raise Refusal("There is nobody to add.")
    if len(draft.combatants) + len(recruits) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.")
    namer = Namer(
        (each.name for each in draft.combatants.values()), (each.name for each in draft.rest.departed)
    )
    copies = Counter(recruit.name.casefold() for recruit in recruits)
    joining = []
    for who, recruit in enumerate(recruits, start=draft.rest.next_id):
        wanted = recruit.name.strip()
        name = namer.name(wanted, one_of_several=copies[recruit.name.casefold()] > 1)
        base_name = recruit.base_name or (wanted if name != wanted else "")
        arrival = replace(
            at_rest(draft.game, recruit),
            id=who,
            name=name,
            base_name=base_name,
            initiative=recruit.initiative,
        )
        joining.append(_checked(draft.game, timers.started(draft, arrival)))
        draft.referee.announce("{} joins", joining[-1])
    draft.amend(next_id=draft.rest.next_id + len(joining))
    return admit(draft, joining)


def admit(draft: Draft, joining: list[Combatant]) -> list[int]:
    """Give their places to those who have their ids and names already."""
    joining = initiative.with_their_groups_numbers(joining, draft.combatants.values())
    if draft.running:
        numbered = [each for each in joining if each.initiative is not None]
        joining = numbered + initiative.rolled(draft, [each for each in joining if each.initiative is None])
    initiative.seat(draft, *joining)
    if draft.running:
        initiative.schedule(draft, [each.id for each in joining])
        enter_the_fight(draft, [each.id for each in joining])
    return sorted(each.id for each in joining)


def enter_the_fight(draft: Draft, ids: Iterable[int]) -> None:
    """As it starts, or as they join it."""
    for who in ids:
        combatant = draft[who]
        for pool in points.pools(draft.game, combatant):
            if pool.resource.start is not None or pool.resource.refill == "fight":
                combatant = points.at_start(combatant, pool)
        events.happen_to_all(draft, "fight_starts", [draft.put(combatant)])


def _checked(game: Game, combatant: Combatant) -> Combatant:
    try:
        return checked(game, combatant)
    except Refusal as refusal:
        raise Refusal(f"{combatant.name[:40] or 'The combatant'}: {refusal}.") from None


def duplicate(draft: Draft, ids: Iterable[int]) -> list[int]:
    originals, guests = list(ids), draft.rest.guests
    copies = add(draft, [unharmed(draft.game, draft[who]) for who in originals])
    if more := [copy for copy, who in zip(copies, originals, strict=True) if who in guests]:
        draft.amend(guests=(*guests, *more))
    return copies


def departure(game: Game, combatant: Combatant) -> Departed:
    return Departed(
        combatant.id, combatant.name, combatant.public_name, combatant.hidden, game.is_down(combatant)
    )


def remove(draft: Draft, ids: Iterable[int], words: str = "{} is removed") -> None:
    """If the active combatant goes, the next one starts, and nothing of its own ticks.

    A member of a campaign's party is not lost by it, but sits the fight out.
    """
    leavers = {who: draft[who] for who in ids}
    timers.hand_over(draft, leavers)
    for who, leaver in leavers.items():
        del draft.combatants[who]
        draft.check_sustaining(leaver)
        draft.referee.announce(words, leaver)
        if who in draft.rest.members:
            draft.amend(benched=(*draft.rest.benched, at_rest(draft.game, leaver)))
    draft.waiting = tuple(each for each in draft.waiting if each.who not in leavers)
    draft.amend(departed=(*draft.rest.departed, *(departure(draft.game, each) for each in leavers.values())))
    if draft.active in leavers:
        draft.active, draft.power = None, None


def with_changes(before: Combatant, changes: Mapping[str, Any]) -> Combatant:
    """Hitpoints follow the locations, and follow the maximum if they were full or would be over it."""
    after = replace(before, **changes)
    if after.name != before.name:
        after = replace(after, base_name="")
    if not before.max_hp and "max_hp" not in changes:
        after = replace(after, max_hp=max(0, after.hp))
    if not before.max_hp and (after.max_hp or after.locations):
        after = replace(after, down=False)
    if "locations" in changes:
        return with_body(after, after.locations)
    if "max_hp" in changes and "hp" not in changes:
        return replace(after, hp=after.max_hp if before.hp == before.max_hp else min(after.hp, after.max_hp))
    return after


def edit(draft: Draft, who: int, **changes: Any) -> None:
    """Change fields of a combatant. The game's rules follow, as if hitpoints had been lost or healed."""
    game, before = draft.game, draft[who]
    number = changes.pop("initiative", before.initiative)
    group = changes.pop("group", before.group)
    after = timers.started(draft, with_changes(before, changes))
    if after.schedule and group:
        raise Refusal(f"{after} is an event, so it is in no group.")
    if before.max_hp and not after.max_hp:
        if game.needs_hitpoints:
            raise Refusal(f"{after} needs a maximum of at least 1 hitpoint.")
        after = replace(after, max_hp_change=0)
    if after.traits != before.traits or not before.max_hp:
        after = _with_its_maximum(game, after)
    after = replace(_checked(game, replace(after, group=group)), group=before.group)
    if after != before:
        draft.referee.announce("|{}: {}", after, listed(_edits(before, after)))
        if after.hp > before.hp:
            after = game.after_healing(after)
        elif after.hp < before.hp and after.max_hp and not after.dead:
            after = game.after_damage(before, after, before.hp - after.hp, draft.referee)
        after = draft.put(after)
        events.after_harm(draft, before, after)
        if initiative.rank(draft, after) != initiative.rank(draft, before):
            initiative.settle_tie(draft, after)
    if group != before.group:
        initiative.form_group(draft, [who], group)
    if number != before.initiative:
        _checked(game, replace(after, initiative=number))
        initiative.set_initiative(draft, who, number)


def _edits(before: Combatant, after: Combatant) -> list[str]:
    if after.locations:  # Their sums say nothing of a body.
        before = replace(before, hp=after.hp, max_hp=after.max_hp)
    edits = [
        *differences(before, after),
        *differences(before.stats, after.stats),
        *differences(before.state, after.state),
    ]
    if before.schedule and after.schedule:
        edits += differences(before.schedule, after.schedule)
    if len(before.abilities) != len(after.abilities):
        old, new = Counter(map(str, before.abilities)), Counter(map(str, after.abilities))
        edits += [*(f"{name} added" for name in new - old), *(f"{name} removed" for name in old - new)]
    else:
        for was, now in zip(before.abilities, after.abilities, strict=True):
            if was != now:
                edits.append(f"{now}: {listed(list(differences(was, now))) or now.title}")
    return edits or ["edited"]


def adjust_points(draft: Draft, who: int, key: str, by: int) -> None:
    """The GM may give more than the maximum; the next refill takes it back."""
    combatant = draft[who]
    if (pool := points.find(draft.game, combatant, key)) is None:
        raise Refusal(f"{combatant} has no such points.")
    if pool.left + by < 0:
        raise Refusal(f"{combatant} has {pool.left or 'no'} {pool.resource} left.")
    if pool.left + by > MAX_NUMBER:
        raise Refusal(f"{combatant} cannot have more than {MAX_NUMBER:,} {pool.resource}.")
    draft.put(points.with_left(combatant, pool, pool.left + by))
    draft.referee.announce("|{}'s {}: {} → {}", combatant, pool.resource, pool.left, pool.left + by)
