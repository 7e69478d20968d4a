"""The panel beside the list."""

from tests.table import abc


def test_a_stat_is_edited_logged_and_undone(gm):
    gm.sit_at(abc("qod")).press("E")
    gm.fill("Hitpoints Maximum", "30\n")
    assert (gm["A"].hp, gm["A"].max_hp, gm.list_has_keys) == (30, 30, True)
    assert "Maximum 20 → 30" in gm.log
    gm.press("Ctrl+Z")
    assert gm.find("Hitpoints Maximum").text() == "20"


def test_what_is_typed_goes_to_the_row_it_was_typed_for(gm):
    gm.sit_at(abc("qod")).press("E")
    gm.fill("Hitpoints Current", "7")
    gm.click_row("B")
    assert [gm[name].hp for name in "AB"] == [7, 20]


def test_dice_are_checked_as_they_are_typed_and_a_dropped_edit_is_reported(gm):
    gm.sit_at(abc("mrq")).press("E")
    gm.fill("Characteristics Damage modifier", "1d")
    assert "Damage modifier: " in gm.words
    gm.click_row("B")
    assert "A was left as it was" in gm.window.status.text()
    assert not gm["A"].stats.damage_modifier


def test_a_humanoid_body_is_filled_in_and_takes_damage_by_location(gm):
    gm.sit_at(abc("mrq", stats={"con": 12, "siz": 13})).press("F6", "Right", "Right", "Right")
    gm.click("Template")
    gm.pick("Humanoid")
    gm.go_to("Template")
    gm.press("Esc")
    gm.type("d8 chest\n")
    assert "chest -1/7" in gm.window.inspector.card.chart.accessibleDescription()


def test_persistent_damage_is_ended_for_action_points(gm):
    gm.sit_at(abc("ettes")).type("cbleed 3\n")
    gm.press("F6", "Right", "Right")
    gm.click("End for 2")
    assert (gm["A"].effects, gm["A"].spent) == ((), {"action_points": 2})


def test_a_condition_is_given_in_full_with_one_enter(gm):
    gm.sit_at(abc("ettes")).press("Shift+C")
    gm.type("Prone\n")
    assert (gm.conditions("A"), gm.list_has_keys) == (["Prone"], True)
