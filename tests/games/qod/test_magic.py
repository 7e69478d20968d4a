import pytest

from tests.rules.helpers import resolve, result, said
from tests.table import abc


def cast(face, choices=None, **power):
    """A hit deals 8 + 3."""
    return resolve(
        system="qod",
        attack={"kind": "magic", "defense": "Reflex", "damage": "2d6", "damage_bonus": 3, **power},
        defender={"glance_ac": 5, "hit_ac": 19, "defenses": {"Reflex": 14, "Touch": 11, "Sanity": 17}},
        choices=choices or {},
        rolls={"attack": face, "damage": 8, "critical": 1},
    )


@pytest.mark.parametrize(("defence", "score"), [("Reflex", 14), ("Touch", 11), ("Sanity", 17)])
def test_magic_hits_on_meeting_the_defence_that_it_names(defence, score):
    assert result(cast(score - 1, defense=defence)) == ("miss", 0)
    assert result(cast(score, defense=defence)) == ("hit", 11)


def test_bonus_advantage_and_modifiers_count():
    choices = {"advantage": 1, "modifier": 1, "defense_modifier": 2}
    assert [cast(face, choices, bonus=4)["outcome"] for face in (8, 9)] == ["miss", "hit"]


def test_magic_never_strikes_critically():
    assert (cast(20)["critical"], cast(20)["damage"]) == (False, 11)


@pytest.mark.parametrize(("multiple", "damage"), [(0, 8), (1, 11), (3, 17)])
def test_the_multiple_applies_to_the_damage_bonus(multiple, damage):
    assert cast(14, bonus_multiple=multiple)["damage"] == damage


@pytest.mark.parametrize(("percent", "damage"), [(0, 0), (25, 2), (50, 5), (100, 11)])
def test_a_miss_may_deal_a_percentage_rounded_down(percent, damage):
    assert result(cast(13, miss_percent=percent)) == ("miss", damage)


def test_a_defence_that_the_target_lacks_counts_as_zero_and_the_working_says_so():
    assert [cast(1, defense="Luck", bonus=bonus)["outcome"] for bonus in (-2, -1)] == ["miss", "hit"]
    assert said(cast(1, defense="Luck")["steps"], "counts as 0")


def test_a_healing_power_makes_no_attack_roll():
    reply = cast(1, heals=True)
    assert (reply["healing"], reply["damage"], reply["rolls"]) == (11, 0, {"damage": 8})


def test_protection_does_not_reduce_healing():
    table = abc("qod", stats={"immune": ["all"]})
    table.type("B -15")
    table.attack("A", "B", using={"kind": "magic", "damage": "2d6", "heals": True}, damage=8)
    assert table["B"].hp == 13


@pytest.mark.parametrize(
    ("kind", "face", "gained"),
    [
        ("weapon", 12, "Prone"),
        ("weapon", 13, "Blind"),
        ("weapon", 17, "Blind"),
        ("magic", 12, "Prone"),
        ("magic", 13, "Blind"),
    ],
)
def test_a_power_has_effects_when_it_lands_and_others_on_a_miss(kind, face, gained):
    table = abc("qod", stats={"glance_ac": 13, "hit_ac": 17, "defenses": {"Reflex": 13}})
    power = {
        "kind": kind,
        "on_hit": [{"kind": "condition", "name": "Blind"}],
        "on_miss": [{"kind": "condition", "name": "Prone"}],
    }
    table.attack("A", "B", using=power, attack=face)
    assert table.conditions("B") == [gained]
