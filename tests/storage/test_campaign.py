"""Taking the party from one encounter to the next."""

from random import Random

import pytest
from msgspec.structs import replace

from tests.model.test_party import heroes
from tests.storage.playing_campaign import CAVE, FORD, begin, do, fight, find, hitpoints, say, store_in
from tests.table import abc
from tracker.errors import Refusal
from tracker.model import lifecycle, party, roster
from tracker.model.campaign import BETWEEN_FIGHTS
from tracker.storage import disk
from tracker.storage.campaign_store import new_campaign
from tracker.storage.journal import Journal


@pytest.fixture
def store(tmp_path):
    return store_in(tmp_path)


@pytest.fixture
def saga(store):
    campaign = begin(store)
    yield campaign
    campaign.close()


def test_wounds_edits_and_house_rules_reach_a_fight_that_was_prepared_before_them(store):
    saga = begin(store, "qod")
    fight(saga, "A", "-5")
    saga.go_to(BETWEEN_FIGHTS)
    do(saga, roster.edit, find(saga, "A").id, name="Ada")
    do(saga, lifecycle.set_options, replace(saga.party.options, critical_on_glance="halved"))
    saga.close()
    saga = store.open(saga.folder_name)
    saga.go_to(CAVE)
    cave = saga.document.encounter
    assert {each.name: each.hp for each in cave.combatants} == {"Ada": 15, "B": 20, "Ogre": 30}
    assert (cave.options.critical_on_glance, saga.has_the_party) == ("halved", True)
    saga.close()


def test_nothing_that_is_done_in_an_old_fight_reaches_the_party(saga):
    fight(saga, "A", "-5")
    saga.go_to(CAVE)
    fight(saga, "A", "-3")
    saga.go_to(FORD)
    assert (find(saga, "A").hp, saga.has_the_party) == (15, False)
    say(saga, "B", "-9")
    while saga.document.history.undo_label:
        saga.document.undo()
        assert hitpoints(saga) == {"A": 12, "B": 20}
    saga.go_to(BETWEEN_FIGHTS)
    assert find(saga, "A").hp == 12
    saga.go_to(FORD)
    assert saga.document.history.redo_label and not saga.has_the_party


def test_the_last_fight_can_be_mended_until_something_newer_has_happened(saga):
    fight(saga, "A", "-5")
    saga.go_to(CAVE)
    saga.go_to(FORD)
    say(saga, "A", "+1")
    saga.go_to(BETWEEN_FIGHTS)
    say(saga, "A", "+2")
    saga.go_to(FORD)
    say(saga, "A", "-9")
    assert hitpoints(saga)["A"] == 18


def test_undoing_the_partys_arrival_does_not_undo_the_fight_before(saga):
    fight(saga, "A", "-5")
    saga.go_to(CAVE)
    saga.document.undo()
    assert (find(saga, "A").hp, hitpoints(saga)["A"], saga.has_the_party) == (20, 15, False)
    saga.bring_the_party()
    assert (find(saga, "A").hp, saga.has_the_party) == (15, True)


def test_chosen_members_are_taken_from_an_old_fight_in_a_step_that_can_be_undone(saga):
    fight(saga, "A", "-5")
    saga.go_to(BETWEEN_FIGHTS)
    say(saga, "A", "+4")
    say(saga, "B", "-2")
    saga.go_to(FORD)
    saga.take_from_here([saga.document.encounter.members[find(saga, "A").id]])
    assert hitpoints(saga) == {"A": 15, "B": 18}
    saga.document.undo()
    assert hitpoints(saga) == {"A": 19, "B": 18}


def test_the_party_stays_in_a_running_fight_while_another_is_looked_at(saga):
    do(saga, lifecycle.start)
    say(saga, "A", "-5")
    saga.go_to(CAVE)
    assert (find(saga, "A").hp, saga.has_the_party) == (15, False)
    say(saga, "A", "-9")
    with pytest.raises(Refusal, match="middle of “Ford”"):
        saga.take_from_here(party.party_in(saga.party))
    saga.go_to(FORD)
    say(saga, "A", "-1")
    assert hitpoints(saga)["A"] == 14


def test_a_fight_that_was_left_unfinished_can_be_gone_on_with(saga):
    do(saga, lifecycle.start)
    say(saga, "A", "-5")
    saga.go_to(BETWEEN_FIGHTS)
    saga.bring_the_party()
    say(saga, "A", "+3")
    do(saga, roster.add, [saga.party.game.recruit("D", 9, "party")])
    saga.go_to(FORD)
    assert not saga.has_the_party
    saga.go_on_from_here()
    assert (saga.has_the_party, saga.document.encounter.round) == (True, 1)
    assert hitpoints(saga) == {"A": 15, "B": 20, "D": 9}


def test_removing_the_fight_that_has_the_party_keeps_the_party(saga):
    do(saga, lifecycle.start)
    say(saga, "A", "-5")
    saga.set_removed(FORD, removed=True)
    assert (saga.is_between_fights, saga.has_the_party, find(saga, "A").hp) == (True, True, 15)
    assert saga.recap().fights == []
    saga.set_removed(FORD, removed=False)
    assert [each.title for each in saga.recap().fights] == ["Ford"]


