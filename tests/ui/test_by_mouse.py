"""Damage, healing, conditions and a whole fight, without a key."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.table import abc
from tests.ui.gm import settle
from tests.written import Written
from tracker.rules.modifier import Modifier
from tracker.rules.vocabulary import Effect
from tracker.storage.library_entry import entry_for
from tracker.ui.panels.keypad import with_word


@pytest.fixture
def gm(gm):
    yield gm
    assert gm.keys_pressed == 0


def press(widget, point=None):
    """The pointer goes there first: a menu ignores a click at the place where it was when the menu opened."""
    point = point or widget.rect().center()
    QTest.mouseMove(widget, point)
    QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=point)
    settle()


def tool(gm, name):
    press(gm.window.menus.buttons[name])


def pad(gm, *names):
    shown = {
        each.accessibleName().removeprefix("Key "): each
        for each in gm.window.prompt.findChildren(QAbstractButton)
        if each.isVisible()
    }
    for name in names:
        press(shown[name])


def pick(*texts):
    for text in texts:
        menu = QApplication.activePopupWidget()
        (action,) = (each for each in menu.actions() if each.text().startswith(text))
        point = menu.actionGeometry(action).center()
        press(menu, point)


def test_damage_and_healing(gm):
    gm.sit_at(Written("ettes", "Ogre\nHP 60, Armour 3"))
    tool(gm, "damage")
    pad(gm, "2", "9", "Erase", "4", "Apply")
    assert gm["Ogre"].hp == 36
    tool(gm, "damage")
    pad(gm, "Type")
    pick("weapon")
    pad(gm, "1", "0", "Apply")
    assert gm["Ogre"].hp == 29
    tool(gm, "heal")
    pad(gm, "5", "d", "1", "+", "2", "Apply")
    assert gm["Ogre"].hp == 36
    tool(gm, "heal")
    pad(gm, "9", "Cancel")
    assert gm["Ogre"].hp == 36 and gm.list_has_keys


def test_damage_to_a_location(gm):
    gm.sit_at(
        Written("mrq", "Eel\nLocation tail: Hitpoints 9, Armour 1, d20 up to 14\nLocation head: Hitpoints 9")
    )
    tool(gm, "damage")
    pad(gm, "4", "Location")
    pick("tail")
    pad(gm, "Type")
    pick("weapon")
    pad(gm, "Apply")
    assert [place.hp for place in gm["Eel"].locations] == [6, 9]


@pytest.mark.parametrize(
    ("line", "title", "word", "wanted"),
    [
        ("", "Type", "fire", ("", " fire")),
        ("7 fire right arm", "Type", "cold", ("7", " cold right arm")),
        ("7 Fire", "Location", "arm", ("7", " fire arm")),
        (" right arm", "Type", "fire", ("", " fire right arm")),
        ("2d6 fire arm", "Type", "", ("2d6", " arm")),
    ],
)
def test_a_picked_word_takes_the_place_of_another_from_its_list(line, title, word, wanted):
    assert (
        with_word(line, {"Type": ["fire", "cold"], "Location": ["arm", "right arm"]}, title, word) == wanted
    )


def test_a_condition_is_given_for_a_time_and_ended(gm):
    gm.sit_at(abc("ettes")).click_row("B")
    tool(gm, "condition")
    pick("Prone", "3 rounds")
    assert [(each.name, each.lasts, each.rounds) for each in gm["B"].effects] == [("Prone", "rounds", 3)]
    tool(gm, "condition")
    pick("End", "Prone")
    assert not gm["B"].effects
    tool(gm, "undo")
    assert gm.conditions("B") == ["Prone"]


def test_persistent_damage_of_a_usual_amount_or_any(gm):
    gm.sit_at(abc("ettes"))
    tool(gm, "condition")
    pick("Persistent damage", "Bleed", "1d6")
    tool(gm, "condition")
    pick("Persistent damage", "Fire", "Another amount")
    pad(gm, "7", "Lasts")
    pick("2r")
    pad(gm, "Apply")
    assert [(each.name, str(each.persistent), each.lasts) for each in gm["A"].effects] == [
        ("bleed", "1d6", "removed"),
        ("fire", "7", "rounds"),
    ]


def test_a_condition_that_needs_a_value_asks_for_it(gm):
    gm.sit_at(abc("ettes"))
    tool(gm, "condition")
    pick("Regeneration…")
    pad(gm, "5", "Apply")
    assert gm.conditions("A") == ["Regeneration 5"]


def test_an_effect_from_the_library_comes_whole(gm):
    gm.sit_at(abc("mrq"))
    zeal = Effect(name="Zeal & fury", lasts="rounds", rounds=4, modifiers=(Modifier(on="damage", amount=2),))
    gm.session.library.add([entry_for(gm.encounter.game, zeal)])
    tool(gm, "condition")
    pick("From the library")
    if any(each.text() == "Z" for each in QApplication.activePopupWidget().actions()):
        pick("Z")
    pick("Zeal && fury", "As kept: for 4 rounds")
    assert [(each.name, each.rounds, each.modifiers) for each in gm["A"].effects] == [
        (zeal.name, 4, zeal.modifiers)
    ]


DUELLISTS = {
    "ettes": "HP 20, Melee 80, Agility 20\nAttack Axe: melee, d12",
    "qod": "HP 20, Glance AC 8, Hit AC 10, Simple monster\nWeapon Axe: 1d12, Attack bonus 6",
    "mrq": "HP 12, Dodge 10\nMelee Axe: 1d12, Skill 80%",
}


@pytest.mark.parametrize("system", DUELLISTS)
def test_a_whole_fight(gm, system):
    gm.sit_at(
        Written(system, f"Hero (party)\n{DUELLISTS[system]}", f"Ogre\n{DUELLISTS[system]}", start=False)
    )
    tool(gm, "start")
    for _ in range(40):
        tool(gm, "attack")
        while gm.front is not gm.window:  # A riposte opens the dialog again.
            press(gm.find("Roll the rest"))
        if any(each.hp <= 0 for each in gm.encounter.combatants):
            break
        tool(gm, "next_turn")
    assert any(each.hp <= 0 for each in gm.encounter.combatants)
    bar = gm.window.menuBar()
    press(bar, bar.actionGeometry(next(each for each in bar.actions() if each.text() == "Fi&ght")).center())
    pick("End the fight")
    assert gm.encounter.round == 0


@pytest.mark.parametrize(("command", "change"), [("damage", -12), ("heal", 12)])
def test_a_click_on_another_row_turns_the_open_bar_on_it(gm, command, change):
    table = Written("ettes", "A\nHitpoints 50.", "B\nHitpoints 50.")
    table.enter("a -20")
    table.enter("b -20")
    gm.sit_at(table).click_row("A")
    tool(gm, command)
    pad(gm, "1")
    gm.click_row("B")
    pad(gm, "2", "Apply")
    assert (gm["A"].hp, gm["B"].hp) == (30, 30 + change)


def test_a_new_turn_leaves_the_open_bar_on_its_target(gm):
    gm.sit_at(Written("ettes", "A\nHitpoints 50.", "B\nHitpoints 50."))
    target = gm.active
    tool(gm, "damage")
    tool(gm, "next_turn")
    pad(gm, "2", "Apply")
    assert gm[target].hp == 48
