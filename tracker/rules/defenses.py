"""The defences that a game asks about, as a GM reads them off a row or a card."""

from collections.abc import Sequence
from typing import NamedTuple

from tracker.rules.ability import is_called
from tracker.rules.effective import Active, Effective
from tracker.words import same_word

_AGAINST = ("disadvantage", "failure")
_FOR = ("advantage", "success")


class Defense(NamedTuple):
    name: str
    short: str
    """For a narrow column."""
    figure: str
    """As it stands: "5", "12/16", "55 AP 4"."""
    change: int = 0
    """Above 0 if traits and effects have made it better, and below 0 if worse."""
    reasons: tuple[str, ...] = ()
    """What is counted in the figure or bears on the roll: "+2 (Ward)", "Disadvantage (Prone)"."""
    column: str = ""
    """Where it stands among the rows, if not by its name."""

    @property
    def key(self) -> str:
        return self.column or self.name.strip().casefold()

    def __str__(self) -> str:
        return ": ".join(filter(None, [f"{self.name} {self.figure}", ", ".join(self.reasons)]))


def defense_score(name: str, short: str, now: int, usual: int, changes: Sequence[Active]) -> Defense:
    """One that nobody rolls."""
    return Defense(name, short, str(now), now - usual, tuple(map(str, changes)))


def defense_roll(
    view: Effective, name: str, short: str, now: int, usual: int, skill: str, using: Sequence[str]
) -> Defense:
    """One that is rolled with `skill`, counting only what holds whoever attacks, and with whatever."""
    reasons, leaning = list(map(str, view.changes_to(skill))), 0
    for each in view.on("rolls", "defenses"):
        modifier = each.modifier
        if not is_called(modifier.using, using) or (modifier.name and not same_word(modifier.name, skill)):
            continue
        now += each.amount
        tilts = [word for word in (modifier.edge, modifier.result) if word in (*_FOR, *_AGAINST)]
        leaning += sum(1 if word in _FOR else -1 for word in tilts) + modifier.levels
        words = [f"{each.amount:+}"] * bool(each.amount) + [f"+{modifier.dice}"] * bool(modifier.dice)
        words += [word.capitalize() if word == modifier.edge else f"an automatic {word}" for word in tilts]
        words += [f"{modifier.levels:+} to its success level"] * bool(modifier.levels)
        reasons += [f"{' and '.join(words)} ({each.effect.name})"] * bool(words)
    return Defense(name, short, str(now), now - usual + leaning, tuple(reasons))
