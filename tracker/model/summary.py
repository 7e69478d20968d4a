"""What a fight came to."""

from collections import Counter
from typing import NamedTuple

from tracker.model.encounter import Encounter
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


def summarise(encounter: Encounter) -> Summary:
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    healed: Counter[int] = Counter()
    for entry in encounter.log.since(encounter.began_at):
        dealt[entry.source] += entry.damage
        taken[entry.target] += entry.damage
        healed[entry.target] += entry.healing
    fates = {
        each.id: (each.name, _fate(encounter.game, each)) for each in encounter.listed() if not each.schedule
    }
    for gone in encounter.departed:
        if dealt[gone.id] or taken[gone.id]:
            fates[gone.id] = (gone.name, "Fell" if gone.fell else "Left")
    lines = [Line(name, dealt[who], taken[who], healed[who], fate) for who, (name, fate) in fates.items()]
    return Summary(encounter.round, lines)
