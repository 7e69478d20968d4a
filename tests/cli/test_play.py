import io
import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import pytest

from tests.abilities.scene import action, damage, effect, fight, gives, stat, trigger
from tests.table import Table, abc
from tracker.cli.main import run
from tracker.games.catalogue import GAMES
from tracker.notation.shorthand.menu_phrases import PHRASES
from tracker.rules.vocabulary import Effect
from tracker.schema.plain import from_plain
from tracker.storage import encounter_file
from tracker.storage.library import Library
from tracker.storage.library_entry import entry_for

ROOT = Path(__file__).parents[2]
HIT = "h uses sword on t with attack=60, damage=9, reaction=none"
RAGE = action(
    "Rage (3/day)",
    {"kind": "temporary", "dice": "20"},
    gives("Raging", {"on": "damage", "amount": 4, "using": "melee"}, lasts="fight"),
    targets="self",
    limit=3,
    costs=[{"points": "AP", "amount": 1}],
)
CLOUD = trigger("Cloud", "turn_starts", damage("2d1"), area=True)


class Result(NamedTuple):
    status: int
    out: str
    errors: list
    shown: dict

    def __getitem__(self, name):
        return next(each for each in self.shown["combatants"] if each["name"] == name)


@pytest.fixture
def play(tmp_path, monkeypatch, capsys):
    def play(table, *lines, seed=1):
        file, out = tmp_path / "in.encounter", tmp_path / "out.encounter"
        saved = encounter_file.save(table.encounter, file)
        data = b"\n".join(each if isinstance(each, bytes) else each.encode() for each in lines)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(data))))
        status = run(["play", str(file), "-o", str(out), "--seed", str(seed)])
        printed = capsys.readouterr()
        assert file.read_bytes() == saved
        run(["show", str(out), "--json"])
        return Result(status, printed.out, printed.err.splitlines(), json.loads(capsys.readouterr().out))

    return play


def test_a_rage_from_start_to_rest(play):
    lines = ["start", "h uses rage", HIT]
    result = play(fight(RAGE, start=False), *lines)
    assert (result.status, result["T"]["hp"], result["H"]["temp_hp"]) == (0, 80, 20)
    assert (result["H"]["points"], result["H"]["effects"]) == ({"AP": 2, "RP": 2, "Rage": 2}, ["Raging"])
    assert result["H"]["abilities"] == ["Rage", "Sword", "Bow"]
    assert result.out.splitlines() == result.shown["log"][2:]
    for rest, uses in (("rest short", 2), ("rest long", 3)):
        result = play(fight(RAGE, start=False), *lines, "end the fight", rest)
        assert (result["H"]["points"]["Rage"], result["H"]["effects"], result["H"]["due"]) == (uses, [], None)


