"""Corrections to starter entries, at the window."""

import pytest

from tests.storage.test_starter_updates import GAME, Home, creature
from tests.table import abc
from tracker.storage import folders, library_entry


@pytest.fixture
def corrected(tmp_path, monkeypatch):
    """The GM made a Conger of the Eel, and then both starter creatures were corrected."""
    monkeypatch.setattr(library_entry, "STARTER", tmp_path)
    home = Home(tmp_path)
    home.path = folders.data_folder() / "library.sqlite"
    home.ship(Eel=5, Rat=3)
    home.edit("Eel", creature("Conger", 50))
    home.ship(Eel=6, Rat=4)
    return home


def test_the_gm_is_told_and_can_take_a_correction_that_was_held_back(corrected, gm):
    gm.sit_at(abc(GAME.id)).press("L")
    assert "Updated Rat. Kept your own Conger" in gm.window.notices.text.text()
    gm.click("Take the starter version")
    assert "Eel is now the starter version." in gm.words
    assert not gm.front.take_starter.isVisible()
    assert corrected.creatures() == [("Eel", 6), ("Rat", 4)]


def test_the_starter_version_is_not_taken_while_another_entry_has_its_name(corrected, gm):
    gm.sit_at(abc(GAME.id)).session.library.add([creature("Eel", 9, ())])
    gm.press("L")
    gm.click("Take the starter version")
    assert "The library has “Eel” already." in gm.words
    assert corrected.creatures() == [("Conger", 50), ("Eel", 9), ("Rat", 4)]
