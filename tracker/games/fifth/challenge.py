"""An encounter's XP and challenge. The budgets are those of the SRD 5.2, as the 5.1 has none."""

from collections.abc import Sequence

from tracker.games.fifth.stats import CHALLENGES, Creature
from tracker.words import counted, listed

_XP = (
    *(10, 25, 50, 100),
    *(200, 450, 700, 1100, 1800, 2300, 2900, 3900, 5000, 5900),
    *(7200, 8400, 10_000, 11_500, 13_000, 15_000, 18_000, 20_000, 22_000, 25_000),
    *(33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000, 135_000, 155_000),
)
XP = dict(zip(CHALLENGES, _XP, strict=True))
_BUDGETS = {
    "low": (
        *(50, 100, 150, 250, 500, 600, 750, 1000, 1300, 1600),
        *(1900, 2200, 2600, 2900, 3300, 3800, 4500, 5000, 5500, 6400),
    ),
    "moderate": (
        *(75, 150, 225, 375, 750, 1000, 1300, 1700, 2000, 2300),
        *(2900, 3700, 4200, 4900, 5400, 6100, 7200, 8700, 10_700, 13_200),
    ),
    "high": (
        *(100, 200, 400, 500, 1100, 1400, 1700, 2100, 2600, 3100),
        *(4100, 4700, 5400, 6200, 7800, 9800, 11_700, 14_200, 17_200, 22_000),
    ),
}
"""For one character, by level."""
_MOST_NAMED = 3


def xp_of(monster: Creature) -> int:
    """Challenge 0 is worth nothing without a way to attack."""
    challenge = monster.stats.challenge
    return XP[challenge] if challenge and (challenge != "0" or monster.abilities) else 0


def _lacking(creatures: Sequence[Creature], what: str) -> str:
    more = [f"{len(creatures) - _MOST_NAMED} more"] * (len(creatures) > _MOST_NAMED)
    return f"{listed([*creatures[:_MOST_NAMED], *more])} {'has' if len(creatures) == 1 else 'have'} no {what}"


def _difficulty(xp: int, party: Sequence[Creature]) -> str:
    if unknown := [each for each in party if each.stats.level is None]:
        return f"{_lacking(unknown, 'level')}, so the difficulty is not known."
    budgets = {
        name: sum(table[(each.stats.level or 1) - 1] for each in party) for name, table in _BUDGETS.items()
    }
    difficulty = next((name for name, budget in budgets.items() if xp <= budget), "above high")
    return (
        f"Difficulty: {difficulty} ({', '.join(f'{name} up to {most:,}' for name, most in budgets.items())})."
    )


def rating(creatures: Sequence[Creature]) -> str:
    foes, party = ([each for each in creatures if each.side == side] for side in ("foes", "party"))
    if not (rated := [each for each in foes if each.stats.challenge]):
        return "No foe has a challenge, so there is no XP to count." * bool(foes)
    xp, highest = sum(map(xp_of, rated)), max((each.stats.challenge for each in rated), key=CHALLENGES.index)
    shared = f" ({xp // len(party):,} each for {counted(len(party), 'character')})" if len(party) > 1 else ""
    said = [f"{xp:,} XP{shared}. Highest challenge: {highest}."]
    if unrated := [each for each in foes if not each.stats.challenge]:
        said.append(f"{_lacking(unrated, 'challenge')}.")
    return " ".join([*said, *([_difficulty(xp, party)] if party else [])])
