"""The side panel in play."""

from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QImage
from PySide6.QtTest import QTest

from tests.ui.gm import settle
from tests.ui.test_mobs import GOBLINS, ambush, click_member
from tests.written import Written

BRAKKA = """Brakka (party)
HP 40, Melee 60, Agility 30, Endurance 70, Armour 3
Melee Axe: 1d12
Ranged Javelin: 1d6
Action Rage: 1 AP, 3 per fight, self; Raging (+4 damage)
Trait Stubborn: +10 Willpower
Notes: Owes Ada a horse."""
OGRE = "Ogre\nHP 50, Melee 45, Agility 20, Armour 1\nMelee Club: 2d6"


@pytest.fixture
def fight(gm):
    return gm.sit_at(Written("ettes", BRAKKA, OGRE, "Wolf\nHP 12, Agility 55"))


def card(gm):
    return gm.find("Stat card").accessibleDescription()


def is_editing(gm):
    return gm.window.inspector.is_editing


def right_click(gm, name):
    QTest.mouseClick(gm.find(name), Qt.MouseButton.RightButton)
    settle()


def test_it_says_all_that_the_active_one_is_and_can_do(fight):
    fight.command("brakka warded armour+2 3r")
    for words in (
        *("40/40", "AP 5/5", "Armour 5▴", "+2 (Warded)", "Endurance 70", "Willpower 10 "),
        *("1 Axe 60% 1d12+6 2 AP", "3 Rage 1 AP, 3 of 3 left", "4 Shove"),
        *("+2 Armour. 3 rounds left.", "Stubborn +10 Willpower.", "Owes Ada a horse."),
    ):
        assert words in card(fight)


def test_a_number_uses_an_ability_and_the_figures_follow(fight):
    fight.press("3", "Ctrl+Return")
    assert (fight.conditions("Brakka"), fight.list_has_keys) == (["Raging"], True)
    assert "1d12+10 2 AP" in card(fight) and "2 of 3 left" in card(fight)
    assert "Each attack: +4 damage (Raging)." in card(fight)


@pytest.mark.parametrize("by", ["key", "click", "arrows"])
def test_the_active_ones_abilities_fall_on_the_selected_row(fight, by):
    fight.click_row("Wolf")
    assert "Brakka on Wolf" in card(fight) and "Dodge 55" in card(fight)
    if by == "click":
        fight.click("Use Javelin")
    else:
        fight.press(*(["2"] if by == "key" else ["Shift+F6", "Down", "Down", "Down", "Return"]))
    fight.press("Ctrl+Return")
    assert (fight["Brakka"].last_attack, fight["Brakka"].last_target) == ("Javelin", fight["Wolf"].id)


def test_anothers_ability_is_used_by_a_click_and_the_heading_leads_back(fight):
    fight.click_row("Ogre")
    fight.click("Ogre: use Club")
    fight.press("Ctrl+Return")
    assert "Club" in fight.log
    fight.click_row("Ogre")
    fight.click("Back to Brakka")
    assert fight.selected == ["Brakka"]


def test_what_cannot_be_paid_for_says_why_and_may_still_be_used(fight):
    fight.command("brakka ap -4")
    assert "Axe 60% 1d12+6 2 AP Not enough action points." in card(fight) and "(First Aid)" in card(fight)
    fight.press("1", "Ctrl+Return")
    assert fight["Brakka"].last_attack == "Axe"


def test_a_number_with_no_ability_says_so(gm):
    gm.sit_at(Written("qod", "Ghoul\nHP 9\nWeapon Claw: 1d4", "Ada (party)\nHP 9")).press("2")
    assert gm.window.status.text() == "⚠ Ghoul has 1 ability, and no number 2."


def test_a_command_that_was_bound_to_a_digit_keeps_it(fight):
    fight.session.change_settings(keys={"next_turn": "1"})
    fight.press("1")
    assert (fight.active, fight.front) == ("Ogre", fight.window)


def test_a_click_rolls_a_skill_as_one_undo_step(fight):
    fight.click("Roll Endurance")
    assert "Brakka rolls Endurance" in fight.log and "Against 70" in fight.window.status.text()
    assert fight.list_has_keys
    fight.press("Ctrl+Z")
    assert "rolls Endurance" not in fight.log


def test_the_players_roll_their_own_skills_and_the_foes_do_not(fight):
    fight.session.change_settings(players_roll=True)
    fight.click("Roll Endurance")
    fight.type("71\n")
    assert "Brakka rolls Endurance: failure" in fight.log
    fight.click_row("Ogre")
    fight.click("Roll Melee")
    assert "Ogre rolls Melee" in fight.log


def test_a_right_click_on_a_skill_takes_a_real_die(fight):
    right_click(fight, "Roll Endurance")
    fight.press("Return")
    fight.type("35\n")
    assert "Brakka rolls Endurance: hard success" in fight.log


