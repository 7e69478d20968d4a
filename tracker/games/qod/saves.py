"""Quest of Destiny's checks and saves."""

from typing import Annotated, ClassVar

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.games.qod.attack import edged_total
from tracker.games.qod.points import action_points
from tracker.rules.checks import Check, CheckResult
from tracker.rules.game import USUAL_SAVE
from tracker.rules.needs import at_least
from tracker.rules.resource import Cost
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import dice_default, label, number


class Save(Check, kw_only=True, frozen=True):
    retry_is_free: ClassVar[bool] = False

    dice: Annotated[Dice, label("Dice")] = dice_default("d20")
    target: Annotated[int, number("Target", hint="Empty to just roll")] | None = None
    again: Annotated[
        bool, label("A save tried again", hint="It takes 2 segments, or a simple monster's 1 AP")
    ] = False
    at_plus_five: Annotated[bool, label("At +5, for a simple monster's 3 AP")] = False

    @property
    def segments(self) -> int:
        return 2 if self.again or self.ends else 0

    @property
    def price(self) -> tuple[Cost, ...]:
        return action_points(3) if self.at_plus_five else action_points(1) if self.segments else ()

    def rolled_with(self, dice: Dice) -> "Save":
        return replace(self, dice=dice)


def make(check: Save, modifiers: RollModifiers) -> CheckResult:
    referee, roller = modifiers.referee, modifiers.roller.combatant
    if roller.stats.simple and check.is_first and not check.again and modifiers.result == "rolled":
        referee.note("A simple monster fails its first save against an effect.")
        return CheckResult(False, (0,), "an automatic failure, as it is the first")
    modifiers.add(5 * check.at_plus_five, "3 action points")
    modifiers.explain()
    if modifiers.result != "rolled":
        return modifiers.unrolled()
    target = USUAL_SAVE if check.target is None and check.is_save and not check.opposed else check.target
    bonus = check.score + edged_total(modifiers)
    if least := modifiers.to_beat[:1] + (() if target is None else (target,)):
        referee.needs(modifiers.name, at_least, max(least), check.dice, bonus)
    if target is None or check.opposed:
        roll = referee.roll(modifiers.name, check.label, check.dice, roller, bonus)
    else:
        roll = referee.check(modifiers.name, check.label, check.dice, roller, target.__le__, bonus)
    referee.note("{}: {}.", check.label, roll)
    if target is None:
        return CheckResult(True, (roll.total,), str(roll.total), is_judged=False)
    success = roll.total >= target
    return CheckResult(
        success, (roll.total,), f"{roll.total} against {target}, {'success' if success else 'failure'}"
    )
