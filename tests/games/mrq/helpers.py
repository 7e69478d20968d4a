"""A duel between A, who acts first, and B."""

from tests.table import Table
from tracker.model import roster

SWORD = {"kind": "melee", "name": "Sword", "skill": 60, "damage": "3"}


def duel(a=None, b=None, attacks=(SWORD,), bodies=True, **options):
    """`a` and `b` are stats. With CON 10 and SIZ 10, an arm has 3 hitpoints, a leg or head 4, the chest 6."""
    table = Table("mrq", **{"strike_rank": "once", **options})
    for name, rank, side, own in [("A", 15, "party", a), ("B", 10, "foes", b)]:
        stats = {"resilience": 50, "combat_actions": 1, "power": 12, **(own or {})}
        table.add(name, hp=40, side=side, initiative=rank, attacks=list(attacks), stats=stats)
        if bodies:
            body = table.game.anatomy.templates["humanoid"](table[name].stats)
            table.do(roster.edit, table[name].id, locations=body)
    table.start()
    return table


def hp_at(table, name, place):
    return next(each.hp for each in table[name].locations if each.name == place)
