"""A shortcut is pressed while a field still holds what was typed, with no Enter."""

import pytest

from tests.table import abc
from tracker.storage import encounter_file


@pytest.fixture
def path(tmp_path):
    path = tmp_path / "fight.encounter"
    encounter_file.save(abc("qod", "A").encounter, path)
    return path


def test_a_stat_that_is_still_being_typed_is_saved(launch, path):
    gm = launch(path)
    gm.press("E")
    gm.fill("Hitpoints Current", "7")
    gm.press("Ctrl+S")
    assert encounter_file.load(path).combatants[0].hp == 7


def test_a_recovery_time_that_is_still_being_typed_is_saved(launch, path):
    gm = launch(path)
    gm.fill("Recovery Time", "3")
    gm.press("Ctrl+S")
    assert encounter_file.load(path).combatants[0].state.recovery == 3


def test_a_tab_is_first_opened_while_a_field_is_being_typed_in(gm):
    gm.sit_at(abc("ettes")).press("E")
    gm.type("Ada")
    editors = gm.window.inspector.editors
    stats = editors.page
    editors.tabs.setCurrentIndex(1)
    assert "Ada" in gm.names and editors.page is not stats
    editors.tabs.setCurrentIndex(0)
    assert editors.page is stats and stats.isVisible()