def test_points_are_spent_and_given_back(fight):
    fight.click("Action points")
    fight.click("Action points")
    right_click(fight, "Action points")
    assert "AP 4/5" in card(fight)


def test_an_effect_is_ended_paid_off_or_saved_against(fight):
    for line in ("brakka prone", "brakka bleed 3", "brakka poison 2"):
        fight.command(line)
    fight.click("End Prone")
    fight.click("Pay to end Persistent bleed 3")
    assert [each.name for each in fight["Brakka"].effects] == ["poison"] and "AP 3/5" in card(fight)
    fight.click("Save against Persistent poison 2")
    fight.click("Type the roll")
    fight.press("Return")
    fight.type("70\n")
    assert fight["Brakka"].effects == ()


@pytest.mark.parametrize("opening", ["E", "F6", "button", "double click"])
@pytest.mark.parametrize("closing", ["Esc", "Done"])
def test_the_editors_open_and_give_way_to_the_card(fight, opening, closing):
    if opening == "button":
        fight.click("Edit")
    elif opening == "double click":
        spot = fight.window.order.viewport().mapTo(fight.window, fight.spot("Brakka"))
        QTest.mouseDClick(QGuiApplication.focusWindow(), Qt.MouseButton.LeftButton, pos=spot)
        settle()
    else:
        fight.press(opening)
    assert fight.find("Hitpoints Current").text() == "40"
    (fight.press if closing == "Esc" else fight.click)(closing)
    assert "40/40" in card(fight) and fight.list_has_keys


def test_done_keeps_what_is_being_typed_and_esc_drops_it(fight):
    for leave in (lambda: fight.press("Esc"), lambda: fight.click("Done")):
        assert fight["Brakka"].hp == 40
        fight.press("E")
        fight.fill("Hitpoints Current", "7")
        leave()
    assert "7/40" in card(fight)


def test_the_editors_stay_while_they_hold_a_refused_edit(fight):
    fight.press("E")
    fight.fill("Hitpoints Current", "7x")
    fight.click("Done")
    assert is_editing(fight) and "not a whole number" in fight.window.status.text()
    fight.go_to("Hitpoints Current")
    fight.press("Esc")
    assert not is_editing(fight)


def test_the_editors_follow_the_selection_until_the_turn_passes(fight):
    fight.type("eBrak\n")
    fight.press("Down")
    assert (fight.names[0], fight.find("Name").text()) == ("Brak", "Ogre")
    fight.press("N")
    assert "1 Club" in card(fight)


def test_f6_still_goes_round_in_three(fight):
    fight.press("F6", "F6")
    assert fight.window.log.isAncestorOf(fight.window.focusWidget()) and not is_editing(fight)
    fight.press("F6")
    assert fight.list_has_keys


def test_with_two_selected_the_editors_say_which_they_change(fight):
    fight.click_row("Ogre")
    fight.press("Shift+Down", "E")
    assert "2 are selected, and these edits change only Wolf." in fight.words
    fight.fill("Defence Armour", "4\n")
    assert (fight["Ogre"].stats.armor, fight["Wolf"].stats.armor) == (1, 4)


def test_an_event_has_its_schedule_and_no_stats(gm):
    roof = (
        'Roof\nEvent: First round 3, Then every 0, What happens "It gives way"\nAction Fall: area; 2d6 damage'
    )
    gm.sit_at(Written("ettes", roof, OGRE, start=False))
    assert "It comes in round 3. It gives way" in card(gm) and "1 Fall 2d6" in card(gm)
    assert not any(word in card(gm) for word in ("Hitpoints", "Armour", "Melee", "Shove"))
    gm.press("E")
    gm.fill("First round", "5\n")
    gm.press("Down")
    assert (gm["Roof"].schedule.first, gm.find("Hitpoints Current").text()) == (5, "50")


def test_quest_of_destiny_shows_protection(gm):
    gm.sit_at(Written("qod", "Ghoul\nHP 9\nImmune to: poison\nResistance %: cold 50\nReduction: piercing 2"))
    assert "Immune to poison; Resistance cold 50%; Reduction piercing 2" in card(gm)


def test_everyone_in_a_sample_fits_without_scrolling(gm, system):
    gm.open_sample(system).press("Ctrl+R")
    for _ in gm.names:
        assert gm.find("Stat card").verticalScrollBar().maximum() == 0, gm.active
        gm.press("N")


def test_a_skill_is_rolled_against_the_figure_that_is_shown(fight):
    fight.command("brakka blessed +10")
    assert "Endurance 80▴" in card(fight)
    fight.click("Roll Endurance")
    assert "Against 80" in fight.window.status.text()


