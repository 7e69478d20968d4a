"""The worked cases of Quest of Destiny and RuneQuest, whose expected results are model-labelled."""

from msgspec.structs import replace

from tests.abilities.scene import action, borne, damage, effect, give, stat
from tests.rules.helpers import left, said
from tests.table import abc
from tracker.model import cautions, checks, roster

BOLT = {"kind": "magic", "name": "Bolt", "damage": "5", "defense": "Reflex"}


def lands(table, using, roll):
    before = table["B"].hp
    table.attack("A", "B", using=using, attack=roll)
    return table["B"].hp < before


def test_a_bonus_to_one_defence_until_a_save_ends_it():
    table = abc("qod", hp=500, stats={"glance_ac": 12, "hit_ac": 12, "defenses": {"Reflex": 12, "Will": 12}})
    give(table, "B", effect("Blur", stat("Reflex", 2), save="Will", save_target=10))
    assert [lands(table, BOLT, roll) for roll in (13, 14)] == [False, True]
    assert lands(table, BOLT | {"defense": "Will"}, 12)
    assert lands(table, {"kind": "weapon", "weapon_die": "5"}, 12)
    ((ended, save),) = checks.saves_to_end(table.game, table["B"])
    assert ended.name == "Blur"
    save = replace(save, score=0)
    table.do(checks.make_check, table["B"].id, save, dice={"check": 9})
    assert borne(table, "B") == ["Blur"]
    table.do(checks.make_check, table["B"].id, save, dice={"check": 10})
    assert borne(table, "B") == []


def test_a_power_that_costs_energy_and_one_that_must_wait():
    powers = [BOLT | {"costs": [{"points": "energy", "amount": 3}]}, BOLT | {"name": "Nova", "wait": 2}]
    powers = [each | {"recovery": 10} for each in powers]
    table = abc("qod", "AB", hp=500, attacks=powers, counters=[{"name": "Energy", "maximum": 8}])
    table.attack("A", "B")
    assert left(table, "A", "Energy") == 5
    table.next(2)
    assert cautions.against(table.encounter, table.plan("A", "B", using="Nova")) == []
    table.attack("A", "B", using="Nova")
    table.next(2)
    assert said(
        cautions.against(table.encounter, table.plan("A", "B", using="Nova")), "must still wait for Nova"
    )
    waiting = table.encounter
    assert lands(table, "Nova", 19)
    table.encounter = waiting
    table.next(2)
    assert cautions.against(table.encounter, table.plan("A", "B", using="Nova")) == []


def test_a_bonus_with_one_weapon():
    weapons = [{"kind": "melee", "name": name, "skill": 60, "damage": "4"} for name in ("Sword", "Spear")]
    table = abc("mrq", hp=500, attacks=weapons, stats={"parry": 50, "parry_ap": 8})
    sharp = [
        {"on": on, "amount": amount, "using": "sword"} for on, amount in (("attacks", 15), ("damage", 3))
    ]
    give(table, "A", effect("Bladesharp", *sharp))
    table.attack("A", "B", using="Sword", attack=75)
    assert table["B"].hp == 500 - 7
    assert not lands(table, "Spear", 61)
    table.attack("A", "B", using="Spear", attack=60)
    assert table["B"].hp == 500 - 7 - 4
    assert not said(table.attack("B", "A", attack=40, react="parry", reaction=55), "Bladesharp")
    assert table["A"].hp == 500 - 4


def test_fire_to_every_location():
    table = abc("mrq", attacks=[action("Flames", damage("7", "fire", everywhere=True))])
    body = table.game.anatomy.standard(table["B"].stats)
    body = [replace(place, hp=20, max_hp=20, armor=3 * (place.name == "chest")) for place in body]
    table.do(roster.edit, table["B"].id, locations=tuple(body))
    table.attack("A", "B")
    lost = {place.name: 20 - place.hp for place in table["B"].locations}
    assert (lost.pop("chest"), set(lost.values()), len(lost)) == (4, {7}, 6)


def test_however_long_a_delay_the_fight_goes_on():
    table = abc("qod")
    give(table, "A", effect("Stasis", {"on": "delay", "amount": 1_000_000}))
    table.next(3)
    assert table.active == "B"
