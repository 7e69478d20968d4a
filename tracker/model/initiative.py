"""Initiative, and each combatant's place in the list."""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model import groups
from tracker.model.fight import Fight
from tracker.rules.combatant import Combatant
from tracker.schema.fields import MAX_NAME

Rank = tuple[int, ...]
"""Lower comes first."""


def rank(fight: Fight, combatant: Combatant) -> Rank:
    tie_breaks = (-fight.game.tie_break(combatant), combatant.side != "party", combatant.id)
    return fight.order.rank(combatant.initiative) + tie_breaks


def _ranks(fight: Fight, combatants: Iterable[Combatant]) -> dict[int, Rank]:
    """A group ranks as its first member does, so that nobody who ties with it comes between."""
    of_group: dict[str, Rank] = {}
    ranks = {}
    for each in sorted(combatants, key=lambda each: each.id):
        own = rank(fight, each)
        ranks[each.id] = (*(of_group.setdefault(groups.key(each), own) if each.group else own), each.id)
    return ranks


def seat(fight: Fight, *newcomers: Combatant) -> None:
    """Give these their places by rank, or behind their group. Nobody else moves."""
    moving = {each.id: replace(each, placed=False) if each.placed else each for each in newcomers}
    seated = [each for each in fight.combatants.values() if each.id not in moving]
    ranks = _ranks(fight, (*seated, *moving.values()))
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
            rows += [replace(mate, placed=each.placed) for mate in joining.pop(groups.key(each), ())]
    fight.arrange((*rows, *waiting))


def _are_mates(one: Combatant, other: Combatant) -> bool:
    return bool(one.group) and groups.key(one) == groups.key(other)


def settle_tie(fight: Fight, combatant: Combatant) -> None:
    """After an edit of what breaks its ties. An order set by hand stays."""
    by_rank = [each for each in fight.combatants.values() if not each.placed]
    ranks = _ranks(fight, by_rank)
    if not combatant.placed:
        place = by_rank.index(combatant)
        passes_one_ahead = any(ranks[each.id][:-1] > ranks[combatant.id][:-1] for each in by_rank[:place])
        if passes_one_ahead or any(
            ranks[each.id][:-1] < ranks[combatant.id][:-1] for each in by_rank[place:]
        ):
            seat(fight, *groups.members(fight, combatant))


def sort(fight: Fight) -> None:
    seat(fight, *fight.combatants.values())


def numbers_of_groups(combatants: Iterable[Combatant]) -> dict[str, int]:
    """Each has the number of its first living member who has one."""
    numbers: dict[str, int] = {}
    for each in combatants:
        if groups.key(each) and each.initiative is not None and not each.dead:
            numbers.setdefault(groups.key(each), each.initiative)
    return numbers


def rolled(
    fight: Fight, combatants: Iterable[Combatant], kept: Mapping[str, int] | None = None
) -> list[Combatant]:
    """These with new numbers. A group rolls once, unless a member is left out and has `kept` a number."""
    rolling = {combatant.id: combatant for combatant in combatants}
    if kept is None:
        kept = numbers_of_groups(each for each in fight.combatants.values() if each.id not in rolling)
    by_group, result = dict(kept), []
    for combatant in rolling.values():
        group = groups.key(combatant)
        if group in by_group:
            number = by_group[group]
            fight.referee.note("{}: {}, with its group.", combatant, number)
        else:
            dice, bonus = fight.game.initiative_dice(combatant)
            roll = fight.referee.roll("initiative", fight.game.initiative_name, dice, combatant, bonus)
            fight.referee.note("{}: {}.", combatant, roll)
            number = roll.total
            if group:
                by_group[group] = number
        result.append(replace(combatant, initiative=number))
    if len(result) == 1:
        fight.referee.announce("|{} has {} {}", result[0], fight.game.initiative_name, result[0].initiative)
    elif result:
        fight.referee.announce("|{} is rolled for {}", fight.game.initiative_name, len(result))
    return result


def roll_for_next_round(fight: Fight) -> None:
    """For those who have no number for it yet. The dead roll nothing, but stay with their group."""
    living = [each for each in fight.combatants.values() if not each.dead]
    early = [
        replace(each, initiative=each.next_initiative) for each in living if each.next_initiative is not None
    ]
    for each in rolled(
        fight, [each for each in living if each.next_initiative is None], numbers_of_groups(early)
    ):
        fight.put(replace(fight[each.id], next_initiative=each.initiative))


def take_next_numbers(fight: Fight) -> None:
    roll_for_next_round(fight)
    renumbered = [
        replace(each, initiative=each.next_initiative, next_initiative=None)
        if each.next_initiative is not None
        else each
        for each in fight.combatants.values()
    ]
    seat(fight, *with_their_groups_numbers(renumbered))


