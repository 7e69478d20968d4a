"""Sheets that release 1.0 got wrong, and others of their kinds."""

from pathlib import Path

import pytest

from tests.table import Table
from tracker.cli.main import run
from tracker.exchange.encodings import decoded
from tracker.exchange.sheets import columns
from tracker.exchange.sheets.export import roster_csv
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file

CASES = Path(__file__).parent / "cases"


def value(combatant, path):
    for name in path.split("."):
        combatant = combatant[int(name)] if name.isdecimal() else getattr(combatant, name)
    return combatant


def column_of(reading, path):
    assert reading.problems == []
    return [value(each, path) for each in reading.recruits()]


def said(reading):
    return "\n".join(reading.notices)


@pytest.mark.parametrize(
    ("case", "system", "path", "right", "notice"),
    [
        ("number-is-a-row-id.csv", "ettes", "hp", [4, 9, 30], "it numbers the rows"),
        ("initiative-bonus-unsigned.csv", "ettes", "initiative", [None] * 3, "not a rolled initiative"),
        ("initiative-bonus-unsigned.csv", "5e", "stats.initiative_bonus", [2, -1, 0], "taken for a bonus"),
        ("armour-is-soak.csv", "qod", "hp", [30, 4], "“armour” as Glance AC/Hit AC"),
        ("merged-side.xlsx", "ettes", "side", ["party", "party", "party", "foes"], ""),
        ("hundred-percent.xlsx", "mrq", "abilities.0.skill", [100], ""),
        ("cp1251.csv", "ettes", "name", ["Гоблин", "Болотный тролль"], "Windows-1251"),
        ("prose-beats-header.tsv", "ettes", "name", ["Fen Ogre", "Mire Newt"], "“tactics”"),
        ("team-names.csv", "ettes", "side", ["foes", "foes", "neutral"], "“Wardens” is not party"),
        ("ac-with-remark.csv", "qod", "stats.hit_ac", [15], "a remark after a number"),
        ("ac-with-remark.csv", "qod", "notes", ["ac: 15 (thick hide)"], ""),
        ("size-in-words.csv", "mrq", "notes", ["size: Large"], "“size” went to the notes"),
        (
            "lists-without-numbers.csv",
            "qod",
            "notes",
            ["skills: Swimming, Hiding", "resistances: cold"],
            "notes",
        ),
        ("hit-dice-only.csv", "ettes", "max_hp", [26], "count as their average"),
        ("numbered-attack-columns.csv", "ettes", "abilities.0.name", ["Club"], ""),
        ("numbered-attack-columns.csv", "ettes", "abilities.1.name", ["Rock"], ""),
        ("no-hitpoints.csv", "ettes", "max_hp", [0], "still to fill in for “Ranger”"),
        ("hidden-and-long-sheets.xlsx", "ettes", "name", ["Troll"], "only “Tonight” was read"),
    ],
)
def test_a_case_is_read_right(read, case, system, path, right, notice):
    reading = read((CASES / case).read_bytes(), system)
    assert column_of(reading, path) == right
    assert notice in said(reading)


@pytest.mark.parametrize(
    ("case", "message"),
    [
        ("error-cells.xlsx", "Row 2, column “hp”: “#REF!”"),
        ("formula-without-value.xlsx", "Row 2, column “count”: its formula has no saved result"),
        ("one-zero-row.csv", "Row 3, column “hp”: the maximum is at least 1"),
        ("absurd-date.xlsx", "row 3, column 3 holds an impossible date"),
    ],
)
def test_a_case_is_refused_by_row_and_column(tmp_path, capfd, case, message):
    assert run(["import", str(CASES / case), "--system", "ettes", "-o", str(tmp_path / "a.encounter")])
    (line,) = capfd.readouterr().err.splitlines()
    assert message in line


def test_skipping_the_bad_row_keeps_the_ogre(tmp_path):
    output, sheet = tmp_path / "a.encounter", str(CASES / "one-zero-row.csv")
    assert not run(["import", sheet, "--system", "ettes", "-o", str(output), "--skip-bad-rows"])
    assert [each.name for each in encounter_file.load(output).combatants] == ["Fen Ogre"]


@pytest.mark.parametrize(
    ("header", "numbers", "total"),
    [
        ("Number", "1 2", 2),
        ("Number", "7 8 9", 3),
        ("Number", "3 1 2", 6),
        ("Qty", "1 2 3", 6),
        ("count", "1 2 3", 6),
    ],
)
def test_only_a_doubtful_header_over_a_run_is_an_id(read, header, numbers, total):
    rows = [f"Rat,4,{number}" for number in numbers.split()]
    assert len(read("\n".join([f"name,hp,{header}", *rows])).recruits()) == total


