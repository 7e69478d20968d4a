"""A combatant that the tracker numbered keeps the name that it came with."""

import re
from collections import Counter

from tracker.storage.migrations.migration import Migration, Plain


class BaseNames(Migration):
    version = 2

    def encounter(self, encounter: Plain, system: str) -> Plain:
        """Version 1 did not say whose a number was. It is taken for ours if another shares the name."""
        everyone = [*encounter.get("combatants", ()), *encounter.get("departed", ())]
        shared = Counter(_stem(each["name"]).casefold() for each in everyone)

        def marked(combatant: Plain) -> Plain:
            stem = _stem(combatant["name"])
            ours = stem != combatant["name"] and shared[stem.casefold()] > 1
            return combatant | {"base_name": stem} if ours else combatant

        rosters = [name for name in ("combatants", "opening") if name in encounter]
        return encounter | {name: list(map(marked, encounter[name])) for name in rosters}


def _stem(name: str) -> str:
    return re.sub(r"(?<=\S) [0-9]{1,6}\Z", "", name)
