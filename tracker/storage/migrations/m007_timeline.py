"""Quest of Destiny's Recovery Time moves into its own state, and castings join all else that waits."""

from tracker.storage.migrations.migration import Migration, Plain

_TIMES = ("recovery", "saving")


class Timeline(Migration):
    version = 2

    def combatant(self, combatant: Plain, system: str) -> Plain:
        """The other games stored these two, but never read them."""
        rest = {name: value for name, value in combatant.items() if name not in _TIMES}
        times = {name: combatant[name] for name in _TIMES if name in combatant}
        return rest | {"state": rest["state"] | times} if system == "qod" and times else rest

    def encounter(self, encounter: Plain, system: str) -> Plain:
        encounter = dict(encounter)
        waiting = [
            {"id": number, "why": "casting", "who": each["caster"], "ability": each["attack"]}
            | {name: value for name, value in each.items() if name not in ("caster", "attack")}
            for number, each in enumerate(encounter.pop("castings", ()), start=1)
        ]
        return encounter | {"waiting": waiting}