def test_rolled_initiatives_stay_and_our_own_always_do(read, system):
    assert column_of(read("name,hp,initiative\nA,5,2\nB,5,17", system), "initiative") == [2, 17]
    assert column_of(read("name,hp,Rolled initiative\nA,5,0\nB,5,17", system), "initiative") == [0, 17]
    table = Table(system)
    table.add("A", initiative=-1)
    assert column_of(read(roster_csv(table.encounter), system), "initiative") == [-1]


@pytest.mark.parametrize(
    ("system", "header", "key"),
    [
        *[
            ("ettes", each, "max_hp")
            for each in ("Maximum Health", "Health (max)", "HP (Max)", "MaxLifePoints")
        ],
        *[("ettes", each, "temp_hp") for each in ("Temp Hit Points", "HP temp", "Temporary health")],
        *[("qod", each, "damage") for each in ("Weapon Dmg", "Attack damage", "Dmg dice")],
        ("ettes", "Current health", "hp"),
        ("ettes", "Melee skill", "melee"),
        ("qod", "Crit dmg", "crit_damage"),
        ("qod", "Atk name", "attack"),
        ("qod", "Damage modifier", "damage_bonus"),
        ("mrq", "Dmg mod", "damage_modifier"),
        ("5e", "Damage Resistance", "resistant"),
        ("5e", "Second weapon dmg", "damage#2"),
        ("5e", "Atk3", "attack#3"),
        ("5e", "STR mod", None),
        ("5e", "HP 2", None),
    ],
)
def test_a_header_is_known_by_its_words(system, header, key):
    assert columns.suggest(GAMES[system], ["name", header])[1] == key


@pytest.mark.parametrize(
    ("header", "good", "bad"),
    [
        ("Qty", "1", "1d4"),
        ("Health", "5", "6"),
        ("Max health", "9", "2"),
        ("Dmg", "1d6", "lots"),
        ("Attack type", "magic", "x"),
    ],
)
def test_a_guessed_column_never_costs_a_row(read, header, good, bad):
    reading = read(f"name,hp,{header}\nA,5,{good}\nB,5,{bad}\nC,5,{good}")
    assert column_of(reading, "notes") == ["", f"{header}: {bad}", ""]
    assert f"Column “{header}” went to the notes in row 3" in said(reading)


def test_repeated_attack_columns_are_more_attacks(read):
    (ogre,) = read("name,hp,Weapon,Damage,Weapon,Damage\nOgre,9,Club,2d6,Rock,1d8", "mrq").recruits()
    assert [(each.name, str(each.damage)) for each in ogre.abilities] == [("Club", "2d6"), ("Rock", "1d8")]


@pytest.mark.parametrize(
    "sheet",
    [
        "name\thp\ttactics\nOgre\t30\tmonster, attack, damage\nNewt\t4\thides, runs, bites",
        "name,hp,a,b,c\nOgre,30,Monster,Attack,Damage\nNewt,4,,,",
        "name,hp\nOgre,30\n# from the fen\nNewt,4\n\nWritten for the autumn game",
        "```\n| name | hp |\n|:---|---:|\n| Ogre | ３０ |\n| Newt | 4 |\n```",
    ],
)
def test_prose_is_neither_the_header_nor_a_combatant(read, sheet):
    assert column_of(read(sheet), "name") == ["Ogre", "Newt"]


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        *[("cp1252", each) for each in ("Zoë", "Þórður", "Géant à l’épée", "“Big” — £5 ½ ×2 •••", "É")],
        *[("cp1251", each) for each in ("Гоблин", "Орк вождь")],
        ("cp1253", "Καλικάντζαρος;κρύβεται στο δάσος"),
        ("cp932", "ゴブリン;森に隠れる"),
        ("gb18030", "哥布林;藏在森林里的小怪物"),
    ],
)
def test_an_old_encoding_is_guessed_with_a_notice(encoding, text):
    guessed, (notice,) = decoded(f"name;hp\n{text};3".encode(encoding))
    assert (guessed, notice[:15]) == (f"name;hp\n{text};3", "It is not UTF-8")


def test_a_stats_own_name_over_cells_that_never_fit_means_something_else(read):
    reading = read("name,hp,armour\nA,5,leather\nB,5,mail", "ettes")
    assert column_of(reading, "notes") == ["armour: leather", "armour: mail"]
    (problem,) = read("name,hp,armour\nA,5,leather\nB,5,3", "ettes").problems
    assert problem.startswith("Row 2, column “armour”")


def test_power_is_a_stat_or_an_attack_by_its_cells(read):
    assert column_of(read("name,hp,power\nA,5,12", "mrq"), "stats.power") == [12]
    assert column_of(read("name,hp,power\nA,5,Bite", "mrq"), "abilities.0.name") == ["Bite"]
