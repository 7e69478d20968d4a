"""What a forecast's combatants do. Nothing here misses, so each fight has one course."""

from collections import Counter

import pytest

from tests.abilities.scene import action, damage, gives, trigger
from tests.table import Table
from tracker.analysis.forecast import forecast
from tracker.analysis.worth import Pair


def blow(amount, name="Blow", **fields):
    return {"kind": "magic", "name": name, "bonus": 99, "damage": str(amount), "recovery": 10, **fields}


def fight(*abilities, foe_hp=60, foes=1, foe=None, system="qod", **hero):
    """Hero acts first, and everyone once a round."""
    table = Table(system, turns="rounds")
    table.add("Hero", **{"hp": 20, "side": "party", "initiative": 9, "attacks": list(abilities), **hero})
    table.add("Foe", foe_hp, count=foes, initiative=2, **foe or {})
    return table


def tally_of(table, runs=5, targeting="spread", **more):
    *_, tally = forecast(table.encounter, runs, 1, targeting, **{"cores": 1, **more})
    return tally


def ending(table, **more):
    tally = tally_of(table, **more)
    (winner,), (rounds,) = tally.wins, tally.rounds
    return winner, rounds


def rage(amount, **fields):
    return action(
        "Rage", gives("Raging", {"on": "damage", "amount": amount}, lasts="fight"), targets="self", **fields
    )


def test_limited_uses_and_points_run_out():
    assert ending(fight(blow(5), blow(20, "Big", limit=2))) == ("party", 6)
    arrows = {"counters": [{"name": "Arrows", "maximum": 3}]}
    assert ending(fight(blow(5), blow(10, "Bow", costs=[{"points": "Arrows"}]), **arrows)) == ("party", 9)


def test_an_ability_that_must_wait_is_used_whenever_it_is_ready():
    assert ending(fight(blow(1), blow(20, "Big", wait=2))) == ("party", 5)


def test_a_buff_is_used_once_and_only_if_it_is_worth_an_action():
    assert ending(fight(blow(5), rage(10))) == ("party", 5)
    assert ending(fight(blow(5), rage(1))) == ("party", 12)


def test_a_buff_goes_to_the_ally_who_gains_by_it():
    table = fight({**rage(10), "targets": "ally"})
    table.add("Ally", side="party", initiative=5, attacks=[blow(5)])
    assert ending(table) == ("party", 4)


def test_a_second_sustained_buff_does_not_end_the_first():
    lesser = action("Focus", gives("Keen", {"on": "damage", "amount": 5}), targets="self", sustained=True)
    assert ending(fight(blow(5), rage(10, sustained=True), lesser)) == ("party", 5)


def test_a_condition_is_not_given_again_to_one_who_has_it():
    hex_ = action("Hex", gives("Hexed", {"on": "resistance", "amount": -10}))
    assert ending(fight(blow(5), hex_)) == ("party", 5)


def test_healing_waits_for_half_hitpoints():
    # The foe needs four blows. Healing 15 in round 3 buys the three more that Hero needs.
    cure = action("Cure", {"kind": "heal", "dice": "15"}, targets="self", limit=1)
    foe = {"attacks": [blow(5)]}
    assert ending(fight(blow(6), foe_hp=30, foe=foe)) == ("foes", 4)
    assert ending(fight(blow(6), cure, foe_hp=30, foe=foe)) == ("party", 6)


def test_the_fallen_are_raised_first():
    table = fight(blow(20), action("Cure", {"kind": "heal", "dice": "1"}, targets="ally"))
    table.add("Ally", 0, max_hp=9, side="party", initiative=5, attacks=[blow(60)])
    assert ending(table) == ("party", 1)


def test_an_area_catches_three_and_is_used_only_on_a_crowd():
    abilities = blow(10), action("Burst", damage("6"), targets="area")
    assert ending(fight(*abilities, foes=3, foe_hp=12)) == ("party", 2)
    assert ending(fight(*abilities, foes=4, foe_hp=6)) == ("party", 2)
    assert ending(fight(*abilities, foe_hp=20)) == ("party", 2)


def test_repeats_move_on_from_the_fallen():
    flurry = action("Flurry", {"kind": "use", "ability": "Blow", "times": 3})
    tally = tally_of(fight(blow(5), flurry, foes=3, foe_hp=5))
    assert (tally.rounds, tally.attacks) == ({1: 5}, 15)


def test_repeats_and_their_options_must_each_be_paid_for():
    volley = action("Volley", {"kind": "use", "ability": "Bow", "times": 2})
    bow, arrows = blow(10, "Bow", costs=[{"points": "Arrows"}]), {"name": "Arrows", "maximum": 3}
    assert ending(fight(blow(1), bow, volley, foe_hp=33, counters=[arrows])) == ("party", 5)
    # Zeal pays for both arrows of the volley, and then for the last arrow alone.
    smite = {"name": "Smite", "costs": [{"points": "Zeal"}], "steps": [damage("1")]}
    table = fight(bow, volley, foe_hp=33, options=[smite], counters=[arrows, {"name": "Zeal", "maximum": 3}])
    assert ending(table) == ("party", 2)


