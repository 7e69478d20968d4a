"""No accepted action makes a state that cannot be stored."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.rules.helpers import left
from tests.table import Table, abc
from tracker.errors import Refusal
from tracker.model import checks, lifecycle, roster, validation
from tracker.model.log import Entry, Log
from tracker.rules import reading
from tracker.storage import encounter_file, file_size, json_file
from tracker.storage.journal_store import JournalStore


def test_points_that_could_not_be_saved_are_refused_at_once():
    table = abc("ettes")
    with pytest.raises(Refusal, match="more than 1,000,000 action points"):
        table.type("A ap +999999")
    table.type("A ap +999995")
    table.reopen()
    assert left(table, "A", "action_points") == 1_000_000


def put(**fields):
    return lambda fight: fight.put(replace(fight[1], **fields))


def drop_b(fight):
    fight.amend(departed=(roster.departure(fight.game, fight.combatants.pop(2)),))


CARELESS_ACTIONS = {
    "temp_hp: the most allowed": put(temp_hp=10**7),
    "hp is 21": put(hp=21),
    "`spent` holds": put(spent={"mana": 10**9}),
    "`due` is not": put(due=None),
    "“A.*broken character": put(notes="\ud800"),
    "title: it cannot be empty": lambda fight: fight.amend(title=""),
    "`power` is “due”": lambda fight: setattr(fight, "power", "due"),
    "“C”: the `timer`": drop_b,
    ": the text holds a broken character": lambda fight: fight.referee.announce("{}", "\ud800"),
}


@pytest.mark.parametrize("cause", CARELESS_ACTIONS)
def test_whatever_an_action_does_is_checked_at_the_door(system, cause):
    table = abc(system)
    table.type("C blind start B")
    before = table.encounter
    with pytest.raises(Refusal, match=f"could not be saved after that.*{cause}"):
        table.do(CARELESS_ACTIONS[cause])
    assert table.encounter is before


def test_the_check_reads_no_more_of_a_large_fight_than_of_a_small(monkeypatch, home):
    read = []
    for count in (3, 300):
        table = Table("ettes")
        table.add("Ogre", initiative=9)
        table.add("Rat", count=count, initiative=1)
        table.start()
        table.encounter = replace(table.encounter, log=Log([Entry("Something happens")] * count * 50))
        with closing(JournalStore(home).begin(table.encounter)) as fight, monkeypatch.context() as patch:
            sizes = []

            def measuring(function, sizes=sizes):
                return lambda value, **named: (sizes.append(len(repr(value))), function(value, **named))[1]

            patch.setattr(reading, "to_plain", measuring(reading.to_plain))
            patch.setattr(validation, "to_plain", measuring(validation.to_plain))
            patch.setattr(json_file, "encode", measuring(json_file.encode))
            table.type("ogre -3")
            fight.record("Damage", table.encounter)
        read.append(sum(sizes))
    assert read[0] == pytest.approx(read[1], abs=20)
    assert read[0] > 1000


def test_the_size_of_the_file_is_followed_step_by_step(system):
    table = abc(system, start=False)
    size = file_size.size_of(table.encounter)
    for change in (
        table.start,
        lambda: table.add("Éclaireur", count=4, notes="Long " * 99),
        lambda: table.type("B bleed 2"),
        lambda: table.next(9),
        lambda: table.do(roster.remove, [table["C"].id]),
        lambda: table.do(lifecycle.reset),
    ):
        before = table.encounter
        change()
        size += file_size.growth(before, table.encounter)
        assert size == file_size.size_of(table.encounter)
        assert 0 <= size - len(encounter_file.encode(table.encounter)) < 1000


def test_an_encounter_cannot_outgrow_its_file(monkeypatch, home, tmp_path):
    monkeypatch.setattr(json_file, "MAX_BYTES", 80_000)
    journals, table = JournalStore(home), abc("qod")
    with closing(journals.begin(table.encounter)) as fight:
        table.do(checks.write_note, "a" * 50_000)
        fight.record("Note", first := table.encounter)
        table.do(checks.write_note, "b" * 50_000)
        with pytest.raises(Refusal, match="more than a file may hold"):
            fight.record("Note", table.encounter)
        fight.save(tmp_path / "a.encounter", journals.versions)
        assert encounter_file.load(tmp_path / "a.encounter") == first
        fight.undo()
        fight.record("Note", first)
        assert fight.encounter is first
