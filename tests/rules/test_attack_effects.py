"""What any attack may carry, and who may make one, in every game."""

from msgspec.structs import replace

from tests.rules.helpers import persistent
from tests.table import abc
from tracker.model import interpreter

# With the rolls of HIT, each of these deals 5.
WEAPON = {
    "qod": {"kind": "weapon", "weapon_die": "1d6", "recovery": 10},
    "ettes": {"kind": "melee", "weapon_die": "1d6"},
    "mrq": {"kind": "melee", "damage": "1d6"},
    "5e": {"kind": "melee", "damage": "1d6"},
    "any": {"kind": "attack", "damage": "1d6"},
}
HIT = {
    "qod": {"attack": 15, "damage": 5},
    "ettes": {"attack": 40, "damage": 5, "choices": {"modifier": 50}},
    "mrq": {"attack": 40, "damage": 5, "choices": {"modifier": 50}},
    "5e": {"attack": 15, "damage": 5},
    "any": {"damage": 5},
}
MISS = {
    "qod": {"attack": 1, "choices": {"modifier": -5}},
    "ettes": {"attack": 90},
    "mrq": {"attack": 90},
    "5e": {"attack": 1},
    "any": {"choose_outcome": "miss"},
}
CARRIED = [{"kind": "persistent", "amount": "3", "type": "bleed"}, {"kind": "condition", "name": "Blind"}]


def test_persistent_damage_is_not_taken_with_the_hit_that_causes_it(system):
    table = abc(system)
    table.attack("A", "B", using=WEAPON[system] | {"on_hit": CARRIED}, **HIT[system])
    assert (table["B"].hp, persistent(table, "B"), table.conditions("B")) == (15, ["bleed 3"], ["Blind"])
    table.next(2, clear=90)
    assert table["B"].hp == 12


def test_a_miss_carries_nothing(system):
    table = abc(system)
    table.attack("A", "B", using=WEAPON[system] | {"on_hit": CARRIED}, **MISS[system])
    assert (table["B"].hp, persistent(table, "B"), table.conditions("B")) == (20, [], [])


def test_an_attack_without_dice_deals_no_damage_and_still_carries_its_effects(system):
    strong = {"ettes": {"melee": 70}, "mrq": {"damage_modifier": "1d4"}}.get(system, {})
    table = abc(system, stats=strong)
    table.attack("A", "B", using={"kind": WEAPON[system]["kind"], "on_hit": CARRIED}, **HIT[system])
    assert (table["B"].hp, persistent(table, "B"), table.conditions("B")) == (20, ["bleed 3"], ["Blind"])


def test_a_hit_that_armour_stops_does_not_heal_and_still_carries_its_effects(system):
    armour = {"qod": {"reduction": {"all": 9}}, "ettes": {"armor": 9}, "mrq": {"armor": 9}}
    hide = {"name": "Hide", "modifiers": [{"on": "resistance", "amount": 9}]}
    table = abc(system, **({"stats": armour[system]} if system in armour else {"traits": [hide]}))
    table.type("B -2")
    table.attack("A", "B", using=WEAPON[system] | {"on_hit": CARRIED}, **HIT[system])
    assert (table["B"].hp, table.conditions("B")) == (18, ["Blind"])


def test_reach_is_not_enforced(system):
    table = abc(system)
    table.attack("A", "C", using=WEAPON[system] | {"reach": "0 m"}, **HIT[system])
    assert table["C"].hp == 15


def test_a_trap_attacks_without_a_place_in_the_order(system):
    table = abc(system)
    rolls = dict(HIT[system])
    plan = table.plan("A", "B", using=WEAPON[system], choices=rolls.pop("choices", None))
    table.do(interpreter.use, replace(plan, user=table.game.recruit("Pit", 1)), dice=rolls)
    assert (table["B"].hp, table.names, table.active) == (15, ["A", "B", "C"], "A")
