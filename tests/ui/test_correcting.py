"""Correcting the past by keyboard and by mouse, and the log's fold for preparation."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.model.test_corrections import bodies, duel, play
from tests.table import abc
from tests.ui.gm import settle
from tests.written import Written

MOST_INPUTS = 6


def click_at(widget, point):
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
    settle()


def row_with(gm, words):
    view = gm.window.log.view
    index = view.rows.index(next(row for row in range(len(view.shown)) if words in view.row_text(row)))
    view.scrollTo(index)
    return view, view.visualRect(index)


def click_correct(gm, words):
    view, rect = row_with(gm, words)
    click_at(view.viewport(), view.link_box(rect).center())


def click_line(gm, words):
    view, rect = row_with(gm, words)
    click_at(view.viewport(), rect.center())


def hitpoints(gm):
    return [gm[name].hp for name in "ABC"]


@pytest.fixture
def mistaken(gm, system):
    """B has taken 12, and three more things have happened since."""
    table = abc(system)
    play(table, "B", "-12")
    play(table, "A", "-2", "+1")
    table.next()
    play(table, "C", "-3")
    return gm.sit_at(table)


def test_an_amount_three_actions_back_in_six_keys_and_one_undo(mistaken):
    gm = mistaken
    gm.press("Shift+X", "Up", "Up", "Up", "7")
    assert "Enter → B: 8 → 13" in gm.words
    gm.press("Return")
    assert gm.keys_pressed <= MOST_INPUTS
    assert (hitpoints(gm), gm.active, gm.list_has_keys) == ([19, 13, 17], "B", True)
    assert "[struck out] B takes 12 damage" in gm.log and "Correction: B takes 7 damage, not 12" in gm.log
    gm.press("Ctrl+Z")
    assert hitpoints(gm) == [19, 8, 17] and "struck" not in gm.log


@pytest.mark.parametrize(("keys", "after"), [(["Del"], [19, 8, 20]), (["Tab", "A"], [16, 8, 20])])
def test_the_latest_line_is_struck_out_or_moved_by_keyboard(mistaken, keys, after):
    mistaken.press("Shift+X", *keys, "Return")
    assert mistaken.keys_pressed <= 4
    assert hitpoints(mistaken) == after


@pytest.mark.parametrize(("buttons", "hp"), [(["Strike out"], 20), (["Key 8"], 12), (["Key 1", "Key 5"], 5)])
def test_by_mouse_alone(mistaken, buttons, hp):
    gm, clicks = mistaken, [*buttons, "Apply"]
    click_correct(gm, "B takes 12")
    for name in clicks:
        gm.click(name)
    assert 1 + len(clicks) <= MOST_INPUTS
    assert (gm["B"].hp, gm.keys_pressed) == (hp, 0)


def test_another_target_in_four_clicks(mistaken, qtbot):
    gm = mistaken
    click_correct(gm, "B takes 12")
    gm.click("Corrected target")
    choices = gm.find("Corrected target").view()
    wanted = choices.visualRect(choices.model().index(gm.find("Corrected target").findText("C"), 0)).center()
    for offset in (QPoint(40, 0), QPoint()):  # Or the list takes the click for the one that opened it.
        QTest.mouseMove(
            choices.window().windowHandle(), choices.viewport().mapTo(choices.window(), wanted + offset)
        )
    click_at(choices.viewport(), wanted)
    gm.click("Apply")
    assert (hitpoints(gm), gm.keys_pressed) == ([19, 20, 5], 0)


def test_what_followed_is_offered_and_can_be_left(gm):
    table = abc("qod")
    play(table, "B", "-25", injury=12)
    table.next()
    gm.sit_at(table).press("Shift+X", "5")
    offers = gm.find("What else is taken back. Space changes it")
    assert offers.item(0).text() == "☑ Take back: B is Disabled and suffers a moderate injury"
    assert "B lost 1 turn while it was down" in gm.words
    gm.press("Shift+Tab", "Space", "Return")
    assert gm.keys_pressed <= MOST_INPUTS
    assert (gm["B"].hp, gm["B"].state.moderate) == (15, 1)


def test_a_fall_that_comes_of_it_asks_for_real_dice(gm):
    table = abc("qod", side="party")
    play(table, "B", "-2")
    gm.sit_at(table).session.change_settings(players_roll=True)
    gm.press("Shift+X")
    gm.type("20\n")
    assert gm["B"].hp == 18
    gm.type("5\n")
    assert (gm["B"].hp, gm["B"].state.severe) == (0, 1)


def test_bad_input_is_named_and_escape_changes_nothing(mistaken):
    gm, before = mistaken, mistaken.encounter
    gm.press("Shift+X")
    gm.type("1d6\n")
    assert "⚠ The amount must be a whole number" in gm.words
    gm.press("Esc")
    assert gm.encounter is before and gm.list_has_keys


def test_nothing_is_clipped_in_large_text(gm):
    table = bodies()
    table.type("B -10 arm", resilience=99)
    gm.sit_at(table).session.change_settings(zoom=150)
    gm.press("Shift+X", "Tab", "C", "Tab", "Down")
    bar = gm.window.log.correction
    assert "Armour there is 2, not 0" in bar.limits.text()
    assert all(each.height() >= each.heightForWidth(each.width()) for each in (bar.preview, bar.limits))
    gm.press("Esc")
    gm.session.change_settings(zoom=100)


def test_a_death_its_wound_and_a_lost_effect_are_all_in_sight(gm):
    table = Written("mrq", "A\nCON 12, SIZ 12.", "B\nCON 12, SIZ 12.", major_wounds="rolled")
    table.enter("b prone")
    table.type("B -15 head", resilience=99)
    gm.sit_at(table).press("Shift+X", "1")
    offers = gm.window.log.correction.offers
    boxes = [offers.visualItemRect(offers.item(row)) for row in range(offers.count())]
    assert len({box.top() for box in boxes}) == 3
    assert all(box.top() >= 0 and box.bottom() < offers.viewport().height() for box in boxes)
    assert not offers.verticalScrollBar().isVisible()


def test_with_nothing_to_correct_it_says_so(gm):
    gm.sit_at(abc("qod")).press("Shift+X")
    assert "no damage, healing or effect to correct" in gm.window.status.text()


def test_preparation_is_one_line_that_opens_and_nothing_is_lost(gm, qapp):
    view = gm.sit_at(abc("qod", start=False)).window.log.view

    def rows():
        return [view.row_text(row) for row in range(len(view.shown))]

    assert rows() == ["A joins", "B joins", "C joins"]
    gm.press("Ctrl+R")
    assert rows()[:2] == ["Preparation: 3 lines", "Round 1"]
    gm.press("Ctrl+Shift+C")
    assert qapp.clipboard().text().startswith("A joins\nB joins\nC joins\nRound 1")
    click_line(gm, "Preparation")
    assert rows()[:5] == ["Preparation: 3 lines", "A joins", "B joins", "C joins", "Round 1"]
    click_line(gm, "Preparation")
    gm.press("Ctrl+F")
    gm.type("b joins")
    assert rows() == ["B joins"]


def test_a_line_inside_the_fold_can_be_corrected(gm):
    table = abc("qod", start=False)
    play(table, "B", "-9")
    table.start()
    gm.sit_at(table).press("Shift+X")
    view = gm.window.log.view
    assert view.row_text(view.currentIndex().row()).startswith("B takes 9")
    gm.type("4\n")
    assert gm["B"].hp == 16


def test_an_opened_line_has_one_step_a_line(gm):
    table = duel()
    table.attack("A", "B", attack=80)
    click_line(gm.sit_at(table), "A hits B")
    view, rect = row_with(gm, "A hits B")
    steps = view.entry(view.currentIndex().row()).working
    assert len(steps) > 1 and rect.height() >= (1 + len(steps)) * view.fontMetrics().height()