def test_a_double_click_ends_one_effect_but_spends_two_points(fight):
    for line in ("brakka marked", "brakka cursed"):
        fight.command(line)
    for name in ("End Marked", "Action points"):
        button = fight.find(name)
        spot = button.mapTo(fight.window, button.rect().center())
        QTest.mouseDClick(QGuiApplication.focusWindow(), Qt.MouseButton.LeftButton, pos=spot)
        settle()
    assert fight.conditions("Brakka") == ["Cursed"] and "AP 3/5" in card(fight)


def test_no_words_overlap_or_leave_a_narrow_card_at_a_large_size(gm, system):
    gm.open_sample(system).press("Ctrl+R")
    gm.session.change_settings(zoom=150)
    gm.window.inspector.setFixedWidth(300)
    try:
        for _ in gm.names:
            gm.press("Down")
            face = gm.find("Stat card").widget()
            boxes = [box for box, _ in face.page.texts]
            assert all(face.rect().contains(box) for box in boxes)
            assert not any(one.intersects(other) for one, other in combinations(boxes, 2))
    finally:
        gm.session.change_settings(zoom=100)


def test_many_abilities_do_not_push_the_targets_defences_out_of_sight(gm):
    many = "\n".join(f"Melee Blow {letter}: 1d6" for letter in "abcdefghijklmnopqrstuvwxyz")
    gm.sit_at(Written("ettes", f"Hydra\nHP 90\n{many}", OGRE)).press("Down")
    assert card(gm).startswith("▶ Hydra on Ogre Against Armour 1, Dodge 20, Parry 45")


def test_a_narrow_chart_cuts_a_name_before_its_figures(gm):
    gm.sit_at(Written("mrq", "Hoplite\nCON 14, SIZ 14, Armour 3\nBody: humanoid"))
    gm.window.inspector.setFixedWidth(290)
    settle()
    (abdomen,) = (each for each in gm.find("Body chart").captions() if each.startswith("a"))
    assert abdomen.endswith("… 7/7 [3]")


def test_in_a_mobs_turn_a_number_is_the_whole_mobs(gm):
    gm.sit_at(ambush("ettes")).click_row("Ann")
    assert card(gm).startswith("▶ Goblin ×6 on Ann")
    gm.press("1", "Ctrl+Return")
    assert {gm[f"Goblin {number}"].last_target for number in range(1, 7)} == {gm["Ann"].id}


def test_a_click_on_the_portrait_chooses_another(fight, tmp_path):
    for colour, choose in (
        ("red", lambda: fight.command("portrait")),
        ("blue", lambda: fight.click("Portrait")),
    ):
        image = QImage(64, 64, QImage.Format.Format_RGB32)
        image.fill(QColor(colour))
        image.save(str(tmp_path / f"{colour}.png"))
        choose()
        fight.choose_file(tmp_path / f"{colour}.png")
        face = fight.find("Stat card").widget()
        shown = face.grab().toImage().pixelColor(fight.find("Portrait").geometry().center())
        assert getattr(shown, colour)() > 200 > 50 > shown.green()


def test_a_skill_is_rolled_for_all_of_a_mob_who_are_framed(gm):
    gm.sit_at(ambush("ettes")).click("Roll Agility")
    assert all(f"{name} rolls Agility" in gm.log for name in GOBLINS)
    assert "of 6 succeed" in gm.window.status.text()
    gm.press("Ctrl+Z")
    click_member(gm, "Goblin 4")
    gm.click("Roll Agility")
    assert [name for name in GOBLINS if f"{name} rolls Agility" in gm.log] == ["Goblin 4"]


def test_each_selected_row_rolls_a_skill_against_its_own_score(fight):
    fight.click_row("Wolf")
    fight.click_row("Ogre", Qt.KeyboardModifier.ControlModifier)
    fight.click("Roll Agility")
    ogre, wolf = (each.in_full() for each in fight.encounter.log if "rolls Agility" in each.text)
    assert "Against 20" in ogre and "Against 55" in wolf


def test_a_mob_that_is_aimed_at_is_named(gm):
    gm.sit_at(ambush("ettes")).press("N", "Up")
    assert "Ann on Goblin ×6" in card(gm)


def test_a_cause_that_several_figures_share_is_said_once(gm):
    gm.open_sample("qod").press("Ctrl+R", "[")
    assert "AC, Reflex, Touch +1 (Tide of Battle)" in card(gm)
    assert "Each attack: +1 (Tide of Battle)." in card(gm) and card(gm).count("Tide of Battle") == 2


def test_it_and_the_dialog_say_what_a_miss_deals(gm):
    gm.sit_at(Written("qod", "Witch\nHP 9\nMagic Frost: 2d6 cold, On a miss % 50", "Ada (party)\nHP 9"))
    gm.click_row("Witch")
    assert "Cold, 50% on a miss" in card(gm)
    gm.click("Use Frost")
    assert "2d6 cold, 50% on a miss" in gm.words
