"""A campaign's party as one encounter holds it: who is a member, who sits out, and how it arrives."""

import secrets
from collections.abc import Collection, Iterable, Mapping

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import lifecycle, roster
from tracker.model.draft import Draft
from tracker.model.encounter import MAX_COMBATANTS, Encounter
from tracker.rules.attack import Options
from tracker.rules.balance import balance_in
from tracker.rules.combatant import Combatant
from tracker.words import listed, word_key

Party = Mapping[str, Combatant]
"""By the id that a member has in the campaign. Each is as it would be outside any fight."""


def _new_member_id() -> str:
    return secrets.token_hex(6)


def party_in(encounter: Encounter) -> Party:
    here = {each.id: each for each in (*encounter.combatants, *encounter.benched)}
    return {
        member: replace(roster.at_rest(encounter.game, here[who]), id=0, side="party")
        for who, member in encounter.members.items()
        if who in here and who not in encounter.guests
    }


def house_rules(options: Options, *, for_fight: Options | None = None) -> Options:
    """Tide of Battle is among the options, but belongs to one fight."""
    balance = balance_in(for_fight or type(options)())
    return options.with_balance(balance) if balance else options  # type: ignore[attr-defined]


def only_the_party(encounter: Encounter) -> Encounter:
    """Its members and its house rules, as an encounter in which nothing has happened."""
    members = dict(enumerate(party_in(encounter).items(), start=1))
    return replace(
        Encounter.new(encounter.game, "The party"),
        options=house_rules(encounter.options),
        combatants=tuple(replace(each, id=who) for who, (_, each) in members.items()),
        members={who: member for who, (member, _) in members.items()},
        next_id=len(members) + 1,
    )


def has_the_same_party(one: Encounter, other: Encounter) -> bool:
    """And the same house rules."""
    return party_in(one) == party_in(other) and house_rules(one.options) == house_rules(other.options)


# Who is a member


def enrolled(encounter: Encounter) -> Encounter:
    """Whoever is on the party's side is a member from now on, unless it is a guest."""
    members, guests = encounter.members, encounter.guests
    newcomers = [
        each.id
        for each in encounter.combatants
        if each.side == "party" and each.id not in members and each.id not in guests
    ]
    if not newcomers:
        return encounter
    return replace(encounter, members=members | {who: _new_member_id() for who in sorted(newcomers)})


def following_sides(before: Encounter, after: Encounter) -> Encounter:
    """A change of side in a fight is a charm or a truce. Outside one, it is joining the party or leaving."""
    was = {each.id for each in before.combatants if each.side == "party"}
    now = {each.id for each in after.combatants if each.side == "party"}
    joined, left = {who for who in now - was if before.find(who)}, set(filter(after.find, was - now))
    guests = set(after.guests)
    guests = guests | (joined - after.members.keys()) if before.round else (guests - joined) | left
    return after if guests == set(after.guests) else replace(after, guests=tuple(sorted(guests)))


def with_the_benched_gone(encounter: Encounter) -> Encounter:
    """They have left the party, and can still be brought back."""
    gone = [each.id for each in encounter.benched if each.id not in encounter.guests]
    return replace(encounter, guests=(*encounter.guests, *gone)) if gone else encounter


def on_its_own(encounter: Encounter) -> Encounter:
    """As an encounter of no campaign."""
    return replace(encounter, benched=(), members={}, arrivals=0)


def recognised(encounter: Encounter, party: Party) -> Encounter:
    """For one from outside, where only names say who is who. The party's other allies are guests."""
    encounter = on_its_own(encounter)
    if not party:
        return encounter
    unmatched, members, guests = dict(party), {}, list(encounter.guests)
    for each in encounter.combatants:
        if each.side == "party" and each.id not in guests:
            namesakes = (
                member for member, it in unmatched.items() if word_key(it.name) == word_key(each.name)
            )
            if member := next(namesakes, None):
                members[each.id] = member
                del unmatched[member]
            else:
                guests.append(each.id)
    return replace(encounter, members=members, guests=tuple(guests))


def make_guests(draft: Draft, ids: Iterable[int]) -> None:
    for who in filter(draft.rest.is_member, ids):
        draft.amend(guests=(*draft.rest.guests, who))
        draft.referee.announce("|{} is a guest, and will not go on with the party", draft[who])


def make_members(draft: Draft, ids: Iterable[int]) -> None:
    for who in ids:
        if draft[who].schedule:
            raise Refusal(f"{draft[who]} is an event, so it cannot join the party.")
        if not draft.rest.is_member(who):
            roster.edit(draft, who, side="party")
            members = draft.rest.members
            draft.amend(members=members | {who: members.get(who) or _new_member_id()})
            _no_longer_away(draft, {who})
            draft.referee.announce("|{} is a member of the party", draft[who])


