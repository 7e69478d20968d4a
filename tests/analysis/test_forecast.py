import pytest

from tests.table import Table
from tracker.analysis.adjustments import FoeCount, adjusted
from tracker.analysis.forecast import Forecaster, forecast
from tracker.analysis.tally import Tally
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.model import turns
from tracker.storage import encounter_file


def result(encounter, runs=2000, targeting="spread", cores=1):
    *_, tally = forecast(encounter, runs, 7, targeting, cores)
    return tally


def assert_party_wins(tally, chance):
    assert abs(tally.wins["party"] / tally.runs - chance) <= tally.margin(tally.wins["party"])


def first_to_hit(mine, theirs):
    return mine / (1 - (1 - mine) * (1 - theirs))


def duel(system, hero, foe, **options):
    table = Table(system, **options)
    table.add("Hero", **{"hp": 1, "side": "party", "initiative": 1 if system == "qod" else 9, **hero})
    table.add("Foe", **{"hp": 1, "initiative": 2, **foe})
    return table


def swordsman(**attack):
    return {
        "stats": {"glance_ac": 11, "hit_ac": 11},
        "attacks": [{"kind": "weapon", "weapon_die": "1", "recovery": 10, **attack}],
    }


def test_a_duel_on_the_timeline():
    tally = result(duel("qod", swordsman(), swordsman()).encounter)
    assert_party_wins(tally, 2 / 3)
    assert tally.mean_rounds == pytest.approx(4 / 3, abs=0.05)
    assert tally.attacks / tally.runs == pytest.approx(2, abs=0.1)
    assert (tally.down[1], tally.down[2]) == (tally.wins["foes"], tally.wins["party"])


def test_the_faster_strikes_twice_as_often():
    # Hero in segments 1 and 6, Foe in 2: it wins at once, or on its second try, or all starts again.
    assert_party_wins(
        result(duel("qod", swordsman(recovery=5), swordsman()).encounter), (1 / 2 + 1 / 8) / (1 - 1 / 8)
    )


def test_five_action_points_make_two_attacks():
    fighter = {
        "stats": {"melee": 30, "reaction_points": 0},
        "attacks": [{"kind": "melee", "weapon_die": "1"}],
    }
    assert_party_wins(result(duel("ettes", fighter, fighter).encounter), first_to_hit(1 - 0.7**2, 1 - 0.7**2))


def test_the_best_reaction_is_used_while_it_lasts():
    # On the strict table a successful dodge stops everything, and a parry with no AP stops almost nothing.
    attacks = [{"kind": "ranged", "skill": 50, "damage": "1"}]
    hero = {"stats": {"combat_actions": 1, "dodge": 50, "parry": 90}, "attacks": attacks}
    foe = {"stats": {"combat_actions": 1, "reactions": 0}, "attacks": attacks}
    table = duel("mrq", hero, foe, table="simple-strict", strike_rank="once")
    assert_party_wins(result(table.encounter), first_to_hit(0.5, 0.25))


def test_a_riposte_is_taken():
    sword = [{"kind": "melee", "skill": 50, "damage": "1"}]
    hero = {"stats": {"combat_actions": 1, "parry": 500, "parry_ap": 9}, "attacks": sword}
    foe = {"stats": {"combat_actions": 1, "reactions": 0}, "attacks": sword, "initiative": 20}
    tally = result(duel("mrq", hero, foe, table="simple", strike_rank="once").encounter)
    # Foe's hit gets past a parry of 96 or more. One of 50 or less ripostes, unless the attack was critical.
    slain, riposte_kills = 0.5 * 0.05, 0.95 * 0.5 * 0.5
    own_attack_kills = (1 - slain - riposte_kills) * 0.5
    assert tally.rounds[1] / tally.runs == pytest.approx(slain + riposte_kills + own_attack_kills, abs=0.04)


def test_negative_dice_take_off_what_they_show():
    hero = {
        "stats": {"combat_actions": 1, "damage_modifier": "-1d4"},
        "attacks": [{"kind": "melee", "skill": 95, "damage": "5"}],
    }
    tally = result(duel("mrq", hero, {"hp": 4, "stats": {"reactions": 0}}).encounter)
    # Only a 1 on the d4 leaves enough to win with one blow.
    assert tally.rounds[1] / tally.runs == pytest.approx(0.95 / 4, abs=0.04)


