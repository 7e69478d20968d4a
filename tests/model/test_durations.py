import pytest

from tests.table import Table, abc
from tracker.model import roster, timers


def test_until_the_start_of_anothers_next_turn(system):
    table = abc(system)
    table.next(2)
    table.type("A blind start B")
    table.next()
    assert (table.active, table.conditions("A")) == ("A", ["Blind"])
    assert "Blind ends on A" in table.next()
    assert (table.active, table.conditions("A")) == ("B", [])


def test_tied_combatants_each_lose_their_effect_on_their_own_turn(system):
    table = abc(system)
    table.type(f"C init {table['B'].initiative}")
    table.type("B blind start")
    table.type("C blind start")
    table.next()
    assert (table.conditions("B"), table.conditions("C")) == ([], ["Blind"])
    table.next()
    assert table.conditions("C") == []


def test_the_end_of_a_next_turn_is_never_the_turn_under_way(system):
    table = abc(system)
    table.type("A blind end")
    table.type("B blind end")
    borne = [(table.next(), len(table["A"].effects), len(table["B"].effects))[1:] for _ in range(4)]
    assert borne == [(1, 1), (1, 0), (1, 0), (0, 0)]


def test_one_round_on_someone_alone(system):
    table = abc(system, "A")
    table.type("A blind 1r")
    table.next()
    assert (table.encounter.round, table.active, table.conditions("A")) == (2, "A", [])


def test_rounds_count_down_on_the_turn_that_gave_them(system):
    table = abc(system)
    table.next()
    table.type("A blind 2r")
    left = []
    while table["A"].effects:
        left.append(timers.rounds_left(table.encounter, table["A"].effects[0].timer))
        table.next()
    assert (left, table.active, table.encounter.round) == ([2, 2, 2, 1, 1, 1], "B", 3)


def test_rounds_given_before_the_fight_count_from_its_start(system):
    table = abc(system, start=False)
    table.type("C blind 1r")
    table.start()
    table.next(2)
    assert table.conditions("C") == ["Blind"]
    table.next()
    assert table.conditions("C") == []


@pytest.mark.parametrize("duration", ["start B", "end B"])
@pytest.mark.parametrize("fate", ["removed", "dead"])
def test_a_timer_does_not_wait_for_someone_who_is_gone(system, duration, fate):
    table = abc(system)
    table.next(2)
    table.type(f"A blind {duration}")
    if fate == "dead":
        table.do(roster.edit, table["B"].id, dead=True)
    else:
        table.do(roster.remove, [table["B"].id])
    table.reopen()
    table.next()
    assert (table.active, table.conditions("A")) == ("A", ["Blind"])
    table.next()
    assert (table.active, table.conditions("A")) == ("C", [])


def test_a_timer_outlives_the_removal_of_everyone_after_it(system):
    table = abc(system, "ABCD")
    table.type("A blind start C")
    table.do(roster.remove, [table["C"].id, table["D"].id])
    table.next()
    assert table.conditions("A") == ["Blind"]
    table.next()
    assert (table.active, table.conditions("A")) == ("A", [])


def test_a_runequest_turn_spans_all_its_actions():
    table = Table("mrq", strike_rank="once")
    table.add("A", initiative=20, stats={"combat_actions": 2})
    table.add("B", initiative=10, stats={"combat_actions": 2})
    table.start()
    table.type("B blind end")
    table.next(3)
    assert (table.active, table.encounter.now, table.conditions("B")) == ("B", (1, 2), ["Blind"])
    table.next()
    assert table.conditions("B") == []