# Sitting out


def sit_out(draft: Draft, ids: Collection[int]) -> None:
    if strangers := [draft[who] for who in ids if not draft.rest.is_member(who)]:
        raise Refusal(f"Only a member of the party can sit one out, and {strangers[0]} is not one.")
    roster.remove(draft, ids, "{} sits this one out")


def bring_back(draft: Draft, ids: Collection[int]) -> list[int]:
    returning = [each for each in draft.rest.benched if each.id in ids]
    if draft.rest.opening:  # A reset must not lose them.
        known = {each.id for each in draft.rest.opening}
        draft.amend(opening=(*draft.rest.opening, *(each for each in returning if each.id not in known)))
    for each in returning:
        draft.referee.announce("{} joins", each)
    _place(draft, returning)
    return [each.id for each in returning]


# Arriving


def arrive(draft: Draft, source: Encounter, *, to_fight: bool) -> None:
    """The party and house rules of `source` take the place of those that were last seen here.

    No fight is running. Whoever was to sit this one out still does, and so do the dead.
    """
    party, here = party_in(source), draft.snapshot()
    _take_the_rules(draft, source)
    sitting_out = {each.id for each in here.benched if not each.dead and here.is_member(each.id)}
    gone = [who for who, member in here.members.items() if member not in party and here.is_member(who)]
    roster.remove(draft, [who for who in gone if who in draft.combatants], "|{} is no longer in the party")
    draft.amend(guests=(*draft.rest.guests, *gone))
    if to_fight:  # Those who have left are kept only between fights.
        draft.amend(benched=tuple(each for each in draft.rest.benched if draft.rest.is_member(each.id)))
    arrivals = _with_ids_here(draft, party)
    benched = [each for each in arrivals if to_fight and (each.dead or each.id in sitting_out)]
    _bench(draft, benched)
    _place(draft, [each for each in arrivals if each not in benched])
    draft.referee.announce("|The party is here as it is now: {}", listed(arrivals) or "it has no members")


def go_on(draft: Draft, source: Encounter) -> None:
    """A running fight that the party had left is its own again. Members who have joined since sit it out."""
    _take_the_rules(draft, source)
    here = party_in(draft.snapshot())
    absent = {member: each for member, each in party_in(source).items() if member not in here}
    _bench(draft, _with_ids_here(draft, absent))
    draft.referee.announce("|The party goes on from here")


def take(draft: Draft, party: Party, source: str) -> None:
    """Between fights: these members become as another encounter has them. The others stay as they are."""
    now = party_in(draft.snapshot())
    if not (changed := {member: each for member, each in party.items() if now.get(member) != each}):
        return
    _place(draft, arrivals := _with_ids_here(draft, changed))
    draft.referee.announce("|Taken from {}: {}", source, listed(arrivals))


def _take_the_rules(draft: Draft, source: Encounter) -> None:
    lifecycle.set_options(draft, house_rules(source.options, for_fight=draft.options))
    draft.amend(arrivals=draft.rest.arrivals + 1)


def _with_ids_here(draft: Draft, party: Party) -> list[Combatant]:
    """A member keeps the id that it had here, which a foe's effect may name."""
    ids, next_id = {member: who for who, member in draft.rest.members.items()}, draft.rest.next_id
    for member in party:
        if member not in ids:
            ids[member], next_id = next_id, next_id + 1
    draft.amend(members={who: member for member, who in ids.items()}, next_id=next_id)
    return [replace(each, id=ids[member]) for member, each in party.items()]


def _no_longer_away(draft: Draft, ids: Collection[int]) -> None:
    draft.amend(
        guests=tuple(who for who in draft.rest.guests if who not in ids),
        benched=tuple(each for each in draft.rest.benched if each.id not in ids),
        departed=tuple(each for each in draft.rest.departed if each.id not in ids),
    )


def _bench(draft: Draft, members: list[Combatant]) -> None:
    ids = [each.id for each in members]
    roster.remove(draft, [who for who in ids if who in draft.combatants], "|{} sits this one out")
    _no_longer_away(draft, ids)
    departures = [roster.departure(draft.game, each) for each in members]
    draft.amend(benched=(*draft.rest.benched, *members), departed=(*draft.rest.departed, *departures))


def _place(draft: Draft, members: list[Combatant]) -> None:
    """They keep their names, even two who have the same one."""
    ids = {each.id for each in members}
    if len(ids | draft.combatants.keys()) > MAX_COMBATANTS:
        raise Refusal(f"With the party, the encounter would have over {MAX_COMBATANTS:,} combatants.")
    _no_longer_away(draft, ids)
    roster.admit(draft, members)
