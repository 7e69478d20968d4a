"""What a release stored opens whole in every later one.

Every value is compared. What is expected is the old store itself, which is never edited, with the changes
that are written out here. Nothing expected may come from running the migrations or today's types.
"""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec.structs import asdict

from tests.storage.added import ettes, mrq, qod
from tracker.games.catalogue import GAMES
from tracker.model import players
from tracker.model.log import Entry
from tracker.model.players_choices import EVERYTHING
from tracker.storage import encounter_file, json_file, library_entry
from tracker.storage.journal_store import JournalStore
from tracker.storage.library import Library
from tracker.storage.settings import SettingsFile

HERE = Path(__file__).parent
ADDED = {"qod": qod, "ettes": ettes, "mrq": mrq}
BASE_NAMES = {
    **dict.fromkeys(("Bandit 1", "Bandit 2", "Bandit 3"), "Bandit"),
    **dict.fromkeys(("Bog hound 1", "Bog hound 2"), "Bog hound"),
    **dict.fromkeys(("Drowned ringer 1", "Drowned ringer 2"), "Drowned ringer"),
    **dict.fromkeys(("Cattle raider 1", "Cattle raider 2"), "Cattle raider"),
    **dict.fromkeys(("Ghoul 1", "Ghoul 2"), "Ghoul"),
}


@pytest.fixture
def system(released_system):
    return released_system


def but(old, *names, **defaults):
    """Without `names`, and without the fields that have these defaults, which a save now leaves out."""
    return {
        name: value
        for name, value in old.items()
        if name not in names and (name, value) not in defaults.items()
    }


def effect_now(old):
    if old["kind"] == "persistent":
        return but(
            {"name": old["type"], "persistent": old["amount"], "location": old["location"]}, location=""
        )
    own = but({"amount": old["bonus"], "edge": old["edge"]}, amount=0, edge="none")
    against = but({"amount": old["bonus_against"], "edge": old["edge_against"]}, amount=0, edge="none")
    modifiers = [own] * bool(own) + [{"on": "attacks_against"} | against] * bool(against)
    kept = but(old, "kind", "bonus", "edge", "bonus_against", "edge_against") | {"modifiers": modifiers}
    return but(kept, value=None, lasts="removed", rounds=1, timer=None, modifiers=[])


def ability_now(old, system):
    def gives(field):
        return [{"kind": "give", "effect": effect_now(each)} for each in old.get(field, ())]

    healing = [{"kind": "heal", "share": 100}] * old.get("heals", False)
    extra = [
        {"kind": "damage", "dice": each["damage"], "type": each["type"]} for each in old.get("extra", ())
    ]
    added = {"description": "", "verb": "", "sustained": False, "limit": None, "refill": "long_rest"}
    added |= {"recharge": 5, "wait": 0, "ends_turn": False, "steps": [], "on_critical": [], "damage_type": ""}
    added |= {"armor_ignored": 0} if system != "qod" and old["kind"] != "spell" else {}
    return (
        added
        | ADDED[system].ATTACKS.get(old["kind"], {})
        | but(old, "heals", "uses", "extra")
        | {
            "targets": "ally" if healing else "enemy",
            "costs": [{"points": old["uses"], "amount": 1}] * bool(old["uses"]),
            "on_hit": healing + extra + gives("on_hit"),
            "on_miss": gives("on_miss"),
        }
    )


def combatant_now(old, system, placed=()):
    old = {"attacked": False, "saving": 0} | old  # Some of the stores leave these two out.
    spent = {f"counter:{each['name']}": each["maximum"] - each["value"] for each in old["counters"]}
    return but(old, "persistent", "recovery", "saving") | {
        "base_name": BASE_NAMES.get(old["name"], ""),
        "placed": old["name"] in placed,
        "folded": False,
        "down": False,
        "schedule": None,
        "portrait": "",
        **{"next_initiative": None, "interrupted": False, "max_hp_change": 0, "options": [], "traits": []},
        "attacks": [ability_now(each, system) for each in old["attacks"]],
        "conditions": [effect_now(each) for each in old["persistent"] + old["conditions"]],
        "counters": [but(each, "value", maximum=10, refill="never") for each in old["counters"]],
        "spent": old["spent"] | {key: gone for key, gone in spent.items() if gone},
        "stats": old["stats"] | ADDED[system].STATS | (mrq.parries(old["stats"]) if system == "mrq" else {}),
        "state": old["state"]
        | ADDED[system].STATE
        | ({"recovery": old["recovery"], "saving": old["saving"]} if system == "qod" else {}),
    }


def encounter_now(old, placed=(), ambushers=()):
    system = old["system"]
    rosters = {
        name: [combatant_now(each, system, placed) for each in old[name]]
        for name in ("combatants", "opening")
    }
    waiting = [
        {
            "id": number,
            "why": "casting",
            "who": each["caster"],
            "ability": ability_now(each["attack"], system),
        }
        | but(each, "caster", "attack")
        for number, each in enumerate(old["castings"], start=1)
    ]
    added = {"version": 2, "ambushers": list(ambushers), "waiting": waiting, "reminders": []}
    added |= {"fought": [], "members": {}, "benched": [], "guests": [], "arrivals": 0}
    added["options"] = old["options"] | ADDED[system].OPTIONS
    return but(old, "castings") | rosters | added


def entry_now(old):
    if "combatant" in old:
        return old | {"combatant": combatant_now(old["combatant"], old["system"])}
    return old | {"attack": ability_now(old["attack"], old["system"])}


