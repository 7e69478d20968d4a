"""What a row of the list shows, and what it says under the pointer."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QEvent, QRect
from PySide6.QtGui import QFont, QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip

from tests.ui.gm import settle
from tests.written import Written
from tracker.games.catalogue import GAMES
from tracker.storage import encounter_file
from tracker.ui import icons
from tracker.ui.commands import TOOLBAR
from tracker.ui.panels.row_columns import RowColumns
from tracker.ui.panels.row_painter import RowLook, RowPainter
from tracker.ui.wording import Tag


def hover(gm, box):
    rows = gm.window.order.viewport()
    QApplication.sendEvent(
        rows, QHelpEvent(QEvent.Type.ToolTip, box.center(), rows.mapToGlobal(box.center()))
    )
    text = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
    QToolTip.hideText()
    return text


def figures(gm, row):
    return [f"{each.name} {each.figure}" for _, each in gm.window.order.defense_rects(row)]


def test_defences_follow_effects_and_say_why(gm):
    gm.sit_at(
        Written("ettes", "Guard\nHP 20, Melee 60, Agility 30, Endurance 50, Armour 3, Shield size large")
    )
    assert figures(gm, 0) == ["Armour 5", "Dodge 30", "Parry 60", "Block 50"]
    gm.type("cwarded armour+3 2r\n")
    assert figures(gm, 0)[0] == "Armour 8"
    assert hover(gm, gm.window.order.defense_rects(0)[0][0]) == "Armour 8: +2 (large shield), +3 (Warded)"


def test_only_what_effects_do_is_marked_as_a_change(gm):
    gm.sit_at(Written("ettes", "Guard\nHP 20, Agility 30\nTrait Plate: -10 Agility"))

    def marked():
        return {each.name: each.change > 0 for _, each in gm.window.order.defense_rects(0) if each.change}

    assert (figures(gm, 0)[1], marked()) == ("Dodge 20", {})
    gm.type("cprone\ncwarded armour+3\n")
    assert marked() == {"Armour": True, "Dodge": False}


def test_a_defence_keeps_its_column_when_another_is_missing(gm):
    gm.sit_at(Written("qod", "Elf\nHP 9, Reflex 14, Touch 11", "Ooze\nHP 9, Touch 5"))
    elf, ooze = (
        {each.name: box.left() for box, each in gm.window.order.defense_rects(row)} for row in (0, 1)
    )
    assert elf["AC"] == ooze["AC"] < elf["Reflex"] < elf["Touch"] == ooze["Touch"]


def test_a_chip_says_what_it_does_and_how_it_ends(gm):
    gm.sit_at(Written("ettes", "Guard\nHP 20")).type("cwarded armour+3 2r\ncbleed 1d4\n")
    bleed, warded = (hover(gm, chip.box).splitlines() for chip in gm.window.order.chips(0))
    assert warded == ["Warded", "+3 Armour.", "2 rounds left."]
    assert bleed[:2] == ["Persistent bleed 1d4", "Taken as each of its turns ends."]
    assert "save with Endurance ends it" in bleed[2] and "ended for 2 action points" in bleed[2]


@pytest.mark.parametrize(
    ("name", "end"), [("overextended", "It ends by itself."), ("prone", "Until removed.")]
)
def test_a_condition_that_ends_itself_does_not_claim_to_last_until_removed(gm, name, end):
    gm.sit_at(Written("mrq", "Guard\nHP 20")).type(f"c{name}\n")
    (chip,) = gm.window.order.chips(0)
    assert hover(gm, chip.box).splitlines()[-1] == end


def test_the_chip_that_counts_the_rest_explains_them(gm):
    table = Written("ettes", "Guard\nHP 20")
    table.enter(*(f"guard <b>{'very ' * 5}{word}" for word in ("hot", "cold", "wet", "dry", "odd", "last")))
    *shown, count = gm.sit_at(table).window.order.chips(0)
    assert count.tag.text == f"+{6 - len(shown)}"
    assert f"<b>{'very ' * 5}last" in hover(gm, count.box)


@pytest.mark.parametrize("system", ["ettes", "qod", "mrq"])
@pytest.mark.parametrize("points", [10, 15])
@pytest.mark.parametrize("width", [600, 860, 1500])
def test_nothing_overlaps_and_a_defence_and_a_chip_are_always_in_sight(qapp, system, points, width):
    encounter = encounter_file.load(encounter_file.sample_path(GAMES[system]))
    font = QFont(qapp.font().family(), points)
    painter = RowPainter(font, RowColumns.of(encounter)._replace(portraits=True))
    rect = QRect(0, 0, width, painter.height)
    for each in (each for each in encounter.combatants if not each.schedule):
        look = RowLook.of(encounter, each)
        look = look._replace(tags=(*look.tags, *[Tag("Prone (2r)", "condition")] * 5))
        defences = sorted((box for box, _ in painter.defense_rects(rect, look)), key=QRect.left)
        chips = [chip.box for chip in painter.chips_of(rect, look)]
        boxes = [*defences, *(box for box, _ in painter.gauge_rects(rect, look)), chips[0]]
        assert defences and all(left.right() < right.left() for left, right in pairwise(boxes))
        assert all(rect.contains(box) for box in (*boxes, *chips))


def test_an_event_has_no_defences_and_is_greyed_once_it_is_past(gm):
    gm.sit_at(Written("ettes", "Guard\nHP 20", "Rockfall\nEvent: First round 1, Then every 0"))
    look = RowLook.of(gm.encounter, gm["Rockfall"])
    assert (look.defenses, look.gauges, look.down) == ((), (), False)
    gm.press("N", "N")
    assert RowLook.of(gm.encounter, gm["Rockfall"]).down


def test_every_button_has_an_icon_that_follows_the_theme(gm):
    def lightness():
        image = gm.window.menus.buttons["heal"].icon().pixmap(64).toImage()
        drawn = (image.pixelColor(x, 32) for x in range(64))
        return next(each for each in drawn if each.alpha() == 255).lightness()

    assert TOOLBAR.keys() <= icons.names()
    gm.sit_at(Written("ettes", "Guard\nHP 20")).session.change_settings(theme="light")
    assert lightness() < 80
    gm.press("Ctrl+T")
    assert lightness() > 180


@pytest.mark.parametrize("zoom", [100, 150, 200])
def test_no_button_is_clipped(gm, zoom):
    gm.sit_at(Written("ettes", "Guard\nHP 20"))
    try:
        gm.session.change_settings(zoom=zoom)
        gm.window.resize(1280, 720)
        settle()
        shown = [each for each in gm.window.menus.buttons.values() if each.isVisible()]
        assert [each.accessibleName() for each in shown if each.width() < each.sizeHint().width()] == []
        assert gm.window.menus.buttons["attack"].text().startswith("Attack")
    finally:
        gm.session.change_settings(zoom=100)
