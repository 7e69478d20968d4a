"""A roll of the GM's own dice, on which either high or low is good."""

from collections.abc import Callable
from typing import Annotated

from msgspec.structs import replace

from tracker.dice.notation import Dice
from tracker.dice.rolling import Roll
from tracker.games.other.stats import Options
from tracker.rules import checks
from tracker.rules.checks import CheckResult
from tracker.rules.game import USUAL_SAVE
from tracker.rules.needs import at_least
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import label, number


class Check(checks.Check, kw_only=True, frozen=True):
    dice: Annotated[Dice, label("Dice", hint="Empty for the game's")] | None = None
    target: Annotated[int, number("Target", hint="Empty for none, or for the stat to roll under")] | None = (
        None
    )

    def rolled_with(self, dice: Dice) -> "Check":
        return replace(self, dice=dice)


def kept_roll(
    modifiers: RollModifiers,
    label: str,
    dice: Dice,
    bonus: int,
    needed: int | None,
    *,
    low: bool,
    exact: bool = False,
) -> Roll:
    """Advantage rolls twice and keeps the better. `exact` says that more matters than reaching `needed`."""
    referee, by = modifiers.referee, modifiers.roller.combatant

    def roll(name: str, label: str) -> Roll:
        if needed is not None:
            words: Callable[..., str] = "needs {} or less".format if low else at_least
            referee.needs(name, words, needed, dice, bonus)
        if needed is None or exact:
            return referee.roll(name, label, dice, by, bonus)
        return referee.check(name, label, dice, by, needed.__ge__ if low else needed.__le__, bonus)

    first = roll(modifiers.name, label)
    if bool(modifiers.advantages) == bool(modifiers.disadvantages):
        return first
    second = roll(f"{modifiers.name}_again", f"{label}, second roll")
    kept = (min if low == bool(modifiers.advantages) else max)(first, second, key=lambda each: each.total)
    referee.note("{}: {} and {}, keeping {}.", label, first, second, kept.total)
    return kept


def make_check(check: Check, modifiers: RollModifiers, options: Options) -> CheckResult:
    modifiers.explain()
    if modifiers.result != "rolled":
        return modifiers.unrolled()
    low, target = options.check_needs == "at-most", check.target
    if low:
        bonus, target = 0, (check.score if target is None else target) + modifiers.total
    else:
        bonus = check.score + modifiers.total
        target = USUAL_SAVE if target is None and check.is_save and not check.opposed else target
    dice = check.dice or options.check_dice
    roll = kept_roll(modifiers, check.label, dice, bonus, target, low=low, exact=check.opposed)
    modifiers.referee.note("{}: {}.", check.label, roll)
    if target is None:
        return CheckResult(True, (roll.total,), str(roll.total), is_judged=False)
    margin = target - roll.total if low else roll.total - target
    said = f"{roll.total} against {target}, {'success' if margin >= 0 else 'failure'}"
    return CheckResult(margin >= 0, (margin if low else roll.total,), said)
