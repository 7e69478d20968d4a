"""An encounter names its ambushers, so that the players get no sign of hidden ones."""

from tracker.storage.migrations.migration import Migration, Plain


class Ambushers(Migration):
    version = 2

    def encounter(self, encounter: Plain, system: str) -> Plain:
        """Once nobody is Surprised all count as ambushers, and the players' rounds go on as they were."""
        if not encounter.get("surprise"):
            return encounter
        ready = {
            each["id"]
            for each in encounter.get("combatants", ())
            if all(condition.get("name") != "Surprised" for condition in each.get("conditions", ()))
        }
        return encounter | {
            "ambushers": sorted({each["id"] for each in encounter.get("opening", ())} & ready)
        }
