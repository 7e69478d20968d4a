"""What a fight came to."""

from collections import Counter
from typing import NamedTuple

from tracker.model.corrections.lines import Fact, in_force_from, standing
from tracker.model.corrections.trace import trace
from tracker.model.encounter import Encounter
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


def summarise(encounter: Encounter) -> Summary:
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    healed: Counter[int] = Counter()
    log, start = encounter.log, encounter.began_at
    for line, entry in enumerate(log.since(start), start):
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
            for line in filter(start.__le__, steps):
                counted = _in_truth(standing(log, line))[2] if line in log.corrected else log[line].healing
                healed[each.id] += max(0, steps[line].now - steps[line].was) - counted
    fates = {
        each.id: (each.name, _fate(encounter.game, each)) for each in encounter.listed() if not each.schedule
    }
    for gone in encounter.departed:
        if dealt[gone.id] or taken[gone.id]:
            fates[gone.id] = (gone.name, "Fell" if gone.fell else "Left")
    lines = [Line(name, dealt[who], taken[who], healed[who], fate) for who, (name, fate) in fates.items()]
    return Summary(encounter.round, lines)
