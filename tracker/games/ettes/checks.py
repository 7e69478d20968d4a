"""Ettes Eternal's d100 check and its success levels."""

from enum import IntEnum

from tracker.games.ettes.stats import Stats
from tracker.rules.combatant import Combatant
from tracker.rules.rolls import RollModifiers


class Level(IntEnum):
    CRITICAL_FAILURE = -1
    FAILURE = 0
    NORMAL = 1
    HARD = 2
    MAJOR = 3
    CRITICAL = 4


# Bound once: looking a member up on an enum is slow enough to show in a forecast.
CRITICAL_FAILURE, FAILURE, NORMAL, HARD, MAJOR, CRITICAL = Level
IN_WORDS = {
    CRITICAL_FAILURE: "critical failure",
    FAILURE: "failure",
    NORMAL: "normal success",
    HARD: "hard success",
    MAJOR: "major success",
    CRITICAL: "critical success",
}
_LAST_SAFE_ROLL = 94


def level_of(roll: int, target: int, critical_range: int) -> Level:
    if roll > _LAST_SAFE_ROLL:
        return CRITICAL_FAILURE
    if roll <= critical_range:
        return CRITICAL
    if roll > target:
        return FAILURE
    if roll <= -(-target // 4):
        return MAJOR
    return HARD if roll <= -(-target // 2) else NORMAL


def highest_roll(level: Level, target: int, critical_range: int) -> int:
    """What an automatic success counts as."""
    limit = {CRITICAL: critical_range, MAJOR: -(-target // 4), HARD: -(-target // 2), NORMAL: target}[level]
    return max(1, min(limit, _LAST_SAFE_ROLL))


def is_player(combatant: Combatant[Stats]) -> bool:
    return combatant.stats.player or combatant.side == "party"


def check(label: str, skill: int, modifiers: RollModifiers, *, for_all: bool = False) -> Level:
    target, critical_range = skill + modifiers.total, modifiers.roller.stats.critical_range
    modifiers.roller.explain("Critical range", modifiers.referee)
    roll = modifiers.roll_under(label, lambda face: level_of(face, target, critical_range), for_all=for_all)
    level = level_of(roll, target, critical_range)
    modifiers.referee.note("Against {}, that is a {}.", target, IN_WORDS[level])
    return level
