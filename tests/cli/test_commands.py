import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.storage.test_encounter_file import mutated
from tests.table import abc
from tracker.__main__ import COMMANDS
from tracker.cli.attacks import odds_of, resolved
from tracker.cli.main import parser, run
from tracker.cli.requests import read_request
from tracker.errors import Refusal
from tracker.games.catalogue import GAMES
from tracker.resources import MANUAL
from tracker.storage import encounter_file

ROOT = Path(__file__).parents[2]
CASES = [
    json.loads(line)["request"]
    for line in (ROOT / "tests/rules/attack-cases.jsonl").read_text("utf-8").splitlines()
]
AXE = {"system": "mrq", "attack": {"kind": "melee", "skill": 50, "damage": "1d8-1d2"}}


@pytest.fixture
def ask(tmp_path, capsys):
    def ask(command, *requests, flags=(), encoding="utf-8"):
        lines = [each if isinstance(each, str) else json.dumps(each) for each in requests]
        (tmp_path / "requests").write_bytes("\r\n".join(lines).encode(encoding))
        status = run([command, str(tmp_path / "requests"), *flags])
        return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return ask


@pytest.fixture
def saved(tmp_path):
    table = abc("ettes", attacks=[{"kind": "melee", "weapon_die": "1d8"}])
    table.add("Zoë", side="party", initiative=1)
    table.type("B -5")
    encounter_file.save(table.encounter, tmp_path / "a.encounter")
    return str(tmp_path / "a.encounter")


def test_dice_that_drop_some(ask):
    request = {"system": "mrq", "attack": {"kind": "melee", "skill": 50, "damage": "2d6kh1"}}
    rolls = [{"attack": 40, "damage": damage} for damage in (5, [2, 5])]
    status, answers = ask("resolve", *({**request, "rolls": each} for each in rolls))
    assert (status, [(each["damage"], each["rolls"]["damage"]) for each in answers]) == (0, [(5, 5)] * 2)


def test_show(saved, capsys):
    assert run(["show", saved, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert (shown["system"], shown["round"], shown["active"], shown["log"][-1]) == (
        "ettes",
        1,
        "A",
        "B takes 5 damage: 20 → 15",
    )
    assert (
        shown["combatants"][1].items()
        >= {"name": "B", "side": "foes", "hp": 15, "max_hp": 20, "initiative": 18}.items()
    )
    assert run(["show", saved]) == 0
    assert "▶  20  A" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_bad_request_gets_an_error_in_its_place(ask, encoding):
    status, replies = ask("resolve", AXE, "{oops", "", {**AXE, "colour": 1}, AXE, encoding=encoding)
    assert (status, ["error" in reply for reply in replies]) == (1, [False, True, True, False])
    assert replies[2] == {"error": "unknown field `colour`"}


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rolls": {"attack": 101}}, "rolls.attack: 1d100 shows 1 to 100, not 101"),
        ({"rolls": {"attack": 30, "damage": 5}}, "rolls.damage: 1d8-1d2 mixes signs"),
        ({"rolls": {"attack": 30, "damage": [9, 1]}}, "rolls.damage: a d8 shows 1 to 8"),
        ({"rolls": {"atack": 3}}, "rolls: unknown field “atack”"),
        ({"rolls": {"attack": True}}, "whole number"),
        ({"choices": {"reaction": "block"}}, "choices.reaction"),
        ({"options": {"table": "mine"}}, "options.table"),
        ({"system": "dnd"}, "unknown system “dnd”"),
        (
            {"system": "ettes", "attack": {"kind": "ranged"}, "choices": {"reaction": "parry"}},
            "cannot parry this ranged",
        ),
    ],
)
def test_errors_name_their_cause(ask, change, cause):
    assert cause in ask("resolve", AXE | change)[1][0]["error"]


def test_a_seed_repeats_and_the_rolls_replay(ask):
    unrolled = [
        {key: value for key, value in case.items() if key != "rolls"} for case in (*CASES, *[AXE] * 9)
    ]
    status, replies = ask("resolve", *unrolled, flags=["--seed", "3"])
    assert (status, replies) == (0, ask("resolve", *unrolled, flags=["--seed", "3"])[1])
    again = ask(
        "resolve", *(case | {"rolls": reply["rolls"]} for case, reply in zip(unrolled, replies, strict=True))
    )[1]
    assert [each | {"steps": []} for each in again] == [each | {"steps": []} for each in replies]


