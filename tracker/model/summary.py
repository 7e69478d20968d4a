"""What a fight came to."""

from collections import Counter
from typing import NamedTuple

from tracker.model.corrections.lines import Fact, in_force_from, standing
from tracker.model.corrections.trace import trace
from tracker.model.encounter import Encounter, Fought
from tracker.model.log_events import Damaged, Healed
from tracker.rules import hitpoints
from tracker.rules.combatant import Combatant
from tracker.rules.game import Game


class Line(NamedTuple):
    name: str
    dealt: int
    taken: int
    healed: int
    fate: str

    def __str__(self) -> str:
        return f"{self.name} dealt {self.dealt} and took {self.taken}{f': {self.fate}' if self.fate else ''}."


class Summary(NamedTuple):
    rounds: int
    lines: list[Line]


class Totals(NamedTuple):
    """By id."""

    dealt: Counter[int]
    taken: Counter[int]
    healed: Counter[int]


def _fate(game: Game, combatant: Combatant) -> str:
    """How it fell, and the gravest wound of a body that lives."""
    said = [game.status(combatant)[0]] if game.is_down(combatant) else []
    if not combatant.dead and (wounds := hitpoints.gravest_wounds(combatant)):
        said.append(wounds[0].in_figures)
    return ", ".join(said)


def _in_truth(fact: Fact | None) -> tuple[int, int, int]:
    """Its target, damage and healing."""
    match fact:
        case Fact(target, Damaged(amount=amount)):
            return target, amount, 0
        case Fact(target, Healed(amount=amount)):
            return target, 0, amount
    return 0, 0, 0


def as_fought(encounter: Encounter, rounds: int) -> Fought:
    """The latest fight, as far as it has come."""
    who = {each.id for each in (*encounter.opening, *encounter.combatants) if not each.schedule}
    return Fought(encounter.began_at, len(encounter.log), rounds, tuple(sorted(who)), _fallen(encounter))


def _fallen(encounter: Encounter) -> dict[int, str]:
    """By id, the game's word for each who is down, or who was when it was removed from this fight."""
    game = encounter.game
    took_part = {each.id for each in encounter.opening}.union(
        entry.target for entry in encounter.log.since(encounter.began_at)
    )
    found = {each.id: "Fell" for each in encounter.departed if each.fell and each.id in took_part}
    for each in (*encounter.combatants, *(each for each in encounter.benched if each.id in found)):
        if game.is_down(each) and not each.schedule:
            found[each.id] = game.status(each)[0]
    return found


def totals(encounter: Encounter, start: int, end: int) -> Totals:
    """Of these lines of the log, with every correction that has been made to them since."""
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    healed: Counter[int] = Counter()
    log = encounter.log
    for line in range(start, end):
        entry = log[line]
        target, damage, healing = entry.target, entry.damage, entry.healing
        if line in log.corrected:
            target, damage, healing = _in_truth(standing(log, line))
        dealt[entry.source] += damage
        taken[target] += damage
        healed[target] += healing
    corrected = {log[each].target for pair in log.corrected.items() for each in pair}
    for each in encounter.combatants:
        if each.id in corrected:  # How much of any healing met the maximum may have changed.
            steps = trace(log, each, in_force_from(log, min(start, *log.corrected))).steps
            for line in filter(range(start, end).__contains__, steps):
                counted = _in_truth(standing(log, line))[2] if line in log.corrected else log[line].healing
                healed[each.id] += max(0, steps[line].now - steps[line].was) - counted
    return Totals(dealt, taken, healed)


def summarise(encounter: Encounter) -> Summary:
    dealt, taken, healed = totals(encounter, encounter.began_at, len(encounter.log))
    fates = {
        each.id: (each.name, _fate(encounter.game, each)) for each in encounter.listed() if not each.schedule
    }
    for gone in encounter.departed:
        if dealt[gone.id] or taken[gone.id]:
            fates[gone.id] = (gone.name, "Fell" if gone.fell else "Left")
    lines = [Line(name, dealt[who], taken[who], healed[who], fate) for who, (name, fate) in fates.items()]
    return Summary(encounter.round, lines)