def test_options_are_ticked_as_often_as_they_can_be_paid_for_and_only_if_they_help():
    smite = {"name": "Smite", "most": 2, "costs": [{"points": "Zeal"}], "steps": [damage("10")]}
    feeble = {"name": "Feeble", "modifiers": [{"on": "damage", "amount": -4}]}
    table = fight(blow(5), foe_hp=40, options=[feeble, smite], counters=[{"name": "Zeal", "maximum": 3}])
    assert ending(table) == ("party", 2)


def test_a_defender_ticks_its_options():
    brace = {
        "name": "Brace",
        "on": "defense",
        "costs": [{"points": "Grit"}],
        "modifiers": [{"on": "resistance", "amount": 30}],
    }
    assert ending(
        fight(blow(30), foe={"options": [brace], "counters": [{"name": "Grit", "maximum": 2}]})
    ) == ("party", 4)


def test_optional_and_area_triggers_are_taken():
    assert ending(fight(blow(5), traits=[trigger("More", "hits", damage("10"), optional=True)])) == (
        "party",
        4,
    )
    cloud = trigger("Cloud", "turn_starts", damage("20"), area=True)
    assert ending(fight(traits=[cloud], foes=3)) == ("party", 3)


def test_an_area_trigger_that_heals_falls_on_allies():
    aura = trigger("Aura", "turn_starts", {"kind": "heal", "dice": "10"}, area=True)
    assert ending(fight(blow(10), traits=[aura], foe={"attacks": [blow(10)]})) == ("party", 6)


def test_a_friendly_casting_takes_effect():
    table = Table("qod")
    table.add("Hero", side="party", initiative=1, attacks=[blow(1), rage(59, casting_time=2, recovery=8)])
    table.add("Foe", 60, initiative=2)
    assert ending(table) == ("party", 2)


def test_action_points_pay_for_a_buff_and_attacks_in_one_turn():
    stab = action("Stab", damage("10"), costs=[{"points": "AP", "amount": 2}])
    vigour = action("Vigour", {"kind": "temporary", "dice": "30"}, targets="self", costs=[{"points": "AP"}])
    foe = {"attacks": [stab]}
    assert ending(fight(stab, foe=foe, system="ettes")) == ("foes", 1)
    assert ending(fight(stab, vigour, foe=foe, system="ettes")) == ("party", 3)


def test_summons_come_from_the_library_if_there_is_one():
    call = action("Call", {"kind": "summon", "name": "Wolf", "count": 2})
    kennel = fight(blow(30), initiative=1)
    library = {"Wolf": kennel["Hero"]}.get
    assert ending(fight(blow(5), call)) == ("party", 12)
    assert ending(fight(blow(5), call), library=library) == ("party", 1)
    assert tally_of(fight(blow(5), call), 250, cores=2, library=library).rounds == Counter({1: 250})


@pytest.mark.parametrize(
    "trait",
    [
        trigger(
            "Tireless", "is_damaged", {"kind": "heal", "to": "self", "share": 100}, damage("1"), optional=True
        ),
        trigger("Spawn", "turn_starts", {"kind": "summon", "name": "Foe", "count": 20}),
    ],
)
def test_a_fight_ends_whatever_sets_itself_off(trait):
    sides = {"traits": [trait], "attacks": [action("Poke", damage("1"))] * (trait["name"] != "Spawn")}
    table = fight(system="ettes", foe_hp=99_999, hp=99_999, foe=sides, **sides)
    tally = tally_of(table, 1, library={"Foe": table["Foe"]}.get)
    assert (tally.wins, tally.rounds) == ({"draw": 1}, {100: 1})


def test_an_ability_that_gives_back_its_action_points_is_used_a_hundred_times_a_turn():
    again = action("Again", damage("1"), {"kind": "points", "to": "self"}, costs=[{"points": "AP"}])
    assert ending(fight(again, system="ettes", foe_hp=250)) == ("party", 3)


@pytest.mark.parametrize(("rider", "mean"), [(gives("Dazzled"), 5), (damage("3", half=True), 6)])
def test_an_attack_is_judged_with_whatever_damage_follows_its_blow(rider, mean):
    table = fight(blow(5, on_hit=[rider]))
    pair = Pair(table.encounter, table["Hero"], table["Foe"])
    assert pair.damage(pair.plan(pair.user.abilities[0])) == mean


@pytest.mark.parametrize(("area", "rounds"), [(1, 6), (2, 3), (5, 2), (6, 1), (99, 1)])
def test_an_area_catches_as_many_as_the_gm_says(area, rounds):
    table = fight(action("Burst", damage("6"), targets="area"), foes=6, foe_hp=6)
    assert ending(table, area=area) == ("party", rounds)
