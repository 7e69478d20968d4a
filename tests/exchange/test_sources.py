"""`import` knows a source by its content."""

from contextlib import closing

import pytest

from tests.exchange.toy_format import FIFTH, Toy, offer_it, toys
from tracker.cli.main import run
from tracker.exchange import sources
from tracker.games.catalogue import GAMES
from tracker.notation.stat_text import read_combatants, write_combatants
from tracker.resources import MANUAL
from tracker.storage import encounter_file, folders
from tracker.storage.library import Library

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


@pytest.fixture
def toy(monkeypatch):
    offer_it(monkeypatch)


@pytest.mark.parametrize("data", ['@ Zug | 7 | says "hm', toys(["Zug", "7", 'says "hm'])])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_games_format_is_known_and_what_it_left_is_printed(imported, toy, capsys, data, encoding):
    assert figures(imported(data.encode(encoding), "in.csv", "5e")) == [("Zug", 7)]
    assert capsys.readouterr().out.splitlines()[1:] == [
        "Read as a toy list.",
        "Zug: It is a toy.",
        'Zug: By hand: says "hm',
    ]


def test_another_games_format_names_its_system(imported, toy, capsys):
    assert imported("@ Zug | 7") is None
    assert "use --system 5e" in capsys.readouterr().err


@pytest.mark.parametrize("bad", [["Bad", "many"], ["Bad", "-3"], ["Bad", "9" * 9], ["Bad", 3]])
def test_a_bad_item_is_named_and_costs_no_other(imported, toy, capsys, bad):
    data = toys(["Zug", "7"], bad, ["Zag", "8"])
    assert imported(data, "in.json", "5e") is None
    assert figures(imported(data, "in.json", "5e", "--skip-bad-rows")) == [("Zug", 7), ("Zag", 8)]
    assert "Skipped: “Bad”: " in capsys.readouterr().err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("[" * 101 + "1" + "]" * 101, "more than 100 levels"),
        ("[" * 100_000, "more than 100 levels"),
        ('{"toys": [["Zug", ', "cut short"),
        ('{"weather": "fine"}', "none of the formats"),
        (toys(*[["Zug", "1"]] * 20_001), "more than 20,000"),
        ("[" + " " * 21 * 2**20 + "]", "larger than 20 MB"),
        ("Name: Rat\nHP: 3\n\n" * 300_000, "at most 5,000,000 characters"),
        ("Name: Rat\nHP: 3\n\n" * 60_000, "at most 1,000,000 characters"),
        ("%PDF-1.7 Hit Points 7", "it is a PDF"),
    ],
    ids=range(9),
)
def test_what_is_beyond_a_limit_or_unknown_is_refused(imported, toy, capsys, data, cause):
    assert imported(data, "in.json", "5e") is None
    assert cause in capsys.readouterr().err


def test_spells_go_to_the_library_and_a_later_caster_gets_them(imported, toy, tmp_path, capsys):
    assert imported(toys(["Ember", "spell"]), "spells.json", "5e") is None
    assert "use --library" in capsys.readouterr().err
    for added in (1, 0):
        assert run(["import", str(tmp_path / "spells.json"), "--system", "5e", "--library"]) == 0
        assert f"Added {added} entr" in capsys.readouterr().out
    (witch,) = imported("@ Witch | 9 | casts ember", "in.txt", "5e")
    assert (witch.abilities[0].name, witch.options[0].using) == ("Ember", "Ember")


def test_a_caster_gets_a_spell_from_later_in_its_own_file(imported, toy):
    (witch,) = imported(toys(["Witch", "9", "casts ember"], ["Ember", "spell"]), "in.json", "5e")
    assert [each.name for each in witch.abilities] == ["Ember"]


def test_our_own_files_are_known_whatever_they_are_called(imported, tmp_path):
    sample = encounter_file.sample_path(FIFTH)
    assert figures(imported(sample.read_bytes(), "in.txt", "5e")) == figures(
        encounter_file.load(sample).listed()
    )
    with closing(Library(folders.data_folder() / "library.sqlite")) as library:
        library.export_file(tmp_path / "all.json")
        names = {each.name for kind in ("creature", "member") for each in library.summaries(FIFTH, kind)}
    assert {each.name for each in imported((tmp_path / "all.json").read_bytes(), "in.csv", "5e")} == names


def test_labelled_lines_come_last(imported, capsys):
    assert figures(imported("Name: Rat\nHP: 3\nHabitat: cellars\n")) == [("Rat", 3)]
    assert "labelled lines" in capsys.readouterr().out
    assert figures(imported("Name:HP\nRat:3\nBat:2\n")) == [("Rat", 3), ("Bat", 2)]


def test_one_file_may_be_in_two_formats(imported, monkeypatch, capsys):
    class Spares(Toy):
        name = "spares"

        def in_json(self, data):
            return super().in_json({"toys": data["spares"]})

    monkeypatch.setattr(type(FIFTH), "formats", lambda self: (Toy(), Spares()))
    data = '{"toys": [["Zug", "7"]], "spares": [["Zag", "8"]]}'
    assert figures(imported(data, "in.json", "5e")) == [("Zug", 7), ("Zag", 8)]
    assert "Read as a toy list and spares." in capsys.readouterr().out


@pytest.mark.parametrize("wrapping", ["```json\n{}\n```\n", "// Saved on Friday\r\n{}"])
def test_json_in_a_fence_or_below_a_comment_is_still_json(wrapping):
    eel = '{"name": "Eel", "stats": [{"CON": 9}, {"SIZ": 4}], "hit_locations": []}'
    assert [each.name for each in sources.from_text(GAMES["mrq"], wrapping.format(eel)).items] == ["Eel"]
