"""A command that changes nothing says so."""

import pytest

from tests.table import abc


@pytest.mark.parametrize(
    "keys",
    [
        "I 2 0 Return",
        "Ctrl+K A Space I N I T Space 2 0 Return",
        "Ctrl+E Return",
        "Shift+E Ctrl+Return",
        "Ctrl+0",
        "Alt+V Up Return",
    ],
)
def test_it_says_so_and_does_not_show_the_last_line_of_the_log(gm, keys):
    gm.sit_at(abc("ettes")).command("b -3")
    before = gm.encounter
    gm.press(*keys.split())
    assert (gm.window.status.text(), gm.encounter is before) == ("Nothing changed.", True)


@pytest.mark.parametrize(("key", "name"), [("Ctrl+Shift+Z", "Redo"), ("W", "Recovery Time")])
def test_the_key_of_a_greyed_command_says_so(gm, key, name):
    gm.sit_at(abc("ettes")).command("b -3")
    gm.press(key)
    assert gm.window.status.text() == f"⚠ “{name}” is not possible now."


def test_a_command_that_does_change_something_shows_its_own_line(gm):
    gm.sit_at(abc("ettes")).command("a init 20")
    gm.command("b -3")
    assert gm.window.status.text() == "B takes 3 damage: 20 → 17"
