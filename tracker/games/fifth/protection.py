"""A stat block's immunities, resistances and vulnerabilities, as the traits that they amount to."""

from collections.abc import Iterator
from functools import cache

from tracker.games.fifth.stats import PHYSICAL, Stats
from tracker.rules.modifier import Modifier, Subject
from tracker.rules.vocabulary import Effect

MAGICAL, NONMAGICAL, UNSILVERED, NONADAMANTINE = "magical", "nonmagical", "unsilvered", "nonadamantine"
EXCEPTIONS = (MAGICAL, NONMAGICAL, UNSILVERED, NONADAMANTINE)
Lists = tuple[tuple[str, ...], tuple[str, ...], tuple[str, ...]]
_KINDS: tuple[tuple[str, str, Subject], ...] = (
    ("Immune to", "Immunities", "immunity"),
    ("Resistant to", "Resistances", "half_damage"),
    ("Vulnerable to", "Vulnerabilities", "double_damage"),
)


@cache
def weapon_words(magical: bool = False, silvered: bool = False, adamantine: bool = False) -> tuple[str, ...]:
    """Magic gets past whatever silver or adamantine would."""
    if magical:
        return (MAGICAL,)
    return NONMAGICAL, *[UNSILVERED] * (not silvered), *[NONADAMANTINE] * (not adamantine)


def lists(stats: Stats) -> Lists:
    return stats.immune, stats.resistant, stats.vulnerable


def _modifiers(on: Subject, entry: str) -> Iterator[Modifier]:
    """Of “fire”, “Charmed”, “nonmagical piercing”, “unsilvered” (the three weapon types) or “spells”."""
    first, _, rest = " ".join(entry.split()).partition(" ")
    first = first.casefold().replace("-", "")
    if first in EXCEPTIONS:
        kinds = PHYSICAL if rest.casefold() in ("", "attacks", "weapons") else (rest,)
        yield from (Modifier(on=on, name=kind, using=first) for kind in kinds)
    elif (first, rest) == ("spells", ""):
        yield Modifier(on=on, name="all", using="spell")
    elif first:
        yield Modifier(on=on, name=entry)


def traits(protection: Lists) -> list[Effect]:
    return [
        Effect(name=name, modifiers=tuple(each for entry in entries for each in _modifiers(on, entry)))
        for (_, name, on), entries in zip(_KINDS, protection, strict=True)
        if entries
    ]


def in_words(stats: Stats) -> list[str]:
    return [
        f"{title} {', '.join(entries)}"
        for (title, _, _), entries in zip(_KINDS, lists(stats), strict=True)
        if entries
    ]
