"""An attack's flag for healing, its counter and its extra damage become a target, a cost and steps."""

from tracker.storage.migrations.migration import Migration, Plain


class Abilities(Migration):
    version = 2

    def attack(self, attack: Plain, system: str) -> Plain:
        attack, first = dict(attack), []
        if isinstance(attack.get("heals"), bool) and attack.pop("heals"):
            attack["targets"] = "ally"
            first.append({"kind": "heal", "share": 100})
        if isinstance(attack.get("uses"), str) and (counter := attack.pop("uses")):
            attack["costs"] = [*attack.get("costs", ()), {"points": counter, "amount": 1}]
        for extra in attack.pop("extra", ()) if system == "qod" else ():
            # With no type at all it would now be of the weapon's own, and be halved with it.
            step = {
                "kind": "damage",
                **extra,
                "dice": extra.get("damage", "0"),
                "type": extra.get("type", "fire") or "untyped",
            }
            first.append({name: value for name, value in step.items() if name != "damage"})
        return attack | {"on_hit": [*first, *attack.get("on_hit", ())]} if first else attack
