"""Bonuses, penalties and Advantage on a roll, each with the name that the working gives it."""

from collections.abc import Sequence

from tracker.dice.notation import D100, Dice
from tracker.dice.rolling import Roll
from tracker.rules.ability import is_called
from tracker.rules.checks import Check, CheckResult, Rank
from tracker.rules.effective import Active, Effective
from tracker.rules.modifier import Edge, Result, RollKind
from tracker.rules.referee import Grade, Referee
from tracker.schema.fields import MAX_NUMBER
from tracker.words import same_word

_AS_WELL: dict[RollKind, tuple[RollKind, ...]] = {
    "checks": ("saves", "ability_checks"),
    "saves": ("checks",),
    "ability_checks": ("checks",),
}
"""The other kinds whose modifiers count on a roll of each."""


class RollModifiers:
    """All that bears on one roll."""

    __slots__ = (
        *("_dice", "_reasons", "advantages", "disadvantages", "given", "levels"),
        *("name", "referee", "result", "roller", "to_beat", "total"),
    )

    def __init__(self, name: str, roller: Effective, referee: Referee, modifier: int = 0) -> None:
        """`name` is the roll's, and `modifier` the GM's."""
        self.name, self.roller, self.referee = name, roller, referee
        self.total = self.advantages = self.disadvantages = self._dice = self.levels = 0
        self.given = modifier
        self.result: Result = "rolled"
        self.to_beat: Rank = ()
        """Of the roll that this one opposes. An equal rank will do."""
        self._reasons: list[tuple[str, int, str]] = []
        if modifier:
            self.add(modifier, "modifier")

    def own(
        self,
        kind: RollKind,
        skill: str,
        using: Sequence[str] = (),
        against: Sequence[str] = (),
        also: Sequence[str] = (),
    ) -> "RollModifiers":
        """Add what the roller bears. A defence is `using` a shield or the like, `against` an ability.

        `also` is what else a modifier may call the skill.
        """
        if self.roller.modifiers:
            self.roller.explain(skill, self.referee)
            for each in self.roller.on("rolls", kind, *_AS_WELL.get(kind, ())):
                modifier = each.modifier
                fits = is_called(modifier.using, (*using, *against) if modifier.on != "rolls" else using)
                if fits and (
                    not modifier.name or any(same_word(modifier.name, name) for name in (skill, *also))
                ):
                    self._take(each, self.roller, each.effect.name)
        return self

    def of_check(self, check: Check, against: Sequence[str] = ()) -> "RollModifiers":
        return self.own(check.kind, check.name, against=against, also=check.other_names)

    def against(self, target: Effective, using: Sequence[str]) -> "RollModifiers":
        """Add what the target of an attack bears."""
        for each in target.on("attacks_against") if target.modifiers else ():
            if is_called(each.modifier.using, using):
                self._take(each, target, f"target {each.effect.name}")
        return self

    def answering(self, attacker: Effective, using: Sequence[str]) -> "RollModifiers":
        """Add to a defence what the attacker bears."""
        for each in attacker.on("defenses_against") if attacker.modifiers else ():
            if is_called(each.modifier.using, using):
                self._take(each, attacker, f"attacker {each.effect.name}")
        return self

    def resisting(self, things: Sequence[str]) -> "RollModifiers":
        for each in self.roller.on("resisting") if things else ():
            if any(same_word(each.modifier.name, name) for name in things):
                self._take(each, self.roller, each.effect.name)
        return self

    def _take(self, active: Active, bearer: Effective, reason: str) -> None:
        bearer.use(active, self.referee)
        self.add(active.amount, reason)
        self.tilt(active.modifier.edge, reason)
        if dice := active.modifier.dice:
            self._add_dice(dice, reason)
        if levels := active.modifier.levels:
            self.levels += levels
            self._reasons.append(("levels", levels, reason))
        if (result := active.modifier.result) != "rolled":
            self.result = "failure" if self.result == "failure" else result
            self._reasons.append((result, 0, reason))

    def _add_dice(self, dice: Dice, reason: str) -> None:
        self._dice += 1
        roll = self.referee.roll(f"{self.name}_bonus_{self._dice}", reason, dice, self.roller.combatant)
        self.add(roll.total, f"{reason}, {dice}")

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

    def unrolled(self) -> CheckResult:
        """An automatic result, for a game that ranks rolls by their totals: it settles any contest."""
        success = self.result == "success"
        return CheckResult(success, (MAX_NUMBER * success,), f"an automatic {self.result}")

    def explain(self) -> None:
        if self._reasons:
            self.referee.note("{} has {}.", self.roller.combatant, self)

    def __str__(self) -> str:
        return ", ".join(f"{_in_words(kind, amount)} ({reason})" for kind, amount, reason in self._reasons)

    def roll_under(self, label: str, grade: Grade, *, for_all: bool = False) -> int:
        """A d100 on which lower is better. Advantage and Disadvantage cancel and do not stack."""
        referee, by = self.referee, self.roller.combatant

        def roll(name: str, label: str) -> Roll:
            return (
                referee.roll_for_all(name, label, D100, by, 0, grade)
                if for_all
                else referee.check(name, label, D100, by, grade)
            )

        self.explain()
        first = roll(self.name, label)
        if bool(self.advantages) == bool(self.disadvantages):
            referee.note("{}: {}.", label, first)
            return first.total
        referee.needs(
            f"{self.name}_again", "the {} die counts".format, "lower" if self.advantages else "higher"
        )
        second = roll(f"{self.name}_again", f"{label}, second die")
        kept = (min if self.advantages else max)(first.total, second.total)
        referee.note("{}: {} and {}, keeping {}.", label, first, second, kept)
        return kept


def _in_words(kind: str, amount: int) -> str:
    if kind == "none":
        return f"{amount:+}"
    if kind == "levels":
        return f"{amount:+} success level{'s' * (abs(amount) > 1)}"
    if kind in ("success", "failure"):
        return f"an automatic {kind}"
    return f"{f'{amount} × ' if amount > 1 else ''}{kind.capitalize()}"
