"""Nothing here misses, so each fight has one course."""

from tests.abilities.scene import action
from tests.analysis.test_as_they_are import spend
from tests.analysis.test_tactics import blow, fight, tally_of
from tests.written import Written
from tracker.analysis.party_costs import in_words, party_costs


def cost(table):
    return party_costs(table.encounter, tally_of(table))[1]


def test_hitpoints_uses_and_points_are_counted_from_where_they_stand():
    bow, quiver = blow(10, "Bow", costs=[{"points": "Arrows"}]), [{"name": "Arrows", "maximum": 9}]
    table = fight(
        bow, blow(20, "Big", limit=3), counters=quiver, foe={"attacks": [blow(3)]}, hp=15, max_hp=20
    )
    table.start()
    spend(table, "Hero", "Big", 1)
    spend(table, "Hero", "Arrows", 4)
    # 20, 20, 10 and 10, between which Foe strikes three times.
    found = cost(table)
    assert found.loss_in_words == "9.0 of 15"
    assert sorted(found.spending_in_words) == ["Arrows 2.0 of 5", "Big 2.0 of 2"]
    assert (
        in_words(table.encounter, tally_of(table)) == "The party loses 9 of its 15 hitpoints. None ends down."
    )


def test_one_who_ends_better_off_gains():
    cure = action("Cure", {"kind": "heal", "dice": "70"}, targets="self", limit=1)
    assert cost(fight(blow(60), cure, hp=5, max_hp=99)).loss_in_words == "gains 70.0"


def test_points_that_the_fight_gives_back_are_no_cost():
    hero = "H (party)\nHitpoints 9. Melee 95. Flow.\nMelee Axe: 1d8"
    assert cost(Written("ettes", hero, "T\nHitpoints 30")).spending == []


def test_who_falls_is_counted_though_the_party_wins():
    table = fight(blow(30), foe={"attacks": [blow(5)]})
    table.add("Page", 5, side="party", initiative=1)
    table.add("Fallen before", 0, max_hp=9, side="party", initiative=1, dead=True)
    tally = tally_of(table, targeting="focus")
    assert (tally.chance, tally.anyone_down, tally.anyone_dead) == (1, 5, 0)
    assert in_words(table.encounter, tally).endswith("ends down in 100.0% of fights, but none dead.")
