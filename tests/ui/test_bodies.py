"""RuneQuest's bodies in the window: adding one, the grid, and how wounds are shown."""

import itertools

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from tests.table import Table
from tests.ui.gm import settle
from tracker.ui.dialogs.entry_editor import edit_entry, first_forms
from tracker.ui.panels.row_painter import RowLook

TEMPLATES = ("humanoid", "four-legged", "winged", "serpent", "many-legged")


def keys(gm, *parts):
    """Each part is typed into a field, with Tab between them, and then Enter."""
    for number, part in enumerate(parts):
        gm.press(*["Tab"] * bool(number))
        gm.type(part)
    gm.press("Return")


def add(gm, *parts):
    gm.press("J")
    keys(gm, *parts)


@pytest.fixture
def empty(gm):
    return gm.sit_at(Table("mrq"))


@pytest.fixture
def griffin(empty):
    """With a base of 10 and armour 3, on its Body tab."""
    add(empty, "Griffin", "winged", "22", "25", "3")
    empty.press("F6", "Right", "Right", "Right")
    return empty


def body(gm, field, name="Griffin"):
    return {place.name: getattr(place, field) for place in gm[name].locations}


def switch(gm, template):
    gm.click("Template")
    gm.pick(template)


def test_a_winged_creature_is_added_with_no_hitpoint_total(empty):
    add(empty, "Griffin", "w", "22", "25", "3")
    stats = empty["Griffin"].stats
    assert (stats.con, stats.siz, empty.keys_pressed - len("Griffin")) == (22, 25, 12)
    assert [body(empty, "max_hp")[name] for name in ("head", "chest", "left wing")] == [10, 12, 9]
    assert set(body(empty, "armor").values()) == {3}


def test_the_body_on_offer_is_a_humanoid(empty):
    add(empty, "Guard\n")
    assert body(empty, "hp", "Guard")["right arm"] == 3


def test_the_keys_of_release_one_still_add_a_pool(empty):
    add(empty, "Rat", "6", "n", "2", "14")
    assert [
        (each.max_hp, each.locations, each.side, each.initiative) for each in empty.encounter.combatants
    ] == [(6, (), "neutral", 14)] * 2


@pytest.mark.parametrize(("typed", "fault"), [("blob", "serpent or many-legged"), ("0", "at least 1")])
def test_a_body_that_is_neither_is_refused(empty, typed, fault):
    add(empty, "Thing", typed)
    assert fault in empty.words
    assert not empty.encounter.combatants


def test_the_grid_is_worked_from_the_keyboard(griffin):
    griffin.go_to("Armour for all")
    griffin.press("Tab", "Down", "Down", "Tab")
    griffin.type("8")
    griffin.press("Tab", "Tab")
    griffin.type("15")
    griffin.press("Tab")
    griffin.type("5")
    griffin.press("Down")
    griffin.type("6")
    griffin.press("Tab", "Space")
    abdomen, chest = griffin["Griffin"].locations[2:4]
    assert (abdomen.up_to, abdomen.hp, abdomen.max_hp, abdomen.armor) == (8, 15, 15, 5)
    assert (chest.armor, chest.vital) == (6, False)
    assert "9 –" in griffin.words
    assert griffin.find("Armour for all").text() == ""


def test_armour_for_all_is_one_undo_step(griffin):
    griffin.fill("Armour for all", "7\n")
    assert set(body(griffin, "armor").values()) == {7}
    griffin.press("Ctrl+Z")
    assert griffin.find("head: Armour").text() == "3"


def test_a_location_is_added_named_and_removed(griffin):
    griffin.click("Add a location")
    griffin.type("tail\n")
    assert [body(griffin, "up_to")[name] for name in ("abdomen", "tail")] == [6, 7]
    assert body(griffin, "armor")["tail"] == 3
    griffin.click("Remove the head")
    assert "head" not in body(griffin, "hp")
    assert "Griffin: head removed" in griffin.log
    assert body(griffin, "up_to")["left foreleg"] == 20


def test_a_location_that_no_roll_strikes_is_pointed_out(griffin):
    griffin.fill("left wing: d20 up to", "12\n")
    assert "No roll of the d20 strikes the left wing." in griffin.words


@pytest.mark.parametrize(
    ("cell", "typed", "fault"),
    [
        ("head: Name", "Chest", "same name"),
        ("head: Hitpoints", "11", "over its maximum"),
        ("head: d20 up to", "21", "20"),
        ("Armour for all", "x", "not a whole number"),
    ],
)
def test_a_wrong_cell_says_why_and_changes_nothing(griffin, cell, typed, fault):
    before = griffin["Griffin"]
    griffin.fill(cell, typed + "\n")
    assert fault in griffin.window.inspector.fault
    assert griffin.window.inspector.fault.casefold() in griffin.words.casefold()
    assert griffin["Griffin"] == before


