import pytest

from tests.table import Table, abc
from tracker.errors import Refusal
from tracker.model import lifecycle, roster
from tracker.model.history import UNDO_STEPS, History
from tracker.model.log import Entry, Log
from tracker.model.summary import summarise


def test_numbers_are_never_reused_and_nobody_is_renumbered(system):
    table = Table(system)
    table.add("Goblin", count=3)
    table.do(roster.remove, [table["Goblin 2"].id])
    table.add("Goblin")
    assert table.names == ["Goblin 1", "Goblin 3", "Goblin 4"]
    table.do(roster.remove, [table["Goblin 4"].id])
    table.do(roster.duplicate, [table["Goblin 1"].id])
    assert table.names == ["Goblin 1", "Goblin 3", "Goblin 5"]


def test_a_duplicate_is_unhurt_and_numbered(system):
    table = abc(system, "A")
    table.type("A -5")
    table.type("A bleed 2")
    table.do(roster.duplicate, [table["A"].id])
    assert (table["A"].hp, table["A 2"].hp, table["A 2"].effects) == (15, 20, ())


def test_an_edit_is_logged_in_the_games_words():
    table = abc("qod")
    stats = table.game.stats_type(glance_ac=13)
    assert table.do(roster.edit, table["B"].id, stats=stats) == ["B: Glance AC 0 → 13"]
    assert table.do(roster.edit, table["B"].id, stats=stats) == []


@pytest.mark.parametrize(("hp", "new_maximum", "expected"), [(20, 30, 30), (15, 30, 15), (15, 10, 10)])
def test_hitpoints_follow_their_maximum(hp, new_maximum, expected):
    table = abc("ettes", hp=hp, max_hp=20)
    table.do(roster.edit, table["A"].id, max_hp=new_maximum)
    assert table["A"].hp == expected


@pytest.mark.parametrize(
    "change",
    [{"hp": 21}, {"hp": -1}, {"name": " "}, {"name": "\ud800"}, {"max_hp": -1}, {"initiative": 10**9}],
)
def test_an_edit_that_could_not_be_saved_is_refused(system, change):
    table = abc(system)
    with pytest.raises(Refusal):
        table.do(roster.edit, table["A"].id, **change)


def test_there_is_a_limit_to_combatants():
    with pytest.raises(Refusal, match="2,000"):
        Table("qod").add("Rat", count=2001)


def test_the_summary_counts_damage_and_the_fallen():
    table = abc("mrq")
    axe = {"kind": "melee", "skill": 50, "damage": "12"}
    table.attack("A", "B", using=axe, attack=30)
    table.type("B +4")
    table.next(3)
    table.attack("A", "B", using=axe, attack=30)
    summary = summarise(table.encounter)
    assert summary.rounds == 2
    assert summary.lines[:2] == [("A", 24, 0, 0, ""), ("B", 0, 24, 4, "Down")]


def test_ending_keeps_wounds_and_resetting_does_not(system):
    table = abc(system, start=False)
    opening = table.encounter.combatants
    table.start()
    for line in ("A -5", "A blind 3r", "A cursed"):
        table.type(line)
    table.do(roster.remove, [table["B"].id])
    table.add("D")
    table.do(lifecycle.finish)
    assert (table.encounter.round, table["A"].hp, table.conditions("A")) == (0, 15, ["Cursed"])
    table.do(lifecycle.reset)
    assert table.encounter.combatants == opening


def test_history_keeps_a_thousand_steps_and_drops_what_was_undone():
    history = History.starting_at(0)
    for number in range(1, 1201):
        history.record("Count", number)
    for _ in range(UNDO_STEPS):
        history.undo()
    assert (history.present.encounter, history.undo_label) == (200, None)
    history.record("Other", "branch")
    assert (history.redo_label, history.present.revision) == (None, 1201)


def test_a_longer_log_leaves_the_shorter_as_it_was():
    entries = [Entry(str(number)) for number in range(400)]
    short = Log(entries[:127])
    long = short.extended(entries[127:130]).extended(entries[130:])
    assert (list(short), list(long), long[-1], long.since(398)) == (
        entries[:127],
        entries,
        entries[-1],
        entries[398:],
    )
    assert long == Log(entries)
