"""RuneQuest's d100 roll against a skill."""

from collections.abc import Hashable

from tracker.rules.checks import Rank
from tracker.rules.referee import Grade
from tracker.rules.rolls import RollModifiers

GRADES = ("fumble", "failure", "success", "critical")
SUCCESSES = GRADES[2:]


def grade(roll: int, target: int) -> str:
    if roll >= 96:
        return "fumble" if roll == 100 else "failure"
    if roll == 1 or roll <= target // 10:
        return "critical"
    return "success" if roll <= target or roll <= 5 else "failure"


def skill_roll(
    label: str, skill: int, modifiers: RollModifiers, detail: Grade | None = None, *, for_all: bool = False
) -> tuple[str, int]:
    """Its grade, and the roll, of which only `detail` matters, and only in a success. Otherwise it is 0."""
    if modifiers.result != "rolled":
        modifiers.explain()
        return modifiers.result, 100
    target = skill + modifiers.total

    def graded(face: int) -> Hashable:
        result = grade(face, target)
        return (result, detail(face)) if detail and result in SUCCESSES else result

    roll = modifiers.roll_under(label, graded, for_all=for_all)
    result = grade(roll, target)
    if modifiers.levels and result in SUCCESSES:
        result = GRADES[min(max(1, GRADES.index(result) + modifiers.levels), 3)]
    modifiers.referee.note("Against {}, that is a {}.", target, result)
    return result, roll if detail else 0


def rank(result: str, roll: int) -> Rank:
    """Of two opposed rolls the better grade wins, and then the higher roll."""
    return GRADES.index(result), roll
