"""A counter keeps what is spent of it, as a game's own points do."""

from itertools import count

from tracker.storage.migrations.migration import Migration, Plain


class Resources(Migration):
    version = 2

    def combatant(self, combatant: Plain, system: str) -> Plain:
        if not combatant.get("counters"):
            return combatant
        counters: dict[str, Plain] = {}
        spent = dict(combatant.get("spent", {}))
        for old in map(dict, combatant["counters"]):
            wanted = old.get("name", "Arrows")
            names = (wanted if number == 1 else f"{wanted[:190]} {number}" for number in count(1))
            name = next(name for name in names if name not in counters)  # Two could share one.
            if gone := old.get("maximum", 10) - old.pop("value", 10):
                spent[f"counter:{name}"] = gone
            counters[name] = old | {"name": name}
        return combatant | {"counters": list(counters.values()), "spent": spent}
