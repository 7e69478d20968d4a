"""What release 2.0 stored opens whole in every later one. Its own stores are what is expected."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import asdict

from tests.storage.test_released import as_saved, but, resumed, select
from tracker.games.catalogue import GAMES
from tracker.storage import campaign_file, encounter_file, json_file, library_entry, setups
from tracker.storage.campaign_store import CampaignStore
from tracker.storage.library import Library
from tracker.storage.settings import SettingsFile


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(Path(__file__).parent / "released" / "2", tmp_path / "released")


@pytest.fixture(params=["qod", "ettes", "mrq", "5e", "any"])
def system(request):
    return request.param


def stored(path):
    return json.loads(path.read_bytes())


def defaults_of(game):
    return {
        f"{title}.{name}": field["default"]
        for title, block in encounter_file.schema(game)["$defs"].items()
        for name, field in block.get("properties", {}).items()
        if "default" in field
    }


def test_an_encounter(released, system):
    path = released / f"{system}.encounter"
    assert as_saved(encounter_file.load(path)) == stored(path)


def test_a_field_that_was_left_out_has_the_default_that_it_had_then(released, system):
    then, now = stored(released / "defaults.json")[system], defaults_of(GAMES[system])
    assert len(then) > 100
    assert {name: now.get(name, "gone") for name in then} == then


def test_a_journal_with_its_undo_and_redo(released, system):
    labels = select(released / "journal" / f"{system}.sqlite", "SELECT label FROM steps ORDER BY revision")
    with resumed(released, system)[1] as fight:
        assert [(step.label,) for step in fight.history.steps] == labels
        assert as_saved(fight.encounter) == stored(released / f"{system}.encounter")
        assert fight.history.redo_label == "Heal"


def test_a_campaign_and_its_exported_file(released):
    exported, notices = stored(released / "saga.campaign"), []
    assert json.loads(campaign_file.encode(campaign_file.load(released / "saga.campaign", GAMES))) == exported
    with closing(CampaignStore(released / "campaigns", GAMES, notices.append).open("saga")) as campaign:
        kept = json.loads(campaign_file.encode(campaign.whole()))
        assert but(kept, "touched") == but(exported, "touched")  # Opening it touches it.
        assert {each.name: each.hp for each in campaign.party.combatants} == {"A": 14, "B": 17}
    assert notices == []


def test_a_games_set_up(released):
    path = released / "own.game"
    assert json.loads(setups.encode(setups.read_file(path))) == stored(path)


def test_the_library_database(released, starter_left_alone):
    rows = select(released / "library.sqlite", "SELECT id, json FROM entries")
    assert len(rows) == len(stored(released / "library.json")["entries"]) > 10
    with closing(Library(released / "library.sqlite")) as library:
        for entry_id, entry in rows:
            assert json.loads(json_file.encode(library[entry_id])) == json.loads(entry)


def test_the_library_file(released):
    entries = library_entry.read_file(released / "library.json", GAMES).entries
    assert json.loads(json_file.encode(entries)) == stored(released / "library.json")["entries"]


def test_the_settings(released):
    settings = SettingsFile(released / "settings.json")
    chosen = {
        "theme": "dark",
        "zoom": 120,
        "turn_timer": True,
        "turn_seconds": 45,
        "keys": {"next_turn": "Q"},
    }
    assert (chosen.items() <= asdict(settings.now).items(), settings.notice) == (True, "")
