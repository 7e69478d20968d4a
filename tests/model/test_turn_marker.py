import pytest

from tests.rules.helpers import left
from tests.table import Table, abc
from tracker.errors import Refusal
from tracker.model import initiative, lifecycle, roster, turns


def test_removing_someone_earlier_leaves_the_turn_and_ticks_nothing(system):
    table = abc(system)
    table.next()
    table.type("B bleed 3")
    assert table.do(roster.remove, [table["A"].id]) == ["A is removed"]
    assert (table.active, table["B"].hp, table.encounter.round) == ("B", 20, 1)


def test_removing_the_last_on_its_turn_starts_the_next_round_once(system):
    table = abc(system)
    table.next(2)
    log = table.do(roster.remove, [table["C"].id])
    assert (table.active, table.encounter.round, log.count("Round 2")) == ("A", 2, 1)


def test_an_emptied_list_is_safe_and_a_newcomer_takes_the_turn(system):
    table = abc(system)
    table.do(roster.remove, [table[name].id for name in "ABC"])
    assert (table.active, table.encounter.round) == (None, 1)
    with pytest.raises(Refusal, match="Nobody"):
        table.next()
    table.reopen()
    table.add("D")
    assert table.active == "D"


def test_changing_the_order_moves_no_marker_bleeding_or_timer(system):
    table = abc(system)
    table.next()
    table.type("B bleed 3")
    table.type("B blind 1r")
    before = table["B"]
    table.type("C init 99")
    table.add("D", initiative=50)
    assert (table.active, table["B"]) == ("B", before)


@pytest.mark.parametrize("system", ["ettes", "mrq"])
def test_a_new_initiative_gives_nobody_a_second_turn_and_takes_nobodys(system):
    table = abc(system)
    table.next()
    table.type("A init 1")
    table.type("C init 99")
    seen = [(table.next(), table.active, table.encounter.round)[1:] for _ in range(4)]
    assert seen == [("C", 1), ("C", 2), ("B", 2), ("A", 2)]


@pytest.mark.parametrize("system", ["ettes", "mrq"])
def test_a_newcomer_acts_this_round_only_if_its_place_is_still_to_come(system):
    table = abc(system)
    table.next()
    table.add("Early", initiative=50, stats={"combat_actions": 1} if system == "mrq" else {})
    table.add("Late", initiative=1, stats={"combat_actions": 1} if system == "mrq" else {})
    assert [(table.next(), table.active)[1] for _ in range(3)] == ["C", "Late", "Early"]


def test_a_newcomer_to_a_timeline_waits_its_roll():
    table = abc("qod")
    table.add("D", dice={"initiative": 9})
    assert table["D"].due == (2, 1)


def test_the_dead_are_skipped_and_the_clock_stops_when_all_are(system):
    table = abc(system, start=False)
    table.do(roster.edit, table["A"].id, dead=True)
    table.start()
    assert table.active == "B"
    for name in "BC":
        table.do(roster.edit, table[name].id, dead=True)
    table.next()
    assert (table.active, table.encounter.round) == (None, 1)
    table.do(roster.edit, table["A"].id, dead=False)
    assert (table.active, table.encounter.round) == ("A", 2)


def test_the_dying_still_get_their_turns():
    table = abc("ettes", side="party")
    table.type("B -20")
    table.next(dying=99)
    assert table.active == "B"


def test_a_tie_settled_by_hand_stays(system):
    table = abc(system, start=False)
    number = table["B"].initiative
    table.type(f"C init {number}")
    table.start()
    table.do(initiative.move, table["C"].id, table["B"].id, after=False)
    table.do(roster.edit, table["A"].id, dead=True)
    table.reopen()
    assert [(table.next(), table.active)[1] for _ in range(4)] == ["C", "B", "C", "B"]
    assert table["B"].initiative == table["C"].initiative == number


def test_starting_rolls_only_what_is_missing_and_keeps_an_order_set_by_hand():
    table = abc("ettes", start=False)
    table.do(initiative.move, table["C"].id, table["A"].id, after=False)
    table.add("D")
    table.start(initiative=3)
    assert [(each.name, each.initiative) for each in table.encounter.listed()] == [
        ("C", 16),
        ("A", 20),
        ("B", 18),
        ("D", 3),
    ]


def test_a_delayed_turn_ticks_nothing_until_it_ends(system):
    table = abc(system)
    table.type("A bleed 3")
    table.do(turns.delay)
    table.next()
    assert (table.active, table["A"].hp) == ("C", 20)
    table.do(turns.step_in, table["A"].id)
    assert table.active == "A"
    table.next(clear=99)
    assert (table.active, table["A"].hp) == ("C", 17)
    assert [(table.next(clear=99), table.active)[1] for _ in range(3)] == ["B", "A", "C"]


def test_a_turn_that_is_never_taken_up_still_bleeds_once(system):
    table = abc(system)
    table.type("A bleed 3")
    table.do(turns.delay)
    table.next(2, clear=99)
    assert (table.active, table.encounter.round, table["A"].hp, table["A"].delaying) == ("A", 2, 17, False)


def test_being_interrupted_does_not_start_a_turn_twice():
    table = abc("ettes")
    table.do(turns.delay)
    table.type("B ap -2")
    table.do(turns.step_in, table["A"].id)
    table.next()
    assert (table.active, left(table, "B", "action_points")) == ("B", 3)


def test_a_group_rolls_once_and_is_set_together(system):
    table = Table(system)
    table.add("Goblin", count=3, group="goblins")
    table.start(initiative=[4, 9, 1])
    assert len({each.initiative for each in table.encounter.combatants}) == 1
    table.type("goblin2 init 7")
    table.add("Goblin", group="Goblins")
    assert [each.initiative for each in table.encounter.combatants] == [7] * 4


def test_changing_the_turn_order_in_mid_fight_keeps_the_turn():
    table = abc("qod")
    table.next()
    table.do(lifecycle.set_options, table.game.options_type(turns="rounds"))
    assert (table.active, table.names) == ("B", ["C", "B", "A"])
    assert [(table.next(), table.active, table.encounter.round)[1:] for _ in range(2)] == [("C", 1), ("C", 2)]


def test_the_turn_of_the_last_to_fall_ends_in_the_log(system):
    table = abc(system, "A")
    table.do(roster.edit, table["A"].id, dead=True)
    assert (table.next(), table.active) == (["Nobody is able to act"], None)
