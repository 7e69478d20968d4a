"""RuneQuest's d100 roll against a skill."""

from tracker.rules.rolls import RollModifiers

GRADES = ("fumble", "failure", "success", "critical")
SUCCESSES = GRADES[2:]


def grade(roll: int, target: int) -> str:
    if roll >= 96:
        return "fumble" if roll == 100 else "failure"
    if roll == 1 or roll <= target // 10:
        return "critical"
    return "success" if roll <= target or roll <= 5 else "failure"


def skill_roll(label: str, skill: int, modifiers: RollModifiers, *, exact: bool = False) -> tuple[str, int]:
    """Its grade, and the roll, which means nothing beyond that unless it is `exact`."""
    target = skill + modifiers.total
    roll = modifiers.roll_under(label, int if exact else lambda face: grade(face, target))
    result = grade(roll, target)
    modifiers.referee.note("Against {}, that is a {}.", target, result)
    return result, roll
