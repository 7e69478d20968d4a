"""The preview of a spreadsheet can open it another way."""

from pathlib import Path

import pytest

from tests.table import Table

CASES = Path(__file__).parents[1] / "exchange" / "sheets" / "cases"


@pytest.fixture
def preview(gm, tmp_path):
    def preview(content):
        (path := tmp_path / "sheet").write_bytes(content)
        gm.sit_at(Table("ettes")).press("Ctrl+I")
        gm.choose_file(path)
        return gm.front

    return preview


def pick(combo, key):
    combo.choose(key)
    assert combo.chosen == key
    combo.activated.emit(combo.currentIndex())


def test_the_encoding_and_the_way_back_from_a_wrong_one(gm, preview):
    dialog = preview("name;hp\nŻółw;3".encode("cp1250"))
    assert dialog.choices.encoding.currentText().startswith("Windows-1252")
    pick(dialog.choices.encoding, "utf-8")
    assert "it is not UTF-8 text" in dialog.report.toPlainText()
    assert not dialog.to_encounter.isEnabled()
    pick(dialog.choices.encoding, "cp1250")
    gm.click("Add 1 combatant")
    assert list(gm.names) == ["Żółw"]


def test_the_separator_and_no_header(gm, preview):
    dialog = preview(b"Rat, big, old:4\nBat, small, young:3")
    pick(dialog.choices.separator, ":")
    pick(dialog.choices.header, -1)
    pick(dialog.mappers[1], "hp")
    gm.click("Add 2 combatants")
    assert (gm["Rat, big, old"].hp, gm["Bat, small, young"].hp) == (4, 3)


def test_the_header_row(gm, preview):
    dialog = preview(b"name,hp,side\nOld,1,foes\n\nwho,life\nRat,4")
    pick(dialog.choices.header, 3)
    gm.click("Add 1 combatant")
    assert (list(gm.names), gm["Rat"].hp) == (["Rat"], 4)


def test_the_worksheet(gm, preview):
    dialog = preview((CASES / "hidden-and-long-sheets.xlsx").read_bytes())
    pick(dialog.choices.worksheet, "Spells")
    assert "more than 20,000 rows" in dialog.report.toPlainText()
    pick(dialog.choices.worksheet, "Old")
    gm.click("Add 1 combatant")
    assert list(gm.names) == ["Old orc"]


def test_the_gms_choice_overrules_a_guess(gm, preview):
    dialog = preview((CASES / "initiative-bonus-unsigned.csv").read_bytes())
    pick(dialog.mappers[2], "initiative")
    gm.click("Add 3 combatants")
    assert gm["Fen Ogre"].initiative == -1


def test_missing_hitpoints_are_taken_and_marked(gm, preview):
    assert preview((CASES / "no-hitpoints.csv").read_bytes()).roster.item(0, 3).text() == "to fill in"
    gm.click("Add 1 combatant")
    assert gm["Ranger"].max_hp == 0
