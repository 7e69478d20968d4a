"""Initiative, and each combatant's place in the list."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import groups
from tracker.model.draft import Draft
from tracker.rules.combatant import Combatant
from tracker.rules.effective import effective
from tracker.schema.fields import MAX_NAME, MAX_NUMBER

Rank = tuple[int, ...]
"""Lower comes first."""


def rank(draft: Draft, combatant: Combatant) -> Rank:
    tie_breaks = (
        bool(combatant.schedule),
        -draft.order.tie_break(combatant.stats),
        combatant.side != "party",
        combatant.id,
    )
    return draft.order.rank(combatant.initiative) + tie_breaks


def _ranks(draft: Draft, combatants: Iterable[Combatant]) -> dict[int, Rank]:
    """A group ranks as its first member does, so that nobody who ties with it comes between."""
    of_group: dict[str, Rank] = {}
    ranks = {}
    for each in sorted(combatants, key=lambda each: each.id):
        own = rank(draft, each)
        ranks[each.id] = (*(of_group.setdefault(groups.key(each), own) if each.group else own), each.id)
    return ranks


def seat(draft: Draft, *newcomers: Combatant) -> None:
    """Give these their places by rank, or behind their group. Nobody else moves."""
    moving = {each.id: replace(each, placed=False) if each.placed else each for each in newcomers}
    seated = [each for each in draft.combatants.values() if each.id not in moving]
    ranks = _ranks(draft, (*seated, *moving.values()))
    joining: dict[str, list[Combatant]] = {groups.key(each): [] for each in seated if groups.key(each)}
    waiting: deque[Combatant] = deque()
    for each in sorted(moving.values(), key=lambda each: ranks[each.id]):
        joining.get(groups.key(each), waiting).append(each)
    rows: list[Combatant] = []
    for each, behind in zip(seated, [*seated[1:], None], strict=False):
        # One who was placed by hand is no guide to where a number belongs.
        if not (each.placed or (rows and _are_mates(rows[-1], each))):
            while waiting and ranks[waiting[0].id] < ranks[each.id]:
                rows.append(waiting.popleft())
        rows.append(each)
        if not (behind and _are_mates(each, behind)):
            mates = joining.pop(groups.key(each), ())
            rows += [replace(mate, placed=each.placed, folded=each.folded) for mate in mates]
    draft.arrange((*rows, *waiting))


def _are_mates(one: Combatant, other: Combatant) -> bool:
    return bool(one.group) and groups.key(one) == groups.key(other)


def settle_tie(draft: Draft, combatant: Combatant) -> None:
    """After an edit of what breaks its ties. An order set by hand stays."""
    by_rank = [each for each in draft.combatants.values() if not each.placed]
    ranks = _ranks(draft, by_rank)
    if not combatant.placed:
        place = by_rank.index(combatant)
        passes_one_ahead = any(ranks[each.id][:-1] > ranks[combatant.id][:-1] for each in by_rank[:place])
        if passes_one_ahead or any(
            ranks[each.id][:-1] < ranks[combatant.id][:-1] for each in by_rank[place:]
        ):
            seat(draft, *groups.members(draft, combatant))


def sort(draft: Draft) -> None:
    seat(draft, *draft.combatants.values())


def numbers_of_groups(combatants: Iterable[Combatant]) -> dict[str, int]:
    """Each has the number of its first living member who has one."""
    numbers: dict[str, int] = {}
    for each in combatants:
        if groups.key(each) and each.initiative is not None and not each.dead:
            numbers.setdefault(groups.key(each), each.initiative)
    return numbers


def rolled(
    draft: Draft, combatants: Iterable[Combatant], kept: Mapping[str, int] | None = None
) -> list[Combatant]:
    """These with new numbers. A group rolls once, unless a member is left out and has `kept` a number."""
    rolling = {combatant.id: combatant for combatant in combatants}
    if kept is None:
        kept = numbers_of_groups(each for each in draft.combatants.values() if each.id not in rolling)
    by_group, result = dict(kept), []
    for combatant in rolling.values():
        group = groups.key(combatant)
        if combatant.schedule and combatant.initiative is not None:
            number = combatant.initiative
        elif combatant.schedule and draft.order.event_initiative is not None:
            number = draft.order.event_initiative
        elif group in by_group:
            number = by_group[group]
            draft.referee.note("{}: {}, with its group.", combatant, number)
        else:
            dice, bonus = draft.order.initiative_roll(effective(draft.game, combatant), draft.referee)
            ask = draft.referee.roll_unasked if draft.game.is_down(combatant) else draft.referee.roll
            roll = ask("initiative", draft.game.initiative_name, dice, combatant, bonus)
            draft.referee.note("{}: {}.", combatant, roll)
            number = max(-MAX_NUMBER, min(roll.total, MAX_NUMBER))
            if group:
                by_group[group] = number
        result.append(replace(combatant, initiative=number))
    new = [each for each in result if not each.schedule or rolling[each.id].initiative is None]
    if len(new) == 1:
        draft.referee.announce("|{} has {} {}", new[0], draft.game.initiative_name, new[0].initiative)
    elif new:
        draft.referee.announce("|{} is rolled for {} combatants", draft.game.initiative_name, len(new))
    return result


def roll_for_next_round(draft: Draft) -> None:
    """For those who have no number for it yet. The dead roll nothing, but stay with their group."""
    living = [each for each in draft.combatants.values() if not each.dead]
    early = [
        replace(each, initiative=each.next_initiative) for each in living if each.next_initiative is not None
    ]
    for each in rolled(
        draft, [each for each in living if each.next_initiative is None], numbers_of_groups(early)
    ):
        draft.put(replace(draft[each.id], next_initiative=each.initiative))


def take_next_numbers(draft: Draft) -> None:
    roll_for_next_round(draft)
    renumbered = [
        replace(each, initiative=each.next_initiative, next_initiative=None)
        if each.next_initiative is not None
        else each
        for each in draft.combatants.values()
    ]
    seat(draft, *with_their_groups_numbers(renumbered))


def with_their_groups_numbers(
    combatants: Sequence[Combatant], others: Iterable[Combatant] = ()
) -> list[Combatant]:
    numbers = numbers_of_groups((*others, *combatants))
    return [
        replace(each, initiative=numbers[groups.key(each)]) if groups.key(each) in numbers else each
        for each in combatants
    ]


def roll_again(draft: Draft, ids: Iterable[int]) -> None:
    if not (chosen := _with_their_groups(draft, ids)):
        raise Refusal("There is nobody to roll for.")
    seat(draft, *[_retimed(draft, each) for each in rolled(draft, chosen)])


def _with_their_groups(draft: Draft, ids: Iterable[int]) -> list[Combatant]:
    chosen = {who: draft[who] for who in ids}
    keys = set(map(groups.key, chosen.values())) - {""}
    chosen |= {each.id: each for each in draft.combatants.values() if groups.key(each) in keys}
    return list(chosen.values())


def set_initiative(draft: Draft, who: int, number: int | None) -> None:
    """Sets it for the combatant's whole group. Nobody gains or loses a turn by it."""
    set_for_all(draft, [who], number)


