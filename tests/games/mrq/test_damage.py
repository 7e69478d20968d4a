import pytest

from tests.rules.helpers import left, resolve, result
from tests.table import abc
from tracker.dice.notation import D100, parse_dice
from tracker.model import interpreter, plans
from tracker.model.actions import perform
from tracker.model.logging_referee import Key, LoggingReferee
from tracker.rules.resolution import Overrule

SUCCESS, CRITICAL = 40, 3
SPELL = {"kind": "spell", "skill": 60, "damage": "1d6", "magic_cost": 2}


def strike(roll, modifier, kind="melee", reaction="none", modifier_roll=2, **defender):
    """1d8+1 rolls 5 + 1. Any defence succeeds."""
    return resolve(
        system="mrq",
        attack={"kind": kind, "skill": 60, "damage": "1d8+1"},
        attacker={"damage_modifier": modifier},
        defender={"dodge": 60, "parry": 60, **defender},
        choices={"reaction": reaction},
        rolls={"attack": roll, "reaction": 40, "damage": 5, "damage_modifier": modifier_roll},
    )


@pytest.mark.parametrize(
    ("kind", "modifier", "rolled", "critical", "minimum"),
    [
        ("melee", "0", 6, 9, 2),
        ("melee", "1d4", 8, 11, 3),
        ("melee", "-1d2", 4, 7, 0),
        ("melee", "-1d4", 4, 7, 0),
        ("thrown", "1d4", 8, 11, 3),
        ("ranged", "1d4", 6, 9, 2),
        ("ranged", "-1d4", 6, 9, 2),
    ],
)
def test_rolled_critical_and_minimum_damage(kind, modifier, rolled, critical, minimum):
    assert strike(SUCCESS, modifier, kind)["damage"] == rolled
    assert strike(CRITICAL, modifier, kind)["damage"] == critical
    assert strike(SUCCESS, modifier, kind, "dodge")["damage"] == minimum


@pytest.mark.parametrize("roll", [CRITICAL, SUCCESS, 61])
@pytest.mark.parametrize(("ruling", "damage"), [("miss", 0), ("hit", 5 + 1 + 2), ("critical", 8 + 1 + 2)])
def test_damage_follows_the_gms_ruling_and_not_the_roll(roll, ruling, damage):
    table = abc("mrq", stats={"damage_modifier": "1d4"})
    sword = {"kind": "melee", "skill": 60, "damage": "1d8+1"}
    plan = table.plan("A", "B", using=sword, overrules={plans.Spot(table["B"].id): Overrule(ruling)})
    table.do(interpreter.use, plan, dice={"attack": roll, "damage": 5, "damage_modifier": 2})
    assert table["B"].hp == 20 - damage


def test_a_negative_modifier_takes_damage_no_lower_than_zero():
    assert result(strike(SUCCESS, "-1d8", modifier_roll=8)) == ("hit", 0)


@pytest.mark.parametrize(("ap", "armor", "damage"), [(3, 0, 5), (0, 2, 6), (3, 2, 3), (9, 0, 0), (3, 6, 0)])
def test_the_parry_and_the_armour_both_come_off(ap, armor, damage):
    assert result(strike(SUCCESS, "1d4", reaction="parry", parry_ap=ap, armor=armor)) == ("hit", damage)


@pytest.mark.parametrize(("reaction", "damage"), [("parry", 7), ("parry_1", 3), ("parry_2", 8)])
def test_each_parrying_weapon_has_its_own_skill_and_armour_points(reaction, damage):
    parries = [{"name": "Shield", "skill": 40, "ap": 5}, {"name": "Dagger", "skill": 39, "ap": 4}]
    assert strike(SUCCESS, "1d4", reaction=reaction, parry_ap=1, parries=parries)["damage"] == damage


def casters():
    return abc("mrq", stats={"magic_points": 9, "armor": 1, "damage_modifier": "1d4", "combat_actions": 1})


@pytest.mark.parametrize(
    ("roll", "hp", "magic"), [(SUCCESS, 18, 7), (CRITICAL, 15, 8), (61, 20, 8), (100, 20, 7)]
)
def test_a_spell_spends_its_magic_points_for_good_even_if_it_fails(roll, hp, magic):
    table = casters()
    table.attack("A", "B", using=SPELL, attack=roll, damage=3)
    table.next(3)
    assert (table["B"].hp, left(table, "A", "magic_points")) == (hp, magic)


def test_a_spell_may_ignore_armour():
    table = casters()
    table.attack("A", "B", using=SPELL | {"ignores_armor": True}, attack=SUCCESS, damage=3)
    assert table["B"].hp == 17


def test_there_is_no_defence_against_a_spell():
    table = casters()
    table.attack("A", "B", using=SPELL, react="dodge", attack=SUCCESS, reaction=1, damage=3)
    assert (table["B"].hp, left(table, "B", "reactions")) == (18, 1)


@pytest.mark.parametrize(("roll", "hp"), [(SUCCESS, 13), (CRITICAL, 16), (61, 10)])
def test_a_healing_spell(roll, hp):
    table = casters()
    table.type("B -10")
    table.attack("A", "B", using=SPELL | {"heals": True}, attack=roll, damage=3)
    assert table["B"].hp == hp


def test_a_spell_may_only_apply_effects():
    table = casters()
    befuddle = SPELL | {"damage": "0", "on_hit": [{"kind": "condition", "name": "Befuddled"}]}
    table.attack("A", "B", using=befuddle, attack=CRITICAL)
    assert (table["B"].hp, table.conditions("B")) == (20, ["Befuddled"])


def test_a_typed_total_includes_the_damage_modifier():
    table = abc("mrq", stats={"damage_modifier": "1d12", "armor": 3})
    plan, referee = (
        table.plan("A", "B", using={"kind": "melee", "skill": 60, "damage": "1d8"}),
        LoggingReferee(table.random),
    )
    referee.answers |= {
        Key("attack", table["B"].id, (), D100): "40",
        Key("reaction", table["B"].id, ()): "none",
        Key("damage", None, (), parse_dice("1d8")): "=19",
    }
    after = perform(table.encounter, lambda draft: interpreter.use(draft, plan), referee)
    assert after[table["B"].id].hp == 20 - 16
