"""The attack dialog beside the list: aiming by click, and what the window may do meanwhile."""

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.abilities.scene import fight
from tests.table import abc
from tests.ui.gm import settle
from tests.ui.test_using_abilities import GALE, RAGE
from tests.written import Written
from tracker.model import roster

CTRL, SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier


def targets(gm):
    aimed = gm.front.plan().targets
    assert gm.window.playing.aiming.marked == set(aimed)
    return sorted(gm.encounter[who].name for who in aimed)


def place(widget):
    return QRect(widget.mapTo(widget.window(), QPoint()), widget.size())


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_a_click_on_a_row_takes_the_typed_dice_there_and_leaves_the_keys_in_the_dialog(gm):
    gm.sit_at(fight(others="Ulf")).type("a60\n")
    gm.click_row("Ulf")
    assert (targets(gm), gm.selected) == (["Ulf"], ["H"])
    gm.type("9\n\n")
    assert (gm["T"].hp, gm["Ulf"].hp, gm.list_has_keys) == (100, 84, True)
    assert not gm.window.playing.aiming.isVisible()


@pytest.mark.parametrize("held", [CTRL, SHIFT])
def test_a_click_with_a_key_held_adds_and_removes_targets(gm, held):
    gm.sit_at(fight(others="Ulf Vey")).press("A")
    gm.click_row("Vey", held)
    assert targets(gm) == ["T", "Vey"]
    gm.click_row("T", held)
    assert targets(gm) == ["Vey"]
    gm.click_row("Ulf")
    assert targets(gm) == ["Ulf"]


def test_every_click_adds_or_removes_for_an_area(gm):
    gm.sit_at(fight(GALE, others="Ulf Vey")).press("A")
    for name in ("Ulf", "Vey", "T"):
        gm.click_row(name)
    assert targets(gm) == ["Ulf", "Vey"]


def test_a_target_is_marked_in_its_row(gm):
    order = gm.sit_at(fight(others="Ulf")).window.order
    gm.press("A")
    row = order.visualRect(order.rows.index(gm.names.index("Ulf")))
    before = order.grab(row).toImage()
    gm.click_row("Ulf")
    assert order.grab(row).toImage() != before


def test_an_event_may_attack_but_is_never_a_target(gm):
    gm.sit_at(Written("ettes", "A\nHitpoints 9.", "B\nHitpoints 9.", "Fire\nEvent: First round 1"))
    gm.click_row("Fire")
    gm.press("Shift+A", "Esc")
    gm.click_row("Fire")
    assert "Fire" not in targets(gm)
    assert gm.find("Target").findText("Fire", Qt.MatchFlag.MatchStartsWith) < 0
    assert gm.find("Attacker").findText("Fire") >= 0


def test_a_click_on_a_point_aims_and_spends_nothing(gm):
    order = gm.sit_at(fight(others="Ulf")).window.order
    gm.press("A")
    before, (box, _) = gm.encounter, order.gauge_rects(gm.names.index("Ulf"))[0]
    QTest.mouseClick(order.viewport(), Qt.MouseButton.LeftButton, pos=box.center())
    assert gm.encounter is before and targets(gm) == ["Ulf"]


@pytest.mark.parametrize("from_the_log", [False, True])
def test_the_windows_keys_are_off_until_escape_closes_it(gm, from_the_log):
    gm.sit_at(fight(RAGE)).type("d1\na")
    before, dialog = gm.encounter, gm.front
    if from_the_log:
        gm.window.log.view.setFocus()
    gm.press("N", "D", "V", "Del", "Ctrl+Z", "Ctrl+D", "Alt+Down", "Ctrl+K")
    assert gm.encounter is before and gm.front is dialog and not gm.window.prompt.isVisible()
    gm.press("Esc", "N")
    assert (gm.front, gm.active) == (gm.window, "T")


def test_tab_stays_in_the_dialog(gm):
    gm.sit_at(abc("ettes")).press("A")
    for key in ["Tab"] * 25 + ["Shift+Tab"] * 25:
        gm.press(key)
        assert gm.front.isAncestorOf(QApplication.focusWidget())