def set_for_all(draft: Draft, ids: Iterable[int], number: int | None) -> None:
    if number is None and draft.running:
        roll_again(draft, ids)
        return
    changed = [each for each in _with_their_groups(draft, ids) if each.initiative != number]
    members = _with_their_groups(draft, [each.id for each in changed])
    for combatant in changed:
        shown = "not set" if number is None else number
        draft.referee.announce("|{}'s {} is {}", combatant, draft.game.initiative_name, shown)
    if changed:
        seat(draft, *[_retimed(draft, replace(each, initiative=number)) for each in members])


def _retimed(draft: Draft, combatant: Combatant) -> Combatant:
    """On a running timeline a new number moves the next turn to the next segment of that number."""
    if not (draft.running and draft.order.timeline) or combatant.mid_turn:
        return combatant
    due = draft.order.first_due(combatant, draft.now[0])
    return replace(combatant, due=due if due >= draft.now else draft.order.rounds_later(due, 1))


def schedule(draft: Draft, ids: Iterable[int]) -> None:
    """The first turns of those who join a running fight."""
    places = {who: place for place, who in enumerate(draft.combatants)}
    with_group = {
        groups.key(each): each
        for each in draft.combatants.values()
        if draft.order.timeline and each.group and each.due and not draft.game.is_down(each)
    }
    for who in ids:
        combatant = draft[who]
        due = draft.order.joins_at(combatant, draft.now)
        if mate := with_group.get(groups.key(combatant)):
            combatant, due = draft.order.having_taken(combatant, draft.order.wait(mate)), mate.due or due
        elif combatant.schedule and draft.order.timeline:  # Its number is a segment, not a wait.
            due = _retimed(draft, combatant).due or due
        elif not draft.order.timeline and draft.active is not None and places[who] < places[draft.active]:
            due = draft.order.next_chance(due)
        if (when := combatant.schedule) and not when.every and when.first < due[0]:  # Or it would never come.
            combatant = replace(combatant, schedule=replace(when, first=due[0]))
        draft.put(replace(combatant, due=due))