def test_odds(ask):
    coin = {
        "system": "qod",
        "attack": {"kind": "weapon", "weapon_die": "1d2"},
        "defender": {"glance_ac": 14, "hit_ac": 14},
    }
    status, (reply,) = ask("odds", coin | {"rolls": {"ignored": "even so"}})
    assert (status, reply["outcomes"], reply["critical"]) == (0, {"hit": "7/20", "miss": "13/20"}, "0")
    assert reply["damage"] == {"0": "13/20", "1": "7/40", "2": "7/40"}


@settings(max_examples=400)
@given(seed=st.integers(0, 10**9))
def test_a_mutated_request_gets_a_reply_or_our_own_error(seed):
    random = Random(seed)
    with suppress(Refusal):
        request = read_request(json.dumps(mutated(random.choice(CASES), random.choice)).encode())
        assert resolved(request, random)["damage"] >= 0
        assert odds_of(request)["outcomes"]


def test_import_reports_what_it_ignored_and_writes_nothing_on_a_fault(tmp_path, capsys):
    sheet, output = tmp_path / "foes.csv", tmp_path / "foes.encounter"
    command = ["import", str(sheet), "--system", "qod", "-o", str(output)]
    for content in ("name,hp\nRat,3\nOgre,big\n", "name,hp\n", "", "name,hp,count\nRat,1,2000\nBat,1,1"):
        sheet.write_text(content)
        assert (run(command), capsys.readouterr().err.count("\n"), output.exists()) == (1, 1, False)
    sheet.write_text("name,hp,count,xp\nRat,3,2,10\n")
    assert run(command) == 0
    assert "Ignored columns: “xp”" in capsys.readouterr().out
    assert [each.name for each in encounter_file.load(output).combatants] == ["Rat 1", "Rat 2"]


def test_a_forecast_leaves_events_out_of_who_is_down(capsys):
    sample = encounter_file.sample_path(GAMES["5e"])
    assert run(["forecast", str(sample), "--runs", "1", "--cores", "1", "--json"]) == 0
    down = json.loads(capsys.readouterr().out)["down"]
    assert "Kiln wyrm" in down and "The kiln stirs" not in down


def test_forecast(saved, capsys):
    assert run(["forecast", saved, "--runs", "30", "--seed", "1", "--json"]) == 0
    printed = capsys.readouterr()
    found = json.loads(printed.out)
    assert (found["runs"], found["wins"], printed.err) == (30, {"party": 0, "foes": 1, "draw": 0}, "")
    assert found["down"] == {"A": 0, "B": 0, "C": 0, "Zoë": 1}
    assert found["attacks"] >= 30 * found["mean_rounds"]


def test_forecast_shows_progress_on_a_terminal(saved, capsys, monkeypatch):
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    run(["forecast", saved, "--runs", "50"])
    printed = capsys.readouterr()
    assert "25 of 50" in printed.err
    assert "foes   100.0%" in printed.out


@pytest.mark.parametrize("words", [["show"], ["shw", "x"], ["forecast", "x", "--runs", "0"], ["--nope"]])
def test_wrong_usage_is_status_two(words):
    with pytest.raises(SystemExit, match="2"):
        run(words)


@pytest.mark.parametrize("command", ["show", "resolve", "odds", "forecast"])
def test_a_missing_file_is_one_line(command, capsys):
    assert run([command, "no\nsuch file"]) == 1
    assert capsys.readouterr().err.count("\n") == 1


def test_commands_load_no_qt_and_print_utf8_in_any_locale(saved):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "ascii"}
    command = [sys.executable, "-X", "importtime", "-m", "tracker", "show", saved]
    done = subprocess.run(command, capture_output=True, cwd=ROOT, env=environment, check=True)
    assert "Zoë".encode() in done.stdout
    assert b"tracker.cli.main" in done.stderr
    assert b"PySide6" not in done.stderr


def test_each_reply_comes_before_the_next_request():
    command = [sys.executable, "-m", "tracker", "resolve"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT, encoding="utf-8"
    ) as bot:
        for roll, outcome in ((30, "hit"), (90, "miss")):
            print(json.dumps(AXE | {"rolls": {"attack": roll}}), file=bot.stdin, flush=True)
            assert json.loads(bot.stdout.readline())["outcome"] == outcome


def test_the_entry_point_the_parser_and_the_manual_know_the_same_commands():
    assert tuple(parser()._subparsers._group_actions[0].choices) == COMMANDS
    assert all(f"| `{command} " in (MANUAL / "commands.md").read_text("utf-8") for command in COMMANDS)
