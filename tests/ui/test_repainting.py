"""Only what has changed is worked out and painted again, and nothing may show stale for that."""

from random import Random

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage

from tests.ui.gm import settle
from tests.ui.test_mobs import ambush
from tracker.storage import encounter_file
from tracker.ui.panels.row_columns import RowColumns
from tracker.ui.panels.row_painter import RowLook

KEYS = ["N", "N", "Down", "Up", "Shift+Down", "Right", "End", "Home", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"]


def steps(gm, seed):
    random = Random(seed)
    for step in range(24):
        if step % 6 == 1:
            gm.press("D")
            gm.type(f"{random.randint(1, 12)}\n")
        elif step % 6 == 3:
            gm.press("C")
            gm.type(f"{random.choice(('prone', 'warded armour+2', 'marked'))} {random.randint(1, 2)}r\n")
        elif step % 12 == 5:
            gm.press("A", "Ctrl+Return")
        elif step == 14:
            gm.press("Del")
        else:
            gm.press(random.choice(KEYS))
        while gm.front is not gm.window or gm.window.prompt.isVisible():
            gm.press("Esc")
        yield step


def assert_is_as_if_painted_afresh(gm, step):
    window = gm.window
    shown, whole, scale = window.screen().grabWindow(window.winId()), window.grab(), window.devicePixelRatio()
    for part in (window.order.viewport(), window.log.view.viewport(), window.inspector.card.viewport()):
        area = QRect(part.mapTo(window, QPoint()) * scale, part.size() * scale)
        seen, afresh = (
            each.toImage().convertToFormat(QImage.Format.Format_RGB32)
            for each in (shown.copy(area), whole.copy(area))
        )
        assert seen == afresh, f"{part.parent().accessibleName()}, at step {step}"


@pytest.mark.parametrize("system", ["ettes", "qod", "mrq"])
def test_what_is_on_screen_equals_a_full_repaint(gm, system):
    gm.open_sample(system).press("Ctrl+R")
    gm.window.resize(1100, 520)  # So that the list and the card scroll.
    settle()
    for step in steps(gm, system):
        assert_is_as_if_painted_afresh(gm, step)


def test_so_it_does_with_a_mob_and_after_a_change_of_theme(gm):
    gm.sit_at(ambush("ettes"))
    for step in steps(gm, 1):
        if step in (8, 16):
            gm.session.change_settings(theme="dark" if step == 8 else "light")
            settle()
        assert_is_as_if_painted_afresh(gm, step)


@pytest.mark.parametrize("system", ["ettes", "mrq"])
def test_what_was_kept_equals_what_a_copy_of_the_fight_gives(gm, system):
    """Nothing is kept for the copy, as all of its objects are new."""

    def looks(encounter):
        return [RowLook.of(encounter, each) for each in encounter.combatants], RowColumns.of(encounter)[:3]

    gm.open_sample(system).press("Ctrl+R")
    for step in steps(gm, 2):
        if step % 2:
            assert looks(gm.encounter) == looks(encounter_file.decode(encounter_file.encode(gm.encounter)))
