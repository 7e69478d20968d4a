"""Quest of Destiny at 0 hitpoints: Disabled, and Injury Checks."""

from typing import Any, get_args

from msgspec.structs import replace

from tracker.dice.notation import D20
from tracker.games.qod.attack import edged_total
from tracker.games.qod.stats import Injury, State, Stats
from tracker.rules.combatant import Combatant
from tracker.rules.effective import Effective
from tracker.rules.needs import at_least
from tracker.rules.referee import Referee
from tracker.rules.rolls import RollModifiers
from tracker.schema.fields import MAX_NUMBER
from tracker.words import counted

Character = Combatant[Stats, Any, State]
_LEAST_TOTALS: tuple[tuple[int, Injury | None], ...] = (
    (20, None),
    (10, "moderate"),
    (0, "severe"),
    (-10, "critical"),
)


def injury_for(natural: int, total: int) -> Injury | None:
    if natural == 20:
        return None
    return next((injury for least, injury in _LEAST_TOTALS if total >= least), "lethal")


def _injury_from(modifiers: RollModifiers) -> Injury | None:
    """An automatic failure is the least of failures, or worse if the die says so."""
    if modifiers.result == "success":
        return None
    view, referee = modifiers.roller, modifiers.referee
    bonus = view.stats.resilience + edged_total(modifiers)
    passing = min(_LEAST_TOTALS[0][0], 20 + bonus)  # A natural 20 always does.
    referee.needs("injury", at_least, passing, D20, bonus, "to pass")
    roll = referee.roll("injury", "Injury Check", D20, view.combatant, bonus)
    referee.note("Injury Check with Resilience {}: {}.", view.stats.resilience, roll)
    return injury_for(roll.natural, roll.total) or ("moderate" if modifiers.result == "failure" else None)


def at_zero(before: Character, view: Effective[Stats], amount: int, referee: Referee) -> Character:
    after = view.combatant
    if after.stats.simple:
        referee.announce("{} dies", after)
        return replace(after, dead=True)
    if before.hp > 0:
        referee.announce("{} is Disabled", after)
    modifiers = RollModifiers("injury", view, referee).own("checks", "Resilience")
    modifiers.add(-10 * after.state.afflictions, "injuries and maladies")
    if before.hp <= 0 and amount > after.max_hp // 5:
        modifiers.add(-10, "damage over its Healing Value")
    modifiers.explain()
    injury = _injury_from(modifiers)
    if injury is None:
        referee.announce("{} passes an Injury Check", after)
        return after
    referee.announce("{} suffers a {} injury", after, injury)
    count = min(MAX_NUMBER, getattr(after.state, injury) + 1)
    return replace(after, state=replace(after.state, **{injury: count}))


def injuries(character: Character) -> list[str]:
    counts = {injury: getattr(character.state, injury) for injury in reversed(get_args(Injury))}
    return [
        f"{injury} injury" if count == 1 else counted(count, "", f"{injury} injuries")
        for injury, count in counts.items()
        if count
    ]