def test_persistent_damage_ends_the_fight_in_the_round_it_is_taken():
    tally = result(duel("qod", {}, {"hp": 6, "recovery": 10, "persistent": [{"amount": "2"}]}).encounter, 25)
    assert (tally.wins, tally.rounds) == ({"party": 25}, {3: 25})


def test_the_best_attack_is_used_and_casting_takes_its_time():
    sure = {"kind": "magic", "bonus": 99, "recovery": 10}
    hero = {
        "attacks": [
            {**sure, "name": "Weak", "damage": "1"},
            {**sure, "name": "Slow", "damage": "50", "casting_time": 12},
        ]
    }
    assert result(duel("qod", hero, {"hp": 50}).encounter, 25).rounds == {2: 25}


def test_focusing_drops_the_weakest_first():
    table = duel("qod", swordsman(bonus=99), {"hp": 500})
    table.add("Weakling", hp=60)
    assert (result(table.encounter, 10, "focus").down[3], result(table.encounter, 10, "spread").down[3]) == (
        10,
        0,
    )


def test_a_fight_that_cannot_end_is_a_draw_after_a_hundred_rounds(released_system):
    tally = result(duel(released_system, {}, {}).encounter, 3)
    assert (tally.wins, tally.mean_rounds, tally.attacks) == ({"draw": 3}, 100, 0)


def test_it_starts_from_the_fight_as_it_stands():
    sure = {**swordsman(bonus=99), "recovery": 10}
    table = duel("qod", sure, sure)
    table.start()
    table.next(5)
    tally = result(table.encounter, 5)
    assert (tally.wins, tally.rounds) == ({"foes": 5}, {3: 5})
    table.do(turns.delay)
    assert result(table.encounter, 5).wins == {"foes": 5}


def test_an_attack_already_made_in_this_turn_is_not_made_again():
    table = duel("qod", swordsman(bonus=99), {**swordsman(bonus=99), "hp": 2})
    table.start()
    table.attack("Hero", "Foe")
    assert result(table.encounter, 5).wins == {"foes": 5}


def test_the_same_seed_gives_the_same_on_any_number_of_cores_and_either_side_can_win_a_sample(system):
    sample = encounter_file.load(encounter_file.sample_path(GAMES[system]))
    tally = result(sample, 260)
    assert result(sample, 260, cores=2) == tally
    assert 0.1 < tally.wins["party"] / 260 < 0.9


def test_what_if_changes_a_copy():
    table = duel("qod", swordsman(), swordsman())
    table.start()
    assert [each.name for each in adjusted(table.encounter, FoeCount("Foe", 3)).combatants] == [
        "Hero",
        "Foe",
        "Foe 2",
        "Foe 3",
    ]
    assert table.names == ["Hero", "Foe"]
    with pytest.raises(Refusal, match="among the foes"):
        result(adjusted(table.encounter, FoeCount("Foe", 0)))


def test_the_margin_is_the_wilson_interval():
    assert Tally(runs=100).margin(50) == pytest.approx(0.0962, abs=1e-4)
    assert Tally(runs=100).margin(0) == pytest.approx(0.0370, abs=1e-4)


@pytest.mark.parametrize("cores", [1, 2])
def test_it_stops_at_the_first_batch_within_the_margin(cores):
    encounter = duel("qod", swordsman(), swordsman()).encounter
    *_, before, last = forecast(encounter, 10_000, 7, cores=cores, margin=0.04)
    assert before.widest_margin > 0.04 >= last.widest_margin
    # A chance of 2/3 takes about 1.96² × 2/9 / 0.04² runs, which is 534.
    assert 475 <= last.runs <= 625
    assert last == result(encounter, last.runs)


def test_tactics_that_were_judged_for_another_area_and_adjustment_give_the_same():
    sample = encounter_file.load(encounter_file.sample_path(GAMES["qod"]))
    earlier = Forecaster(sample, cores=1, area=1)
    list(earlier.tallies(10, 1, 0, FoeCount("Bog hound", 5)))
    again, anew = (Forecaster(sample, cores=1, judged=each) for each in (earlier.tactics, None))
    assert list(again.tallies(25, 1)) == list(anew.tallies(25, 1))
