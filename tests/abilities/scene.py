"""The table of the worked cases, whose expected results are model-labelled.

H is an Ettes Journeyman with Melee 75, Agility 62 and a d8 sword. It rolls 60, then 9 for damage, on T,
who has no armour and does not react. That plain hit deals 16.
"""

from tests.table import Table
from tracker.model import effects
from tracker.rules.vocabulary import Effect
from tracker.schema.plain import from_plain

SWORD = {"kind": "melee", "name": "Sword", "weapon_die": "d8"}
BOW = {"kind": "ranged", "name": "Bow", "weapon_die": "d8"}
SKILLS = {"tier": "journeyman", "melee": 75, "ranged": 75, "agility": 62, "spellcasting": 70, "willpower": 30}


def fight(*abilities, h=None, t=None, others="", start=True):
    """H, T and the `others` act in that order. Those whose names begin with A are H's allies."""
    table = Table("ettes")
    hero = {"side": "party", "attacks": [*abilities, SWORD, BOW], "hp": 100, **(h or {})}
    table.add("H", initiative=20, **hero | {"stats": SKILLS | hero.get("stats", {})})
    table.add("T", initiative=15, **{"hp": 100, "attacks": [SWORD], **(t or {})})
    for place, name in enumerate(others.split()):
        table.add(name, 100, initiative=10 - place, side="party" if name.startswith("A") else "foes")
    if start:
        table.start()
    return table


def hit(table, using="Sword", target="T", **dice):
    """What the target loses."""
    before = table[target].hp
    table.attack("H", target, using=using, **{"attack": 60, "damage": 9, **dice})
    return before - table[target].hp


def give(table, name, effect):
    return table.do(effects.give, [table[name].id], from_plain(effect, Effect))


def action(name, *steps, **fields):
    return {"kind": "action", "name": name, "steps": list(steps), **fields}


def gives(name, *modifiers, to="target", **fields):
    return {"kind": "give", "to": to, "effect": effect(name, *modifiers, **fields)}


def effect(name, *modifiers, **fields):
    return {"name": name, "modifiers": list(modifiers), **fields}


def trigger(name, on, *steps, **fields):
    """An effect that has this one trigger."""
    return {"name": name, "triggers": [{"on": on, "steps": list(steps), **fields}]}


def damage(dice, kind="", **fields):
    return {"kind": "damage", "dice": dice, "type": kind, **fields}


def stat(name, amount, **fields):
    return {"on": "stat", "name": name, "amount": amount, **fields}


def borne(table, name):
    return [str(each) for each in table[name].effects]


def whole_log(table):
    return "\n".join(entry.in_full() for entry in table.encounter.log)
