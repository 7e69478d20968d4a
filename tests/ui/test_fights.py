"""Whole fights, through keys and clicks."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.table import abc
from tests.ui.gm import settle
from tracker.rules import points


def sides_standing(gm):
    return {each.side for each in gm.encounter.combatants if not gm.encounter.game.is_down(each)} - {
        "neutral"
    }


def take_turn(gm):
    if not gm.encounter.game.is_down(gm[gm.active]):
        gm.press("A")
        while gm.front is not gm.window:  # A riposte opens the dialog again.
            gm.press("Ctrl+Return")
    gm.press("N")
    if gm.encounter.power == "due":
        gm.press("Esc")  # It was offered at once, and waits for the A of the next turn.


def test_a_sample_is_fought_to_its_end_and_saved_and_reopened_on_the_way(launch, system, tmp_path):
    gm, path = launch().open_sample(system), tmp_path / "fight.encounter"
    assert gm.list_has_keys
    gm.press("Ctrl+R")
    for _ in range(13):
        take_turn(gm)
        assert gm.list_has_keys and gm.selected == [gm.active]
    gm.press("Ctrl+S")
    gm.choose_file(path)
    assert "*" not in gm.window.windowTitle()
    saved = gm.encounter
    gm.press("Ctrl+N", "Return")
    assert gm.names == []
    gm.press("Ctrl+O")
    gm.choose_file(path)
    assert gm.encounter == saved
    assert gm.list_has_keys and gm.selected == [gm.active]

    for foe in [each for each in gm.encounter.combatants if each.side == "foes"][1:]:
        gm.click_row(foe.name)
        gm.command("mark dead")
    while len(sides_standing(gm)) > 1 and gm.encounter.round < 50:
        take_turn(gm)
    assert sides_standing(gm) == {"party"}
    gm.press("Ctrl+Shift+E")
    assert "The fight ends after" in gm.log
    gm.press("Esc")
    gm.command("reset")
    assert all(each.hp == each.max_hp for each in gm.encounter.combatants)


def test_a_name_and_hitpoints_are_enough(gm, system):
    if not gm.session.games[system].needs_hitpoints:
        pytest.skip("A name alone is enough.")
    gm.click(f"New encounter: {gm.session.games[system].name}")
    gm.press("J")
    gm.type("Ogre\n")
    assert "at least 1 hitpoint" in gm.words
    gm.type("40\n")
    gm.press("Ctrl+D", "Ctrl+R")
    assert sorted(gm.names) == ["Ogre", "Ogre 2"]
    assert (gm.encounter.round, gm["Ogre 2"].hp) == (1, 40)
    gm.press("A")
    assert "has no attacks of its own" in gm.words


def test_each_newcomer_rolls_its_own_hitpoints(gm):
    gm.press("Ctrl+N", "Return")
    gm.press("J")
    gm.type("Rat")
    gm.fill("Hitpoints", "1d100+100")
    gm.fill("How many", "5\n")
    rolled = {each.max_hp for each in gm.encounter.combatants}
    assert len(rolled) > 1 and rolled <= set(range(101, 201))


def test_damage_and_healing_go_to_the_clicked_row_and_undo(gm, system):
    gm.sit_at(abc(system)).click_row("B")
    gm.type("d8\nd6\nh3\n")
    assert [gm[name].hp for name in "ABC"] == [20, 9, 20]
    gm.press("Ctrl+Z", "Ctrl+Z")
    assert gm["B"].hp == 12
    gm.press("Ctrl+Shift+Z")
    assert gm["B"].hp == 6


def test_bad_dice_are_refused_and_stay_to_be_mended(gm):
    gm.sit_at(abc("qod")).type("d2d\n")
    assert "⚠" in gm.window.prompt.preview.text() and gm["A"].hp == 20
    gm.type("1\n")
    assert gm["A"].hp == 18


def test_several_rows_take_full_half_or_none_in_one_step(gm):
    gm.sit_at(abc("ettes")).press("Shift+Down", "Shift+Down", "D")
    gm.type("9")
    gm.press("Tab", "Right", "Space", "Right", "Space", "Space")
    assert "A, half to B: 9 damage" in gm.window.prompt.preview.text()
    gm.press("Return")
    assert [gm[name].hp for name in "ABC"] == [11, 16, 20]
    gm.press("Ctrl+Z")
    assert [gm[name].hp for name in "ABC"] == [20, 20, 20]


def test_rows_are_moved_by_key_and_by_dragging(gm):
    gm.sit_at(abc("ettes")).press("End", "Alt+Up")
    assert (gm.names, gm.selected) == (["A", "C", "B"], ["C"])
    view, to = gm.window.order.viewport(), gm.spot("A") - QPoint(0, 10)
    QTest.mousePress(view, Qt.MouseButton.LeftButton, pos=gm.spot("B"))
    QTest.mouseMove(view, to)
    QTest.mouseRelease(view, Qt.MouseButton.LeftButton, pos=to)
    assert (gm.names, gm.active) == (["B", "A", "C"], "A")


def test_delaying_and_stepping_back_in(gm):
    gm.sit_at(abc("ettes")).press("Y", "N", "S")
    assert (gm.active, gm.names) == ("A", ["B", "A", "C"])


def test_a_click_spends_a_point_and_a_right_click_gives_one(gm):
    gm.sit_at(abc("ettes"))
    box, _ = gm.window.order.gauge_rects(0)[0]
    for button in (Qt.MouseButton.LeftButton, Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton):
        QTest.mouseClick(gm.window.order.viewport(), button, pos=box.center())
    assert points.left(gm.encounter.game, gm["A"], "action_points") == 4


def test_the_recovery_time_on_show_is_the_wait(gm):
    gm.sit_at(abc("qod")).type("w3\n")
    assert "next in round 1, segment 5" in gm.words
    assert gm.window.strip.segments[1, 5] == [("(A)", "foes")]
    gm.press("N", "N")
    assert (gm.active, gm.encounter.now) == ("A", (1, 5))


def test_a_surprise_round_belongs_to_the_ambushers(gm, system):
    gm.sit_at(abc(system, start=False)).click_row("B")
    gm.press("Ctrl+Shift+R", "End", "Return")
    assert gm.active == "B" and "Surprise round" in gm.words
    gm.press("N")
    assert (gm.active, gm.encounter.round) == ("A", 2)


def test_the_players_can_roll_their_own_dice(gm):
    gm.sit_at(abc("qod", side="party")).press("Ctrl+,")
    gm.click("The players roll")
    gm.click("OK")
    gm.type("cbleed 1d6\nn")
    gm.press("Esc")
    assert (gm.active, gm["A"].hp) == ("A", 20)
    gm.type("n7\n")
    assert "1 to 6" in gm.words
    gm.press("Backspace")
    gm.type("5\n")
    assert (gm.active, gm["A"].hp, gm.list_has_keys) == ("B", 15, True)


def test_a_check_and_a_free_roll_are_logged(gm):
    gm.sit_at(abc("ettes", stats={"melee": 60})).press("K")
    gm.choose("Skill", "Melee")
    gm.click("Type the roll")
    gm.click("Roll")
    gm.type("15\nr3d1+2\n")
    assert "A rolls Melee: major" in gm.log
    assert gm.log.rstrip().endswith("5")


def test_the_log_is_searched_filtered_copied_and_opened(gm, qapp):
    gm.sit_at(abc("qod"))
    gm.command("b -2d1")
    gm.command("c -3")
    gm.type("mThe bridge falls\n")
    gm.press("Ctrl+F")
    gm.type("BRIDGE")
    assert gm.log == "The bridge falls"
    gm.press("Esc")
    gm.choose("Show the log of", "B")
    gm.press("Ctrl+Shift+C")
    assert "20 → 18" in qapp.clipboard().text() and "20 → 17" not in qapp.clipboard().text()
    view = gm.window.log.view
    last = view.rows.index(len(view.shown) - 1)
    closed = view.visualRect(last)
    QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=closed.center())
    settle()
    assert view.visualRect(last).height() > closed.height()


def test_the_log_shows_its_last_line_after_a_restart_and_a_change_of_text_size(launch):
    def is_at_end():
        view = gm.window.log.view
        return view.visualRect(view.rows.index(len(view.shown) - 1)).bottom() <= view.viewport().height()

    gm = launch().open_sample("ettes")
    gm.press("Ctrl+R", *["N"] * 25, "Ctrl+=", "Ctrl+=")
    assert is_at_end()
    gm.session.close()
    gm = launch()
    assert len(gm.encounter.log) > 25 and is_at_end()
