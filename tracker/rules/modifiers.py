"""Bonuses, penalties and Advantage, each with the name that the working gives it."""

from tracker.dice.notation import D100
from tracker.rules.combatant import Combatant
from tracker.rules.effects import Edge
from tracker.rules.referee import Grade, Referee


class Modifiers:
    __slots__ = ("_reasons", "advantages", "disadvantages", "total")

    def __init__(self, roller: Combatant, modifier: int = 0, against: Combatant | None = None) -> None:
        """Starts with the GM's modifier and what the conditions of both parties carry."""
        self.total = self.advantages = self.disadvantages = 0
        self._reasons: list[tuple[str, int, str]] = []
        if modifier:
            self.add(modifier, "modifier")
        for condition in roller.conditions:
            self.add(condition.bonus, condition.name)
            self.tilt(condition.edge, condition.name)
        if against is not None:
            for condition in against.conditions:
                self.add(condition.bonus_against, f"target {condition.name}")
                self.tilt(condition.edge_against, f"target {condition.name}")

    def add(self, amount: int, reason: str) -> None:
        if amount:
            self.total += amount
            self._reasons.append(("none", amount, reason))

    def tilt(self, edge: Edge, reason: str, count: int = 1) -> None:
        if edge == "none" or not count:
            return
        if edge == "advantage":
            self.advantages += count
        else:
            self.disadvantages += count
        self._reasons.append((edge, count, reason))

    def explain(self, whose: Combatant, referee: Referee) -> None:
        if self._reasons:
            referee.note("{} has {}.", whose, self)

    def __str__(self) -> str:
        return ", ".join(
            f"{amount:+} ({reason})"
            if edge == "none"
            else f"{f'{amount} × ' if amount > 1 else ''}{edge.capitalize()} ({reason})"
            for edge, amount, reason in self._reasons
        )


def roll_under(
    name: str, label: str, by: Combatant, grade: Grade, modifiers: Modifiers, referee: Referee
) -> int:
    """A d100 on which lower is better. Advantage and Disadvantage cancel and do not stack."""
    modifiers.explain(by, referee)
    first = referee.check(name, label, D100, by, grade)
    if bool(modifiers.advantages) == bool(modifiers.disadvantages):
        referee.note("{}: {}.", label, first)
        return first.total
    second = referee.check(f"{name}_again", f"{label}, second die", D100, by, grade)
    kept = (min if modifiers.advantages else max)(first.total, second.total)
    referee.note("{}: {} and {}, keeping {}.", label, first, second, kept)
    return kept
