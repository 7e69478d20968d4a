"""Any other game, in the window."""

from PySide6.QtWidgets import QPushButton

from tests.table import Table, abc
from tracker.games.catalogue import GAMES
from tracker.storage import setups
from tracker.ui.panels.row_columns import RowColumns


def set_up_salt(gm):
    gm.click("Set up a game")
    gm.type("Salt")
    gm.fill("The game Stats", "Guard, Nerve\n")


def test_a_game_is_set_up_fought_and_recovered(launch, qtbot):
    gm = launch()
    set_up_salt(gm)
    assert gm.window.header.about.text() == "Salt"
    gm.type("jRat\n")
    gm.press("E")
    gm.fill("Stats Guard", "9\n")
    assert (gm["Rat"].max_hp, gm["Rat"].stats.scores) == (0, {"Guard": 9})
    assert "No hitpoints\nGuard 9" in gm.window.order.row_text(0)
    gm.type("i1\n")
    gm.press("Shift+J", "Ctrl+A")
    gm.type("Odile (party)\nInitiative 5\nAttack Kick: 1d6")
    gm.press("Ctrl+Return", "Ctrl+R", "A")
    qtbot.waitUntil(lambda: "if it lands: mean damage 3.5" in gm.words)
    gm.type("m")
    gm.press("Ctrl+Return", "A")
    gm.type("4")
    gm.press("Ctrl+Return")
    assert "Odile misses Rat" in gm.log and "Odile hits Rat for 4" in gm.log
    gm.press("F")
    assert "• Odile and Rat have no hitpoints." in gm.words
    gm.press("Escape", "Ctrl+Q")
    again = launch()
    assert (again.encounter.game.name, again.encounter.combatants) == ("Salt", gm.encounter.combatants)


def test_the_options_change_the_game_and_undo_changes_it_back(gm):
    gm.click("New encounter: Any other game")
    gm.type("jRat\n")
    gm.press("Ctrl+E")
    gm.fill("The game Stats", "Wits")
    gm.click("Also save")
    gm.click("OK")
    assert "needs a name" in gm.words
    gm.fill("The game The game's name", "Stars\n")
    assert (gm.encounter.game.named_stats, gm.session.setups.named("Stars").named_stats) == (
        ("Wits",),
        ("Wits",),
    )
    gm.press("Ctrl+Z")
    assert gm.window.header.about.text() == "Any other game"


def test_a_set_up_is_renamed_exported_deleted_and_opened_again(gm, tmp_path):
    set_up_salt(gm)
    gm.command("your own games")
    gm.click("Edit")
    gm.type("Brine\n")
    assert ([each.name for each in gm.session.setups.all()], gm.encounter.game.name) == (["Brine"], "Salt")
    gm.click("Export")
    gm.choose_file(tmp_path / "brine.game")
    gm.command("your own games")
    gm.click("Delete")
    gm.click("Delete")
    assert "There are none yet" in gm.words
    gm.press("Escape", "Ctrl+O")
    gm.choose_file(tmp_path / "brine.game")
    gm.press("Ctrl+N", "End", "Return")
    assert (gm.encounter.game.name, gm.encounter.game.named_stats) == ("Brine", ("Guard", "Nerve"))


def test_a_dropped_namesake_replaces_nothing_unasked(gm, tmp_path):
    set_up_salt(gm)
    game = GAMES["any"]
    setups.write_file(tmp_path / "s.game", game.set_up(game.options_type(name="Salt")))
    for answer, stats in (("Keep mine", ("Guard", "Nerve")), ("Replace mine", ())):
        gm.window.importing.take_dropped(tmp_path / "s.game")
        gm.click(answer)
        assert gm.session.setups.named("Salt").named_stats == stats


def test_the_first_screen_fits_with_many_set_ups(launch, home):
    game = GAMES["any"]
    for number in range(12):
        setups.SavedSetups(home / "data" / "games").save(
            game.set_up(game.options_type(name=f"{number} {'W' * 55}"))
        )
    gm = launch()
    page = gm.find("All your games").parentWidget()
    assert page.sizeHint().width() <= 1260 and page.sizeHint().height() <= 640
    assert page.findChildren(QPushButton)[0].accessibleName() == "Open the sample: Quest of Destiny"
    gm.click(f"New encounter: 0 {'W' * 55}")
    assert gm.encounter.game.own_name.startswith("0 W")


def test_a_game_that_needs_hitpoints_marks_one_who_has_none(gm, system):
    gm.sit_at(abc(system, hp=0, group="Pack"))
    needed = GAMES[system].needs_hitpoints
    assert ("Hitpoints still to fill in" in gm.window.order.row_text(0)) == needed
    gm.press("Shift+G")
    gm.window.grab()
    gm.type("jRat\n")
    assert ("at least 1 hitpoint" in gm.words) == needed


def test_the_columns_follow_the_set_up():
    table = Table("any", stats=["Guard", "Nerve", "Wits"])
    table.add("Owl", stats={"scores": {"Flight": 1, "Wits": 2}})
    table.add("Rat", stats={"scores": {"Guard": 3}})
    assert [each.heading for each in RowColumns.of(table.encounter).defenses] == ["Guard", "Wits", "Flight"]


def test_a_sheet_names_the_stats_and_goes_to_its_own_games_library(gm, tmp_path):
    gm.sit_at(Table("any", name="Salt"))
    (tmp_path / "rats.csv").write_text("name,Guard\nRat,3\n")
    gm.window.importing.take_dropped(tmp_path / "rats.csv")
    gm.front.to_library.click()
    assert gm.session.library.creature_named(gm.encounter.game, "Rat").stats.scores == {"Guard": 3}
    assert gm.session.library.creature_named(GAMES["any"], "Rat") is None