def test_refused_lines_are_numbered_and_the_rest_are_played(play):
    result = play(
        fight(), "t -1", "", "zed -1", b"t \xff-1", "t " + "x" * 3000, b"y" * 3_000_000, "  ", "start", "t -2"
    )
    assert (result.status, result["T"]["hp"]) == (1, 97)
    assert result.errors == [
        "line 3: No combatant or command is called “zed”.",
        "line 4: The line is not UTF-8 text.",
        "line 5: A line has at most 2,000 characters, or 50,000 in a note.",
        "line 6: The line is longer than 1 MB.",
        "line 8: The fight has already started.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_lines_as_windows_writes_them(play, encoding):
    assert play(fight(), "t -1\r\nt -2\r\n".encode(encoding))["T"]["hp"] == 97


def test_a_seed_repeats_and_a_refused_line_uses_no_dice(play):
    table, lines = fight(action("Two", damage("1d6"), damage("1d6", to="self"))), ["roll 20d100", "t -9d10"]
    plain = play(table, *lines)
    assert play(table, "h uses two with damage=/9", *lines).shown == plain.shown
    assert play(table, *lines, seed=2).shown != plain.shown


def test_a_warning_is_printed_and_is_no_failure(play):
    result = play(fight(), "t uses move")
    assert (result.status, result.errors, result.out.splitlines()[0]) == (
        0,
        [],
        "Warning: It is not T's turn.",
    )


def test_undo_and_redo(play):
    result = play(fight(), "undo", HIT, "t -1", "undo", "undo", "redo")
    assert (result["T"]["hp"], result.errors) == (84, ["line 1: There is nothing to undo."])
    assert result.out.endswith("Undid: Damage\nUndid: Attack\nRedid: Attack\n")


def test_the_lines_of_the_first_release(play, system):
    lines = ["a -5", "heal a 2", "a temp 4", "b prone 3r", "b blessed +2 adv", "b -prone", "c init 1"]
    result = play(abc(system), *lines, "add 2 goblin", "roll 3d1", "note the bridge falls")
    assert (result.errors, result["A"]["hp"], result["A"]["temp_hp"]) == ([], 17, 4)
    assert (result["B"]["effects"], result["C"]["initiative"], result["Goblin 2"]["side"]) == (
        ["Blessed"],
        1,
        "foes",
    )
    assert result.shown["log"][-1] == "the bridge falls"


def test_every_command_that_needs_no_window(play):
    for phrases in PHRASES.values():
        for phrase in phrases:
            table = abc("ettes", side="party", start=not phrase.startswith("start"))
            before = {"redo": ["a -1", "undo"], "step": ["delay"], "undo": ["a -1"]}.get(phrase[:4], [])
            result = play(table, *before, "b", phrase)
            assert result.errors == [], phrase
            assert result.out != play(table, *before).out, phrase
    assert play(abc("ettes"), "remove", "save").errors == [
        "line 1: Select a combatant first, with a line that holds only its name.",
        "line 2: No combatant or command is called “save”.",
    ]


def test_a_trigger_waits_one_line_and_is_then_taken_up_as_suggested(play):
    table, a_round = fight(h={"conditions": [CLOUD]}, others="U", start=False), ["next"] * 3
    assert play(table, "start")["T"]["hp"] == 98
    result = play(table, "start", "h uses cloud on u with damage=7", "h uses cloud on u", *a_round, *a_round)
    assert (result["T"]["hp"], result["U"]["hp"], len(result.errors)) == (100, 94, 1)
    assert play(table, "start", "let it go")["T"]["hp"] == 100
    result = play(table, "start", "u -1", "undo", "undo")
    assert (result["T"]["hp"], result.shown["round"]) == (100, 0)


def test_triggers_that_ask_first_cannot_go_on_for_ever(play):
    spiteful = {"hp": 900, "traits": [trigger("Spite", "is_damaged", damage("1"), optional=True)]}
    table = fight(h=spiteful, t=spiteful)
    result = play(table, HIT)
    assert (result["H"]["hp"], result["T"]["hp"]) == (900 - 50, 900 - 16 - 50)
    assert result.out.endswith("lets Spite go\n")


def test_a_riposte_waits_for_its_line_until_the_turn_passes(play):
    table, parried = fight(t={"stats": {"melee": 90}}), "h uses sword with attack=60, riposte=10"
    riposte = "t uses riposte with attack=80, damage=2, reaction=none"
    assert play(table, parried, "note wait", riposte)["H"]["hp"] == 100 - 2 - 9
    assert play(table, parried, "next")["H"]["hp"] == 100


def test_a_casters_next_turn_counts_casting_and_recovery(play):
    table = Table("qod")
    ritual = {"kind": "magic", "name": "Ritual", "damage": "6", "casting_time": 2, "recovery": 6}
    table.add("Mage", initiative=8, attacks=[ritual], side="party")
    table.add("Orc", initiative=9)
    assert play(table, "start")["Mage"]["due"] == [1, 8]
    lines = ["start", "mage uses ritual", "next", "next", "mage uses ritual with attack=15"]
    assert [play(table, *lines[:count])["Mage"]["due"] for count in (2, 3, 4, 5)] == [[2, 6]] * 4
    assert play(table, *lines)["Orc"]["hp"] == 14


def test_a_missing_folder_is_refused_before_any_line_is_read(tmp_path, capsys):
    encounter_file.save(fight().encounter, tmp_path / "a.encounter")
    assert run(["play", str(tmp_path / "a.encounter"), "-o", str(tmp_path / "gone" / "b.encounter")]) == 1
    assert "is not there" in capsys.readouterr().err


def files_in(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_it_reads_the_library_and_leaves_the_data_folder_as_it_is(play, home):
    assert play(fight(), "add goblin", "t prone").errors == []
    assert not home.exists()

    (home / "data").mkdir(parents=True)
    shutil.copy(ROOT / "tests/storage/released/1/library.sqlite", home / "data")
    before = files_in(home)
    assert play(fight(), "add drake")["Ash-winged drake"]["side"] == "foes"
    assert files_in(home) == before

    library = Library(home / "data" / "library.sqlite")  # Left open, as by a running window.
    library.add([entry_for(GAMES["ettes"], from_plain(effect("Barkskin", stat("Armour", 3)), Effect))])
    assert play(fight(), "t barks", HIT)["T"]["hp"] == 87
    library.close()


def test_it_answers_each_line_at_once_and_loads_no_qt(tmp_path):
    encounter_file.save(fight().encounter, tmp_path / "a.encounter")
    command = [sys.executable, "-X", "importtime", "-m", "tracker", "play", tmp_path / "a.encounter"]
    with (tmp_path / "imports").open("w") as imports:
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": imports}
        with subprocess.Popen(command, cwd=ROOT, env=os.environ, encoding="utf-8", **pipes) as bot:
            for line, reply in ((HIT, "H hits T for 16"), ("t prone", "T gains Prone")):
                print(line, file=bot.stdin, flush=True)
                assert bot.stdout.readline().startswith(reply)
    imported = (tmp_path / "imports").read_text()
    assert (bot.returncode, "shorthand.lines" in imported, "PySide6" in imported) == (0, True, False)
