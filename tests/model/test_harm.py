import pytest

from tests.rules.helpers import left
from tests.table import Table, abc
from tracker.dice.notation import parse_dice
from tracker.errors import Refusal
from tracker.model import cautions, harm, interpreter, roster
from tracker.model.plans import Plan, Spot
from tracker.rules.resolution import Overrule

BLEED = [{"kind": "persistent", "amount": "3", "type": "bleed"}]
HITS_FOR_FIVE = {
    "qod": ({"kind": "weapon", "weapon_die": "5", "recovery": 10}, 15),
    "ettes": ({"kind": "melee", "weapon_die": "5"}, 9),
    "mrq": ({"kind": "melee", "damage": "5", "skill": 50}, 30),
    "5e": ({"kind": "melee", "damage": "5"}, 15),
    "any": ({"kind": "attack", "damage": "5"}, 1),
}


def test_persistent_damage_waits_for_the_end_of_the_bearers_turn(system):
    # Melee 9 adds no modifier, and a roll of 9 is a normal success.
    table = abc(system, **({"stats": {"melee": 9}} if system == "ettes" else {}))
    weapon, roll = HITS_FOR_FIVE[system]
    table.attack("A", "B", using={**weapon, "on_hit": BLEED}, attack=roll)
    table.next()
    assert table["B"].hp == 15
    table.next()
    assert table["B"].hp == 12


def test_types_run_side_by_side_and_each_is_logged(system):
    table = abc(system)
    for effect in ("bleed 2", "bleed 4", "fire 3"):
        table.type(f"A {effect}")
    log = table.next()
    assert table["A"].hp == 13
    assert log[:2] == ["A takes 4 persistent bleed: 20 → 16", "A takes 3 persistent fire: 16 → 13"]


def test_temporary_hitpoints_go_first(system):
    table = Table(system)
    table.add("A", hp=6, max_hp=20, temp_hp=7)
    table.type("A -4")
    assert (table["A"].hp, table["A"].temp_hp) == (6, 3)
    table.type("A -5")
    assert (table["A"].hp, table["A"].temp_hp) == (4, 0)


@pytest.mark.parametrize(
    ("system", "stats", "kind"),
    [
        ("qod", {"reduction": {"all": 3}}, "fire"),
        ("ettes", {"armor": 3}, "weapon"),
        ("mrq", {"armor": 3}, "weapon"),
    ],
)
def test_plain_damage_meets_armour_only_if_it_has_a_type(system, stats, kind):
    table = abc(system, stats=stats)
    table.type("A -8")
    table.type(f"B -8 {kind}")
    assert (table["A"].hp, table["B"].hp) == (12, 15)


def test_many_targets_share_one_roll(system):
    table = abc(system)
    shares = dict(zip((table[name].id for name in "ABC"), ("full", "half", "none"), strict=True))
    table.do(harm.damage, shares, parse_dice("3d6"), dice={"amount": [11, 3, 3]})
    assert [table[name].hp for name in "ABC"] == [9, 15, 20]
    table.do(harm.heal, shares, parse_dice("5"))
    assert [table[name].hp for name in "ABC"] == [14, 17, 20]


def test_negative_damage_is_refused_and_dice_never_heal(system):
    table = abc(system, hp=10, max_hp=20)
    with pytest.raises(Refusal, match="negative"):
        table.do(harm.damage, {table["A"].id: "full"}, parse_dice("-3"))
    table.type("A -1d4-3", amount=1)
    assert table["A"].hp == 10


def test_an_area_attack_rolls_damage_once_and_attacks_each():
    table = abc("qod", "ABCD", hp=2000, stats={"defenses": {"Reflex": 10}})
    blast = {"kind": "magic", "damage": "1d1000", "miss_percent": 50}
    table.attack("A", "B", "C", "D", using=blast, attack=[10, 9, 20])
    full, half, again = (2000 - table[name].hp for name in "BCD")
    assert full > 1
    assert (half, again) == (full // 2, full)


def test_the_gm_overrules_the_outcome_and_the_damage():
    table = abc("qod", stats={"glance_ac": 50, "hit_ac": 50})
    sword, b = {"kind": "weapon", "weapon_die": "9"}, table["B"].id
    (line,) = table.do(
        interpreter.use, table.plan("A", "B", using=sword, overrules={Spot(b): Overrule("glance")})
    )
    assert table["B"].hp == 16
    assert "overruled by the GM" in line
    table.do(interpreter.use, table.plan("A", "B", using=sword, overrules={Spot(b): Overrule("hit", 2)}))
    assert table["B"].hp == 14


@pytest.mark.parametrize("ruling", ["miss", "hit", "critical"])
@pytest.mark.parametrize(("system", "pool"), [("ettes", "reaction_points"), ("mrq", "reactions")])
def test_a_reaction_is_paid_for_though_the_gm_overrules_the_outcome(system, pool, ruling):
    table = abc(system, stats={"melee": 50} if system == "ettes" else {"combat_actions": 2})
    assert left(table, "B", pool) == 2
    plan = table.plan(
        "A", "B", using=HITS_FOR_FIVE[system][0], overrules={Spot(table["B"].id): Overrule(ruling)}
    )
    table.do(interpreter.use, plan, dice={"attack": 30, "choose_reaction": "dodge", "reaction": 80})
    assert left(table, "B", pool) == 1


def test_a_trap_attacks_without_a_place_in_the_order(system):
    table = abc(system)
    trap = table.game.recruit("Pit", 1, "neutral")
    spikes = table.plan("A", "B", using=HITS_FOR_FIVE[system][0])
    plan = Plan(
        trap,
        spikes.ability,
        spikes.targets,
        spikes.choices,
        overrules={Spot(table["B"].id): Overrule("hit", 5)},
    )
    assert table.do(interpreter.use, plan)[0].startswith("Pit hits B for 5")
    assert (table.names, table.active, table["B"].hp) == (["A", "B", "C"], "A", 15)


def test_the_tracker_warns_and_goes_ahead():
    table = abc("ettes", counters=[{"name": "Arrows", "value": 0}])
    table.type("B ap -4")
    plan = table.plan("B", "A", using={"kind": "ranged", "weapon_die": "3", "uses": "arrows"})
    expected = [
        "It is not B's turn.",
        "B does not have enough action points.",
        "B does not have enough Arrows.",
    ]
    assert cautions.against(table.encounter, plan) == expected
    table.do(interpreter.use, plan, dice={"attack": 1})
    assert table["A"].hp == 10


def test_counters_are_spent_and_refilled_when_they_say(system):
    counters = [{"name": when, "maximum": 2, "refill": when} for when in ("never", "turn", "round")]
    table = abc(system, counters=counters)
    table.do(roster.adjust_points, table["B"].id, "never", -2)
    table.do(roster.adjust_points, table["B"].id, "turn", -2)
    assert [left(table, "B", each["name"]) for each in counters] == [0, 0, 2]
    table.next()
    table.attack("B", "A", using={**HITS_FOR_FIVE[system][0], "uses": "round"})
    assert [left(table, "B", each["name"]) for each in counters] == [0, 2, 1]


def test_an_attack_on_its_own_user_is_warned_of():
    table = abc("ettes", attacks=[{"kind": "melee", "name": "Club"}])
    assert cautions.against(table.encounter, table.plan("A", "A")) == ["A is its own target."]
