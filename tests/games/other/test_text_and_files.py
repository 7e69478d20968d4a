"""Any other game on the command line, in sheets and stat blocks, and in the files of its set-ups."""

import io
import json
import re
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.table import Table
from tracker.cli.main import run
from tracker.errors import Refusal
from tracker.exchange.sheets.export import roster_csv
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants
from tracker.resources import MANUAL
from tracker.storage import encounter_file, setups
from tracker.storage.library import Library
from tracker.storage.library_entry import new_entry
from tracker.storage.library_merge import Merge

ANY = GAMES["any"]


def set_up(name, **options):
    return ANY.set_up(ANY.options_type(name=name, **options))


def imported(tmp_path, text, *flags):
    (tmp_path / "in.txt").write_text(text, "utf-8")
    assert (
        run(
            [
                "import",
                str(tmp_path / "in.txt"),
                "--system",
                "any",
                "-o",
                str(tmp_path / "out.encounter"),
                *flags,
            ]
        )
        == 0
    )
    return encounter_file.load(tmp_path / "out.encounter")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("name\nRat\nOwl\n", {"Rat": {}, "Owl": {}}),
        ("Rat\nOwl\n", {"Rat": {}, "Owl": {}}),
        ("Rat 1\nRat 2\n", {"Rat 1": {}, "Rat 2": {}}),
        ("Rat", {"Rat": {}}),
        ("Rat (party)\nOwl (foes)", {"Rat": {}, "Owl": {}}),
        ("Rat\nGuard 3\n\nOwl\n", {"Rat": {"Guard": 3}, "Owl": {}}),
        ("## Rat\n\nGuard 3, Wits: 2\n", {"Rat": {"Guard": 3, "Wits": 2}}),
        (
            "Name,HP,Guard,Hit/Run,Lair\nRat,,3,1,sewer\nOwl,,,2,tree\n",
            {"Rat": {"Guard": 3, "Hit/Run": 1}, "Owl": {"Hit/Run": 2}},
        ),
    ],
)
def test_a_name_is_enough_to_import(tmp_path, text, expected):
    encounter = imported(tmp_path, text)
    assert {each.name: each.stats.scores for each in encounter.combatants} == expected
    assert {(each.hp, each.max_hp) for each in encounter.combatants} == {(0, 0)}
    assert set(encounter.game.named_stats) == {name for each in expected.values() for name in each}


def test_a_roster_comes_back_from_its_sheet_whatever_its_stats_are_called(tmp_path):
    table = Table("any", name="Salt", stats=["Guard", "Initiative", "St. Luck"])
    table.add(
        "Rat", hp=0, initiative=9, stats={"scores": {"Guard": 3, "Initiative": 2, "St. Luck": 1, "Other": 7}}
    )
    setups.write_file(tmp_path / "salt.game", table.encounter.game)
    text = roster_csv(table.encounter).decode("utf-8-sig")
    assert ",Guard," in text
    encounter = imported(tmp_path, text, "--setup", str(tmp_path / "salt.game"))
    assert (encounter.combatants, encounter.game.name) == (table.encounter.combatants, "Salt")


def test_once_the_stats_are_named_a_slip_makes_no_new_one():
    game = set_up("Salt", stats=("Guard",))
    assert read_combatants(game, "Rat\nguard 3\nStats: Wits 1")[0].stats.scores == {"Guard": 3, "Wits": 1}
    with pytest.raises(Refusal, match="Gaurd"):
        read_combatants(game, "Rat\nGaurd 3")


def test_the_manuals_stat_block_is_read():
    (text,) = re.findall(r"(?s)```\n(.*?)```", (MANUAL / "any-game.md").read_text("utf-8"))
    cudgel, sneak, shove = read_combatants(ANY, text)[0].abilities
    assert (str(cudgel.roll), sneak.needs, sneak.own_stat, shove.roll) == ("2d6+2", "at-most", True, None)


