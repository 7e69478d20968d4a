"""Conditions and persistent damage become effects, and what an attack carries becomes steps."""

from tracker.storage.migrations.migration import Migration, Plain

_MODIFIERS = (("rolls", "bonus", "edge"), ("attacks_against", "bonus_against", "edge_against"))


class Effects(Migration):
    version = 2

    def attack(self, attack: Plain, system: str) -> Plain:
        return attack | {
            name: list(map(_step, attack[name])) for name in ("on_hit", "on_miss") if name in attack
        }

    def combatant(self, combatant: Plain, system: str) -> Plain:
        rest = {name: value for name, value in combatant.items() if name != "persistent"}
        effects = [
            *map(_persistent, combatant.get("persistent", ())),
            *map(_condition, combatant.get("conditions", ())),
        ]
        return rest | {"conditions": effects} if effects else rest


def _step(carried: Plain) -> Plain:
    if carried["kind"] not in ("persistent", "condition"):
        return carried
    effect = _persistent(carried) if carried["kind"] == "persistent" else _condition(carried)
    return {"kind": "give", "effect": _without(effect, "timer", "location")}


def _without(plain: Plain, *names: str) -> Plain:
    return {name: value for name, value in plain.items() if name not in names}


def _persistent(old: Plain) -> Plain:
    return _without(old, "kind", "type", "amount") | {
        "name": old.get("type", "bleed"),
        "persistent": old.get("amount", "1"),
    }


def _condition(old: Plain) -> Plain:
    modifiers = [
        {"on": on, "amount": old.get(bonus, 0), "edge": old.get(edge, "none")}
        for on, bonus, edge in _MODIFIERS
        if old.get(bonus, 0) != 0 or old.get(edge, "none") != "none"
    ]
    rest = _without(old, "kind", "bonus", "edge", "bonus_against", "edge_against")
    return {"name": "Prone"} | rest | ({"modifiers": modifiers} if modifiers else {})
