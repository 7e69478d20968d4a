import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QRectF, QSizeF

from tests.table import Table, abc
from tests.ui.gm import settle
from tracker.model import players, roster
from tracker.model.players_choices import EVERYTHING
from tracker.storage import folders
from tracker.storage.settings import SettingsFile
from tracker.ui.players_layout import SMALLEST_NAME, lay_out


def opened(gm):
    gm.press("F9")
    gm.window.activateWindow()
    settle()
    return gm.window.viewing.players


def crowd(system, count):
    """The last three are of the party."""
    table = Table(system)
    table.add("Goblin", count=count - 3, initiative=2)
    table.add("Hero", count=3, side="party", initiative=9 if system == "qod" else 1)
    table.start()
    return table


class Paints(QObject):
    def __init__(self, widget):
        super().__init__(widget)
        self.count = 0
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        self.count += event.type() == QEvent.Type.Paint
        return False


def test_a_choice_is_seen_at_once_and_kept(gm):
    theirs = opened(gm.sit_at(abc("ettes", side="party")))
    assert "AP 5/5" in theirs.accessibleDescription()
    before = theirs.grab().toImage()
    gm.press("Shift+F9", "Space")
    assert "AP" not in theirs.accessibleDescription() and theirs.grab().toImage() != before
    gm.click("The last result")
    gm.press("Escape")
    assert gm.list_has_keys
    kept = SettingsFile(folders.config_folder() / "settings.json").now
    assert kept.players_see == replace(EVERYTHING, points=False, result=False)


def test_the_choices_open_from_the_players_window_too(gm):
    theirs = opened(gm.sit_at(abc("ettes")))
    theirs.activateWindow()
    settle()
    gm.press("Shift+F9")
    assert (theirs.isVisible(), gm.front.windowTitle()) == (True, "What the players see")


def test_it_is_painted_again_only_when_the_view_changes(gm):
    table = abc("ettes")
    table.do(roster.edit, table["B"].id, hidden=True)
    paints = Paints(opened(gm.sit_at(table)))
    gm.press("N")
    assert (gm.active, paints.count) == ("B", 1)
    gm.command("b -5")
    gm.press("N")
    assert (gm.active, gm["B"].hp, paints.count) == ("C", 15, 1)


def test_their_timer_does_not_start_again_at_a_hidden_turn(gm):
    table = abc("ettes")
    table.do(roster.edit, table["B"].id, hidden=True)
    theirs, timer, now = opened(gm.sit_at(table)), gm.window.header.timer, [0.0]
    timer.clock = lambda: now[0]

    def after(seconds):
        now[0] += seconds
        timer.show_time()
        return theirs.time.text

    assert after(9) == ""
    gm.press("Ctrl+Shift+T")
    assert after(5) == "0:05"
    gm.press("N")
    assert after(7) == "0:07"
    gm.press("N")
    assert (after(1), timer.text()) == ("0:08", "0:01")
    gm.click("Turn timer")
    assert after(30) == "0:08, paused"
    gm.press("Shift+F9")
    gm.click("The turn timer")
    assert after(0) == ""


@pytest.mark.parametrize("size", [(800, 600), (1280, 720), (1920, 1080), (1080, 1920)])
@pytest.mark.parametrize("count", [4, 9, 17, 40])
def test_up_to_forty_rows_fit_in_order_with_none_over_another(count, size):
    view = players.view(crowd("qod", count).encounter)
    layout = lay_out(view, QSizeF(*size), has_result=True)
    assert tuple(row for row, _ in layout.cells) == view.rows
    boxes = [layout.heading, layout.timeline, layout.result, *(cell for _, cell in layout.cells)]
    boxes = [box.adjusted(0.1, 0.1, -0.1, -0.1) for box in boxes]
    assert all(QRectF(0, 0, *size).contains(box) for box in boxes)
    assert not any(box.intersects(other) for place, box in enumerate(boxes) for other in boxes[:place])
    assert layout.name_size >= (size[0] / 50 if count < 10 else SMALLEST_NAME)


def test_a_list_too_long_starts_at_the_turn_and_keeps_the_party():
    table = crowd("ettes", 200)
    table.next(60)
    layout = lay_out(players.view(table.encounter), QSizeF(640, 400), has_result=True)
    names = [row.name for row, _ in layout.cells]
    assert (names[:2], names[-3:]) == (["Goblin 61", "Goblin 62"], ["Hero 1", "Hero 2", "Hero 3"])
    assert (layout.left_out, layout.name_size >= SMALLEST_NAME) == (200 - len(names), True)


def test_an_empty_fight_and_a_portrait_that_is_no_picture_are_painted(gm):
    table = Table("qod")
    theirs = opened(gm.sit_at(table))
    empty = theirs.grab().toImage()
    table.add("A" * 200, portrait="bm90aGluZw==")
    gm.sit_at(table).press("F9", "F9")
    assert theirs.grab().toImage() != empty
