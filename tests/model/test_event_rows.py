"""Rows with no hitpoints: a lair action, a fire, reinforcements."""

import pytest

from tests.table import abc
from tests.written import Written
from tracker.errors import Refusal
from tracker.model import lifecycle, players, roster, turns
from tracker.notation.stat_text import read_combatants, write_combatant
from tracker.rules import points
from tracker.rules.schedule import Schedule

GAMES = ["qod", "ettes", "mrq"]
HERO = "A (party)\nHitpoints 20."


def with_event(system, when, *lines):
    return Written(system, HERO, "\n".join(["Fire", f"Event: {when}", *lines]))


def rounds_of_its_turns(table, until):
    found = []
    while table.encounter.round <= until:
        found += [table.encounter.round] * (table.active == "Fire")
        table.next()
    return found


@pytest.mark.parametrize("system", GAMES)
@pytest.mark.parametrize(
    ("when", "rounds"),
    [("", [1, 2, 3, 4, 5]), ("First round 3, Then every 0", [3]), ("First round 2, Then every 2", [2, 4])],
)
def test_it_has_one_turn_in_each_of_its_rounds(system, when, rounds):
    assert rounds_of_its_turns(with_event(system, when), 5) == rounds


@pytest.mark.parametrize("system", GAMES)
def test_its_reminder_stays_for_its_turn_and_is_kept_from_the_players(system):
    table = with_event(system, 'What happens "The beams crack."')
    while table.active != "Fire":
        table.next()
    table.enter("a -1")
    table.reopen()
    assert table.encounter.reminders == ("Fire: The beams crack.",)
    assert not any("beams" in each.text for each in players.public_log(table.encounter))
    table.next()
    assert table.encounter.reminders == ()


def test_the_log_gives_its_turn_by_its_name_alone_and_says_what_it_counts():
    table = Written("mrq", HERO, "B\nHitpoints 9.", "The roof gives way\nEvent:")
    rounds_of_its_turns(table, 1)
    lines = [entry.text for entry in table.encounter.log]
    assert {"A's turn, pass 1", "The roof gives way, pass 1"} <= set(lines)
    assert "Strike Rank is rolled for 2 combatants" in lines


def test_it_is_not_next_before_its_round():
    table = with_event("ettes", "First round 3")
    assert turns.upcoming(table.encounter) == []


def test_it_keeps_its_number_through_new_rolls_and_fights_and_loses_ties():
    table = Written("mrq", "Fire\nEvent:", HERO, start=False)
    table.enter("a init 30")
    table.start()
    assert table.names == ["A", "Fire"]
    rounds_of_its_turns(table, 3)
    table.do(lifecycle.finish)
    assert (table["Fire"].initiative, table["A"].initiative) == (30, None)


def test_it_is_never_surprised_and_has_no_points():
    table = Written("ettes", HERO, "Fire\nEvent:", start=False)
    table.do(lifecycle.start, [table["A"].id])
    table.next()
    assert (table.active, table.encounter.round, points.shown(table.game, table["Fire"])) == ("Fire", 1, [])


def test_it_uses_abilities_at_no_price_and_is_nobodys_target():
    table = Written(
        "ettes", "Fire\nEvent:\nAction Flare: 3 fire", "B\nHitpoints 9.\nAction Jab: 1 damage", HERO
    )
    assert (table.warnings("fire uses flare"), table.lost("fire uses flare")) == ([], {"A": 3})
    assert table.lost("b uses jab") == {"A": 1}
    with pytest.raises(Refusal, match="Fire is an event"):
        table.enter("b uses jab on fire")


def test_events_alone_keep_no_fight_going():
    table = Written("ettes", "B\nHitpoints 9.", "Fire\nEvent:")
    table.enter("b -9")
    table.next()
    assert table.encounter.active is None


def test_one_that_is_added_or_moved_in_mid_fight_comes_when_it_says():
    table = Written("ettes", HERO)
    row = table.game.recruit("Fire", 1, initiative=1, schedule=Schedule(first=9, every=0))
    table.do(roster.add, [row])
    table.do(roster.edit, table["Fire"].id, schedule=Schedule(first=2, every=0))
    assert (table["Fire"].side, rounds_of_its_turns(table, 9)) == ("neutral", [2])


@pytest.mark.parametrize("system", GAMES)
def test_it_survives_text(system):
    table = with_event(system, 'First round 3, Then every 0, What happens "Six more, by the door."')
    (copy,) = read_combatants(table.game, write_combatant(table.game, table["Fire"]))
    assert copy.schedule == Schedule(text="Six more, by the door.", first=3, every=0)


@pytest.mark.parametrize(("segment", "due"), [(8, (1, 8)), (2, (2, 2))])
def test_one_that_joins_a_timeline_comes_in_its_own_segment(segment, due):
    table = Written("qod", HERO, start=False)
    table.enter("a init 6")
    table.start()
    table.do(roster.add, [table.game.recruit("Fire", 1, initiative=segment, schedule=Schedule())])
    assert (table.encounter.now, table["Fire"].due) == ((1, 6), due)


def test_on_a_timeline_its_next_turn_is_foretold_a_round_ahead():
    table = with_event("qod", "")
    while table.active != "Fire":
        table.next()
    assert turns.next_due(table.encounter, table["Fire"]) == (2, table.encounter.now[1])


@pytest.mark.parametrize(("system", "passed"), [("qod", 1), ("ettes", 99)])
def test_one_for_just_once_whose_moment_has_passed_comes_in_the_next_round(system, passed):
    table = Written(system, HERO, start=False)
    table.enter("a init 6")
    table.start()
    table.do(roster.add, [table.game.recruit("Fire", 1, initiative=passed, schedule=Schedule(every=0))])
    assert rounds_of_its_turns(table, 12) == [2]


def test_persistent_damage_does_nothing_to_an_event(system):
    table = abc(system, start=False)
    table.add("Rockfall", hp=1, initiative=5, schedule={"every": 1})
    table.type("Rockfall bleed 3")
    table.start()
    table.next(12)
    assert table["Rockfall"].hp == 1