def test_play_adds_by_name_and_takes_the_gms_word(tmp_path, monkeypatch, capsys):
    imported(
        tmp_path,
        "Odile (party)\nAttack Kick: 1d6\nAttack Jab: 1d4, Roll d20, Against Guard, Own stat\nGuard 3",
    )
    lines = "add 2 rat|add Sent (party)|add sentry|odile uses kick on rat 1 with damage=4|"
    lines += "odile uses kick on rat 1, rat 2 with miss/hit, damage=2|odile uses jab on rat 1 with miss"
    monkeypatch.setattr(
        "sys.stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(lines.replace("|", "\n").encode())))
    )
    file = str(tmp_path / "out.encounter")
    assert run(["play", file, "-o", file]) == 1
    assert capsys.readouterr().err.startswith("line 6: “miss” is no option for Jab")
    assert run(["show", file, "--json"]) == 0
    shown = json.loads(capsys.readouterr().out)
    assert {each["name"]: (each["side"], each["max_hp"], each["down"]) for each in shown["combatants"]} == {
        **dict.fromkeys(("Odile", "Sent"), ("party", 0, False)),
        **dict.fromkeys(("Rat 1", "Rat 2"), ("foes", 0, False)),
        "Sentry": ("foes", 12, False),
    }
    for said in ("hits Rat 1 for 4", "misses Rat 1", "hits Rat 2 for 2"):
        assert said in " ".join(shown["log"])
    assert run(["forecast", file]) == 1
    assert (
        "Odile, Sent, Rat 1 and Rat 2 have no hitpoints; Odile's Kick has no roll" in capsys.readouterr().err
    )


def test_set_ups_are_saved_by_name(tmp_path):
    saved = setups.SavedSetups(tmp_path / "games")
    for game in (set_up("../Zed?"), set_up("Salt"), set_up("剣"), set_up("SALT", first="lowest")):
        saved.save(game)
    (tmp_path / "games" / "torn.game").write_text("{")
    assert [(each.name, each.usual_options().first) for each in saved.all()] == [
        ("../Zed?", "highest"),
        ("SALT", "lowest"),
        ("剣", "highest"),
    ]
    assert "torn.game: it is cut short" in saved.faults[0]
    saved.delete("salt")
    assert len(saved.all()) == 2 and (tmp_path / "games" / "torn.game").exists()


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "combat-tracker-encounter"}, "it is not a game's set-up"),
        ({"version": 99}, "newer"),
        ({"system": "qod"}, "Quest of Destiny is not a game that is set up"),
        ({"system": "gurps"}, "unknown system"),
        ({"options": {"name": " "}}, "needs a name"),
        ({"options": {"name": "S", "stat": []}}, "unknown field"),
        ({"options": {"name": "S", "initiative_dice": "2d"}}, "options.initiative_dice"),
    ],
)
def test_a_bad_set_up_file_is_refused(tmp_path, change, cause):
    (tmp_path / "s.game").write_text(json.dumps(json.loads(setups.encode(set_up("S"))) | change))
    with pytest.raises(Refusal, match=f"Cannot open s.game: .*{cause}"):
        setups.read_file(tmp_path / "s.game")


def test_two_games_keep_their_own_entries_and_parties(tmp_path):
    salt, stars = set_up("Salt"), set_up("Stars")
    with closing(Library(tmp_path / "library.sqlite")) as library:
        for game, hp in ((salt, 1), (stars, 2)):
            assert Merge(library, [new_entry(game, "creature", game.recruit("Rat", hp))]).carry_out("skip")
            library.keep_party(game, [game.recruit(f"Hero of {game.name}", 0, "party")])
        assert [getattr(library.creature_named(game, "Rat"), "hp", None) for game in (salt, stars, ANY)] == [
            1,
            2,
            None,
        ]
        assert library.creature_named(salt, "Sentry")
        renamed = salt.set_up(replace(salt.usual_options(), name="Brine"))
        library.follow_renaming(salt, renamed)
        parties = [[each.name for each in library.party(game)] for game in (salt, renamed, stars)]
        assert parties == [[], ["Hero of Salt"], ["Hero of Stars"]]