def test_one_who_is_removed_between_fights_leaves_the_party_until_brought_back(saga):
    saga.go_to(BETWEEN_FIGHTS)
    who = find(saga, "B").id
    do(saga, roster.remove, [who])
    saga.go_to(CAVE)
    assert sorted(each.name for each in saga.document.encounter.combatants) == ["A", "Ogre"]
    saga.go_to(BETWEEN_FIGHTS)
    do(saga, party.bring_back, [who])
    assert hitpoints(saga) == {"A": 20, "B": 20}
    with pytest.raises(Refusal, match="between fights"):
        do(saga, lifecycle.start)


def test_an_encounter_of_another_game_cannot_join(saga):
    with pytest.raises(Refusal, match="is for Quest of Destiny, and Saga is not"):
        saga.add(abc("qod").encounter)


def test_a_played_encounter_that_joins_an_empty_campaign_can_give_it_a_party(store):
    played = heroes()
    played.start()
    played.type("A -5")
    empty = store.open(store.add(new_campaign("Empty", abc("ettes", start=False).encounter)))
    empty.add(played.encounter)
    empty.go_on_from_here()
    assert hitpoints(empty) == {"A": 15, "B": 20}
    empty.close()


def test_a_second_window_can_list_a_campaign_but_not_touch_it(saga, tmp_path):
    other, folder = store_in(tmp_path), saga.folder_name
    assert [each.campaign.name for each in other.all()] == ["Saga"]
    for attempt in (other.open, other.delete, lambda folder: other.rename(folder, "Mine")):
        with pytest.raises(Refusal, match="another Combat Tracker is using it"):
            attempt(folder)


def test_an_action_writes_only_its_journal(saga, monkeypatch):
    monkeypatch.setattr(disk, "write_safely", lambda *_: pytest.fail("The index was written."))
    fight(saga, "A", "-5")
    monkeypatch.undo()


def refuse(*_):
    raise Refusal("the disk is full")


@pytest.mark.parametrize("failing", [(disk, "write_safely"), (Journal, "_put_step")])
def test_a_move_that_cannot_be_written_does_not_happen(saga, monkeypatch, failing):
    fight(saga, "A", "-5")
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="the disk is full"):
        patch.setattr(*failing, refuse)
        saga.go_to(CAVE)
    assert (saga.key, saga.has_the_party) == (FORD, True)
    saga.go_to(CAVE)
    assert find(saga, "A").hp == 15


def test_a_fight_is_not_left_while_its_journal_lacks_steps(saga, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(Refusal, match="the disk is full"):
        patch.setattr(Journal, "_put_step", refuse)
        fight(saga, "C", "-5")
        saga.go_to(CAVE)
    saga.go_to(CAVE)
    assert saga.recap().fights[0].parts[2].taken == 5


def test_a_damaged_journal_costs_its_fight_and_not_the_party(tmp_path):
    store = store_in(tmp_path, notices := [])
    saga = begin(store)
    fight(saga, "A", "-5")
    saga.close()
    saga.folder.journal_path(FORD).write_bytes(b"noise" * 1000)
    saga = store.open(saga.folder_name)
    assert hitpoints(saga) == {"A": 15, "B": 20}
    assert "“Ford” is damaged" in notices[0] and "It is kept as" in notices[0]
    saga.close()


def test_a_later_releases_campaign_is_left_alone(tmp_path):
    store = store_in(tmp_path, notices := [])
    (saga := begin(store)).close()
    index = saga.folder.path / "campaign.json"
    index.write_bytes(later := index.read_bytes().replace(b'"version": 2', b'"version": 99', 1))
    with pytest.raises(Refusal, match="newer"):
        store.open(saga.folder_name)
    assert (store.all(), index.read_bytes()) == ([], later) and "left alone" in notices[0]


@pytest.mark.parametrize("seed", range(4))
def test_going_about_and_restarting_never_change_the_party(store, seed):
    """Nor does anything that is done where the party is not."""
    saga, random = begin(store), Random(seed)
    for _ in range(60):
        before, here, history = saga.party, saga.document.encounter, saga.document.history
        was_here, move = saga.has_the_party, random.choice(["go", "go", "restart", "play", "play", "undo"])
        if move == "go":
            saga.go_to(random.randrange(3))
        elif move == "restart":
            saga.close()
            saga = store.open(saga.folder_name)
            assert saga.has_the_party == was_here
        elif move == "undo" and history.undo_label:
            saga.document.undo()
        elif saga.is_between_fights or random.random() < 0.6:
            say(saga, random.choice("AB"), random.choice(["-1", "+1"]))
        else:
            do(saga, lifecycle.finish if here.round else lifecycle.start)
        if move in ("go", "restart") or not was_here:
            assert party.has_the_same_party(saga.party, before)
    saga.close()
