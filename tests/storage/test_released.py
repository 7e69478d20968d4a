"""What a release stored opens whole in every later one. The stores in `released` are never edited."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tracker.rules.catalogue import GAMES
from tracker.storage import encounter_file, stock
from tracker.storage.library import Library
from tracker.storage.settings import SettingsFile
from tracker.storage.shelf import Shelf

VERSIONS = sorted((Path(__file__).parent / "released").iterdir())


@pytest.fixture(params=VERSIONS, ids=lambda path: path.name)
def released(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "released")


def assert_holds(new, old):
    """Later versions may add fields, but may lose nothing."""
    if isinstance(old, dict):
        for key in old.keys() - {"version"}:
            assert_holds(new[key], old[key])
    elif isinstance(old, list):
        for pair in zip(new, old, strict=True):
            assert_holds(*pair)
    else:
        assert new == old


def test_an_encounter(released, system):
    path = released / f"{system}.encounter"
    assert_holds(json.loads(encounter_file.encode(encounter_file.load(path))), json.loads(path.read_bytes()))


def test_the_journals(released):
    shelf = Shelf(released)
    assert sorted(each.cover.system for each in shelf.paused()) == ["ettes", "mrq", "qod"]
    for paused in shelf.paused():
        with closing(shelf.resume(paused)) as fight:
            assert fight.encounter == encounter_file.load(released / f"{paused.cover.system}.encounter")
            fight.undo()
            assert fight.history.redo_label


def test_the_library(released):
    with closing(Library(released / "library.sqlite")) as library:
        library.export_file(released / "again.json")
        assert [each.name for each in library.party(GAMES["ettes"])] == [
            "Maren",
            "Tollo",
            "Ishka",
            "Brannock",
        ]
    assert_holds(
        json.loads((released / "again.json").read_bytes()),
        json.loads((released / "library.json").read_bytes()),
    )
    assert stock.read_file(released / "library.json", GAMES) == stock.read_file(
        released / "again.json", GAMES
    )


def test_the_settings(released):
    settings = SettingsFile(released / "settings.json")
    now = settings.now
    assert (settings.notice, now.theme, now.zoom, now.players_roll, now.keys) == (
        "",
        "dark",
        120,
        True,
        {"next_turn": "B"},
    )
