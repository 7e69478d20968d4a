"""RuneQuest's d100 roll against a skill."""

from collections.abc import Hashable

from tracker.dice.notation import D100
from tracker.rules.checks import Rank
from tracker.rules.needs import faces_in_words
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


def _shifted(result: str, levels: int) -> str:
    return GRADES[min(max(1, GRADES.index(result) + levels), 3)] if result in SUCCESSES else result


def _needs(target: int, modifiers: RollModifiers) -> str:
    results = {face: _shifted(grade(face, target), modifiers.levels) for face in range(1, 101)}
    to_beat = modifiers.to_beat
    wins = [face for face, each in results.items() if each in SUCCESSES and rank(each, face) >= to_beat]
    if to_beat:
        rival = f"a {GRADES[to_beat[0]]} of {to_beat[-1]}"
        return f"needs {faces_in_words(wins, D100)} to beat {rival}" if wins else f"cannot beat {rival}"
    critical = sum(each == "critical" for each in results.values())
    least = f"needs {faces_in_words(wins, D100)}" if wins else "cannot succeed"
    return f"{least}; critical {critical}" if critical else least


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

    modifiers.referee.needs(modifiers.name, _needs, target, modifiers)
    roll = modifiers.roll_under(label, graded, for_all=for_all)
    result = grade(roll, target)
    if modifiers.levels:
        result = _shifted(result, modifiers.levels)
    modifiers.referee.note("Against {}, that is a {}.", target, result)
    return result, roll if detail else 0


def rank(result: str, roll: int) -> Rank:
    """Of two opposed rolls the better grade wins, and then the higher roll."""
    return GRADES.index(result), roll