@pytest.fixture
def released(tmp_path):
    return shutil.copytree(HERE / "released" / "1", tmp_path / "released")


def as_saved(encounter):
    return json.loads(encounter_file.encode(encounter))


def select(path, query):
    with closing(sqlite3.connect(path)) as database:
        return database.execute(query).fetchall()


def steps_of(journal):
    """Each step of a version 1 journal, as its revision, its label and the file that it would have saved."""
    system = json.loads(select(journal, "SELECT json FROM cover")[0][0])["system"]
    log = [json.loads(entry) for (entry,) in select(journal, "SELECT json FROM log ORDER BY position")]
    file, known, order = {"format": "combat-tracker-encounter", "system": system}, {}, []
    for revision, label, length, outline, changed in select(journal, "SELECT * FROM steps ORDER BY revision"):
        outline, changed = json.loads(outline), json.loads(changed)
        file |= {name: changed[name] for name in outline["fields"]}
        known |= {each["id"]: each for each in changed["combatants"]}
        order = outline.get("order", order)
        yield revision, label, file | {"combatants": [known[who] for who in order], "log": log[:length]}


def resumed(folder, system):
    journals = JournalStore(folder)
    (paused,) = (each for each in journals.paused() if each.header.system == system)
    assert journals.take_notices() == []
    return paused.header, closing(journals.resume(paused))


def test_an_encounter(released, system):
    path = released / f"{system}.encounter"
    assert as_saved(encounter_file.load(path)) == encounter_now(json.loads(path.read_bytes()))


def test_a_field_that_was_left_out_has_the_default_that_it_had_then(system):
    bare, spelled_out = (
        HERE / "version_1" / f"{system}-{name}.encounter" for name in ("bare", "spelled-out")
    )
    encounter = encounter_file.load(bare)
    # Magic points that were left out now follow POW, of which an old store has none: they are still 0.
    then = spelled_out.read_bytes().replace(b'"magic_points": 0', b'"magic_points": null')
    assert as_saved(encounter) == encounter_now(json.loads(then))
    # A save leaves out the defaults of these, so it cannot show them.
    nothing = {"working": (), "who": (), "public": "", "source": 0, "target": 0, "damage": 0, "healing": 0}
    assert encounter.log[0] == Entry("A joins", round=0, kind="event", **nothing)
    timer = encounter.combatants[0].effects[2].timer
    assert (timer.turn_of, timer.moment, timer.armed) == (None, (0, 0), False)


def test_a_journal_with_its_undo(released, system):
    journal = released / "journal" / f"{system}.sqlite"
    header = json.loads(select(journal, "SELECT json FROM cover")[0][0])
    expected = [(revision, label, encounter_now(file)) for revision, label, file in steps_of(journal)]
    found, opened = resumed(released, system)
    with opened as fight:
        assert [(*step[:2], as_saved(step.encounter)) for step in fight.history.steps] == expected
        assert (asdict(found), fight.history.undo_label, fight.unsaved) == (header, "Damage", True)
        assert fight.encounter == encounter_file.load(released / f"{system}.encounter")


def test_a_journal_of_an_ambush_with_a_row_moved_by_hand(tmp_path):
    (tmp_path / "journal").mkdir()
    journal = shutil.copy(HERE / "version_1" / "ambush.sqlite", tmp_path / "journal")
    moved = ["Automaton 7"]
    # Once the surprise round is over, nothing shows who was surprised.
    changes = [((), ()), (moved, ()), (moved, [5]), (moved, [5]), (moved, [1, 2, 4, 5])]
    expected = [
        encounter_now(file, *change) for (*_, file), change in zip(steps_of(journal), changes, strict=True)
    ]
    with resumed(tmp_path, "ettes")[1] as fight:
        assert [as_saved(step.encounter) for step in fight.history.steps] == expected
        assert (fight.history.undo_label, fight.history.redo_label) == ("Remove", "Next turn")
        assert players.view(fight.encounter).clock == "Round 1"


def test_the_library_database(released, starter_left_alone):
    rows = select(released / "library.sqlite", "SELECT id, system, kind, name, tags, json FROM entries")
    assert len(rows) == 16
    with closing(Library(released / "library.sqlite")) as library:
        for entry_id, system, kind, name, tags, entry in rows:
            assert json.loads(json_file.encode(library[entry_id])) == entry_now(json.loads(entry))
            assert (entry_id, name, tags) in [
                summary[:3] for summary in library.summaries(GAMES[system], kind)
            ]
        assert [each.name for each in library.party(GAMES["ettes"])] == [
            "Maren",
            "Tollo",
            "Ishka",
            "Brannock",
        ]


def test_the_library_file(released):
    old = json.loads((released / "library.json").read_bytes())["entries"]
    entries = library_entry.read_file(released / "library.json", GAMES).entries
    assert json.loads(json_file.encode(entries)) == list(map(entry_now, old))


def test_the_settings(released):
    usual = {"players_roll": False, "show_odds": True, "theme": "system", "zoom": 100, "keys": {}}
    usual |= {"layout": {}, "folder": "", "recent_files": (), "turn_timer": False, "turn_seconds": 0}
    usual |= {"players_see": EVERYTHING, "campaign": ""}
    settings = SettingsFile(released / "settings.json")
    changed = {"players_roll": True, "theme": "dark", "zoom": 120, "keys": {"next_turn": "B"}}
    assert (asdict(settings.now), settings.notice) == (usual | changed, "")
    (released / "settings.json").write_text('{"format": "combat-tracker-settings", "version": 1}')
    assert asdict(SettingsFile(released / "settings.json").now) == usual
