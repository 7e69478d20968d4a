"""A GM at the keyboard can see where the keys are."""

import pytest
from PySide6.QtWidgets import QApplication

from tests.written import Written
from tracker.ui import theme


def edge(widget):
    return widget.grab().toImage().pixelColor(widget.width() // 2, 1).name()


@pytest.mark.parametrize("look", ["light", "dark"])
def test_the_reaction_is_outlined_while_it_has_the_keys(gm, look):
    gm.sit_at(Written("ettes", "Ada (party)\nHP 9, Melee 70\nMelee Axe: 1d6", "Orc\nHP 9, Agility 40"))
    gm.session.change_settings(theme=look)
    gm.type("a20\n")
    reaction = gm.find("Reaction")
    assert QApplication.focusWidget() is reaction
    assert edge(reaction) == theme.colours().accent.lower()
    gm.press("Return")
    assert edge(reaction) != theme.colours().accent.lower()