def test_con_and_siz_move_the_maximums_but_keep_wounds_and_edits(griffin):
    griffin.command("Griffin -4 chest")
    griffin.fill("head: Maximum", "11\n")
    griffin.press("F6", "Left", "Left", "Left")
    griffin.fill("Characteristics CON", "27\n")  # A base of 11, which is what the head was given.
    griffin.fill("Characteristics SIZ", "40\n")
    assert [body(griffin, "max_hp")[name] for name in ("head", "chest", "left wing")] == [11, 16, 13]
    assert body(griffin, "hp")["chest"] == 12
    griffin.press("F6", "Right", "Right", "Right")
    griffin.click("Maximums from CON and SIZ")
    assert (body(griffin, "max_hp")["head"], body(griffin, "hp")["chest"]) == (14, 12)


def test_another_template_keeps_what_both_bodies_have(griffin):
    griffin.command("Griffin -4 chest")
    griffin.fill("head: Maximum", "20\n")
    griffin.fill("head: Armour", "8\n")
    switch(griffin, "Serpent")
    assert [str(place) for place in griffin["Griffin"].locations] == [
        "tail 10/10, armour 3, d20 up to 5",
        "abdomen 11/11, armour 3, d20 up to 11",
        "chest 8/12, armour 3, d20 up to 17",
        "head 20/20, armour 8, d20 up to 20",
    ]


@pytest.mark.parametrize(("answer", "places", "wing"), [("Keep", 5, 4), ("Drop", 4, None), ("Go back", 9, 4)])
def test_it_asks_before_a_wound_is_lost(griffin, answer, places, wing):
    griffin.command("Griffin -5 left wing")
    switch(griffin, "Serpent")
    assert "no left wing (wounded)" in griffin.words
    griffin.click(answer)
    assert (len(body(griffin, "hp")), body(griffin, "hp").get("left wing")) == (places, wing)


def test_it_asks_before_the_gms_table_is_replaced(griffin):
    griffin.fill("chest: d20 up to", "11\n")
    switch(griffin, "Winged")
    assert "replaces yours" in griffin.words
    griffin.click("Replace")
    assert body(griffin, "up_to")["chest"] == 10


def test_wounds_pass_in_proportion_to_one_pool_and_back(griffin):
    griffin.command("Griffin -6 chest")
    switch(griffin, "One pool")
    assert "12 of 24 hitpoints, and lose its chest (wounded)" in griffin.words
    griffin.click("Use one pool")
    pooled = griffin["Griffin"]
    assert (pooled.locations, pooled.hp, pooled.max_hp, pooled.stats.armor) == ((), 12, 24, 3)
    switch(griffin, "Serpent")
    assert body(griffin, "hp") == {"tail": 5, "abdomen": 5, "chest": 6, "head": 5}


def test_the_librarys_editor_has_the_grid(empty):
    kept = []
    edit_entry(empty.window, empty.session, first_forms(empty.encounter.game, "creature")[""], kept.append)
    settle()
    empty.go_to("Name")
    empty.press("Ctrl+Tab", "Ctrl+Tab")
    switch(empty, "Serpent")
    empty.fill("tail: Maximum", "12")
    empty.fill("head: Name", "chest")
    empty.click("Keep")
    assert "same name" in empty.words
    empty.fill("ches: Name", "chest horn\n")
    assert [place.in_figures for place in kept[0].combatant.locations] == [
        *("tail 12/12", "abdomen 5/5", "chest 6/6", "chest horn 4/4")
    ]


@pytest.mark.parametrize("template", TEMPLATES)
def test_the_chart_has_room_for_every_location_and_a_click_starts_damage(empty, template):
    add(empty, "It", template, "22", "25", "3")
    chart = empty.window.inspector.card.chart
    boxes = {place.name: box for box, place in chart.boxes()}
    assert boxes.keys() == body(empty, "hp", "It").keys()
    assert all(chart.rect().contains(box) for box in boxes.values())
    assert not any(one.intersects(other) for one, other in itertools.combinations(boxes.values(), 2))
    assert boxes["head"].top() < boxes["chest"].top() < boxes["abdomen"].top()
    for name in (name for name in boxes if name.startswith("right")):
        twin = boxes[name.replace("right", "left")]
        assert boxes[name].top() == twin.top() and boxes[name].left() < twin.left()
    last = empty["It"].locations[0]
    QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=boxes[last.name].center())
    empty.type("2\n")
    assert body(empty, "hp", "It")[last.name] == last.hp - 2


def test_no_sum_is_shown_for_a_body(griffin):
    griffin.command("Griffin -5 left wing")
    griffin.command("Griffin -10 head")
    look = RowLook.of(griffin.encounter, griffin["Griffin"])
    assert look.hitpoints == "head 0/10"
    assert [wound for wound, _ in look.body] == [*["unhurt"] * 5, "hurt", "unhurt", "unhurt", "minor"]
    assert "head 0/10" in griffin.window.order.row_text(0)
    griffin.press("F6", "Left", "Left", "Left")
    assert griffin.find("Hitpoints Current").text() == griffin.find("Hitpoints Maximum").text() == ""
    griffin.press("Esc", "F9")
    assert (
        "Near collapse, head minor, left wing hurt" in griffin.window.viewing.players.accessibleDescription()
    )
