"""Initiative, and each combatant's place in the list."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.errors import Refusal
from tracker.model.fight import Fight
from tracker.rules.combatant import Combatant
from tracker.rules.fields import MAX_NAME, same_word


def rank(fight: Fight, combatant: Combatant) -> tuple[int, ...]:
    tie_breaks = (-fight.game.tie_break(combatant), combatant.side != "party", combatant.id)
    return fight.order.rank(combatant.initiative) + tie_breaks


def seat(fight: Fight, *newcomers: Combatant) -> None:
    """Give these their places without sorting the others, so that an order set by hand stays."""
    moving = {combatant.id for combatant in newcomers}
    seated = [each for each in fight.combatants.values() if each.id not in moving]
    ranks = [rank(fight, each) for each in seated]
    for combatant in newcomers:
        own = rank(fight, combatant)
        place = next((index for index, other in enumerate(ranks) if other > own), len(ranks))
        seated.insert(place, combatant)
        ranks.insert(place, own)
    fight.arrange(seated)


def sort(fight: Fight) -> None:
    fight.arrange(sorted(fight.combatants.values(), key=lambda each: rank(fight, each)))


def group_mates(fight: Fight, combatant: Combatant) -> list[Combatant]:
    if not combatant.group:
        return []
    return [
        each
        for each in fight.combatants.values()
        if each.id != combatant.id and same_word(each.group, combatant.group)
    ]


def rolled(fight: Fight, combatants: Iterable[Combatant]) -> list[Combatant]:
    """These with new numbers. A group rolls once, and takes the number of a member who keeps one."""
    rolling = {combatant.id: combatant for combatant in combatants}
    by_group = {
        each.group.strip().casefold(): each.initiative
        for each in fight.combatants.values()
        if each.group and each.id not in rolling and each.initiative is not None
    }
    result = []
    for combatant in rolling.values():
        group = combatant.group.strip().casefold()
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


def roll_again(fight: Fight, ids: Iterable[int]) -> None:
    chosen = {each.id: each for who in ids for each in (fight[who], *group_mates(fight, fight[who]))}
    if not chosen:
        raise Refusal("There is nobody to roll for.")
    seat(fight, *[_retimed(fight, each) for each in rolled(fight, chosen.values())])


def set_initiative(fight: Fight, who: int, number: int | None) -> None:
    """Sets it for the combatant's whole group. Nobody gains or loses a turn by it."""
    if number is None and fight.running:
        roll_again(fight, [who])
        return
    changed = [each for each in (fight[who], *group_mates(fight, fight[who])) if each.initiative != number]
    for combatant in changed:
        shown = "not set" if number is None else number
        fight.referee.announce("|{}'s {} is {}", combatant, fight.game.initiative_name, shown)
    seat(fight, *[_retimed(fight, replace(each, initiative=number)) for each in changed])


def _retimed(fight: Fight, combatant: Combatant) -> Combatant:
    """On a running timeline a new number moves the next turn to the next segment of that number."""
    if not (fight.running and fight.order.timeline) or combatant.mid_turn:
        return combatant
    due = fight.order.first_due(combatant, fight.now[0])
    return replace(combatant, due=due if due >= fight.now else fight.order.rounds_later(due, 1))


def schedule(fight: Fight, who: int) -> None:
    """The first turn of someone who joins a running fight."""
    combatant = fight[who]
    due = fight.order.joins_at(combatant, fight.now)
    if fight.order.timeline:
        due = next((mate.due for mate in group_mates(fight, combatant) if mate.due), due)
    elif fight.active is not None:
        places = list(fight.combatants)
        if places.index(who) < places.index(fight.active):
            due = fight.order.next_chance(due)
    fight.put(replace(combatant, due=due))


def move(fight: Fight, who: int, neighbour: int, *, after: bool) -> None:
    """Put a row directly before or after another."""
    if who == neighbour:
        return
    combatant, other = fight[who], fight[neighbour]
    if fight.order.timeline and fight.running:
        if not fight.power and (who == fight.active or (neighbour == fight.active and not after)):
            raise Refusal("The one who is acting stays at the head of the timeline. Delay its turn instead.")
        combatant = replace(combatant, due=other.due)
    elif fight.order.timeline:
        combatant = replace(combatant, initiative=other.initiative)
    place_beside(fight, combatant, neighbour, after=after)
    fight.referee.announce("|{} is moved {} {}", combatant, "after" if after else "before", other)


def place_beside(fight: Fight, combatant: Combatant, neighbour: int, *, after: bool) -> None:
    rows = [each for each in fight.combatants.values() if each.id != combatant.id]
    rows.insert([each.id for each in rows].index(neighbour) + after, combatant)
    fight.arrange(rows)


def form_group(fight: Fight, ids: list[int], name: str) -> None:
    """They take the first one's number, and on a timeline its next turn. No name dissolves the group."""
    if len(name) > MAX_NAME:
        raise Refusal(f"A group's name has at most {MAX_NAME} characters.")
    leader = fight[ids[0]]
    for who in ids:
        combatant = fight.put(replace(fight[who], group=name))
        if name and fight.order.timeline and not combatant.mid_turn:
            fight.put(replace(combatant, due=leader.due))
        fight.referee.announce("|{} joins the group {}" if name else "|{} leaves its group", combatant, name)
    if name:
        seat(
            fight,
            *[replace(each, initiative=leader.initiative) for each in group_mates(fight, fight[leader.id])],
        )
