from collections import Counter
from contextlib import closing
from random import Random

import pytest

from tests.analysis.test_tactics import blow, fight
from tests.table import Table
from tests.written import Written
from tracker.analysis.adjustments import FoeCount, HitpointScale, adjusted
from tracker.analysis.chance_search import attempts
from tracker.analysis.forecast import MAX_RUNS, Forecaster, forecast
from tracker.analysis.tally import Tally
from tracker.analysis.work import Cancelled
from tracker.model import groups


def gauntlet(foe_hp):
    """Hero deals 1 a round, first. Each Rat that lives fells it on a natural 20, so misses 19 times in 20."""
    blocks = (
        "Hero (party)\nHitpoints 1. AC 99\nAction Dart: 1 force",
        f"Rat\nHitpoints {foe_hp}\nMelee Bite: 1",
    )
    return Written("5e", *blocks, start=False)


def balanced(encounter, foe, by, wanted, margin=0.04, seed=1, cores=1):
    with closing(Forecaster(encounter, cores=cores)) as forecaster:
        return list(attempts(forecaster, foe, by, wanted, seed, margin))


def fresh(encounter, seed, margin):
    *_, tally = forecast(encounter, MAX_RUNS, seed, cores=1, margin=margin)
    return tally


def test_the_number_is_the_one_worked_out_on_paper():
    # Five rats bite 4 + 3 + 2 + 1 times, and 0.95 ** 10 is 60%. Four give 74%, and six 46%.
    *steps, found = balanced(gauntlet(1).encounter, "Rat", "number", 0.6)
    assert (found.adjustment, found.reached) == (FoeCount("Rat", 5), True)
    assert found.verdict.startswith("With 5 × Rat, the party's chance is ")
    progress = [each.progress for each in (*steps, found)]
    assert progress[0] < 0.1 < progress[len(progress) // 2] < progress[-1] == 1


def test_a_fresh_seed_confirms_a_balanced_fight_within_its_margin():
    table = gauntlet(2)
    found = balanced(table.encounter, "Rat", "hitpoints", 0.7, margin=0.03)[-1]
    table.do(found.adjustment.apply)
    # A rat of 8 hitpoints bites 7 times, and 0.95 ** 7 is 69.8%. Its neighbours give 73.5% and 66.3%.
    assert (table["Rat"].hp, table["Rat"].max_hp, found.reached) == (8, 8, True)
    assert fresh(table.encounter, 2, 0.02).chance == pytest.approx(0.7, abs=0.03)


FIGHTERS = {
    "qod": "Hitpoints 12. Glance AC 8, Hit AC 11.\nWeapon Axe: 1d10, Recovery Time 5",
    "ettes": "Hitpoints 20. Melee 60, Agility 30.\nMelee Axe: 1d8",
    "mrq": "CON 12, SIZ 12, DEX 10. Dodge 30%.\nMelee Axe: 2d6, Skill 70%",
    "5e": "Hitpoints 12. AC 11\nMelee Axe: 1d10",
}


@pytest.mark.parametrize("game", FIGHTERS)
def test_a_fresh_seed_confirms_a_balanced_duel_in_each_game(game):
    """Roughly, to be quick. Both the search and the fresh forecast have a margin."""
    table = Written(game, f"Hero (party)\n{FIGHTERS[game]}", f"Orc\n{FIGHTERS[game]}", start=False)
    found = balanced(table.encounter, "Orc", "hitpoints", 0.25, margin=0.07)[-1]
    table.do(found.adjustment.apply)
    assert table["Orc"].max_hp > table["Hero"].max_hp
    tally = fresh(table.encounter, 2, 0.05)
    assert tally.chance == pytest.approx(0.25, abs=0.07 + tally.widest_margin)


def test_the_chance_reported_is_a_plain_forecast_of_what_is_applied_and_shares_no_dice_with_the_search(
    monkeypatch,
):
    seeds, tallies = [], Forecaster.tallies
    monkeypatch.setattr(
        Forecaster,
        "tallies",
        lambda self, runs, seed, *rest: seeds.append(seed) or tallies(self, runs, seed, *rest),
    )
    table = gauntlet(1)
    found = balanced(table.encounter, "Rat", "number", 0.6, margin=0.08, seed=7)[-1]
    assert len(set(seeds)) == len(seeds) > 2
    table.do(found.adjustment.apply)
    assert fresh(table.encounter, seeds[-1], 0.08) == found.tally


def test_it_is_the_same_on_any_number_of_cores():
    one, two = (balanced(gauntlet(1).encounter, "Rat", "number", 0.6, 0.06, cores=cores) for cores in (1, 2))
    assert one == two


def test_a_chance_between_two_numbers_is_said_to_be_out_of_reach():
    # Three rats give 0.95 ** 3, which is 86%, and four 74%.
    found = balanced(gauntlet(1).encounter, "Rat", "number", 0.78, margin=0.02)[-1]
    assert not found.reached
    assert found.verdict.startswith("No number of Rat gives 78%. The nearest is 4 × Rat, with 7")
    assert found.verdict.endswith("Their hitpoints give finer steps.")


@pytest.mark.parametrize(
    ("foe", "by", "nearest"),
    [
        ({}, "number", "50 × Foe, with 100.0%"),
        ({}, "hitpoints", "% hitpoints, with 100.0%"),
        ({"attacks": [blow(99)], "initiative": 20}, "number", "the fight as it stands, with 0.0%"),
    ],
)
def test_a_chance_beyond_the_ends_is_said_to_be_out_of_reach(foe, by, nearest):
    table = Table("qod", turns="rounds")
    table.add("Hero", side="party", initiative=9, attacks=[blow(99)])
    table.add("Foe", 3, **{"initiative": 2, **foe})
    found = balanced(table.encounter, "Foe", by, 0.5, margin=0.2)[-1]
    assert not found.reached and "gives 50%" in found.verdict and nearest in found.verdict
    assert "finer" not in found.verdict


def test_a_search_stops_as_soon_as_it_is_cancelled():
    cancelled = []
    with closing(
        Forecaster(gauntlet(9).encounter, cores=1, is_cancelled=lambda: bool(cancelled))
    ) as forecaster:
        steps = attempts(forecaster, "Rat", "number", 0.3, 1, 0.02)
        cancelled.append(next(steps))
        with pytest.raises(Cancelled):
            next(steps)


class Curve:
    """In place of a Forecaster, for a fight whose chance is known: a half at `even` percent hitpoints."""

    encounter = gauntlet(100).encounter

    def __init__(self, even):
        self.even = even

    def chance(self, adjustment):
        return 1 / (1 + (adjustment.value / self.even) ** 3)

    def expect(self, runs):
        pass

    def tallies(self, runs, seed, margin, adjustment):
        random, chance, tally = Random(seed), self.chance(adjustment), Tally()
        while tally.runs < runs and not (tally.runs and tally.widest_margin <= margin):
            wins = sum(random.random() < chance for _ in range(100))
            tally = Tally(tally.runs + 100, wins=Counter(party=tally.wins["party"] + wins))
            yield tally


def test_the_true_chance_of_what_it_finds_is_within_the_margin_nineteen_times_in_twenty():
    random, misses = Random(1), []
    for seed in range(100):
        curve, wanted = Curve(random.uniform(40, 250)), random.choice([0.3, 0.5, 0.75, 0.9])
        *_, found = attempts(curve, "Rat", "hitpoints", wanted, seed, 0.02)
        assert found.reached == (abs(found.tally.chance - wanted) <= 0.02)
        misses.append(abs(curve.chance(found.adjustment) - wanted))
    assert sum(miss <= 0.02 for miss in misses) >= 95 and max(misses) < 0.04


def test_a_search_that_its_check_belies_goes_on():
    class Misleading(Curve):
        def tallies(self, runs, seed, margin, adjustment):
            if margin:  # From the first check on, the fight is seen to be easier.
                self.even = 120
            return super().tallies(runs, seed, margin, adjustment)

    *steps, found = attempts(Misleading(100), "Rat", "hitpoints", 0.5, 1, 0.02)
    first = next(each for each in steps if each.is_check)
    assert first.adjustment.value < 105 < found.adjustment.value


# What is applied


def test_scaled_hitpoints_keep_their_share_of_wounds_and_spare_the_fallen_and_others():
    table = fight(blow(1), foes=3, foe_hp=20)
    table.add("Other", 20)
    table.type("Foe 2 -10")
    table.type("Foe 3 -20")
    log = table.do(HitpointScale("Foe", 150).apply)
    figures = [(table[name].hp, table[name].max_hp) for name in ("Foe 1", "Foe 2", "Foe 3", "Other", "Hero")]
    assert figures == [(30, 30), (15, 30), (0, 20), (20, 20), (20, 20)]
    assert "Foe 2's hitpoints are scaled to 150%: 10/20 → 15/30" in log


def test_nobody_is_felled_by_scaling():
    table = fight(blow(1), foe_hp=20)
    table.type("Foe -19")
    table.do(HitpointScale("Foe", 1).apply)
    assert (table["Foe"].hp, table["Foe"].max_hp) == (1, 1)


def test_what_a_trait_adds_to_the_maximum_is_not_scaled():
    table = Written("ettes", "Ogre\nHitpoints 20\nTrait Tough: +10 maximum hitpoints", start=False)
    table.do(HitpointScale("Ogre", 200).apply)
    assert (table["Ogre"].hp, table["Ogre"].max_hp) == (50, 50)


def test_each_location_is_scaled_and_keeps_its_wound():
    eel = "Eel\nLocation tail: Hitpoints 6, d20 up to 9\nLocation fin: Hitpoints 0/4, d20 up to 14\n"
    table = Written("mrq", eel + "Location head: Hitpoints 2/4, Vital", start=False)
    table.do(HitpointScale("Eel", 150).apply)
    table.reopen()
    assert [(each.hp, each.max_hp) for each in table["Eel"].locations] == [(9, 9), (0, 6), (3, 6)]
    assert (table["Eel"].hp, table["Eel"].max_hp) == (12, 21)


@pytest.mark.parametrize("running", [False, True])
@pytest.mark.parametrize("count", [2, 6])
def test_a_mob_stays_one_mob(system, running, count):
    table = Table(system)
    table.add("Hero", side="party")
    table.add("Rat", count=4, group="Rats", folded=True)
    if running:
        table.start()
    table.do(FoeCount("Rat", count).apply)
    assert sorted(map(len, groups.rows(table.encounter.listed()))) == [1, count]


def test_the_unhurt_leave_first_and_whoever_is_acting_last():
    table = Table("ettes")
    table.add("Hero", side="party", initiative=1)
    table.add("Rat", count=4, initiative=5)
    table.start()
    table.type("Rat 4 -3")
    table.do(FoeCount("Rat", 2).apply)
    assert (table.names, table.active) == (["Rat 1", "Rat 4", "Hero"], "Rat 1")


def test_the_turn_passes_on_if_all_of_those_acting_leave():
    table = Written("ettes", "Rat\nHitpoints 5", "Ogre\nHitpoints 5", "Hero (party)\nHitpoints 5")
    copy = adjusted(table.encounter, FoeCount("Rat", 0))
    table.do(FoeCount("Rat", 0).apply)
    assert (table.names, table.active) == ([each.name for each in copy.listed()], "Ogre")


def test_the_only_foe_is_never_taken_away():
    table = fight(blow(1))
    assert FoeCount.values(table.encounter, "Foe")[0] == 1
    table.add("Other")
    assert FoeCount.values(table.encounter, "Foe")[0] == 0