def with_their_groups_numbers(
    combatants: Sequence[Combatant], others: Iterable[Combatant] = ()
) -> list[Combatant]:
    numbers = numbers_of_groups((*others, *combatants))
    return [
        replace(each, initiative=numbers[groups.key(each)]) if groups.key(each) in numbers else each
        for each in combatants
    ]


def roll_again(fight: Fight, ids: Iterable[int]) -> None:
    chosen = {who: fight[who] for who in ids}
    if not chosen:
        raise Refusal("There is nobody to roll for.")
    keys = set(map(groups.key, chosen.values())) - {""}
    chosen |= {each.id: each for each in fight.combatants.values() if groups.key(each) in keys}
    seat(fight, *[_retimed(fight, each) for each in rolled(fight, chosen.values())])


def set_initiative(fight: Fight, who: int, number: int | None) -> None:
    """Sets it for the combatant's whole group. Nobody gains or loses a turn by it."""
    if number is None and fight.running:
        roll_again(fight, [who])
        return
    members = groups.members(fight, fight[who])
    changed = [each for each in members if each.initiative != number]
    for combatant in changed:
        shown = "not set" if number is None else number
        fight.referee.announce("|{}'s {} is {}", combatant, fight.game.initiative_name, shown)
    if changed:
        seat(fight, *[_retimed(fight, replace(each, initiative=number)) for each in members])


def _retimed(fight: Fight, combatant: Combatant) -> Combatant:
    """On a running timeline a new number moves the next turn to the next segment of that number."""
    if not (fight.running and fight.order.timeline) or combatant.mid_turn:
        return combatant
    due = fight.order.first_due(combatant, fight.now[0])
    return replace(combatant, due=due if due >= fight.now else fight.order.rounds_later(due, 1))


def schedule(fight: Fight, ids: Iterable[int]) -> None:
    """The first turns of those who join a running fight."""
    places = {who: place for place, who in enumerate(fight.combatants)}
    with_group = {
        groups.key(each): each
        for each in fight.combatants.values()
        if fight.order.timeline and each.group and each.due and not fight.game.is_down(each)
    }
    for who in ids:
        combatant = fight[who]
        due = fight.order.joins_at(combatant, fight.now)
        if mate := with_group.get(groups.key(combatant)):
            combatant, due = replace(combatant, recovery=mate.recovery), mate.due or due
        elif not fight.order.timeline and fight.active is not None and places[who] < places[fight.active]:
            due = fight.order.next_chance(due)
        fight.put(replace(combatant, due=due))


def move(fight: Fight, who: int, neighbour: int, *, after: bool) -> None:
    """Put a row directly before or after another. Past the edge of its group, it takes the group along."""
    if who == neighbour:
        return
    combatant, other = fight[who], fight[neighbour]
    within = _are_mates(combatant, other)
    moving = [combatant] if within else groups.members(fight, combatant)
    if fight.order.timeline and fight.running:
        acting = None if fight.power else fight.active
        if acting in [each.id for each in moving] or (neighbour == acting and not after):
            raise Refusal("The one who is acting stays at the head of the timeline. Delay its turn instead.")
        moving = [replace(each, due=other.due) for each in moving]
    elif fight.order.timeline:
        moving = [replace(each, initiative=other.initiative) for each in moving]
    place_beside(fight, moving, other, after=after)
    fight.referee.announce("|{} is moved {} {}", combatant, "after" if after else "before", other)


def place_beside(fight: Fight, moving: Sequence[Combatant], other: Combatant, *, after: bool) -> None:
    """By hand. Nobody is put in among the members of a group that is not its own."""
    ids, beside = {each.id for each in moving}, {other.id}
    if not _are_mates(moving[0], other):
        moving = [replace(each, placed=True) for each in moving]
        beside = {each.id for each in groups.members(fight, other)}
    rows = [each for each in fight.combatants.values() if each.id not in ids]
    places = [place for place, each in enumerate(rows) if each.id in beside]
    place = places[-1] + 1 if after else places[0]
    fight.arrange((*rows[:place], *moving, *rows[place:]))


def form_group(fight: Fight, ids: list[int], name: str) -> None:
    """They take the number and next turn of those in it already, or of the first. No name dissolves it."""
    if len(name) > MAX_NAME:
        raise Refusal(f"A group's name has at most {MAX_NAME} characters.")
    joining = [replace(fight[who], group=name) for who in ids]
    for each in joining:
        fight.referee.announce("|{} joins the group {}" if name else "|{} leaves its group", each, name)
    there = [each for each in groups.mates(fight, joining[0]) if each.id not in ids]
    leader = min((*there, *joining), key=fight.game.is_down)
    for each in joining:
        if name and each is not leader:
            retimed = fight.order.timeline and not each.mid_turn
            due = leader.due if retimed else each.due
            each = replace(each, initiative=leader.initiative, recovery=leader.recovery, due=due)
        fight.put(each)
    if name:
        seat(fight, *[fight[who] for who in ids if who != leader.id])
