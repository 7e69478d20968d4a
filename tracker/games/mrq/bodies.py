"""RuneQuest's bodies."""

from tracker.games.mrq.stats import Stats
from tracker.rules.locations import Anatomy, Location

# Name, the highest d20 that strikes it, hitpoints beyond the base, and whether it is vital.
_HUMANOID = (
    ("right leg", 3, 0, False),
    ("left leg", 6, 0, False),
    ("abdomen", 9, 1, True),
    ("chest", 12, 2, True),
    ("right arm", 15, -1, False),
    ("left arm", 18, -1, False),
    ("head", 20, 0, True),
)


def humanoid(stats: Stats) -> tuple[Location, ...]:
    base = -(-(stats.con + stats.siz) // 5)
    return tuple(
        Location(name, max(1, base + more), max(1, base + more), stats.armor, up_to, vital)
        for name, up_to, more, vital in _HUMANOID
    )


def wound(place: Location) -> str:
    if place.hp > 0:
        return "unhurt" if place.hp >= place.max_hp else "hurt"
    if place.hp == 0:
        return "minor"
    return "major" if place.hp < -place.max_hp else "serious"


ANATOMY = Anatomy(humanoid, ("con", "siz"), ("armor",), wound)
