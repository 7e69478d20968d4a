import json
from contextlib import closing

import pytest

from tests.storage.playing_campaign import CAVE, FORD, begin, do, fight, find, hitpoints, say, store_in
from tests.table import abc
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.model import lifecycle
from tracker.storage import campaign_file, encounter_file, json_file


def exported(folder, system="ettes"):
    """In the middle of its second fight."""
    with closing(begin(store_in(folder), system)) as saga:
        fight(saga, "A", "-5")
        saga.go_to(CAVE)
        do(saga, lifecycle.start)
        say(saga, "B", "-2")
        campaign_file.save(saga.whole(), folder / "saga.campaign")
        return folder / "saga.campaign", saga.recap()


def test_a_campaign_goes_on_from_the_same_moment_on_another_laptop(tmp_path, system):
    path, recap = exported(tmp_path, system)
    other = store_in(tmp_path / "other")
    with closing(other.open(other.add(campaign_file.load(path, GAMES)))) as saga:
        assert (saga.key, saga.document.encounter.round, saga.recap()) == (CAVE, 1, recap)
        say(saga, "B", "-1")
        saga.go_to(FORD)
        assert (hitpoints(saga), find(saga, "B").hp) == ({"A": 15, "B": 17}, 20)


def another_game(plain):
    plain["contents"]["1"] = json.loads(encounter_file.encode(abc("qod").encounter))


FAULTS = {
    "newer": lambda plain: plain.update(version=3),
    "in “Ford”, .*newer": lambda plain: plain["contents"]["1"].update(version=3),
    "not a Combat Tracker campaign": lambda plain: plain.update(format="combat-tracker-encounter"),
    "`contents` lacks “Cave”": lambda plain: plain["contents"].pop("2"),
    "`contents` has 7": lambda plain: plain["contents"].update({"7": {}}),
    "`holder` is not": lambda plain: plain.update(holder=9),
    "the same `key`": lambda plain: plain["encounters"].append(plain["encounters"][1]),
    "lacks the one between fights": lambda plain: plain["encounters"].pop(0),
    "started in the encounter between": lambda plain: plain["contents"].update({"0": plain["contents"]["2"]}),
    "“Ford” is for Quest of Destiny": another_game,
    "in `party`": lambda plain: plain.update(party=[]),
    "1,?000": lambda plain: plain.update(encounters=[{"key": key, "title": "x"} for key in range(1001)]),
    "two of `members`": lambda plain: plain["party"].update(members={"1": "x", "2": "x"}),
}


def test_a_bad_file_is_refused_with_its_cause(tmp_path):
    path, _ = exported(tmp_path)
    good = path.read_bytes()
    for cause, spoil in FAULTS.items():
        spoil(plain := json.loads(good))
        path.write_text(json.dumps(plain))
        with pytest.raises(Refusal, match=f"Cannot open saga.campaign: .*{cause}"):
            campaign_file.load(path, GAMES)


def test_one_that_is_too_large_is_neither_read_nor_written(tmp_path, monkeypatch):
    path, _ = exported(tmp_path)
    whole, before = campaign_file.load(path, GAMES), path.read_bytes()
    monkeypatch.setattr(json_file, "MAX_BYTES", len(before) // 2)
    for attempt in (lambda: campaign_file.load(path, GAMES), lambda: campaign_file.save(whole, path)):
        with pytest.raises(Refusal, match="larger than"):
            attempt()
    assert path.read_bytes() == before
