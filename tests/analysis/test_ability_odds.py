"""The odds of whole abilities, worked out on paper."""

from fractions import Fraction

import pytest

from tests.abilities.scene import action, damage, effect, gives, stat, trigger
from tests.table import Table
from tracker.analysis.ability_odds import by_reaction, question_for
from tracker.analysis.work import Cancelled
from tracker.errors import Refusal

# Against an armour class of 11, and a save that needs 11, each succeeds half the time.
JAB = {"kind": "weapon", "name": "Jab", "weapon_die": "4"}
STATS = {"glance_ac": 11, "hit_ac": 11}


def save(failure, success=()):
    return {"kind": "save", "skill": "Will", "target": 11, "on_failure": failure, "on_success": list(success)}


def repeats(times, ability="Jab"):
    return action(f"{times} × {ability}", {"kind": "use", "ability": ability, "times": times})


def table_with(*abilities, a=None, b=None):
    table = Table("qod")
    table.add("A", side="party", attacks=[*abilities, JAB], **a or {})
    table.add("B", stats=STATS, **{"hp": 8, **(b or {})})
    table.add("C", stats=STATS)
    return table


def odds_of(table, *targets, **plan):
    (odds,) = by_reaction(
        question_for(table.encounter, table.plan("A", *targets or "B", **plan), {})
    ).values()
    return odds


def effects_in(odds):
    return {each.name: chance for each, chance in odds.effects.items()}


def test_a_save_for_half_with_a_condition():
    gale = action(
        "Gale", save([damage("1d2+6"), gives("Asleep")], [damage("1d2+6", half=True)]), targets="area"
    )
    odds = odds_of(table_with(gale), "B", "C")
    assert odds.damage == dict.fromkeys((3, 4, 7, 8), Fraction(1, 4))
    assert (odds.drop, odds.saves, effects_in(odds)) == (
        Fraction(1, 4),
        {"Will": Fraction(1, 2)},
        {"Asleep": Fraction(1, 2)},
    )
    assert not odds.samples


def test_a_save_after_a_hit_is_given_as_if_it_is_rolled():
    odds = odds_of(table_with({**JAB, "on_hit": [save([gives("Asleep")])], "on_miss": [damage("1")]}))
    assert odds.damage == {1: Fraction(1, 2), 4: Fraction(1, 2)}
    assert (odds.saves, effects_in(odds)) == ({"Will": Fraction(1, 2)}, {"Asleep": Fraction(1, 4)})


def test_an_immunity_keeps_an_effect_off():
    immune = {"traits": [effect("Sleepless", {"on": "immunity", "name": "Asleep"})]}
    assert odds_of(table_with(action("Lull", gives("Asleep")), b=immune)).effects == {}


def test_three_attacks_and_their_turns_round_the_targets():
    table = table_with(repeats(3))
    odds = odds_of(table)
    assert (odds.damage, odds.drop) == (
        {0: Fraction(1, 8), 4: Fraction(3, 8), 8: Fraction(3, 8), 12: Fraction(1, 8)},
        Fraction(1, 2),
    )
    shared_out = odds_of(table, "B", "C")
    assert (shared_out.damage, shared_out.samples) == (
        {0: Fraction(1, 4), 4: Fraction(1, 2), 8: Fraction(1, 4)},
        0,
    )


def test_twenty_attacks_are_still_exact():
    odds = odds_of(table_with(repeats(20), b={"hp": 500}))
    assert (odds.samples, odds.mean, odds.damage[80]) == (0, 40, Fraction(1, 2**20))


def test_protection_that_one_hit_uses_up():
    ward = effect("Ward", {"on": "resistance", "amount": 3}, uses=1)
    odds = odds_of(table_with(repeats(2), b={"conditions": [ward]}))
    assert (odds.damage, odds.effects) == ({0: Fraction(1, 4), 1: Fraction(1, 2), 5: Fraction(1, 4)}, {})


def test_a_trigger_with_a_share_fires_once_a_round():
    echo = trigger("Echo", "hits", {"kind": "damage", "share": 50}, once_a_round=True)
    assert odds_of(table_with(repeats(2), a={"traits": [echo]})).damage == {
        0: Fraction(1, 4),
        6: Fraction(1, 2),
        10: Fraction(1, 4),
    }


def test_one_who_is_dropped_by_thorns_attacks_no_more():
    thorns = {"traits": [trigger("Thorns", "is_hit", damage("20"))]}
    assert odds_of(table_with(repeats(3), b=thorns)).damage == {0: Fraction(1, 8), 4: Fraction(7, 8)}


def test_healing_stops_at_the_maximum_and_temporary_hitpoints_are_counted():
    steps = {"kind": "heal", "dice": "1d4"}, {"kind": "temporary", "dice": "5"}
    odds = odds_of(table_with(action("Mend", *steps, targets="ally"), b={"max_hp": 10}))
    assert (odds.healing, odds.temporary, odds.damage) == (
        {1: Fraction(1, 4), 2: Fraction(3, 4)},
        {5: 1},
        {0: 1},
    )


def test_a_ticked_option_and_a_casting():
    table = table_with(
        {**JAB, "casting_time": 3},
        a={"options": [{"name": "Hard", "most": 3, "steps": [damage("2"), gives("Asleep")]}]},
    )
    table.start()
    odds = odds_of(table, ticked={(table["A"].id, "Hard"): 2})
    assert (odds.damage, odds.drop, effects_in(odds)) == (
        {0: Fraction(1, 2), 8: Fraction(1, 2)},
        Fraction(1, 2),
        {"Asleep": Fraction(1, 2)},
    )


def test_an_opposed_check_is_won_by_the_defender_on_a_tie():
    shove = action("Shove", {**save([gives("Asleep")]), "opposed": "Brawn", "target": None})
    assert odds_of(table_with(shove)).saves == {"Will": Fraction(210, 400)}


def test_a_defender_runs_out_of_reactions():
    table = Table("mrq", table="simple-strict")
    table.add("A", attacks=[repeats(2), {"kind": "ranged", "name": "Jab", "skill": 50, "damage": "1"}])
    table.add("B", stats={"dodge": 50}, traits=[effect("Slow", stat("reactions", 0, limit=1))])
    assert odds_of(table).mean == Fraction(1, 4) + Fraction(1, 2)


def test_what_is_too_large_is_an_estimate_that_says_so_and_is_always_the_same():
    table = table_with(action("Storm", damage("100d100")))
    odds = odds_of(table)
    assert odds.samples == 2000 and odds.mean == pytest.approx(5050, abs=20)
    assert odds_of(table) == odds


def test_an_ability_past_the_limit_of_steps_is_refused_and_a_cancelled_one_stops():
    deep = [
        repeats(20, "20 × 20 × 20 × Jab"),
        repeats(20, "20 × 20 × Jab"),
        repeats(20, "20 × Jab"),
        repeats(20),
    ]
    table = table_with(*deep)
    with pytest.raises(Refusal, match="10,000 steps"):
        odds_of(table)
    with pytest.raises(Cancelled):
        by_reaction(question_for(table.encounter, table.plan("A", "B"), {}), lambda: True)
