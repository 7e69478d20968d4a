"""RuneQuest's bodies. The humanoid's hitpoints are the game's; the other templates are our rulings."""

from functools import partial

from tracker.games.mrq.stats import Stats
from tracker.rules.locations import Anatomy, Location

_VITAL = ("head", "chest", "abdomen")
# For each location: its name, the highest d20 that strikes it, and its hitpoints beyond the base.
_TEMPLATES = {
    "humanoid": (
        ("right leg", 3, 0),
        ("left leg", 6, 0),
        ("abdomen", 9, 1),
        ("chest", 12, 2),
        ("right arm", 15, -1),
        ("left arm", 18, -1),
        ("head", 20, 0),
    ),
    "four-legged": (
        ("right hind leg", 2, 0),
        ("left hind leg", 4, 0),
        ("abdomen", 9, 1),
        ("chest", 14, 2),
        ("right foreleg", 16, -1),
        ("left foreleg", 18, -1),
        ("head", 20, 0),
    ),
    "winged": (
        ("right hind leg", 2, 0),
        ("left hind leg", 4, 0),
        ("abdomen", 7, 1),
        ("chest", 10, 2),
        ("right wing", 12, -1),
        ("left wing", 14, -1),
        ("right foreleg", 16, -1),
        ("left foreleg", 18, -1),
        ("head", 20, 0),
    ),
    "serpent": (
        ("tail", 5, 0),
        ("abdomen", 11, 1),
        ("chest", 17, 2),
        ("head", 20, 0),
    ),
    "many-legged": (
        ("right hind leg", 2, -2),
        ("left hind leg", 4, -2),
        ("right middle leg", 6, -2),
        ("left middle leg", 8, -2),
        ("abdomen", 11, 1),
        ("chest", 14, 2),
        ("right foreleg", 16, -2),
        ("left foreleg", 18, -2),
        ("head", 20, 0),
    ),
}


def from_template(template: str, stats: Stats) -> tuple[Location, ...]:
    base = -(-(stats.con + stats.siz) // 5)
    return tuple(
        Location(name, max(1, base + more), max(1, base + more), stats.armor, up_to, name in _VITAL)
        for name, up_to, more in _TEMPLATES[template]
    )


def single_pool(stats: Stats) -> int:
    return max(1, -(-(stats.con + stats.siz) // 2))


def wound(place: Location) -> str:
    if place.hp > 0:
        return "unhurt" if place.hp >= place.max_hp else "hurt"
    if place.hp == 0:
        return "minor"
    return "major" if place.hp < -place.max_hp else "serious"


ANATOMY = Anatomy(
    templates={name: partial(from_template, name) for name in _TEMPLATES},
    single_pool=single_pool,
    made_from=("con", "siz"),
    armor_stat="armor",
    wound=wound,
)
