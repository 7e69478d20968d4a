import pytest
from msgspec.structs import replace

from tests.games.mrq.helpers import SWORD, duel, hp_at
from tests.rules.helpers import left, said
from tracker.model import cautions, plans, roster
from tracker.rules.ability import Action, Option
from tracker.rules.modifier import Modifier


def ticking(option, who="A"):
    return {(who, option): 1}


@pytest.mark.parametrize(
    ("option", "roll", "hp"),
    [
        ("Precise location", 20, 3),
        ("Precise location", 21, 4),
        ("Precise past armour", 20, 1),
        ("Precise past armour", 21, 4),
    ],
)
def test_a_precise_attack_is_minus_forty_and_chooses_the_location_or_ignores_armour(option, roll, hp):
    table = duel(b={"armor": 2})
    table.attack("A", "B", ticking=ticking(option), aim="head", attack=roll)
    assert hp_at(table, "B", "head") == hp


@pytest.mark.parametrize(("kind", "hp"), [("melee", 33), ("ranged", 37)])
def test_a_charge_adds_1d4_in_melee(kind, hp):
    table = duel(bodies=False)
    table.attack("A", "B", using=SWORD | {"kind": kind}, ticking=ticking("Charge"), attack=40, bonus_1=4)
    assert table["B"].hp == hp


def test_an_option_of_its_own_replaces_the_manoeuvre_of_that_name():
    table = duel(bodies=False)
    table.do(
        roster.edit,
        table["A"].id,
        options=(Option(name="Charge", modifiers=(Modifier(on="damage", amount=9),)),),
    )
    table.attack("A", "B", ticking=ticking("Charge"), attack=40)
    assert table["B"].hp == 28


@pytest.mark.parametrize(
    ("damage", "roll", "knocked", "conditions"),
    [(10, 99, False, []), (11, 35, True, []), (11, 36, True, ["Prone"])],
)
def test_damage_before_armour_above_siz_knocks_back(damage, roll, knocked, conditions):
    table = duel(b={"armor": 20, "skills": {"Acrobatics": 35}})
    lines = table.attack("A", "B", using=SWORD | {"damage": str(damage)}, attack=40, save=roll)
    assert (said(lines, "B is knocked back"), table.conditions("B")) == (knocked, conditions)


def test_what_a_parry_takes_off_does_not_knock_back():
    table = duel(b={"parry": 50, "parry_ap": 1}, bodies=False)
    lines = table.attack("A", "B", using=SWORD | {"damage": "11"}, react="parry", attack=40, reaction=40)
    assert (table["B"].hp, said(lines, "knocked back")) == (30, False)


def test_an_attackers_own_knockback_replaces_the_games():
    table = duel(bodies=False)
    table.do(roster.edit, table["A"].id, abilities=(*table["A"].abilities, Action(name="Knockback")))
    assert not said(table.attack("A", "B", using=SWORD | {"damage": "11"}, attack=40), "knocked back")


SPEAR = SWORD | {"damage": "1d3", "impales": True}


@pytest.mark.parametrize(("roll", "chest"), [(45, 0), (46, 3)])
def test_an_impaling_weapon_is_pulled_out_after_a_critical_with_athletics_for_its_damage_again(roll, chest):
    table = duel(a={"skills": {"Athletics": 45}})
    table.attack("A", "B", using=SPEAR, attack=1, location=11)
    table.take_up(check=roll, location=20)
    assert hp_at(table, "B", "chest") == chest


@pytest.mark.parametrize(("weapon", "roll"), [(SPEAR, 40), (SWORD, 1)])
def test_nothing_else_is_pulled_out(weapon, roll):
    table = duel()
    table.attack("A", "B", using=weapon, attack=roll, location=11)
    assert plans.due_now(table.encounter) == []


def against(table, ticked):
    plan = replace(table.plan("A", "B"), ticked={(table[who].id, name): 1 for who, name in ticked})
    return cautions.against(table.encounter, plan)


def test_a_second_weapon_gives_one_more_action_each_round():
    table, off_hand = duel(a={"second_weapon": True}, bodies=False), ticking("Off-hand attack")
    table.attack("A", "B", attack=40)
    assert (against(table, {}), against(table, off_hand)) == (["A has already attacked."], [])
    table.attack("A", "B", ticking=off_hand, attack=40)
    assert against(table, off_hand) == ["A does not have enough off hand."]
    table.next(2)
    assert against(table, off_hand) == []


def test_or_one_more_reaction_instead():
    table = duel(b={"second_weapon": True, "parry": 50}, bodies=False)
    table.attack("A", "B", ticking=ticking("Off-hand parry", "B"), react="parry", attack=40, reaction=40)
    assert (left(table, "B", "reactions"), left(table, "B", "off hand")) == (1, 0)


def test_without_a_second_weapon_neither_is_offered():
    table = duel()
    sword = table["A"].abilities[0]
    offered = [plans.options_for(table.game, table["A"], sword, on) for on in ("attack", "defense")]
    assert [list(map(str, each)) for each in offered] == [
        ["Precise location", "Precise past armour", "Charge"],
        [],
    ]
