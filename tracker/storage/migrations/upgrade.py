"""Running the migrations over each kind of thing stored, and over the things inside it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tracker.storage import migrations
from tracker.storage.migrations.migration import Migration, Plain


def _tried(step: Callable[..., Plain], value: Any, *arguments: str) -> Any:
    """What is malformed passes unchanged, so that decoding names the fault in its usual words."""
    if isinstance(value, dict):
        try:
            return step(value, *arguments)
        except (AttributeError, KeyError, TypeError, ValueError):
            pass
    return value


def _with_each(holder: Any, field: str, change: Callable[[Any], Any]) -> Any:
    """`field` may hold one thing or a list of them."""
    held = holder.get(field) if isinstance(holder, dict) else None
    if held is None:
        return holder
    return holder | {field: [change(each) for each in held] if isinstance(held, list) else change(held)}


class Upgrade:
    """From one version to the present one."""

    def __init__(self, version: int) -> None:
        self._migrations = [each for each in migrations.MIGRATIONS if each.version > version]
        self._last: dict[tuple[Migration, str, str], tuple[Plain, Plain]] = {}

    def encounter(self, encounter: Plain, system: str) -> Plain:
        """Without its log."""
        for migration in self._migrations:
            attack = partial(self._attack, migration, system)
            for roster in ("combatants", "opening", "benched"):
                encounter = _with_each(encounter, roster, partial(self._seated, migration, system, roster))
            for holder, field in (("castings", "attack"), ("waiting", "ability")):
                encounter = _with_each(encounter, holder, partial(_with_each, field=field, change=attack))
            encounter = _tried(migration.encounter, encounter, system)
        return encounter

    def library_entry(self, entry: Any) -> Any:
        system = entry.get("system", "") if isinstance(entry, dict) else ""
        for migration in self._migrations:
            entry = _with_each(entry, "combatant", partial(self._combatant, migration, system))
            entry = _with_each(entry, "attack", partial(self._attack, migration, system))
            entry = _tried(migration.library_entry, entry)
        return entry

    def attack(self, attack: Any, system: str) -> Any:
        for migration in self._migrations:
            attack = self._attack(migration, system, attack)
        return attack

    def log_entry(self, entry: Any) -> Any:
        return self._whole("log_entry", entry)

    def journal_header(self, header: Any) -> Any:
        return self._whole("journal_header", header)

    def settings(self, settings: Any) -> Any:
        return self._whole("settings", settings)

    def _whole(self, kind: str, value: Any) -> Any:
        for migration in self._migrations:
            value = _tried(getattr(migration, kind), value)
        return value

    def _attack(self, migration: Migration, system: str, attack: Any) -> Any:
        return _tried(migration.attack, attack, system)

    def _combatant(self, migration: Migration, system: str, combatant: Any) -> Any:
        armed = _with_each(combatant, "attacks", partial(self._attack, migration, system))
        return _tried(migration.combatant, armed, system)

    def _seated(self, migration: Migration, system: str, roster: str, combatant: Any) -> Any:
        """A journal is a thousand encounters in which most combatants are as they were in the last."""
        if not isinstance(combatant, dict):
            return combatant
        key = (migration, roster, str(combatant.get("id")))
        if key not in self._last or self._last[key][0] != combatant:
            self._last[key] = combatant, self._combatant(migration, system, combatant)
        return self._last[key][1]
