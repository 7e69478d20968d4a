"""The library, the party, spreadsheets, exports and the forecast."""

from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent

from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.storage import encounter_file

PARTY = "Name;HP;Side;Player\nAda;31;PC;x\nBram;28;PC;x\nCleo;24;PC;x\nDov;40;PC;x\n"


def drop(gm, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path)])
    held = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    gm.window.dropEvent(QDropEvent(QPointF(9, 9), Qt.DropAction.CopyAction, data, *held))
    settle()


def test_from_an_empty_profile_to_a_started_fight(gm, system, tmp_path):
    (tmp_path / "party.csv").write_text(PARTY)
    gm.click(f"New encounter: {gm.session.games[system].name}")
    gm.press("Ctrl+I")
    gm.choose_file(tmp_path / "party.csv")
    gm.press("Return")
    gm.type("l4 gob\n")
    gm.command("add 2 goblin")
    gm.press("Ctrl+R")
    assert sorted(each.side for each in gm.encounter.combatants) == ["foes"] * 6 + ["party"] * 4
    assert (gm.encounter.round, gm["Dov"].hp, gm.selected) == (1, 40, [gm.active])


def test_pasted_cells_are_remapped_and_the_good_rows_imported_in_one_step(gm, qapp):
    gm.sit_at(Table("qod"))
    qapp.clipboard().setText("Name\tToughness\nRat\t4\nBat\tlots\nCat\t6")
    gm.press("Ctrl+V")
    gm.choose("Column Toughness goes to", "Hitpoints")
    assert "Row 3, column “Toughness”" in gm.find("Problems and notices").toPlainText()
    gm.click("Add the other 2 combatants")
    assert (gm.names, gm["Cat"].hp) == (["Rat", "Cat"], 6)
    gm.press("Ctrl+Z")
    assert gm.names == []


def test_dropped_files_are_imported_or_opened(gm, tmp_path):
    (tmp_path / "party.csv").write_text(PARTY)
    drop(gm, tmp_path / "party.csv")
    gm.press("Return", "Return")  # The game, and then the preview.
    assert len(gm.names) == 4
    encounter_file.save(abc("mrq").encounter, tmp_path / "a.encounter")
    drop(gm, tmp_path / "a.encounter")
    assert gm.names == ["A", "B", "C"]


def test_a_fight_never_changes_a_library_entry(gm):
    gm.sit_at(abc("qod", ["Zug"])).command("save to the library")
    gm.command("add 2 zug")
    gm.command("zug2 -5")
    gm.click_row("Zug 2")
    gm.press("E")
    gm.fill("Hitpoints Maximum", "99\n")
    gm.command("add zug")
    assert [(gm[f"Zug {n}"].hp, gm[f"Zug {n}"].max_hp) for n in (2, 3, 4)] == [(15, 99), (20, 20), (20, 20)]


def test_an_entry_is_edited_deleted_and_brought_back(gm):
    gm.sit_at(Table("ettes")).type("lgoblin")
    library = gm.front
    gm.click("Edit")
    gm.type("Goblin chief")
    gm.press("Esc")
    gm.click("Keep")
    assert [summary.name for summary in library.list.summaries] == ["Goblin chief"]
    gm.click("Delete")
    assert library.list.summaries == []
    gm.click("Show deleted")
    gm.click("Bring back")
    gm.click("Show deleted")
    gm.click("Add 1")
    assert gm.names == ["Goblin chief"]


def test_a_weapon_is_given_from_the_library(gm):
    gm.sit_at(abc("ettes")).press("Shift+L")
    gm.type("yew\n")
    assert [each.name for each in gm["A"].abilities] == ["Yew bow"]


def test_the_party_joins_in_one_step_rested_or_wounded(gm):
    gm.sit_at(abc("ettes", side="party")).type("d5\ncblind\n")
    gm.command("keep this party")
    gm.press("Ctrl+N", "Return", "Shift+P")
    assert (gm.names, gm["A"].hp, gm.conditions("A")) == (["A", "B", "C"], 15, ["Blind"])
    gm.press("Ctrl+Z", "P")
    assert (gm["A"].hp, gm.conditions("A")) == (20, [])


def test_reinforcements_join_without_moving_the_turn(gm, tmp_path):
    encounter_file.save(abc("ettes", "XY", start=False).encounter, tmp_path / "wave.encounter")
    gm.sit_at(abc("ettes")).press("N")
    gm.command("add an encounter")
    gm.choose_file(tmp_path / "wave.encounter")
    assert (sorted(gm.names), gm.active) == (list("ABCXY"), "B")


def test_each_export_is_written(gm, tmp_path):
    gm.sit_at(abc("mrq", ["Ada", "Lurker"])).press("Down", "V")
    for command, name in (
        ("export the roster", "roster.csv"),
        ("export the log", "log.md"),
        ("export the players", "players.txt"),
        ("export stat", "blocks.pdf"),
    ):
        gm.command(command)
        gm.choose_file(tmp_path / name)
    assert all("Lurker" in (tmp_path / name).read_text("utf-8") for name in ("roster.csv", "log.md"))
    for_players = (tmp_path / "players.txt").read_text("utf-8")
    assert "Ada" in for_players and "Lurker" not in for_players
    assert (tmp_path / "blocks.pdf").read_bytes().startswith(b"%PDF")


def test_a_forecast_and_a_what_if_leave_the_encounter_alone(gm, qtbot):
    table, sure = Table("qod"), [{"kind": "magic", "bonus": 99, "damage": "1", "recovery": 10}]
    table.add("Hero", 1, side="party", initiative=1, attacks=sure)
    table.add("Rat", 1, attacks=sure)
    before = gm.sit_at(table).encounter
    gm.press("F")
    dialog = gm.front
    gm.fill("Runs", "40")
    gm.fill("What if: how many", "2\n")
    qtbot.waitUntil(lambda: dialog.changed.tally.runs == dialog.standing.tally.runs == 40, timeout=60_000)
    assert dialog.standing.wins.text().startswith("Party 100.0%")
    assert dialog.changed.wins.text().startswith("Party 0.0%")
    gm.press("Esc")
    dialog.worker.join()
    assert gm.encounter is before


def test_a_sheet_imported_to_the_library_again_is_skipped_or_offered_as_an_update(gm, qapp):
    gm.sit_at(Table("qod"))
    for hp in (4, 4, 6):
        qapp.clipboard().setText(f"Name\tHP\nZug\t{hp}\nMog\t5")
        gm.press("Ctrl+V")
        gm.click("Add 2 entries")
        assert (gm.front is gm.window) == (hp == 4)
    assert "already has Zug" in gm.words
    gm.click("Update")
    gm.command("add zug")
    gm.command("add mog")
    assert (gm["Zug"].hp, gm["Mog"].hp) == (6, 5)
    assert [summary.name for summary in gm.session.library.summaries(gm.encounter.game, "creature")].count(
        "Mog"
    ) == 1


def test_a_number_that_is_part_of_a_name_goes_to_the_library_with_it(gm):
    gm.sit_at(abc("qod", ["Automaton 7"])).command("save to the library")
    assert gm.window.status.text() == "Added Automaton 7 to the library."


def test_a_member_who_has_changed_sides_is_still_here(gm):
    gm.sit_at(abc("ettes", side="party")).command("keep this party")
    gm.press("E")
    gm.choose("Side", "Foes")
    gm.press("Esc", "P")
    assert (len(gm.names), gm.window.status.text()) == (3, "⚠ The whole party is here already.")
