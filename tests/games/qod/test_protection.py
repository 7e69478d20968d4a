import pytest

from tests.rules.helpers import resolve
from tests.table import abc
from tracker.games.catalogue import GAMES

PROTECTIONS = [
    ({}, 15),
    ({"immune": ["fire"]}, 0),
    ({"immune": ["all"]}, 0),
    ({"immune": ["cold"], "resistance": {"cold": 50}, "reduction": {"cold": 3}}, 15),
    ({"resistance": {"fire": 50}}, 7),
    ({"resistance": {"all": 10}}, 13),
    ({"resistance": {"fire": 100}}, 0),
    ({"resistance": {"fire": 150}}, 0),
    ({"resistance": {"fire": 20, "all": 40}}, 9),
    ({"resistance": {"fire": 40, "all": 20}}, 9),
    ({"reduction": {"fire": 4}}, 11),
    ({"reduction": {"all": 16}}, 0),
    ({"reduction": {"fire": 2, "all": 4}}, 11),
    ({"reduction": {"fire": 4, "all": 2}}, 11),
    ({"resistance": {"fire": 50}, "reduction": {"all": 4}}, 3),
]


@pytest.mark.parametrize(("protection", "taken"), PROTECTIONS, ids=str)
def test_immunity_then_resistance_then_reduction(protection, taken):
    bolt = {"kind": "magic", "damage": "15", "damage_type": "fire"}
    assert resolve(system="qod", attack=bolt, defender=protection, rolls={"attack": 10})["damage"] == taken


@pytest.mark.parametrize(("protection", "taken"), PROTECTIONS, ids=str)
def test_protection_covers_persistent_damage(protection, taken):
    table = abc("qod", stats=protection)
    table.type("A fire 15")
    table.next()
    assert table["A"].hp == 20 - taken


def test_protection_meets_the_share_that_a_miss_deals():
    bolt = {"kind": "magic", "damage": "15", "damage_type": "fire", "miss_percent": 50}
    defender = {"defenses": {"Reflex": 14}, "reduction": {"fire": 4}}
    assert resolve(system="qod", attack=bolt, defender=defender, rolls={"attack": 2})["damage"] == 3


def test_the_damage_types():
    assert set(GAMES["qod"].damage_types) == {
        *("bludgeoning", "chopping", "piercing", "slashing", "annihilation", "bleed", "caustic", "cold"),
        *("entaxic", "entropic", "fire", "force", "hellfire", "holy", "lightning", "necrotic"),
        *("nethercold", "poison", "psychic", "radiant", "sonic", "vile"),
    }


def test_reduction_comes_off_each_type_of_a_blow_once():
    attack = {
        "kind": "magic",
        "damage": "10",
        "damage_type": "fire",
        "extra": [{"damage": "5", "type": "fire"}],
    }
    table = abc("qod", stats={"reduction": {"fire": 3}})
    table.attack("A", "B", using=attack, attack=19)
    assert table["B"].hp == 20 - 12
