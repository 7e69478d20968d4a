"""A combatant says whether the GM placed it by hand. Version 1 showed that only by the order itself."""

from bisect import bisect_right

from tracker.storage.migrations.migration import Migration, Plain


class PlacedByHand(Migration):
    version = 2

    def encounter(self, encounter: Plain, system: str) -> Plain:
        if system == "qod" and encounter.get("options", {}).get("turns", "game") == "game":
            return encounter  # A timeline's list is not in the order of its numbers.
        return encounter | {
            name: _marked(encounter[name]) for name in ("combatants", "opening") if name in encounter
        }


def _marked(roster: list[Plain]) -> list[Plain]:
    """The fewest rows without which the numbers only fall are taken to be the ones that were moved."""
    ends: list[int] = []
    runs: list[tuple[int, ...]] = []
    numbered = [place for place, each in enumerate(roster) if each.get("initiative") is not None]
    for place in numbered:
        number = -roster[place]["initiative"]
        length = bisect_right(ends, number)
        ends[length : length + 1] = [number]
        runs[length : length + 1] = [(*runs[length - 1], place) if length else (place,)]
    moved = set(numbered).difference(*runs[-1:])
    return [each | {"placed": True} if place in moved else each for place, each in enumerate(roster)]