def test_a_button_of_the_window_closes_it_and_does_its_job(gm):
    gm.sit_at(abc("ettes")).press("A")
    QTest.mouseClick(gm.window.menus.buttons["next_turn"], Qt.MouseButton.LeftButton)
    assert (gm.front, gm.active, gm.list_has_keys) == (gm.window, "B", True)


def test_it_closes_if_the_fight_changes_under_it(gm):
    gm.sit_at(fight()).type("a60")
    gm.session.act("Edit", lambda draft: roster.edit(draft, gm["T"].id, dead=True))
    settle()
    assert gm.front is gm.window and gm.list_has_keys


def test_ctrl_enter_applies_after_a_click_on_adjust(gm):
    gm.sit_at(fight()).type("a60\n9")
    gm.click("Adjust")
    gm.click("OK")
    gm.go_to("Adjust")
    gm.press("Ctrl+Return")
    assert (gm["T"].hp, gm.front) == (84, gm.window)


def test_rare_circumstances_are_a_key_away_and_last_for_one_attack(gm):
    gm.sit_at(fight()).press("A")
    with pytest.raises(LookupError):
        gm.find("Defence modifier")
    gm.press("Alt+C")
    gm.type("-20")
    gm.fill("Attack modifier", "5")
    choices = gm.front.plan().choices
    assert (choices.modifier, choices.defense_modifier) == (5, -20)
    gm.press("Esc", "A")
    assert gm.front.plan().choices == gm.encounter.game.choices_type()


def test_the_working_is_one_step_a_line_and_names_a_rage(gm):
    gm.sit_at(fight({"kind": "melee", "name": "Axe", "weapon_die": "d8"}, RAGE)).press("A", "Alt+2", "Return")
    gm.press("A")
    assert gm.front.declaration.sentence.text().endswith("now +4 damage (Raging)")
    gm.type("60\n9")
    lines = gm.front.working.toPlainText().splitlines()
    assert "+4 damage (Raging)." in lines and gm.front.outcome.text() == "H hits T for 20: 100 → 80"


def test_a_usual_attack_needs_no_scrolling_and_leaves_the_list_in_sight(gm, system, qtbot):
    gm.window.resize(1276, 686)  # What a title bar leaves of the screen.
    gm.open_sample(system).press("Ctrl+R", "A")
    dialog, order = gm.front, gm.window.order
    qtbot.waitUntil(lambda: bool(dialog.odds.found))
    while not dialog.apply.hasFocus():
        gm.type("\n" if dialog.questions.in_hand.name != "attack" else "19\n" if system == "qod" else "6\n")
        assert not dialog.area.verticalScrollBar().isVisible() and is_whole(dialog.apply)
    assert place(order).right() < place(dialog).left() and order.width() > 500
    gm.press("Esc")
    assert order.width() > 750


def test_every_click_adds_or_removes_once_several_is_ticked(gm):
    gm.sit_at(fight(others="Ulf Vey")).press("A")
    gm.click("Several")
    for name in ("Ulf", "Vey", "T"):
        gm.click_row(name)
    assert targets(gm) == ["Ulf", "Vey"]
    gm.press("Esc", "A")
    gm.click_row("Vey")
    assert targets(gm) == ["Vey"]


def test_the_rolls_of_an_opposed_check_say_whose_they_are(gm):
    blocks = (f"{name}\nHitpoints 9. Athletics 50." for name in ("Ada (party)", "Orc", "Wolf"))
    gm.sit_at(Written("ettes", *blocks)).click_row("Orc")
    gm.click("Use Shove")
    gm.type("10\n")
    assert "Ada · Athletics: 1d100" in gm.words and "Orc · Athletics: 1d100" in gm.words
    gm.click_row("Wolf", CTRL)
    assert "Ada on Orc · Athletics: 1d100" in gm.words


def test_the_declared_edge_does_not_deny_what_a_condition_gives(gm):
    table = Written("ettes", "Ada (party)\nHitpoints 9. Melee 50.\nMelee Axe: 1d6", "Orc\nHitpoints 9.")
    table.enter("orc prone")
    gm.sit_at(table).type("a10\n")
    assert "second die" in gm.words
    assert gm.find("Attack with").currentText() == "Usual dice"
