"""`import` tells stat blocks from sheets by their content."""

import pytest

from tracker.cli.main import run
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatants
from tracker.resources import MANUAL
from tracker.storage import encounter_file

BLOCKS = "Zoë (party)\nHitpoints 12. Melee 50.\n\nRat\nHitpoints 3\n"


@pytest.fixture
def imported(tmp_path):
    def do(data, name="in.txt", system="ettes", *flags):
        (source := tmp_path / name).write_bytes(data.encode() if isinstance(data, str) else data)
        output = tmp_path / "out.encounter"
        status = run(["import", str(source), "--system", system, "-o", str(output), *flags])
        assert output.exists() == (status == 0)
        return None if status else sorted(encounter_file.load(output).combatants, key=lambda each: each.id)

    return do


def figures(combatants):
    return [(each.name, each.hp) for each in combatants]


@pytest.mark.parametrize("name", ["in.txt", "in.md", "in.csv"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_stat_blocks_are_known_whatever_the_file_is_called(imported, name, encoding, line_end):
    assert figures(imported(BLOCKS.replace("\n", line_end).encode(encoding), name)) == [
        ("Zoë", 12),
        ("Rat", 3),
    ]


@pytest.mark.parametrize(
    ("sheet", "name"),
    [
        ("name\thp\nRat\t3\n", "Rat"),
        ("name hp\nRat 3\n", "Rat"),
        ("name;hp;notes\nRat;3;Was on HP 5\n", "Rat"),
        ("hp,name\n3,Rat (neutral)\n", "Rat (neutral)"),
        ("Cellar (foes)\nHP 3 each\nname,hp\nRat,3\n", "Rat"),
    ],
)
def test_a_sheet_stays_a_sheet_even_with_a_stat_blocks_words(imported, sheet, name):
    assert figures(imported(sheet)) == [(name, 3)]


def test_a_fault_stops_all_unless_its_block_is_to_be_skipped(imported, capsys):
    text = BLOCKS.replace("Melee", "Mellee")
    assert imported(text) is None
    assert "Line 2, column 15: cannot read “Mellee 50”. Did you mean “Melee”?" in capsys.readouterr().err
    assert figures(imported(text, "in.txt", "ettes", "--skip-bad-rows")) == [("Rat", 3)]
    assert "Skipped: Line 2" in capsys.readouterr().err


def test_a_bad_row_of_a_sheet_may_be_skipped(imported, capsys):
    assert imported("name,hp\nBat,many\n", "in.csv", "ettes", "--skip-bad-rows") is None
    assert figures(imported("name,hp\nBat,many\nRat,3\n", "in.csv", "ettes", "--skip-bad-rows")) == [
        ("Rat", 3)
    ]
    assert "Skipped: Row 2" in capsys.readouterr().err


def test_a_body_made_from_its_stats_needs_no_hitpoints(imported):
    assert len(imported("# Man\nCON 10, SIZ 10", "in.md", "mrq")[0].locations) == 7


def test_a_sample_comes_back_from_its_text(imported, system):
    game = GAMES[system]
    sample = encounter_file.load(MANUAL.parent / "resources" / "samples" / f"{system}.encounter")
    text = write_combatants(game, sample.listed())
    assert "[" not in text
    assert read_combatants(game, write_combatants(game, imported(text, "in.txt", system))) == read_combatants(
        game, text
    )
