"""What a fight came to."""

from collections import Counter
from typing import NamedTuple

from tracker.model.encounter import Encounter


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


def summarise(encounter: Encounter) -> Summary:
    dealt: Counter[int] = Counter()
    taken: Counter[int] = Counter()
    healed: Counter[int] = Counter()
    for entry in encounter.log.since(encounter.began_at):
        dealt[entry.source] += entry.damage
        taken[entry.target] += entry.damage
        healed[entry.target] += entry.healing
    game = encounter.game
    fates = {
        each.id: (each.name, game.status(each)[0] if game.is_down(each) else "")
        for each in encounter.listed()
    }
    for gone in encounter.departed:
        if dealt[gone.id] or taken[gone.id]:
            fates[gone.id] = (gone.name, "Fell" if gone.fell else "Left")
    lines = [Line(name, dealt[who], taken[who], healed[who], fate) for who, (name, fate) in fates.items()]
    return Summary(encounter.round, lines)
