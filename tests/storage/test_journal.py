import shutil
import sqlite3
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.table import abc
from tracker.errors import Refusal
from tracker.model.log import Entry, Log
from tracker.storage import encounter_file
from tracker.storage.journal_store import JournalStore, Paused


def play(fight, table, turns):
    for _ in range(turns):
        table.next()
        fight.record("Next turn", table.encounter)


def test_a_thousand_steps_of_undo_and_the_redo_come_back(home):
    table = abc("ettes")
    fight = JournalStore(home).begin(table.encounter)
    play(fight, table, 1250)
    fight.undo()
    fight.close()
    with closing(JournalStore(home).resume_latest()) as again:
        assert again.history.present == fight.history.present
        assert again.history.steps[-1001:] == fight.history.steps
        assert len(again.history.steps) <= 1101
        assert again.history.redo_label == "Next turn"


def test_a_step_writes_no_more_for_a_long_log(home):
    written = []
    for length in (10, 20_000):
        table = abc("ettes")
        table.encounter = replace(table.encounter, log=Log([Entry("Something happens")] * length))
        with closing(JournalStore(home).begin(table.encounter)) as fight:
            statements = []
            fight._journal._db.set_trace_callback(statements.append)
            play(fight, table, 1)
            written.append(sum(map(len, statements)))
    assert 0 < written[1] < written[0] + 100


def test_a_paused_fight_waits_and_its_file_offers_it(home, tmp_path):
    journals, table, path = JournalStore(home), abc("ettes"), tmp_path / "first.encounter"
    encounter_file.save(table.encounter, path)
    with closing(journals.open_file(path)) as first:
        play(first, table, 6)
    journals.begin(abc("qod").encounter).close()
    journals.tidy()
    offered = journals.open_file(path)
    assert isinstance(offered, Paused)
    with closing(journals.open_file(path, afresh=True)) as saved:
        assert saved.encounter.round == 1
    with closing(journals.resume(offered)) as again:
        assert (again.encounter, again.encounter.round, again.path, again.unsaved) == (
            table.encounter,
            3,
            path,
            True,
        )


def test_tidying_never_forgets_unsaved_work(home, tmp_path):
    journals = JournalStore(home)
    for number in range(40):
        table = abc("ettes")
        with closing(journals.begin(table.encounter)) as fight:
            play(fight, table, 1)
            if number % 2:
                fight.save(tmp_path / f"{number}.encounter", journals.versions)
    journals.tidy()
    assert sorted(each.header.unsaved for each in journals.paused()) == [False] * 15 + [True] * 20


def test_two_copies_never_share_a_journal(home):
    table = abc("ettes")
    JournalStore(home).begin(table.encounter).close()
    (paused,) = JournalStore(home).paused()
    with closing(JournalStore(home).resume(paused)) as first:
        second = JournalStore(home)
        assert second.resume_latest() is None
        for attempt in (second.resume, second.discard):
            with pytest.raises(Refusal, match="another Combat Tracker"):
                attempt(paused)
        play(first, table, 1)
        assert (first.trouble, second.take_notices()) == ("", [])


def run_sql(statement):
    def damage(path):
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(statement)

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.write_bytes(b"not a database" * 99),
        lambda path: path.write_bytes(path.read_bytes()[:5000]),
        run_sql("UPDATE steps SET scene = x'7b'"),
        run_sql("UPDATE cover SET json = 'text'"),
        run_sql("DELETE FROM steps WHERE revision = 0"),
        run_sql("DELETE FROM log"),
        run_sql("DROP TABLE steps"),
    ],
)
def test_a_damaged_journal_is_set_aside_and_the_others_are_safe(home, damage):
    journals, sound, table = JournalStore(home), abc("qod").encounter, abc("ettes")
    journals.begin(sound).close()
    with closing(journals.begin(table.encounter)) as fight:
        play(fight, table, 2)
    damage(fight.journal_path)
    with closing(journals.resume_latest()) as other:
        assert other.encounter == sound
    (notice,) = journals.take_notices()
    assert "damaged" in notice
    assert len(list(home.glob("journal/*.damaged-*"))) >= 1


def test_a_journal_from_a_newer_release_is_left_alone(home):
    journals = JournalStore(home)
    (fight := journals.begin(abc("qod").encounter)).close()
    run_sql("PRAGMA user_version = 99")(fight.journal_path)
    assert journals.resume_latest() is None
    journals.tidy()
    assert "newer" in journals.take_notices()[0]
    assert fight.journal_path.exists()


def test_play_goes_on_without_a_journal_and_it_catches_up(home):
    home.write_text("a file where the folder should be")
    table = abc("ettes")
    with closing(JournalStore(home).begin(table.encounter)) as fight:
        play(fight, table, 2)
        assert "Cannot make the folder" in fight.trouble
        home.unlink()
        play(fight, table, 1)
        assert not fight.trouble
        fight._journal._db.execute("PRAGMA max_page_count = 1")
        play(fight, table, 40)
        assert "full" in fight.trouble
        fight._journal._db.execute("PRAGMA max_page_count = 99999")
        fight.undo()
    with closing(JournalStore(home).resume_latest()) as again:
        assert (again.history.steps, again.history.present) == (fight.history.steps, fight.history.present)


@pytest.mark.skipif(sys.platform == "win32", reason="an open file cannot be deleted there")
@pytest.mark.parametrize("turns_after", [0, 1])
def test_a_journal_that_is_deleted_in_play_is_made_again(home, turns_after):
    table = abc("ettes")
    with closing(JournalStore(home).begin(table.encounter)) as fight:
        play(fight, table, 2)
        shutil.rmtree(home)
        play(fight, table, turns_after)
        assert (fight.trouble, fight.journal_path.exists()) == ("", bool(turns_after))
    with closing(JournalStore(home).resume_latest()) as again:
        assert again.history.steps == fight.history.steps


def test_a_journal_that_is_damaged_in_play_is_made_again(home):
    table = abc("ettes")
    with closing(JournalStore(home).begin(table.encounter)) as fight:
        fight._journal._db.execute("DROP TABLE log")
        play(fight, table, 2)
        assert not fight.trouble
    with closing(JournalStore(home).resume_latest()) as again:
        assert again.history.steps == fight.history.steps


@pytest.mark.parametrize("befall", [lambda path: path.unlink(), lambda path: path.write_text("other")])
def test_the_last_copy_of_a_file_that_changed_or_went_is_never_tidied_away(home, tmp_path, befall):
    journals, encounter, path = JournalStore(home), abc("ettes").encounter, tmp_path / "a.encounter"
    encounter_file.save(encounter, path)
    journals.open_file(path).close()
    befall(path)
    journals.tidy()
    with closing(journals.resume_latest()) as again:
        assert (again.encounter, again.unsaved, bool(again.file_news)) == (encounter, True, True)
