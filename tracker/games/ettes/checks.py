"""Ettes Eternal's d100 check and its success levels."""

from enum import IntEnum
from typing import ClassVar

from tracker.games.ettes.stats import Stats
from tracker.rules.checks import Check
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
_LOWEST_SKILL, _HIGHEST_SKILL = 10, 90


class SkillCheck(Check, kw_only=True, frozen=True):
    has_levels: ClassVar[bool] = True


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


def target_of(skill: int, unmodified: int, modifiers: RollModifiers) -> int:
    """Effects take no skill out of its range, but the GM's own modifier may."""
    changed = skill + modifiers.total - modifiers.given
    if changed != unmodified:
        kept = min(max(changed, min(_LOWEST_SKILL, unmodified)), max(_HIGHEST_SKILL, unmodified))
        if kept != changed:
            modifiers.referee.note("Effects take it no further than {}.", kept)
        changed = kept
    return changed + modifiers.given


def _shifted(level: Level, levels: int) -> Level:
    return Level(min(max(FAILURE, level + levels), CRITICAL)) if level >= NORMAL else level


def _needs(target: int, unmodified: int, modifiers: RollModifiers) -> str:
    critical_range, to_beat = modifiers.roller.stats.critical_range, modifiers.to_beat
    levels = [_shifted(level_of(face, target, critical_range), modifiers.levels) for face in range(1, 101)]
    highest = {least: sum(each >= least for each in levels) for least in (NORMAL, HARD, MAJOR, CRITICAL)}
    if to_beat:
        ties = (unmodified, is_player(modifiers.roller.combatant))
        face = max((highest[level] for level in highest if (level, *ties) >= to_beat), default=0)
        rival = IN_WORDS[Level(min(to_beat[0], CRITICAL))]
        return f"needs {face} or less to beat a {rival}" if face else f"cannot beat a {rival}"
    better = [f"{level.name.lower()} {face}" for level, face in highest.items() if level > NORMAL and face]
    least = f"needs {highest[NORMAL]} or less" if highest[NORMAL] else "cannot succeed"
    return f"{least}; {', '.join(better)}" if better else least


def check(
    label: str,
    skill: int,
    unmodified: int,
    modifiers: RollModifiers,
    *,
    for_all: bool = False,
    automatic: Level | None = None,
) -> Level:
    referee, critical_range = modifiers.referee, modifiers.roller.stats.critical_range
    target = target_of(skill, unmodified, modifiers)
    if automatic is None and modifiers.result != "rolled":
        automatic = NORMAL if modifiers.result == "success" else FAILURE
    if automatic is None:
        modifiers.roller.explain("Critical range", referee)
        referee.needs(modifiers.name, _needs, target, unmodified, modifiers)
        roll = modifiers.roll_under(
            label, lambda face: level_of(face, target, critical_range), for_all=for_all
        )
        level = level_of(roll, target, critical_range)
        referee.note("Against {}, that is a {}.", target, IN_WORDS[level])
    else:
        modifiers.explain()
        if (level := automatic) >= NORMAL:
            referee.counts_as(modifiers.name, face := highest_roll(level, target, critical_range))
            referee.note("An automatic {}, which counts as {}.", IN_WORDS[level], face)
    if modifiers.levels and level >= NORMAL:
        level = _shifted(level, modifiers.levels)
        referee.note("It becomes a {}.", IN_WORDS[level])
    return level
