"""What a campaign's fights came to. It is worked out from their logs, so it follows corrections and undo."""

from collections.abc import Iterable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model import roster, summary
from tracker.model.corrections.lines import in_force_from
from tracker.model.corrections.trace import trace
from tracker.model.encounter import Encounter, Fought
from tracker.model.party import Party
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant


class Part(NamedTuple):
    """One combatant's, in one fight."""

    name: str
    member: str
    """Empty for one who is not of the party."""
    dealt: int
    taken: int
    healed: int
    fell: str


class Fight(NamedTuple):
    title: str
    rounds: int
    is_over: bool
    parts: list[Part]


class Career(NamedTuple):
    name: str
    fights: int
    dealt: int
    taken: int
    healed: int
    falls: int
    now: str


class Recap(NamedTuple):
    name: str
    game: str
    party: list[Career]
    fights: list[Fight]
    unread: list[str]
    """The titles of encounters that could not be read."""


def fights_in(encounter: Encounter) -> list[Fight]:
    """An encounter may have been started more than once."""
    fought, log = list(encounter.fought), encounter.log
    if encounter.opening and all(each.began_at != encounter.began_at for each in fought):
        # It is still running, or was ended by release 1.0.
        rounds = encounter.round or max((each.round for each in log.since(encounter.began_at)), default=1)
        fought.append(summary.as_fought(encounter, rounds))
    return [
        Fight(
            encounter.title,
            each.rounds,
            not (encounter.round and each is fought[-1]),
            _parts(encounter, each),
        )
        for each in fought
    ]


def _parts(encounter: Encounter, fought: Fought) -> list[Part]:
    dealt, taken, healed = summary.totals(encounter, fought.began_at, fought.ended_at)
    fallen = _fallen_in_truth(encounter, fought)
    parts = [
        Part(
            each.name,
            encounter.members[who] if encounter.is_member(who) else "",
            dealt[who],
            taken[who],
            healed[who],
            fallen.get(who, ""),
        )
        for each in sorted(encounter.everyone(), key=lambda each: each.id)
        if (who := each.id) in fought.who or dealt[who] or taken[who]
    ]
    return sorted(parts, key=lambda part: not part.member)


def _fallen_in_truth(encounter: Encounter, fought: Fought) -> dict[int, str]:
    """A correction that was made after the end may have felled someone, or spared them."""
    log, fallen = encounter.log, dict(fought.fallen)
    corrected = {
        log[each].target
        for line, correction in log.corrected.items()
        if fought.began_at <= line < fought.ended_at <= correction
        for each in (line, correction)
    }
    healed_since = {
        entry.target for entry in log.since(fought.ended_at) if entry.healing and entry.corrects is None
    }
    for each in encounter.combatants:
        if each.id in corrected:
            has_moved_on = each.id in healed_since or fought.began_at != encounter.began_at
            then = _at_the_end(encounter, each, fought) if has_moved_on else each
            fallen[each.id] = encounter.game.status(then)[0] if encounter.game.is_down(then) else ""
    return fallen


def _at_the_end(encounter: Encounter, combatant: Combatant, fought: Fought) -> Combatant:
    """As far as its hitpoints say."""
    log = encounter.log
    steps = trace(log, combatant, in_force_from(log, min(fought.began_at, *log.corrected))).steps
    left = {step.location: step.now for line, step in steps.items() if line < fought.ended_at}
    whole = roster.unharmed(encounter.game, combatant)
    body = [replace(place, hp=left.get(place.name, place.hp)) for place in whole.locations]
    return hitpoints.with_body(replace(whole, hp=left.get("", whole.hp)), body)


def careers(fights: Iterable[Fight], party: Party) -> list[Career]:
    """Of the party under its present names, and then of those who have left it."""
    parts: dict[str, list[Part]] = {member: [] for member in party}
    for fight in fights:
        for part in fight.parts:
            if part.member:
                parts.setdefault(part.member, []).append(part)
    return [_career(own, party.get(member)) for member, own in parts.items()]


def _career(parts: list[Part], member: Combatant | None) -> Career:
    return Career(
        member.name if member else parts[-1].name,
        fights=len(parts),
        dealt=sum(each.dealt for each in parts),
        taken=sum(each.taken for each in parts),
        healed=sum(each.healed for each in parts),
        falls=sum(bool(each.fell) for each in parts),
        now="Left the party" if member is None else "Dead" if member.dead else hitpoints.in_figures(member),
    )