def move(draft: Draft, who: int, neighbour: int, *, after: bool) -> None:
    """Put a row directly before or after another. Past the edge of its group, it takes the group along."""
    if who == neighbour:
        return
    combatant, other = draft[who], draft[neighbour]
    within = _are_mates(combatant, other)
    moving = [combatant] if within else groups.members(draft, combatant)
    if draft.order.timeline and draft.running:
        acting = None if draft.power else draft.active
        if acting in [each.id for each in moving] or (neighbour == acting and not after):
            raise Refusal("The one who is acting stays at the head of the timeline. Delay its turn instead.")
        moving = [replace(each, due=other.due) for each in moving]
    elif draft.order.timeline:
        moving = [replace(each, initiative=other.initiative) for each in moving]
    place_beside(draft, moving, other, after=after)
    draft.referee.announce("|{} is moved {} {}", combatant, "after" if after else "before", other)


def place_beside(draft: Draft, moving: Sequence[Combatant], other: Combatant, *, after: bool) -> None:
    """By hand. Nobody is put in among the members of a group that is not its own."""
    ids, beside = {each.id for each in moving}, {other.id}
    if not _are_mates(moving[0], other):
        moving = [replace(each, placed=True) for each in moving]
        beside = {each.id for each in groups.members(draft, other)}
    rows = [each for each in draft.combatants.values() if each.id not in ids]
    places = [place for place, each in enumerate(rows) if each.id in beside]
    place = places[-1] + 1 if after else places[0]
    draft.arrange((*rows[:place], *moving, *rows[place:]))


def form_group(draft: Draft, ids: list[int], name: str) -> None:
    """They take the number and next turn of those in it already, or of the first. No name dissolves it."""
    if len(name) > MAX_NAME:
        raise Refusal(f"A group's name has at most {MAX_NAME} characters.")
    if not (joining := [replace(draft[who], group=name) for who in ids if not draft[who].schedule]):
        raise Refusal("An event cannot be in a group.")
    for each in joining:
        if name or draft[each.id].group:
            draft.referee.announce("|{} joins the group {}" if name else "|{} leaves its group", each, name)
    new = {each.id for each in joining}
    there = [each for each in groups.mates(draft, joining[0]) if each.id not in new]
    folded = bool(name) and all(each.folded for each in there or joining)
    leader = min((*there, *joining), key=draft.game.is_down)
    for each in joining:
        if name and each is not leader:
            retimed = draft.order.timeline and not each.mid_turn
            due = leader.due if retimed else each.due
            each = replace(
                draft.order.having_taken(each, draft.order.wait(leader)),
                initiative=leader.initiative,
                due=due,
            )
        draft.put(replace(each, folded=folded))
    if name:
        seat(draft, *[draft[each.id] for each in joining if each is not leader])
